#include "modes/silk/strands.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "modes/silk/strand_kernels.cpp"
#include <hwy/foreach_target.h>

#include <bit>

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::silk::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

HWY_INLINE Mask beyond(const float* coordinates, float low, float high) {
  return hn::Or(load(coordinates) < splat(low), load(coordinates) > splat(high));
}

// age += 1;  a strand is lost if age ≥ length, or it is outside the box, or inside an obstacle.
std::size_t age_and_find_lost(StrandColumns& columns, std::size_t first, std::size_t count, const Box& reach,
                              const Obstacles& obstacles, std::uint32_t* lost) {
  const auto [x, y, z] = columns.position.from(first).axes;
  std::int32_t* const ages = columns.age.data() + first;
  const std::int32_t* const lengths = columns.length.data() + first;
  const Box box = reach;
  // One bit for each strand.
  std::array<std::uint32_t, kBatch / 32> in_figures{};
  for (const Shape& obstacle : obstacles.items()) {
    if (!obstacle.figure) continue;
    for_points_near(obstacle, {x, y}, count, 0, [&](std::size_t i, float /*distance*/, glm::vec2 /*slope*/) {
      in_figures[i / 32] |= 1U << i % 32;
    });
  }
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Ints age = hn::Min(hn::LoadU(kInts, ages + i) + splat_int(1), splat_int(kEndless - 1));
    hn::StoreU(age, kInts, ages + i);
    Mask gone = hn::Not(hn::RebindMask(kFloats, age < hn::LoadU(kInts, lengths + i)));
    gone = hn::Or(gone, hn::Or(beyond(x + i, box.min.x, box.max.x), beyond(y + i, box.min.y, box.max.y)));
    if (z != nullptr) gone = hn::Or(gone, beyond(z + i, box.min.z, box.max.z));
    for (const Shape& obstacle : obstacles.items()) {
      if (!obstacle.figure) gone = hn::Or(gone, contains(obstacle, Floats2::at({x, y}, i)));
    }
    const std::uint32_t in_figure = in_figures[i / 32] >> i % 32 & ((1U << kLanes) - 1);
    if (in_figure == 0 && hn::AllFalse(kFloats, gone)) continue;
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(kFloats, gone, bytes);
    for (unsigned lanes = bytes[0] | bytes[1] << 8 | in_figure; lanes != 0; lanes &= lanes - 1) {
      const std::size_t index = i + std::countr_zero(lanes);
      if (index < count) lost[found++] = static_cast<std::uint32_t>(first + index);
    }
  }
  return found;
}

}  // namespace whorl::silk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::silk {

HWY_EXPORT(age_and_find_lost);

std::size_t age_and_find_lost(StrandColumns& columns, std::size_t first, std::size_t count, const Box& reach,
                              const Obstacles& obstacles, std::uint32_t* lost) {
  return HWY_DYNAMIC_DISPATCH(age_and_find_lost)(columns, first, count, reach, obstacles, lost);
}

}  // namespace whorl::silk
#endif
