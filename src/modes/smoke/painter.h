#pragma once

#include <cstdint>
#include <vector>

#include "modes/smoke/blasts.h"
#include "modes/smoke/lighting.h"
#include "modes/smoke/world.h"
#include "modes/sprite_file.h"

namespace whorl::smoke {

/// Turns the puffs into sprites: lit smoke with its embers, or leaves on water.
class Painter {
 public:
  Painter(const SmokeParams& params, const Puffs& puffs, const Blasts& blasts)
      : params_(params), puffs_(puffs), blasts_(blasts) {}

  void declare(ParamTable& table) { sprite_file_.declare(table); }
  void load() { sprite_file_.load(); }
  /// The view's camera is set.
  void describe(View& view, bool ink);

 private:
  struct Ranked {
    std::uint32_t key, slot;
  };

  void sort_back_to_front(const Camera& camera);
  void light_up(glm::vec2 stage, glm::vec3 toward_light);
  [[nodiscard]] Sprite sprite_of(std::uint32_t slot, const World& world) const;
  [[nodiscard]] float opacity_of(std::uint32_t slot) const;
  [[nodiscard]] float hue_of(std::uint32_t slot, float light) const;
  [[nodiscard]] float glow_of(std::uint32_t slot) const;
  [[nodiscard]] float heat_of(std::uint32_t slot) const;
  void paint_smoke(View& view, glm::vec3 toward_light, bool ink);
  void paint_embers(View& view);
  void paint_leaves(View& view, glm::vec3 toward_light);

  const SmokeParams& params_;
  const Puffs& puffs_;
  const Blasts& blasts_;
  SpriteFile sprite_file_;
  Lighting lighting_;
  /// The puffs that can be seen, in the order to draw them.
  std::vector<Ranked> order_, unsorted_;
};

}  // namespace whorl::smoke
