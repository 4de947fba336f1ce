#include "core/column.h"
#include "flows/arrays.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flows/array_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

// out = base + scale · step
void add_scaled_kernel(const float* base, float scale, const float* step, std::size_t count, float* out) {
  for (std::size_t i = 0; i < padded(count); i += kLanes) {
    store(load(base + i) + splat(scale) * load(step + i), out + i);
  }
}

// out = offset + scale · in
void rescale_kernel(float offset, float scale, const float* in, std::size_t count, float* out) {
  for (std::size_t i = 0; i < padded(count); i += kLanes) store(splat(offset) + splat(scale) * load(in + i), out + i);
}

// step = scale · in,  total += step
void accumulate_kernel(float scale, const float* in, std::size_t count, float* step, float* total) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats scaled = load(in + i) * splat(scale);
    store(scaled, step + i);
    store(load(total + i) + scaled, total + i);
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(add_scaled_kernel);
HWY_EXPORT(rescale_kernel);
HWY_EXPORT(accumulate_kernel);

void add_scaled(const float* base, float scale, const float* step, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(add_scaled_kernel)(base, scale, step, count, out);
}

void rescale(float offset, float scale, const float* in, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(rescale_kernel)(offset, scale, in, count, out);
}

void accumulate(float scale, const float* in, std::size_t count, float* step, float* total) {
  HWY_DYNAMIC_DISPATCH(accumulate_kernel)(scale, in, count, step, total);
}

}  // namespace whorl
#endif
