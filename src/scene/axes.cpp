#include "scene/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace whorl {
namespace {

/// The first of 1, 2 and 5 times a power of ten that is at least this.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (step * power >= least * 0.999) return step * power;
  }
  return 10 * power;
}

}  // namespace

Pencil::Pencil(View& view, const Look& look, glm::vec3 colour, float radius)
    : edge_(view.add_layer({.shape = "line", .on_top = true, .colour = look.background.linear()})),
      core_(view.add_layer({.shape = "line", .on_top = true, .colour = colour})),
      radius_(radius) {}

void Pencil::line(glm::vec3 from, glm::vec3 to, float alpha) {
  edge_.sprites.emplace_back(
      Sprite{.position = to, .motion = to - from, .radius = 2.6f * radius_, .alpha = 0.8f * alpha});
  core_.sprites.emplace_back(Sprite{.position = to, .motion = to - from, .radius = radius_, .alpha = alpha});
}

void add_axes(const Graph& graph, const Box& world, const Look& look, View& view) {
  const bool flat = world.dimensions() == 2;
  const float unit = world.size().y / 720;
  Pencil pencil(view, look, look.ink() ? glm::vec3(0.01f) : glm::vec3(1.1f), (flat ? 0.45f : 0.8f) * unit);
  const glm::dvec3 half = glm::abs(graph.own_vector(glm::dvec3(world.size()) / 2.0));
  const glm::dvec3 crossing = glm::clamp(glm::dvec3(0), graph.own_middle - 0.88 * half, graph.own_middle + 0.88 * half);
  const double step = round_step(half.y / (flat ? 4.5 : 2.6));
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    const auto at = [&](double value) {
      glm::dvec3 point = crossing;
      point[axis] = value;
      return glm::vec3(graph.world_point(point));
    };
    const double low = graph.own_middle[axis] - half[axis], high = graph.own_middle[axis] + half[axis];
    const glm::vec3 along(graph.axes[axis]);
    const bool upright = along.y != 0;
    const glm::vec3 tick = (upright ? glm::vec3(-5, 0, 0) : glm::vec3(0, flat ? 5 : -5, 0)) * unit;
    const glm::vec2 pivot = upright ? glm::vec2(1, 0.5f) : glm::vec2(0.5f, 0);
    // In pieces, since a line's length is a 16-bit float.
    for (int piece = 0; piece < 16; ++piece)
      pencil.line(at(glm::mix(low, high, piece / 16.0)), at(glm::mix(low, high, (piece + 1) / 16.0)), 0.75f);
    for (double count = std::ceil(low / step); count * step <= high && view.labels.size() < 200; count += 1) {
      if (count == 0 && crossing[axis] == 0) continue;
      const glm::vec3 place = at(count * step);
      pencil.line(place - tick, place + tick);
      view.labels.push_back(
          {place + 1.6f * tick, fmt::format("{}{:.7g}", count < 0 ? "−" : "", std::abs(count) * step), pivot});
    }
    // On a flat stage the name stands where any crop and the panels leave it in sight.
    const double named = flat ? std::min(graph.own_middle[axis] + 0.78 * std::min(half.x, half.y), high) : high;
    view.labels.push_back({at(named) - 1.6f * tick, std::string(1, "xyz"[axis]), 1.0f - pivot});
  }
}

}  // namespace whorl
