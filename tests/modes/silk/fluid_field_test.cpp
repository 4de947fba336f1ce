#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/random.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

const Setting kNoStrands{"particles.count", 0.0};

Readout figure_of(Player& player, std::string_view key) {
  Readouts readouts;
  player.measure(readouts);
  const auto found = std::ranges::find(readouts.figures, key, &Readout::key);
  return found == readouts.figures.end() ? Readout{} : *found;
}

/// The L2 difference from a field over a lattice of the stage, relative to that field.
template <typename Field>
double difference_from(Player& player, const Field& field) {
  const glm::vec3 size = player.mode().bounds().size();
  double misses = 0, squares = 0;
  for (int row = 0; row < 37; ++row) {
    for (int column = 0; column < 37; ++column) {
      const glm::vec3 point = size * (glm::vec3(column, row, 0) + 0.5f) / 37.0f;
      const glm::vec3 wanted = field(point), miss = velocity_at(player, point) - wanted;
      misses += glm::dot(miss, miss);
      squares += glm::dot(wanted, wanted);
    }
  }
  return std::sqrt(misses / squares);
}

TEST(SilkTaylorGreen, DecaysAsTheExactSolutionDoes) {
  constexpr float kWavenumber = kTau / 720, kRate = 2 * 1313 * kWavenumber * kWavenumber;
  const auto exact = [&](glm::vec3 point) {
    const float x = kWavenumber * point.x, y = kWavenumber * point.y;
    return 114.6f * std::exp(-2 * kRate) * glm::vec3(std::sin(x) * std::cos(y), -std::cos(x) * std::sin(y), 0);
  };
  Player player(scene_with("silk/taylor-green", {kNoStrands}));
  player.run_to(120);
  const double error = difference_from(player, exact);
  EXPECT_LT(error, 0.015);
  EXPECT_NEAR(readout(player, "velocity_error"), error, 0.001);
  EXPECT_NEAR(readout(player, "decay_rate") / kRate, 1, 0.03);
  EXPECT_NEAR(figure_of(player, "decay_rate").expected.value_or(0), kRate, 1e-5);

  Player blurred(scene_with("silk/taylor-green", {kNoStrands, {"fluid.advection", "semi-lagrangian"s}}));
  blurred.run_to(120);
  EXPECT_GT(difference_from(blurred, exact), 5 * error);
}

TEST(SilkTaylorGreen, ExpectsNothingOnceItHasBeenStirred) {
  Player player(scene_with("silk/taylor-green", {kNoStrands}));
  drag(player, {200, 300}, {400, 300}, 5);
  EXPECT_TRUE(figure_of(player, "decay_rate").value);
  EXPECT_FALSE(figure_of(player, "decay_rate").expected);
  EXPECT_FALSE(figure_of(player, "velocity_error").value);
}

TEST(LongSilkCavity, SettlesOnTheProfileOfGhiaGhiaAndShin) {
  const std::vector<float> heights = {.0547f, .0625f, .0703f, .1016f, .1719f, .2813f, .4531f, .5f,
                                      .6172f, .7344f, .8516f, .9531f, .9609f, .9688f, .9766f};
  const std::vector<double> speeds = {-.03717, -.04192, -.04775, -.06434, -.10150, -.15662, -.21090, -.20581,
                                      -.13641, .00332,  .23151,  .68717,  .73722,  .78871,  .84123};
  Player player(scene_with("silk/cavity", {kNoStrands}));
  player.run_to(40 * std::int64_t{kTicksPerSecond});
  double worst = 0;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    worst = std::max(worst, std::abs(velocity_at(player, {360, 720 * (1 - heights[i]), 0}).x / 360 - speeds[i]));
  }
  EXPECT_LT(worst, 0.015);
  EXPECT_NEAR(readout(player, "profile_error"), worst, 1e-5);
  EXPECT_TRUE(figure_of(player, "centre_velocity").expected);
  player.set("fluid.viscosity", 1000.0);
  player.step();
  EXPECT_FALSE(figure_of(player, "centre_velocity").expected) << "The table is for Re = 100.";
}

TEST(LongSilkCylinder, ShedsAtTheStrouhalNumberOfExperiments) {
  Player player(scene_with("silk/cylinder", {kNoStrands, {"streaks.on", false}}));
  player.run_to(10 * std::int64_t{kTicksPerSecond});
  std::vector<double> rises;
  float before = 0, widest = 0;
  while (player.tick() < 20 * std::int64_t{kTicksPerSecond}) {
    player.step();
    const float sideways = velocity_at(player, {600, 360, 0}).y;
    if (before < 0 && sideways >= 0) rises.push_back(seconds_at(player.tick()));
    widest = std::max(widest, before = sideways);
  }
  ASSERT_GE(rises.size(), 4U);
  EXPECT_GT(widest, 0.3 * 270);
  const double strouhal = static_cast<double>(rises.size() - 1) / (rises.back() - rises.front()) * 90 / 270;
  EXPECT_GT(strouhal, 0.15);
  EXPECT_LT(strouhal, 0.185);
  EXPECT_NEAR(readout(player, "strouhal_number"), strouhal, 0.002);
}

TEST(LongSilkCylinder, DoesNotShedInAThickFluid) {
  // At Re = 20 a cylinder's wake is steady.
  Player player(scene_with(
      "silk/cylinder", {kNoStrands, {"streaks.on", false}, {"fluid.viscosity", 1215.0}, {"fluid.resolution", 48.0}}));
  player.run_to(20 * std::int64_t{kTicksPerSecond});
  EXPECT_FALSE(figure_of(player, "strouhal_number").value);
}

TEST(LongSilkFluid, StaysAliveAndKeepsItsStrandsEvenlySpread) {
  Player player(
      scene_with("silk/fluid", {{"fluid.resolution", 48.0}, {"particles.count", 6000.0}, {"particles.lifetime", 0.0}}));
  player.run_to(60 * std::int64_t{kTicksPerSecond});
  EXPECT_GT(std::sqrt(2 * readout(player, "kinetic_energy")), 60);
  EXPECT_LT(readout(player, "clumping"), 1.5);
  EXPECT_LT(readout(player, "divergence_relative"), 0.002);
}

TEST(SilkFluid, AboutKeepsUpWithADrag) {
  Player player(scene_with("silk/fluid", {kNoStrands, {"fluid.start_speed", 0.0}, {"fluid.forcing", 0.0}}));
  drag(player, {400, 360}, {700, 360}, 30);
  const glm::vec3 velocity = velocity_at(player, {680, 360, 0});
  EXPECT_NEAR(velocity.x, 600, 150);
  EXPECT_LT(std::abs(velocity.y), 30);
}

TEST(SilkFluid, KeepsItsFlowWhenTheResolutionChanges) {
  const Scene scene = scene_with("silk/fluid", {kNoStrands, {"fluid.resolution", 72.0}});
  Player changed(scene), unchanged(scene);
  for (Player* player : {&changed, &unchanged}) drag(*player, {400, 200}, {700, 400}, 20);
  changed.set("fluid.resolution", 117.0);
  EXPECT_LT(difference_from(changed, [&](glm::vec3 point) { return velocity_at(unchanged, point); }), 0.03);
}

TEST(SilkFluid, GoesAroundAnObstacleUntilASecondClickRemovesIt) {
  Player player(scene_with("silk/fluid", {kNoStrands, {"fluid.setup", "tunnel"s}, {"fluid.start_speed", 100.0}}));
  const auto click = [&] {
    player.point({.position = {640, 360}, .right_click = true});
    player.step();
  };
  EXPECT_NEAR(velocity_at(player, {578, 360, 0}).x, 100, 1);
  click();
  EXPECT_LT(velocity_at(player, {578, 360, 0}).x, 20);
  EXPECT_GT(velocity_at(player, {640, 280, 0}).x, 140);
  click();
  player.run_to(120);
  EXPECT_NEAR(velocity_at(player, {578, 360, 0}).x, 100, 10);
}

TEST(LongSilkFluid, SurvivesTenMinutesOfViolentDragging) {
  Player player(scene_with(
      "silk/fluid", {{"particles.count", 200.0}, {"stir.strength", 4.0}, {"stir.light", 0.0}, {"stir.wipe", 0.0}}));
  for (std::uint32_t second = 0; second < 600; ++second) {
    const Random random(11, second);
    const auto pick = [&](std::uint32_t purpose, std::vector<Value> values) {
      return values[random.bits(purpose) % values.size()];
    };
    if (second % 10 == 0) {
      player.set("fluid.resolution", pick(0, {8.0, 13.0, 24.0}));
      player.set("fluid.viscosity", pick(1, {0.0, 0.0, 300.0, 20000.0}));
      player.set("fluid.confinement", pick(2, {0.0, 20.0}));
      player.set("fluid.pressure", pick(3, {"multigrid"s, "multigrid"s, "gauss-seidel"s}));
      player.set("fluid.advection", pick(4, {"maccormack"s, "semi-lagrangian"s}));
      player.set("stir.radius", pick(5, {10.0, 130.0, 600.0}));
    }
    for (std::uint32_t tick = 0; tick < kTicksPerSecond; ++tick) {
      const float beyond = tick % 7 == 0 ? 1e5f : 100;
      const glm::vec2 place(random.between(10 + 2 * tick, -beyond, 1280 + beyond),
                            random.between(11 + 2 * tick, -beyond, 720 + beyond));
      player.point({.position = place, .down = true, .right_click = tick == 1 && second % 20 == 0});
      player.step();
    }
    // The drag is held to 1,440 units a second, and the solver's last resort is 19,200.
    ASSERT_LT(std::sqrt(2 * readout(player, "kinetic_energy")), 3000) << second;
  }
  for (const ParticleRecord& strand : particles_of(player)) ASSERT_LT(glm::length(strand.position), 2000);
}

}  // namespace
}  // namespace whorl
