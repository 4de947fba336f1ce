#include "capture/drawing_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "capture/polylines.h"
#include "capture/solid_areas.h"
#include "capture/trail_paths.h"
#include "core/error.h"
#include "scene/replay.h"

namespace whorl {
namespace {

constexpr std::size_t kMostPens = 8;
/// These bound the memory, and the file's size.
constexpr std::size_t kMostTrails = 50'000, kMostStrokes = 30'000'000;
/// In stage units: how far a path may stray from its trail, and the shortest that is worth lowering a pen for.
constexpr float kTolerance = 0.12f, kShortestPath = 3;

/// How much a pen draws, in paths. An outline counts for more, the longer it is, since it is filled.
std::size_t use_of(const Drawing::Pen& pen) {
  std::size_t use = pen.paths.size();
  for (const Drawing::Path& outline : pen.outlines) use += outline.points.size();
  return use;
}

/// Merges the two nearest colours, the rarer into the commoner, until few enough are left.
void merge_pens(std::vector<Drawing::Pen>& pens) {
  std::size_t all = 0;
  for (const Drawing::Pen& pen : pens) all += pen.paths.size();
  const auto not_worth_a_change = [&](const Drawing::Pen& pen) { return use_of(pen) < all / 200; };
  while (pens.size() > kMostPens || std::ranges::any_of(pens, not_worth_a_change)) {
    std::ranges::stable_sort(pens, std::greater(), use_of);
    std::size_t kept = 0, merged = 1;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < pens.size(); ++i) {
      for (std::size_t j = i + 1; j < pens.size(); ++j) {
        const float apart = glm::distance(pens[i].colour.srgb(), pens[j].colour.srgb());
        const float cost = apart * apart * static_cast<float>(use_of(pens[j]));
        if (cost >= least) continue;
        least = cost;
        kept = i;
        merged = j;
      }
    }
    std::ranges::move(pens[merged].paths, std::back_inserter(pens[kept].paths));
    std::ranges::move(pens[merged].outlines, std::back_inserter(pens[kept].outlines));
    pens.erase(pens.begin() + static_cast<std::ptrdiff_t>(merged));
  }
}

Drawing::Pen& pen_of(Colour colour, std::vector<Drawing::Pen>& pens) {
  const auto found = std::ranges::find(pens, colour, &Drawing::Pen::colour);
  return found == pens.end() ? pens.emplace_back(Drawing::Pen{colour}) : *found;
}

}  // namespace

DrawingJob::DrawingJob(Segment segment, std::int64_t tick, const PictureOptions& options)
    : player_(std::move(segment)),
      tick_(tick),
      first_trail_tick_(player_.first_trail_tick(tick)),
      drawing_{.page = options.size, .dpi = options.dpi},
      transparent_(options.transparent) {}

bool DrawingJob::advance() {
  if (player_.tick() >= first_trail_tick_) {
    player_.describe(list_, false);
    if (flat_.size() != list_.views.size() || list_.views[0].camera.perspective) flat_.assign(list_.views.size(), {});
    const std::size_t most =
        std::min(kMostTrails, kMostStrokes / static_cast<std::size_t>(tick_ - first_trail_tick_ + 1));
    for (std::size_t view = 0; view < flat_.size(); ++view) flat_[view].add(list_.views[view], list_, most);
    if (const std::size_t all = list_.views[0].strokes.size(); player_.tick() == tick_ && all > most)
      notes_.push_back(fmt::format("The drawing has an even sample of {} of the {} trails.", most, all));
  }
  if (auto mismatch = replay_mismatch(player_)) {
    notes_.push_back(std::move(*mismatch));
    differed_ = true;
  }
  if (player_.tick() < tick_) {
    player_.step();
    return true;
  }
  trace();
  return false;
}

void DrawingJob::trace() {
  player_.settle();
  player_.describe(list_);
  flat_.resize(list_.views.size());
  for (std::size_t view = 0; view < list_.views.size(); ++view) trace_view(view);
  if (drawing_.pens.empty()) {
    throw InputError("",
                     "no trail shows at that moment, and an SVG is made of trails. Silk, swirl and surface have them; "
                     "so have smoke/street, globe/threads and dye/sparks");
  }
  merge_pens(drawing_.pens);
  std::ranges::stable_sort(drawing_.pens, {}, [](const Drawing::Pen& pen) { return pen.colour.luma(); });
  if (list_.look.ink()) std::ranges::reverse(drawing_.pens);
  glm::vec2 place(0);
  for (Drawing::Pen& pen : drawing_.pens) place = order_for_pen(pen.outlines, order_for_pen(pen.paths, place));
  if (!transparent_) drawing_.background = list_.look.background;
}

void DrawingJob::trace_view(std::size_t index) {
  const View& view = list_.views[index];
  const glm::vec2 size(static_cast<float>(drawing_.page.width) / static_cast<float>(list_.views.size()),
                       drawing_.page.height);
  const glm::vec2 corner(size.x * static_cast<float>(index), 0);
  const float per_unit = size.y / view.camera.visible(size.x / size.y).y;
  const HiddenLines sight(view, size.x / size.y);

  std::vector<TrailPath> paths = flat_[index].visible(view, list_.look, list_.trail_clock);
  std::ranges::move(layer_paths(view, list_.look), std::back_inserter(paths));
  // Many lines are finer, so that they stay apart.
  drawing_.line_width = (paths.size() > 4000 ? 0.6f : 1) * per_unit;
  const glm::vec2 inset = glm::min(glm::vec2(per_unit / 2), size / 2.0f);
  const glm::vec2 low = corner + inset, high = corner + size - inset;
  const auto path_of = [&](const Polyline& line, float opacity) {
    Drawing::Path path{fitted_curve(line, kTolerance * per_unit), opacity};
    for (glm::vec2& point : path.points) point = glm::clamp(point, low, high);
    return path;
  };
  const auto on_page = [&](std::span<const glm::vec3> line) {
    std::vector<Polyline> stretches = sight.seen_of(line);
    for (Polyline& seen : stretches) {
      for (glm::vec2& point : seen) point = corner + point * size;
    }
    return stretches;
  };

  const SolidAreas solids(view, list_.look);
  for (const TrailPath& trail : paths) {
    // Lightness goes roughly as the root of the light.
    const float opacity = std::min(std::round(20 * std::sqrt(trail.light)) / 20, 1.0f);
    for (const std::vector<glm::vec3>& uncovered : solids.uncovered(trail.points)) {
      for (const Polyline& seen : on_page(uncovered)) {
        for (const Polyline& stretch : clipped(seen, low, high)) {
          if (length_of(stretch) >= kShortestPath * per_unit)
            pen_of(trail.colour, drawing_.pens).paths.push_back(path_of(stretch, opacity));
        }
      }
    }
  }
  // Where a shape dissolves into smoke or dye, the part that holds would be only half of the picture.
  if (paths.empty() && !player_.mode().traits().flat_trails) return;
  for (const SolidAreas::Area& area : solids.areas()) {
    for (const Polyline& outline : area.outlines) {
      std::vector<glm::vec3> on_stage;
      for (const glm::vec2 point : outline) on_stage.emplace_back(point, 0);
      // An outline stays closed, so where it leaves the page it follows the edge.
      Polyline line = on_page(on_stage).front();
      for (glm::vec2& point : line) point = glm::clamp(point, low, high);
      if (length_of(line) >= kShortestPath * per_unit)
        pen_of(area.colour, drawing_.pens).outlines.push_back(path_of(line, 1));
    }
  }
}

}  // namespace whorl
