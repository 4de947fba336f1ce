#include "flows/measures.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <tuple>

#include "materials/lives.h"
#include "materials/trails_3d.h"

namespace whorl {
namespace {

template <typename Field>
Divergence divergence_of(const Field& field, const Box& box) {
  const auto sample = [&](std::span<const glm::vec3> points, std::span<glm::vec3> velocities) {
    std::transform(points.begin(), points.end(), velocities.begin(), field);
  };
  return measure_divergence(sample, {box}, 0.01f);
}

TEST(Divergence, OfLinearFieldsIsTheirTrace) {
  const Box cube{glm::vec3(-1), glm::vec3(1)};
  const Divergence source = divergence_of([](glm::vec3 p) { return 2.0f * p; }, cube);
  EXPECT_NEAR(source.rms, 6, 1e-3);
  EXPECT_NEAR(source.relative.value(), std::sqrt(3.0), 1e-4);
  EXPECT_NEAR(divergence_of([](glm::vec3 p) { return p * glm::vec3(1, 2, -3); }, cube).rms, 0, 1e-4);
  EXPECT_NEAR(divergence_of([](glm::vec3 p) { return p; }, {{0, 0, 0}, {4, 2, 0}}).rms, 2, 1e-3);
  EXPECT_FALSE(divergence_of([](glm::vec3) { return glm::vec3(1); }, cube).relative);
}

TEST(Divergence, IgnoresWhatLiesPastTheBox) {
  const auto held_at_the_edge = [](glm::vec3 p) { return glm::clamp(p, -0.1f, 0.1f) * glm::vec3(1, 2, -3); };
  EXPECT_NEAR(divergence_of(held_at_the_edge, {glm::vec3(-0.1f), glm::vec3(0.1f)}).rms, 0, 1e-4);
}

TEST(Divergence, OfACreasedFieldIsThatOfItsSmoothParts) {
  // Stripes that slide along each other at a slant, over a source of strength 2.
  const auto sample = [](std::span<const glm::vec3> points, std::span<glm::vec3> velocities) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      velocities[i] = points[i] + glm::vec3(3, -1, 0) * std::floor(4 * (points[i].x + 3 * points[i].y));
    }
  };
  EXPECT_GT(measure_divergence(sample, {{{0, 0, 0}, {4, 2, 0}}}, 0.01f).rms, 10);
  EXPECT_NEAR(measure_divergence(sample, {{{0, 0, 0}, {4, 2, 0}}}, 0.01f, true).rms, 2, 1e-2);
}

TEST(Clumping, IsOneForARandomSpreadAndTheGroupSizeForGroups) {
  const auto clumping_of = [](std::uint32_t group, bool in_ball) {
    constexpr std::size_t kCount = 30'000;
    VectorColumns places;
    places.resize(kCount, in_ball ? 3 : 2);
    for (std::uint32_t i = 0, placed = 0; placed < kCount; ++i) {
      const Random random(7, i / group);
      const glm::vec3 p(random.between(0, -1, 1), random.between(1, -1, 1), random.between(2, -1, 1));
      if (!in_ball || glm::length(p) <= 1) places.set(placed++, p);
    }
    const auto ball = [](glm::vec3 p) { return glm::length(p) <= 1; };
    return (in_ball ? measure_clumping(places, kCount, {{glm::vec3(-1), glm::vec3(1)}, ball})
                    : measure_clumping(places, kCount, {{{-1, -1, 0}, {1, 1, 0}}}))
        .value();
  };
  EXPECT_NEAR(clumping_of(1, false), 1, 0.1);
  EXPECT_NEAR(clumping_of(1, true), 1, 0.12);
  EXPECT_NEAR(clumping_of(5, false), 5, 0.5);
}

TEST(Lives, AreSpreadSoThatNoTickHasAPulseOfBirths) {
  const LifePlan plan{.seed = 3, .slots = 12'000, .shortest_ticks = 80, .longest_ticks = 160};
  std::array<int, 60> births{};
  for (std::uint32_t slot = 0; slot < plan.slots; ++slot) {
    const Life life = first_life(plan, slot);
    ASSERT_TRUE(life.length >= 80 && life.length <= 160 && life.age < life.length);
    if (life.length - life.age <= 60) ++births.at(life.length - life.age - 1);
  }
  for (const int count : births) EXPECT_NEAR(count, 12'000.0 / 120, 45);
}

TEST(Lives, ReturnAsASetAfterOneLoop) {
  for (const std::int64_t loop : {25, 120, 500}) {
    const LifePlan plan{.seed = 3, .slots = 101, .shortest_ticks = 80, .longest_ticks = 160, .loop_ticks = loop};
    std::vector<std::tuple<std::uint32_t, int, int>> before, after;
    for (std::uint32_t slot = 0; slot < plan.slots; ++slot) {
      Life life = first_life(plan, slot);
      before.emplace_back(random_of(plan, slot, life.generation).bits(0), life.age, life.length);
      for (int tick = 0; tick < loop; ++tick) {
        if (++life.age == life.length) life = next_life(plan, slot, life.generation);
      }
      after.emplace_back(random_of(plan, slot, life.generation).bits(0), life.age, life.length);
    }
    EXPECT_TRUE(std::is_permutation(before.begin(), before.end(), after.begin())) << "in a loop of " << loop;
  }
}

TEST(Trails3d, EndsAtItsReachHoweverFastTheParticle) {
  Trails3d trails;
  trails.resize(1, 0.4f);
  for (int tick = 0; tick < 40; ++tick) {
    const float x = 2.0f * static_cast<float>(tick);
    trails.record(tick, {{x}, {0}, {0}});
  }
  Layer layer;
  trails.paint(layer, [](std::size_t) { return Trails3d::Style{.radius = 1, .reach = 10}; });
  EXPECT_EQ(layer.sprites.size(), 5U);
}

TEST(Trails3d, IsUnbrokenAndNeverJoinsTwoLives) {
  Trails3d trails;
  trails.resize(1, 1.2f);
  for (int tick = 0; tick < 40; ++tick) {
    if (tick == 20) trails.cut(0);
    const float x = static_cast<float>(tick < 20 ? tick : tick + 100);
    trails.record(tick, {{x}, {0}, {0}});
    Layer layer;
    trails.paint(layer, [](std::size_t) { return Trails3d::Style{.radius = 1}; });
    float reached = x;
    for (const PackedSprite& line : layer.sprites) {
      ASSERT_EQ(line.position.x, reached);
      ASSERT_LE(line.motion().x, 3);
      reached -= line.motion().x;
    }
    ASSERT_GE(x - reached, static_cast<float>(std::min(tick % 20, 9)));
  }
}

}  // namespace
}  // namespace whorl
