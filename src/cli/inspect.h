#pragma once

#include <optional>
#include <string>

#include "core/vector_field.h"

namespace whorl {

/// What `inspect` says of a field.
struct FieldFigures {
  double speed_max = 0, speed_mean = 0;
  std::optional<double> divergence_relative;
  /// One sentence on what that means for particles.
  std::string meaning;
};

}  // namespace whorl
