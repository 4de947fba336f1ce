// The measures of the default dye's picture, at 1280×720.
#include <gtest/gtest.h>

#include "render/context.h"
#include "support/picture_measures.h"
#include "support/run.h"

namespace whorl {
namespace {

TEST(LongDyePicture, AnswersADragAtOnceAnywhere) {
  const Context context;
  const Scene scene = scene_with("dye");
  const Image undragged = picture_at({.scene = scene}, 12 + QuickDrag::kTicks);
  for (const QuickDrag& drag : {QuickDrag{{560, 360}, {660, 380}, 12}, QuickDrag{{100, 90}, {130, 120}, 12},
                                QuickDrag{{1150, 600}, {900, 560}, 12}}) {
    EXPECT_GE(drag_answer(scene, drag, undragged), 0.85) << "from x = " << drag.from.x;
  }
}

/// The slope of a typical edge, in levels a pixel: Σ |∇|² / Σ |∇|.
double crispness(const Scene& scene, Size size) {
  PictureJob job({.scene = scene}, 120, {.size = size});
  while (job.advance()) {
  }
  const Image image = job.image();
  double sum = 0, squares = 0;
  for (int y = 0; y < size.height; y += 3) {
    for (int x = 1; x < size.width; ++x) {
      const int slope = std::abs(image.pixel(x, y)[0] - image.pixel(x - 1, y)[0]);
      sum += slope;
      squares += slope * slope;
    }
  }
  return squares / sum;
}

TEST(LongDyePicture, IsAsCrispAt1080RowsOfPixelsAsAt720) {
  const Context context;
  // Plain enlarging would give 2/3.
  EXPECT_NEAR(crispness(scene_with("dye"), {1920, 1080}) / crispness(scene_with("dye"), {1280, 720}), 1, 0.1);
}

TEST(LongDyePicture, HasFineFilamentsAndNoWhiteBlotAfterADrag) {
  const Context context;
  Segment segment{.scene = scene_with("dye")};
  for (int tick = 0; tick <= 90; tick += 3) {
    const float done = static_cast<float>(tick) / 90;
    const glm::vec2 position(200 + 880 * done, 360 + 170 * std::sin(1.5f * kTau * done));
    segment.pointer.push_back({.tick = tick, .position = position, .down = tick < 90, .glides = true});
  }
  const Image picture = picture_at(segment, 120);
  EXPECT_GE(fine_detail(picture), 0.25);
  EXPECT_LT(clipped_to_white(picture), 0.02);
}

TEST(DyePicture, EvenDyeHasNoGrainToCountAsDetail) {
  const Context context;
  const Scene even = scene_with(
      "dye", {{"dye.start", std::string("even")}, {"source.kind", std::string("none")}, {"dye.warm_up", 0.0}});
  EXPECT_LT(fine_detail(picture_at({.scene = even}, 0)), 0.001);
}

}  // namespace
}  // namespace whorl
