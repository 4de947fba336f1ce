#include "window/window.h"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "capture/blending.h"
#include "modes/registry.h"
#include "platform/browser.h"
#include "scene/link.h"
#include "scene/overrides.h"
#include "window/desktop.h"
#include "window/panels/focus.h"
#include "window/panels/touch.h"
#include "window/panels/widgets.h"

namespace whorl {
namespace {

/// In pixels. A smaller movement of the mouse does not end the tour.
constexpr int kTourEndingMotion = 8;
/// A text box appears a frame after the click that opens it, and gets the keyboard a frame after it asks for focus.
constexpr int kFramesToFocus = 4;

bool repeats(SDL_Keycode key) {
  return key == SDLK_PERIOD || key == SDLK_COMMA || key == SDLK_LEFT || key == SDLK_RIGHT;
}

/// These go to the control that has the keyboard's focus, if there is one, and are shortcuts otherwise.
bool works_controls(SDL_Keycode key) {
  constexpr std::array kKeys{SDLK_SPACE, SDLK_LEFT, SDLK_RIGHT, SDLK_HOME, SDLK_END};
  return std::ranges::count(kKeys, key) > 0;
}

Size size_by(void (*query)(SDL_Window*, int*, int*), const Context& context) {
  Size size;
  query(context.window(), &size.width, &size.height);
  return size;
}

}  // namespace

Window::Window(Context& context, Executor& executor, const WindowOptions& options, const std::string& mode)
    : context_(context),
      clock_(options.clock),
      page_(options.page),
      ends_on_input_(options.screen_saver && !options.parent_window),
      is_embedded_(options.parent_window.has_value()),
      opening_fade_(options.live.opens_on_tour ? 0 : 1),
      display_period_(options.display_period),
      screen_(size_by(SDL_GetWindowSize, context), size_by(SDL_GL_GetDrawableSize, context), options.passes,
              options.fixed_quality),
      run_(executor, options.source ? options.source->take.last().scene : Scene{.mode = mode}, options.live) {
  if (const std::optional<Source>& source = options.source)
    source->take == take_of(source->take.last().scene) ? run_.take_up(*source)
                                                       : run_.show_source(*source, options.replay);
  if (options.listen) run_.listen(*options.listen);
  options.show.empty() ? run_.set_touring(options.tour) : run_.start_show(options.show);
  use_mac_keys(options.mac_keys);
  panels_.shown = panels_.offered = page_.panels;
  screen_.set_transparent(page_.transparent);
}

void Window::restore(const SavedSettings& saved, bool resumes) {
  run_.capture_settings = saved.capture;
  run_.restore(saved.modes);
  panels_.restore(saved.panels);
  run_.kept_runs.offer_last(run_, resumes);
}

SavedSettings Window::settings() {
  return {.mode = run_.bound().name(),
          .capture = run_.capture_settings,
          .panels = panels_.choices(),
          .modes = run_.settings_by_mode()};
}

std::optional<Window::Next> Window::frame(double now) {
  const double since_last = now - std::exchange(now_, now);
  if (was_idle_) run_.skip_time_to(now);
  if (was_shown_ && !was_idle_) count_frame(since_last);
  take_events();
  if (run_.quit.advance(run_.jobs)) return std::nullopt;

  if (minimised() && run_.quit.asking()) SDL_RestoreWindow(context_.window());
  if (minimised() && !run_.quit.requested()) {
    frames_to_focus_ = 0;
    run_.suspend();
    advance_jobs();
    was_idle_ = true;
    return Next{.idle = true};
  }

  was_shown_ = draw_or_recover(since_last);
  const bool replays = run_.phase() != Phase::kPlaying && run_.phase() != Phase::kWaitingToFill;
  const bool hurries = replays || gui_.behind() || !events_.empty();
  was_idle_ = !hurries && run_.at_rest() && now - last_input_ > 1;
  const bool display_paces = was_shown_ && !screen_.on_processor() && SDL_GL_GetSwapInterval() != 0;
  return Next{hurries ? 0 : frame_period() * (display_paces ? 0.5 : 1), was_idle_};
}

bool Window::minimised() const { return SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_MINIMIZED; }

// Input

void Window::take_events() {
  if (!run_.tour_stop()) last_without_tour_ = now_;
  for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;)
    events_.push_back(event);
  if (frames_to_focus_ > 0 && !gui_.behind()) --frames_to_focus_;
  for (; !events_.empty() && !waits_for_focus(events_.front()); events_.pop_front()) take_event(events_.front());
}

void Window::take_event(SDL_Event& event) {
  last_input_ = now_;
  name_key_for_shortcuts(event);
  if (run_.unattended() && !show_takes(event)) {
    if (event.type == SDL_DROPFILE) SDL_free(event.drop.file);
    return;
  }
  if (!page_.panels && (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEWHEEL)) return;
  if (end_tour_on(event)) return;
  // A Space that presses a button must not also be typed into the box that the button opens.
  if (event.type == SDL_TEXTINPUT && std::exchange(space_pressed_control_, false)) return;
  if (event.type == SDL_KEYDOWN)
    space_pressed_control_ = event.key.keysym.sym == SDLK_SPACE && !gui_.typing() && ui::focused_target() != nullptr;
  if (event.type == SDL_WINDOWEVENT) {
    // At once, so that a click or a capture in the same frame sees the new size.
    run_.messages.attempt(
        [&] { screen_.resize(size_by(SDL_GetWindowSize, context_), size_by(SDL_GL_GetDrawableSize, context_)); });
    exposed_ = true;
  }
  if (event.type == SDL_MOUSEBUTTONDOWN) run_.end_gesture();
  gui_.offer(event);
  if (may_move_focus(event)) {
    frames_to_focus_ = kFramesToFocus;
    was_typing_ =
        event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB ? std::nullopt : std::optional(gui_.typing());
  }
  const bool press = event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
  const glm::vec2 place = press ? glm::vec2(event.button.x, event.button.y) : glm::vec2(0);
  stage_input_.handle(event, {.shows_handles = panels_.shown,
                              .takes_press = press && !gui_.covers(place) && panels_.choose_no_mark(),
                              .takes_tap = press && panels_.wakes_at(place)});
  // SDL sends no SDL_QUIT for the close button while a render's hidden window exists, and both events otherwise.
  const bool closed = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
  if (closed || event.type == SDL_QUIT) run_.quit.request();
  if (event.type == SDL_KEYDOWN && (!event.key.repeat || repeats(event.key.keysym.sym)))
    run_.messages.attempt([&] { take_key(event.key); });
  if (event.type == SDL_DROPFILE) {
    run_.open(event.drop.file);
    SDL_free(event.drop.file);
  }
}

/// False if the event should do nothing else.
bool Window::show_takes(const SDL_Event& event) {
  const bool key = event.type == SDL_KEYDOWN;
  const bool closes =
      event.type == SDL_QUIT || (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE);
  // Alt+F4 closes a window too, so only a show in a frame of its own heeds that.
  if (closes) return ends_on_input_ || is_embedded_ || !(SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_FULLSCREEN);
  if (event.type == SDL_WINDOWEVENT) return true;
  if (is_embedded_) return false;
  if (ends_on_input_) {
    // A window that opens under the mouse is told that it has moved.
    if (event.type == SDL_MOUSEMOTION && run_.tour_stop() && now_ - last_without_tour_ > 0.3)
      mouse_travel_ += std::abs(event.motion.xrel) + std::abs(event.motion.yrel);
    if (key || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL || mouse_travel_ > kTourEndingMotion)
      run_.quit.request();
    return false;
  }
  if (key && event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL) && !in_browser()) run_.quit.request();
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
    return event.button.button == SDL_BUTTON_LEFT;
  // In 3D, a second finger would move the camera.
  if (event.type == SDL_FINGERDOWN) return !run_.bound().mode().traits().is_3d;
  return event.type == SDL_MOUSEMOTION || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP;
}

/// Input ends the tour. True if the event should do nothing else.
bool Window::end_tour_on(const SDL_Event& event) {
  const bool moved =
      event.type == SDL_MOUSEMOTION && std::abs(event.motion.xrel) + std::abs(event.motion.yrel) > kTourEndingMotion;
  const bool key = event.type == SDL_KEYDOWN;
  if (!run_.touring() || run_.unattended() || (key && key_meant(event.key.keysym).sym == SDLK_F11)) return false;
  // The hand that started the tour is still on the mouse for a moment.
  const bool settled = now_ - last_without_tour_ > 1.5;
  if (key || (moved && settled) || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL)
    run_.set_touring(false);
  return key && event.key.keysym.sym == SDLK_t;
}

/// Keys wait, in order, until it is known whether a box has opened or closed. Otherwise what is typed just after Ctrl+F
/// or a click would act as shortcuts.
bool Window::waits_for_focus(const SDL_Event& event) const {
  // An earlier Esc that the panels have not yet seen would close what this key opens.
  if (event.type == SDL_KEYDOWN && may_move_focus(event) && gui_.behind() && !minimised()) return true;
  return (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT) && frames_to_focus_ > 0 &&
         gui_.typing() == was_typing_.value_or(gui_.typing());
}

bool Window::may_move_focus(const SDL_Event& event) const {
  if (event.type == SDL_MOUSEBUTTONUP) return gui_.typing() || gui_.covers({event.button.x, event.button.y});
  if (event.type != SDL_KEYDOWN || event.key.repeat) return false;
  const SDL_Keysym key = event.key.keysym;
  if (key.sym == SDLK_TAB) return true;
  if (gui_.typing()) return key.sym == SDLK_ESCAPE || key.sym == SDLK_RETURN;
  if (gui_.in_popup() || ui::focused_target() != nullptr) {
    if (key.sym == SDLK_ESCAPE || key.sym == SDLK_RETURN || key.sym == SDLK_SPACE) return true;
  }
  return (key.mod & KMOD_CTRL) && (key.sym == SDLK_f || key.sym == SDLK_o || key.sym == SDLK_s);
}

void Window::take_key(const SDL_KeyboardEvent& event) {
  const SDL_Keysym key = key_meant(event.keysym);
  const int modifier = (key.mod & KMOD_CTRL ? KMOD_CTRL : 0) | (key.mod & KMOD_SHIFT ? KMOD_SHIFT : 0);
  const bool quits = key.sym == SDLK_q && (modifier & KMOD_CTRL);
  if (run_.quit.asking() && key.sym == SDLK_ESCAPE) return run_.quit.call_off();
  const bool keys_are_taken = run_.quit.requested() || gui_.typing() || gui_.in_popup() || panels_.browsing();
  if ((keys_are_taken && !quits) || (event.keysym.mod & KMOD_ALT)) return;
  panels_.wake();
  if (key.sym == SDLK_TAB && !(modifier & KMOD_CTRL)) panels_.shown = true;
  if (ui::focused_target() != nullptr && works_controls(key.sym)) {
    // The steps of a held arrow are undone together.
    if (!event.repeat) run_.end_gesture();
    return;
  }
  run_.end_gesture();
  // By position, since some layouts keep the digits under Shift.
  const int digit = key.scancode - SDL_SCANCODE_1;
  if (!(modifier & KMOD_CTRL) && digit >= 0 && digit < std::ssize(modes()))
    run_.show_mode(std::string(modes()[digit].name));
  if (key.sym == SDLK_ESCAPE) escape();
  if (key.sym == SDLK_DELETE && !panels_.remove_chosen_mark()) shape_tool_.remove_selected();
  for (const Action& action : run_.bound().mode().guide().actions) {
    if (action.key && action.key == key.sym && modifier == 0) run_.act(action);
  }
  for (const Shortcut& shortcut : shortcuts()) {
    if (!shortcut.keys.empty() && shortcut.key == key.sym && shortcut.modifier == modifier)
      obey(shortcut.command, false);
  }
}

/// Esc leaves one thing at a time.
void Window::escape() {
  // A control gives up the keyboard's focus by itself.
  if (panels_.choose_no_mark() || ui::focused_target() != nullptr) return;
  if (run_.jobs.shown()) return run_.jobs.cancel_shown();
  if (probe_tool_.in_hand()) return probe_tool_.take(false);
  if (!panels_.drop_question() && !shape_tool_.leave()) panels_.close();
}

void Window::obey(Command command, bool from_panel) {
  if (const auto* on_run = std::get_if<RunCommand>(&command)) return (*on_run)(run_);
  if (const auto* panel = std::get_if<Panel>(&command)) return panels_.toggle(*panel);
  switch (std::get<WindowCommand>(command)) {
    case WindowCommand::kProbe: return probe_tool_.take(!probe_tool_.in_hand());
    case WindowCommand::kPicture: return captures_.save_picture(false);
    case WindowCommand::kPictureWithPanels: return captures_.save_picture(true);
    case WindowCommand::kRecord: return captures_.toggle_recording();
    case WindowCommand::kPanels:
      panels_.shown = !panels_.shown;
      if (!panels_.shown && from_panel)
        run_.messages.say(ui::by_finger() ? "A tap near an edge brings the panels back." : "H brings the panels back.");
      return;
    case WindowCommand::kTimeline: panels_.keeps_timeline = !panels_.keeps_timeline; return;
    case WindowCommand::kCopyCommand: {
      const std::string line = shortest_command(run_.bound().scene());
      copy_text(line);
      return run_.messages.say("Copied: " + line);
    }
    case WindowCommand::kCopyLink:
      return run_.make_link([this](const std::string& link) {
        copy_text(link);
        run_.messages.say(fmt::format("Copied a link to this {}.", link.find("#take=") == std::string::npos
                                                                       ? "scene"
                                                                       : "moment, with all that led to it"));
      });
    case WindowCommand::kPasteLink:
      if (const std::string text = copied_text(); is_link(text)) return run_.open(text);
      return run_.messages.say("There is no link on the clipboard.");
    case WindowCommand::kFitStage:
      return ui::fit_stage(run_, run_.capture_settings.size.value_or(screen_.fit().drawable));
    case WindowCommand::kSave: return panels_.save_run(false);
    case WindowCommand::kSaveAs: return panels_.save_run(true);
    case WindowCommand::kOpenFile: return panels_.open_file();
    case WindowCommand::kFind: return panels_.find();
    case WindowCommand::kFullScreen:
      const bool full = SDL_GetWindowFlags(context_.window()) & SDL_WINDOW_FULLSCREEN;
      if (SDL_SetWindowFullscreen(context_.window(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) != 0)
        run_.messages.fail(SDL_GetError());
  }
}

// Drawing

double Window::frame_period() const {
  if (display_period_) return *display_period_;
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(context_.window()), &mode);
  // With no graphics card, more frames than ticks are not worth their cost.
  return screen_.on_processor() || mode.refresh_rate < 20 ? seconds_at(1) : 1.0 / mode.refresh_rate;
}

void Window::advance_run() {
  frames_cut_short_ = screen_.draw_limit().reached() ? frames_cut_short_ + 1 : 0;
  if (frames_cut_short_ == 3)
    run_.messages.say("This scene is too slow to draw whole, so the window leaves particles out.");
  screen_.draw_limit().restart();
  const double period = frame_period();
  TickBatch* batch = run_.advance({now_, period, screen_.on_processor() ? 0.02 : period / 2, captures_.most_ticks()});
  drawing_began_ = clock_();
  if (const std::string title = run_.title(); std::exchange(title_, title) != title) {
    SDL_SetWindowTitle(context_.window(), title.c_str());
    mend_title(context_.window(), title);
  }
  if (!batch) return;
  if (!run_.touring()) screen_.end_cross_fades();
  screen_.set_replaying(batch->report.replayed);
  run_.messages.attempt([&] {
    for (ShownTick& tick : batch->ticks) {
      screen_.take_in(tick.list, tick.outgoing, tick.share);
      captures_.record(tick);
    }
  });
}

void Window::draw_picture() {
  if (run_.seeking() || (captures_.screen_shows_film() && !run_.transport.paused)) return;
  const Segment* stop = run_.tour_stop();
  Frame frame{
      .blend = run_.blend(), .transparent = page_.transparent, .labels = page_.panels && (!panels_.shown || stop)};
  if (stop && run_.loaded()) {
    frame.caption = stop->caption;
    frame.caption_opacity = segment_fade(*stop, {screen_.list().tick, frame.blend});
    opening_fade_ =
        std::max(opening_fade_, cross_fade_share(stop->ticks.value_or(0), static_cast<double>(screen_.list().tick)));
  }
  if (!run_.touring()) opening_fade_ = 1;
  frame.fade = opening_fade_;
  run_.messages.attempt([&] { screen_.draw(frame); });
}

void Window::advance_jobs() {
  run_.jobs.advance(run_.messages);
  run_.messages.attempt([&] { screen_.release_if_unheld(); });
}

/// False if the window already shows just this.
bool Window::draw_frame(double seconds) {
  const double began = clock_();
  std::optional<FrameTimes> observed;
  advance_run();
  draw_picture();
  const bool moved = screen_.changed();
  gui_.begin_frame(seconds);
  constexpr double kSecondsOfCursor = 2;
  if (run_.unattended() && !is_embedded_ && !in_browser() && (ends_on_input_ || now_ - last_input_ > kSecondsOfCursor))
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  run_.messages.attempt([&] {
    for (const Command& command : panels_.draw()) obey(command, true);
  });
  // A job may read the window's pixels.
  const bool changed = gui_.end_frame() || moved || std::exchange(exposed_, false) || !run_.jobs.empty();
  if (screen_.measures() || panels_.shows_costs()) glFinish();
  times_.drawing = clock_() - drawing_began_;
  if (changed) {
    screen_.present();
    gui_.draw(panels_.solid());
  }
  const double jobs_began = clock_();
  advance_jobs();
  const double jobs = clock_() - jobs_began;
  if (has_had_errors_) gl::check("drawing");
  if (!changed) return false;
  SDL_GL_SwapWindow(context_.window());
  // A driver would queue several frames, each of which shows older input.
  glFinish();
  times_.showing = clock_() - drawing_began_ - jobs;
  times_.whole = clock_() - began;
  // A browser draws and waits after the frame has returned, and only the time from frame to frame shows that.
  if (const double unseen = in_browser() && was_shown_ && !was_idle_ ? seconds - times_.whole : 0; unseen > 0)
    observed = {times_.showing + unseen, times_.showing + unseen, seconds};
  screen_.observe(observed.value_or(times_), frame_period());
  return true;
}

bool Window::draw_or_recover(double seconds) {
  constexpr double kSecondsBetweenChecks = 1;
  try {
    const bool shown = draw_frame(seconds);
    if (const std::optional<gl::Failure> failure = screen_.take_failure()) throw gl::Failure(*failure);
    // The driver keeps an error until it is asked for, and has nothing left to do just now. An overlay, such as a
    // screen recorder's, may have caused it at the swap. So from then on, each frame's own errors are told apart.
    if (has_had_errors_ || now_ - last_check_ >= kSecondsBetweenChecks) {
      last_check_ = now_;
      has_had_errors_ = gl::take_errors() || has_had_errors_;
    }
    return shown;
  } catch (const gl::Failure& failure) {
    recover(failure);
    return false;
  }
}

/// Each failure leaves less to the driver. The simulation is not touched. If the last step fails too, this throws.
void Window::recover(const gl::Failure& failure) {
  using Passes = Renderer::Passes;
  constexpr int kMostLosses = 8;
  constexpr double kSecondsToForgetLoss = 60;
  if (browser_withholds_context()) return;
  // One reset may be another program's doing, or come of waking from sleep. A browser takes contexts as it pleases.
  if (in_browser() || now_ - last_loss_ > kSecondsToForgetLoss) contexts_lost_ = 0;
  if (failure.context_lost) last_loss_ = now_;
  const bool keeps_passes = failure.context_lost && contexts_lost_++ == 0;
  const Passes before = screen_.passes();
  if (failure.context_lost ? contexts_lost_ > kMostLosses : before == Passes::kNativeOnly) throw gl::Failure(failure);
  const Passes next = keeps_passes ? before : before == Passes::kOpenGl ? Passes::kNative : Passes::kNativeOnly;
  gui_.drop_graphics();
  panels_.drop_graphics();
  try {
    screen_.restart(next, [&] {
      if (failure.context_lost) context_.renew();
      gl::take_errors();
      gl::tolerate_errors(next == Passes::kNativeOnly);
    });
  } catch (const gl::Failure& again) {
    return recover(again);
  }
  if (run_.bound().mode().traits().flat_trails) run_.redraw_trails();
  exposed_ = true;
  const std::string_view cause = failure.what();
  run_.messages.fail(fmt::format("{}. {} Your run is kept.", ui::capitalised(cause.substr(0, cause.find('\n'))),
                                 next == before            ? "Drawing has started again."
                                 : next == Passes::kNative ? "The processor draws from now on, more slowly."
                                                           : "What only OpenGL can draw is left out from now on."));
}

/// The panel shows means over half a second, which can be read, and which spare it from being drawn again meanwhile.
void Window::count_frame(double seconds) {
  sums_ = {sums_.tick + run_.tick_seconds(), sums_.drawing + times_.drawing, sums_.frame + seconds};
  const double frames = ++frames_summed_;
  if (sums_.frame < 0.5 || run_.transport.paused) return;
  panels_.costs = {sums_.tick / frames, sums_.drawing / frames, sums_.frame / frames};
  sums_ = {0, 0, 0};
  frames_summed_ = 0;
}

}  // namespace whorl
