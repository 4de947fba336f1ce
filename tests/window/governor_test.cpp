// The real window on a modelled graphics card and display, on a clock that only the model moves.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "support/gl_hooks.h"
#include "support/run.h"
#include "window/driven_window.h"

namespace whorl {
namespace {

/// Where the driver makes the program wait until the last picture is on the display.
enum class Wait { kAtSwap, kAtBlit, kAtNextDraw, kNever };

struct ModelledCard {
  /// Only a pass over a whole buffer costs anything, in proportion to its pixels.
  void draw() {
    if (wait == Wait::kAtNextDraw || (wait == Wait::kAtBlit && framebuffer == 0)) now = std::max(now, flip);
    if (framebuffer != 0) busy_until = std::max(busy_until, now) + seconds_a_pixel * viewport_pixels;
  }
  void swap() {
    flip = (std::floor(std::max({now, busy_until, flip}) * hertz + 1e-6) + 1) / hertz;
    if (wait == Wait::kAtSwap) now = flip;
    ++swaps;
  }

  Wait wait = Wait::kAtSwap;
  int hertz = 60;
  double seconds_a_pixel = 0;
  double now = 0, busy_until = 0, flip = 0, viewport_pixels = 0;
  GLuint framebuffer = 0;
  int swaps = 0;
};
ModelledCard* modelled = nullptr;

}  // namespace
}  // namespace whorl

// These take the place of SDL's in this program, and pass the call on unless a card is being modelled.
extern "C" void SDL_GL_SwapWindow(SDL_Window* window) {
  if (whorl::modelled) return whorl::modelled->swap();
  reinterpret_cast<decltype(&SDL_GL_SwapWindow)>(dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"))(window);
}
extern "C" int SDL_GL_GetSwapInterval() {
  if (whorl::modelled) return whorl::modelled->wait == whorl::Wait::kNever ? 0 : 1;
  return reinterpret_cast<decltype(&SDL_GL_GetSwapInterval)>(dlsym(RTLD_NEXT, "SDL_GL_GetSwapInterval"))();
}
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int SDL_GetCurrentDisplayMode(int display, SDL_DisplayMode* mode) {
  const int result = reinterpret_cast<decltype(&SDL_GetCurrentDisplayMode)>(
      dlsym(RTLD_NEXT, "SDL_GetCurrentDisplayMode"))(display, mode);
  if (whorl::modelled) mode->refresh_rate = whorl::modelled->hertz;
  return result;
}

namespace whorl {
namespace {

class LongGovernor : public LongDrivenWindow, public testing::WithParamInterface<std::tuple<Wait, int>> {
 protected:
  static constexpr Size kFullHd{1920, 1080};

  void before_context() override { setenv("force_gl_renderer", "card", 1); }
  void after_context(const Context& /*context*/) override {
    modelled = &card_;
    GlHooks& hooks = hooks_.emplace();
    hooks.replace<glDrawArrays>([this](auto... /*arguments*/) { card_.draw(); });
    hooks.replace<glDrawElements>([](auto... /*arguments*/) {});
    hooks.replace<glDrawElementsInstanced>([](auto... /*arguments*/) {});
    hooks.replace<glClear>([](auto... /*arguments*/) {});
    hooks.replace<glFinish>([this](auto /*driver*/) { card_.now = std::max(card_.now, card_.busy_until); });
    hooks.watch<glBindFramebuffer>([this](GLenum /*target*/, GLuint name) { card_.framebuffer = name; });
    hooks.watch<glViewport>([this](int, int, int width, int height) { card_.viewport_pixels = 1.0 * width * height; });
  }
  void after_window() override {
    hooks_.reset();
    modelled = nullptr;
  }

  /// As the desktop's host does it.
  bool frame() override {
    const double start = card_.now;
    const std::optional<Window::Next> next = window().frame(start);
    card_.now = std::max(card_.now, start + next.value().after);
    return true;
  }
  /// Returns the frames shown in a second. The last pass of a whole frame takes `milliseconds`.
  double play(double seconds, double milliseconds) {
    card_.seconds_a_pixel = milliseconds / 1e3 / kFullHd.width / kFullHd.height;
    const int swaps = card_.swaps;
    changes_ = 0;
    for (const double end = card_.now + seconds; card_.now < end;) {
      const Quality before = quality();
      frame();
      changes_ += quality() != before ? 1 : 0;
    }
    return (card_.swaps - swaps) / seconds;
  }
  Quality quality() { return window().screen().quality(); }

  ModelledCard card_{std::get<Wait>(GetParam()), std::get<int>(GetParam())};
  std::optional<GlHooks> hooks_;
  int changes_ = 0;
};

std::string driver_name(const testing::TestParamInfo<std::tuple<Wait, int>>& info) {
  constexpr std::array kNames{"swap", "blit", "next_draw", "never"};
  return fmt::format("{}_{}", kNames[static_cast<int>(std::get<Wait>(info.param))], std::get<int>(info.param));
}
INSTANTIATE_TEST_SUITE_P(, LongGovernor,
                         testing::Combine(testing::Values(Wait::kAtSwap, Wait::kAtBlit, Wait::kAtNextDraw,
                                                          Wait::kNever),
                                          testing::Values(60, 144, 240)),
                         driver_name);

TEST_P(LongGovernor, KeepsAFastCardWholeBringsASlowOneTo60AndRecovers) {
  options_.fixed_quality = false;
  options_.clock = [this] { return card_.now; };
  open(shrunk(preset("swirl"), 20), kFullHd);
  const Quality full = quality();
  EXPECT_TRUE(full.scale == 1 && full.bloom && full.finest);

  EXPECT_GT(play(2, 1), 0.95 * card_.hertz);
  EXPECT_EQ(changes_, 0);
  // Too slow for the faster displays, but good for 60 frames a second.
  EXPECT_GT(play(3, 11), 59);
  EXPECT_EQ(changes_, 0);

  play(3, 40);
  EXPECT_GT(play(0.5, 40), 40);
  EXPECT_GT(play(25, 40), 58);
  EXPECT_LE(changes_, 6);
  EXPECT_TRUE(quality().bloom);
  // By area, 0.6 is the most that fits in a sixtieth of a second.
  EXPECT_THAT(quality().scale, testing::AnyOf(0.6f, 0.5f));
  EXPECT_THAT(window().screen().notice(), testing::HasSubstr("resolution"));

  // A load that only just fits leaves no room to be seen, so quality comes back by trials.
  for (int waited = 0; waited < 200 && quality() != full; ++waited) play(1, 12);
  EXPECT_TRUE(quality() == full);
  play(12, 40);

  int seconds = 0;
  for (; seconds < 60 && quality() != full; ++seconds) play(1, 4);
  // Where the wait fills out the drawing to a whole frame, only a trial shows the room, and those have grown rare.
  EXPECT_LE(seconds, card_.wait == Wait::kAtNextDraw && card_.hertz == 60 ? 38 : 7);
}

}  // namespace
}  // namespace whorl
