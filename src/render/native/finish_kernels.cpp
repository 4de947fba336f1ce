// The twins of shaders/foreground.glsl, bloom_*.frag and finish.frag.
#include <cstring>

#include "render/native/shrink.h"
#include "render/native/twins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/finish_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

namespace {

/// One row of the foreground.
class ForegroundRow {
 public:
  ForegroundRow(const Finishing& finishing, int y) : finishing_(finishing) {
    const auto row_of = [&](const LightLayer& layer) -> const Half* {
      if (layer.canvas) stride_ = layer.canvas->stride();
      return layer.canvas ? layer.canvas->row(y - layer.strip.first) : nullptr;
    };
    trails_ = {row_of(finishing.layers.trails), row_of(finishing.layers.more_trails)};
    for (std::size_t i = 0; finishing.layers.soft.canvas && i < soft_.size(); ++i) {
      stride_ = finishing.layers.soft.canvas->stride();
      soft_weights_[i] = finishing.soft_rows->weights[i][y];
      if (soft_weights_[i] > 0) soft_[i] = finishing.layers.soft.canvas->row(finishing.soft_rows->indices[i][y]);
    }
    sharp_ = row_of(finishing.layers.sharp);
  }

  [[nodiscard]] HWY_INLINE Light at(int x, bool only_fire) const {
    Light light = Light::none();
    for (int i = 0; i < 2; ++i) {
      if (!trails_[i]) continue;
      const Half* red = trails_[i] + x;
      const Light laid{{load(red), load(red + stride_), load(red + 2 * stride_)},
                       finishing_.ink || finishing_.trails_saturate ? load(red + 3 * stride_) : splat(0)};
      light = light + laid * splat(finishing_.trail_weights[i]);
    }
    if (finishing_.ink) {
      light =
          light * ((splat(1) - exp(light.alpha * splat(-finishing_.exposure))) / hn::Max(light.alpha, splat(1e-9f)));
    }
    if (finishing_.trails_saturate) {
      const Floats amount = light.alpha * splat(finishing_.exposure), squared = amount * amount;
      light = {light.colour * (splat(1) / hn::Sqrt(hn::Sqrt(splat(1) + squared * squared))), splat(0)};
    }
    if (soft_[0] || soft_[1]) {
      Light soft = Light::none();
      for (int i = 0; i < 2; ++i) {
        if (soft_[i]) soft = soft + Light::at(soft_[i] + x, stride_) * splat(soft_weights_[i]);
      }
      if (only_fire) soft.colour = soft.colour * (splat(2) * smoothstep(0.25f, 0.8f, soft.colour.x - soft.colour.z));
      light = over(soft, light);
    }
    if (sharp_) light = over(Light::at(sharp_ + x, stride_), light);
    const auto held = [](Floats value) HWY_ATTR { return hn::Min(positive(value), splat(1e3f)); };
    return {{held(light.colour.x), held(light.colour.y), held(light.colour.z)}, held(light.alpha)};
  }

 private:
  const Finishing& finishing_;
  std::array<const Half*, 2> trails_{}, soft_{};
  std::array<float, 2> soft_weights_{};
  const Half* sharp_ = nullptr;
  std::ptrdiff_t stride_ = 0;
};

HWY_INLINE Floats brightest(Floats3 colour) { return hn::Max(colour.x, hn::Max(colour.y, colour.z)); }

HWY_INLINE Floats3 tone_map(Floats3 light) {
  const Floats peak = brightest(light), steep = splat(1.2f) * peak;
  const Floats gain = (steep + splat(0.55f)) / (peak * (steep + splat(0.75f)) + splat(0.65f));
  const Floats mapped = peak * gain, squared = hn::Max(mapped * mapped, splat(1e-6f));
  return mix(light * gain, {mapped, mapped, mapped}, splat(0.3f) * squared * squared * squared);
}

/// The curved part is a least-squares polynomial in the square root, within an eighth of a level.
HWY_INLINE Floats to_srgb(Floats linear) {
  const Floats root = hn::Sqrt(linear);
  // Its even and its odd powers are summed apart, the even ones while the root is still being taken.
  const Floats even = (splat(-1.35404196f) * linear + splat(-1.29666983f)) * linear + splat(-0.03925056f);
  const Floats odd = (splat(0.41541631f) * linear + splat(1.77449522f)) * linear + splat(1.50022821f);
  const Floats curve = even + odd * root;
  return hn::IfThenElse(linear < splat(0.0031308f), splat(12.92f) * linear, curve);
}

HWY_INLINE Floats3 shown_colour(Floats3 light, bool true_tone) {
  const auto encoded = [](Floats3 linear) HWY_ATTR {
    return Floats3{to_srgb(linear.x), to_srgb(linear.y), to_srgb(linear.z)};
  };
  if (!true_tone) return encoded(tone_map(light));
  const Floats kept = splat(1) / hn::Max(brightest(light), splat(1)), lost = splat(1) - kept;
  return mix(encoded(light * kept), Floats3::all(glm::vec3(1)), splat(0.45f) * lost * lost);
}

void put_deep_pixels(Light light, int count, std::size_t first, Image& picture) {
  float values[Canvas::kChannels * kLanes];
  light.put(values, kLanes);
  for (int i = 0; i < count; ++i)
    picture.set_value(first + i, {values[i], values[kLanes + i], values[2 * kLanes + i], values[3 * kLanes + i]});
}

}  // namespace

void gather_row(const Finishing& finishing, int from_y, float weight, Canvas& sums, int y) {
  const ForegroundRow row(finishing, from_y);
  Half* red = sums.edit(y);
  for (int x = 0; x < sums.size().width; x += kWidth) {
    const Floats3 light = row.at(x, finishing.only_fire).colour * splat(weight);
    (Light::at(red + x, sums.stride()) + Light{light, splat(0)}).put(red + x, sums.stride());
  }
}

void finish_row(const Finishing& finishing, int y, const Taps& glow_rows, const Strip& tile, Image& picture) {
  const ForegroundRow row(finishing, y);
  const Canvas* glow = finishing.glow;
  const Half *lower = glow ? glow->row(glow_rows.indices[0][y]) : nullptr,
             *upper = glow ? glow->row(glow_rows.indices[1][y]) : nullptr;
  const Floats lower_weight = splat(finishing.glow_strength * glow_rows.weights[0][y]);
  const Floats upper_weight = splat(finishing.glow_strength * glow_rows.weights[1][y]);
  const Light background{Floats3::all(glm::vec3(finishing.background)), splat(finishing.background.a)};
  const Floats one = splat(1), exposure = splat(finishing.exposure), fade = splat(finishing.fade);
  const int width = picture.size.width;
  std::uint8_t* pixels = picture.pixel(0, tile.end() - 1 - y);
  for (int x = 0; x < width; x += kWidth) {
    Light light = row.at(x, false);
    const Floats coverage = hn::Min(light.alpha, one);
    if (glow) {
      const Floats3 bloom = Light::at(lower + x, glow->stride()).colour * lower_weight +
                            Light::at(upper + x, glow->stride()).colour * upper_weight;
      light.colour = light.colour + (finishing.true_tone ? bloom * (one - coverage) : bloom);
    }
    Floats3 colour = shown_colour(light.colour * (finishing.ink ? one / hn::Max(coverage, splat(1e-4f)) : exposure),
                                  finishing.true_tone);
    if (finishing.ink) colour = colour * coverage;
    const Light front = Light{colour, hn::Max(coverage, brightest(colour))} * fade, shown = over(front, background);
    if (!picture.fine.empty()) {
      put_deep_pixels(shown, std::min(kWidth, width - x), (pixels - picture.rgba.data()) / 4 + x, picture);
      continue;
    }
    const Floats turns =
        (columns_from(x) + splat(0.5f)) * splat(0.7548777f) + splat((static_cast<float>(y) + 0.5f) * 0.5698403f);
    const Floats dither =
        (turns - hn::Floor(turns) - splat(0.5f)) * splat(0.98f) * hn::Min(front.alpha, splat(1.0f / 255));
    const Bits low = hn::Or(to_bytes(shown.colour.x + dither), hn::ShiftLeft<8>(to_bytes(shown.colour.y + dither)));
    const Bits high = hn::Or(to_bytes(shown.colour.z + dither), hn::ShiftLeft<8>(to_bytes(shown.alpha + dither)));
    put_pixels(hn::Or(low, hn::ShiftLeft<16>(high)), width - x, pixels + std::ptrdiff_t{4} * x);
  }
}

void swap_row(const std::uint8_t* from, int pixels, std::uint8_t* to) {
  for (int x = 0; x < pixels; x += kWidth) {
    const auto* first = reinterpret_cast<const std::uint32_t*>(from) + x;
    std::uint32_t last_few[kLanes];
    if (x + kWidth > pixels) {
      std::ranges::fill(last_few, 0);
      std::memcpy(last_few, first, sizeof(*first) * (pixels - x));
      first = last_few;
    }
    const Bits all = hn::LoadU(kBits, first), ends = hn::And(all, splat_bits(0x00ff00ff));
    put_pixels(hn::Or(hn::Xor(all, ends), hn::RotateRight<16>(ends)), pixels - x, to + std::ptrdiff_t{4} * x);
  }
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(gather_row);
HWY_EXPORT(finish_row);
HWY_EXPORT(swap_row);

void swap_red_and_blue(const Image& from, Image& to) {
  to.resize(from.size);
  HWY_DYNAMIC_DISPATCH(swap_row)(from.rgba.data(), static_cast<int>(from.pixels()), to.rgba.data());
}

void Finisher::add_filtered(const Canvas& from, std::span<const float> offsets, int channels, float weight,
                            Canvas& to) {
  filter_across(from, Taps(from.size().width, to.size().width, offsets), channels, half_done_);
  add_down(half_done_, Taps(from.size().height, to.size().height, offsets), weight, to);
}

void Finisher::gather_glow(const Finishing& finishing, const BloomPlan& plan, Size picture) {
  const auto taps_for = [&](int pixels, int texels) {
    std::vector<float> offsets(plan.taps);
    for (int i = 0; i < plan.taps; ++i) {
      offsets[i] = ((static_cast<float>(i) + 0.5f) / static_cast<float>(plan.taps) - 0.5f) *
                   static_cast<float>(pixels) / static_cast<float>(texels);
    }
    return Taps(pixels, texels, offsets);
  };
  const Taps rows = taps_for(picture.height, plan.sizes[0].height);
  if (plan.gathered.first == 0) glow_.clear({picture.width, rows.length});
  for_rows(plan.gathered.first, plan.gathered.end(), [&](int y) {
    for (std::size_t tap = 0; tap < rows.indices.size(); ++tap) {
      const float weight = rows.weights[tap][y];
      if (weight > 0) HWY_DYNAMIC_DISPATCH(gather_row)(finishing, rows.indices[tap][y], weight, glow_, y);
    }
  });
  if (!plan.spreads) return;
  filter_across(glow_, taps_for(picture.width, plan.sizes[0].width), 3, levels_[0]);
  for (std::size_t i = 1; i < levels_.size(); ++i) {
    levels_[i].clear(plan.sizes[i]);
    add_filtered(levels_[i - 1], std::array{-BloomPlan::kReachDown, BloomPlan::kReachDown}, 3, 1, levels_[i]);
  }
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    add_filtered(levels_[i], std::array{-BloomPlan::kReachUp, BloomPlan::kReachUp}, 3, BloomPlan::kWeights[i],
                 levels_[i - 1]);
  }
  filter_across(levels_[0], Taps(plan.sizes[0].width, picture.width, kAtTheMiddle), 3, glow_);
}

void Finisher::draw(const Composition& composition, Layers layers, Image& picture) {
  const auto& [foreground, look, frame, tile, rows, gathers_glow, makes_picture] = composition;
  const Size size = rows.whole;
  std::size_t fitted = 0;
  for (LightLayer* layer : {&layers.trails, &layers.more_trails}) {
    Canvas& copy = fitted_[fitted++];
    if (!layer->canvas || layer->strip.whole == size) continue;
    copy.clear(size);
    add_filtered(*layer->canvas, kAtTheMiddle, Canvas::kChannels, 1, copy);
    layer->canvas = &copy;
  }
  const Strip soft = layers.soft.canvas ? layers.soft.strip : rows;
  if (soft.whole.width != size.width) {
    filter_across(*layers.soft.canvas, Taps(soft.whole.width, size.width, kAtTheMiddle), Canvas::kChannels, soft_);
    layers.soft.canvas = &soft_;
  }
  const Taps soft_rows({-soft.first, soft.whole.height, soft.rows}, {0, size.height}, kAtTheMiddle);
  const BloomPlan plan(composition);
  Finishing finishing{.layers = layers,
                      .soft_rows = &soft_rows,
                      .trail_weights = {foreground.trails[0].weight, foreground.trails[1].weight},
                      .exposure = look.exposure,
                      .fade = frame.fade,
                      .ink = look.ink(),
                      .trails_saturate = look.trails_saturate(),
                      .true_tone = look.true_tone(),
                      .only_fire = foreground.soft_is_cloud,
                      .background = frame.background(look),
                      .glow_strength = plan.strength};
  if (gathers_glow) gather_glow(finishing, plan, size);
  if (!makes_picture) return;
  if (BloomPlan::wanted(look, frame)) finishing.glow = &glow_;
  const Taps glow_rows(plan.sizes[0].height, size.height, kAtTheMiddle);
  for_rows(rows.first, rows.end(), [&](int y) {
    HWY_DYNAMIC_DISPATCH(finish_row)(finishing, y, glow_rows, composition.rows, picture);
  });
}

}  // namespace whorl::native
#endif
