#include <algorithm>
#include <glm/geometric.hpp>

#include "particles/wheels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/wheel_kernels.cpp"
#include <hwy/foreach_target.h>

#include "particles/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {
namespace {

/// What a wheel's weight needs, worked out once.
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

/// One vector of movers, held in registers. A plain blend has no pull and no spin.
template <bool kDeep, bool kPlain>
struct Lanes {
  using V = Vectors<kDeep>;
  V position, velocity;
  Floats spin;

  HWY_INLINE Lanes(const MoverBlock& movers, std::size_t i)
      : position(V::at(movers.position, i)), velocity(V::at(movers.velocity, i)), spin(load(movers.spin + i)) {}

  /// Blends toward a wheel whose centre is `r` behind. `pull` is in 1/tick.
  HWY_INLINE void follow(V r, V drift, V wheel_spin, V axis, Floats pull, Floats weight, float spin_share) {
    V target = wheel_spin.turn(r, drift);
    if constexpr (!kPlain) {
      target = target - (kDeep ? r - axis * axis.dot(r) : r) * pull;
      spin = lerp(spin, wheel_spin.z, weight * splat(spin_share));
    }
    velocity = velocity + (target - velocity) * weight;
  }

  HWY_INLINE void put(const MoverBlock& movers, std::size_t i) const {
    velocity.put(movers.velocity, i);
    if constexpr (!kPlain) store(flush_tiny(spin), movers.spin + i);
  }
};

struct ReadyWheel {
  glm::vec3 position, velocity, spin, axis;
  float pull;
  Falloff falloff;
};

template <Weighting kWeighting, typename... Group>
HWY_INLINE void follow_all(std::span<const ReadyWheel> wheels, float spin_share, Group&... group) {
  for (const ReadyWheel& wheel : wheels) {
    const auto follow = [&]<typename L>(L& lanes) HWY_ATTR {
      using V = typename L::V;
      const V r = lanes.position - V::all(wheel.position);
      lanes.follow(r, V::all(wheel.velocity), V::all(wheel.spin), V::all(wheel.axis), splat(wheel.pull),
                   weight_of<kWeighting>(wheel.falloff, r.dot(r)), spin_share);
    };
    (follow(group), ...);
  }
}

// Each blend waits for the last, so two vectors go through the wheels together. More would not fit the registers.
template <Weighting kWeighting, bool kDeep, bool kPlain>
HWY_FLATTEN void blend_ready(std::span<const ReadyWheel> wheels, float spin_share, const MoverBlock& movers) {
  std::size_t i = 0;
  for (; i + kLanes < movers.count; i += 2 * kLanes) {
    Lanes<kDeep, kPlain> first(movers, i);
    Lanes<kDeep, kPlain> second(movers, i + kLanes);
    follow_all<kWeighting>(wheels, spin_share, first, second);
    first.put(movers, i);
    second.put(movers, i + kLanes);
  }
  if (i >= movers.count) return;
  Lanes<kDeep, kPlain> last(movers, i);
  follow_all<kWeighting>(wheels, spin_share, last);
  last.put(movers, i);
}

template <Weighting kWeighting>
void blend_all(std::span<const Wheel> wheels, const Blend& blend, const MoverBlock& movers) {
  const bool plain = blend.pull == 0 && blend.spin == 0;
  const auto kernel = movers.deep ? blend_ready<kWeighting, true, false>
                      : plain     ? blend_ready<kWeighting, false, true>
                                  : blend_ready<kWeighting, false, false>;
  std::array<ReadyWheel, 64> ready;
  for (std::size_t first = 0; first < wheels.size(); first += ready.size()) {
    const std::size_t count = std::min(ready.size(), wheels.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [position, velocity, spin, scale, gain] = wheels[first + i];
      const float rate = glm::length(spin);
      ready[i] = {position, velocity, spin, rate > 0 ? spin / rate : spin, blend.pull * rate, Falloff::of(gain, scale)};
    }
    kernel({ready.data(), count}, blend.spin, movers);
  }
}

template <Weighting kWeighting>
void blend_own(const OwnWheels& own, const Blend& blend, const MoverBlock& movers) {
  using V = Vectors<true>;
  const V axis = V::all(own.axis);
  const Falloff falloff = Falloff::of(1, own.scale);
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    Lanes<true, false> lanes(movers, i);
    const V r = lanes.position - V::at(own.centres.position, i);
    const Floats rate = load(own.centres.spin + i);
    lanes.follow(r, V::at(own.centres.velocity, i), axis * rate, axis, hn::Abs(rate) * splat(blend.pull),
                 weight_of<kWeighting>(falloff, r.dot(r)) * load(own.gains + i), blend.spin);
    lanes.put(movers, i);
  }
}

template <Weighting kWeighting>
void induce_all(std::span<const Wheel> wheels, const MoverBlock& movers) {
  using V = Vectors<true>;
  const V zero = V::all(glm::vec3(0));
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    const V position = V::at(movers.position, i);
    V sum = zero;
    for (const Wheel& wheel : wheels) {
      const V r = position - V::all(wheel.position);
      sum = sum +
            V::all(wheel.spin).turn(r, zero) * weight_of<kWeighting>(Falloff::of(wheel.gain, wheel.scale), r.dot(r));
    }
    sum.put(movers.velocity, i);
  }
}

struct WheelKernels {
  decltype(&blend_all<Weighting::kCompact>) blend;
  decltype(&blend_own<Weighting::kCompact>) own;
  decltype(&induce_all<Weighting::kCompact>) induce;
};

template <Weighting... kWeightings>
constexpr std::array kKernelsFor = {
    WheelKernels{blend_all<kWeightings>, blend_own<kWeightings>, induce_all<kWeightings>}...};

const WheelKernels& kernels(Weighting weighting) {
  using enum Weighting;
  return kKernelsFor<kInverseSquare, kInverseFourth, kGaussian, kCompact>[static_cast<std::size_t>(weighting)];
}

}  // namespace

void blend_kernel(std::span<const Wheel> wheels, const Blend& blend, const MoverBlock& movers) {
  kernels(blend.weighting).blend(wheels, blend, movers);
}

void own_kernel(const OwnWheels& own, const Blend& blend, const MoverBlock& movers) {
  kernels(blend.weighting).own(own, blend, movers);
}

void induce_kernel(std::span<const Wheel> wheels, Weighting weighting, const MoverBlock& movers) {
  kernels(weighting).induce(wheels, movers);
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(blend_kernel);
HWY_EXPORT(own_kernel);
HWY_EXPORT(induce_kernel);

void blend_toward(std::span<const Wheel> wheels, const Blend& blend, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(blend_kernel)(wheels, blend, movers);
}

void blend_toward(const OwnWheels& own, const Blend& blend, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(own_kernel)(own, blend, movers);
}

void induce(std::span<const Wheel> wheels, Weighting weighting, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(induce_kernel)(wheels, weighting, movers);
}

}  // namespace whorl
#endif
