#include "modes/surface/spring.h"

#include "materials/lives.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::surface {
namespace {

/// The length of a stage unit on the land that faces the camera.
float unit_on(const Terrain& terrain, const Camera& camera) {
  const float distance = std::max(glm::distance(camera.eye, camera.target) - (terrain.round() ? 0.8f : 0), 0.2f);
  return 2 * distance * camera.half_view / std::min(camera.stage.x, camera.stage.y);
}

}  // namespace

void Spring::retune(const Params& params) {
  if (std::exchange(shape_, params.land.shape) != params.land.shape) streams_ = {};
  const bool flows = params.picture.burst > 0 && params.streams.flow != FlowRule::kOff;
  streams_.retune(flows ? Burst::Plan{.slots = 1024, .shortest_life = 0.3f, .longest_life = 2.5f, .trail_seconds = 0.8f}
                        : Burst::Plan{});
}

void Spring::step(const Terrain& terrain, const Camera& camera, std::uint32_t seed, const Tick& now,
                  const Groove& groove) {
  if (streams_.slots() == 0) return;
  const auto hold = [&](Vectors points, std::size_t count) {
    Batch slopes;
    Scalars heights;
    terrain.sample(points, count, heights.data(), Terrain::Wanted::kSlope, slopes);
    for (std::size_t i = 0; i < count; ++i)
      points.set(i, terrain.raised(terrain.foot_under(points.get(i)), heights[i], terrain.lift));
  };
  const auto well_up = [&](glm::vec2 on_stage, const Random& random) {
    const std::optional<glm::vec3> foot = terrain.pick(camera.ray_through(on_stage));
    if (!foot) return;
    Batch place{};
    place.set(0, *foot);
    hold(place, 1);
    streams_.add(place.get(0), 0, random);
  };
  brush_along(now.first_down(), now.index, seed, 0.75f,
              [&](const Bristle& bristle) { well_up(bristle.place, bristle.random); });
  // A beat's streams start on a circle that widens for a few ticks.
  constexpr std::int32_t kBurstTicks = 6;
  const float side = std::min(camera.stage.x, camera.stage.y);
  for (std::uint32_t i = 0;
       groove.since_beat < kBurstTicks && static_cast<float>(i) < 130 * std::min(groove.beat, 1.5f); ++i) {
    const Random random(~seed, i, static_cast<std::uint32_t>(now.index));
    const glm::vec3 centre = 0.13f * random_direction(Random(seed, groove.beats, 1), 0, false);
    const float radius = 0.045f * (static_cast<float>(groove.since_beat) + random.between(2, 0.5f, 1.5f));
    well_up(camera.stage / 2.0f + side * glm::vec2(centre + radius * random_direction(random, 0, false)), random);
  }
  const auto velocity = [&](ConstVectors points, std::size_t count, Vectors out) {
    Scalars heights;
    terrain.sample(points, count, heights.data(), Terrain::Wanted::kVelocity, out);
  };
  const auto contains = [&](glm::vec3 point) { return terrain.holds(point); };
  const float usual_speed = terrain.speed * std::abs(terrain.displacement) * terrain.noise.rms_slope();
  streams_.step({velocity, contains, hold},
                {.at_birth = 380 * unit_on(terrain, camera), .seconds = 0.2f, .calm = 0.15f * usual_speed + 1e-9f},
                now.index);
}

void Spring::paint(const Terrain& terrain, float light, View& view) const {
  const float radius = 0.43f * unit_on(terrain, view.camera);
  streams_.trails().paint(view.add_layer({.shape = "line", .additive = true}), [&](std::size_t slot) {
    const Burst::Tracer& stream = streams_.tracer(slot);
    const float fresh = stream.freshness(), square = stream.gleam * stream.gleam;
    return Trails3d::Style{.radius = radius,
                           .alpha = light * fresh * fresh * (1 + 2.5f * square * square),
                           .hue = 0.5f + 0.37f * fresh + 0.25f * square};
  });
}

}  // namespace whorl::surface
