#include "scene/probe.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/units.h"
#include "scene/overlays.h"

namespace whorl {
namespace {

// In stage units. The ring that is measured is smaller than the drawn one, since the rates are exact only for a tiny
// ring.
constexpr float kRingRadius = 26, kWheelRadius = 19, kMeasuredRadius = 1.5f, kDifferenceStep = 0.25f;
constexpr int kRingTicks = 2 * kTicksPerSecond;
/// A ring is released again when it has been stretched to this many times its radius, or shrunk to one over that.
constexpr float kMostStretch = 7;

float unit_of(const Mode& mode) {
  const glm::vec3 size = mode.bounds().size();
  return mode.traits().is_3d ? std::max({size.x, size.y, size.z}) / 720 : 1;
}

bool on_ground(const Mode& mode) { return mode.geometry().ground != nullptr; }

/// Two directions across the axis, such that the first turns into the second about it.
std::array<glm::vec3, 2> plane_across(glm::vec3 axis) {
  const glm::vec3 first =
      glm::normalize(glm::cross(std::abs(axis.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0), axis));
  return {first, glm::cross(axis, first)};
}

struct Derivatives {
  glm::dvec3 velocity;
  double divergence, curl;
  /// A power of ten, below which the slopes' digits mean nothing.
  double resolution = kSlopeResolution;
};

// Richardson's extrapolation takes the h² error out of the central differences S:
//   S ≈ (4 S(h) − S(2h)) / 3
// Beside a pole, what is left is about |S(h) − S(2h)|² / |S(h)|. Returns that, or nothing if the two are far apart.
std::optional<double> extrapolate(glm::dmat3& fine, const glm::dmat3& coarse) {
  double size = 0, apart = 0;
  for (int axis = 0; axis < 3; ++axis) {
    size += glm::length(fine[axis]);
    apart += glm::distance(fine[axis], coarse[axis]);
  }
  if (!(apart < 0.07 * size + 10 * kSlopeResolution)) return std::nullopt;
  fine += (fine - coarse) / 3.0;
  return apart * apart / (size + 10 * kSlopeResolution);
}

std::optional<Derivatives> derivatives_at(Mode& mode, int view, const ProbeSpot& spot) {
  bool in_flow = true;
  const auto sample = [&](std::span<const glm::vec3> points, std::span<glm::vec3> found) {
    in_flow = std::ranges::all_of(points, [&](glm::vec3 point) { return on_ground(mode) || mode.in_flow(point); });
    mode.sample_velocity(view, points, found);
  };
  const auto with_step = [&](float step) {
    return local_flow(sample, spot.point, step * unit_of(mode), mode.traits().is_3d ? 3 : 2);
  };
  LocalFlow here = with_step(kDifferenceStep);
  if (!in_flow || !here.known()) return std::nullopt;
  const std::optional<double> doubt =
      mode.graph() ? extrapolate(here.slopes, with_step(2 * kDifferenceStep).slopes) : 0.0;
  if (!doubt) return std::nullopt;
  const glm::dvec3 axis(spot.axis);
  // On a surface, what happens across it is no part of the flow.
  const double across = on_ground(mode) ? glm::dot(axis, here.slopes * axis) : 0;
  return Derivatives{here.velocity, here.divergence() - across, glm::dot(here.curl(), axis),
                     std::pow(10.0, std::ceil(std::log10(std::max(3 * *doubt, 0.9 * kSlopeResolution))))};
}

/// One step of RK4. Returns each point's motion, since adding it to the position would round off digits.
template <std::size_t kCount>
std::array<glm::vec3, kCount> motions(Mode& mode, int view, const std::array<glm::vec3, kCount>& start, float seconds) {
  std::array<glm::vec3, kCount> at = start, velocities{}, sum{};
  for (const auto& [weight, ahead] : {std::pair(1.0f, 0.5f), {2.0f, 0.5f}, {2.0f, 1.0f}, {1.0f, 0.0f}}) {
    mode.sample_velocity(view, at, velocities);
    for (std::size_t i = 0; i < kCount; ++i) {
      sum[i] += velocities[i] * (weight * seconds / 6);
      at[i] = start[i] + velocities[i] * (ahead * seconds);
    }
  }
  return sum;
}

}  // namespace

std::optional<ProbeSpot> spot_under(const Mode& mode, glm::vec2 stage_point, std::int64_t tick) {
  const Camera camera = mode.camera(tick);
  ProbeSpot spot{{stage_point, 0}};
  if (const Ground* ground = mode.geometry().ground) {
    const Ray sight = camera.ray_through(stage_point);
    Ground::Spot met;
    ground->meet({&sight, 1}, {&met, 1});
    return met.up == glm::vec3(0) ? std::nullopt : std::optional(ProbeSpot{met.point, met.up});
  }
  if (camera.perspective) spot = {camera.on_focal_plane(stage_point), -camera.forward()};
  if (const std::optional<Graph> graph = mode.graph()) spot.axis = graph->axes[2];
  return spot;
}

glm::vec3 probe_coordinates(const std::optional<Graph>& graph, const Camera& camera, glm::vec2 stage_point) {
  const glm::vec3 flat(stage_point, 0);
  return graph ? glm::vec3(graph->own_point(camera.perspective ? camera.on_focal_plane(stage_point) : flat)) : flat;
}

void read_flow(Mode& mode, int view, const std::optional<ProbeSpot>& spot, Readouts& readouts) {
  const std::optional<Graph> graph = mode.graph();
  std::optional<Derivatives> found = spot ? derivatives_at(mode, view, *spot) : std::nullopt;
  if (found && graph) found->velocity = graph->own_vector(found->velocity);
  const Derivatives shown = found.value_or(Derivatives{});
  const auto add = [&](Readout figure, double value, double resolution = kSlopeResolution) {
    // Adding zero turns -0 into 0.
    if (found) figure.value = value + 0.0;
    figure.view = view;
    figure.headline = true;
    figure.resolution = resolution;
    readouts.add(figure);
  };
  constexpr std::string_view kVelocity = "The velocity at the probe.";
  add({"probe_vx", "Velocity along x", "units/s", kVelocity}, shown.velocity.x);
  add({"probe_vy", "Velocity along y", "units/s", kVelocity}, shown.velocity.y);
  if (mode.traits().is_3d) add({"probe_vz", "Velocity along z", "units/s", kVelocity}, shown.velocity.z);
  add({"probe_divergence", "Divergence", "1/s",
       "At the probe. Above 0 the flow spreads there, and below 0 it gathers."},
      shown.divergence, shown.resolution);
  const bool y_down = !graph && !mode.traits().is_3d;
  add({"probe_curl",
       y_down                         ? "Curl, clockwise"
       : graph && mode.traits().is_3d ? "Curl about z"
                                      : "Curl, anticlockwise",
       "1/s", "At the probe: twice the rate at which the flow there spins."},
      shown.curl, shown.resolution);
}

Probe::Tracers Probe::ring_at_rest(float radius) const {
  const auto& [middle, axis] = spot_.value();
  const auto [first, second] = plane_across(axis);
  Tracers ring;
  for (int i = 0; i < kRim; ++i) {
    const float angle = kTau * static_cast<float>(i) / kRim;
    ring[i] = middle + (first * std::cos(angle) + second * std::sin(angle)) * (radius * unit_);
  }
  for (int pole = -1; pole <= 1; ++pole)
    ring[kRim + 1 + pole] = middle + axis * (has_volume_ ? static_cast<float>(pole) * radius * unit_ : 0);
  return ring;
}

// The area by the shoelace formula, times the height between the poles if there are any.
double Probe::size_of(const Tracers& ring) const {
  const glm::dvec3 middle(ring[kRim + 1]);
  glm::dvec3 area(0);
  for (int i = 0; i < kRim; ++i)
    area += glm::cross(glm::dvec3(ring[i]) - middle, glm::dvec3(ring[(i + 1) % kRim]) - middle) / 2.0;
  return has_volume_ ? glm::dot(area, glm::dvec3(ring[kRim + 2]) - glm::dvec3(ring[kRim])) : glm::length(area);
}

void Probe::follow(const Mode& mode, std::int64_t tick) {
  const ProbeParams& wanted = mode.staging.probe;
  const std::optional<Graph> graph = wanted.pinned ? mode.graph() : std::nullopt;
  const bool flat = !mode.traits().is_3d, has_volume = !flat && !on_ground(mode);
  std::optional<ProbeSpot> spot;
  if (graph) {
    spot = {glm::clamp(graph->world_point(wanted.at), -1e7, 1e7), graph->axes[2]};
    if (flat) spot->point.z = 0;
  } else if (wanted.pinned) {
    // In 3D it stays where it was pinned, however the camera moves.
    spot = wanted == params_ && !flat && has_volume == has_volume_ ? spot_ : spot_under(mode, wanted.at, tick);
  }
  const bool stays = spot && spot_ && spot->point == spot_->point && spot->axis == spot_->axis;
  params_ = wanted;
  if (stays) return;
  spot_ = spot;
  unit_ = unit_of(mode);
  has_volume_ = has_volume;
  growth_ = turning_ = std::nullopt;
  age_ = 0;
  if (spot_) ring_ = ring_at_rest(kRingRadius);
}

void Probe::step(Mode& mode, int view) {
  if (!spot_) return;
  const float seconds = kTickSeconds * mode.geometry().pace[view];
  growth_ = turning_ = std::nullopt;
  if (!(seconds > 1e-9f)) return;
  carry_ring(mode, view, seconds);
  turn_wheel(mode, view, seconds);
}

void Probe::carry_ring(Mode& mode, int view, float seconds) {
  const Tracers moved = motions(mode, view, ring_, seconds);
  float reach = 0;
  for (std::size_t i = 0; i < ring_.size(); ++i) ring_[i] += moved[i];
  for (const glm::vec3 tracer : ring_)
    reach = std::max(reach, glm::distance(tracer, ring_[kRim + 1]) / (kRingRadius * unit_));
  const bool in_sight = glm::distance(ring_[kRim + 1], spot_.value().point) < 600 * unit_;
  if (++age_ == kRingTicks || !in_sight || !(reach < kMostStretch && reach > 1 / kMostStretch)) {
    ring_ = ring_at_rest(kRingRadius);
    age_ = 0;
  }

  // The small ring is carried half a tick each way from the pin, and kept about its own middle.
  const Tracers small = ring_at_rest(kMeasuredRadius);
  std::array<double, 2> sizes{};
  for (const int side : {0, 1}) {
    const Tracers motion = motions(mode, view, small, side == 0 ? -seconds / 2 : seconds / 2);
    Tracers relative;
    for (std::size_t i = 0; i < small.size(); ++i)
      relative[i] = (small[i] - small[kRim + 1]) + (motion[i] - motion[kRim + 1]);
    sizes[side] = size_of(relative);
  }
  const std::optional<Derivatives> here = derivatives_at(mode, view, *spot_);
  const double rate = std::log(sizes[1] / sizes[0]) / seconds;
  if (here && std::isfinite(rate)) growth_ = {rate, here->divergence, here->resolution};
}

// Each paddle is pushed by the flow along the rim, so the wheel turns at their mean speed over its radius.
void Probe::turn_wheel(Mode& mode, int view, float seconds) {
  const Tracers rim = ring_at_rest(kMeasuredRadius);
  Tracers velocities{};
  mode.sample_velocity(view, rim, velocities);
  double rate = 0;
  for (int i = 0; i < kRim; ++i) {
    const glm::dvec3 arm = glm::dvec3(rim[i]) - glm::dvec3(rim[kRim + 1]);
    rate += glm::dot(glm::cross(arm, glm::dvec3(velocities[i]) - glm::dvec3(velocities[kRim + 1])),
                     glm::dvec3(spot_.value().axis)) /
            glm::dot(arm, arm) / kRim;
  }
  const std::optional<Derivatives> here = derivatives_at(mode, view, spot_.value());
  if (!here || !std::isfinite(rate)) return;
  turning_ = {rate, here->curl / 2, here->resolution};
  angle_ = static_cast<float>(std::fmod(angle_ + rate * seconds, kTau));
}

void Probe::measure(Mode& mode, int view, Readouts& readouts) const {
  if (!params_.pinned) return;
  read_flow(mode, view, spot_, readouts);
  if (view == 0 && !readouts.figures.back().value) readouts.notes.emplace_back("The flow has no value at the pin.");
  const auto add = [&](Readout figure, const std::optional<Rates>& rates) {
    if (rates) {
      figure.value = rates->measured;
      figure.expected = rates->computed;
      figure.resolution = rates->resolution;
    }
    figure.view = view;
    figure.headline = true;
    readouts.add(figure);
  };
  add({"probe_ring_growth", has_volume_ ? "Volume grows at" : "Ring's area grows at", "1/s",
       "Measured from tracers that the flow carries. It should be the divergence."},
      growth_);
  add({"probe_wheel_rate", "Wheel turns at", "rad/s",
       "Measured from the push on its paddles. It should be half the curl."},
      turning_);
}

void Probe::describe(const Look& look, View& view) const {
  if (!spot_) return;
  const auto& [middle, axis] = *spot_;
  const float left = std::min(3 * static_cast<float>(kRingTicks - age_) / kRingTicks, 1.0f);
  Pencil ring(view, look, look.ink() ? glm::vec3(0.7f, 0.02f, 0.01f) : glm::vec3(2.4f, 1.5f, 0.15f), 1.3f * unit_);
  for (int i = 0; i < kRim; ++i) ring.line(ring_[i], ring_[(i + 1) % kRim], left);
  if (has_volume_) ring.line(ring_[kRim], ring_[kRim + 2], left / 2);

  Pencil wheel(view, look, look.ink() ? glm::vec3(0.01f) : glm::vec3(2), 1.4f * unit_);
  const auto [first, second] = plane_across(axis);
  for (int paddle = 0; paddle < 4; ++paddle) {
    const float angle = angle_ + kTau * static_cast<float>(paddle) / 4;
    const glm::vec3 arm = (first * std::cos(angle) + second * std::sin(angle)) * (kWheelRadius * unit_);
    wheel.line(middle, middle + arm);
    // One is marked, so that the eye can follow a turn.
    const glm::vec3 side = glm::cross(axis, arm) * (paddle == 0 ? 0.3f : 0.12f);
    wheel.line(middle + arm - side, middle + arm + side);
  }
}

}  // namespace whorl
