// The scalar and SIMD functions that stand in for <cmath>, against <cmath>.
#include <cmath>
#include <vector>

#include "core/portable_math.h"
#include "support/every_machine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/portable_math_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

void sin_cos_exp(const float* x, std::size_t count, float* out) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(sin(load(x + i)), out + i);
    store(cos(load(x + i)), out + count + i);
    store(exp(load(x + i)), out + 2 * count + i);
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(sin_cos_exp);

TEST(SimdMath, MatchesTheLibraryAndIsTheSameEverywhere) {
  std::vector<float> x;
  for (int i = -1024; i < 1024; ++i) x.push_back(static_cast<float>(i) * 0.0123f);
  const auto run = [&] {
    std::vector<float> out(3 * x.size());
    HWY_DYNAMIC_DISPATCH(sin_cos_exp)(x.data(), x.size(), out.data());
    return out;
  };
  const std::vector<float> out = run();
  for (std::size_t i = 0; i < x.size(); ++i) {
    ASSERT_NEAR(out[i], std::sin(double{x[i]}), 5e-7);
    ASSERT_NEAR(out[x.size() + i], std::cos(double{x[i]}), 1e-6);
    ASSERT_NEAR(out[2 * x.size() + i] / std::exp(double{x[i]}), 1, 1e-6);
  }
  expect_same_on_every_machine(run);
}

TEST(PortableMath, MatchesTheLibrary) {
  for (int i = -1000; i < 1000; ++i) {
    const double x = i * 0.0371;
    ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-12);
    ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-12);
    ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-12);
    ASSERT_NEAR(portable::log(std::exp(x)), x, 1e-12);
    ASSERT_NEAR(portable::pow(1.7, x) / std::pow(1.7, x), 1, 1e-11);
    ASSERT_NEAR(portable::atan2(std::sin(x), std::cos(x)), std::atan2(std::sin(x), std::cos(x)), 1e-12);
  }
}

}  // namespace whorl
#endif
