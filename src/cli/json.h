#pragma once

#include <cstdint>
#include <string>

#include "cli/inspect.h"
#include "core/params.h"
#include "core/readouts.h"

// Everything that --json prints. Each is one line.
namespace whorl {

std::string readouts_json(std::int64_t tick, std::size_t particles, const Readouts& readouts);
std::string field_json(const VectorField& field, const FieldFigures& figures);
std::string names_json();
/// A parameter's default is the value that it has now.
std::string parameters_json(const ParamTable& params);

}  // namespace whorl
