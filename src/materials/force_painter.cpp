#include "materials/force_painter.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl {
namespace {

void add_line(Layer& layer, glm::vec2 from, glm::vec2 to, float radius, float alpha = 1) {
  layer.sprites.emplace_back(Sprite{.position = {to, 0}, .motion = {to - from, 0}, .radius = radius, .alpha = alpha});
}

void paint_curve(const TunnelBalance& balance, const Look& look, const LayerStyle& pen, View& view) {
  constexpr float kSteepest = TunnelBalance::kSteepest;
  const std::span curve = balance.curve();
  if (std::ranges::count_if(curve, [](const auto& reading) { return reading.ticks > 0; }) < 2) return;
  float most = 1;
  for (const auto& reading : curve) most = std::max(most, std::ceil(std::abs(reading.lift) + reading.swing));

  // It stands downstream, and clear of the window's bars.
  const float unit = std::min(view.camera.stage.x / 1280, view.camera.stage.y / 720);
  const glm::vec2 half = glm::vec2(150, 80) * unit, middle(view.camera.stage.x - 215 * unit, 200 * unit);
  const auto at = [&](float angle, float lift) { return middle + half * glm::vec2(angle / kSteepest, -lift / most); };
  Layer& card = view.add_layer({.shape = "line", .on_top = true, .colour = look.background.linear()});
  const float rounding = 10 * unit, side = half.x + 26 * unit;
  for (float y = -half.y - 34 * unit; y < half.y + 26 * unit; y += rounding)
    add_line(card, middle + glm::vec2(-side, y), middle + glm::vec2(side, y), rounding);

  Layer& layer = view.add_layer(pen);
  add_line(layer, at(-kSteepest, 0), at(kSteepest, 0), 0.6f * unit, 0.3f);
  add_line(layer, at(0, -most), at(0, most), 0.6f * unit, 0.3f);
  const float now = std::clamp(balance.angle(), -kSteepest, kSteepest);
  add_line(layer, at(now, -most), at(now, most), 0.8f * unit, 0.12f);
  std::optional<std::array<glm::vec2, 2>> last;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    if (curve[i].ticks == 0) continue;
    const float angle = static_cast<float>(i) - kSteepest;
    const TunnelBalance::Reading& reading = curve[i];
    const std::array points{at(angle, reading.lift), at(angle, std::clamp(reading.drag, -most, most))};
    add_line(layer, at(angle, reading.lift - reading.swing), at(angle, reading.lift + reading.swing), 2 * unit, 0.2f);
    add_line(layer, last.value_or(points)[0], points[0], 1.4f * unit);
    add_line(layer, last.value_or(points)[1], points[1], 0.7f * unit, 0.45f);
    last = points;
  }

  const auto label = [&](glm::vec2 place, std::string text, glm::vec2 pivot) {
    view.labels.push_back({{place, 0}, std::move(text), pivot});
  };
  label(at(0, most) - glm::vec2(0, 14 * unit), "Lift (bold) and drag, by angle", {0.5f, 1});
  for (const float way : {-1.0f, 1.0f}) label(at(0, way * most), fmt::format("{:g} ", way * most), {1, 0.5f});
  for (const float angle : {-30.0f, -15.0f, 0.0f, 15.0f, 30.0f})
    label(at(angle, -most), fmt::format("{:g}°", angle), {0.5f, 0});
}

}  // namespace

void paint_forces(const TunnelBalance& balance, const Look& look, View& view) {
  const LayerStyle pen{.shape = "line", .on_top = true, .colour = glm::vec3(look.ink() ? 0.01f : 3 / look.exposure)};
  Layer& layer = view.add_layer(pen);
  layer.sprites.reserve(3 * balance.loads().size());
  for (const TunnelBalance::Load& load : balance.loads()) {
    const glm::vec2 force(load.drag, -load.lift);
    const float length = glm::length(force), scale = 60 + 0.3f * load.length;
    const glm::vec3 arrow(force * (scale * 3 / std::max(length, 3.0f)), 0), from(load.centre, 0);
    add_arrow(layer, from, from + arrow, {0, 0, 1}, std::min(0.5f * length * scale, 16.0f), 2, 1);
  }
  paint_curve(balance, look, pen, view);
}

}  // namespace whorl
