// Points move by the midpoint rule. Between two that are L apart along the unit vector c, with the unit tangents t₀ and
// t₁, the line is Hermite's cubic
//   x(s) = x₀ + L (s c + s (1 − s) ((1 − s) (t₀ − c) − s (t₁ − c)))
// which strays about L (|t₀ − c| + |t₁ − c|) / 8 from the chord. Cutting it into n pieces divides that by n².
#include "materials/streaklines.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "core/units.h"

namespace whorl {
namespace {

using Point = Streaklines::Point;

constexpr float kShortestPiece = 0.3f;
constexpr float kMostPieces = 32;
/// Stands in for a length of 0.
constexpr float kNoLength = 1e-6f;

glm::vec2 outside_of(std::span<const Shape> obstacles, glm::vec2 point) {
  for (const Shape& shape : obstacles) {
    if (!shape.contains(point)) continue;
    const auto rise = [&](glm::vec2 step) { return shape.distance(point + step) - shape.distance(point - step); };
    point -= unit_or({rise({0.5f, 0}), rise({0, 0.5f})}, {1, 0}) * shape.distance(point);
  }
  return point;
}

/// Moves a batch of points, and ages them.
void carry_points(std::span<Point> points, const StreakFlow& flow, float ticks) {
  const float seconds = ticks * kTickSeconds;
  Batch places{}, mean;
  for (std::size_t i = 0; i < points.size(); ++i) places.set(i, {points[i].position, 0});
  mean_velocity(Integrator::kMidpoint, flow.velocity, places, points.size(), seconds, mean);
  for (std::size_t i = 0; i < points.size(); ++i) {
    Point& point = points[i];
    const glm::vec2 moved = point.position + glm::vec2(mean.x[i], mean.y[i]) * seconds;
    const glm::vec2 place = outside_of(flow.obstacles, glm::clamp(moved, flow.low - 1e3f, flow.high + 1e3f));
    point.motion = (place - point.position) / ticks;
    point.position = place;
    point.age += seconds;
  }
}

float span_of(const Point& from, const Point& to) {
  return std::max(glm::distance(from.position, to.position), kNoLength);
}

/// Finds lengths and tangents, and empties the pieces that are too old, too thin or too far away.
void measure_line(std::span<Point> line, const StreakFlow& flow, float thinnest) {
  const auto away = [&](glm::vec2 place) { return place != glm::clamp(place, flow.low, flow.high); };
  glm::vec2 last_heading(0);
  float last_length = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    Point& point = line[i];
    const Point& next = line[std::min(i + 1, line.size() - 1)];
    point.length = span_of(point, next);
    if (point.age > flow.lifetime || point.dye < thinnest * point.length ||
        (away(point.position) && away(next.position))) {
      point.dye = 0;
    }
    const glm::vec2 heading = point.joined() ? (next.position - point.position) / point.length : glm::vec2(0);
    // The tangent of the circle through three points.
    point.tangent =
        unit_or(last_heading * point.length + heading * last_length, point.joined() ? heading : last_heading);
    last_heading = heading;
    last_length = point.joined() ? point.length : 0;
  }
}

/// Eight times how far the cubic strays from the chord, squared; an upper bound that needs no square root.
float bend_squared(const Point& from, const Point& to, float length) {
  const glm::vec2 chord = to.position - from.position;
  const glm::vec2 a = from.tangent * length - chord, b = to.tangent * length - chord;
  return 2 * (glm::dot(a, a) + glm::dot(b, b));
}

bool is_redundant(const Point& before, const Point& point, const Point& after, float most_bend) {
  const float length = before.length + point.length;
  return length < 1.5f * kShortestPiece ||
         (length < 0.7f * Streaklines::kLongestPiece && bend_squared(before, after, length) < 0.3f * most_bend);
}

std::size_t pieces_for(const Point& from, const Point& to, float most_bend) {
  const float bend = bend_squared(from, to, from.length) / most_bend;
  if (bend <= 1 && from.length <= Streaklines::kLongestPiece) return 1;
  const float wanted = std::ceil(std::max(std::sqrt(std::sqrt(bend)), from.length / Streaklines::kLongestPiece));
  return static_cast<std::size_t>(std::clamp(std::min(wanted, from.length / kShortestPiece), 1.0f, kMostPieces));
}

/// Adds `from` and the new points after it. The thickness rises along the piece by `tilt` times its mean.
void subdivide(const Point& from, const Point& to, std::size_t pieces, float tilt, const StreakFlow& flow,
               Column<Point>& out) {
  const glm::vec2 chord = to.position - from.position;
  const glm::vec2 a = from.tangent * from.length - chord, b = to.tangent * from.length - chord;
  const float share = 1 / static_cast<float>(pieces);
  Point point = from;
  for (std::size_t i = 1; i <= pieces; ++i) {
    const float s = static_cast<float>(i) * share, r = 1 - s;
    Point next = to;
    if (i < pieces) {
      next = {.position = outside_of(flow.obstacles, from.position + s * (chord + r * (r * a - s * b))),
              .motion = glm::mix(from.motion, to.motion, s),
              .tangent = unit_or(chord + r * (1 - 3 * s) * a + s * (3 * s - 2) * b, from.tangent),
              .age = glm::mix(from.age, to.age, s)};
    }
    point.length = span_of(point, next);
    point.dye = from.dye * share * (1 + tilt * (s - share / 2 - 0.5f));
    out.push_back(point);
    point = next;
  }
}

/// From the thickness of the pieces on either side, so that a line thins evenly and not in steps.
float tilt_at(std::span<const Point> line, std::size_t i) {
  const Point& piece = line[i];
  const Point& before = i > 0 && line[i - 1].joined() ? line[i - 1] : piece;
  const Point& after = line[i + 1].joined() ? line[i + 1] : piece;
  const float run = piece.length + (before.length + after.length) / 2;
  return std::clamp((after.thickness() - before.thickness()) / piece.thickness() * piece.length / run, -1.0f, 1.0f);
}

/// Opens a gap where a line has been swept through an obstacle.
void part_at(std::span<const Shape> obstacles, std::span<Point> line) {
  for (const Shape& shape : obstacles) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      if (shape.contains((line[i].position + line[i + 1].position) / 2.0f, -0.5f)) line[i].dye = 0;
    }
  }
}

}  // namespace

// In a steady flow a streakline is the path of one point.
void Streaklines::fill(std::span<const Nozzle> nozzles, const StreakFlow& flow, std::size_t most_points) {
  *this = {};
  if (nozzles.empty()) return;
  const auto ticks = static_cast<std::size_t>(flow.lifetime * kTicksPerSecond) + 1;
  const std::size_t count = std::clamp<std::size_t>(most_points / nozzles.size() / 2, 1, ticks);
  points_.resize(count * nozzles.size());
  for (const Nozzle& nozzle : nozzles) {
    lines_.push_back({.first = lines_.size() * count, .count = nozzle.open ? count : 0, .attached = nozzle.open});
  }
  parallel_for(nozzles.size(), kBatch, [&](std::size_t begin, std::size_t end) {
    std::vector<Point> heads;
    for (std::size_t i = begin; i < end; ++i) heads.push_back({outside_of(flow.obstacles, nozzles[i].position)});
    for (std::size_t back = 1; back <= count; ++back) {
      for (std::size_t i = begin; i < end; ++i) {
        Point& head = heads[i - begin];
        if (back == 2) head.dye = span_of(head, points_[(i + 1) * count - 1]);
        points_[(i + 1) * count - back] = head;
      }
      for (std::size_t tick = 0; tick < ticks / count; ++tick) carry_points(heads, flow, 1);
    }
  });
  fed_ = points_;
  resample(flow, most_points);
}

void Streaklines::step(std::span<const Nozzle> nozzles, const StreakFlow& flow, std::size_t most_points, float ticks) {
  carry(flow, ticks);
  feed(nozzles, flow, most_points);
  resample(flow, most_points);
  const float fullness = static_cast<float>(points_.size()) / static_cast<float>(most_points);
  const float rise = std::clamp(0.6f * (fullness - 0.85f), -0.02f, 0.09f) * ticks;
  scarcity_ = std::clamp(scarcity_ * (1 + rise), 1.0f, 400.0f);
}

void Streaklines::carry(const StreakFlow& flow, float ticks) {
  parallel_for(points_.size(), 8 * kBatch, [&](std::size_t begin, std::size_t end) {
    for_each_batch(begin, end, [&](std::size_t first, std::size_t count) {
      carry_points(std::span(points_).subspan(first, count), flow, ticks);
    });
  });
}

void Streaklines::feed(std::span<const Nozzle> nozzles, const StreakFlow& flow, std::size_t most_points) {
  lines_.resize(std::max(lines_.size(), nozzles.size()));
  fed_.clear();
  fed_.reserve(most_points);
  // With no room for the new points, every line gives up the same share of its oldest.
  const std::size_t room = most_points - lines_.size();
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const std::span<const Point> old = line(i);
    const std::span kept = old.last(points_.size() > room ? old.size() * room / points_.size() : old.size());
    const std::size_t first = fed_.size();
    const bool open = i < nozzles.size() && nozzles[i].open;
    fed_.insert(fed_.end(), kept.begin(), kept.end());
    if (open) {
      const Point fresh{outside_of(flow.obstacles, nozzles[i].position)};
      if (lines_[i].attached && !kept.empty()) fed_.back().dye = span_of(fed_.back(), fresh);
      fed_.push_back(fresh);
    }
    lines_[i] = {.first = first, .count = fed_.size() - first, .attached = open};
  }
}

void Streaklines::resample(const StreakFlow& flow, std::size_t most_points) {
  parallel_for(lines_.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (const Line& line : std::span(lines_).subspan(begin, end - begin)) {
      measure_line(std::span(fed_).subspan(line.first, line.count), flow, thinnest());
    }
  });
  const float tolerance = kTolerance * std::min(scarcity_, kMostSlack), most_bend = 64 * tolerance * tolerance;
  std::size_t spare = most_points - fed_.size();
  points_.clear();
  points_.reserve(most_points);
  for (Line& line : lines_) {
    const std::span old = std::span(fed_).subspan(line.first, line.count);
    line.first = points_.size();
    for (std::size_t i = 0; i < old.size(); ++i) {
      Point point = old[i];
      if (!point.joined()) {
        if ((i > 0 && old[i - 1].joined()) || (line.attached && i + 1 == old.size())) points_.push_back(point);
      } else if (old[i + 1].joined() && is_redundant(point, old[i + 1], old[i + 2], most_bend)) {
        point.dye += old[++i].dye;
        point.length = span_of(point, old[i + 1]);
        points_.push_back(point);
      } else if (const std::size_t pieces = pieces_for(point, old[i + 1], most_bend);
                 pieces > 1 && pieces - 1 <= spare) {
        spare -= pieces - 1;
        subdivide(point, old[i + 1], pieces, tilt_at(old, i), flow, points_);
      } else {
        // There are no points to spare for this bend. Leave a gap, which looks better than a sharp corner.
        if (pieces > 3) point.dye = 0;
        points_.push_back(point);
      }
    }
    line.count = points_.size() - line.first;
    part_at(flow.obstacles, std::span(points_).subspan(line.first));
  }
}

}  // namespace whorl
