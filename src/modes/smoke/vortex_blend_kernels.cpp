// The vortex blend (Volynskov, "Adding Turbulence to a Particle System"):  v += w · (V + ω × r − p |ω| r⊥ − v)
//   v is a puff's velocity, and r its offset from a vortex that moves at V and spins at ω. r⊥ is the part of r across
//   the vortex's axis, and p is the pull toward that axis. The weight is w = gain · falloff(r² / scale).
#include <algorithm>
#include <glm/geometric.hpp>

#include "modes/smoke/vortex_blend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "modes/smoke/vortex_blend_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::smoke::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

namespace {

/// What a vortex's weight needs, worked out once.
struct Falloff {
  float gain, scale, gain_times_scale, per_scale;

  static Falloff of(float gain, float scale) { return {gain, scale, gain * scale, 1 / scale}; }
};

template <Weighting kWeighting>
HWY_INLINE Floats weight_of(const Falloff& falloff, Floats distance_squared) {
  if constexpr (kWeighting == Weighting::kInverseSquare) {
    return splat(falloff.gain_times_scale) / (splat(falloff.scale) + distance_squared);
  }
  const Floats gain = splat(falloff.gain);
  const Floats q = distance_squared * splat(falloff.per_scale);
  if constexpr (kWeighting == Weighting::kInverseFourth) return gain / (splat(1) + q * q);
  if constexpr (kWeighting == Weighting::kGaussian) {
    // Cut off where it is far too small to matter, before its products become denormal.
    return hn::IfThenElseZero(q < splat(30), gain * exp(lesser(q, splat(30)) * splat(-0.69314718f)));
  }
  const Floats root = greater(splat(1) - q * splat(0.29289322f), splat(0));
  return gain * root * root;
}

/// V + ω × r: the velocity at an offset r in a vortex that turned as a rigid body. In 2D, ω lies along z.
template <int D>
HWY_INLINE FloatsN<D> rigid_velocity(FloatsN<D> drift, FloatsN<D> spin, FloatsN<D> r) {
  if constexpr (D == 3) return drift + cross(spin, r);
  return {drift.x - spin.z * r.y, drift.y + spin.z * r.x, drift.z};
}

/// One vector of movers, held in registers. A plain blend has no pull and no spin.
template <int D, bool kPlain>
struct Lanes {
  using V = FloatsN<D>;
  V position, velocity;
  Floats spin;

  HWY_INLINE Lanes(const MoverBlock& movers, std::size_t i)
      : position(V::at(movers.position, i)), velocity(V::at(movers.velocity, i)), spin(load(movers.spin + i)) {}

  /// Blends toward a vortex whose centre is `r` behind. `pull` is in 1/tick.
  HWY_INLINE void follow(V r, V drift, V omega, V axis, Floats pull, Floats weight, float spin_share) {
    V target = rigid_velocity(drift, omega, r);
    if constexpr (!kPlain) {
      target = target - (D == 3 ? r - axis * dot(axis, r) : r) * pull;
      spin = lerp(spin, omega.z, weight * splat(spin_share));
    }
    velocity = velocity + (target - velocity) * weight;
  }

  HWY_INLINE void put(const MoverBlock& movers, std::size_t i) const {
    velocity.put(movers.velocity, i);
    if constexpr (!kPlain) store(flush_tiny(spin), movers.spin + i);
  }
};

struct ReadyVortex {
  glm::vec3 position, velocity, spin, axis;
  float pull;
  Falloff falloff;
};

template <Weighting kWeighting, typename... Group>
HWY_INLINE void follow_all(std::span<const ReadyVortex> vortices, float spin_share, Group&... group) {
  for (const ReadyVortex& vortex : vortices) {
    const auto follow = [&]<typename L>(L& lanes) HWY_ATTR {
      using V = typename L::V;
      const V r = lanes.position - V::all(vortex.position);
      lanes.follow(r, V::all(vortex.velocity), V::all(vortex.spin), V::all(vortex.axis), splat(vortex.pull),
                   weight_of<kWeighting>(vortex.falloff, dot(r, r)), spin_share);
    };
    (follow(group), ...);
  }
}

// Each blend depends on the one before, so two SIMD vectors are interleaved to hide that latency. More would not fit
// the registers.
template <Weighting kWeighting, int D, bool kPlain>
HWY_FLATTEN void blend_ready(std::span<const ReadyVortex> vortices, float spin_share, const MoverBlock& movers) {
  std::size_t i = 0;
  for (; i + kLanes < movers.count; i += 2 * kLanes) {
    Lanes<D, kPlain> first(movers, i);
    Lanes<D, kPlain> second(movers, i + kLanes);
    follow_all<kWeighting>(vortices, spin_share, first, second);
    first.put(movers, i);
    second.put(movers, i + kLanes);
  }
  if (i >= movers.count) return;
  Lanes<D, kPlain> last(movers, i);
  follow_all<kWeighting>(vortices, spin_share, last);
  last.put(movers, i);
}

template <Weighting kWeighting>
void blend_all(std::span<const VortexSample> vortices, const Blend& blend, const MoverBlock& movers) {
  const bool plain = blend.pull == 0 && blend.spin == 0;
  const auto kernel = movers.is_3d ? blend_ready<kWeighting, 3, false>
                      : plain      ? blend_ready<kWeighting, 2, true>
                                   : blend_ready<kWeighting, 2, false>;
  std::array<ReadyVortex, 64> ready;
  for (std::size_t first = 0; first < vortices.size(); first += ready.size()) {
    const std::size_t count = std::min(ready.size(), vortices.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [position, velocity, spin, scale, gain] = vortices[first + i];
      const float rate = glm::length(spin);
      ready[i] = {position, velocity, spin, rate > 0 ? spin / rate : spin, blend.pull * rate, Falloff::of(gain, scale)};
    }
    kernel({ready.data(), count}, blend.spin, movers);
  }
}

template <Weighting kWeighting>
void blend_own(const OwnVortices& own, const Blend& blend, const MoverBlock& movers) {
  using V = Floats3;
  const V axis = V::all(own.axis);
  const Falloff falloff = Falloff::of(1, own.scale);
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    Lanes<3, false> lanes(movers, i);
    const V r = lanes.position - V::at(own.centres.position, i);
    const Floats rate = load(own.centres.spin + i);
    lanes.follow(r, V::at(own.centres.velocity, i), axis * rate, axis, hn::Abs(rate) * splat(blend.pull),
                 weight_of<kWeighting>(falloff, dot(r, r)) * load(own.gains + i), blend.spin);
    lanes.put(movers, i);
  }
}

// v = Σ w · ω × r
template <Weighting kWeighting>
void induce_all(std::span<const VortexSample> vortices, const MoverBlock& movers) {
  using V = Floats3;
  const V zero = V::all(glm::vec3(0));
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    const V position = V::at(movers.position, i);
    V sum = zero;
    for (const VortexSample& vortex : vortices) {
      const V r = position - V::all(vortex.position);
      sum = sum + rigid_velocity(zero, V::all(vortex.spin), r) *
                      weight_of<kWeighting>(Falloff::of(vortex.gain, vortex.scale), dot(r, r));
    }
    sum.put(movers.velocity, i);
  }
}

struct BlendKernels {
  decltype(&blend_all<Weighting::kCompact>) blend;
  decltype(&blend_own<Weighting::kCompact>) own;
  decltype(&induce_all<Weighting::kCompact>) induce;
};

template <Weighting... kWeightings>
constexpr std::array kKernelsFor = {
    BlendKernels{blend_all<kWeightings>, blend_own<kWeightings>, induce_all<kWeightings>}...};

const BlendKernels& kernels(Weighting weighting) {
  using enum Weighting;
  return kKernelsFor<kInverseSquare, kInverseFourth, kGaussian, kCompact>[static_cast<std::size_t>(weighting)];
}

}  // namespace

void blend_kernel(std::span<const VortexSample> vortices, const Blend& blend, const MoverBlock& movers) {
  kernels(blend.weighting).blend(vortices, blend, movers);
}

void own_kernel(const OwnVortices& own, const Blend& blend, const MoverBlock& movers) {
  kernels(blend.weighting).own(own, blend, movers);
}

void induce_kernel(std::span<const VortexSample> vortices, Weighting weighting, const MoverBlock& movers) {
  kernels(weighting).induce(vortices, movers);
}

}  // namespace whorl::smoke::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::smoke {

HWY_EXPORT(blend_kernel);
HWY_EXPORT(own_kernel);
HWY_EXPORT(induce_kernel);

void blend_toward(std::span<const VortexSample> vortices, const Blend& blend, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(blend_kernel)(vortices, blend, movers);
}

void blend_toward(const OwnVortices& own, const Blend& blend, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(own_kernel)(own, blend, movers);
}

void induce(std::span<const VortexSample> vortices, Weighting weighting, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(induce_kernel)(vortices, weighting, movers);
}

}  // namespace whorl::smoke
#endif
