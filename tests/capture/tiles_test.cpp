// A picture that is drawn in tiles is the one that is drawn whole.
#include <gtest/gtest.h>

#include "capture/picture.h"
#include "support/both_passes.h"
#include "support/gl_hooks.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

class LongTiles : public testing::TestWithParam<Renderer::Passes> {
 protected:
  static constexpr Size kSize{320, 270};
  /// Enough for tiles of 38 rows.
  static constexpr std::int64_t kFewBytes = 390'000;

  /// `change` is made two ticks before the end.
  static testing::AssertionResult has_no_seam(const Scene& scene, Frame frame = {},
                                              const std::vector<Setting>& change = {}, int bits = 8) {
    Player player(warmed_for(2, shrunk(scene)));
    Renderer whole(kSize, GetParam(), bits), tiled(kSize, GetParam(), bits, kFewBytes);
    DrawList list;
    for (int tick = 0; tick < 14; ++tick) {
      for (const Setting& setting : tick == 12 ? change : std::vector<Setting>())
        player.set(setting.key, setting.value);
      player.point({.position = {420 + 17 * tick, 200 + 25 * tick}, .down = true, .jumps = tick == 0});
      if (tick > 0) whole.lay_trails(list);
      if (tick > 0) tiled.lay_trails(list);
      player.step();
      player.describe(list);
    }
    Readouts readouts;
    player.measure(readouts);
    if (!frame.caption.empty()) frame.readouts = &readouts;
    whole.draw(list, frame);
    tiled.draw(list, frame);
    return alike(whole, tiled);
  }

  /// A few single pixels may differ, whose centre is on the very edge of a triangle. A seam would be a whole row.
  static testing::AssertionResult alike(Renderer& whole, Renderer& tiled) {
    Image expected, drawn;
    whole.read(expected);
    tiled.start_reading();
    tiled.finish_reading(drawn);
    if (drawn.size != expected.size || drawn.fine.size() != expected.fine.size()) return testing::AssertionFailure();
    int lit = 0;
    for (int y = 0; y < drawn.size.height; ++y) {
      int apart = 0;
      for (int x = 0; x < drawn.size.width; ++x) {
        const auto on_black = [&](const Image& image) { return image.colour(x, y).levels() * image.alpha(x, y) / 255; };
        apart += glm::any(glm::greaterThan(glm::abs(on_black(drawn) - on_black(expected)), glm::ivec3(1))) ? 1 : 0;
        lit += expected.colour(x, y) != expected.colour(0, 0) ? 1 : 0;
      }
      if (apart > 4) return testing::AssertionFailure() << apart << " pixels of row " << y << " differ";
    }
    return lit > 500 ? testing::AssertionSuccess() : testing::AssertionFailure() << "the picture is blank";
  }

  Context context_;
};
INSTANTIATE_TEST_SUITE_P(, LongTiles, kBothPasses, passes_name);

TEST_P(LongTiles, HaveNoSeamInAnyMode) {
  for (const std::string& mode : mode_names()) {
    EXPECT_TRUE(has_no_seam(scene_with(mode, {{"render.bloom", 1.0}}))) << mode;
    EXPECT_TRUE(has_no_seam(scene_with(mode, {{"overlay.map", "speed"s}, {"overlay.arrows", true}}),
                            {.blend = 0.4f, .transparent = true, .caption = "A heading\nand a line"}))
        << mode;
  }
}

TEST_P(LongTiles, HaveNoSeamInWhatReadsFarOrIsDrawnApart) {
  for (const char* name : {"silk/compare", "silk/ink", "smoke/flame", "globe/close-up", "surface/rivers", "dye/logo"})
    EXPECT_TRUE(has_no_seam(preset(name))) << name;
  // On a small stage, trails are curves, and a cloud's light reaches across several tiles.
  for (const char* name : {"silk", "smoke"})
    EXPECT_TRUE(has_no_seam(scene_with(name, {{"stage.width", 160.0}, {"stage.height", 128.0}}))) << name;
  EXPECT_TRUE(has_no_seam(preset("silk"), {.caption = "Deep"}, {}, 16));
}

TEST_P(LongTiles, CarryTrailsAcrossWhenAFormulaMovesOrThePaletteChanges) {
  const Scene scene = scene_with("silk/vortex", {{"formula.home", "0,0,3"s}});
  for (const Setting& change : std::vector<Setting>{
           {"formula.span", 1.7}, {"formula.span", 7.0}, {"formula.centre", "-1,1.3,0"s}, {"render.palette", "ember"s}})
    EXPECT_TRUE(has_no_seam(scene, {}, {change})) << change.key;
}

TEST_P(LongTiles, KeepTrailsThroughAResizeIntoTilesAndOut) {
  Player player(shrunk(preset("silk")));
  Renderer whole({200, 150}, GetParam()), tiled({200, 150}, GetParam(), 8, kFewBytes);
  DrawList list;
  for (const Size size : {kSize, Size{300, 400}, Size{180, 120}}) {
    for (int tick = 0; tick < 6; ++tick) {
      player.step();
      player.describe(list);
      for (Renderer* renderer : {&whole, &tiled}) renderer->lay_trails(list);
    }
    for (Renderer* renderer : {&whole, &tiled}) {
      renderer->resize(size);
      renderer->draw(list);
    }
    EXPECT_TRUE(alike(whole, tiled)) << size.width;
  }
}

// The driver is only told the sizes, and draws nothing.
TEST(LongPrint, OfA1At300DpiNeedsNoTextureOver256Megabytes) {
  const Context context;
  double largest = 0;
  const auto note = [&](GLint format, double texels) {
    const bool wide = format == GL_RGBA32F || format == GL_RGBA32UI;
    largest = std::max(largest, texels * (wide ? 16 : format == GL_RGBA16F ? 8 : 4));
  };
  GlHooks hooks;
  hooks.around_draws([](const auto& /*draw*/) {});
  hooks.replace<glTexImage2D>(
      [&](auto driver, GLenum target, GLint level, GLint format, int width, int height, auto... rest) {
        note(format, 1.0 * width * height);
        driver(target, level, format, width > 4096 ? 1 : width, height, rest...);
      });
  hooks.replace<glRenderbufferStorageMultisample>(
      [&](auto driver, GLenum target, int samples, GLenum format, int width, int height) {
        note(static_cast<GLint>(format), 1.0 * samples * width * height);
        driver(target, samples, format, 1, 1);
      });
  hooks.replace<glReadPixels>([](auto... /*arguments*/) {});
  hooks.replace<glGetBufferSubData>([](auto... /*arguments*/) {});
  for (const std::string& mode : mode_names()) {
    for (const Size paper : {Size{7016, 9933}, Size{9933, 7016}}) {
      Player player(shrunk(preset(mode), 300));
      player.step();
      DrawList list;
      player.describe(list);
      largest = 0;
      Renderer(paper, Renderer::Passes::kOpenGl).draw(list);
      EXPECT_GT(largest, 30e6) << mode;
      EXPECT_LE(largest, 256e6) << mode;
    }
  }
}

}  // namespace
}  // namespace whorl
