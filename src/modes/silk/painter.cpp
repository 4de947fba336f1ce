#include "modes/silk/painter.h"

#include "materials/force_painter.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "core/portable_math.h"
#include "flows/arrays.h"
#include "materials/source_particles.h"
#include "modes/silk/sheen.h"

namespace whorl::silk {
namespace {

/// The picture's target mean brightness, in linear light, and the limit on one line's brightness.
constexpr float kMeanLight = 0.25f, kBrightestLine = 1.2f;
/// In 3D, folds leave strands unlit, but about this many remain.
constexpr float kFewestLit = 6000;
/// Much of a box is dim or dark, so its strands are exposed as if they were spread over this many square units.
constexpr float kArea3d = 5 * kBoxUnits * kBoxUnits;

/// Lights the strands of one view, a batch at a time, from any thread.
class StrandLighter {
 public:
  /// `density` counts strands in a square stage unit of the picture, lit or not.
  StrandLighter(const World& world, const Flow& flow, const PictureParams& params, float density, float trail_seconds,
                float lit_share = 1)
      : flow_(flow), lighting_{.picture = params, .lit_share = lit_share} {
    const FlowScales& scales = flow_.scales();
    const float speed = std::max(scales.speed * scales.pace / world.unit, 1.0f);
    // A trail holds as much light as a third of its length would at full brightness.
    const float covered = density * lit_share * params.width * speed * (trail_seconds / 3);
    lighting_.light = kMeanLight / std::max(covered, kMeanLight / kBrightestLine);
    lighting_.per_motion = 1 / (speed * world.unit * kTickSeconds);
    lighting_.towards_light = {portable::cos(params.light_angle * kDegree),
                               portable::sin(params.light_angle * kDegree)};
    if (params.colour_by != ColourBy::kVorticity) return;
    Scalars vorticity;
    flow_.vorticity(scattered_batch(world.bounds), kBatch, vorticity.data());
    double squares = 1e-30;
    for (const double value : vorticity) squares += value * value;
    per_vorticity_ = static_cast<float>(std::sqrt(kBatch / squares));
  }

  void light(const StrandColumns& columns, std::size_t count,
             FunctionRef<void(std::size_t first, std::size_t count, Shades&)> use) const {
    parallel_for(count, 4 * kParticleBlock, [&](std::size_t begin, std::size_t end) {
      for_each_batch(begin, end, [&](std::size_t first, std::size_t size) {
        Shades shades;
        if (lighting_.picture.colour_by == ColourBy::kVorticity) {
          flow_.vorticity(columns.position.from(first), size, shades.hue.data());
          rescale(0, per_vorticity_, shades.hue.data(), size, shades.hue.data());
        }
        shade(columns, first, size, lighting_, shades);
        use(first, size, shades);
      });
    });
  }

 private:
  const Flow& flow_;
  Lighting lighting_;
  float per_vorticity_ = 0;
};

/// Strands light up by `refill` where trails were wiped, to draw them again sooner. A slow strand would only draw a
/// speck there, so the light goes to the fast ones.
void brighten_wiped_places(const Clearing& clearing, float refill, const StrandColumns& columns, std::size_t first,
                           std::size_t count, Shades& shades) {
  constexpr float kFastMotion = 300 * kTickSeconds;
  for (std::size_t i = 0; i < count; ++i) {
    const float wiped_share = clearing.wiped_share(columns.position.get(first + i));
    if (wiped_share == 0) continue;
    const float speed_share = glm::smoothstep(0.0f, kFastMotion, glm::length(columns.motion.get(first + i)));
    shades.light[i] *= glm::mix(1.0f, (1 + refill) * speed_share, wiped_share);
  }
}

}  // namespace

void Painter::paint_strokes(const Strands& strands, const Flow& flow, const Clearing& clearing, View& view) const {
  const StrandColumns& columns = strands.columns();
  const glm::vec3 size = flow.scales().reach.size();
  const float density = static_cast<float>(columns.count) / (size.x * size.y);
  const StrandLighter lighter(state.world, flow, params.picture, density, staging.look.trail_seconds);
  view.stroke_width = params.picture.width;
  const Box seen{state.world.bounds.min - view.stroke_width, state.world.bounds.max + view.stroke_width};
  const float refill =
      clearing.active() ? std::min(staging.look.trail_seconds / 3 / Clearing::kRefillSeconds - 1, 4.0f) : 0;
  view.strokes.resize(padded(columns.count));
  lighter.light(columns, columns.count, [&](std::size_t first, std::size_t count, Shades& shades) {
    if (refill > 0) brighten_wiped_places(clearing, refill, columns, first, count, shades);
    pack_strokes(columns, first, count, shades, seen, &view.strokes[first]);
  });
  view.strokes.resize(columns.count);
}

void Painter::paint_trails(const Strands& strands, const Flow& flow, View& view) {
  const PictureParams& picture = params.picture;
  const World& world = state.world;
  styles.resize(std::min(strands.columns().count, Trails3d::kMostTrails));
  const auto trails = static_cast<float>(styles.size());
  const float lit_share = std::clamp(kFewestLit / (trails + 1), (1 - picture.folds) * (1 - picture.folds), 1.0f);
  const StrandLighter lighter(world, flow, picture, trails / kArea3d, picture.trail_seconds, lit_share);
  const glm::vec3 nearer = -view.camera.forward() / (kBoxUnits / 2 * world.unit);
  lighter.light(strands.columns(), styles.size(), [&](std::size_t first, std::size_t count, const Shades& shades) {
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3 place = strands.columns().position.get(first + i);
      // Additive strands do not hide each other, so depth is shown by making far ones dimmer and darker.
      const float near = 0.5f + 0.5f * std::clamp(glm::dot(place - view.camera.target, nearer), -0.8f, 1.0f);
      const float ring = state.rings.light_at(place, world.bounds);
      styles[first + i] = {.radius = picture.width * shades.width[i] * world.unit / 2,
                           .alpha = shades.light[i] * inwardness(world, place) * 3 * near * near * (1 + 5 * ring),
                           .hue = shades.hue[i] + 0.5f * (near - 0.5f)};
    }
  });
  strands.trails().paint(view.add_layer({.shape = "line", .additive = true}),
                         [&](std::size_t slot) { return styles[slot]; });
}

void Painter::paint(DrawList& list) {
  constexpr std::array<std::string_view, 6> kTitles = {"Curl noise", "Two channels", "Fluid",
                                                       "As read",    "Repaired",     "Your formula"};
  for (int index = 0; index < params.views(); ++index) {
    const FieldKind kind = params.field_of(index);
    View& view = list.views.add();
    view.title = kind == FieldKind::kChannels && params.is_3d() ? "Three channels" : kTitles[static_cast<int>(kind)];
    if (kind == FieldKind::kRepaired && params.repairs_formula()) view.title = "Its divergence-free part";
    view.camera = state.camera(staging);
    view.shift = state.shift_of(params, index);
    if (params.is_3d()) {
      paint_trails(state.strands[index], state.flow(kind), view);
      state.brushes[index].paint_trails(params.picture.drag_light, state.world, view);
    } else if (params.shows_streaks()) {
      state.streaks.paint(
          params.streaks, [](std::size_t /*rake*/) { return 0.5f; }, view);
      view.stroke_width = params.picture.width;
      paint_source_strokes(state.born[index], state.shapes.sources(), list.look, view);
    } else {
      paint_strokes(state.strands[index], state.flow(kind), state.clearings[index], view);
      paint_source_strokes(state.born[index], state.shapes.sources(), list.look, view);
      state.brushes[index].paint_strokes(params.picture.drag_light, view);
      state.clearings[index].paint(view);
    }
    if (!params.is_3d() && !list.trails_only) state.rings.paint(state.flow(kind), state.world, view);
    if (params.has_obstacles()) paint_obstacles(params.obstacles, view);
    shapes.paint(params.flat_shapes(), state.shapes, true, list.look, view);
    if (kind == FieldKind::kFluid && params.fluid.shows_forces) paint_forces(state.tank.balance(), list.look, view);
  }
}

}  // namespace whorl::silk
