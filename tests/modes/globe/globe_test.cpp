#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/random.h"
#include "materials/lives.h"
#include "modes/globe/winter.h"
#include "support/run.h"

namespace whorl::globe {
namespace {

using namespace std::string_literals;

constexpr glm::vec2 kMiddle(640, 360);

/// A small grid of still water, seen along -z.
Scene small(std::string_view name, const std::vector<Setting>& more = {}) {
  std::vector<Setting> settings{
      {"fluid.resolution", 16.0}, {"fluid.start_speed", 0.0}, {"particles.count", 500.0}, {"camera.pitch", 0.0}};
  settings.insert(settings.end(), more.begin(), more.end());
  return scene_with(name, settings);
}

/// Holds the button down along path(seconds), then lets go.
template <typename Path>
void trace(Player& player, int ticks, Path path) {
  for (int tick = 0; tick < ticks; ++tick) {
    player.point({.position = kMiddle + path(static_cast<float>(tick) / 60), .down = true, .jumps = tick == 0});
    player.step();
  }
  player.point({.position = kMiddle, .jumps = true});
}

void shake(Player& player, int ticks) {
  trace(player, ticks, [](float t) { return glm::vec2(180 * std::sin(5 * t), 110 * std::sin(7.3f * t)); });
}

void expect_flakes_in_the_water(Player& player, bool winter) {
  for (const ParticleRecord& flake : particles_of(player)) {
    const glm::vec3 at = flake.position;
    ASSERT_LE(glm::length(at), 1.0f) << "tick " << player.tick();
    ASSERT_LT(glm::length(flake.velocity), 100.0f) << "tick " << player.tick();
    if (!winter) continue;
    ASSERT_GT(at.y, ground_height({at.x, at.z}) - 1e-3f) << "tick " << player.tick();
    ASSERT_GT(scene_distance().at(at), 0) << "tick " << player.tick();
  }
}

/// The mean of `value(point, velocity)` over the ball of this radius.
template <typename Value>
double mean_over_ball(Player& player, float radius, Value value) {
  double sum = 0;
  for (std::uint32_t i = 0; i < 500; ++i) {
    const glm::vec3 point = radius * in_unit_ball(Random(3, i), 0);
    sum += value(point, velocity_at(player, point));
  }
  return sum / 500;
}

TEST(LongGlobeClassic, WithMultigridIsIncompressibleAndEvenAfterFourSecondsOfShaking) {
  Player player(scene_with("globe/classic", {{"fluid.pressure", "multigrid"s}}));
  shake(player, 240);
  EXPECT_GT(readout(player, "kinetic_energy"), 0.02);
  EXPECT_LT(readout(player, "divergence_grid"), 0.001);
  EXPECT_LT(readout(player, "clumping"), 1.6);
  expect_flakes_in_the_water(player, false);
}

TEST(LongGlobeSpinDown, DecaysAtTheFirstStokesEigenvalue) {
  Player player(scene_with("globe/spin-down", {{"particles.count", 0.0}}));
  const double expected = 20.19 * std::get<double>(player.bound().params().at("fluid.viscosity").get());
  const auto swirl = [&] {
    return mean_over_ball(player, 0.9f, [](glm::vec3 at, glm::vec3 velocity) { return glm::cross(at, velocity).y; });
  };
  // j₁(4.4934 r) is greatest at r = 0.4633.
  EXPECT_NEAR(velocity_at(player, {0, 0, 0.4633f}).x, 0.1f, 0.002f);
  const double before = swirl();
  player.run_to(480);
  EXPECT_NEAR(std::log(before / swirl()) / 8 / expected, 1, 0.03);
  EXPECT_NEAR(readout(player, "decay_rate") / expected, 1, 0.03);
}

TEST(LongGlobeConfinement, KeepsTheFlowAlive) {
  const auto energy_left = [](std::string_view name) {
    Player player(small(name, {{"fluid.resolution", 24.0}}));
    shake(player, 90);
    player.run_to(300);
    return readout(player, "kinetic_energy");
  };
  EXPECT_GT(energy_left("globe/classic"), 1.5 * energy_left("globe/no-confinement"));
}

TEST(GlobeClassic, FlakesFillTheWholeRadiusEvenly) {
  Player player(small("globe/classic", {{"particles.count", 8000.0}}));
  const std::vector<ParticleRecord> flakes = particles_of(player);
  for (const float radius : {0.5f, 0.8f, 0.97f}) {
    const auto within = std::ranges::count_if(flakes, [&](const auto& f) { return glm::length(f.position) < radius; });
    EXPECT_NEAR(static_cast<double>(within) / 8000, radius * radius * radius, 0.02);
  }
}

TEST(GlobeDrag, MakesARingThatFollowsItAtTheWallAndOpposesItInTheMiddle) {
  Player player(small("globe/no-confinement", {{"fluid.pressure", "multigrid"s}, {"shake.grip", 200.0}}));
  drag(player, {540, 360}, {740, 360}, 60);
  const Camera camera = player.mode().staging.orbit_camera(0);
  const float pointer_speed = glm::distance(camera.on_focal_plane({540, 360}), camera.on_focal_plane({740, 360}));
  for (const glm::vec3 at_wall : {glm::vec3(0, 0.92f, 0), glm::vec3(0, -0.92f, 0), glm::vec3(0, 0, 0.92f)}) {
    EXPECT_GT(velocity_at(player, at_wall).x, 0.5f * pointer_speed);
    EXPECT_LT(velocity_at(player, at_wall).x, 1.02f * pointer_speed);
  }
  EXPECT_LT(velocity_at(player, {0, 0, 0}).x, -0.1f * pointer_speed);
}

TEST(GlobeDrag, FollowsTheOrbitingCamera) {
  Player player(small("globe/classic", {{"camera.yaw", 90.0}}));
  drag(player, {540, 360}, {740, 360}, 20);
  const glm::vec3 at_top = velocity_at(player, {0, 0.92f, 0});
  EXPECT_GT(-at_top.z, 10 * std::abs(at_top.x));
}

TEST(LongGlobeDrag, CirclingSpinsTheWaterItsOwnWay) {
  const auto spin_after = [](float turn, float flatten) {
    Player player(small("globe", {{"vortex.count", 0.0}}));
    trace(player, 90, [&](float t) { return 100.0f * glm::vec2(std::cos(turn * t), -flatten * std::sin(turn * t)); });
    return mean_over_ball(player, 1, [](glm::vec3 at, glm::vec3 velocity) { return glm::cross(at, velocity).z; });
  };
  EXPECT_GT(spin_after(5, 1), 0.1);
  EXPECT_LT(spin_after(-5, 1), -0.1);
  EXPECT_LT(std::abs(spin_after(5, 0)), 0.05);
}

TEST(GlobeDrag, RocksTheGlobeALittleAndLeavesItExactlyHome) {
  Player player(small("globe"));
  const auto placement = [&] {
    DrawList list;
    player.describe(list);
    return list.views[0].solids.glass->placement.now;
  };
  trace(player, 15, [](float t) { return glm::vec2(900 * t, 0); });
  EXPECT_GT(placement()[3].x, 0.02f);
  EXPECT_LT(placement()[3].x, 0.12f);
  player.run_to(90);
  EXPECT_EQ(placement(), glm::mat4(1));
}

TEST(GlobeVortices, AreShedAtTheWallByAShakeAndThenDie) {
  Player player(small("globe", {{"vortex.lifetime", 0.5}}));
  std::vector<VortexRecord> vortices;
  const auto read = [&] {
    vortices = player.mode().contents().vortices;
    return vortices.size();
  };
  player.run_to(5);
  EXPECT_EQ(read(), 0);
  shake(player, 8);
  EXPECT_GT(read(), 3);
  for (const VortexRecord& vortex : vortices) EXPECT_GT(glm::length(vortex.position), 0.7f);
  for (std::size_t i = 0; i < vortices.size(); ++i) EXPECT_EQ(vortices[i].id, i);
  const std::size_t shed = vortices.size();
  player.run_to(60);
  EXPECT_EQ(read(), 0);
  shake(player, 8);
  ASSERT_GT(read(), 0);
  EXPECT_GE(vortices[0].id, shed) << "no id is used twice";
}

TEST(GlobeWater, KeepsItsFlowThroughAChangeOfResolution) {
  Player player(small("globe/classic", {{"fluid.resolution", 24.0}, {"fluid.start_speed", 1.0}}));
  player.run_to(3);
  for (const double cells : {37.0, 20.0}) {
    std::vector<glm::vec3> before;
    const double squares = mean_over_ball(
        player, 0.9f, [&](glm::vec3, glm::vec3 velocity) { return glm::dot(before.emplace_back(velocity), velocity); });
    player.set("fluid.resolution", cells);
    std::size_t next = 0;
    const double errors = mean_over_ball(player, 0.9f, [&](glm::vec3, glm::vec3 velocity) {
      return std::pow(glm::distance(velocity, before[next++]), 2);
    });
    EXPECT_LT(std::sqrt(errors / squares), 0.1) << cells;
  }
}

TEST(GlobeWater, GoesAroundTheCabinAndNotThroughIt) {
  const auto speed_into_walls = [](const std::string& scenery) {
    Player player(small("globe", {{"fluid.resolution", 32.0},
                                  {"fluid.start", "swirl"s},
                                  {"fluid.start_speed", 1.0},
                                  {"globe.scenery", scenery}}));
    float sum = 0;
    for (const glm::vec3 out : {glm::vec3(1, 0, 0), glm::vec3(-1, 0, 0), glm::vec3(0, 0, 1), glm::vec3(0, 0, -1)}) {
      const glm::vec3 middle = kCabin.to_world({0, 0.12f, 0});
      const glm::vec3 normal = kCabin.to_world(out) - kCabin.to_world({0, 0, 0});
      sum += std::abs(glm::dot(velocity_at(player, middle + normal * kCabin.half_size.x), normal));
    }
    return sum;
  };
  EXPECT_LT(speed_into_walls("winter"), 0.15f * speed_into_walls("none"));
}

TEST(GlobeSnow, ReachesItsSinkingSpeedExponentiallyHoweverShortItsInertia) {
  for (const double inertia : {0.001, 0.25}) {
    Player player(small("globe", {{"globe.scenery", "none"s}, {"snow.inertia", inertia}, {"particles.count", 50.0}}));
    Player at_once(small("globe", {{"globe.scenery", "none"s}, {"snow.inertia", 0.0}, {"particles.count", 50.0}}));
    player.run_to(15);
    at_once.run_to(15);
    const auto flakes = particles_of(player), terminal = particles_of(at_once);
    for (std::size_t i = 0; i < flakes.size(); ++i) {
      if (glm::length(flakes[i].position) > 0.8f) continue;
      EXPECT_NEAR(flakes[i].velocity.y / terminal[i].velocity.y, 1 - std::exp(-0.25 / inertia), 1e-3);
    }
  }
}

TEST(GlobeSnow, ChangingTheCountOrTheSceneryKeepsTheFlakesThatCanStay) {
  Player player(small("globe", {{"globe.scenery", "none"s}, {"fluid.start_speed", 1.0}}));
  player.run_to(5);
  const std::vector<ParticleRecord> before = particles_of(player);
  player.set("particles.count", 1001.0);
  player.set("globe.scenery", "winter"s);
  const std::vector<ParticleRecord> after = particles_of(player);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (scene_distance().at(before[i].position) > 0.01f) EXPECT_EQ(after[i].position, before[i].position);
  }
  expect_flakes_in_the_water(player, true);
}

TEST(LongGlobeSnow, SettlesOnTheSceneNotTheGlassAndRisesWithEveryShake) {
  Player player(small("globe", {{"snow.sink", 0.15}, {"particles.count", 2000.0}}));
  for (int round = 0; round < 3; ++round) {
    player.run_to(player.tick() + 60 * 40);
    EXPECT_LT(readout(player, "airborne"), 0.08) << round;
    int on_things = 0, stragglers = 0;
    for (const ParticleRecord& flake : particles_of(player)) {
      stragglers += scene_distance().at(flake.position) > 0.01f;
      ASSERT_FALSE(glm::length(flake.position) > 0.98f && flake.position.y > -0.4f)
          << "on the glass in round " << round;
      on_things += flake.position.y > ground_height({flake.position.x, flake.position.z}) + 0.1f;
    }
    EXPECT_LT(stragglers, 20) << round;
    EXPECT_GT(on_things, 60) << round;

    shake(player, 180);
    const auto flakes = particles_of(player);
    const auto aloft =
        std::ranges::count_if(flakes, [](const auto& f) { return scene_distance().at(f.position) > 0.05f; });
    EXPECT_GT(aloft, 1500) << round;
  }
}

TEST(LongGlobeDefault, IsStillSwirlingAfterEightSecondsAlone) {
  Player player(scene_with("globe"));
  player.run_to(480);
  EXPECT_GT(readout(player, "airborne"), 0.6);
  EXPECT_GT(std::sqrt(2 * readout(player, "kinetic_energy")), 0.08);
}

TEST(LongGlobeViolence, TenMinutesOfWildDraggingBlowNothingUp) {
  Player player(small(
      "globe",
      {{"fluid.resolution", 11.0}, {"particles.count", 101.0}, {"shake.top_speed", 10.0}, {"snow.flurries", 0.0}}));
  for (std::uint32_t second = 0; second < 600; ++second) {
    const Random random(77, second);
    if (second % 10 == 0) {
      player.set("fluid.confinement", double{random.between(0, 0, 20)});
      player.set("fluid.viscosity", random.unit(1) < 0.6f ? 0.0 : std::pow(10.0, random.between(2, -5, 0)));
      player.set("fluid.pressure", random.unit(3) < 0.5f ? "multigrid"s : "gauss-seidel"s);
      player.set("fluid.advection", random.unit(4) < 0.5f ? "maccormack"s : "semi-lagrangian"s);
      player.set("globe.wall", random.unit(5) < 0.5f ? "slip"s : "sticky"s);
      player.set("shake.grip", double{random.between(6, 0, 200)});
      player.set("vortex.spin", double{random.between(7, 0, 60)});
    }
    const float reach = std::pow(10.0f, random.between(8, 2, 5));
    const glm::vec2 rates(random.between(9, 1, 200), random.between(10, 1, 200));
    trace(player, 60, [&](float t) { return reach * glm::vec2(std::sin(rates.x * t), std::cos(rates.y * t)); });
    ASSERT_NO_FATAL_FAILURE(expect_flakes_in_the_water(player, true));
    ASSERT_LT(std::sqrt(2 * readout(player, "kinetic_energy")), 30) << second;
  }
}

TEST(WinterScene, FitsInsideTheGlassAndLiesOnItsDistances) {
  const Mesh& mesh = *winter_scene().mesh;
  std::size_t floating = 0;
  for (const Vertex& vertex : mesh.vertices) {
    ASSERT_LT(glm::length(vertex.position), 1.0f);
    ASSERT_TRUE(std::isfinite(vertex.paint.r + vertex.paint.a + vertex.glow.r));
    floating += scene_distance().at(vertex.position) > 0.04f;
  }
  // Only the lamp post and the tips of things are too thin for the water to notice.
  EXPECT_LT(floating, mesh.vertices.size() / 25);
}

}  // namespace
}  // namespace whorl::globe
