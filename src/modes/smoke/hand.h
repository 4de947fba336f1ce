#pragma once

#include <optional>

#include "modes/smoke/blasts.h"
#include "modes/smoke/params.h"
#include "modes/smoke/turbulence.h"

namespace whorl::smoke {

/// What the pointer does. A press on an emitter, an eddy or an obstacle carries it. Elsewhere a drag sheds pairs of
/// vortices, and a click is a blast. A right click places or removes an obstacle.
class Hand {
 public:
  Hand(SmokeParams& params, const Staging& staging, Vortices& vortices, Blasts& blasts)
      : params_(params), staging_(staging), vortices_(vortices), blasts_(blasts) {}

  /// True if it changed a parameter.
  bool act(const Tick& tick, std::optional<float> floor);
  /// This tick's stir, if there is one, as a disc that moves.
  [[nodiscard]] const std::optional<Body>& stir() const { return stir_; }
  /// Rings around the emitters and eddies that the pointer is near.
  void describe(View& view) const;

 private:
  enum class Kind { kEmitter, kEddy, kObstacle };
  struct Grip {
    Kind kind = Kind::kEmitter;
    int index = 0;
    /// From the pointer to what it holds.
    glm::vec2 offset{0};
  };

  [[nodiscard]] glm::vec3 under(glm::vec2 pointer) const;
  [[nodiscard]] glm::vec2 on_emitters_plane(glm::vec2 pointer) const;
  [[nodiscard]] glm::vec3 facing() const;
  [[nodiscard]] glm::vec2 handle(const Emitter& emitter) const;
  [[nodiscard]] std::optional<Grip> grip_at(glm::vec2 point) const;
  void carry(const Grip& grip, glm::vec2 point);
  void shed(const Pointer& pointer);

  SmokeParams& params_;
  const Staging& staging_;
  Vortices& vortices_;
  Blasts& blasts_;
  Camera camera_;
  std::optional<glm::vec2> hover_;
  std::optional<Grip> grip_;
  std::optional<Body> stir_;
  /// Since the press, and since the last pair.
  float travelled_ = 0, since_pair_ = 0;
};

}  // namespace whorl::smoke
