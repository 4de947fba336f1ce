// The twin of shaders/dye.frag.
#include "render/native/twins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/dye_twin_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

namespace {

/// The pixels at these indices. Neighbouring lanes nearly always find theirs within one vector of the image, and a
/// shuffle is much faster than a gather.
HWY_INLINE Bits pixels_at(const Image& image, Ints indices) {
  const auto* pixels = reinterpret_cast<const std::uint32_t*>(image.rgba.data());
  const std::int32_t first = hn::GetLane(indices);
  const Ints lanes = indices - splat_int(first);
  if (first + kLanes > image.pixels() || !hn::AllTrue(kBits, hn::BitCast(kBits, lanes) < splat_bits(kLanes)))
    return hn::GatherIndex(kBits, pixels, indices);
  return hn::TableLookupLanes(hn::LoadU(kBits, pixels + first), hn::IndicesFromVec(kBits, lanes));
}

/// The four channels, from 0 to 1.
HWY_INLINE Light channels_of(Bits pixels) {
  const auto share = [](Bits bits) HWY_ATTR {
    return hn::ConvertTo(kFloats, hn::BitCast(kInts, hn::And(bits, splat_bits(255)))) * splat(1.0f / 255);
  };
  return {{share(pixels), share(hn::ShiftRight<8>(pixels)), share(hn::ShiftRight<16>(pixels))},
          share(hn::ShiftRight<24>(pixels))};
}

/// Filtered linearly, at places from 0 to 1. As on a graphics card, a place is rounded to 1/256 of a pixel.
HWY_INLINE Light filtered(const Image& image, Floats u, Floats v) {
  const auto axis = [](Floats share, int length) HWY_ATTR {
    const Floats place = share * splat(256.0f * static_cast<float>(length)) - splat(127.5f);
    return hn::ConvertTo(kInts, hn::Min(positive(place), splat(256.0f * static_cast<float>(length - 1))));
  };
  const Ints x = axis(u, image.size.width), y = axis(v, image.size.height);
  const Ints past_x = hn::And(x, splat_int(255)), past_y = hn::And(y, splat_int(255));
  const Ints first = hn::ShiftRight<8>(y) * splat_int(image.size.width) + hn::ShiftRight<8>(x);
  const Light corner = channels_of(pixels_at(image, first));
  if (hn::AllTrue(kInts, hn::Or(past_x, past_y) == splat_int(0))) return corner;
  const Ints right = hn::Min(past_x, splat_int(1));
  const Ints below = first + hn::IfThenElseZero(past_y > splat_int(0), splat_int(image.size.width));
  const auto between = [](Light from, Light to, Ints past) HWY_ATTR {
    const Floats share = hn::ConvertTo(kFloats, past) * splat(1.0f / 256);
    return Light{mix(from.colour, to.colour, share), lerp(from.alpha, to.alpha, share)};
  };
  return between(between(corner, channels_of(pixels_at(image, first + right)), past_x),
                 between(channels_of(pixels_at(image, below)), channels_of(pixels_at(image, below + right)), past_x),
                 past_y);
}

/// The curved part is a least-squares polynomial, within 0.0005.
HWY_INLINE Floats from_srgb(Floats level) {
  Floats curve = splat(-0.1056318f);
  for (const float term : {0.5044338f, 0.5737951f, 0.0257295f, 0.0011765f}) curve = curve * level + splat(term);
  return hn::IfThenElse(level < splat(0.04045f), level * splat(1 / 12.92f), curve);
}

/// 1 − e⁻ˣ
HWY_INLINE Floats absorbed_by(Floats depth) { return splat(1) - exp(hn::Neg(depth)); }

}  // namespace

void shade_dye(const PlacedDye& placed, int y, Canvas& canvas) {
  const PlacedDye dye = placed;
  const DyeSheet& sheet = *dye.sheet;
  const Floats one = splat(1), exposure = splat(dye.exposure);
  Half* row = canvas.edit(y);
  cover(dye, dye.top_left, y, dye.low.x, dye.high.x, [&](const Fragments& at) HWY_ATTR {
    Floats u = at.u * splat(dye.per_pixel.x), v = at.v * splat(dye.per_pixel.y);
    if (dye.rewind.x > 0) {
      const Floats3 motion = filtered(sheet.motion, u, v).colour;
      u = u + (motion.x * splat(255) - splat(128)) * splat(dye.rewind.x);
      v = v + (motion.y * splat(255) - splat(128)) * splat(dye.rewind.y);
    }
    const Light cell = filtered(sheet.image, u, v);
    if (hn::AllTrue(kFloats, cell.colour.x == splat(0))) return;
    const Floats share = cell.colour.x * cell.colour.x, density = share / (splat(1.02f) - share);
    const Floats facing = splat(2) * cell.colour.z - one, lit_side = positive(facing);
    const Floats shine = lit_side * lit_side * lit_side * splat(sheet.constants.y);
    Light light = Light::none();
    if (!sheet.colours.rgba.empty()) {
      const Floats3 levels = filtered(sheet.colours, u, v).colour;
      const Floats3 colour{from_srgb(levels.x), from_srgb(levels.y), from_srgb(levels.z)};
      light = Light{colour * (one + splat(0.6f) * facing) + Floats3::all(glm::vec3(0.3f)) * shine, one} *
              absorbed_by(splat(4) * density);
      if (!dye.ink) light.colour = light.colour * (one / exposure);
    } else if (dye.ink) {
      const Floats absorbed = absorbed_by(density * exposure * (one + cell.alpha * (one - facing)));
      light =
          Light{palette_at(*dye.ramp, cell.colour.y) * (one + splat(4) * (one - absorbed) + splat(2) * shine), one} *
          absorbed;
    } else {
      const Floats3 colour = palette_at(*dye.ramp, cell.colour.y);
      const Floats3 lit = colour * (one + splat(0.85f) * facing) +
                          mix(colour, Floats3::all(glm::vec3(1)), splat(dye.whiteness)) * shine;
      const Floats covers = splat(sheet.constants.x);
      const Floats hidden = sheet.constants.x > 0 ? absorbed_by(splat(4) * density) * covers : splat(0);
      light = {lit * (density * (splat(0.35f) + share) * (one - covers) + hidden), hidden};
    }
    if (at.x + kWidth > dye.high.x) light = choose(at.inside, light, Light::at(row + at.x, canvas.stride()));
    light.put(row + at.x, canvas.stride());
  });
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(shade_dye);

void draw_dye(const ViewFrame& frame, const DyeSheet& dye, Canvas& canvas) {
  const glm::vec2 first = Projected(frame, {0, 0, 0}).pixel, last = Projected(frame, {dye.size, 0}).pixel;
  const bool between_ticks = frame.blend < 1 && frame.quality.smooth_motion;
  const PlacedDye placed{PixelBox::around((first + last) / 2.0f, glm::abs(last - first) / 2.0f, frame.visible),
                         &dye,
                         &frame.ramp,
                         first,
                         1.0f / (last - first),
                         (between_ticks ? (1 - frame.blend) / 8 : 0) / dye.size,
                         frame.look.exposure,
                         frame.look.true_tone() ? 0 : 0.35f,
                         frame.ink()};
  for_rows(placed.low.y, placed.high.y, [&](int y) { HWY_DYNAMIC_DISPATCH(shade_dye)(placed, y, canvas); });
}

}  // namespace whorl::native
#endif
