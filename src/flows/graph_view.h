#pragma once

#include <optional>
#include <vector>

#include "core/random.h"
#include "core/stage_shift.h"
#include "flows/formula_params.h"

// Zooming and panning a flat formula, as in a graphing calculator.
namespace whorl {

/// The settings that put the formula's point `held` at `on_stage`, with the graph `zoom` times as large as it is now.
/// They are rounded, and within their limits. The first such move also notes the view that it left, in `formula.home`.
std::vector<Setting> view_holding(const ParamTable& params, glm::vec2 stage, glm::dvec2 held, glm::vec2 on_stage,
                                  double zoom = 1);

/// The settings that go back to the view before the first move. None if the view is there.
std::vector<Setting> home_view(const FormulaParams& params);

/// Finds how far each tick's zoom and pan move the graph, so that what the flow carries can move with it. That is only
/// for a view which has left its home. Otherwise a new span or centre changes the flow under particles that stay put.
class GraphMotion {
 public:
  /// Call it at the start, and in every step.
  void follow(const FormulaParams& params, glm::vec2 stage);
  /// From the last tick's stage to this one's.
  [[nodiscard]] const StageShift& shift() const { return shift_; }

 private:
  std::optional<Graph> graph_;
  bool had_home_ = false;
  StageShift shift_;
};

/// A particle's place after a shift. So that an even spread stays even, those that leave the stage or would crowd it
/// start afresh where it has been left short.
struct ShiftedPlace {
  glm::vec2 place;
  bool afresh = false;
};
ShiftedPlace shifted_place(const StageShift& shift, glm::vec2 stage, glm::vec2 place, const Random& random);

}  // namespace whorl
