#include "modes/surface/rivers.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "core/random.h"

namespace whorl::surface {
namespace {

constexpr int kSide = 41, kCells = kSide * kSide;

std::vector<float> land_of(const std::function<double(int x, int y)>& height) {
  std::vector<float> heights(kCells);
  for (int cell = 0; cell < kCells; ++cell) heights[cell] = static_cast<float>(height(cell % kSide, cell / kSide));
  return heights;
}

TEST(Drainage, AValleysRiverGathersAllTheRainAboveIt) {
  Drainage drainage;
  drainage.find(land_of([](int x, int y) { return 10 * std::abs(x - 20) + y; }), kSide, -1);
  // Every inner cell drains to the valley's floor, but for those that reach the low edge first.
  for (int y = 1; y < kSide - 2; ++y) {
    const float cells = drainage.flow[y * kSide + 20] * kCells;
    EXPECT_GT(cells, drainage.flow[(y + 1) * kSide + 20] * kCells);
    // Water crosses at most one row for each column, which leaves out a triangle of 19 cells a side on each bank.
    EXPECT_NEAR(cells, (kSide - 2) * (kSide - 1 - y), 19 * 20);
  }
}

TEST(Drainage, ACraterFillsToItsLowestPass) {
  const std::vector<float> heights = land_of([](int x, int y) {
    const int ring = std::max(std::abs(x - 20), std::abs(y - 20));
    return x == 30 && y == 23 ? 9.5 : 10 - std::abs(ring - 10);
  });
  Drainage drainage;
  drainage.find(heights, kSide, -1);
  EXPECT_EQ(drainage.level[20 * kSide + 20], 9.5f);
  EXPECT_EQ(drainage.level[20 * kSide + 35], 5);
  EXPECT_GT(drainage.flow[23 * kSide + 30] * kCells, 19 * 19) << "the whole lake leaves by the pass";
}

TEST(Drainage, OnAnyLandAllRainLeavesAndNoneClimbs) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    std::vector<float> heights =
        land_of([&](int x, int y) { return Random(seed, x, y).unit(0) + std::sin(x * y * 0.01); });
    Drainage drainage;
    drainage.find(heights, kSide, -0.5f);
    double left = 0;
    for (int cell = 0; cell < kCells; ++cell) {
      ASSERT_LE(drainage.level[drainage.below[cell]], drainage.level[cell]);
      if (drainage.below[cell] == cell) left += drainage.flow[cell];
    }
    EXPECT_NEAR(left, 1, 1e-4);

    const std::vector<float> before = heights;
    drainage.cut_valleys(heights, 0.1f, 0.02f);
    EXPECT_NE(heights, before);
    for (int cell = 0; cell < kCells; ++cell) ASSERT_NEAR(before[cell] - heights[cell], 0.05, 0.0501);
  }
}

}  // namespace
}  // namespace whorl::surface
