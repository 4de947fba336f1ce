#include "shapes/standing_shapes.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/marks.h"
#include "noise/noise.h"

namespace whorl {
namespace {

constexpr int kSide = ShapeSource::kLevelsSide;
constexpr float kTearRadius = 30, kFormingTicks = 40;

glm::vec2 middle_of_cell(int x, int y) { return (glm::vec2(x, y) + 0.5f) / float{kSide} - 0.5f; }

/// The untorn dissolve map, which rises from left to right with a ragged edge.
const std::shared_ptr<const Image>& first_levels() {
  static const std::shared_ptr<const Image> levels = [] {
    auto map = std::make_shared<Image>(Size{kSide, kSide});
    const Noise ragged({.type = NoiseType::kSimplex, .frequency = 5, .octaves = 4, .persistence = 0.6f}, {}, 7,
                       NoiseClock());
    for (int y = 0; y < kSide; ++y) {
      Batch points{};
      Scalars noise;
      for (int x = 0; x < kSide; ++x) points.set(x, {middle_of_cell(x, y), 0});
      ragged.sample(points, kSide, {.value = noise.data()});
      for (int x = 0; x < kSide; ++x) {
        const float level = 0.55f + 0.72f * points.x[x] + 0.12f * points.y[x] + 0.15f * noise[x];
        map->pixel(x, y)[0] = static_cast<std::uint8_t>(to_byte(std::max(level, 0.1f)));
      }
    }
    return map;
  }();
  return levels;
}

void tear(ShapeSource& source, const Pointer& pointer) {
  const Shape& shape = source.shape;
  const glm::vec2 from = shape.in_figure(pointer.previous), path = shape.in_figure(pointer.position) - from;
  const float radius = std::max(kTearRadius / shape.size, 1.5f / kSide),
              per_square = 1 / std::max(glm::dot(path, path), 1e-12f);
  std::shared_ptr<Image> torn;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const glm::vec2 offset = middle_of_cell(x, y) - from;
      const float apart = glm::length(offset - path * std::clamp(glm::dot(offset, path) * per_square, 0.0f, 1.0f));
      const std::uint32_t level = to_byte(apart / radius - 1);
      if (level >= source.levels->pixel(x, y)[0]) continue;
      if (!torn) torn = std::make_shared<Image>(*source.levels);
      torn->pixel(x, y)[0] = static_cast<std::uint8_t>(level);
    }
  }
  if (!torn) return;
  source.levels = torn;
  source.torn = true;
}

}  // namespace

ShapeSource::ShapeSource(const ShapeParams& params)
    : shape(params.placed().value()),
      release(params.release),
      own_colours(params.shows_own_colours()),
      levels(first_levels()),
      levels_before(levels) {}

float ShapeSource::front(int ticks) const {
  constexpr float kPastAll = 2;
  if (endless() && release.hold == 0) return kPastAll;
  const auto seconds = static_cast<float>(seconds_at(age + ticks)) - release.hold;
  return seconds <= 0 ? kFrontAtRest : std::min(0.06f + 0.95f * seconds / std::max(release.dissolve, 1e-3f), kPastAll);
}

float ShapeSource::level_in(const Image& map, glm::vec2 own) {
  const auto cell = [](float place) { return std::clamp((place + 0.5f) * kSide - 0.5f, 0.0f, kSide - 1.001f); };
  const float across = cell(own.x), down = cell(own.y);
  const auto x = static_cast<int>(across), y = static_cast<int>(down);
  const auto along_row = [&](const std::uint8_t* left) {
    return glm::mix(static_cast<float>(left[0]), static_cast<float>(left[4]), across - static_cast<float>(x));
  };
  return glm::mix(along_row(map.pixel(x, y)), along_row(map.pixel(x, y + 1)), down - static_cast<float>(y)) / 255;
}

std::int64_t ShapeSource::ticks_left() const {
  if (endless()) return std::numeric_limits<std::int32_t>::max();
  return std::llround(std::max(release.repeat, release.hold + release.dissolve + 0.5f) * kTicksPerSecond) - age;
}

float ShapeSource::presence() const {
  const float ticks = std::clamp(release.hold * kTicksPerSecond, 1.0f, kFormingTicks);
  return again ? glm::smoothstep(0.0f, ticks, static_cast<float>(age)) : 1;
}

std::optional<SourceColour> colour_near(std::span<const ShapeSource> sources, glm::vec2 point) {
  constexpr std::size_t kSpotsTried = 256;
  std::optional<SourceColour> found;
  float nearest = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (!sources[i].own_colours) continue;
    const Shape& shape = sources[i].shape;
    const glm::vec2 own = shape.in_figure(point);
    const std::span spots(shape.figure->spots);
    for (const Figure::Spot& spot : spots.first(std::min(spots.size(), kSpotsTried))) {
      const float squared = glm::dot(spot.place - own, spot.place - own) * shape.size * shape.size;
      if (squared >= nearest) continue;
      nearest = squared;
      found = {i, spot.colour};
    }
  }
  return found;
}

bool StandingShapes::follow(const ShapeList& list) {
  const int had = sources_.count;
  const std::uint32_t formings = formings_;
  sources_.count = obstacles_.count = 0;
  for (const ShapeParams& params : list.items()) {
    const std::optional<Shape> shape = params.placed();
    if (!shape) continue;
    if (params.role == ShapeRole::kObstacle) {
      obstacles_.add(*shape);
      continue;
    }
    const ShapeSource wanted(params);
    ShapeSource& source = sources_.slots[sources_.count++];
    if (sources_.count <= had && source.is_like(wanted)) continue;
    source = wanted;
    source.forming = ++formings_;
  }
  return had != sources_.count || formings != formings_;
}

bool StandingShapes::step(const ShapeList& list, const Pointers& pointers) {
  const bool changed = follow(list);
  for (ShapeSource& source : sources_.items()) {
    ++source.age;
    if (source.ticks_left() <= 0) {
      source.forming = ++formings_;
      source.age = 0;
      source.again = true;
      source.torn = false;
      source.levels = first_levels();
    }
    source.levels_before = source.levels;
    for (const Pointer& pointer : pointers) {
      if (pointer.down && source.front() < 1) tear(source, pointer);
    }
  }
  return changed;
}

Obstacles StandingShapes::with(const Discs& discs) const {
  Obstacles all;
  for (const Shape& disc : discs.items()) all.add(disc);
  for (const Shape& shape : obstacles()) all.add(shape);
  return all;
}

}  // namespace whorl
