#pragma once

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "core/marks.h"

namespace whorl::smoke {

/// The smoke's shadow on itself. Puffs are gathered on a coarse grid whose layers face the light, and one sweep through
/// the layers finds how much light reaches each cell (as in the opacity shadow maps of Kim and Neumann 2001).
class Lighting {
 public:
  /// Empties the grid. Everything is in stage units; `toward_light` is of length 1.
  void begin(glm::vec2 stage, bool is_3d, glm::vec3 toward_light, float cell);
  /// `area` is what the puff hides, in units².
  void add(glm::vec3 position, float area);
  void shine(float shadow);

  struct Sample {
    /// From 0 in deep shadow to 1.
    float light = 1;
    /// The optical depth of the smoke there, as the viewer sees it: only a guess in 3D, and 0 off the grid.
    float cover = 0;
  };
  [[nodiscard]] Sample at(glm::vec3 position) const;
  /// About what one puff would add to that.
  [[nodiscard]] float cover_of(float alpha, float radius) const {
    return 0.6f * alpha * radius * radius / (cell_ * cell_);
  }

 private:
  /// What a ray of light has passed so far.
  struct Ray {
    float depth = 0, ridge = 0;
  };

  /// Calls visit(index, weight) for the cells around a point, if it is on the grid.
  template <typename Visit>
  void for_corners(glm::vec3 position, const Visit& visit) const;
  void blur(std::size_t stride);

  glm::mat3 to_grid_{1};
  glm::vec3 middle_{0};
  float cell_ = 1;
  bool is_3d_ = false;
  /// Cells across a layer, which is a row if the stage is flat, and the number of layers.
  std::size_t side_ = 0, layer_ = 0;
  /// How much the smoke in each cell hides, and the optical depth from there to the light.
  std::vector<float> cover_, depth_;
  std::vector<Ray> rays_;
};

// Which puffs are drawn, and how boldly, by how much smoke is around them.

inline constexpr float kFaintest = 0.003f;

/// A puff that has strayed from the rest would show as a speck, so it is spread wider and thinner.
inline void spread_if_alone(float own_cover, float all_cover, Sprite& sprite) {
  const float alone = own_cover / (own_cover + all_cover + 1e-9f);
  sprite.radius *= 1 + 0.6f * alone;
  sprite.alpha *= (1 - 0.85f * alone) * (1 - 0.85f * alone);
}

/// Of puffs fainter than `wanted_alpha`, only some are drawn, and those at that alpha, which hides as much for less
/// drawing (Russian roulette). A puff keeps its ticket for life and fades as its chance falls, so nothing pops.
inline void thin_if_crowded(float ticket, float wanted_alpha, Sprite& sprite) {
  if (sprite.alpha >= wanted_alpha) return;
  const float chance = sprite.alpha / wanted_alpha;
  const float ramp = std::min(chance, 1 - chance) + 1e-9f;
  sprite.alpha = std::min(wanted_alpha, 1.0f) * std::clamp(0.5f + (chance - ticket) / ramp, 0.0f, 1.0f);
}

}  // namespace whorl::smoke
