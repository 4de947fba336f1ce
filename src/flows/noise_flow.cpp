#include "flows/noise_flow.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/random.h"
#include "flows/arrays.h"

namespace whorl {
namespace {

/// The width outside the stage in which the flow is turned back. Narrower would make a jet, and wider wastes particles.
float margin_for(const Noise& noise, const Box& bounds) {
  return std::clamp(0.8f * noise.rms_value() / noise.rms_slope(), 32.0f,
                    0.5f * std::min(bounds.size().x, bounds.size().y));
}

bool touch(const Island& a, const Island& b) {
  const float band = std::max(a.band, b.band), apart = glm::distance(a.shape.centre, b.shape.centre);
  if (apart == 0 || (!a.shape.figure && !b.shape.figure)) return apart < a.shape.radius + b.shape.radius + band;
  // A gap along any of these directions shows that they are clear of each other.
  const glm::vec2 between = b.shape.centre - a.shape.centre;
  return std::ranges::none_of(
      std::array{between / apart, a.shape.heading, a.shape.turned({0, 1}), b.shape.heading, b.shape.turned({0, 1})},
      [&](glm::vec2 way) {
        return std::abs(glm::dot(between, way)) >= a.shape.extent(way) + b.shape.extent(way) + band;
      });
}

}  // namespace

void declare_noise_flow(ParamTable& table, NoiseFlowParams& params) {
  declare_noise(table, params.noise);
  table.edit("noise.frequency").primary();
  table.add("noise.tile", params.tile).help("Makes the noise repeat at the edges of the stage or the box, for export.");
  table.add("noise.derivative", params.derivative, {"analytic", "difference"})
      .help("How the curl finds the noise's slope. Finite differences leave a little divergence.");
  table.add("noise.step", params.difference_step)
      .label("Difference step")
      .range(0.01, 64)
      .logarithmic()
      .unit("units")
      .shown_if([&params] { return params.derivative == Derivative::kDifference; })
      .help("How far to either side the differences reach.");
}

void NoiseFlow::prepare(const NoiseFlowParams& params, const World& world, const Moment& moment) {
  params_ = params;
  world_ = world;
  pushes_ = moment.pushes;
  const bool flat = world.dimensions() == 2;
  // The stage's y points down, and a box's points up.
  wind_ = glm::vec3(params.wind.x, flat ? params.wind.y : -params.wind.y, 0) * world.unit;
  tile_ = params.tile ? world.bounds.size() : glm::vec3(0);
  const NoiseDomain domain{.dimensions = world.dimensions(), .length = kStageNoiseLength * world.unit, .tile = tile_};
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    noises_[axis] = Noise(params.noise, domain, Random(moment.seed).bits(axis), moment.clock);
  }
  islands_.count = 0;
  for (const Shape& obstacle : world.obstacles.items()) islands_.add({obstacle, obstacle.band()});
  margin_ = flat && !params.tile ? margin_for(noises_[0], world.bounds) : 0;
  const glm::vec3 margin = world.walled ? glm::vec3(0) : glm::vec3(margin_, margin_, 0);
  scales_ = {.reach = {world.bounds.min - margin, world.bounds.max + margin},
             .speed = glm::length(glm::vec3(params.wind, params.speed)) * world.unit,
             .probe_step = std::clamp(noises_[0].finest_cell() / 256, 0.01f * world.unit, 0.25f * world.unit)};
}

void CurlFlow::update(const NoiseFlowParams& params, const World& world, const Moment& moment) {
  prepare(params, world, moment);
  // In 3D the curl has six terms, each with a third of a gradient's mean square.
  gain_ = params.speed * world.unit / (noises_[0].rms_slope() * (world.dimensions() == 3 ? std::sqrt(2.0f) : 1));
  if (islands_.count > 0) level_islands();
}

/// An island takes the value of ψ at its centre, which disturbs the flow least. Bending ψ to one island's value would
/// spoil the rim of a neighbour with a different value, so neighbours share their mean.
void CurlFlow::level_islands() {
  const std::span<Island> islands = islands_.items();
  Batch centres{}, unused;
  Scalars levels;
  std::array<std::size_t, kMostObstacles> groups{};
  for (std::size_t i = 0; i < islands.size(); ++i) {
    centres.set(i, {islands[i].shape.centre, 0});
    groups[i] = i;
    for (std::size_t other = 0; other < i; ++other) {
      const std::size_t joined = groups[other];
      if (touch(islands[i], islands[other])) std::replace(groups.begin(), groups.begin() + i, joined, i);
    }
  }
  unobstructed_stream(centres, islands.size(), {levels.data(), unused});
  for (std::size_t i = 0; i < islands.size(); ++i) {
    float sum = 0, members = 0;
    for (std::size_t other = 0; other < islands.size(); ++other) {
      if (groups[other] != groups[i]) continue;
      sum += levels[other];
      members += 1;
    }
    islands[i].level = sum / members;
  }
}

void CurlFlow::slope(const Noise& noise, ConstVectors points, std::size_t count, const NoiseSamples& samples) const {
  if (params_.derivative == Derivative::kAnalytic) return noise.sample(points, count, samples);
  if (samples.value != nullptr) noise.sample(points, count, {.value = samples.value});
  const float step = params_.difference_step * world_.unit;
  for (int axis = 0; axis < world_.dimensions(); ++axis) {
    Scalars moved, behind;
    float* const ahead = samples.gradient[axis];
    ConstVectors beside = points;
    beside.axes[axis] = moved.data();
    rescale(step, 1, points[axis], count, moved.data());
    noise.sample(beside, count, {.value = ahead});
    rescale(-step, 1, points[axis], count, moved.data());
    noise.sample(beside, count, {.value = behind.data()});
    add_scaled(ahead, -1, behind.data(), count, ahead);
    rescale(0, 1 / (2 * step), ahead, count, ahead);
  }
}

// A steady wind W is the curl of ψ = W.x y − W.y x, here taken from the middle of the world.
void CurlFlow::add_wind_to_psi(ConstVectors points, std::size_t count, float* psi) const {
  const glm::vec3 middle = (world_.bounds.min + world_.bounds.max) / 2.0f;
  add_scaled(psi, wind_.x, points[1], count, psi);
  add_scaled(psi, -wind_.y, points[0], count, psi);
  rescale(wind_.y * middle.x - wind_.x * middle.y, 1, psi, count, psi);
}

/// The 2D flow before it meets the obstacles.
void CurlFlow::unobstructed_stream(ConstVectors points, std::size_t count, const Stream& stream) const {
  slope(noises_[0], points, count, {stream.psi, stream.velocity});
  curl_2d(points, count, stream.psi, stream.velocity, gain_, scales_.reach, margin_, stream);
  if (wind_ != glm::vec3(0)) {
    add_wind_to_psi(points, count, stream.psi);
    for (int axis = 0; axis < 2; ++axis) rescale(wind_[axis], 1, stream.velocity[axis], count, stream.velocity[axis]);
  }
  add_pushes(points, count, 2, pushes_, 1, tile_, stream);
}

// Curl noise in 3D:  v = ∇ × A = (∂A.z/∂y − ∂A.y/∂z, ∂A.x/∂z − ∂A.z/∂x, ∂A.y/∂x − ∂A.x/∂y)
//   Each component of the vector potential A is a noise, whose gradient adds to the two other components of v.
void CurlFlow::curl_3d(ConstVectors points, std::size_t count, Vectors velocities) const {
  for (int axis = 0; axis < 3; ++axis) std::fill_n(velocities[axis], padded(count), wind_[axis]);
  for (int axis = 0; axis < 3; ++axis) {
    Batch gradient;
    slope(noises_[axis], points, count, {.gradient = gradient});
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    add_scaled(velocities[next], gain_, gradient[last], count, velocities[next]);
    add_scaled(velocities[last], -gain_, gradient[next], count, velocities[last]);
  }
  add_pushes(points, count, 3, pushes_, 1, tile_, {.velocity = velocities});
}

void CurlFlow::velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
  if (world_.dimensions() == 3) return curl_3d(points, count, velocities);
  alignas(64) Scalars psi;
  const Stream stream{psi.data(), velocities};
  unobstructed_stream(points, count, stream);
  for (const Island& island : islands_.items()) flow_around(points, count, island, stream);
}

void CurlFlow::stream_function(ConstVectors points, std::size_t count, float* psi) const {
  noises_[0].sample(points, count, {.value = psi});
  if (wind_ == glm::vec3(0)) return rescale(0, 1 / noises_[0].rms_value(), psi, count, psi);
  rescale(0, gain_, psi, count, psi);
  add_wind_to_psi(points, count, psi);
  // An even spread over a width has an RMS of that width over √12.
  const glm::vec2 wind_spread = glm::vec2(wind_.y, wind_.x) * glm::vec2(world_.bounds.size()) / std::sqrt(12.0f);
  const float spread = glm::length(glm::vec3(wind_spread, gain_ * noises_[0].rms_value()));
  rescale(0, 1 / std::max(spread, 1e-12f), psi, count, psi);
}

void ChannelsFlow::update(const NoiseFlowParams& params, const World& world, const Moment& moment) {
  prepare(params, world, moment);
  gain_ = params.speed * world.unit / (noises_[0].rms_value() * std::sqrt(static_cast<float>(world.dimensions())));
}

// v = wind + gain · (n₁, n₂, n₃), with a noise nᵢ for each axis.
void ChannelsFlow::velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
  for (int axis = 0; axis < world_.dimensions(); ++axis) {
    noises_[axis].sample(points, count, {.value = velocities[axis]});
    rescale(wind_[axis], gain_, velocities[axis], count, velocities[axis]);
  }
  const Stream stream{.velocity = velocities};
  add_pushes(points, count, world_.dimensions(), pushes_, 1, tile_, stream);
  for (const Island& island : islands_.items()) flow_around(points, count, island, stream);
}

}  // namespace whorl
