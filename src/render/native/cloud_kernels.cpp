// The twins of shaders/cloud.* and cloud_light.frag.
#include "render/native/twins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/cloud_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

namespace {

/// The red and green of the noise, from 0 to 255, filtered linearly.
HWY_INLINE Floats2 noise_at(const Clouds::Level& level, const PuffMark& puff, Floats u, Floats v) {
  const auto side = static_cast<float>(level.side);
  const auto texel = [&](Floats local, float middle) HWY_ATTR {
    return hn::Min(positive(local * splat(puff.reach * side) + splat(middle * side - 0.5f)), splat(side - 1));
  };
  const Floats x = texel(u, puff.patch.x), y = texel(v, puff.patch.y), column = hn::Floor(x), row = hn::Floor(y);
  const Ints index = hn::ConvertTo(kInts, row * splat(side) + column);
  const Bits upper = hn::GatherIndex(kBits, level.pairs.data(), index);
  const Bits lower = hn::GatherIndex(kBits, level.pairs.data() + level.side, index);
  const auto byte = [](Bits bits)
                        HWY_ATTR { return hn::ConvertTo(kFloats, hn::BitCast(kInts, hn::And(bits, splat_bits(255)))); };
  const auto channel = [&](Bits top, Bits bottom) HWY_ATTR {
    return lerp(lerp(byte(top), byte(hn::ShiftRight<16>(top)), x - column),
                lerp(byte(bottom), byte(hn::ShiftRight<16>(bottom)), x - column), y - row);
  };
  return {channel(upper, lower), channel(hn::ShiftRight<8>(upper), hn::ShiftRight<8>(lower)), splat(0)};
}

HWY_INLINE Floats height_of(Floats nearness, Floats coverage) {
  return nearness / (coverage + splat(0.15f)) + splat(12) * coverage;
}

}  // namespace

// The shader lays puffs from the back. Laying them from the front gives the same sum, and skips those that are hidden.
void gather_puffs(const PuffMark* puffs, const Band& band, const Clouds::Level* noise, Clouds::Gathered& gathered) {
  constexpr float kHidden = 0.0005f;
  const std::ptrdiff_t stride = gathered.stride();
  for (const std::uint32_t index : band.marks) {
    const PuffMark puff = puffs[index];
    const auto level = static_cast<int>(puff.level);
    const float coarser = puff.level - static_cast<float>(level), per_softness = 1 / glm::mix(0.68f, 1.28f, puff.wispy);
    cover_ellipse(puff, band, [&](const Fragments& at) HWY_ATTR {
      const Floats dome = splat(1) - (at.u * at.u + at.v * at.v);
      float* red = gathered.edit(at.y) + at.x;
      const Floats showing = splat(1) - load(red + 3 * stride);
      // Skip hidden pixels, and those so near the rim that no noise can lift the dome over the threshold.
      const Mask drawn = hn::And(at.inside, hn::And(dome > splat(0.02f), showing > splat(kHidden)));
      if (hn::AllFalse(kFloats, drawn)) return;
      Floats2 sample = noise_at(noise[level], puff, at.u, at.v);
      if (coarser > 0) sample = sample + (noise_at(noise[level + 1], puff, at.u, at.v) - sample) * splat(coarser);
      const Floats billow = sample.x * splat(1.0f / 255) - splat(0.5f),
                   wisp = sample.y * splat(1.0f / 255) - splat(0.5f);
      const Floats bump = billow * splat(1.8f - 0.9f * puff.wispy) + wisp * splat(0.54f + 1.08f * puff.wispy);
      const Floats cover =
          smoothstep(0, 1, (dome + bump * hn::Min(splat(3) * dome, splat(1)) - splat(0.12f)) * splat(per_softness));
      const Light own{{splat(puff.surface.x) + dome * splat(0.45f * puff.height) + billow * splat(0.4f * puff.height),
                       splat(puff.surface.y), splat(puff.surface.z - 3 * puff.heat) + wisp * splat(4 * puff.heat)},
                      splat(1)};
      const Light before = Light::at(red, stride);
      choose(drawn, before + own * (cover * splat(puff.alpha) * showing), before).put(red, stride);
    });
  }
}

/// `heights` points at the viewport's first pixel in this row, and its ends are repeated for `margin` pixels.
void find_heights(const Clouds::Gathered& gathered, int y, const PixelBox& view, int margin, float* heights) {
  const int width = view.high.x - view.low.x;
  const float* red = gathered.row(y);
  for (int x = 0; x < width; x += kWidth) {
    const float* here = red ? red + view.low.x + x : nullptr;
    store(here ? height_of(load(here), load(here + 3 * gathered.stride())) : splat(0), heights + x);
  }
  std::fill_n(heights - margin, margin, heights[0]);
  std::fill_n(heights + width, margin, heights[width - 1]);
}

/// `toward` are the heights at the four steps toward the light, at the canvas's x = 0. A colour of the `ramp` holds the
/// square roots of its channels, in ten bits each.
void light_cloud(const Clouds::Gathered& gathered, int y, const PixelBox& view,
                 const std::array<const float*, 4>& toward, const std::uint32_t* ramp, glm::vec4 constants, bool ink,
                 Canvas& canvas) {
  cover(view, {}, y, view.low.x, view.high.x, [&](const Fragments& at) HWY_ATTR {
    const Light here = Light::at(gathered.row(y) + at.x, gathered.stride());
    const Mask drawn = hn::And(at.inside, here.alpha >= splat(0.004f));
    if (hn::AllFalse(kFloats, drawn)) return;
    const Floats3 mean = here.colour * (splat(1) / hn::Max(here.alpha, splat(0.004f)));
    const Floats height = height_of(here.colour.x, here.alpha);
    Floats rise = splat(0);
    float reach = 2.5f;
    for (const float* there : toward) {
      const Floats slope = (load(there + at.x) - height) * splat(1 / (0.7f * reach + 9));
      rise = rise + slope / (splat(1) + splat(0.6f) * hn::Abs(slope));
      reach *= 2.4f;
    }
    Floats light =
        (splat(0.1056f) + splat(0.5544f) * positive(mean.z)) * exp(splat(-0.9f * constants.y) * rise * here.alpha);
    light = light / (splat(1) + splat(0.45f) * light);
    const Bits along = to_bytes(mean.y + (light - splat(0.5f)) * splat(constants.w));
    const Ints roots = hn::BitCast(kInts, hn::GatherIndex(kBits, ramp, hn::BitCast(kInts, along)));
    const auto channel = [](Ints bits) HWY_ATTR {
      const Floats root = hn::ConvertTo(kFloats, hn::And(bits, splat_int(1023))) * splat(1.0f / 1000);
      return root * root;
    };
    Floats3 colour{channel(roots), channel(hn::ShiftRight<10>(roots)), channel(hn::ShiftRight<20>(roots))};
    if (!ink) colour = colour * (splat(0.06f) + splat(0.8f) * light);

    Floats heat = positive(hn::Neg(mean.z)) * positive(splat(0.5f) + splat(0.075f) * rise) * here.alpha;
    heat = heat * splat(1.45f) / (splat(1) + splat(0.4f) * heat);
    const Floats squared = heat * heat;
    const Floats3 fire{splat(2.6f), splat(0.06f) + splat(0.9f) * heat + splat(0.85f) * squared,
                       splat(0.3f) * squared * heat};
    colour = colour * (splat(1) / (splat(1) + splat(14) * heat)) + fire * squared;
    const Floats coverage = splat(1.15f) * here.alpha * here.alpha / (here.alpha + splat(0.15f));
    Half* red = canvas.edit(y) + at.x;
    const Light below = Light::at(red, canvas.stride());
    choose(drawn, over(Light{colour, splat(1)} * coverage, below), below).put(red, canvas.stride());
  });
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(gather_puffs);
HWY_EXPORT(find_heights);
HWY_EXPORT(light_cloud);

namespace {

constexpr int kCoarsestLevel = 5;

std::vector<Clouds::Level> mip_levels(const Image& image) {
  std::vector<Clouds::Level> levels;
  for (int span = 1; span <= 1 << kCoarsestLevel; span *= 2) {
    const int side = image.size.width / span;
    const auto mean = [&](int column, int row) {
      glm::uvec2 sum(span * span / 2);
      for (int i = 0; i < span * span; ++i) {
        const std::uint8_t* pixel =
            image.pixel(std::min(column, side - 1) * span + i % span, std::min(row, side - 1) * span + i / span);
        sum += glm::uvec2(pixel[0], pixel[1]);
      }
      sum /= span * span;
      return sum.x | sum.y << 8;
    };
    Clouds::Level& level = levels.emplace_back(Clouds::Level{.side = side});
    for (int i = 0; i < side * (side + 1); ++i)
      level.pairs.push_back(mean(i % side, i / side) | mean(i % side + 1, i / side) << 16);
  }
  return levels;
}

PuffMark puff_mark(const ViewFrame& frame, const PackedSprite& sprite, float pixels_per_unit, float texels,
                   float relief) {
  const Camera& camera = frame.camera;
  const glm::vec3 place = place_of(frame, sprite);
  const Projected centre(frame, camera.perspective ? place : glm::vec3(place.x, place.y, 0));
  if (!(centre.w > 0 && centre.depth >= 0 && centre.depth <= 1)) return {};
  const float stage_units = camera.perspective ? camera.stage.y / 2 : 1, size = sprite.radius * stage_units;
  const float nearness =
      camera.perspective ? 0.35f * (glm::distance(camera.eye, camera.target) - centre.w) * stage_units : place.z;
  const float radius = 1.05f * sprite.radius * pixels_per_unit / centre.w, drawn = std::max(radius, kSmallestRadius);
  const glm::vec2 stretch =
      glm::vec2(from_byte(sprite.angle_turn >> 16), from_byte(sprite.angle_turn >> 24)) * 4.0f - 2.0f;
  const glm::vec2 scale = glm::vec2(drawn, -drawn) * std::pow(1 + glm::dot(stretch, stretch), -0.4f);
  const auto axis = [&](glm::vec2 offset) { return (offset + stretch * glm::dot(stretch, offset)) * scale; };
  const glm::vec2 turn(std::cos(sprite.angle()), std::sin(sprite.angle()));
  const std::uint32_t variant = sprite.variant();
  const float reach = std::min(0.105f + size * 0.001f, 0.25f), youth = static_cast<float>(variant >> 4 & 63) / 63;
  const float level = std::min(std::log2(std::max(0.5f * reach * texels / drawn, 1.0f)), float{kCoarsestLevel});
  return {Footprint(centre.pixel, axis(turn), axis({-turn.y, turn.x}), frame.visible),
          0.26f + 0.16f * glm::vec2(variant & 3, variant >> 2 & 3),
          {nearness, from_byte(sprite.hue_byte()), sprite.shade()},
          reach,
          frame.quality.finest ? level : std::round(level),
          0.95f * std::min(sprite.alpha(), 1.0f) * radius * radius / (drawn * drawn),
          size / (0.8f + size / 70),
          std::max(1 - glm::smoothstep(0.3f, 0.8f, youth), 1 - relief),
          static_cast<float>(variant >> 10) / 63};
}

}  // namespace

void Clouds::draw(const ViewFrame& frame, const Layer& layer, Canvas& canvas) {
  if (image_ != layer.style.texture) {
    image_ = layer.style.texture;
    noise_ = mip_levels(*image_);
  }
  const glm::vec4 constants = layer.style.constants;
  const float pixels_per_unit = frame.pixels_per_unit(), texels = static_cast<float>(noise_[0].side);
  gathered_.clear(canvas.size());
  draw_marks<PuffMark>(
      layer.sprites.size(), gathered_,
      [&](std::size_t i) {
        return puff_mark(frame, layer.sprites[layer.sprites.size() - 1 - i], pixels_per_unit, texels, constants.z);
      },
      [&](const PuffMark* puffs, const Band& band) {
        HWY_DYNAMIC_DISPATCH(gather_puffs)(puffs, band, noise_.data(), gathered_);
      });

  std::array<glm::ivec2, 4> steps{};
  float reach = 2.5f;
  for (glm::ivec2& step : steps) {
    const glm::vec2 toward(std::cos(constants.x), -std::sin(constants.x));
    step = glm::floor(0.5f + toward * std::max(reach * frame.pixels_per_stage_unit(), 1.0f));
    reach *= 2.4f;
  }
  const PixelBox view = PixelBox::of(frame.visible);
  const int margin = std::abs(steps.back().x) + static_cast<int>(kMaxLanes);
  const std::size_t stride = padded(frame.viewport.size.width + 2 * margin);
  heights_.resize(stride * view.high.y);
  const auto heights = [&](int y) { return &heights_[std::clamp(y, view.low.y, view.high.y - 1) * stride + margin]; };
  for_rows(view.low.y, view.high.y, [&](int y) {
    HWY_DYNAMIC_DISPATCH(find_heights)(gathered_, y, view, margin, heights(y));
  });

  std::array<std::uint32_t, std::tuple_size_v<decltype(Ramp::colours)>> ramp{};
  for (std::size_t i = 0; i < ramp.size(); ++i) {
    const glm::uvec3 roots = glm::sqrt(glm::clamp(glm::vec3(frame.ramp.colours[i]), 0.0f, 1.04f)) * 1000.0f + 0.5f;
    ramp[i] = roots.r | roots.g << 10 | roots.b << 20;
  }
  for_rows(view.low.y, view.high.y, [&](int y) {
    if (!gathered_.row(y)) return;
    std::array<const float*, 4> toward{};
    for (std::size_t i = 0; i < steps.size(); ++i) toward[i] = heights(y + steps[i].y) + steps[i].x - view.low.x;
    HWY_DYNAMIC_DISPATCH(light_cloud)(gathered_, y, view, toward, ramp.data(), constants, frame.ink(), canvas);
  });
}

}  // namespace whorl::native
#endif
