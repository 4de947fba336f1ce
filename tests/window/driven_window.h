#pragma once

#include <SDL.h>

#include "window/panels/focus.h"
#include "window/real_window.h"
#include "window/window.h"

namespace whorl {

/// The window inside the test, which is its host: it calls each frame, on a clock that counts them, and runs all work
/// inline. So nothing depends on how quick the machine is. Events are pushed to SDL, and Xvfb only shows the picture.
class LongDrivenWindow : public LongRealWindow {
 protected:
  static constexpr Size kSize{900, 600};

  void TearDown() override {
    close();
    LongRealWindow::TearDown();
  }

  void open(Scene scene, Size size = kSize) {
    close();
    for (const std::string& word : on_display_) {
      if (const std::size_t at = word.find('='); at != std::string::npos)
        setenv(word.substr(0, at).c_str(), word.substr(at + 1).c_str(), 1);
    }
    unsetenv("WAYLAND_DISPLAY");
    before_context();
    context_.emplace(size);
    after_context(*context_);
    options_.source = Source{take_of(std::move(scene))};
    options_.live.captures = folder_.path();
    driven_.emplace(*context_, executor_, options_, "");
    // The panels take a few frames to find their sizes.
    frames(3);
  }
  virtual void before_context() {}
  virtual void after_context(const Context& /*context*/) {}
  virtual void after_window() {}
  void close() {
    driven_.reset();
    after_window();
    context_.reset();
  }

  LiveRun& run() { return driven_->run(); }
  Panels& panels() { return driven_->panels(); }
  Window& window() { return *driven_; }
  const PictureFit& fit() { return driven_->screen().fit(); }

  /// False if the window has quit.
  virtual bool frame() {
    SDL_PumpEvents();
    const std::optional<Window::Next> next = driven_->frame(seconds_at(++frames_));
    if (checks_opengl_) {
      EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
      EXPECT_EQ(driven_->screen().capture_passes(), options_.passes) << "OpenGL has failed";
    }
    hurries_ = next && next->after == 0;
    return next.has_value();
  }
  void frames(int count) {
    for (; count > 0; --count) ASSERT_TRUE(frame());
  }
  /// Until the events have been taken, and every seek and job that they began has ended.
  void settle() {
    const auto busy = [this] {
      return hurries_ || run().phase() != Phase::kPlaying || !run().simulation().caught_up() ||
             (run().jobs.delay_quit() && !run().filming());
    };
    do ASSERT_TRUE(frame());
    while (busy());
  }

  void push(SDL_Event event) { ASSERT_EQ(SDL_PushEvent(&event), 1); }
  [[nodiscard]] Uint32 id() const { return SDL_GetWindowID(context_->window()); }

  void key(SDL_Keycode key, Uint16 modifiers = 0, int times = 1) {
    for (; times > 0; --times) {
      for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        const SDL_Keysym named{SDL_GetScancodeFromKey(key), key, type == SDL_KEYDOWN ? modifiers : Uint16{0}};
        push({.key = {.type = type, .windowID = id(), .keysym = named}});
      }
    }
    settle();
  }
  void type(const std::string& text) {
    for (const char letter : text) push({.text = {.type = SDL_TEXTINPUT, .windowID = id(), .text = {letter}}});
    settle();
  }
  void enter(const std::string& text) {
    type(text);
    key(SDLK_RETURN);
  }

  void move_to(glm::ivec2 place, Uint32 buttons = 0, Uint32 device = 0) {
    push({.motion = {SDL_MOUSEMOTION, 0, id(), device, buttons, place.x, place.y}});
    mouse_ = place;
    settle();
  }
  void button(bool down, Uint8 which = SDL_BUTTON_LEFT, Uint32 device = 0) {
    push({.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, 0, id(), device, which, down, 1, 0, mouse_.x,
                     mouse_.y}});
    settle();
  }
  void drag_through(const std::vector<glm::ivec2>& places, Uint8 which = SDL_BUTTON_LEFT) {
    move_to(places[0]);
    button(true, which);
    for (const glm::ivec2 place : std::span(places).subspan(1)) move_to(place, SDL_BUTTON(which));
    button(false, which);
  }
  void click_at(int x, int y) {
    drag_through({{x, y}});
    // What a click opens takes a frame to show, and another to find its size.
    frames(2);
  }

  /// The first control with this label, or else whose label starts so. With `beside`, it is in that control's row.
  static std::optional<ui::Target> control(std::string_view label, std::string_view beside = {}) {
    const std::optional<ui::Target> row = beside.empty() ? std::nullopt : control(beside);
    for (const bool whole : {true, false}) {
      for (const ui::Target& one : ui::targets()) {
        const bool in_row =
            beside.empty() || (row && one.card == row->card && one.low.y < row->high.y && row->low.y < one.high.y);
        if (in_row && (whole ? one.label == label : one.label.starts_with(label))) return one;
      }
    }
    return std::nullopt;
  }
  /// Its middle, once its list has been scrolled to it with the wheel.
  glm::ivec2 place_of(std::string_view label, std::string_view beside = {}) {
    for (int turns = 0; turns < 60; ++turns) {
      const std::optional<ui::Target> found = control(label, beside);
      if (!found) break;
      const glm::vec2 middle((found->low.x + found->high.x) / 2, (found->low.y + found->high.y) / 2);
      if (middle.y > found->card_low.y && middle.y < found->card_high.y) return middle;
      move_to({middle.x, (found->card_low.y + found->card_high.y) / 2});
      const int way = middle.y > found->card_low.y ? -2 : 2;
      push({.wheel = {.type = SDL_MOUSEWHEEL, .windowID = id(), .y = way, .preciseY = static_cast<float>(way)}});
      frames(2);
    }
    throw std::runtime_error(fmt::format("no control in reach is called '{}'", label));
  }
  /// Clicks each of these controls in turn.
  void press(std::initializer_list<std::string_view> labels) {
    for (const std::string_view label : labels) press(label);
  }
  void press(std::string_view label, std::string_view beside = {}) {
    // Bars that have faded come back.
    panels().wake();
    frames(1);
    const glm::ivec2 place = place_of(label, beside);
    click_at(place.x, place.y);
  }
  void type_in(std::string_view label, const std::string& text) {
    press(label);
    enter(text);
  }

  /// The scene of a picture that is saved now, which must replay.
  BoundMode pictured_scene() {
    key(SDLK_s);
    const std::filesystem::path file = new_file(".png");
    EXPECT_EQ(expect_replay_to_hash(file), 1);
    return BoundMode(final_scene(open_source(file).take.last()));
  }

  testing::AssertionResult has_said(const std::string& words) {
    std::string all;
    for (const Message& message : run().messages.recent()) all += message.text + "\n";
    if (all.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it said only: " << all;
  }

  void expect_to_quit() {
    push({.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_Q, SDLK_q, KMOD_LCTRL}}});
    EXPECT_TRUE(eventually([this] { return !frame(); }));
  }

  WindowOptions options_{.fixed_quality = true};
  /// Any error of OpenGL's fails the test.
  bool checks_opengl_ = true;

 private:
  Executor executor_{Executor::Kind::kInline};
  std::optional<Context> context_;
  std::optional<Window> driven_;
  int frames_ = 0;
  bool hurries_ = false;
  glm::ivec2 mouse_{0};
};

}  // namespace whorl
