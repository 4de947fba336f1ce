#include "materials/trails_3d.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "materials/lives.h"

namespace whorl {

int Trails3d::ticks_per_segment(std::size_t particles, float seconds) {
  // A trail has up to 24 segments. A crowd's have as few as 15, to keep their points under this number.
  constexpr std::size_t kMostPoints = 1'500'000;
  const auto most_segments = static_cast<int>(std::clamp<std::size_t>(kMostPoints / (particles + 1), 15, 24));
  return std::max(1, (whole_ticks(seconds) + most_segments - 1) / most_segments);
}

void Trails3d::resize(std::size_t particles, float seconds) {
  const int ticks = ticks_per_segment(particles, seconds), segments = whole_ticks(seconds) / ticks;
  if (segments != segments_ || ticks != ticks_per_segment_) {
    heads_.clear();
    newest_ = 0;
  }
  segments_ = segments;
  ticks_per_segment_ = ticks;
  heads_.resize(segments_ > 0 ? std::min(particles, kMostTrails) : 0);
  points_.resize(heads_.size() * ring());
}

void Trails3d::clear() { std::fill(heads_.begin(), heads_.end(), Head{}); }

void Trails3d::cut(std::size_t slot) {
  if (slot < heads_.size()) heads_[slot].points = 0;
}

void Trails3d::record(std::int64_t tick, const VectorColumns& places) {
  // A point is kept a tick after it was the head, so the head's own piece of line is always one tick long.
  ticks_since_point_ = static_cast<int>((tick % ticks_per_segment_ + ticks_per_segment_) % ticks_per_segment_);
  const bool keep = ticks_since_point_ == 0;
  if (keep) newest_ = (newest_ + 1) % ring();
  for (std::size_t slot = 0; slot < heads_.size(); ++slot) {
    Head& head = heads_[slot];
    const glm::vec3 now = places.get(slot);
    head.former_move = head.points == 0 ? 0 : glm::distance(head.before, head.now);
    head.before = head.points == 0 ? now : head.now;
    head.now = now;
    if (!keep && head.points > 0) continue;
    points_[slot * ring() + newest_] = head.before;
    head.points = std::min(head.points + 1, static_cast<int>(ring()));
  }
}

float Trails3d::former_pace(std::size_t slot) const {
  const Head& head = heads_[slot];
  const float move = glm::distance(head.before, head.now);
  return move > 0 && head.former_move > 0 ? head.former_move / move : 1;
}

void Trails3d::paint(Layer& layer, FunctionRef<Style(std::size_t)> style_of) const {
  const float per_tick = 1 / static_cast<float>(ticks_per_segment_),
              part = static_cast<float>(ticks_since_point_) * per_tick;
  layer.sprites.reserve(layer.sprites.size() + heads_.size() * (ring() + 1));
  for (std::size_t slot = 0; slot < heads_.size(); ++slot) {
    const Head& head = heads_[slot];
    const Style style = style_of(slot);
    if (head.points == 0 || style.alpha <= 0) continue;
    float length = 0;
    const float last_move = glm::distance(head.before, head.now);
    const auto add_line = [&](glm::vec3 from, glm::vec3 to, float segments_back, std::uint32_t grows) {
      const float piece = glm::distance(from, to);
      length += piece;
      const auto alpha = [&](float segments, float distance) {
        const float left =
            std::max(1 - std::max(segments / static_cast<float>(segments_), distance / style.reach), 0.0f);
        return left * left;
      };
      const float now = style.alpha * alpha(segments_back, length - piece / 2);
      // The piece's alpha a tick ago, when it was nearer the head. Frames between ticks interpolate the two.
      const float before = (style.alpha - style.alpha_change) * alpha(std::max(segments_back - per_tick, 0.0f),
                                                                      std::max(length - piece / 2 - last_move, 0.0f));
      if (now <= 0 || from == to) return;
      layer.sprites.emplace_back(Sprite{.position = to,
                                        .motion = to - from,
                                        .radius = style.radius,
                                        .alpha = now,
                                        .angle = style.hue_change,
                                        .turn = now - before,
                                        .hue = style.hue,
                                        .variant = static_cast<std::uint32_t>(slot << 1 & 0xffff) | grows});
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
