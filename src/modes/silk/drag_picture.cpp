#include "modes/silk/drag_picture.h"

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

constexpr float kCellsAlongStage = 40;
/// A trail keeps half its light through a turn of 11°.
constexpr float kFadePerRadian = 3.5f;
/// Less than this, of anything that a node holds, cannot be seen.
constexpr float kUnseen = 0.002f;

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
                             // Old trails are not wiped in 3D, so these stand out by being paler.
                             .hue = 0.35f + brush_colour(strand)};
    });
  }
}

void Clearing::retune(glm::vec2 stage) {
  if (stage == stage_) return;
  stage_ = stage;
  // A whole number, so that neighbouring wipes share their corners exactly.
  side_ = std::ceil(std::max(stage.x, stage.y) / kCellsAlongStage);
  columns_ = static_cast<std::size_t>(std::ceil(stage.x / side_)) + 1;
  rows_ = static_cast<std::size_t>(std::ceil(stage.y / side_)) + 1;
  nodes_.assign(columns_ * rows_, {});
  active_ = false;
}

glm::vec2 Clearing::place_of(std::size_t node) const {
  const std::size_t row = node / columns_;
  return glm::vec2(node % columns_, row) * side_;
}

void Clearing::for_headings(const Flow& flow, FunctionRef<void(std::size_t, glm::vec2)> use) const {
  const float calm = 0.2f * flow.scales().speed + 1e-6f;
  for_each_batch(0, nodes_.size(), [&](std::size_t first, std::size_t count) {
    Batch places{}, velocities{};
    for (std::size_t i = 0; i < count; ++i) places.set(i, {place_of(first + i), 0});
    flow.velocity(places, count, velocities);
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec2 velocity = velocities.get(i);
      use(first + i, velocity / std::sqrt(glm::dot(velocity, velocity) + calm * calm));
    }
  });
}

void Clearing::watch(const Flow& flow) {
  if (active_) return;
  for_headings(flow, [&](std::size_t node, glm::vec2 heading) { nodes_[node] = {.heading = heading}; });
  active_ = true;
}

void Clearing::step(const Flow& flow, const Pointers& pointers, float reach, float linger, float strength) {
  if (!active_) return;
  const float calming = kTickSeconds / (4 * linger);
  active_ = false;
  for_headings(flow, [&](std::size_t index, glm::vec2 heading) {
    Node& node = nodes_[index];
    node.stirred = std::max(node.stirred - calming, 0.0f);
    for (const Pointer& pointer : pointers) {
      if (!pointer.down) continue;
      const float distance = glm::distance(place_of(index), pointer.position);
      node.stirred = std::max(node.stirred, 1 - glm::smoothstep(reach, 1.5f * reach, distance));
    }
    const float fade = strength * kFadePerRadian * node.stirred * glm::distance(heading, node.heading);
    node.fade = std::max(fade - kUnseen, 0.0f);
    node.heading = heading;
    node.wiped_share = (1 - (1 - node.wiped_share) * portable::exp(-node.fade)) * (1 - kTickSeconds / kRefillSeconds);
    active_ = active_ || node.stirred > 0 || node.wiped_share > kUnseen;
  });
}

void Clearing::paint(View& view) const {
  view.wipes.reserve(nodes_.size());
  if (!active_) return;
  view.wipe_side = side_;
  for (std::size_t node = 0; node + columns_ < nodes_.size(); ++node) {
    if ((node + 1) % columns_ == 0) continue;
    const glm::vec2 top(nodes_[node].fade, nodes_[node + 1].fade);
    const glm::vec2 bottom(nodes_[node + columns_].fade, nodes_[node + columns_ + 1].fade);
    if (top + bottom != glm::vec2(0)) view.wipes.emplace_back(place_of(node), top, bottom);
  }
}

float Clearing::wiped_share(glm::vec2 point) const {
  const glm::vec2 at = glm::clamp(point / side_, glm::vec2(0), glm::vec2(columns_, rows_) - 1.001f);
  const glm::vec2 cell = glm::floor(at), share = at - cell;
  const std::size_t node = static_cast<std::size_t>(cell.y) * columns_ + static_cast<std::size_t>(cell.x);
  const auto along = [&](std::size_t left) {
    return glm::mix(nodes_[left].wiped_share, nodes_[left + 1].wiped_share, share.x);
  };
  return glm::mix(along(node), along(node + columns_), share.y);
}

}  // namespace whorl::silk
