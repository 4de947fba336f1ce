#include <gtest/gtest.h>

#include <cmath>

#include "materials/dye_grid.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

const std::vector<Setting> kStill = {{"source.kind", "none"s},   {"dye.warm_up", 0.0},      {"dye.fade", 0.0},
                                     {"fluid.start_speed", 0.0}, {"fluid.forcing", 0.0},    {"fluid.resolution", 48.0},
                                     {"dye.resolution", 180.0},  {"fluid.confinement", 0.0}};

Scene still_water(const std::vector<Setting>& changes = {}) {
  Scene scene = scene_with("dye", kStill);
  scene.settings.insert(scene.settings.end(), changes.begin(), changes.end());
  return scene;
}

/// The first view's densities, as the mode reports them.
struct Densities {
  explicit Densities(Player& player) {
    std::size_t row = 0;
    for (const std::span<const float> values : player.mode().contents().fields) {
      if (row++ % 2 == 0) rows.emplace_back(values.begin(), values.end());
    }
    cell = 720 / static_cast<float>(rows.size());
  }
  [[nodiscard]] float at(glm::vec2 point) const {
    return rows[static_cast<std::size_t>(point.y / cell)][static_cast<std::size_t>(point.x / cell)];
  }
  /// In square stage units at a density of 1.
  [[nodiscard]] double amount(glm::vec2 low = {0, 0}, glm::vec2 high = {1280, 720}) const {
    double sum = 0;
    const glm::ivec2 first = low / cell, end = high / cell;
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) sum += rows[y][x];
    }
    return sum * cell * cell;
  }

  std::vector<std::vector<float>> rows;
  float cell = 1;
};

TEST(LongDyeDisc, KeepsItsShapeAndAmountThroughOneTurn) {
  Player player(scene_with("dye/disc"));
  const Densities before(player);
  ASSERT_EQ(before.rows.size(), 720U);
  player.run_to(90);
  EXPECT_EQ(Densities(player).at({640 + 60, 180}), 0) << "after a quarter turn it has left the top";
  player.run_to(360);
  const Densities after(player);
  double error = 0;
  for (std::size_t y = 0; y < 720; ++y) {
    for (std::size_t x = 0; x < 1280; ++x) error += std::abs(after.rows[y][x] - before.rows[y][x]);
  }
  EXPECT_LT(error / before.amount(), 0.08);
  EXPECT_NEAR(readout(player, "shape_error"), error / before.amount(), 0.002);
  EXPECT_NEAR(after.amount() / before.amount(), 1, 0.02);
  EXPECT_NEAR(readout(player, "dye_total"), after.amount() / before.amount(), 1e-4);
}

TEST(DyeDisc, HasZalesaksAreaAndBlursOnACoarseGrid) {
  Player player(scene_with("dye/disc", {{"dye.resolution", 120.0}}));
  // The disc, less the slot: a box up to 0.1 past the centre, and the strip of the disc below the centre.
  const double radius = 0.15, half = 0.025;
  const double slot =
      2 * half * 0.1 + half * std::sqrt(radius * radius - half * half) + radius * radius * std::asin(half / radius);
  EXPECT_NEAR(Densities(player).amount() / (720 * 720) / (kTau / 2 * radius * radius - slot), 1, 0.03);
  EXPECT_EQ(readout(player, "shape_error"), 0);
  player.run_to(360);
  EXPECT_GT(readout(player, "shape_error"), 0.15);
}

TEST(DyeCompare, CurlKeepsDyeEvenAndTwoChannelsPileItUp) {
  Player player(scene_with("dye/compare", {{"dye.resolution", 90.0}, {"particles.count", 0.0}}));
  player.run_to(120);
  EXPECT_LT(readout(player, "dye_unevenness", 0), 0.05);
  EXPECT_GT(readout(player, "dye_unevenness", 1), 1);
  for (const int view : {0, 1}) EXPECT_NEAR(readout(player, "dye_total", view), 1, 1e-3);
  EXPECT_GT(readout(player, "divergence_rms", 1), 100 * readout(player, "divergence_rms", 0));
}

// With u = −k (x − c), the continuity equation gives ρ = exp(2 k t) wherever the edges have not yet been felt.
TEST(DyeGrid, PilesUpAtASinkAsTheContinuityEquationSays) {
  DyeGrid dye;
  dye.shape({720, 720}, 90);
  dye.fill([](glm::vec2) { return Dye{1, 0.25f}; });
  const auto sink = [](ConstVectors at, std::size_t count, Vectors out) {
    for (int axis = 0; axis < 2; ++axis) {
      for (std::size_t i = 0; i < count; ++i) out[axis][i] = -0.4f * (at[axis][i] - 360);
    }
  };
  for (int tick = 0; tick < 60; ++tick) dye.transport(sink, kTickSeconds, 1);
  EXPECT_NEAR(dye.at({400, 300}).density, std::exp(0.8), 0.01);
  EXPECT_NEAR(dye.at({400, 300}).hue, 0.25, 1e-4);
  EXPECT_NEAR(dye.total() / (90 * 90), 1, 1e-5);
}

TEST(Dye, FadesAtItsRate) {
  Player player(still_water({{"dye.start", "even"s}, {"dye.fade", 0.5}}));
  player.run_to(120);
  EXPECT_NEAR(Densities(player).at({300, 200}), std::exp(-1), 1e-3);
}

TEST(Dye, ADragPaintsAndPushes) {
  Player player(still_water());
  drag(player, {300, 360}, {600, 360}, 20);
  EXPECT_GT(Densities(player).at({590, 360}), 0.4);
  EXPECT_EQ(Densities(player).amount({0, 0}, {1280, 200}), 0);
  EXPECT_GT(velocity_at(player, {590, 360, 0}).x, 200);
  EXPECT_LT(readout(player, "divergence_grid"), 0.01);
}

TEST(Dye, ABrushWithNoPushCoversItsPath) {
  Player player(
      still_water({{"brush.push", 0.0}, {"brush.ribbons", 0.0}, {"brush.density", 1.0}, {"brush.radius", 50.0}}));
  drag(player, {300, 360}, {580, 360}, 7);
  // A longer one would come to a point.
  EXPECT_NEAR(Densities(player).amount() / (280 * 100 + kTau / 2 * 50 * 50), 1, 0.06);
  EXPECT_EQ(velocity_at(player, {570, 360, 0}), glm::vec3(0));
}

TEST(Dye, AClickDropsABloomThatSpreads) {
  Player player(still_water());
  player.point({.position = {640, 360}, .down = true, .jumps = true});
  player.step();
  player.point({.position = {640, 360}, .down = false});
  const auto outside = [&] {
    const Densities dye(player);
    return dye.amount() - dye.amount({560, 280}, {720, 440});
  };
  player.run_to(3);
  EXPECT_GT(Densities(player).amount(), 5000);
  EXPECT_EQ(outside(), 0);
  player.run_to(60);
  EXPECT_GT(outside(), 2000);
}

TEST(Dye, StartsInFullFlowAndKeepsItselfAlive) {
  Player player(scene_with("dye", {{"dye.resolution", 90.0}, {"fluid.resolution", 32.0}}));
  const double first = Densities(player).amount();
  EXPECT_GT(first / (1280 * 720), 0.2);
  player.run_to(1800);
  EXPECT_GT(Densities(player).amount(), first / 2);
  EXPECT_LT(Densities(player).amount(), first * 3);
}

TEST(Dye, GoesRoundAnObstacle) {
  Player player(scene_with("dye/tunnel", {{"dye.resolution", 180.0}, {"fluid.resolution", 64.0}}));
  player.run_to(30);
  const Densities dye(player);
  EXPECT_EQ(dye.amount({220, 336}, {280, 396}), 0);
  EXPECT_GT(dye.amount({220, 270}, {280, 310}), 300);
  EXPECT_GT(dye.amount({900, 0}, {1280, 720}), 10000);
}

TEST(Dye, IsPassiveSoMoreRowsGiveTheSamePicture) {
  Player coarse(still_water({{"brush.ribbons", 0.0}})),
      fine(still_water({{"brush.ribbons", 0.0}, {"dye.resolution", 360.0}}));
  for (Player* player : {&coarse, &fine}) {
    drag(*player, {300, 300}, {700, 420}, 20);
    player->run_to(50);
  }
  EXPECT_EQ(velocity_at(coarse, {700, 400, 0}), velocity_at(fine, {700, 400, 0}));
  const Densities few(coarse), many(fine);
  double difference = 0;
  for (int block = 0; block < 16 * 9; ++block) {
    const glm::vec2 low = 80 * glm::ivec2(block % 16, block / 16);
    difference += std::abs(few.amount(low, low + 80.0f) - many.amount(low, low + 80.0f));
  }
  EXPECT_LT(difference / many.amount(), 0.06);
}

TEST(Dye, AChangeOfResolutionKeepsTheDye) {
  Player player(still_water());
  drag(player, {300, 300}, {700, 420}, 20);
  const double before = Densities(player).amount();
  player.set("dye.resolution", 360.0);
  player.step();
  EXPECT_EQ(Densities(player).rows.size(), 360U);
  EXPECT_NEAR(Densities(player).amount() / before, 1, 0.05);
}

TEST(Dye, SparksMoveWithTheFlow) {
  Player player(scene_with("dye/disc", {{"dye.resolution", 45.0}, {"particles.count", 200.0}}));
  player.run_to(30);
  int checked = 0;
  for (const ParticleRecord& spark : particles_of(player)) {
    const float radius = glm::distance(glm::vec2(spark.position), {640, 360});
    if (radius > 300 || spark.age < 0.1f) continue;
    EXPECT_NEAR(glm::length(spark.velocity), radius * kTau / 6, 1);
    ++checked;
  }
  EXPECT_GT(checked, 30);
}

}  // namespace
}  // namespace whorl
