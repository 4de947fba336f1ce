#include "modes/smoke/pointer.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "materials/lives.h"
#include "modes/smoke/params.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

using Grip = PointerTool::Grip;

/// A press that travels less than this is a click.
constexpr float kClickTravel = 6;
/// A press that stays where it is starts to smoke after this many ticks.
constexpr std::int64_t kClickTicks = 15;
/// In units a tick. A faster drag sheds more pairs, but no fiercer ones.
constexpr float kFastestDrag = 14;
constexpr int kMostPairsInATick = 6;

// These four turn what the camera sees into stage units.

glm::vec3 line_of_sight(const Camera& camera) {
  if (!camera.perspective) return {0, 0, 1};
  return glm::normalize(StageFrame(camera.stage, true).stage_vector(camera.forward()));
}

glm::vec3 under(const Camera& camera, glm::vec2 pointer) {
  const glm::vec2 point = storable_point(pointer);
  return camera.perspective ? StageFrame(camera.stage, true).stage_point(camera.on_focal_plane(point))
                            : glm::vec3(point, 0);
}

/// In 3D, smoke that was laid in the middle of the scene would be lost inside the plume.
glm::vec3 in_front(const Camera& camera, glm::vec2 pointer) {
  if (!camera.perspective) return under(camera, pointer);
  return glm::mix(under(camera, pointer), StageFrame(camera.stage, true).stage_point(camera.eye), 0.25f);
}

glm::vec2 on_emitters_plane(const Camera& camera, glm::vec2 pointer) {
  if (!camera.perspective) return storable_point(pointer);
  const Ray ray = camera.ray_through(storable_point(pointer));
  // Seen edge on, the plane z = 0 gives no place along x, and only the height follows the pointer.
  if (std::abs(ray.direction.z) < 0.2f) return under(camera, pointer);
  return storable_point(
      StageFrame(camera.stage, true).stage_point(ray.origin - ray.direction * (ray.origin.z / ray.direction.z)));
}

std::optional<Grip> grip_at(const Params& params, glm::vec2 stage, glm::vec2 point) {
  for (int i = 0; i < params.emitters.count; ++i) {
    const Emitter& emitter = params.emitters.slots[i];
    if (glm::distance(handle_of(emitter, stage), point) > kHandleRadius) continue;
    return Grip{Grip::Kind::kEmitter, i, emitter.position * stage - point};
  }
  for (int i = 0; params.turbulent() && i < params.eddies.count; ++i) {
    const glm::vec2 centre = params.eddies.slots[i].centre;
    if (glm::distance(centre, point) <= kHandleRadius) return Grip{Grip::Kind::kEddy, i, centre - point};
  }
  const std::optional<int> obstacle = params.is_3d() ? std::nullopt : obstacle_at(params.obstacles, point);
  if (!obstacle) return std::nullopt;
  return Grip{Grip::Kind::kObstacle, *obstacle, params.obstacles.slots[*obstacle].centre - point};
}

void carry(Params& params, glm::vec2 stage, const Grip& grip, glm::vec2 point) {
  const glm::vec2 place = storable_point(point + grip.offset);
  // The panel may have shortened a list since the press.
  if (grip.kind == Grip::Kind::kEmitter && grip.index < params.emitters.count) {
    params.emitters.slots[grip.index].position = glm::clamp(place / stage, -kFarthestEmitter, 1 + kFarthestEmitter);
  } else if (grip.kind == Grip::Kind::kEddy && grip.index < params.eddies.count) {
    params.eddies.slots[grip.index].centre = place;
  } else if (grip.kind == Grip::Kind::kObstacle && grip.index < params.obstacles.count) {
    params.obstacles.slots[grip.index].centre = place;
  }
}

void shed_pairs(PointerTool& tool, Vortices& vortices, const DragParams& drag, const Camera& camera,
                const Pointer& pointer) {
  const glm::vec3 from = under(camera, pointer.previous);
  const glm::vec3 path = under(camera, pointer.position) - from;
  const float length = glm::length(path);
  if (length < 1e-3f) return;
  const glm::vec3 heading = path / length;
  const float speed = std::min(length, kFastestDrag);
  tool.stir = {from + path, heading * speed, drag.radius};

  const float spacing = std::max(2.5f * drag.radius, length / kMostPairsInATick);
  // The first pair comes as soon as the press has become a drag.
  float along =
      tool.travelled < kClickTravel ? kClickTravel - tool.travelled : std::max(spacing - tool.since_pair, 0.0f);
  tool.since_pair += length;
  for (; along <= length; along += spacing) {
    tool.since_pair = length - along;
    const VortexPair pair{.centre = from + heading * along,
                          .heading = heading,
                          .facing = line_of_sight(camera),
                          .radius = drag.radius,
                          .speed = 0.25f * speed,
                          .rim_speed = drag.strength * (1.5f + 0.3f * speed),
                          .least_grip = 0.2f,
                          .ticks = 130};
    for (const Vortex& vortex : vortex_pair(pair)) vortices.release(vortex);
  }
}

enum TrailPurpose : std::uint32_t { kTrailTraits, kTrailLife, kTrailSize, kTrailAlong, kTrailReach, kTrailAside };

constexpr float kLongestFibre = 6;
constexpr std::size_t kMostCurls = 128;
constexpr float kMostCurlsInATick = 0.7f;
/// In units a tick.
constexpr float kFastestTrail = 2.5f;

}  // namespace

glm::vec2 handle_of(const Emitter& emitter, glm::vec2 stage) {
  return glm::clamp(emitter.position * stage, glm::vec2(kHandleRadius), stage - kHandleRadius);
}

bool PointerTool::step(State& state, Params& params, const Framing& framing, const Pointer& pointer) {
  stir.reset();
  path.reset();
  if (!pointer.present) {
    hover.reset();
    grip.reset();
    return false;
  }
  const Camera camera = params.is_3d() ? framing.orbit_camera(state.tick) : framing.flat_camera();
  hover = on_emitters_plane(camera, pointer.position);
  if (pointer.right_click && !params.is_3d()) toggle_obstacle(params.obstacles, pointer.position);
  if (pointer.pressed()) {
    grip = grip_at(params, state.stage, on_emitters_plane(camera, pointer.previous));
    travelled = since_pair = 0;
    held = 0;
  }
  if (pointer.released() && !grip && travelled < kClickTravel) {
    set_off_blast(state, params, under(camera, pointer.previous), line_of_sight(camera));
  }
  if (!pointer.down) {
    grip.reset();
    return false;
  }
  if (grip) {
    carry(params, state.stage, *grip, *hover);
  } else {
    shed_pairs(*this, state.vortices, params.drag, camera, pointer);
  }
  travelled += glm::length(pointer.motion());
  ++held;
  if (!grip && (travelled >= kClickTravel || held > kClickTicks)) {
    path = {in_front(camera, pointer.previous), in_front(camera, pointer.position), line_of_sight(camera),
            params.drag.radius};
  }
  return grip.has_value();
}

void PointerSmoke::allocate() {
  puffs_.resize(kMostPuffs);
  movers_.resize(kMostPuffs);
  curls_.resize(kMostCurls);
  centres_.resize(kMostCurls);
  samples_.reserve(kMostCurls + Vortices::kMostCarried + Eddies{}.slots.size() + Vortices::kMostLoose);
}

void PointerSmoke::lay(const Params& params, const DragPath& path, std::span<const ShapeSource> sources) {
  if (puffs_.empty()) allocate();
  const float width = path.width;
  const float length = glm::distance(path.from, path.to);
  // Smoke rises from a pointer at rest, as from a chimney.
  const glm::vec3 up = glm::cross(glm::normalize(glm::cross({0, 1, 0}, path.facing)), path.facing);
  const glm::vec3 velocity = clamp_speed((path.to - path.from) * 0.2f, kFastestTrail) + up * (1.6f / (1 + length / 3));
  const glm::vec3 heading = length > 1 ? (path.to - path.from) / length : up;
  const float wanted = 16 + 140 * length / width;
  const float count = std::min(wanted, float{kMostPuffsInATick});
  // A fast drag runs short of puffs, and makes up for it with larger ones.
  const float radius = 0.23f * width * std::min(std::sqrt(wanted / count), 2.0f);
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const Random random(seed_, puffs_laid_++);
    const float offset = std::sqrt(random.unit(kTrailReach));
    const glm::vec3 aside = random_direction(random, kTrailAside, params.is_3d()) * offset;
    movers_.place(next_, glm::mix(path.from, path.to, random.unit(kTrailAlong)) + aside * (0.92f * width),
                  velocity * (1.2f - 0.7f * offset) + aside * 0.3f);
    puffs_[next_] = {.life = {.length = static_cast<std::int32_t>(kLongestLife * random.between(kTrailLife, 0.6f, 1))},
                     .traits = random.bits(kTrailTraits),
                     .first_radius = radius * random.between(kTrailSize, 0.6f, 1.4f),
                     .offset = offset,
                     .fibre = heading,
                     .colour = colour_near(sources, movers_.position(next_))};
    used_ = std::max(used_, next_ + 1);
    next_ = (next_ + 1) % kMostPuffs;
  }
  if (remaining_ == 0) curl_due_ = 1;
  remaining_ = kLongestLife;
  lay_curls(params, path, heading, velocity);
}

// Curls are small vortices on alternate sides of the trail, which turn as the shear there would turn them.
void PointerSmoke::lay_curls(const Params& params, const DragPath& path, glm::vec3 heading, glm::vec3 velocity) {
  const float width = path.width;
  curl_due_ += std::min(0.07f + glm::distance(path.from, path.to) / (2.1f * width), kMostCurlsInATick);
  if (curl_due_ < 1) return;
  curl_due_ -= 1;
  const Random random(seed_, curls_laid_, 1);
  const float side = curls_laid_ % 2 == 0 ? 1 : -1;
  const std::size_t slot = curls_laid_++ % kMostCurls;
  const float radius = 0.95f * width * random.between(kTrailSize, 0.55f, 1.45f);
  const glm::vec3 tilt = params.is_3d() ? 0.4f * random_direction(random, kTrailAside, true) : glm::vec3(0);
  const float spin = std::min(6.2f * params.drag.strength / radius, kFastestSpin);
  centres_.place(slot,
                 path.to + glm::cross(path.facing, heading) * (side * width * random.between(kTrailReach, 0.4f, 1.1f)),
                 velocity * 0.7f);
  curls_[slot] = {.spin = (path.facing + tilt) * (side * spin), .radius = radius, .age = 0};
}

void PointerSmoke::sample_vortices(const Vortices& shared) {
  samples_.clear();
  for (std::size_t i = 0; i < kMostCurls; ++i) {
    Curl& curl = curls_[i];
    if (curl.age == kLongestLife) continue;
    const float lived = static_cast<float>(++curl.age) / kLongestLife;
    const float swell = 1 + 0.7f * lived;
    samples_.push_back({.position = centres_.position(i),
                        .spin = curl.spin / swell,
                        .scale = curl.radius * curl.radius * swell * swell,
                        .gain = (1 - lived) * (1 - lived)});
  }
  for (VortexSample vortex : shared.samples()) {
    vortex.gain *= 0.5f;
    samples_.push_back(vortex);
  }
}

// x += v + Σ w · ω × r, over the curls and the shared vortices. v is damped and blown as any puff's is. The sum has no
// divergence and no inertia, so it winds the trail into spirals where the vortex blend would fling it out.
Batch PointerSmoke::move(const State& state, const Params& params, const Air& air, const MoverBlock& block) const {
  Batch whirled{};
  blow(air, block);
  std::visit([&](const auto& kind) { kind.stir(params, block); }, state.turbulence);
  induce(samples_, Weighting::kInverseFourth, {block.position, whirled, nullptr, block.count, block.is_3d});
  for (std::size_t i = 0; i < block.count; ++i) {
    for (int axis = 0; axis < params.dimensions(); ++axis) block.position[axis][i] += whirled.get(i)[axis];
  }
  travel(air, 0, 0.7f, block);
  return whirled;
}

// fibre += (fibre · grad) u, found by moving a second point that stands a little way along it.
void PointerSmoke::move_puffs(const State& state, const Params& params, const Air& air, std::size_t first,
                              std::size_t count) {
  const std::span batch = std::span(puffs_).subspan(first, count);
  if (std::ranges::none_of(batch, &Puff::alive)) return;
  MoverBatch tips;
  for (std::size_t i = 0; i < count; ++i) {
    batch[i].motion = -position(first + i);
    tips.position.set(i, position(first + i) + batch[i].fibre);
    tips.velocity.set(i, movers_.velocity(first + i));
  }
  const Batch whirled = move(state, params, air, movers_.block(first, first + count, params.is_3d()));
  move(state, params, air, tips.block(count, params.is_3d()));
  for (std::size_t i = 0; i < count; ++i) {
    Puff& puff = batch[i];
    puff.fibre = clamp_speed(tips.position.get(i) - position(first + i), kLongestFibre);
    // Adams–Bashforth: with Euler's step alone, every curl would be hollow.
    const glm::vec3 bend = (whirled.get(i) - puff.whirled) * (puff.life.age > 0 ? 0.5f : 0);
    movers_.place(first + i, position(first + i) + bend, movers_.velocity(first + i));
    puff.whirled = whirled.get(i);
    puff.motion += position(first + i);
    puff.life.age += puff.alive() ? 1 : 0;
  }
}

void PointerSmoke::step(const State& state, const Params& params, const Air& air, const std::optional<DragPath>& path) {
  if (path && params.trails_puffs()) lay(params, *path, state.shapes.sources());
  if (remaining_ == 0) return;
  sample_vortices(state.vortices);
  for_each_batch(0, kMostCurls, [&](std::size_t first, std::size_t count) {
    move(state, params, air, centres_.block(first, first + count, params.is_3d()));
  });
  parallel_for(used_, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for_each_batch(begin, end,
                   [&](std::size_t first, std::size_t count) { move_puffs(state, params, air, first, count); });
  });
  if (--remaining_ == 0) used_ = next_ = 0;
}

}  // namespace whorl::smoke
