#pragma once

#include <cstdint>
#include <vector>

#include "materials/shape_painter.h"
#include "modes/smoke/cloud.h"
#include "modes/smoke/lighting.h"
#include "modes/smoke/params.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {

/// Linear, and the same in every palette.
inline constexpr glm::vec3 kFireColour{1, 0.36f, 0.08f};

/// Adds all that is not smoke: chimneys, stones, the ground, a missile, the flashes of blasts, and handles.
void paint_scenery(const Params& params, const State& state, View& view);

/// Turns the puffs into sprites: lit smoke with its embers, or leaves on water.
class Painter {
 public:
  Painter(const Params& params, const State& state, const Staging& staging)
      : params_(params), state_(state), staging_(staging) {}

  void paint(DrawList& list);

 private:
  struct Ranked {
    std::uint32_t key, slot;
  };

  void sort_back_to_front(const Camera& camera);
  void light_up(glm::vec2 stage, glm::vec3 toward_light);
  [[nodiscard]] Sprite sprite_of(std::uint32_t slot, const StageFrame& world) const;
  [[nodiscard]] float opacity_of(std::uint32_t slot) const;
  [[nodiscard]] float hue_of(std::uint32_t slot, float light) const;
  [[nodiscard]] float glow_of(std::uint32_t slot) const;
  [[nodiscard]] float heat_of(std::uint32_t slot) const;
  void paint_smoke(View& view, glm::vec3 toward_light, bool ink);
  [[nodiscard]] bool plume_is_cloud() const;
  [[nodiscard]] std::optional<CloudColour> colour_of(std::uint32_t slot) const;
  void add_plume_to_cloud(std::optional<CloudColour> colour);
  void paint_sources(View& view, glm::vec3 toward_light);
  void paint_embers(View& view);
  void paint_thrown_embers(View& view) const;
  void paint_leaves(View& view, glm::vec3 toward_light);

  const Params& params_;
  const State& state_;
  const Staging& staging_;
  const Puffs& puffs_ = state_.puffs;
  Lighting lighting_;
  Cloud cloud_;
  ShapePainter shapes_;
  /// The puffs that can be seen, in the order to draw them.
  std::vector<Ranked> order_, unsorted_;
};

}  // namespace whorl::smoke
