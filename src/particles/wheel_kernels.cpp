#include <glm/geometric.hpp>

#include "particles/wheels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/wheel_kernels.cpp"
#include <hwy/foreach_target.h>

#include "particles/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {
namespace {

template <Weighting kWeighting>
HWY_INLINE Floats weight_of(const Wheel& wheel, Floats distance_squared) {
  if constexpr (kWeighting == Weighting::kInverseSquare) {
    return splat(wheel.gain * wheel.scale) / (splat(wheel.scale) + distance_squared);
  }
  const Floats q = distance_squared * splat(1 / wheel.scale);
  if constexpr (kWeighting == Weighting::kInverseFourth) return splat(wheel.gain) / (splat(1) + q * q);
  if constexpr (kWeighting == Weighting::kGaussian) {
    // Cut off where it is far too small to matter, before its products become denormal.
    return hn::IfThenElseZero(q < splat(30), splat(wheel.gain) * exp(lesser(q, splat(30)) * splat(-0.69314718f)));
  }
  const Floats root = greater(splat(1) - q * splat(0.29289322f), splat(0));
  return splat(wheel.gain) * root * root;
}

/// Blends the velocities at `i` toward a wheel whose centre is `r` behind them. `pull` is in 1/tick.
template <bool kDeep, bool kPlain, typename V = Vectors<kDeep>>
HWY_INLINE void follow(V r, V drift, V spin, V axis, Floats pull, Floats weight, float spin_share,
                       const MoverBlock& movers, std::size_t i) {
  V target = spin.turn(r, drift);
  if constexpr (!kPlain) {
    target = target - (kDeep ? r - axis * axis.dot(r) : r) * pull;
    store(lerp(load(movers.spin + i), spin.z, weight * splat(spin_share)), movers.spin + i);
  }
  const V velocity = V::at(movers.velocity, i);
  (velocity + (target - velocity) * weight).put(movers.velocity, i);
}

// The wheels are the outer loop: a block stays in the first-level cache, and no pass of the inner loop waits for the
// last. The arguments are copies, so that the compiler knows that no store changes them.
template <Weighting kWeighting, bool kDeep, bool kPlain>
void blend_one(const Wheel wheel, const Blend blend, const MoverBlock movers) {
  using V = Vectors<kDeep>;
  const float rate = kPlain ? 0 : glm::length(wheel.spin);
  const V axis = V::all(rate > 0 ? wheel.spin / rate : glm::vec3(0));
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    const V r = V::at(movers.position, i) - V::all(wheel.position);
    follow<kDeep, kPlain>(r, V::all(wheel.velocity), V::all(wheel.spin), axis, splat(blend.pull * rate),
                          weight_of<kWeighting>(wheel, r.dot(r)), blend.spin, movers, i);
  }
}

template <Weighting kWeighting>
void blend_own(const OwnWheels& own, const Blend& blend, const MoverBlock& movers) {
  using V = Vectors<true>;
  const V axis = V::all(own.axis);
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    const V r = V::at(movers.position, i) - V::at(own.centres.position, i);
    const Floats rate = load(own.centres.spin + i);
    follow<true, false>(r, V::at(own.centres.velocity, i), axis * rate, axis, hn::Abs(rate) * splat(blend.pull),
                        weight_of<kWeighting>({.scale = own.scale}, r.dot(r)) * load(own.gains + i), blend.spin, movers,
                        i);
  }
}

template <Weighting kWeighting>
void blend_all(std::span<const Wheel> wheels, const Blend& blend, const MoverBlock& movers) {
  const bool plain = blend.pull == 0 && blend.spin == 0;
  const auto one = movers.deep ? blend_one<kWeighting, true, false>
                   : plain     ? blend_one<kWeighting, false, true>
                               : blend_one<kWeighting, false, false>;
  for (const Wheel& wheel : wheels) one(wheel, blend, movers);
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
      sum = sum + V::all(wheel.spin).turn(r, zero) * weight_of<kWeighting>(wheel, r.dot(r));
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
