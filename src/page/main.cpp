// A web page as the host of a Window. web/page.ts owns the loop, and calls what is bound at the end of this file.
#include <SDL.h>
#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include "live/saved_settings.h"
#include "modes/registry.h"
#include "page/film_sink.h"
#include "page/sound.h"
#include "platform/browser.h"
#include "platform/web.h"
#include "window/panels/focus.h"
#include "window/window.h"

namespace whorl {
namespace {

class Page {
 public:
  /// `link` is the address from its #.
  Page(const std::string& link, double display_period, bool paused, bool reloaded) {
    // Or SDL would swallow the keys of the whole page.
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
    use_encoder(open_page_encoder);
    std::filesystem::create_directory(kDownloadsFolder);
    Messages early;
    WindowOptions options{.display_period = display_period, .live = {.captures = kDownloadsFolder, .devices = &sound_}};
    early.attempt([&] {
      options.page = read_page_options(link);
      if (!options.page.show) options.source = read_link(link);
    });
    if (options.page.show) options.show = {std::string(kTourSource)};
    options.live.opens_on_tour = options.page.show;
    options.replay = options.source && options.source->take.last().ticks;
    options.live.tour_has_captions = options.page.panels;
    if (options.page.panels && !options.page.show) options.live.state = state_folder();
    remembers_ = options.page.panels && !options.source && !options.page.show;
    saved_ =
        remembers_ ? read_saved_settings(config_folder(), early) : SavedSettings{.mode = std::string(modes()[0].name)};

    // The canvas's own size counts, since the page's style gives it one.
    context_ = std::make_unique<Context>(Size{16, 16});
    window_ = std::make_unique<Window>(*context_, executor_, options, saved_.mode);
    Window& window = *window_;
    if (remembers_) window.restore(saved_, false);
    // The address still holds the link from which the work began.
    if (options.source && reloaded) window.run().kept_runs.offer_last(window.run(), false);
    for (const Message& message : early.recent()) window.run().messages.add(message);
    if (paused) window.run().start_paused();
  }

  /// Returns why it cannot go on, or nothing.
  std::string frame(double now) {
    constexpr double kSecondsBetweenSaves = 2;
    return failure_of([&] {
      window_->frame(now);
      if (now - saved_at_ < kSecondsBetweenSaves) return;
      saved_at_ = now;
      save_settings();
    });
  }

  /// A page that is hidden may never be shown again.
  void save() {
    run().suspend();
    save_settings();
    run().kept_runs.finish(run());
  }

  std::string restore_context() {
    return failure_of(
        [&] { window_->recover(gl::Failure("the browser took the graphics card away for a while", true)); });
  }

  /// A file's path, or a link.
  void open(const std::string& source) { run().open(source); }
  /// Of a song that the page holds.
  void open_song(const std::string& path, double bytes) {
    open_page_song(run(), path, static_cast<std::int64_t>(bytes));
  }
  void pick(const std::string& path) {
    run().messages.attempt([&] { take_picked_file(path); });
  }
  void say(const std::string& text) { run().messages.fail(text); }

  [[nodiscard]] bool typing() const { return window_->typing(); }
  /// Of the control that is in use, in points from the top, or else 0.
  [[nodiscard]] float active_bottom() const {
    const auto active = std::ranges::find(ui::targets(), active_item_id(), &ui::Target::id);
    return active == ui::targets().end() ? 0 : active->high.y;
  }
  /// For a phone's keyboard and for pasting: `erased` presses of Backspace, the text, and perhaps Enter.
  void type(int erased, const std::string& text, bool enters) {
    const Uint32 id = SDL_GetWindowID(context_->window());
    const auto press = [id](SDL_Keycode key) {
      for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{.key = {.type = type, .windowID = id, .keysym = {SDL_GetScancodeFromKey(key), key}}};
        SDL_PushEvent(&event);
      }
    };
    for (; erased > 0; --erased) press(SDLK_BACKSPACE);
    for (std::size_t at = 0; at < text.size();) {
      SDL_Event event{.text = {.type = SDL_TEXTINPUT, .windowID = id}};
      at += std::max<std::size_t>(SDL_utf8strlcpy(event.text.text, &text[at], sizeof event.text.text), 1);
      SDL_PushEvent(&event);
    }
    if (enters) press(SDLK_RETURN);
  }

  /// How things stand, for tests and for those who embed it.
  emscripten::val status() {
    emscripten::val status = emscripten::val::object(), controls = emscripten::val::array();
    std::string messages;
    for (const Message& message : run().messages.recent()) messages += message.text + "\n";
    for (const ui::Target& target : ui::targets()) {
      emscripten::val control = emscripten::val::object();
      control.set("label", target.label);
      control.set("x", (target.low.x + target.high.x) / 2);
      control.set("y", (target.low.y + target.high.y) / 2);
      controls.call<void>("push", control);
    }
    status.set("controls", controls);
    status.set("messages", messages);
    status.set("mode", run().bound().name());
    status.set("tick", static_cast<double>(run().clip().tick));
    status.set("heapBytes", emscripten_get_heap_size());
    status.set("level", run().sound_now()[Channel::kLevel]);
    status.set("listening", run().listening());
    status.set("paused", run().transport.paused);
    status.set("busy", !run().loaded() || run().phase() != Phase::kPlaying || run().jobs.delay_quit());
    return status;
  }

 private:
  LiveRun& run() { return window_->run(); }

  static std::string failure_of(FunctionRef<void()> action) {
    try {
      action();
      return "";
    } catch (const std::exception& error) {
      return in_plain_words(error);
    }
  }

  void save_settings() {
    if (!remembers_) return;
    const SavedSettings now = window_->settings();
    save_changed_settings(std::exchange(saved_, now), now, config_folder(), run().messages);
  }

  Executor executor_{Executor::Kind::kInline};
  PageSound sound_;
  std::unique_ptr<Context> context_;
  std::unique_ptr<Window> window_;
  bool remembers_ = false;
  SavedSettings saved_;
  double saved_at_ = 0;
};

/// A Page, or else why there can be none.
emscripten::val start(const std::string& link, double display_period, bool paused, bool reloaded) {
  try {
    return emscripten::val(new Page(link, display_period, paused, reloaded), emscripten::allow_raw_pointers());
  } catch (const std::exception& error) {
    return emscripten::val(in_plain_words(error));
  }
}

EMSCRIPTEN_BINDINGS(whorl) {
  emscripten::function("start", &start);
  emscripten::class_<Page>("Page")
      .function("frame", &Page::frame)
      .function("save", &Page::save)
      .function("restoreContext", &Page::restore_context)
      .function("open", &Page::open)
      .function("openSong", &Page::open_song)
      .function("pick", &Page::pick)
      .function("say", &Page::say)
      .function("typing", &Page::typing)
      .function("activeBottom", &Page::active_bottom)
      .function("type", &Page::type)
      .function("status", &Page::status);
}

}  // namespace
}  // namespace whorl
