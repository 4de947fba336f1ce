#include "capture/trail_paths.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <utility>

#include "render/curves.h"

namespace whorl {
namespace {

constexpr int kPalettePens = 6;
/// A trail is drawn where it has more than this share of the usual light. A path has one opacity, so a bright trail's
/// limit is that share of its own peak, up to kHighestLimit. Otherwise its dim stretches would stand out as scratches.
constexpr float kFaintestShare = 0.08f, kHighestLimit = 0.5f;

struct LitPoint {
  glm::vec3 place;
  /// Relative to the usual light of a fresh trail.
  float light;
};

/// Adds the stretches of a trail that are bright enough to draw, each cut just where its light passes the limit.
void add_lit_stretches(std::span<const LitPoint> trail, Colour colour, std::vector<TrailPath>& paths) {
  if (trail.empty()) return;
  const float peak = std::ranges::max(trail, {}, &LitPoint::light).light;
  const float limit = std::clamp(kFaintestShare * peak, kFaintestShare, kHighestLimit);
  const auto shows = [&](const LitPoint& point) { return point.light > limit; };
  const auto limit_between = [&](const LitPoint& lit, const LitPoint& faint) {
    return glm::mix(lit.place, faint.place,
                    std::log(lit.light / limit) / std::log(lit.light / std::max(faint.light, 1e-9f)));
  };
  for (auto first = std::ranges::find_if(trail, shows); first != trail.end();) {
    // One whose light only wavers about the limit stays one path.
    auto end = std::find_if(first, trail.end(), [&](const LitPoint& point) { return point.light < limit / 2; });
    while (!shows(end[-1])) --end;
    TrailPath& path = paths.emplace_back(TrailPath{.colour = colour, .light = 0});
    if (first != trail.begin()) path.points.push_back(limit_between(*first, first[-1]));
    for (const LitPoint& point : std::span(first, end)) {
      path.points.push_back(point.place);
      path.light += point.light / static_cast<float>(end - first);
    }
    if (end != trail.end()) path.points.push_back(limit_between(end[-1], *end));
    first = std::find_if(end, trail.end(), shows);
  }
}

constexpr int kDepthCells = 1536;
constexpr float kNearest = 1e-3f;
/// A trail that lies on a mesh may be this share of its distance behind the mesh's facets.
constexpr float kDepthSlack = 0.012f;

float twice_area(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

glm::ivec2 depth_cell(glm::vec2 place) { return glm::clamp(place * float{kDepthCells}, 0.0f, kDepthCells - 1.0f); }

}  // namespace

Pens::Pens(const Look& look) : colours_(look.colours), picture_colours_(look.picture_colours) {
  for (int pen = 0; look.colours.count == 0 && pen < kPalettePens; ++pen)
    colours_.add(
        Colour::from_srgb(linear_to_srgb(look.gradient().at((static_cast<float>(pen) + 0.5f) / kPalettePens))));
}

Colour Pens::at(float hue) const {
  return colours_.slots[std::clamp(static_cast<int>(hue * static_cast<float>(colours_.count)), 0, colours_.count - 1)];
}

Colour Pens::nearest(Colour own) const {
  const auto apart = [&](Colour pen) { return glm::distance(pen.srgb(), own.srgb()); };
  return picture_colours_.count > 0 ? std::ranges::min(picture_colours_.items(), {}, apart) : own;
}

float FlatTrails::faded_at(glm::vec2 place, double clock) const {
  return static_cast<float>(clock - first_clock_.value_or(0)) + wiped_.at(place);
}

void FlatTrails::add(const View& view, const DrawList& list, std::size_t most) {
  if (!first_clock_) first_clock_ = list.trail_clock;
  if (view.shift.moves()) {
    for (Trail& trail : trails_) {
      for (Point& point : trail.points) point.place = view.shift.to(point.place);
    }
    links_ = {};
  }
  wiped_.add(StageGrid::of_wipes(view));
  const std::span all(view.strokes);
  const auto others = all.first(all.size() - std::min(all.size(), view.vital_strokes));
  std::vector<Stroke> strokes(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(most, others.size())));
  strokes.insert(strokes.end(), all.begin() + std::ssize(others), all.end());

  const auto links = links_.find(strokes);
  std::vector<std::size_t> trail_of(strokes.size());
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    const Stroke& stroke = strokes[i];
    // Every line of a drawing is as wide as the next, so a thin one counts as dimmer.
    const float light = stroke.light() * std::max(stroke.width(), 0.01f);
    if (light == 0) continue;
    const auto point_at = [&](glm::vec2 place) {
      return Point{place, std::log(light) + faded_at(place, list.trail_clock)};
    };
    const Point end = point_at(stroke.position);
    const std::optional<std::uint32_t> link = links[i];
    if (!link) trails_.push_back({{point_at(stroke.position - stroke.motion())}, stroke, end.glow});
    trail_of[i] = link ? trail_of_[*link] : trails_.size() - 1;
    Trail& trail = trails_[trail_of[i]];
    trail.points.push_back(end);
    if (end.glow > trail.most_glow) {
      trail.brightest = stroke;
      trail.most_glow = end.glow;
    }
    light_ += light;
    ++strokes_;
  }
  links_.remember(strokes);
  trail_of_ = std::move(trail_of);
}

StageGrid FlatTrails::glare(const View& view, const Look& look, double clock) const {
  constexpr float kSide = 16;
  // Light off the stage would gather at the grid's edge.
  const auto on_stage = [&](glm::vec2 place) { return place == glm::clamp(place, glm::vec2(0), view.camera.stage); };
  StageGrid grid(view.camera.stage, kSide);
  for (const Trail& trail : trails_) {
    for (std::size_t i = 1; i < trail.points.size(); ++i) {
      const auto [place, glow] = trail.points[i];
      if (!on_stage(place)) continue;
      const float area = view.stroke_width * glm::distance(trail.points[i - 1].place, place);
      grid.corner_near(place) += look.exposure * std::exp(glow - faded_at(place, clock)) * area / (kSide * kSide);
    }
  }
  return grid;
}

std::vector<TrailPath> FlatTrails::visible(const View& view, const Look& look, double clock) const {
  const StageGrid around = glare(view, look, clock);
  std::vector<TrailPath> paths;
  const Pens pens(look);
  const auto usual = static_cast<float>(light_ / std::max(strokes_, 1.0));
  std::vector<LitPoint> lit;
  for (const auto& [points, brightest, most_glow] : trails_) {
    lit.clear();
    for (const auto& [place, glow] : points) {
      // The tone curve flattens as the light piles up, and a trail then adds less to the picture.
      const float piled = around.at(place);
      lit.push_back({{place, 0}, std::exp(glow - faded_at(place, clock)) / (usual * (1 + piled * piled / 2))});
    }
    add_lit_stretches(
        lit, brightest.has_colour() ? pens.nearest(brightest.colour()) : pens.at(from_byte(brightest.hue_byte())),
        paths);
  }
  return paths;
}

std::vector<TrailPath> layer_paths(const View& view, const Look& look) {
  std::vector<TrailPath> paths;
  const Pens pens(look);
  std::vector<LitPoint> lit;
  for (const Layer& layer : view.layers) {
    const bool ribbons = layer.style.shape == "ribbon";
    if (layer.style.on_top || (!ribbons && layer.style.shape != "line")) continue;
    double alpha = 1e-9;
    for (const PackedSprite& sprite : layer.sprites) alpha += sprite.alpha();
    const auto usual = static_cast<float>(alpha / static_cast<double>(layer.sprites.size() + 1));
    const auto add_run = [&](std::span<const PackedSprite> run) {
      const auto add_point = [&](glm::vec3 point, const PackedSprite& sprite) {
        lit.push_back({layer.placement.now * glm::vec4(point, 1), sprite.alpha() / usual});
      };
      lit.clear();
      for (const PackedSprite& sprite : run) add_point(sprite.position, sprite);
      if (!ribbons) add_point(run.back().position - run.back().motion(), run.back());
      add_lit_stretches(lit,
                        layer.style.colour ? Colour::from_srgb(linear_to_srgb(*layer.style.colour))
                                           : pens.at(from_byte(run[0].hue_byte())),
                        paths);
    };
    if (!ribbons) for_line_runs(layer.sprites, add_run);
    // A ribbon joins each sprite of variant 1 to the next.
    for (std::size_t first = 0, i = 0; ribbons && i < layer.sprites.size(); ++i) {
      if (layer.sprites[i].variant() == 1 && i + 1 < layer.sprites.size()) continue;
      add_run(std::span(layer.sprites).subspan(first, i + 1 - first));
      first = i + 1;
    }
  }
  return paths;
}

HiddenLines::HiddenLines(const View& view, float aspect) : world_to_clip_(view.camera.world_to_clip(aspect)) {
  for (const Solid& solid : view.solids.meshes) {
    if (solid.material.translucent) continue;
    depths_.resize(std::size_t{kDepthCells} * kDepthCells, std::numeric_limits<float>::infinity());
    const auto corner = [&](std::size_t index) {
      return projected(solid.placement.now * glm::vec4(solid.mesh->vertices[solid.mesh->indices[index]].position, 1));
    };
    for (std::size_t i = 0; i + 2 < solid.mesh->indices.size(); i += 3) cover(corner(i), corner(i + 1), corner(i + 2));
  }
}

glm::vec3 HiddenLines::projected(glm::vec3 point) const {
  const glm::vec4 clip = world_to_clip_ * glm::vec4(point, 1);
  return {0.5f + glm::vec2(clip.x, -clip.y) / (2 * std::max(clip.w, kNearest)), clip.w};
}

void HiddenLines::cover(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
  // With y down, a front face has a negative area.
  const float area = twice_area(a, b, c);
  if (!(area < 0) || std::min({a.z, b.z, c.z}) <= kNearest) return;
  const glm::ivec2 first = depth_cell(glm::min(a, glm::min(b, c))), last = depth_cell(glm::max(a, glm::max(b, c)));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::vec2 at = (glm::vec2(x, y) + 0.5f) / float{kDepthCells};
      const glm::vec3 shares = glm::vec3(twice_area(b, c, at), twice_area(c, a, at), twice_area(a, b, at)) / area;
      if (std::min({shares.x, shares.y, shares.z}) < 0) continue;
      float& depth = depths_[static_cast<std::size_t>(y) * kDepthCells + x];
      depth = std::min(depth, 1 / glm::dot(shares, 1.0f / glm::vec3(a.z, b.z, c.z)));
    }
  }
}

bool HiddenLines::hidden(glm::vec3 place) const {
  if (!(place.z > kNearest)) return true;
  if (depths_.empty()) return false;
  const glm::ivec2 cell = depth_cell(place);
  return place.z * (1 - kDepthSlack) > depths_[static_cast<std::size_t>(cell.y) * kDepthCells + cell.x];
}

std::vector<Polyline> HiddenLines::seen_of(std::span<const glm::vec3> line) const {
  std::vector<Polyline> stretches(1);
  for (const glm::vec3 point : line) {
    const glm::vec3 place = projected(point);
    if (!hidden(place)) {
      stretches.back().emplace_back(place);
    } else if (!stretches.back().empty()) {
      stretches.emplace_back();
    }
  }
  return stretches;
}

}  // namespace whorl
