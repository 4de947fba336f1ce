#include "modes/globe/water.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "core/portable_math.h"
#include "core/units.h"
#include "materials/lives.h"
#include "modes/globe/winter.h"

namespace whorl::globe {
namespace {

/// The first zero of the spherical Bessel function j₁, and its greatest value.
constexpr double kBesselZero = 4.493409458;
constexpr double kBesselPeak = 0.436181817;
/// The hand's speed, in radii a second, at which vortices have their full spin and are shed at the full rate.
constexpr float kBriskShake = 1.5f;

/// j₁(x) / x, which is finite at 0.
double bessel_over_x(double x) { return x < 1e-2 ? 1.0 / 3 : (portable::sin(x) - x * portable::cos(x)) / (x * x * x); }

/// Whether theory gives the rate at which the flow dies away.
bool spins_down(const WaterParams& params) {
  return params.start == StartingFlow::kSwirl && params.wall == WallKind::kSticky && params.scenery == Scenery::kNone;
}

void drag_along_wall(Fluid& fluid, const ShakeParams& params, const WallMotion& wall) {
  if (wall.speed == 0) return;
  const float share = 1 - portable::exp(-params.grip * kTickSeconds);
  fluid.drag_shell({.inner_radius = 1 - params.depth, .slide = wall.slide, .spin = wall.spin, .share = share});
}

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

/// A beat knocks the glass to each side in turn, and a bass beat knocks it upward too.
glm::vec3 knock_of(const Groove& groove, const Camera& camera) {
  const float speed = 9 * groove.kick(12);
  if (speed == 0) return glm::vec3(0);
  const float side = groove.beats % 2 == 0 ? 1 : -1;
  return speed * (groove.low ? 0.6f * side * camera.right() + 0.8f * camera.up() : side * camera.right());
}

/// Slid by `sway`, and tipped the same way about the ball's centre.
glm::mat4 swayed(glm::vec3 sway) {
  const glm::vec3 up = glm::normalize(glm::vec3(0.4f * sway.x, 1, 0.4f * sway.z));
  const glm::vec3 front = glm::normalize(glm::cross({1, 0, 0}, up));
  return {glm::vec4(glm::cross(up, front), 0), glm::vec4(up, 0), glm::vec4(front, 0), glm::vec4(sway, 1)};
}

}  // namespace

float Water::clearance(glm::vec3 point) const {
  const float to_glass = 1 - glm::length(point);
  return layout_.scenery == Scenery::kWinter ? std::min(to_glass, scene_distance().at(point)) : to_glass;
}

void Water::reset(const WaterParams& params, std::uint32_t seed) {
  seed_ = seed;
  retune(params);
  params.start == StartingFlow::kSwirl ? start_swirling(params) : start_shaken(params);
  if (spins_down(params)) decay_start_ = {0, fluid_.kinetic_energy(), params.fluid.viscosity};
}

void Water::retune(const WaterParams& params) {
  vortices_.set_capacity(params.vortex.count);
  const Layout layout{params.fluid.resolution, params.scenery, params.wall};
  if (layout != layout_ || !spins_down(params) || (decay_start_ && decay_start_->viscosity != params.fluid.viscosity))
    decay_start_.reset();
  if (layout == layout_) return;
  layout_ = layout;
  shape_fluid();
}

void Water::unpack() {
  shape_fluid();
  fluid_.resume(std::exchange(packed_, std::nullopt).value());
}

void Water::shape_fluid() {
  const bool sticky = layout_.wall == WallKind::kSticky;
  // The glass touches the sides of the box.
  FluidDomain domain;
  domain.sides.fill({.kind = sticky ? Side::Kind::kSticky : Side::Kind::kSlip});
  fluid_.shape(domain, layout_.resolution, [&](glm::vec3 point) { return Wall{clearance(point), sticky}; });
}

void Water::start_swirling(const WaterParams& params) {
  const double gain = params.start_speed / kBesselPeak * kBesselZero;
  fluid_.set_velocity(Zone::everywhere(), [&](glm::vec3 point) {
    return glm::vec3(point.z, 0, -point.x) * static_cast<float>(gain * bessel_over_x(kBesselZero * glm::length(point)));
  });
  fluid_.project();
}

void Water::start_shaken(const WaterParams& params) {
  // One whirl fills the globe, and smaller ones tear it up.
  std::array<Whirl, 15> whirls;
  for (std::uint32_t i = 0; i < whirls.size(); ++i) {
    const Random random(seed_, i, 0x57a7);
    const float radius = random.between(0, 0.35f, 0.7f);
    whirls[i] = {0.75f * in_unit_ball(random, 1), on_unit_sphere(random, 6) / radius, radius};
  }
  whirls[0] = {{0, 0.25f, 0}, glm::vec3(0, 0.7f, 1.1f) + 0.3f * glm::normalize(whirls[0].spin), 1.9f};
  fluid_.add_whirls(whirls);
  fluid_.project();

  float fastest = 1e-6f;
  for (std::uint32_t i = 0; i < 2048; ++i) {
    const glm::vec3 probe = in_unit_ball(Random(0x9806e, i), 0);
    if (clearance(probe) > 0) fastest = std::max(fastest, glm::length(fluid_.velocity_at(probe)));
  }
  const float gain = params.start_speed / fastest;
  fluid_.change_velocity(Zone::everywhere(),
                         [&](glm::vec3 /*point*/, int /*axis*/, float value) { return value * gain; });
  fluid_.project();
}

void Water::step(const WaterParams& params, const WallMotion& wall, std::int64_t tick) {
  shed_vortices(params, wall, tick);
  fluid_.step(params.fluid, kTickSeconds, [&] {
    drag_along_wall(fluid_, params.shake, wall);
    vortices_.stir(fluid_, kTickSeconds);
  });
  vortices_.advance(fluid_, kTickSeconds);
  for (VortexParticle& vortex : vortices_.particles())
    vortex.position /= std::max(1.0f, glm::length(vortex.position) / 0.95f);

  if (wall.speed > 0 || !vortices().empty()) {
    decay_start_.reset();
  } else if (!decay_start_ && spins_down(params)) {
    decay_start_ = {tick, fluid_.kinetic_energy(), params.fluid.viscosity};
  }
}

void Water::shed_vortices(const WaterParams& params, const WallMotion& wall, std::int64_t tick) {
  const VortexParams& p = params.vortex;
  const float vigour = std::min(wall.speed / kBriskShake, 1.0f);
  // At the full rate, they are born as fast as they die once there are `count` of them.
  vortices_due_ += vigour * static_cast<float>(p.count) / p.lifetime * kTickSeconds;
  for (std::uint32_t born = 0; vortices_due_ >= 1; ++born, vortices_due_ -= 1) {
    const Random random(seed_, born + 0x10000, static_cast<std::uint32_t>(tick));
    glm::vec3 outwards = on_unit_sphere(random, 0);
    const float out = 1 - 0.7f * p.radius;
    if (clearance(outwards * out) < 0) outwards.y = std::abs(outwards.y);
    // A wall that slides past water rolls it about this axis. The jitter is what breaks the sheet into turbulence.
    const glm::vec3 roll = glm::cross(outwards, wall.along_wall(outwards)) / wall.speed;
    vortices_.add({.position = outwards * out,
                   .spin = (roll + 0.8f * on_unit_sphere(random, 2)) * (p.spin * vigour),
                   .radius = p.radius * random.between(4, 0.75f, 1.25f),
                   .lifetime = p.lifetime * random.between(5, 0.7f, 1.3f)});
  }
}

void Water::measure(const WaterParams& params, Readouts& readouts, std::int64_t tick) const {
  if (spins_down(params)) {
    std::optional<double> rate;
    const double energy = fluid_.kinetic_energy();
    // Energy goes as the square of speed. Near nothing, rounding is all that is left of it.
    if (decay_start_ && tick > decay_start_->tick && std::min(energy, decay_start_->energy) > 1e-20) {
      rate = portable::log(decay_start_->energy / energy) / (2 * seconds_at(tick - decay_start_->tick));
    }
    readouts.add({.key = "decay_rate",
                  .label = "Decay rate",
                  .unit = "1/s",
                  .meaning = "How fast the speed has died away since the last shake. Theory gives 20.19 × viscosity.",
                  .value = rate,
                  .expected = kBesselZero * kBesselZero * params.fluid.viscosity});
  }
  fluid_.measure(readouts);
}

WallMotion Shake::move(const ShakeParams& params, const Tick& tick, const Groove& groove, const Camera& camera) {
  const Pointer pointer = tick.first_down();
  const bool holding = pointer.down && pointer.was_down;
  const glm::vec3 dragged = camera.on_focal_plane(pointer.position) - camera.on_focal_plane(pointer.previous);
  const glm::vec3 knock = knock_of(groove, camera);
  const glm::vec3 held = clamp_speed(holding ? dragged / kTickSeconds : knock, params.top_speed);
  const bool by_hand = holding || params.stir == 0 || knock != glm::vec3(0);
  const glm::vec3 velocity = by_hand ? held : params.stir * automatic_shake(tick.index);

  sway_before_ = sway_;
  // A knock is over sooner than a drag, so it pulls further.
  const glm::vec3 rest = held * ((holding ? 1 : 3.4f) * kFullSway / (1 + glm::length(held)));
  sway_velocity_ += ((rest - sway_) * (kSwayRate * kSwayRate) - sway_velocity_ * kSwayDamping) * kTickSeconds;
  sway_ += sway_velocity_ * kTickSeconds;
  if (glm::length(sway_) < 3e-4f && glm::length(sway_velocity_) < 4e-3f) sway_ = sway_velocity_ = glm::vec3(0);

  lagging_ += (velocity - lagging_) * (kTickSeconds / kLagSeconds);
  if (glm::length(lagging_) < 1e-6f) lagging_ = glm::vec3(0);
  const float speed = glm::length(velocity);
  if (speed < 1e-4f) return {};
  // The cross product is zero for a straight drag, even one that doubles back.
  const glm::vec3 turning = clamp_speed(1.6f * glm::cross(lagging_, velocity) / (glm::length(lagging_) + 0.05f), speed);
  const glm::vec3 spin = params.spin * turning;
  return {.slide = velocity * (1 - glm::length(spin) / speed), .spin = spin, .speed = speed};
}

Placement Shake::placement(float give) const { return {swayed(give * sway_), swayed(give * sway_before_)}; }

}  // namespace whorl::globe
