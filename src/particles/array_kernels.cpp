#include "core/column.h"
#include "particles/arrays.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/array_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

void add_scaled_kernel(const float* base, float scale, const float* step, std::size_t count, float* out) {
  for (std::size_t i = 0; i < padded(count); i += kLanes) {
    store(load(base + i) + splat(scale) * load(step + i), out + i);
  }
}

void rescale_kernel(float offset, float scale, const float* in, std::size_t count, float* out) {
  for (std::size_t i = 0; i < padded(count); i += kLanes) store(splat(offset) + splat(scale) * load(in + i), out + i);
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(add_scaled_kernel);
HWY_EXPORT(rescale_kernel);

void add_scaled(const float* base, float scale, const float* step, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(add_scaled_kernel)(base, scale, step, count, out);
}

void rescale(float offset, float scale, const float* in, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(rescale_kernel)(offset, scale, in, count, out);
}

}  // namespace whorl
#endif
