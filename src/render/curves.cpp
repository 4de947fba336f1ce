#include "render/curves.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/stage_grid.h"

namespace whorl {
namespace {

/// In pixels: how far a capsule may stray from its curve.
constexpr float kLargestSag = 0.1f;
constexpr float kMostCapsulesInAStep = 32;

/// One step of a trail.
struct CurvedStep {
  Cubic<glm::vec3> curve;
  /// The share of it that is drawn, and the alphas at the two ends of that.
  float grown = 1;
  glm::vec2 alphas{1};
  float radius = 0;
  /// For PackedSprite::hue_shade_variant.
  std::uint32_t look = 0;
};

// A cubic in n equal parts strays from their chords by at most max |B″| / (8 n²), and B″ is largest at an end.
void add_capsules(const CurvedStep& step, float pixels_per_unit, std::vector<PackedSprite>& capsules) {
  const auto& [from, leaving, arriving, to] = step.curve;
  const glm::vec3 along = direction_of(to - from);
  const auto across = [&](glm::vec3 bend) { return 6 * glm::length(bend - along * glm::dot(bend, along)); };
  const float sag =
      std::max(across(from - 2.0f * leaving + arriving), across(leaving - 2.0f * arriving + to)) * pixels_per_unit / 8;
  const float parts = std::min(kMostCapsulesInAStep, std::floor(std::sqrt(sag / kLargestSag)) + 1);
  glm::vec3 start = from;
  for (int part = 1; static_cast<float>(part) <= parts; ++part) {
    const float share = static_cast<float>(part) / parts;
    const glm::vec3 end = step.curve.at(share * step.grown);
    capsules.emplace_back(Sprite{.position = end,
                                 .motion = end - start,
                                 .radius = step.radius,
                                 .alpha = glm::mix(step.alphas.x, step.alphas.y, share),
                                 .turn = (step.alphas.y - step.alphas.x) / parts});
    capsules.back().hue_shade_variant = part == 1 ? step.look : step.look & ~kCapsuleIsFirst;
    start = end;
  }
}

}  // namespace

std::vector<std::optional<std::uint32_t>> StrokeLinks::find(std::span<const Stroke> strokes) const {
  std::vector<std::optional<std::uint32_t>> links(strokes.size());
  std::vector<bool> continued(ends_.size());
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    if (strokes[i].light() == 0) continue;
    const glm::vec2 start = strokes[i].position - strokes[i].motion();
    float nearest = slack_of(glm::length(strokes[i].motion())) + 0.01f;
    std::optional<std::size_t> found;
    auto end = std::ranges::lower_bound(ends_, start.x - nearest, {}, [](const End& one) { return one.place.x; });
    for (; end != ends_.end() && end->place.x <= start.x + nearest && nearest > 0; ++end) {
      const auto index = static_cast<std::size_t>(end - ends_.begin());
      if (continued[index] || glm::distance(end->place, start) > nearest) continue;
      nearest = glm::distance(end->place, start);
      found = index;
    }
    if (!found) continue;
    continued[*found] = true;
    links[i] = ends_[*found].stroke;
  }
  return links;
}

void StrokeLinks::remember(std::span<const Stroke> strokes) {
  ends_.clear();
  for (std::uint32_t i = 0; i < strokes.size(); ++i) {
    if (strokes[i].light() > 0) ends_.push_back({strokes[i].position, i});
  }
  std::ranges::sort(ends_, {}, [](const End& one) { return one.place.x; });
}

void StrokeCurves::curve(const ViewFrame& frame, std::span<const Stroke> strokes, glm::vec2 fade,
                         std::vector<PackedSprite>& capsules) {
  capsules.clear();
  const StageGrid wipes = StageGrid::of_wipes(frame.view);
  const float pixels_per_unit = frame.pixels_per_unit();
  const auto links = links_.find(strokes);
  std::vector<Head> heads(strokes.size());
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    const Stroke& stroke = strokes[i];
    if (stroke.light() == 0) continue;
    const std::optional<std::uint32_t> link = links[i];
    const Head last = link ? heads_[*link] : Head{.place = stroke.position - stroke.motion(), .light = stroke.light()};
    const glm::vec2 step = stroke.position - last.place;
    // The next step is not known yet, so this one ends as an arc through the last three places would. The next then
    // starts in that very direction. A much shorter last step is trusted less.
    const glm::vec2 guide = slope_beside(step, last.step);
    const bool joins = last.step != glm::vec2(0) && !is_corner(last.step, step);
    const glm::vec2 start_slope = joins ? direction_of(last.slope) * glm::length(guide) : step;
    const float trust = glm::length(guide) / std::max(glm::length(step), 1e-12f);
    const glm::vec2 end_slope = mirrored_slope(guide, step) + step * (1 - trust);
    heads[i] = {stroke.position, step, end_slope, stroke.light()};

    // It starts as bright as the last stroke now is, so that a wipe leaves no step in the trail.
    const float first_light = last.light * std::exp(-wipes.at(last.place) * frame.blend);
    const bool own = stroke.has_colour();
    add_capsules(
        {.curve = Cubic<glm::vec3>::between({last.place, 0}, {start_slope, 0}, {end_slope, 0}, {stroke.position, 0}),
         .grown = frame.blend,
         .alphas = fade * glm::vec2(first_light, glm::mix(last.light, stroke.light(), frame.blend)),
         .radius = 0.5f * frame.view.stroke_width * stroke.width(),
         .look = (own ? stroke.colour().rgb | kCapsuleHasColour : stroke.hue_byte()) | (link ? 0 : kCapsuleIsFirst)},
        pixels_per_unit, capsules);
  }
  if (frame.blend < 1) return;
  links_.remember(strokes);
  heads_ = std::move(heads);
}

void for_line_runs(std::span<const PackedSprite> lines, FunctionRef<void(std::span<const PackedSprite>)> use) {
  const auto is_break = [](const PackedSprite& later, const PackedSprite& earlier) {
    return glm::distance(later.position - later.motion(), earlier.position) >
           slack_of(glm::length(later.motion())) + 1e-4f;
  };
  while (!lines.empty()) {
    const auto last = std::ranges::adjacent_find(lines, is_break);
    const std::size_t count = std::min<std::size_t>(last - lines.begin() + 1, lines.size());
    use(lines.first(count));
    lines = lines.subspan(count);
  }
}

void curve_lines(const ViewFrame& frame, std::span<const PackedSprite> lines, std::vector<PackedSprite>& capsules) {
  capsules.clear();
  const float pixels_per_unit = frame.pixels_per_unit(), early = 1 - frame.blend;
  for_line_runs(lines, [&](std::span<const PackedSprite> run) {
    const float distance = std::max((frame.world_to_clip * glm::vec4(run[0].position, 1)).w, 1e-3f);
    for (std::size_t i = 0; i < run.size(); ++i) {
      const PackedSprite& line = run[i];
      const bool is_head = i == 0, is_tail = i + 1 == run.size();
      const PackedSprite &later = is_head ? line : run[i - 1], &earlier = is_tail ? line : run[i + 1];
      const glm::vec3 step = line.motion();
      const auto alpha_beside = [&](const PackedSprite& other) {
        return (line.alpha() + other.alpha() - (line.turn() + other.turn()) * early) / 2;
      };
      add_capsules(
          {.curve = Cubic<glm::vec3>::between(is_tail ? line.position - step : earlier.position,
                                              slope_beside(step, earlier.motion()), slope_beside(step, later.motion()),
                                              line.position),
           .grown = line.variant() % 2 == 1 ? frame.blend : 1,
           .alphas = glm::max(glm::vec2(alpha_beside(earlier), alpha_beside(later)), 0.0f),
           .radius = line.radius,
           .look = to_byte(from_byte(line.hue_byte()) - line.signed_angle() * early) | (is_tail ? kCapsuleIsFirst : 0)},
          pixels_per_unit / distance, capsules);
    }
  });
}

}  // namespace whorl
