#include "render/native/shrink.h"

#include <gtest/gtest.h>

namespace whorl {
namespace {

TEST(Shrink, KeepsARampStraightAndTurnsFineStripesGrey) {
  Image picture({240, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 240; ++x) picture.set(x, y, Colour::from_levels({x, 4 * y, 255 * (x % 2)}), 255);
  }
  for (const Size size : {Size{180, 48}, Size{30, 8}}) {
    Image small;
    native::shrink(picture, size, small);
    ASSERT_EQ(small.size, size);
    const double scale = 240.0 / size.width;
    for (int x = 0; x < size.width; ++x) {
      const glm::ivec3 levels = small.colour(x, 5).levels();
      EXPECT_NEAR(levels.r, (x + 0.5) * scale - 0.5, 1.6);
      EXPECT_NEAR(levels.g, 4 * (5.5 * scale - 0.5), 1.6);
      EXPECT_NEAR(levels.b, 127.5, scale > 2 ? 2 : 90);
      EXPECT_EQ(small.alpha(x, 5), 255);
    }
  }
}

}  // namespace
}  // namespace whorl
