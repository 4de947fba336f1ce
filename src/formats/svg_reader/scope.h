#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "formats/svg_reader/document.h"
#include "formats/svg_reader/geometry.h"

namespace whorl::svg_reader {

/// An element as it is being drawn. Through <use>, what it inherits from is not its parent in the file.
struct Scope {
  const Element& element;
  const Scope* outer = nullptr;
  Transform to_page{1};
  /// What percentages are of.
  Point viewport{0};
  /// Within a clip path, only the outlines count.
  bool clipping = false;
};

inline bool is_set(std::string_view value) { return !value.empty() && value != "none"; }

inline float share_of(std::string_view text) { return static_cast<float>(std::clamp(parse_length(text, 1), 0.0, 1.0)); }

inline double diagonal(const Scope& scope) { return glm::length(scope.viewport) / std::numbers::sqrt2; }

inline Point pair(const Scope& scope, std::string_view x, std::string_view y, std::string_view otherwise = "0") {
  return {parse_length(scope.element.value(x, otherwise), scope.viewport.x),
          parse_length(scope.element.value(y, otherwise), scope.viewport.y)};
}

}  // namespace whorl::svg_reader
