#include <atomic>
#include <cmath>

#include "core/parallel.h"
#include "materials/dye_grid.h"
#include "shaders/constants.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "materials/dye_sheet_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

// The dye is lit as a relief, whose slope is that of ρ and of ρ · hue, over ρ + ρ₀. So a faint veil is modelled as
// clearly as a dense one, and so is the border between two colours. Its normal leans by n = slope / √(1 + slope²).
void light_row(const DyeGrid& dye, int y, const DyeLook& look, glm::vec2 toward_light, std::uint8_t* pixels) {
  const float *densities = dye.row(0, y).data(), *tints = dye.row(1, y).data();
  const std::ptrdiff_t stride = dye.stride();
  const auto columns = static_cast<std::size_t>(dye.cells().x);
  const Floats one = splat(1), strength = splat(look.strength);
  const Floats steepness = splat(2 * look.relief / dye.cell_size());
  for (std::size_t i = 0; i < columns; i += kLanes) {
    const Floats density = load(densities + i), shown = density * strength;
    const Floats hue = load(tints + i) / (density + splat(1e-9f));
    const Floats scale = steepness / (density + splat(0.25f));
    const auto slope = [&](std::ptrdiff_t step) HWY_ATTR {
      const Floats rise = load(densities + i + step) - load(densities + i - step);
      return (rise * (one - hue) + (load(tints + i + step) - load(tints + i - step))) * scale;
    };
    const Floats slope_x = slope(1), slope_y = slope(stride);
    const Floats squared = slope_x * slope_x + slope_y * slope_y, per_length = one / hn::Sqrt(one + squared);
    const Floats facing = (slope_x * splat(-toward_light.x) + slope_y * splat(-toward_light.y)) * per_length;
    const Bits low = hn::Or(to_bytes(hn::Sqrt(shown / (one + shown))), hn::ShiftLeft<8>(to_bytes(hue)));
    const Bits high = hn::Or(to_bytes(splat(0.5f) * (facing + one)), hn::ShiftLeft<8>(to_bytes(one - per_length)));
    put_pixels(hn::Or(low, hn::ShiftLeft<16>(high)), columns - i, pixels + 4 * i);
  }
}

// colour = (ρ · colour) / ρ, for each of the three channels.
void colour_row(const DyeGrid& dye, int y, std::uint8_t* pixels) {
  const auto columns = static_cast<std::size_t>(dye.cells().x);
  for (std::size_t i = 0; i < columns; i += kLanes) {
    const Floats per_density = splat(1) / (load(dye.row(0, y).data() + i) + splat(1e-9f));
    const auto level = [&](int channel)
                           HWY_ATTR { return to_bytes(load(dye.row(channel, y).data() + i) * per_density); };
    put_pixels(hn::Or(level(1), hn::Or(hn::ShiftLeft<8>(level(2)), hn::ShiftLeft<16>(level(3)))), columns - i,
               pixels + 4 * i);
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(light_row);
HWY_EXPORT(colour_row);

void declare_dye_look(ParamTable& table, DyeLook& look, const std::string& prefix) {
  table.draws_only([&] {
    table.add(prefix + "strength", look.strength).range(0.05, 20).logarithmic().help("How strong the dye's colour is.");
    table.add(prefix + "cover", look.cover)
        .range(0, 1)
        .help("At 0 the dye glows, and at 1 it hides what is behind it, as paint does.");
    table.add(prefix + "relief", look.relief).range(0, 5).help("How much the dye is lit and shaded by its own slope.");
    table.add(prefix + "gloss", look.gloss).range(0, 2).help("How brightly its steep edges shine.");
    table.add(prefix + "light", look.light_direction)
        .label("Light from")
        .angle()
        .help("Where the light comes from: 0 is the right, and 90 is above.");
  });
}

void paint_dye(const DyeGrid& dye, BatchField velocity, const DyeLook& look, View& view) {
  static std::atomic<std::uint64_t> editions = 0;
  DyeSheet& sheet = view.dye;
  sheet.edition = ++editions;
  sheet.size = glm::vec2(dye.cells()) * dye.cell_size();
  sheet.constants = pack(shader::Dye{look.cover, look.gloss});
  sheet.image.resize({dye.cells().x, dye.cells().y});
  const bool own_colours = dye.channels() == DyeGrid::kMostChannels;
  sheet.colours.resize(own_colours ? sheet.image.size : Size());
  const glm::vec2 toward_light(std::cos(look.light_direction * kDegree), -std::sin(look.light_direction * kDegree));
  parallel_for(dye.cells().y, 32, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      HWY_DYNAMIC_DISPATCH(light_row)(dye, y, look, toward_light, sheet.image.pixel(0, y));
      if (own_colours) HWY_DYNAMIC_DISPATCH(colour_row)(dye, y, sheet.colours.pixel(0, y));
    }
  });

  constexpr Size kMotionSize{128, 72};
  sheet.motion.resize(kMotionSize);
  Batch points{}, found;
  for (int y = 0; y < kMotionSize.height; ++y) {
    for (int x = 0; x < kMotionSize.width; ++x) {
      points.set(x, {(glm::vec2(x, y) + 0.5f) / glm::vec2(kMotionSize.width, kMotionSize.height) * sheet.size, 0});
    }
    velocity(points, kMotionSize.width, found);
    for (int x = 0; x < kMotionSize.width; ++x) {
      for (int axis = 0; axis < 2; ++axis) {
        sheet.motion.pixel(x, y)[axis] =
            static_cast<std::uint8_t>(std::clamp(128.5f + 8 * kTickSeconds * found[axis][x], 0.0f, 255.0f));
      }
    }
  }
}

}  // namespace whorl
#endif
