#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "modes/swirl/sprites.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "modes/swirl/swirl_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::swirl::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

namespace {

using V = Floats2;

/// `size`, `-size` or `tie`, as `side` is above, below or at zero.
HWY_INLINE Floats signed_by(Floats side, Floats size, Floats tie) {
  return hn::IfThenElse(side > splat(0), size, hn::IfThenElse(side < splat(0), hn::Neg(size), tie));
}

/// The script compares heights with where the pointer was, keeps the last impulse on a tie, flips whichever it has for
/// a move to the right, and gives none for a move straight up or down.
HWY_INLINE Floats script_impulse(const Sweep& sweep, Floats y, Floats size, Floats last) {
  if (sweep.motion.x == 0) return splat(0);
  const Floats impulse = signed_by(y - splat(sweep.previous_y), size, last);
  return sweep.motion.x > 0 ? hn::Neg(impulse) : impulse;
}

/// Each wave is a shear, which keeps areas exactly. So they are taken one after another: Euler's step along their sum
/// would slowly empty every eddy.
HWY_INLINE V drift_in(std::span<const Wave> waves, V place) {
  V moved = V::all(glm::vec2(0));
  for (const Wave& wave : waves) {
    moved = moved + V::all(wave.amplitude) * sin(dot(place + moved, V::all(wave.k)) + splat(wave.phase));
  }
  return moved;
}

/// Snaps a sprite that is nearly home, since the distance would otherwise never reach 0.
HWY_INLINE void settle(V& drift, V& shift) {
  const Mask still = hn::And(dot(shift, shift) < splat(1e-3f), dot(drift, drift) < splat(1e-6f));
  const Floats kept = hn::IfThenZeroElse(still, splat(1));
  drift = drift * kept;
  shift = shift * kept;
}

/// The multiple of the wrapping box's size to subtract from a place, to bring it inside.
HWY_INLINE V overshoot(const Forces& forces, V place) {
  const V inside = place - V::all(forces.wrap_corner);
  const V size = V::all(forces.wrap_size);
  return {hn::Floor(inside.x / size.x) * size.x, hn::Floor(inside.y / size.y) * size.y, splat(0)};
}

HWY_INLINE V held_near(V shift) {
  const Floats farthest = splat(kFarthestPointer);
  return {clamp(shift.x, hn::Neg(farthest), farthest), clamp(shift.y, hn::Neg(farthest), farthest), splat(0)};
}

}  // namespace

// The swirl (Mitchell 1999). The pointer moves by P in a tick, at a distance d from a sprite, to which the softening
// is added. With the friction a:
//   drift = a · drift + push · P / d          shift = (shift + drift) (1 − elasticity)
//   rate = a · rate ± spin · |P| / d          angle += rate
//   position = home + a · shift + radius · rate · (sin angle, cos angle)
// The sign is that of the side on which the pointer passes. The terms in P are summed over the pointers.
void step_kernel(const Forces& forces, std::size_t begin, std::size_t end, Sprites& sprites) {
  const Response response = forces.response;
  const bool as_script = response.rule == SpinRule::kScript;
  const Floats friction = splat(response.friction);
  const std::span<const Sweep> sweeps = forces.sweeps.items();
  std::array<float, kMostPointers> speeds{}, first_angles{};
  for (std::size_t k = 0; k < sweeps.size(); ++k) {
    speeds[k] = glm::length(sweeps[k].motion);
    // The script starts every loop straight down, which suits a move to the left. This turns that with the pointer.
    if (!as_script && speeds[k] > 0) first_angles[k] = portable::atan2(sweeps[k].motion.y, -sweeps[k].motion.x);
  }

  const Vectors homes = sprites.home.from(0), offsets = sprites.offset.from(0), motions = sprites.motion.from(0);
  const Vectors drifts = sprites.drift.from(0), shifts = sprites.shift.from(0);
  for (std::size_t i = begin; i < end; i += kLanes) {
    const V home = V::at(homes, i);
    const V last_offset = V::at(offsets, i);
    const V position = home + last_offset;
    V drift = V::at(drifts, i) * friction;
    Floats impulse = splat(0), first_angle = splat(0), strongest = splat(0);
    for (std::size_t k = 0; k < sweeps.size(); ++k) {
      const V motion = V::all(sweeps[k].motion), away = position - V::all(sweeps[k].position);
      const Floats nearness = splat(1) / (length(away) + splat(response.softening));
      drift = motion * (splat(response.push) * nearness) + drift;
      const Floats size = splat(response.spin * speeds[k]) * nearness, felt = splat(speeds[k]) * nearness;
      impulse = impulse + (as_script ? script_impulse(sweeps[k], position.y, size, load(&sprites.impulse[i]))
                                     : signed_by(motion.y * away.x - motion.x * away.y, size, splat(0)));
      // A new loop follows the pointer that the sprite feels most.
      first_angle = hn::IfThenElse(felt >= strongest, splat(first_angles[k]), first_angle);
      strongest = hn::Max(strongest, felt);
    }
    drift = flush_tiny(drift);
    V shift = (V::at(shifts, i) + drift) * splat(1 - response.elasticity);
    if (response.elasticity > 0 && forces.waves.empty()) settle(drift, shift);
    shift =
        held_near(shift + drift_in(forces.waves, home + shift * friction) * splat(forces.current / response.friction));

    const Floats last_rate = load(&sprites.rate[i]);
    const Floats rate = last_rate + impulse + load(&sprites.temper[i]) * splat(forces.fizz);
    const Floats radius = rate * splat(response.radius);
    const Mask stops = hn::Abs(radius) < splat(response.least_radius);
    Floats angle = hn::IfThenElse(last_rate == splat(0), first_angle, load(&sprites.angle[i])) + rate;
    angle = hn::IfThenElse(stops, first_angle, angle - nearest(angle * splat(1 / kTau)) * splat(kTau));

    V offset = V{sin(angle), cos(angle), splat(0)} * radius + shift * friction;
    (offset - last_offset).put(motions, i);
    if (forces.wrap_size.x > 0) {
      const V boxes = overshoot(forces, home + offset);
      offset = offset - boxes;
      shift = shift - boxes * splat(1 / response.friction);
    }
    offset.put(offsets, i);
    drift.put(drifts, i);
    shift.put(shifts, i);
    store(impulse, &sprites.impulse[i]);
    store(angle, &sprites.angle[i]);
    store(hn::IfThenZeroElse(stops, rate * friction), &sprites.rate[i]);
  }
}

// A sprite at a distance d < clearance from the rim moves by (clearance − d) along the normal.
void outside_kernel(const Shape& shape, float friction, std::size_t begin, std::size_t end, Sprites& sprites) {
  constexpr float kClearance = 3;
  for (std::size_t first = begin; first < end; first += kBatch) {
    const std::size_t count = std::min(kBatch, end - first);
    Batch places;
    for (std::size_t i = 0; i < count; i += kLanes)
      (V::at(sprites.home.from(first), i) + V::at(sprites.offset.from(first), i)).put(places, i);
    const auto push_out = [&](std::size_t i, float distance, glm::vec2 slope) {
      const std::size_t slot = first + i;
      const glm::vec3 out(unit_or(slope, {1, 0}) * (kClearance - distance), 0), motion = sprites.motion.get(slot);
      sprites.offset.set(slot, sprites.offset.get(slot) + out);
      sprites.shift.set(slot, sprites.shift.get(slot) + out / friction);
      // The push must not lengthen the tick's motion, or a sprite that was deep inside would draw a long trail.
      sprites.motion.set(slot, clamp_speed(motion + out, glm::length(motion) + 1e-3f));
    };
    if (shape.figure) for_points_near(shape, places, count, kClearance, push_out);
    for (std::size_t i = 0; i < count && !shape.figure; ++i) {
      const glm::vec2 place(places.x[i], places.y[i]);
      if (shape.contains(place, kClearance)) push_out(i, shape.distance(place), place - shape.centre);
    }
  }
}

}  // namespace whorl::swirl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::swirl {

HWY_EXPORT(step_kernel);
HWY_EXPORT(outside_kernel);

void keep_outside(const Shape& shape, float friction, std::size_t begin, std::size_t end, Sprites& sprites) {
  HWY_DYNAMIC_DISPATCH(outside_kernel)(shape, friction, begin, end, sprites);
}

void step_sprites(const Forces& forces, std::size_t begin, std::size_t end, Sprites& sprites) {
  HWY_DYNAMIC_DISPATCH(step_kernel)(forces, begin, end, sprites);
}

}  // namespace whorl::swirl
#endif
