#include "live/live_run.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/files.h"
#include "scene/link.h"
#include "scene/track.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

constexpr double kSlowMotion = 0.1;
constexpr std::int64_t kTicksToShowPaused = std::int64_t{2} * kTicksPerSecond;

}  // namespace

LiveRun::LiveRun(Executor& executor, const Scene& first, const LiveOptions& options)
    : Editor(executor, first, options.last_tick), kept_runs(options.state), executor_(executor), options_(options) {
  options_.captures = options.captures.empty() ? pictures_folder() / "Whorl" : absolute_path(options.captures);
  simulation_.start({});
}

bool LiveRun::runs_freely(const HostFrame& frame) const {
  return !transport.paused && phase_ == Phase::kPlaying && !quit.requested() && frame.most_ticks > 0;
}

// A drag is let finish first, since its next motion would erase all that follows the in point.
bool LiveRun::loops() const {
  return transport.out && !transport.paused && pressed_.none() && !filming() && !options_.last_tick;
}

void LiveRun::start_batch(const HostFrame& frame, double tick_cost) {
  Pacer::Due ticks = due(frame, tick_cost);
  if (loops() && loaded() && phase_ == Phase::kPlaying) {
    const std::int64_t left = transport.out.value() - clip().tick;
    ticks.ticks = static_cast<int>(std::clamp<std::int64_t>(left, 0, ticks.ticks));
    if (left <= 0) simulation_.seek(transport.in.value_or(0), Trails::kWhole);
  }
  simulation_.start(ticks);
}

Pacer::Due LiveRun::due(const HostFrame& frame, double tick_cost) {
  if (!runs_freely(frame)) {
    const bool steps = transport.paused && transport.single_steps > 0 && !quit.requested() && frame.most_ticks > 0;
    if (steps) --transport.single_steps;
    return {.ticks = steps ? 1 : 0, .pointer_time = std::numeric_limits<double>::infinity(), .now = frame.now};
  }
  Pacer::Due due = pacer_.ask(tick_cost);
  // The ticks that are dropped are the earliest, so that the pointer does not lag.
  const int dropped = std::max(due.ticks - frame.most_ticks, 0);
  due.pointer_time += due.pointer_step * dropped;
  due.ticks -= dropped;
  return due;
}

TickBatch* LiveRun::advance(const HostFrame& frame) {
  begin_frame();
  watch_for_long_waits();
  advance_tour(frame.now);
  if (listening_ && !messages.attempt([this] { listening_->advance(); })) stop_listening();
  if (starts_paused_ && loaded() && (!touring() || tour_stop_) && phase_ == Phase::kPlaying) {
    starts_paused_ = false;
    seek(clip().tick > 1 ? clip().tick : kTicksToShowPaused);
  }
  kept_runs.follow(*this, frame.now);
  simulation_.stamp_pointers(frame.now);
  pacer_.begin_frame(frame.now, frame.period, follow_song() * (transport.slow ? kSlowMotion : 1));
  if (!runs_freely(frame)) pacer_.settle();

  // A quick batch is simulated in the frame that shows it. A slow one is simulated while the last is drawn.
  const bool in_frame = executor_.is_inline() || (pacer_.fit_in_frame(tick_seconds_) && phase_ == Phase::kPlaying);
  if (!simulation_.in_flight()) start_batch(frame, in_frame ? 0 : tick_seconds_);
  TickBatch* batch = pacer_.wants_batch() ? simulation_.collect(frame.patience) : nullptr;
  if (batch || simulation_.busy_seconds() > 1) shown_mode_ = bound().name();
  if (!batch) return nullptr;
  pacer_.arrive();
  messages.attempt([&] { take_in(*batch); });
  if (!in_frame) start_batch(frame, tick_seconds_);
  return batch;
}

void LiveRun::take_in(TickBatch& batch) {
  BatchReport& report = batch.report;
  phase_ = report.phase;
  progress_ = report.progress;
  hovered_ = report.hovered;
  if (report.ticks > 0) tick_seconds_ += (report.tick_seconds - tick_seconds_) * 0.1;
  if (report.halted) {
    transport.paused = true;
    transport.single_steps = 0;
    stop_failed_ = touring();
  }
  for (const ShownTick& tick : batch.ticks) {
    if (tick.measured) trends_.add(tick.readouts, tick.list.run, tick.list.tick);
  }
  follow(report);
  const bool at_last_tick = options_.last_tick && clip().tick >= *options_.last_tick;
  if (at_last_tick && phase_ == Phase::kPlaying && simulation_.caught_up() && !quit.requested()) quit.request();
}

std::optional<float> LiveRun::replay_progress() const {
  return phase_ == Phase::kPlaying ? std::nullopt : std::optional(progress_);
}

bool LiveRun::at_rest() const {
  return transport.paused && transport.single_steps == 0 && phase_ == Phase::kPlaying && simulation_.caught_up() &&
         !jobs.delay_quit();
}

void LiveRun::point(const PointerEvent& event) {
  // A show has no undo.
  if (unattended_) return simulation_.point(event);
  const bool was_pressed = pressed_.any();
  pressed_[event.pointer] = event.down;
  if (!was_pressed && (event.down || event.right_click)) {
    begin_drag();
  } else if (event.down) {
    // An undo in the middle of a drag may have brought a future back, which must not go without a step of its own.
    erase_future();
  }
  if (pressed_.none() && (was_pressed || event.right_click)) end_gesture();
  simulation_.point(event);
}

void LiveRun::hover(std::optional<Hover> place) {
  simulation_.tell([place](LivePlayer& live) { live.hover(place); }, Simulation::Order::kInterrupts);
}

void LiveRun::step_once() {
  transport.paused = true;
  ++transport.single_steps;
}

void LiveRun::seek(std::int64_t tick) {
  if (filming()) return messages.say("Stop recording first. Then you can go back through it.");
  if (!loaded()) return;
  transport.paused = true;
  transport.single_steps = 0;
  simulation_.seek(std::clamp<std::int64_t>(tick, 0, kMaxTicks));
}

void LiveRun::redraw_paused_trails() {
  if (transport.paused && loaded() && !filming()) simulation_.seek(clip().tick, Trails::kAfresh);
}

void LiveRun::redraw_trails() {
  if (transport.paused) return redraw_paused_trails();
  if (loaded() && phase_ == Phase::kPlaying) simulation_.tell(&LivePlayer::redraw, Simulation::Order::kEndsBatch);
}

void LiveRun::open(const std::string& source) {
  if (unattended_) return;
  if (!is_link(source) && is_song_file(source)) return open_song(source);
  run_task(is_link(source) ? "Opening the link…" : "Opening " + source + "…", [this, source, beside = bound().scene()] {
    Source opened = open_source(source, beside);
    leave_out_missing_files(opened);
    return [this, opened] { show_source(opened, true); };
  });
}

void LiveRun::take_up(const Source& source) {
  for (const std::string& note : source.notes) messages.say(note);
  foreign_files.clear();
  for (UsedFile& used : whorl::foreign_files(source.take)) foreign_files.push_back(std::move(used.file));
  if (const auto& song = source.take.last().sound.song(); song && !song->file.empty())
    kept_runs.add_recent_file(song->file);
  if (source.file.empty()) return;
  kept_runs.add_recent_file(source.file);
  if (extension_of(source.file) != ".toml") return;
  // A note says that something was left out, or stands in.
  const bool as_saved = !source.overridden && source.notes.empty();
  const bool by_save = source.take.workspace && source.take.last().ticks && source.take.segments.size() == 1;
  *document() = {.file = source.file,
                 .stamp = as_saved && by_save ? Document::stamp_of(source.file) : "",
                 .saved_version = source.overridden ? std::nullopt : std::optional(version()),
                 .saved = workspace()};
}

void LiveRun::show_source(const Source& source, bool replay) {
  set_touring(false);
  std::vector<Segment> segments = source.take.segments;
  if (source.take.is_cross_faded()) {
    messages.say(
        "This frame of a loop is a cross-fade of two moments. The stronger opens, and Ctrl+Z shows the other.");
    if (segments.back().fade < 0.5f) std::swap(segments.back(), segments[segments.size() - 2]);
  }
  find_song(segments.back());
  // What was recorded plays to its own sound.
  if (!segments.back().sound.empty()) stop_listening();
  const Segment& last = segments.back();
  const std::optional<Workspace>& saved = source.take.workspace;
  const bool resumes = saved && replay && !filming();
  if (resumes) {
    transport.paused = !options_.last_tick;
    show_segment(Load::resuming({events_of(last), saved->playhead, std::max(last.ticks.value_or(0), saved->playhead)}));
  } else {
    show_segment(filming() ? Load{{.scene = final_scene(last), .sound = last.sound}}
                           : Load{last, replay ? Load::Start::kReplay : Load::Start::kRealTime});
  }
  if (saved && !filming()) {
    transport.in = saved->in;
    transport.out = saved->out;
    capture_settings = saved->capture;
  }
  take_up(source);
  // What is shown while recording is only the file's settings, so it must not be saved over the file.
  if (filming()) *document() = {};
  if (filming() || !replay || !last.ticks) return;
  if (!resumes) offer_to_skip_replay(final_scene(last));
  const std::span earlier = std::span(segments).first(segments.size() - 1);
  for (const Segment& one : earlier.last(std::min(earlier.size(), kMostUndos))) {
    add_undo_step({events_of(one), one.ticks.value_or(0), one.ticks.value_or(0)});
  }
  if (!earlier.empty() && !source.take.is_cross_faded())
    messages.say("This is the take's last segment. Ctrl+Z steps back through the others.");
}

}  // namespace whorl
