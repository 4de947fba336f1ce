#include "modes/globe/shake.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/units.h"

namespace whorl::globe {
namespace {

constexpr float kLagSeconds = 0.25f;
// The spring that holds the drawn globe: in rad/s, in 1/s, and in radii for a very fast drag.
constexpr float kSwayRate = 17;
constexpr float kSwayDamping = 15;
constexpr float kFullSway = 0.085f;

/// It wanders, mostly level and circling, and never quite repeats.
glm::vec3 automatic_shake(std::int64_t tick) {
  const double t = seconds_at(tick);
  const double heading = 1.9 * t + 2.2 * portable::sin(0.43 * t);
  return glm::normalize(glm::vec3(portable::sin(heading), 0.9 * portable::sin(1.13 * t), portable::cos(heading)));
}

/// Slid by `sway`, and tipped the same way about the ball's centre.
glm::mat4 swayed(glm::vec3 sway) {
  const glm::vec3 up = glm::normalize(glm::vec3(0.4f * sway.x, 1, 0.4f * sway.z));
  const glm::vec3 front = glm::normalize(glm::cross({1, 0, 0}, up));
  return {glm::vec4(glm::cross(up, front), 0), glm::vec4(up, 0), glm::vec4(front, 0), glm::vec4(sway, 1)};
}

}  // namespace

WallMotion Shake::move(const ShakeParams& params, const Tick& tick, const Camera& camera) {
  const Pointer pointer = tick.first_down();
  const bool holding = pointer.down && pointer.was_down;
  const glm::vec3 dragged = camera.on_focal_plane(pointer.position) - camera.on_focal_plane(pointer.previous);
  const glm::vec3 held = holding ? clamp_speed(dragged / kTickSeconds, params.top_speed) : glm::vec3(0);
  const glm::vec3 velocity = holding || params.stir == 0 ? held : params.stir * automatic_shake(tick.index);

  sway_before_ = sway_;
  const glm::vec3 rest = held * (kFullSway / (1 + glm::length(held)));
  sway_velocity_ += ((rest - sway_) * (kSwayRate * kSwayRate) - sway_velocity_ * kSwayDamping) * kTickSeconds;
  sway_ += sway_velocity_ * kTickSeconds;
  if (glm::length(sway_) < 3e-4f && glm::length(sway_velocity_) < 4e-3f) sway_ = sway_velocity_ = glm::vec3(0);

  lagging_ += (velocity - lagging_) * (kTickSeconds / kLagSeconds);
  if (glm::length(lagging_) < 1e-6f) lagging_ = glm::vec3(0);
  const float speed = glm::length(velocity);
  if (speed < 1e-4f) return {};
  // The cross product is nothing for a straight drag, even one that doubles back.
  const glm::vec3 turning = clamp_speed(1.6f * glm::cross(lagging_, velocity) / (glm::length(lagging_) + 0.05f), speed);
  const glm::vec3 spin = params.spin * turning;
  return {.slide = velocity * (1 - glm::length(spin) / speed), .spin = spin, .speed = speed};
}

Placement Shake::placement(float give) const { return {swayed(give * sway_), swayed(give * sway_before_)}; }

}  // namespace whorl::globe
