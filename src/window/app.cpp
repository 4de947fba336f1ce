#include "window/app.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "capture/fades.h"
#include "capture/picture.h"
#include "platform/platform.h"
#include "scene/scene_file.h"
#include "scene/track.h"
#include "scene/used_files.h"
#include "window/jobs/waits.h"

namespace whorl {
namespace {

constexpr double kSlowMotion = 0.1;
/// What one frame of the window may spend on drawing marks.
constexpr double kMostDrawingSeconds = 0.7;
constexpr double kSecondsForThreadsToEnd = 0.5;

Size size_by(void (*query)(SDL_Window*, int*, int*), const Context& context) {
  Size size;
  query(context.window(), &size.width, &size.height);
  return size;
}

}  // namespace

App::App(const WindowOptions& options, const Scene& first, Size size)
    : context(size),
      draw_limit(context.software(), kMostDrawingSeconds),
      simulation(first, options.last_tick),
      editor(simulation, messages, first),
      screen(size_by(SDL_GetWindowSize, context), size_by(SDL_GL_GetDrawableSize, context), context.software(),
             options.fixed_quality),
      capture_folder(options.captures.empty() ? pictures_folder() / "Whorl" : absolute_path(options.captures)),
      last_tick_(options.last_tick),
      tour_stop_ticks_(options.tour_stop_ticks) {
  simulation.start({});
}

App::~App() {
  jobs.stop_work();
  simulation.stop();
  // A thread that runs on would use what the destructors free. An error on its way to main() is worth the longer wait.
  if (wait_for_threads(std::uncaught_exceptions() > 0 ? 60 : kSecondsForThreadsToEnd)) return;
  std::fflush(stdout);
  std::_Exit(std::uncaught_exceptions() > 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

void App::fit_window() {
  messages.attempt(
      [&] { screen.resize(size_by(SDL_GetWindowSize, context), size_by(SDL_GL_GetDrawableSize, context)); });
}

void App::take_in(SnapshotBatch& batch) {
  screen.set_replaying(batch.replayed);
  for (Snapshot& snapshot : batch.snapshots) {
    if (snapshot.measured) trends.add(snapshot.readouts, snapshot.list.run, snapshot.list.tick);
    screen.take_in(snapshot);
    if (recording()) recording()->add_tick(snapshot);
  }
  for (const Message& message : batch.messages) messages.add({message.text, message.error});
  probe_tool.reading = batch.hovered;
  status.seeking = batch.seeking;
  status.filling_in = batch.filling_in;
  if (simulation.caught_up() && !batch.seeking)
    editor.follow(batch.scene, batch.ticks > 0 && !batch.scripted && batch.messages.empty());
  status.replay_progress = batch.replay_progress;
  if (batch.ticks > 0) status.tick_seconds += (batch.tick_seconds - status.tick_seconds) * 0.1;
  if (last_tick_ && !batch.replay_progress && simulation.caught_up() && screen.list().tick >= *last_tick_ &&
      !quit.requested())
    quit.request();
}

double App::frame_period() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(context.window()), &mode);
  // With no graphics card, more frames than ticks are not worth their cost.
  return Context::software() || mode.refresh_rate < 20 ? seconds_at(1) : 1.0 / mode.refresh_rate;
}

void App::begin_frame() {
  const double now = seconds_since(opened_);
  simulation.stamp_pointer(now);
  pacer_.begin_frame(now, frame_period(), transport.slow ? kSlowMotion : 1);
  if (!runs_freely()) pacer_.settle();
}

bool App::runs_freely() const {
  return !transport.paused && !status.replay_progress && !quit.requested() &&
         !(recording() && !recording()->keeping_up());
}

Pacer::Due App::due(double tick_cost) {
  const bool steps = transport.paused && transport.single_steps > 0 && !quit.requested() &&
                     !(recording() && !recording()->keeping_up());
  if (steps) --transport.single_steps;
  if (!runs_freely()) return {.ticks = steps ? 1 : 0, .pointer_time = std::numeric_limits<double>::infinity()};
  Pacer::Due ticks = pacer_.ask(tick_cost);
  // Each tick of a film is drawn in full, so a frame takes at most two, or the pointer would lag.
  if (recording() && recording()->live() && ticks.ticks > 2) {
    ticks.pointer_time += ticks.pointer_step * (ticks.ticks - 2);
    ticks.ticks = 2;
  }
  return ticks;
}

SnapshotBatch* App::await_batch() {
  if (!pacer_.wants_batch()) return nullptr;
  // A tick that is nearly done is worth a short wait; a slow one is not, and the panels answer meanwhile.
  simulation.wait(Context::software() ? 0.02 : frame_period() / 2);
  return simulation.collect();
}

void App::exchange() {
  editor.begin_frame();
  frames_cut_short_ = draw_limit.reached() ? frames_cut_short_ + 1 : 0;
  if (frames_cut_short_ == 3) messages.say("This scene is too slow to draw whole, so the window leaves particles out.");
  draw_limit.restart();
  watch_for_slow_scene(*this);
  watch_for_long_seek(*this);
  if (editor.take_keyframe_edit()) transport.paused = true;
  begin_frame();
  const bool in_frame = pacer_.fit_in_frame(status.tick_seconds) && !status.replay_progress;
  if (!simulation.in_flight()) simulation.start(due(in_frame ? 0 : status.tick_seconds));
  SnapshotBatch* batch = await_batch();
  timer.begin();
  // The title names the mode when its picture comes, or when that is slow in coming.
  const std::string title = "Whorl: " + editor.bound().name();
  if ((batch || simulation.busy_seconds() > 1) && std::exchange(title_, title) != title) {
    transport.in = transport.out = std::nullopt;
    SDL_SetWindowTitle(context.window(), title.c_str());
  }
  if (!batch) return;
  pacer_.arrive();
  if (batch->halted) {
    transport.paused = true;
    transport.single_steps = 0;
  }
  if (batch->set_aside) editor.put_behind(std::move(*batch->set_aside));
  // Started first, so that it runs while this one's trails are laid.
  if (!in_frame) simulation.start(due(status.tick_seconds));
  messages.attempt([&] { take_in(*batch); });
  simulation.deliver_answers();
  if (tour_stop_ && screen.list().run != run_before_stop_ && screen.list().tick >= tour_stop_ticks_) {
    show_tour_stop((*tour_stop_ + 1) % tour_.segments.size());
  }
}

bool App::draw_picture() {
  status.blend = recording() ? 1 : pacer_.blend();
  Frame frame{.blend = status.blend, .labels = !panels_shown || touring()};
  if (tour_stop_) {
    const Segment& stop = tour_.segments[*tour_stop_];
    frame.caption = stop.caption;
    frame.fade = screen.list().run == run_before_stop_ ? 0 : segment_fade(stop, {screen.list().tick, status.blend});
  }
  // While recording, the picture is the film's last frame.
  const bool filmed = recording() && recording()->live() && !transport.paused;
  if (!filmed && !status.seeking) messages.attempt([&] { screen.draw(frame); });
  return screen.changed();
}

void App::open(const std::string& source) {
  run_task(*this, "Opening " + source + "…", [this, source, beside = editor.bound().scene()] {
    Source opened = open_source(source, beside);
    leave_out_missing_files(opened);
    return [this, opened] { play(opened, true); };
  });
}

void App::play(const Source& source, bool replay) {
  set_touring(false);
  for (const std::string& note : source.notes) messages.say(note);
  offer_foreign_files(source.take);
  std::vector<Segment> segments = source.take.segments;
  if (source.take.is_cross_faded()) {
    messages.say(
        "This frame of a loop is a cross-fade of two moments. The stronger opens, and Ctrl+Z shows the other.");
    if (segments.back().fade < 0.5f) std::swap(segments.back(), segments[segments.size() - 2]);
  }
  const Segment& segment = segments.back();
  if (recording()) {
    editor.play({.scene = final_scene(segment)});
  } else {
    editor.play(segment, replay ? LivePlayer::Events::kReplay : LivePlayer::Events::kRealTime);
    transport.in = transport.out = std::nullopt;
    if (!replay || !segment.ticks) return;
    show_replay(*this, final_scene(segment));
    const std::span earlier = std::span(segments).first(segments.size() - 1);
    for (const Segment& one : earlier.last(std::min(earlier.size(), Editor::kMostUndos))) {
      editor.put_behind(
          {{.scene = one.scene, .pointer = one.pointer, .changes = one.changes, .loop_ticks = one.loop_ticks},
           one.ticks.value_or(0),
           one.ticks.value_or(0)});
    }
    if (!earlier.empty() && !source.take.is_cross_faded())
      messages.say("This is the take's last segment. Ctrl+Z steps back through the others.");
  }
}

void App::offer_foreign_files(const Take& take) {
  foreign.clear();
  for (UsedFile& used : foreign_files(take)) foreign.push_back(std::move(used.file));
}

void App::step_once() {
  transport.paused = true;
  ++transport.single_steps;
}

void App::seek(std::int64_t tick) {
  if (recording()) return messages.say("Stop recording first. Then you can go back through it.");
  if (!simulation.loaded()) return;
  transport.paused = true;
  transport.single_steps = 0;
  simulation.seek(std::clamp<std::int64_t>(tick, 0, kMaxTicks));
}

void App::mark(bool in, std::int64_t tick) {
  (in ? transport.in : transport.out) = std::max<std::int64_t>(tick, in ? 0 : 1);
  if (transport.in && transport.out && transport.in >= transport.out) (in ? transport.out : transport.in).reset();
}

void App::frame_picture(std::optional<Size> shape, gl::Rect room) {
  // A paused picture would keep stretched trails, with none where it has grown.
  const bool had_trails = screen.renderer().has_trails();
  if (screen.frame(shape, room) && had_trails && transport.paused && simulation.loaded() && !recording())
    simulation.seek(simulation.run().tick, true);
}

void App::rescue_run() {
  if (simulation.run().end == 0) return;
  messages.attempt([&] {
    Segment segment = simulation.run().segment;
    segment.ticks = simulation.run().end;
    CaptureName name = CaptureName::now(segment.scene.mode);
    name.reserve(capture_folder);
    const std::filesystem::path path = name.reserved->path(".toml");
    messages.say(saved_notice(path, save_take({.segments = {std::move(segment)}}, path), "Saved the run: "));
  });
}

void App::toggle_recording() {
  if (recording()) return recording()->stop();
  transport.paused = false;
  editor.branch();
  messages.attempt([&] { jobs.add(std::make_unique<Recording>(*this)); });
}

void App::show_tour_stop(std::size_t stop) {
  tour_stop_ = stop;
  run_before_stop_ = screen.ready() ? screen.list().run : 0;
  const Segment& segment = tour_.segments[stop];
  std::fputs(("Tour: " + segment.caption.substr(0, segment.caption.find('\n')) + "\n").c_str(), stderr);
  std::fflush(stderr);
  editor.play_for_tour(segment);
}

void App::set_touring(bool on) {
  if (on == touring()) return;
  if (!on) {
    tour_stop_.reset();
    simulation.tell(&LivePlayer::take_over);
  } else if (recording()) {
    messages.say("Stop recording first. `whorl render tour -o tour.mp4` films the tour.");
  } else {
    transport = {};
    if (tour_.segments.empty()) tour_ = tour_take(tour_stop_ticks_);
    show_tour_stop(0);
  }
}

void App::toggle_full_screen() {
  const bool full = SDL_GetWindowFlags(context.window()) & SDL_WINDOW_FULLSCREEN;
  if (SDL_SetWindowFullscreen(context.window(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) != 0)
    messages.fail(SDL_GetError());
}

void App::reset_everything() {
  editor.show_preset(editor.bound().name());
  editor.forget_kept();
  messages.say("Every mode is back to its defaults.");
}

void App::fit_stage(Size size) {
  const glm::vec2 stage = stage_for(size);
  editor.set(std::vector<Setting>{{"stage.width", double{stage.x}}, {"stage.height", double{stage.y}}});
}

}  // namespace whorl
