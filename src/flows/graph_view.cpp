#include "flows/graph_view.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace whorl {
namespace {

/// The centre is a float. With a span of less than this share of it, one step of that would be a jump.
constexpr double kLeastSpanShare = 1e-4;
/// Only a strip less than a unit wide is often missed so many times.
constexpr std::uint32_t kMostShiftTries = 2048;

/// To the nearest multiple of the largest power of ten that is at most `step`.
double rounded_within(double value, double step) {
  double per_unit = 1e9;
  while (per_unit * step >= 10) per_unit /= 10;
  // Adding zero turns -0 into 0.
  return std::round(value * per_unit) / per_unit + 0.0;
}

}  // namespace

std::vector<Setting> view_holding(const ParamTable& params, glm::vec2 stage, glm::dvec2 held, glm::vec2 on_stage,
                                  double zoom) {
  const Param &span_row = params.at("formula.span"), &centre_row = params.at("formula.centre");
  auto span = std::get<double>(span_row.get());
  auto centre = std::get<std::vector<double>>(centre_row.get());
  std::vector<Setting> settings;
  if (std::get<std::vector<double>>(params.at("formula.home").get())[2] <= 0)
    settings.push_back({"formula.home", std::vector{centre[0], centre[1], span}});

  if (zoom != 1) {
    const double least = std::max(span_row.info().min, kLeastSpanShare * std::max(std::abs(held.x), std::abs(held.y)));
    span = std::min(std::max(span / zoom, std::min(least, span)), span_row.info().max);
    span = std::max(rounded_within(span, span / 1000), span_row.info().min);
    settings.push_back({"formula.span", span});
  }
  const Graph about_origin = FormulaParams{.span = static_cast<float>(span)}.graph({{0, 0, 0}, {stage, 0}});
  const glm::dvec2 middle = held - glm::dvec2(about_origin.own_point({on_stage, 0}));
  for (int axis = 0; axis < 2; ++axis)
    centre[axis] = std::clamp(rounded_within(middle[axis], span / 2000), centre_row.info().min, centre_row.info().max);
  settings.push_back({"formula.centre", centre});
  return settings;
}

std::vector<Setting> home_view(const FormulaParams& params) {
  const glm::vec3& home = params.home;
  if (home.z <= 0 || home == glm::vec3(params.centre.x, params.centre.y, params.span)) return {};
  return {{"formula.span", std::max<double>(home.z, FormulaParams::kLeastSpan)},
          {"formula.centre", std::vector<double>{home.x, home.y, params.centre.z}},
          {"formula.home", std::vector<double>(3)}};
}

void GraphMotion::follow(const FormulaParams& params, glm::vec2 stage) {
  const Graph graph = params.graph({{0, 0, 0}, {stage, 0}});
  const bool has_home = params.home.z > 0;
  shift_ = {};
  if (graph_ && (has_home || had_home_)) {
    shift_.scale = graph.scale / graph_->scale;
    shift_.offset = graph.world_point(graph_->own_middle) - shift_.scale * graph_->world_middle;
  }
  graph_ = graph;
  had_home_ = has_home;
}

// Where the old stage lands, its particles are 1 / scale² times as dense as they were.
ShiftedPlace shifted_place(const StageShift& shift, glm::vec2 stage, glm::vec2 place, const Random& random) {
  const auto on_stage = [&](glm::vec2 point) { return point == glm::clamp(point, glm::vec2(0), stage); };
  const double area = shift.scale * shift.scale;
  const glm::vec2 moved = shift.to(place);
  if (on_stage(moved) && random.unit(0) < area) return {moved};
  for (std::uint32_t tries = 1;; ++tries) {
    const glm::vec2 fresh = stage * glm::vec2(random.unit(3 * tries), random.unit(3 * tries + 1));
    if (!on_stage(shift.from(fresh)) || random.unit(3 * tries + 2) * area > 1 || tries == kMostShiftTries)
      return {fresh, true};
  }
}

}  // namespace whorl
