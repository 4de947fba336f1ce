#include "particles/air.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/air_kernels.cpp"
#include <hwy/foreach_target.h>

#include "particles/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {
namespace {

/// What a disc adds to a uniform stream in potential flow: a doublet.
template <typename V>
HWY_INLINE V parting(const Body& body, glm::vec3 wind, V position) {
  const V r = position - V::all(body.centre);
  const V stream = V::all(wind - body.velocity);
  const Floats radius_squared = splat(body.radius * body.radius);
  const Floats inverse = splat(1) / greater(r.dot(r), radius_squared);
  return (stream - r * (splat(2) * stream.dot(r) * inverse)) * (radius_squared * inverse);
}

template <typename V>
HWY_INLINE V push_of(const Shock& shock, V position) {
  constexpr float kPeak = 0.3248f;  // Of s / (1 + s²)².
  const V s = (position - V::all(shock.centre)) * splat(1 / shock.radius);
  const Floats falloff = splat(1) + s.dot(s);
  return s * (splat(shock.push / kPeak) / (falloff * falloff));
}

template <typename V>
void blow_all(const Air& air, const MoverBlock& movers) {
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    const V position = V::at(movers.position, i);
    V wind = V::all(air.wind);
    for (const Body& body : air.bodies) wind = wind + parting(body, air.wind, position);
    V velocity = V::at(movers.velocity, i) * splat(air.damping) + wind * splat(1 - air.damping);
    velocity.y += splat(air.gravity);
    for (const Shock& shock : air.shocks) velocity = velocity + push_of(shock, position);
    velocity.flushed().put(movers.velocity, i);
  }
}

template <typename V>
HWY_INLINE void keep_outside(const Body& body, float margin, float bounce, V& position, V& velocity) {
  const Floats reach = splat(body.radius + margin);
  V r = position - V::all(body.centre);
  // A point at the very centre leaves to the right.
  r.x = hn::IfThenElse(r.dot(r) < splat(1e-12f), splat(1e-3f), r.x);
  const Floats distance = hn::Sqrt(r.dot(r));
  const V outward = r * (splat(1) / distance);
  const Floats approach = lesser((velocity - V::all(body.velocity)).dot(outward), splat(0));
  position = position + outward * greater(reach - distance, splat(0));
  velocity = velocity - outward * hn::IfThenElseZero(distance < reach, approach * splat(1 + bounce));
}

template <typename V>
void travel_all(const Air& air, float margin, float bounce, const MoverBlock& movers) {
  for (std::size_t i = 0; i < movers.count; i += kLanes) {
    V velocity = V::at(movers.velocity, i);
    V position = V::at(movers.position, i) + velocity;
    for (const Body& body : air.bodies) keep_outside(body, margin, bounce, position, velocity);
    if (air.floor) {
      const Floats lowest = splat(*air.floor - margin);
      const Mask hit = hn::And(position.y > lowest, velocity.y > splat(0));
      velocity.y = hn::IfThenElse(hit, velocity.y * splat(-bounce), velocity.y);
      position.y = lesser(position.y, lowest);
    }
    position.put(movers.position, i);
    velocity.put(movers.velocity, i);
  }
}

}  // namespace

void blow_kernel(const Air& air, const MoverBlock& movers) {
  (movers.deep ? blow_all<Vectors<true>> : blow_all<Vectors<false>>)(air, movers);
}

void travel_kernel(const Air& air, float margin, float bounce, const MoverBlock& movers) {
  (movers.deep ? travel_all<Vectors<true>> : travel_all<Vectors<false>>)(air, margin, bounce, movers);
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(blow_kernel);
HWY_EXPORT(travel_kernel);

void blow(const Air& air, const MoverBlock& movers) { HWY_DYNAMIC_DISPATCH(blow_kernel)(air, movers); }

void travel(const Air& air, float margin, float bounce, const MoverBlock& movers) {
  HWY_DYNAMIC_DISPATCH(travel_kernel)(air, margin, bounce, movers);
}

}  // namespace whorl
#endif
