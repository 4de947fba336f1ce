#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <string>

#include "core/params.h"
#include "flows/measures.h"
#include "formula/program.h"

namespace whorl {

/// Where a formula's own coordinates lie in the world.
struct Graph {
  /// The world's middle, in both.
  glm::dvec3 world_middle{0}, own_middle{0};
  /// Its columns are the formula's axes in the world, of length 1.
  glm::dmat3 axes{1};
  /// The world's units in one of the formula's.
  double scale = 1;

  [[nodiscard]] glm::dvec3 own_vector(glm::dvec3 vector) const { return vector * axes / scale; }
  [[nodiscard]] glm::dvec3 own_point(glm::dvec3 point) const { return own_middle + own_vector(point - world_middle); }
  [[nodiscard]] glm::dvec3 world_vector(glm::dvec3 vector) const { return axes * vector * scale; }
  [[nodiscard]] glm::dvec3 world_point(glm::dvec3 point) const {
    return world_middle + world_vector(point - own_middle);
  }
};

struct FormulaParams {
  enum class Up { kY, kZ };
  static constexpr double kLeastSpan = 1e-3;

  std::array<std::string, 3> velocity{"sin(a y)", "cos(b x)", "0"};
  std::string stream;
  std::array<float, 3> sliders{1, 1, 1};
  float span = 4;
  float rate = 1;
  glm::vec3 centre{0};
  /// The centre's x and y, and the span, before the first zoom or pan. Its z is 0 until then. See flows/graph_view.h.
  glm::vec3 home{0};
  Up up = Up::kY;

  /// Adds the keys under `formula.`.
  void declare(ParamTable& table, const std::function<bool()>& is_3d);
  [[nodiscard]] Graph graph(const Box& world) const;
  /// Its results are the three components, and then ψ if there is one.
  [[nodiscard]] formula::Program program() const;
  [[nodiscard]] bool uses(formula::Op input) const { return program().uses(input); }
  /// For the "How it works" card.
  [[nodiscard]] std::vector<std::string> lines(bool is_3d) const;
  friend bool operator==(const FormulaParams&, const FormulaParams&) = default;
};

}  // namespace whorl
