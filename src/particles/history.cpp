#include "particles/history.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "particles/lives.h"

namespace whorl {

History::Shape History::shape_for(std::size_t particles, float seconds) {
  constexpr int kMostSegments = 24;
  const int ticks = whole_ticks(seconds);
  const int ticks_per_segment = std::max(1, (ticks + kMostSegments - 1) / kMostSegments);
  return {particles, ticks / ticks_per_segment, ticks_per_segment};
}

void History::reshape(Shape shape) {
  shape.particles = shape.segments > 0 ? std::min(shape.particles, kMostTrails) : 0;
  if (shape.segments != shape_.segments || shape.ticks_per_segment != shape_.ticks_per_segment) {
    heads_.clear();
    newest_ = 0;
  }
  shape_ = shape;
  heads_.resize(shape.particles);
  points_.resize(shape.particles * ring());
}

void History::clear() { std::fill(heads_.begin(), heads_.end(), Head{}); }

void History::cut(std::size_t slot) {
  if (slot < heads_.size()) heads_[slot].points = 0;
}

void History::record(std::int64_t tick, std::span<const float> x, std::span<const float> y, std::span<const float> z) {
  // A point is kept a tick after it was the head, so the head's own piece of line is always one tick long.
  ticks_since_point_ = static_cast<int>(tick % shape_.ticks_per_segment);
  const bool keep = ticks_since_point_ == 0;
  if (keep) newest_ = (newest_ + 1) % ring();
  for (std::size_t slot = 0; slot < heads_.size(); ++slot) {
    Head& head = heads_[slot];
    const glm::vec3 now(x[slot], y[slot], z[slot]);
    head.before = head.points == 0 ? now : head.now;
    head.now = now;
    if (!keep && head.points > 0) continue;
    points_[slot * ring() + newest_] = head.before;
    head.points = std::min(head.points + 1, static_cast<int>(ring()));
  }
}

void History::describe(Layer& layer, FunctionRef<Style(std::size_t)> style_of) const {
  const float part = static_cast<float>(ticks_since_point_) / static_cast<float>(shape_.ticks_per_segment);
  layer.sprites.reserve(layer.sprites.size() + heads_.size() * (ring() + 1));
  for (std::size_t slot = 0; slot < heads_.size(); ++slot) {
    const Head& head = heads_[slot];
    const Style style = style_of(slot);
    if (head.points == 0 || style.alpha <= 0) continue;
    float length = 0;
    const auto add_line = [&](glm::vec3 from, glm::vec3 to, float segments_back, std::uint32_t grows) {
      const float piece = glm::distance(from, to);
      length += piece;
      const float left =
          1 - std::max(segments_back / static_cast<float>(shape_.segments), (length - piece / 2) / style.reach);
      if (left <= 0 || from == to) return;
      layer.sprites.emplace_back(Sprite{.position = to,
                                        .motion = to - from,
                                        .radius = style.radius,
                                        .alpha = style.alpha * left * left,
                                        .hue = style.hue,
                                        .variant = grows});
    };
    add_line(head.before, head.now, 0, 1);
    glm::vec3 later = head.before;
    for (int back = 0; back < head.points && length < style.reach; ++back) {
      const glm::vec3 earlier = points_[slot * ring() + (newest_ + ring() - back) % ring()];
      add_line(earlier, later, back == 0 ? part / 2 : part + static_cast<float>(back) - 0.5f, 0);
      later = earlier;
    }
  }
}

}  // namespace whorl
