#include "modes/smoke/pointer_smoke.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "materials/scatter.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

enum TrailPurpose : std::uint32_t { kTrailTraits, kTrailLife, kTrailSize, kTrailAlong, kTrailReach, kTrailAside };

constexpr float kLongestFibre = 6;
constexpr std::size_t kMostCurls = 128;
constexpr float kMostCurlsInATick = 0.7f;
/// In units a tick.
constexpr float kFastestTrail = 2.5f;

}  // namespace

void PointerSmoke::allocate() {
  puffs_.resize(kMostPuffs);
  movers_.resize(kMostPuffs);
  curls_.resize(kMostCurls);
  centres_.resize(kMostCurls);
  samples_.reserve(kMostCurls + Vortices::kMostCarried + Eddies{}.slots.size() + Vortices::kMostLoose);
}

void PointerSmoke::lay(const Params& params, const DragPath& path, std::span<const ShapeSource> sources) {
  if (puffs_.empty()) allocate();
  const float width = params.drag.radius;
  const float length = glm::distance(path.from, path.to);
  // A pointer at rest is a chimney.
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

// They stand on the two flanks in turn, and turn as the shear there would turn them.
void PointerSmoke::lay_curls(const Params& params, const DragPath& path, glm::vec3 heading, glm::vec3 velocity) {
  const float width = params.drag.radius;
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
