#include "modes/silk/brush.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/portable_math.h"
#include "modes/silk/strands.h"

namespace whorl::silk {
namespace {

/// A 3D trail is drawn whole in every frame, so there are fewer of them.
constexpr float kShareIn3d = 0.4f;
/// In stage units.
constexpr float kBrushWidth = 0.65f;
constexpr float kBrushDepth = 40;
/// A picture's colours get no brighter where strands pile up, so these must be dimmer to stay apart.
constexpr float kOwnColourLight = 0.3f;

/// The colour runs across the stroke, and drifts along the palette as the drag goes on.
float brush_hue(float across, std::int64_t tick) {
  return 0.44f + 0.25f * across + 0.15f * static_cast<float>(portable::sin(3.1 * seconds_at(tick)));
}

/// Most strands are dim and a few are bright, so that they stay apart where they overlap.
float brush_light(const Burst::Tracer& strand) {
  const float square = strand.gleam * strand.gleam;
  return strand.freshness() * (0.32f + 3.4f * square * square * square);
}

float brush_colour(const Burst::Tracer& strand) {
  return strand.tint + 0.3f * strand.gleam * strand.gleam - 0.35f * (1 - strand.freshness());
}

}  // namespace

void Brush::retune(const Params& params) {
  const Burst::Plan flat{.slots = 4096, .dimensions = 2, .shortest_life = 0.25f, .longest_life = 2};
  const Burst::Plan deep{.slots = 1280, .shortest_life = 0.4f, .longest_life = 2, .trail_seconds = 0.6f};
  const Burst::Plan plan = !params.brushes() ? Burst::Plan{} : params.is_3d() ? deep : flat;
  if (std::exchange(plan_, plan) != plan) bursts_ = {};
  bursts_[0].retune(plan);
}

void Brush::step(const World& world, const Flow& flow, std::span<const ShapeSource> sources, const Camera& camera,
                 std::uint32_t seed, const Tick& now) {
  const FlowScales& scales = flow.scales();
  const auto contains = [&](glm::vec3 point) {
    return point == glm::clamp(point, scales.reach.min, scales.reach.max) && !in_obstacle(world.obstacles, point);
  };
  const auto add_strand = [&](Burst& burst, const Bristle& bristle) {
    glm::vec3 place(bristle.place, 0);
    if (camera.perspective) {
      const float depth = bristle.random.between(8, -kBrushDepth, kBrushDepth) * world.unit;
      place = camera.on_focal_plane(bristle.place) + camera.forward() * depth;
    }
    if (!contains(place)) return;
    const std::optional<SourceColour> near = colour_near(sources, bristle.place);
    burst.add(place, brush_hue(bristle.across, now.index), bristle.random,
              near ? std::optional(near->colour) : std::nullopt);
  };
  const auto velocity = [&](ConstVectors points, std::size_t count, Vectors out) {
    flow.velocity(points, count, out);
    for (std::size_t i = 0; i < count; ++i) out.set(i, out.get(i) * scales.pace);
  };
  for (int i = 0; i < kMostPointers; ++i) {
    Burst& burst = bursts_[i];
    if (now.pointers[i].down) burst.retune(plan_);
    brush_along(now.pointers[i], now.index, seed + i, camera.perspective ? kShareIn3d : 1,
                [&](const Bristle& bristle) { add_strand(burst, bristle); });
    burst.step({velocity, contains}, {.at_birth = 450 * world.unit, .seconds = 0.5f, .calm = 15 * world.unit},
               now.index);
  }
}

void Brush::paint_strokes(float light, View& view) const {
  // Thinner lines are made brighter, which looks the same.
  const float width = std::min(kBrushWidth / view.stroke_width, 1.0f);
  const float gain = light * kBrushWidth / (width * view.stroke_width);
  for (const Burst& burst : bursts_) {
    for (std::size_t slot = 0; burst.any_alive() && slot < burst.slots(); ++slot) {
      const Burst::Tracer& strand = burst.tracer(slot);
      if (!strand.alive() || strand.stopped) continue;
      const float taper = std::min(static_cast<float>(strand.age) / 2, 1.0f);
      const float own_light = gain * taper * brush_light(strand);
      const glm::vec2 place = burst.position(slot), motion = burst.motion(slot);
      // A stroke with a colour of its own has the full width.
      view.strokes.push_back(strand.colour ? Stroke(place, motion, kOwnColourLight * own_light * width, *strand.colour)
                                           : Stroke(place, motion, own_light, brush_colour(strand), width));
      ++view.vital_strokes;
    }
  }
}

void Brush::paint_trails(float light, const World& world, View& view) const {
  for (const Burst& burst : bursts_) {
    if (burst.slots() == 0) continue;
    burst.trails().paint(view.add_layer({.shape = "line", .additive = true}), [&](std::size_t slot) {
      const Burst::Tracer& strand = burst.tracer(slot);
      return Trails3d::Style{.radius = kBrushWidth * world.unit / 2,
                             .alpha = 4 * light * brush_light(strand) * inwardness(world, burst.position(slot)),
                             // Nothing gives way to them here, so they stand out by being paler.
                             .hue = 0.35f + brush_colour(strand)};
    });
  }
}

}  // namespace whorl::silk
