#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/marks.h"

namespace whorl {

/// How far the start of a mark may be from its true place. Its motion is a half float, good to a part in a thousand.
inline float slack_of(float motion) { return 2e-3f * motion; }

/// A stroke does not say which trail it belongs to. This finds the stroke of the tick before that ended at its start.
class StrokeLinks {
 public:
  /// For each stroke, the index of the one that it continues among those remembered. Unlit strokes have no links.
  [[nodiscard]] std::vector<std::optional<std::uint32_t>> find(std::span<const Stroke> strokes) const;
  /// Replaces the strokes of the tick before.
  void remember(std::span<const Stroke> strokes);

 private:
  struct End {
    glm::vec2 place{0};
    std::uint32_t stroke = 0;
  };

  /// In order of x.
  std::vector<End> ends_;
};

}  // namespace whorl
