#include "modes/silk/rings.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace whorl::silk {
namespace {

constexpr std::int32_t kRingTicks = 44;
/// The most strands that one view's rings choose from.
constexpr std::size_t kMostGlints = 12'000;
/// With fewer strokes than this, as among streaklines, the rings light scattered streamlines.
constexpr std::size_t kFewestStrokes = 2000;

}  // namespace

void Rings::step(const Groove& groove, std::uint32_t seed) {
  for (Ring& ring : rings_.items()) ++ring.age;
  if (rings_.count > 0 && rings_.slots[0].age >= kRingTicks) rings_.remove(0);
  if (groove.beats_now()) {
    const Random random(seed, groove.beats, 0x7169);
    rings_.add({.centre = {random.between(0, 0.35f, 0.65f), random.between(1, 0.4f, 0.6f), 0.5f}});
  }
  if (groove.since_beat < kRingTicks && rings_.count > 0) {
    rings_.items().back().strength = groove.beat;
    rings_.items().back().low = groove.low;
  }
}

// A ring of age t, as a share of its life, has the radius R = 0.05 + 0.75 (1 − (1 − t)²), as a share of the box's
// longest side. Its light has a sharp front, and a tail on the inside.
float Rings::light_at(glm::vec3 point, const Box& box) const {
  const glm::vec3 size = box.size();
  float light = 0;
  for (const Ring& ring : rings_.items()) {
    const float left = 1 - static_cast<float>(ring.age) / kRingTicks, radius = 0.05f + 0.75f * (1 - left * left);
    const float inside =
        radius - glm::distance(point, box.min + size * ring.centre) / std::max({size.x, size.y, size.z});
    const float tail = std::max(1 - inside / ((0.05f + 0.14f * radius) * (ring.low ? 1.8f : 0.7f)), 0.0f);
    light += ring.strength * left * std::clamp(inside / 0.012f, 0.0f, 1.0f) * tail * tail * 1.6f;
  }
  return light;
}

void Rings::paint(const Flow& flow, const World& world, View& view) const {
  if (rings_.count == 0) return;
  Layer& layer = view.add_layer({.shape = "line", .additive = true});
  layer.sprites.reserve(kMostGlints);
  const auto glint = [&](glm::vec2 place, glm::vec2 motion, float gleam, float hue) {
    const float light = light_at({place, 0}, world.bounds) * gleam, speed = glm::length(motion);
    if (light < 0.02f || !(speed > 1e-4f)) return;
    const glm::vec2 half = motion * (std::min(5 + 3 * speed, 16.0f) / speed);
    layer.sprites.emplace_back(Sprite{.position = {place + half, 0},
                                      .motion = {2.0f * half, 0},
                                      .radius = 0.8f,
                                      .alpha = 3.8f * light,
                                      .hue = std::min(hue + 0.4f * light, 1.0f)});
  };
  if (view.strokes.size() >= kFewestStrokes) {
    const std::span strokes = std::span(view.strokes).first(std::min(view.strokes.size(), kMostGlints));
    float mean = 1e-9f;
    for (const Stroke& stroke : strokes) mean += stroke.light() / static_cast<float>(strokes.size());
    for (const Stroke& stroke : strokes) {
      const float gleam = stroke.light() > 0 ? 0.35f + 0.6f * std::min(std::sqrt(stroke.light() / mean), 2.0f) : 0;
      glint(stroke.position, stroke.motion(), gleam, stroke.has_colour() ? 0.6f : from_byte(stroke.hue_byte()));
    }
    return;
  }
  for_each_batch(0, kMostGlints, [&](std::size_t first, std::size_t count) {
    Batch places{}, velocities{};
    const auto random = [&](std::size_t i) { return Random(0x7169, static_cast<std::uint32_t>(first + i)); };
    for (std::size_t i = 0; i < count; ++i)
      places.set(i, world.bounds.size() * glm::vec3(random(i).unit(0), random(i).unit(1), 0));
    flow.velocity(places, count, velocities);
    for (std::size_t i = 0; i < count; ++i) {
      if (!in_obstacle(world.obstacles, places.get(i)))
        glint(places.get(i), velocities.get(i) * kTickSeconds, 0.3f + random(i).unit(2),
              0.4f + 0.4f * random(i).unit(3));
    }
  });
}

}  // namespace whorl::silk
