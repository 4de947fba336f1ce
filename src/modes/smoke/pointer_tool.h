#pragma once

#include <optional>

#include "modes/smoke/params.h"

namespace whorl::smoke {

struct State;

/// One tick of a drag, in stage units.
struct DragPath {
  glm::vec3 from{0}, to{0};
  /// The line of sight, of length 1.
  glm::vec3 facing{0, 0, 1};
};

/// What one pointer does. A press on an emitter, an eddy or an obstacle carries it. Elsewhere a drag lays smoke and
/// sheds pairs of vortices, and a click is a blast. A right click places or removes an obstacle.
struct PointerTool {
  struct Grip {
    enum class Kind { kEmitter, kEddy, kObstacle };
    Kind kind = Kind::kEmitter;
    int index = 0;
    /// From the pointer to what it holds.
    glm::vec2 offset{0};
  };

  /// True if it changed a parameter.
  bool step(State& state, Params& params, const Framing& framing, const Pointer& pointer);

  /// Where the pointer is on the plane of the emitters.
  std::optional<glm::vec2> hover;
  std::optional<Grip> grip;
  /// This tick's drag, if there is one, as a disc that moves.
  std::optional<Body> stir;
  /// This tick's stretch of the path along which it smokes, if it does.
  std::optional<DragPath> path;
  /// How far it has moved since the press, and since it last shed a pair.
  float travelled = 0, since_pair = 0;
  /// Ticks since the press.
  std::int64_t held = 0;
};

inline constexpr float kHandleRadius = 22;
/// An emitter that stands off the stage is held by a handle at the edge.
glm::vec2 handle_of(const Emitter& emitter, glm::vec2 stage);

}  // namespace whorl::smoke
