#include "modes/globe/winter.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace whorl::globe {
namespace {

struct Drift {
  glm::vec2 place;
  float radius, height;
};
constexpr Drift kDrifts[] = {{{-0.25f, -0.45f}, 0.62f, 0.10f}, {{0.55f, -0.30f}, 0.42f, 0.07f},
                             {{-0.55f, 0.28f}, 0.30f, 0.055f}, {{0.52f, 0.38f}, 0.30f, 0.05f},
                             {{-0.02f, 0.52f}, 0.24f, -0.02f}, {{-0.33f, 0.58f}, 0.20f, 0.03f},
                             {{0.22f, 0.66f}, 0.19f, 0.028f}};

float distance_to_box(glm::vec3 point, glm::vec3 half_size) {
  const glm::vec3 past = glm::abs(point) - half_size;
  return glm::length(glm::max(past, 0.0f)) + std::min(std::max({past.x, past.y, past.z}), 0.0f);
}

/// `point` is relative to the tree's foot, and in the functions below to their own object. Each result is a lower bound
/// that is exact near flat parts of the surface.
float distance_to_fir(const Fir& fir, glm::vec3 point) {
  const float out = std::sqrt(point.x * point.x + point.z * point.z);
  float nearest = 2;
  for (int i = 0; i < fir.tiers; ++i) {
    const Tier tier = fir.tier(i);
    const float rise = tier.top - tier.bottom;
    const float radius = 0.9f * tier.radius;  // The boughs' mean reach.
    const float side = (out * rise + (point.y - tier.top) * radius) / std::sqrt(rise * rise + radius * radius);
    // Nothing gets under the lowest boughs, where no shake would find it again.
    const float under = i == 0 ? -1 : tier.bottom - point.y;
    nearest = std::min(nearest, std::max({side, under, out - radius, point.y - tier.top}));
  }
  return nearest;
}

float distance_to_cabin(glm::vec3 point) {
  const Cabin& c = kCabin;
  const glm::vec3 own(point.x * c.turn.y - point.z * c.turn.x, point.y, point.x * c.turn.x + point.z * c.turn.y);
  const float across = std::abs(own.x) - c.half_size.x;
  const float along = std::abs(own.z) - c.half_size.y;
  const float over_roof = (own.y - c.wall + c.slope * across) / std::sqrt(1 + c.slope * c.slope);
  const float walls = std::max({across, along, over_roof});
  const float roof = std::max({over_roof - 0.85f * c.snow, -over_roof, across - c.eaves, along - c.eaves});
  return std::min({walls, roof, distance_to_box(own - c.chimney, c.chimney_half_size)});
}

float distance_to_snowman(glm::vec3 point) {
  float nearest = 2;
  for (const glm::vec2 ball : kSnowballs) {
    nearest = std::min(nearest, glm::distance(point, {0, ball.x, 0}) - ball.y);
  }
  return nearest;
}

}  // namespace

float ground_height(glm::vec2 place) {
  const float out_squared = glm::dot(place, place);
  float height = -0.50f - 0.22f * out_squared * out_squared;
  for (const Drift& drift : kDrifts) {
    const glm::vec2 offset = (place - drift.place) / drift.radius;
    const float inside = std::max(0.0f, 1 - glm::dot(offset, offset));
    height += drift.height * inside * inside;
  }
  return height;
}

Tier Fir::tier(int index) const {
  const float up = static_cast<float>(index) / static_cast<float>(tiers);
  const float bottom = height * (0.035f + up * (1.065f - 0.15f * up));
  const float reach = radius * (1 - 0.9f * up);
  return {bottom, index == tiers - 1 ? height : std::min(height, bottom + 0.75f * reach + 0.09f * height), reach};
}

glm::vec3 Cabin::to_world(glm::vec3 own) const {
  return on_ground(place) + glm::vec3(own.x * turn.y + own.z * turn.x, own.y, own.z * turn.y - own.x * turn.x);
}

SceneDistance::SceneDistance() : values_(padded(std::size_t{kPoints} * kPoints * kPoints + 2)) {
  std::array<glm::vec3, kFirs.size()> feet;
  std::ranges::transform(kFirs, feet.begin(), [](const Fir& fir) { return on_ground(fir.place); });
  const glm::vec3 cabin = on_ground(kCabin.place);
  const glm::vec3 snowman = on_ground(kSnowmanPlace);
  const auto coordinate = [](int index) { return static_cast<float>(index) / kPerUnit - 1; };

  for (int k = 0; k < kPoints; ++k) {
    for (int i = 0; i < kPoints; ++i) {
      const glm::vec2 place(coordinate(i), coordinate(k));
      const float ground = ground_height(place);
      for (int j = 0; j < kPoints; ++j) {
        const glm::vec3 point(place.x, coordinate(j), place.y);
        float nearest = std::min(point.y - ground, kFar);
        const auto within_reach = [&](glm::vec3 foot, float radius, float height) {
          return point.y - foot.y < height + nearest && glm::distance(place, {foot.x, foot.z}) < radius + nearest;
        };
        if (within_reach(cabin, 0.35f, 0.5f)) nearest = std::min(nearest, distance_to_cabin(point - cabin));
        if (within_reach(snowman, 0.07f, 0.22f)) nearest = std::min(nearest, distance_to_snowman(point - snowman));
        for (std::size_t n = 0; n < kFirs.size(); ++n) {
          if (!within_reach(feet[n], kFirs[n].radius, kFirs[n].height)) continue;
          nearest = std::min(nearest, distance_to_fir(kFirs[n], point - feet[n]));
        }
        values_[i + kPoints * (j + kPoints * k)] = nearest;
      }
    }
  }
}

float SceneDistance::at(glm::vec3 point) const {
  const glm::vec3 lattice = glm::clamp((point + 1.0f) * kPerUnit, 0.0f, kPoints - 1.001f);
  const glm::ivec3 cell(lattice);
  const glm::vec3 t = lattice - glm::vec3(cell);
  const float* corner = &values_[cell.x + kPoints * (cell.y + kPoints * cell.z)];
  const auto along_x = [&](int offset) { return corner[offset] + (corner[offset + 1] - corner[offset]) * t.x; };
  const auto along_y = [&](int offset) { return glm::mix(along_x(offset), along_x(offset + kPoints), t.y); };
  return glm::mix(along_y(0), along_y(kPoints * kPoints), t.z);
}

const SceneDistance& scene_distance() {
  static const SceneDistance distance;
  return distance;
}

}  // namespace whorl::globe
