// Strands in a flow with no divergence are evenly spread, so the folds of the cloth are all in how they are lit.
#include "modes/silk/sheen.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "modes/silk/sheen_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::silk::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

HWY_INLINE Floats ease(Floats x) {
  x = hn::Min(hn::Max(x, splat(0)), splat(1));
  return x * x * (splat(3) - (x + x));
}

/// From 0 to 1 as x goes from far below 0 to far above. It spreads a bell curve with an RMS of 1 nearly evenly.
HWY_INLINE Floats squash(Floats x) { return splat(0.5f) + splat(0.6f) * x / hn::Sqrt(splat(1.9f) + x * x); }

/// A smooth wave from 0 up to 1 and back in each whole turn.
HWY_INLINE Floats wave(Floats turns) { return ease(hn::Abs(turns - nearest(turns)) * splat(2)); }

/// Rises through each turn and drops at its end, as a drape comes into the light and then hides the next.
HWY_INLINE Floats drape(Floats turns) {
  const Floats across = turns - nearest(turns) + splat(0.5f);
  return across * across * ease((splat(1) - across) * splat(8));
}

/// Folds of uneven width along the streamlines, with a mean of about 1.
HWY_INLINE Floats ribbons(Floats psi) {
  const Floats turns = psi * splat(1.3f) + wave(psi * splat(0.47f) + splat(0.3f)) * splat(0.4f);
  const Floats broad = drape(turns);
  return broad * (splat(1.2f) + splat(3.2f) * broad) * (splat(0.7f) + splat(1.4f) * wave(turns * splat(4.3f)));
}

/// Gathers the light where the flow spins, from the vorticity over its RMS.
HWY_INLINE Floats eddies(Floats spin) { return splat(0.04f) + splat(3) * spin * spin / (splat(1.5f) + spin * spin); }

/// In 3D, ribbons would hide one another. Only the `share` of strands that were born nearest to a seam are lit.
HWY_INLINE Floats curtains(Floats seam, float share) {
  return share < 1 ? greater(splat(1) - seam * splat(1 / share), splat(0)) * splat(2) : splat(1);
}

/// Streamlines are the contours of ψ, so the velocity gives the slope of a cloth draped over ψ. This is the light that
/// such a cloth sends back, diffuse and glossy (Blinn 1977), with a mean of about 1.
HWY_INLINE Floats satin(Floats vx, Floats vy, glm::vec2 towards_light) {
  const Floats facing = vy * splat(towards_light.x) - vx * splat(towards_light.y);
  const Floats upward = splat(1) / hn::Sqrt(vx * vx + vy * vy + splat(1));
  const Floats diffuse = greater((facing * splat(0.85f) + splat(0.53f)) * upward, splat(0));
  // The floor keeps the sixteenth power clear of denormals, which are slow.
  Floats gloss = greater((facing * splat(0.66f) + splat(0.75f)) * upward, splat(0.05f));
#pragma GCC unroll 4
  for (int squarings = 0; squarings < 4; ++squarings) gloss = gloss * gloss;
  return splat(0.08f) + splat(1.5f) * diffuse * diffuse + splat(4.5f) * gloss;
}

/// Dim for most values of a uniform random number and bright for a few, with a mean of 1.
HWY_INLINE Floats sparkle(Floats gleam) {
  const Floats fourth = (gleam * gleam) * (gleam * gleam);
  return splat(0.2f) + splat(7.2f) * fourth * fourth;
}

/// A batch of strands, as the light sees them.
struct StrandBatch {
  const StrandColumns& columns;
  std::size_t first;
  ConstVectors motion;
  float per_motion;

  [[nodiscard]] HWY_INLINE Floats at(const Column<float>& column, std::size_t i) const {
    return load(&column[first + i]);
  }
  /// Over the typical speed.
  [[nodiscard]] HWY_INLINE Floats velocity(int axis, std::size_t i) const {
    return motion[axis] == nullptr ? splat(0) : load(motion[axis] + i) * splat(per_motion);
  }
  [[nodiscard]] HWY_INLINE Floats speed(std::size_t i) const {
    const Floats x = velocity(0, i), y = velocity(1, i), z = velocity(2, i);
    return hn::Sqrt(x * x + y * y + z * z + splat(1e-6f));
  }
  /// The share of its life. An endless strand stays at a half.
  [[nodiscard]] HWY_INLINE Floats lived(std::size_t i) const {
    const Floats age = hn::ConvertTo(kFloats, hn::LoadU(kInts, &columns.age[first + i]));
    const Floats length = hn::ConvertTo(kFloats, hn::LoadU(kInts, &columns.length[first + i]));
    return hn::IfThenElse(length == splat(kEndless), splat(0.5f), (age + splat(0.5f)) / length);
  }
};

HWY_INLINE Floats hue_of(const StrandBatch& strands, std::size_t i, ColourBy colour, const Shades& shades) {
  switch (colour) {
    case ColourBy::kSpeed: return squash(strands.speed(i) * splat(2) - splat(2));
    case ColourBy::kDirection: return splat(0.42f) + splat(0.36f) * strands.velocity(0, i) / strands.speed(i);
    case ColourBy::kAge: return strands.lived(i);
    case ColourBy::kVorticity: return squash(load(&shades.hue[i]));
    case ColourBy::kStreamline: break;
  }
  // Palettes run from deep to pale, and a pale colour looks muddy when it is dim. So a brighter strand takes a colour
  // further along the palette, and only the brightest reach its end.
  const Floats glow = load(&shades.light[i]);
  const Floats gleam = strands.at(strands.columns.gleam, i);
  return squash(strands.at(strands.columns.psi, i)) * splat(0.42f) +
         (splat(0.5f) + splat(0.3f) * gleam * gleam) * glow / (glow + splat(3)) - splat(0.02f);
}

// A strand's light = folds · sheen · taper · dwell · lift · sparkle. Each factor has a mean of about 1.
void shade(const StrandColumns& columns, std::size_t first, std::size_t count, const Lighting& lighting,
           Shades& shades) {
  const Lighting lit = lighting;
  const StrandBatch strands{columns, first, columns.motion.from(first), lit.per_motion};
  float* const light = shades.light.data();
  for (std::size_t i = 0; i < count; i += kLanes) {
    if (columns.seam.empty()) {
      Floats folded = ribbons(strands.at(columns.psi, i) * splat(lit.picture.pleats));
      if (lit.picture.colour_by == ColourBy::kVorticity) folded = folded * eddies(load(&shades.hue[i]));
      store(lerp(splat(1), folded, splat(lit.picture.folds)), light + i);
    } else {
      store(curtains(strands.at(columns.seam, i), lit.lit_share), light + i);
    }
  }
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats shine = satin(strands.velocity(0, i), strands.velocity(1, i), lit.towards_light);
    store(load(light + i) * lerp(splat(1), shine, splat(lit.picture.sheen)), light + i);
  }
  for (std::size_t i = 0; i < count; i += kLanes)
    store(hue_of(strands, i, lit.picture.colour_by, shades), &shades.hue[i]);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats lived = strands.lived(i), gleam = strands.at(columns.gleam, i);
    const Floats taper = ease(lesser(lived, splat(1) - lived) * splat(4));
    // A slow strand draws less line in a tick. Making up part of that lets the light show where strands pile up.
    const Floats dwell = splat(1.4f) / (splat(0.4f) + strands.speed(i));
    // The low end of a palette is dark, so it gets more light.
    const Floats lift = splat(1.65f) - load(&shades.hue[i]);
    store(load(light + i) * splat(lit.light) * taper * dwell * lift *
              lerp(splat(1), sparkle(gleam), splat(lit.picture.sparkle)),
          light + i);
    store(splat(0.6f) + splat(0.4f) * gleam, &shades.width[i]);
  }
}

HWY_INLINE Bits to_halves(Floats value) {
  const Floats size = hn::Abs(value);
  const Bits sign = hn::And(hn::ShiftRight<16>(hn::BitCast(kBits, value)), splat_bits(0x8000));
  const Bits rounded = hn::BitCast(kBits, hn::Min(size, splat(65504.0f))) + splat_bits(0x1000 - (112U << 23));
  return hn::IfThenElseZero(hn::RebindMask(kBits, size >= splat(0x1p-14f)), hn::Or(sign, hn::ShiftRight<13>(rounded)));
}

// Packs each strand's position, motion, light, hue and width into the 16 bytes of a Stroke.
void pack_strokes(const StrandColumns& columns, std::size_t first, std::size_t count, const Shades& shades,
                  const Box& seen, Stroke* strokes) {
  const glm::vec3 middle = (seen.min + seen.max) / 2.0f, half = seen.size() / 2.0f;
  const auto [xs, ys, unused] = columns.position.from(first).axes;
  const float *const dxs = &columns.motion.x[first], *const dys = &columns.motion.y[first];
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats x = load(xs + i), y = load(ys + i), dx = load(dxs + i), dy = load(dys + i);
    const Mask shown = hn::And(hn::Abs(x - splat(middle.x)) - hn::Abs(dx) < splat(half.x),
                               hn::Abs(y - splat(middle.y)) - hn::Abs(dy) < splat(half.y));
    const Bits motion = hn::Or(to_halves(dx), hn::ShiftLeft<16>(to_halves(dy)));
    const Bits look =
        hn::Or(hn::ShiftLeft<16>(to_bytes(load(&shades.hue[i]))), hn::ShiftLeft<24>(to_bytes(load(&shades.width[i]))));
    const Bits light = to_halves(hn::IfThenElseZero(shown, greater(load(&shades.light[i]), splat(0))));
    hn::StoreInterleaved4(x, y, hn::BitCast(kFloats, motion), hn::BitCast(kFloats, hn::Or(light, look)), kFloats,
                          &strokes[i].position.x);
  }
}

}  // namespace whorl::silk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::silk {

HWY_EXPORT(shade);
HWY_EXPORT(pack_strokes);

void shade(const StrandColumns& columns, std::size_t first, std::size_t count, const Lighting& lighting,
           Shades& shades) {
  HWY_DYNAMIC_DISPATCH(shade)(columns, first, count, lighting, shades);
}

void pack_strokes(const StrandColumns& columns, std::size_t first, std::size_t count, const Shades& shades,
                  const Box& seen, Stroke* strokes) {
  HWY_DYNAMIC_DISPATCH(pack_strokes)(columns, first, count, shades, seen, strokes);
}

}  // namespace whorl::silk
#endif
