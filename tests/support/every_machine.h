#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>
#include <optional>

#include "core/parallel.h"

namespace whorl {

/// Expects `result()` to be equal on every SIMD target that this processor has, and on one thread and on several.
template <typename Function>
void expect_same_on_every_machine(const Function& result) {
  const auto reference = result();
  {
    const ThreadLimit one(1);
    EXPECT_TRUE(result() == reference) << "on one thread";
  }
#ifndef HWY_COMPILE_ONLY_STATIC
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(result() == reference) << "on " << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
#endif
}

}  // namespace whorl
