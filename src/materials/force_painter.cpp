#include "materials/force_painter.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl {
namespace {

void add_line(Layer& layer, glm::vec2 from, glm::vec2 to, float radius, float alpha = 1) {
  layer.sprites.emplace_back(Sprite{.position = {to, 0}, .motion = {to - from, 0}, .radius = radius, .alpha = alpha});
}

/// In linear light.
constexpr glm::vec3 kGold(1, 0.66f, 0.12f), kCoral(1, 0.17f, 0.11f);

Layer& add_pen(View& view, const Look& look, glm::vec3 colour) {
  return view.add_layer(
      {.shape = "line", .on_top = true, .colour = colour * (look.ink() ? 0.4f : 1.6f / look.exposure)});
}

Layer& add_backing(View& view, const Look& look) {
  return view.add_layer({.shape = "line", .on_top = true, .colour = look.background.linear()});
}

void paint_curve(const TunnelBalance& balance, const Look& look, View& view) {
  constexpr float kSteepest = TunnelBalance::kSteepest;
  const std::span curve = balance.curve();
  if (std::ranges::count_if(curve, [](const auto& reading) { return reading.ticks > 0; }) < 2) return;
  float least = 0, most = 0.5f;
  for (const auto& reading : curve) {
    least = std::min(least, std::floor(2 * (reading.lift - reading.swing)) / 2);
    most = std::max(most, std::ceil(2 * std::max(reading.lift + reading.swing, reading.drag)) / 2);
  }

  // It stands upstream, where nothing happens, and clear of the window's bars.
  const float unit = std::min(view.camera.stage.x / 1280, view.camera.stage.y / 720);
  const glm::vec2 half = glm::vec2(125, 58) * unit, middle = glm::vec2(175, 168) * unit;
  const auto at = [&](float angle, float value) {
    return middle + half * glm::vec2(angle / kSteepest, 1 - 2 * (value - least) / (most - least));
  };
  Layer& card = add_backing(view, look);
  for (int row = -9; row <= 8; ++row) {
    const float y = 10 * unit * static_cast<float>(row), side = half.x + 24 * unit;
    add_line(card, middle + glm::vec2(-side, y), middle + glm::vec2(side, y), 10 * unit);
  }
  Layer& axes = add_pen(view, look, glm::vec3(0.25f));
  add_line(axes, at(-kSteepest, 0), at(kSteepest, 0), 0.5f * unit);
  add_line(axes, at(0, least), at(0, most), 0.5f * unit);

  Layer &drag = add_pen(view, look, kCoral), &lift = add_pen(view, look, kGold);
  std::optional<std::array<glm::vec2, 2>> last;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const TunnelBalance::Reading& reading = curve[i];
    if (reading.ticks == 0) continue;
    const float angle = static_cast<float>(i) - kSteepest;
    const std::array points{at(angle, reading.lift), at(angle, std::max(reading.drag, least))};
    add_line(lift, at(angle, reading.lift - reading.swing), at(angle, reading.lift + reading.swing), 1.6f * unit,
             0.25f);
    add_line(lift, last.value_or(points)[0], points[0], 1.3f * unit);
    add_line(drag, last.value_or(points)[1], points[1], 0.9f * unit);
    if (std::abs(balance.angle() - angle) <= 0.5f) add_line(lift, points[0], points[0] + 0.1f, 4 * unit);
    last = points;
  }

  const auto label = [&](glm::vec2 place, std::string text, glm::vec2 pivot) {
    view.labels.push_back({{place, 0}, std::move(text), pivot});
  };
  label(at(0, most) - glm::vec2(0, 12 * unit), "Lift (gold) and drag (red), by angle", {0.5f, 1});
  label(at(0, most), fmt::format("{:g} ", most), {1, 0.5f});
  for (const float angle : {-30.0f, -15.0f, 0.0f, 15.0f, 30.0f})
    label(at(angle, least), fmt::format("{:g}°", angle), {0.5f, 0});
}

}  // namespace

void paint_forces(const TunnelBalance& balance, const Look& look, View& view) {
  if (balance.loads().empty()) return;
  Layer &outline = add_backing(view, look), &arrows = add_pen(view, look, kCoral);
  for (const TunnelBalance::Load& load : balance.loads()) {
    const glm::vec2 force(load.drag, -load.lift);
    const float length = glm::length(force), scale = 60 + 0.3f * load.length,
                head = std::min(0.5f * length * scale, 16.0f);
    const glm::vec3 arrow(force * (scale * 3 / std::max(length, 3.0f)), 0), from(load.centre, 0);
    add_arrow(outline, from, from + arrow, {0, 0, 1}, head, 5, 1);
    add_arrow(arrows, from, from + arrow, {0, 0, 1}, head, 2.4f, 1);
  }
  paint_curve(balance, look, view);
}

}  // namespace whorl
