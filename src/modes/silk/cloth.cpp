#include "modes/silk/cloth.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "core/portable_math.h"
#include "core/units.h"
#include "modes/silk/sheen.h"
#include "particles/arrays.h"

namespace whorl::silk {
namespace {

/// The mean linear brightness of the picture, and the most that the lines of a sparse one are given to reach it.
constexpr float kMeanLight = 0.25f, kBrightestLine = 1.2f;
/// A software renderer pays as much for a stroke that it cannot show, so those are sifted out. Past this many strands
/// it takes a graphics card, which drops them faster than we could.
constexpr std::size_t kMostSifted = 200'000;
/// In 3D, folds leave strands unlit, but about this many remain.
constexpr float kFewestLit = 6000;
/// Much of a box is dim or dark, so its strands are exposed as if they were spread over this many square units.
constexpr float kSolidArea = 5 * kBoxUnits * kBoxUnits;

/// Lights the strands of one view, a batch at a time, from any thread.
class Lamp {
 public:
  /// `density` counts strands in a square stage unit of the picture, lit or not.
  Lamp(const Surroundings& around, const ClothParams& params, float density, float trail_seconds, float lit_share = 1)
      : flow_(around.flow), lighting_{.cloth = params, .lit_share = lit_share} {
    const FlowScales& scales = flow_.scales();
    const float speed = std::max(scales.speed * scales.pace / around.world.unit, 1.0f);
    // A trail holds as much light as a third of its length would at full brightness.
    const float covered = density * lit_share * params.width * speed * (trail_seconds / 3);
    lighting_.light = kMeanLight / std::max(covered, kMeanLight / kBrightestLine);
    lighting_.per_motion = 1 / (speed * around.world.unit * kTickSeconds);
    lighting_.towards_light = {portable::cos(params.light_angle * kDegree),
                               portable::sin(params.light_angle * kDegree)};
    if (params.colour != Colouring::kVorticity) return;
    Scalars vorticity;
    flow_.vorticity(scattered_batch(around.world.bounds).in(), kBatch, vorticity.data());
    double squares = 1e-30;
    for (const double value : vorticity) squares += value * value;
    per_vorticity_ = static_cast<float>(std::sqrt(kBatch / squares));
  }

  void light(const StrandColumns& columns, std::size_t count,
             FunctionRef<void(std::size_t first, std::size_t count, const Shades&)> use) const {
    parallel_for(count, 4 * kParticleBlock, [&](std::size_t begin, std::size_t end) {
      for_each_batch(begin, end, [&](std::size_t first, std::size_t size) {
        Shades shades;
        if (lighting_.cloth.colour == Colouring::kVorticity) {
          flow_.vorticity(columns.positions_from(first), size, shades.hue.data());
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

void lay_strokes(const StrandColumns& columns, const Lamp& lamp, const Box& stage, View& view) {
  const Box seen{stage.min - view.stroke_width, stage.max + view.stroke_width};
  view.strokes.resize(padded(columns.count));
  lamp.light(columns, columns.count, [&](std::size_t first, std::size_t count, const Shades& shades) {
    pack_strokes(columns, first, count, shades, seen, &view.strokes[first]);
  });
  view.strokes.resize(columns.count);
  if (columns.count <= kMostSifted)
    std::erase_if(view.strokes, [](const Stroke& stroke) { return stroke.light() == 0; });
}

}  // namespace

void Cloth::describe(const Strands& strands, const Surroundings& around, const ClothParams& params, float trail_seconds,
                     View& view) {
  const StrandColumns& columns = strands.columns();
  const World& world = around.world;
  if (world.dimensions() == 2) {
    const glm::vec3 size = around.flow.scales().reach.size();
    view.stroke_width = params.width;
    const Lamp lamp(around, params, static_cast<float>(columns.count) / (size.x * size.y), trail_seconds);
    lay_strokes(columns, lamp, world.bounds, view);
    return;
  }

  styles_.resize(std::min(columns.count, History::kMostTrails));
  const auto tails = static_cast<float>(styles_.size());
  const float lit_share = std::clamp(kFewestLit / (tails + 1), (1 - params.folds) * (1 - params.folds), 1.0f);
  const Lamp lamp(around, params, tails / kSolidArea, params.tail_seconds, lit_share);
  const glm::vec3 nearer = -view.camera.forward() / (kBoxUnits / 2 * world.unit);
  lamp.light(columns, styles_.size(), [&](std::size_t first, std::size_t count, const Shades& shades) {
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3 place = columns.position_of(first + i);
      // Light adds up and hides nothing, so it is dimness and a deeper colour that put a strand behind another.
      const float near = 0.5f + 0.5f * std::clamp(glm::dot(place - view.camera.target, nearer), -0.8f, 1.0f);
      styles_[first + i] = {.radius = params.width * shades.width[i] * world.unit / 2,
                            .alpha = shades.light[i] * world.inwardness(place) * 3 * near * near,
                            .hue = shades.hue[i] + 0.5f * (near - 0.5f)};
    }
  });
  strands.tails().describe(view.add_layer({.shape = "line", .additive = true}),
                           [&](std::size_t slot) { return styles_[slot]; });
}

}  // namespace whorl::silk
