#include "window/probe_tool.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace whorl {

void ProbeTool::take(bool in_hand) {
  in_hand_ = in_hand;
  point(std::nullopt);
}

void ProbeTool::point(std::optional<glm::vec2> mouse) {
  if (mouse && pinned_from_ && glm::distance(*mouse, *pinned_from_) > kStillHand) pinned_from_.reset();
  std::optional<Hover> hover;
  if (mouse && in_hand_ && !pinned_from_ && screen_.ready()) {
    const std::size_t view = screen_.view_at(*mouse);
    hover = {screen_.on_stage(*mouse, view), static_cast<int>(view)};
  }
  if (std::exchange(hover_, hover) != hover) run_.hover(hover);
}

std::optional<glm::vec3> ProbeTool::place() const {
  if (!hover_) return std::nullopt;
  return probe_coordinates(run_.bound().mode().graph(), screen_.list().views[0].camera, hover_->point);
}

void ProbeTool::pin(glm::vec2 mouse) {
  pinned_from_.reset();
  point(mouse);
  const std::optional<glm::vec3> at = place();
  if (!at) return;
  // Round to about a hundredth of the span, so that a click can land on a round number.
  const Param* span = run_.bound().mode().traits().formula ? run_.bound().params().find("formula.span") : nullptr;
  const double per_unit = span ? 2 * std::pow(10.0, std::round(std::log10(25 / std::get<double>(span->get())))) : 1;
  std::vector<double> rounded(3);
  for (int axis = 0; axis < 3; ++axis) rounded[axis] = std::round((*at)[axis] * per_unit) / per_unit + 0.0;
  run_.set("probe.at", rounded);
  run_.set("probe.pinned", true);
  pinned_from_ = mouse;
}

}  // namespace whorl
