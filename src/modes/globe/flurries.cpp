#include "modes/globe/flurries.h"

#include <algorithm>

#include "materials/lives.h"

namespace whorl::globe {
namespace {

/// In radii a second. A gentle shake starts no eddies, and a brisk one starts them at the full rate.
constexpr float kGentleSpeed = 0.75f, kBriskSpeed = 1.5f;
constexpr float kEddiesPerSecond = 4;
/// In rad/s at an eddy's start, and the time in which that falls to about a third.
constexpr float kEddySpin = 10, kEddySeconds = 1.2f;
/// Powder takes this share of the water's speed. With all of it, a shake would tear a spiral before it had formed.
constexpr float kWaterShare = 0.6f;
/// Each eddy starts at the best of this many places.
constexpr std::uint32_t kPlacesTried = 12;
constexpr std::uint32_t kGrainsInTick = 3;

}  // namespace

void Flurries::retune(const Params& params) {
  const Burst::Plan plan{.slots = 768, .shortest_life = 1.6f, .longest_life = 3, .trail_seconds = 0.7f};
  grains_.retune(params.picture.flurries > 0 ? plan : Burst::Plan{});
}

// An eddy:  u = (1 − r²/a²)² Ω × r,  which has no divergence.
//   Ω is its spin, a its radius, and r the offset from its centre.
glm::vec3 Flurries::eddy_velocity(glm::vec3 point) const {
  glm::vec3 sum(0);
  for (const Eddy& eddy : eddies_) {
    const glm::vec3 r = point - eddy.centre;
    const float near = 1 - glm::dot(r, r) / (eddy.radius * eddy.radius);
    if (near > 0) sum += glm::cross(eddy.spin, r) * (near * near);
  }
  return sum;
}

void Flurries::start_eddy(const Water& water, glm::vec3 to_eye, const Random& random) {
  // An eddy needs open water, away from the others.
  Eddy eddy{.radius = 0.55f * random.between(100, 0.7f, 1.2f)};
  float most_room = 0;
  for (std::uint32_t attempt = 0; attempt < kPlacesTried; ++attempt) {
    const glm::vec3 place = 0.6f * in_unit_ball(random, 5 * attempt);
    float room = std::min(water.clearance(place), 0.25f) * (1 + 0.3f * glm::dot(place, to_eye));
    for (const Eddy& other : eddies_) {
      if (glm::length(other.spin) > 0.3f * kEddySpin) room = std::min(room, 0.3f * glm::distance(place, other.centre));
    }
    if (room <= most_room) continue;
    most_room = room;
    eddy.centre = place;
  }
  if (most_room == 0) return;
  // It turns the way that the water does there, about an axis that leans to the eye: edge on, it would be a line.
  const glm::vec3 vorticity = clamp_speed(water.fluid().vorticity_at(eddy.centre), 0.7f);
  const glm::vec3 axis = glm::normalize(vorticity + (glm::dot(vorticity, to_eye) < 0 ? -to_eye : to_eye));
  eddy.spin = axis * kEddySpin;
  eddy.spoke = clamp_speed(1e3f * glm::cross(axis, on_unit_sphere(random, 101)), eddy.radius);
  eddy.ticks_of_powder = 36;
  eddies_[next_eddy_++ % eddies_.size()] = eddy;
}

void Flurries::shed_powder(const Water& water, const Eddy& eddy, const Random& random) {
  const glm::vec3 place = eddy.centre + eddy.spoke * random.between(5, 0.28f, 0.52f) + 0.02f * in_unit_ball(random, 0);
  if (water.clearance(place) > 0) grains_.add(place, 0, random);
}

void Flurries::step(const Water& water, float shake_speed, glm::vec3 to_eye, std::int64_t tick) {
  if (grains_.slots() == 0) return;
  const float vigour = glm::smoothstep(kGentleSpeed, kBriskSpeed, shake_speed);
  agitation_ = std::max(agitation_ + std::clamp(vigour - agitation_, -kTickSeconds / 3, 6 * kTickSeconds), 0.0f);
  // The count only has to pass 0, so the first eddy starts at once.
  eddies_due_ += vigour * kEddiesPerSecond * kTickSeconds;
  const auto now = static_cast<std::uint32_t>(tick);
  if (eddies_due_ > 0) {
    eddies_due_ -= 1;
    start_eddy(water, to_eye, Random(seed, 0xf1a4, now));
  }
  if (agitation_ == 0) eddies_due_ = 0;
  std::uint32_t grain = 0x20000;
  for (Eddy& eddy : eddies_) {
    if (eddy.ticks_of_powder == 0) continue;
    --eddy.ticks_of_powder;
    for (std::uint32_t i = 0; i < kGrainsInTick; ++i) shed_powder(water, eddy, Random(seed, grain++, now));
  }
  if (!grains_.any_alive()) {
    eddies_ = {};
    return;
  }
  const glm::vec3 rise(0, 0.12f, 0);
  const auto velocity = [&](ConstVectors points, std::size_t count, Vectors out) {
    water.fluid().sample(points, padded(count), out);
    for (std::size_t i = 0; i < count; ++i) out.set(i, out.get(i) * kWaterShare + eddy_velocity(points.get(i)) + rise);
  };
  const auto contains = [&](glm::vec3 point) { return water.clearance(point) > 0; };
  grains_.step({velocity, contains}, {.at_birth = 0.5f, .seconds = 0.8f, .calm = 0.3f}, tick);
  for (Eddy& eddy : eddies_) {
    eddy.centre =
        clamp_speed(eddy.centre + (water.fluid().velocity_at(eddy.centre) * kWaterShare + rise) * kTickSeconds, 1.0f);
    eddy.spin *= 1 - kTickSeconds / kEddySeconds;
  }
}

}  // namespace whorl::globe
