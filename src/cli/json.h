#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "capture/doctor.h"
#include "core/params.h"
#include "core/readouts.h"
#include "core/vector_field.h"

// Everything that --json prints. Each is one line.
namespace whorl {

/// What `inspect` says of a field.
struct FieldFigures {
  double speed_max = 0, speed_mean = 0;
  std::optional<double> divergence_relative;
  /// One sentence on what that means for particles.
  std::string meaning;
};

std::string readouts_json(std::int64_t tick, std::size_t particles, const Readouts& readouts);
std::string field_json(const VectorField& field, const FieldFigures& figures);
std::string doctor_json(std::span<const Check> checks, const std::string& renderer);
std::string names_json();
std::string devices_json(const std::vector<std::string>& inputs);
/// A parameter's default is the value that it has now.
std::string parameters_json(const ParamTable& params);

}  // namespace whorl
