#include "fluid/repair.h"

#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "core/random.h"
#include "core/units.h"

namespace whorl {
namespace {

template <typename Function>
VectorField field_of(glm::ivec3 size, const Function& function, glm::vec3 extent = glm::vec3(1)) {
  VectorField field{.size = size, .min = -extent, .max = extent};
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) field.vectors.push_back(function(field.position(x, y, z) / extent));
    }
  }
  return field;
}

VectorField repaired(VectorField field) {
  remove_divergence(field);
  return field;
}

double relative_change(const VectorField& from, const VectorField& to) {
  double changes = 0, speeds = 0;
  for (std::size_t i = 0; i < from.count(); ++i) {
    changes += std::pow(glm::distance(from.vectors[i], to.vectors[i]), 2);
    speeds += glm::dot(from.vectors[i], from.vectors[i]);
  }
  return std::sqrt(changes / speeds);
}

glm::vec3 clumping(glm::vec3 p) {
  return {std::sin(3 * p.x + p.y) + 0.5f, std::cos(4 * p.y - p.z + p.x), std::sin(2 * p.z + 3 * p.y) * p.x};
}

/// The Arnold–Beltrami–Childress flow: no component varies along its own axis.
glm::vec3 tangled(glm::vec3 p) {
  return {std::sin(p.z) + std::cos(p.y), std::sin(p.x) + std::cos(p.z), std::sin(p.y) + std::cos(p.x)};
}

TEST(RelativeDivergence, MatchesLinearFields) {
  const auto score = [](glm::ivec3 size, glm::vec3 rates, glm::vec3 extent = glm::vec3(1)) {
    return relative_divergence(field_of(
        size, [&](glm::vec3 p) { return p * extent * rates; }, extent));
  };
  EXPECT_NEAR(*score({3, 3, 3}, {1, 2, -3}), 0, 1e-6);
  EXPECT_NEAR(*score({4, 7, 5}, {1, 2, 3}, {1, 5, 0.2f}), 6 / std::sqrt(14), 1e-5);
  EXPECT_NEAR(*score({4, 1, 5}, {1, 2, 3}), 4 / std::sqrt(10), 1e-5);
  EXPECT_FALSE(score({5, 5, 5}, {0, 0, 0}));
  EXPECT_FALSE(score({5, 2, 5}, {1, 1, 1}));
  EXPECT_FALSE(score({1, 1, 1}, {1, 1, 1}));
}

TEST(Repair, CutsASmoothFieldsDivergenceTwentyFoldOnAnyGrid) {
  for (const glm::ivec3 size : {glm::ivec3(32), {13, 40, 22}, {48, 27, 1}, {1, 30, 31}, {64, 3, 4}, {3, 3, 3}}) {
    for (const glm::vec3 extent : {glm::vec3(1), {640, 360, 20}}) {
      const VectorField field = field_of(size, clumping, extent);
      EXPECT_LT(*relative_divergence(repaired(field)), *relative_divergence(field) / 20) << size.x << " " << extent.x;
    }
  }
}

TEST(Repair, TakesOutTheGradientAndLeavesTheRest) {
  const auto mixed = [](glm::vec3 p) {
    // The gradient of a product of cosines that is zero on the box.
    const glm::vec3 c = glm::cos(p * (kPi / 2)), s = glm::sin(p * (kPi / 2));
    return tangled(2.0f * p) + 2.0f * glm::vec3(s.x * c.y * c.z, c.x * s.y * c.z, c.x * c.y * s.z);
  };
  const glm::ivec3 size(24, 31, 20);
  const VectorField rest = field_of(size, [](glm::vec3 p) { return tangled(2.0f * p); });
  EXPECT_GT(relative_change(rest, field_of(size, mixed)), 0.5);
  EXPECT_LT(relative_change(rest, repaired(field_of(size, mixed))), 0.005);
}

TEST(Repair, BarelyChangesAFieldThatIsSoundEvenIfItFlowsThroughItsBox) {
  for (const float waves : {2.0f, 12.0f}) {
    const VectorField field = field_of(
        glm::ivec3(32), [&](glm::vec3 p) { return tangled(waves * p) + glm::vec3(1, 0, 0) + p * (0.008f * waves); });
    ASSERT_LT(*relative_divergence(field), 0.02);
    EXPECT_LT(relative_change(field, repaired(field)), 0.02);
    EXPECT_LT(*relative_divergence(repaired(field)), *relative_divergence(field));
  }
}

TEST(Repair, KeepsAnyFiniteFieldFinite) {
  for (std::uint32_t trial = 0; trial < 200; ++trial) {
    const Random random(3, trial);
    const auto magnitude = [&](std::uint32_t purpose) { return std::pow(10.0f, random.between(purpose, -30, 38)); };
    const glm::ivec3 size(1 + random.bits(0) % 9, 1 + random.bits(1) % 9, 1 + random.bits(2) % 9);
    VectorField field = field_of(size, clumping);
    for (glm::vec3& vector : field.vectors) vector *= magnitude(3);
    field.min = glm::vec3(0);
    field.max = {magnitude(4), magnitude(5), magnitude(6)};
    remove_divergence(field);
    for (const glm::vec3 vector : field.vectors) ASSERT_TRUE(std::isfinite(double{vector.x} + vector.y + vector.z));
    ASSERT_TRUE(std::isfinite(relative_divergence(field).value_or(0)));
  }
}

}  // namespace
}  // namespace whorl
