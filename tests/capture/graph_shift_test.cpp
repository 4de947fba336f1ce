// Flat trails move with a formula's graph.
#include <gtest/gtest.h>

#include "capture/picture.h"
#include "render/context.h"
#include "support/picture_measures.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

TEST(LongGraphShift, MovesOldTrailsWithTheAxesAtATickAndBetweenTwo) {
  const Context context;
  constexpr Size kSize{320, 180};
  const Scene scene = scene_with(
      "silk/vortex",
      {{"particles.count", 600.0}, {"render.bloom", 0.0}, {"overlay.axes", false}, {"formula.home", "0,0,3"s}});
  for (const Renderer::Passes passes : {Renderer::Passes::kNative, Renderer::Passes::kOpenGl}) {
    const auto picture_after = [&](const Setting& change, float blend) {
      Renderer renderer(kSize, passes);
      Player player(scene);
      DrawList list;
      for (; player.tick() <= 40; player.step()) {
        player.describe(list);
        renderer.lay_trails(list);
        if (player.tick() == 40) player.set(change.key, change.value);
      }
      player.describe(list);
      renderer.draw(list, {.blend = blend});
      Image image;
      renderer.read(image);
      return image;
    };
    for (const float blend : {1.0f, 0.5f}) {
      const Image still = picture_after({"formula.span", 3.0}, blend);
      const double light = mean_difference(cropped(still, 0, 0, {260, 150}), cropped(still, 60, 30, {260, 150}));
      // A unit is 30 pixels, and y is up.
      const Image panned = picture_after({"formula.centre", "-2,1,0"s}, blend);
      EXPECT_LT(mean_difference(cropped(panned, 60, 30, {260, 150}), cropped(still, 0, 0, {260, 150})), 0.2 * light);
      const Image zoomed = picture_after({"formula.span", 1.5}, blend);
      EXPECT_LT(mean_difference(resized(zoomed, {160, 90}), cropped(still, 80, 45, {160, 90})), 0.6 * light);
    }
  }
}

}  // namespace
}  // namespace whorl
