// The article's smoke against its formulas in double precision, and the faults that particle systems are known for.
#include <complex>
#include <tuple>

#include "modes/smoke/smoke_run.h"

namespace whorl::smoke {
namespace {

/// A point of the plane. Multiplying by i turns (x, y) into (-y, x).
using Plane = std::complex<double>;

Plane plane(glm::vec3 vector) { return {vector.x, vector.y}; }

/// Per tick.
Plane blended(Plane position, Plane velocity, const std::vector<VortexRecord>& vortices) {
  for (const VortexRecord& vortex : vortices) {
    const Plane r = position - plane(vortex.position);
    const double left = vortex.lifetime > 0 ? 1 - double{vortex.age} / vortex.lifetime : 0.5;
    const Plane wheel = (Plane(0, vortex.speed) * r + plane(vortex.velocity)) / 60.0;
    velocity += (wheel - velocity) / (1 + std::norm(r) / vortex.scale) * (4 * left * (1 - left));
  }
  return velocity;
}

TEST(ClassicSmoke, PuffsAreDampedBlendedMovedGrownAndAgedInThatOrder) {
  Player player(scene_with("smoke/classic", {}, 3));
  const std::vector<ParticleRecord> start = particles_of(player);
  ASSERT_EQ(start.size(), 500U);
  std::vector<Plane> positions, velocities;
  for (const ParticleRecord& puff : start) {
    positions.push_back(plane(puff.position));
    velocities.push_back(plane(puff.velocity) / 60.0);
  }
  for (int tick = 0; tick < 120; ++tick) {
    player.step();
    const std::vector<VortexRecord> vortices = vortices_of(player);
    for (std::size_t i = 0; i < start.size(); ++i) {
      velocities[i] = blended(positions[i], velocities[i] * 0.995, vortices);
      positions[i] += velocities[i];
    }
  }
  const std::vector<ParticleRecord> end = particles_of(player);
  int survivors = 0;
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (end[i].age < start[i].age + 1.99) continue;
    ++survivors;
    EXPECT_LT(std::abs(plane(end[i].position) - positions[i]), 0.02);
    EXPECT_NEAR(end[i].size / start[i].size, std::pow(1.01, 120), 1e-3);
    EXPECT_NEAR(end[i].alpha, 1 - (start[i].age + 2) / start[i].lifetime, 1e-5);
  }
  EXPECT_GT(survivors, 250);
}

TEST(ClassicSmoke, VorticesMoveLikePuffsAndLiveALittleLessLong) {
  Player player = cold();
  int births = 0;
  for (int tick = 0; tick < 300; ++tick) {
    const std::vector<VortexRecord> before = vortices_of(player);
    player.step();
    for (const VortexRecord& now : vortices_of(player)) {
      const VortexRecord& last = before.at(now.id);
      ASSERT_LT(now.lifetime, particles_of(player)[0].lifetime);
      if (now.age == 0) {
        ++births;
        ASSERT_NEAR(last.age + 1.0 / 60, last.lifetime, 1e-5);
        ASSERT_NEAR(now.position.x, -128, 64);
        continue;
      }
      ASSERT_LT(glm::distance(now.velocity, last.velocity * 0.995f), 1e-3);
      ASSERT_LT(glm::distance(now.position, last.position + now.velocity / 60.0f), 1e-3);
      ASSERT_EQ(std::pair(now.speed, now.scale), std::pair(last.speed, last.scale));
    }
  }
  EXPECT_GE(births, 6);
}

TEST(ClassicSmoke, TheFieldIsTheVelocityAtWhichAPuffWouldSettle) {
  Player player = cold({{"eddies.0.centre", pair_of(500, 300)}});
  player.run_to(40);
  for (const glm::vec3 point : {glm::vec3(100, 350, 0), {480, 310, 0}, {900, 100, 0}}) {
    const std::vector<VortexRecord> vortices = vortices_of(player);
    Plane settled = 0;
    for (int tick = 0; tick < 4000; ++tick) settled = blended(plane(point), settled * 0.995, vortices);
    EXPECT_LT(std::abs(plane(velocity_at(player, point)) - 60.0 * settled), 1e-4 * std::abs(60.0 * settled));
  }
  EXPECT_TRUE(std::isnan(readout(player, "clumping")));
  EXPECT_GT(readout(player, "divergence_rms"), 0);
}

/// 100,000 puffs as they are born.
std::vector<ParticleRecord> newborn(std::vector<Setting> settings) {
  settings.insert(settings.end(), {{"particles.count", 100'000.0}, {"particles.lifetime", 0.1}, {"vortex.count", 0.0}});
  Player player = cold(settings);
  std::vector<ParticleRecord> born;
  while (born.size() < 100'000) {
    player.step();
    std::ranges::copy_if(particles_of(player), back_inserter(born), [](const auto& puff) { return puff.age == 0; });
  }
  return born;
}

TEST(ClassicSmoke, PuffsAreBornAsTheArticleSays) {
  const std::vector<ParticleRecord> born = newborn({});
  double vx_squares = 0;
  double vy_squares = 0;
  for (const ParticleRecord& puff : born) {
    ASSERT_NEAR(puff.position.x, -0.1 * 1280, 0.05 * 1280 + 1e-3);
    ASSERT_NEAR(puff.position.y, 0.5 * 720, 0.05 * 720 + 1e-3);
    ASSERT_NEAR(puff.velocity.x / 60, 5, 1 + 1e-5);
    ASSERT_EQ(puff.alpha, 1);
    vx_squares += std::pow(puff.velocity.x / 60 - 5, 2);
    vy_squares += std::pow(puff.velocity.y / 60, 2);
  }
  // An even draw over 2 has a variance of 1/3, and twice the sum of three over 1 has 1.
  EXPECT_NEAR(vx_squares / static_cast<double>(born.size()), 1.0 / 3, 0.005);
  EXPECT_NEAR(vy_squares / static_cast<double>(born.size()), 1, 0.015);
}

double correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto mean = [&](const auto& term) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += term(a[i], b[i]);
    return sum / static_cast<double>(a.size());
  };
  const double mean_a = mean([](double x, double) { return x; });
  const double mean_b = mean([](double, double y) { return y; });
  return mean([&](double x, double y) { return (x - mean_a) * (y - mean_b); }) /
         std::sqrt(mean([&](double x, double) { return (x - mean_a) * (x - mean_a); }) *
                   mean([&](double, double y) { return (y - mean_b) * (y - mean_b); }));
}

TEST(SmokeFaults, RandomValuesDoNotFollowTheBirthplace) {
  // Puffs that stay where they were born, so that a tick shows their spin.
  Player player = cold({{"particles.count", 100'000.0},
                        {"vortex.count", 0.0},
                        {"puff.growth", 1.0},
                        {"puff.lifetime_spread", 0.5},
                        {"puff.size_spread", 0.5},
                        {"puff.spin", 0.1},
                        {"emitters.0.speed", 0.0},
                        {"emitters.0.speed_spread", 0.0},
                        {"emitters.0.side_spread", 0.0}});
  const std::vector<ParticleRecord> before = particles_of(player);
  player.step();
  const std::vector<ParticleRecord> after = particles_of(player);
  std::vector<double> x, y, lifetime, size, spin;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i].age == 0) continue;
    x.push_back(after[i].position.x);
    y.push_back(after[i].position.y);
    lifetime.push_back(after[i].lifetime);
    size.push_back(after[i].size);
    spin.push_back(after[i].angle - before[i].angle);
  }
  for (const auto* place : {&x, &y}) {
    for (const auto* value : {&lifetime, &size, &spin}) EXPECT_LT(std::abs(correlation(*place, *value)), 0.02);
  }
}

TEST(SmokeFaults, ADraggedEmitterLeavesNoBeads) {
  Player player = cold({{"particles.count", 100'000.0},
                        {"emitters.0.position", pair_of(0.25, 0.5)},
                        {"emitters.0.size", pair_of(0, 0)}});
  drag(player, {320, 360}, {520, 360}, 1);
  std::array<int, 5> births{};
  for (const ParticleRecord& puff : particles_of(player)) {
    if (puff.age == 0) ++births.at(static_cast<std::size_t>((puff.position.x - 320) / 40.001f));
  }
  // About 300 are born in a tick.
  for (const int in_stretch : births) EXPECT_NEAR(in_stretch, 60, 30);
}

TEST(SmokeFaults, ChangingTheCountKeepsThePuffs) {
  for (const std::string turbulence : {"vortices", "embedded"}) {
    const std::vector<Setting> settings = {{"particles.count", 1000.0}, {"smoke.turbulence", turbulence}};
    Player changed = cold(settings);
    Player left_alone = cold(settings);
    changed.set("particles.count", 1001.0);
    changed.run_to(20);
    changed.set("particles.count", 1000.0);
    changed.run_to(40);
    left_alone.run_to(40);
    EXPECT_EQ(changed.state_hash(), left_alone.state_hash()) << turbulence;
  }
}

TEST(SmokeFaults, BirthsComeWithNoPulseAndARespawnLeavesNoStreak) {
  Player player = cold({{"particles.count", 20'000.0}, {"emitters.0.position", pair_of(0.5, 0.5)}});
  for (int tick = 0; tick < 20; ++tick) {
    player.step();
    EXPECT_NEAR(20'000 * mean_over_puffs(player, [](const auto& puff) { return puff.age == 0; }), 60, 35);
  }
  DrawList list;
  player.describe(list);
  ASSERT_FALSE(list.views[0].layers[0].sprites.empty());
  for (const PackedSprite& sprite : list.views[0].layers[0].sprites) ASSERT_LT(glm::length(sprite.motion()), 8);
}

TEST(SmokeFaults, MovesTheSameAfterThirtyDays) {
  const auto run_from = [](std::int64_t first) {
    Player player = cold({{"wake.body", 40.0}, {"wake.strength", 1.0}, {"blast.missile", "rocket"s}});
    for (std::int64_t tick = 1; tick <= 120; ++tick) player.mode().step({.index = first + tick});
    return player.state_hash();
  };
  // A whole number of the body's 13 s laps and the rocket's 6 s periods.
  EXPECT_EQ(run_from(std::int64_t{13} * 6 * 60 * 33'231), run_from(0));
}

TEST(PlainSmoke, RepeatsExactlyInALoop) {
  // The short loop is outlasted by both puffs and vortices.
  for (const std::int64_t loop : {90, 700}) {
    Player player(Segment{.scene = scene_with("smoke", {{"particles.count", 301.0}, {"smoke.warm_up", 0.0}}),
                          .loop_ticks = loop});
    const auto sprites = [&] {
      DrawList list;
      player.describe(list);
      std::vector<std::tuple<float, float, float, std::uint32_t>> seen;
      for (const PackedSprite& s : list.views[0].layers[0].sprites) {
        seen.emplace_back(s.position.x, s.position.y, s.radius, s.hue_shade_variant);
      }
      return seen;
    };
    player.run_to(player.mode().loop_warm_up(loop).value_or(0));
    const auto first = sprites();
    player.run_to(player.tick() + loop / 2);
    EXPECT_NE(sprites(), first);
    player.run_to(player.tick() + loop / 2);
    EXPECT_GT(first.size(), 50U);
    EXPECT_EQ(sprites(), first) << loop;
  }
  EXPECT_FALSE(BoundMode(preset("smoke/street")).mode().loop_warm_up(300));
}

}  // namespace
}  // namespace whorl::smoke
