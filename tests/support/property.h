#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include <rapidcheck.h>

namespace whorl {

/// Checks a RapidCheck property, from a fixed seed unless RC_PARAMS gives another.
template <typename Property>
void expect_property(const std::string& description, Property&& property) {
  setenv("RC_PARAMS", "seed=20261225 max_success=100", 0);
  EXPECT_TRUE(rc::check(description, std::forward<Property>(property)));
}

}  // namespace whorl
