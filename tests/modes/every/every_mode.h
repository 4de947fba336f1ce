#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include "core/random.h"
#include "support/run.h"

namespace whorl {

/// promises_test.cpp runs these for each bare mode, and for each mode and preset.
class EveryMode : public testing::TestWithParam<std::string> {};
class LongEveryPreset : public testing::TestWithParam<std::string> {};

/// Either end of the range as often as not. Sizes stay small, since they only cost time.
inline Value random_value(const Param& row, const Random& random) {
  using namespace std::string_literals;
  const Param::Info& info = row.info();
  double most = info.max;
  if (info.kind == Param::Kind::kInteger)
    most = std::min(most, std::max(info.min, info.key == "particles.count" ? 700.0 : 24.0));
  if (info.key == "shapes.count") most = 2;
  const auto number = [&](std::uint32_t purpose) {
    const std::uint32_t kind = random.bits(purpose) % 4;
    return kind == 0 ? info.min : kind == 1 ? most : info.min + (most - info.min) * random.unit(purpose + 1);
  };
  switch (info.kind) {
    case Param::Kind::kSwitch: return random.unit(0) < 0.5f;
    case Param::Kind::kInteger: return std::round(number(0));
    case Param::Kind::kNumber: return number(0);
    case Param::Kind::kChoice: return info.choices[random.bits(0) % info.choices.size()];
    case Param::Kind::kText: return random.unit(0) < 0.5f ? ""s : "é 漢\n%s"s;
    case Param::Kind::kFormula: return std::array{"1/x"s, "e^(99y)"s, "sqrt(x y) sin t"s, ""s}[random.bits(0) % 4];
    case Param::Kind::kVector: {
      auto components = std::get<std::vector<double>>(row.get());
      for (std::uint32_t i = 0; i < components.size(); ++i) components[i] = number(2 * i);
      return components;
    }
    default: return row.get();
  }
}

}  // namespace whorl
