#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>

#include "core/params.h"
#include "core/random.h"

namespace whorl::smoke {

/// A box that throws particles out. Its place and size are shares of the stage, so it suits a stage of any shape.
struct Emitter {
  glm::vec2 position{0.5f, 0.9f};
  glm::vec2 size{0.02f, 0.02f};
  /// In degrees, anticlockwise from the right.
  float direction = 90;
  float speed = 2;
  float speed_spread = 0.4f;
  float side_spread = 0.5f;
  int strands = 0;
  float share = 1;
  float hue = 0.5f;
  float glow = 0;
  float chimney = 0;
};

inline constexpr int kMostEmitters = 8;
using Emitters = Records<Emitter, kMostEmitters>;
/// How far outside the stage an emitter may stand, in stages.
inline constexpr float kFarthestEmitter = 2;

/// Adds the list `emitters`, and returns the row of its count.
Param& declare_emitters(ParamTable& table, Emitters& emitters);

/// How one life begins.
struct Launch {
  int emitter = 0;
  glm::vec3 position{0}, velocity{0};
  /// The emitter's direction, of length 1.
  glm::vec3 heading{0};
  /// Where along the emitter's longer side it starts, from 0 to 1.
  float origin = 0;
};

/// The emitters at one tick, in stage units.
class Nozzles {
 public:
  struct Nozzle {
    Emitter emitter;
    glm::vec3 centre{0}, size{0}, heading{0};
    /// How far it has been moved since the last tick.
    glm::vec3 motion{0};
  };

  /// Call once a tick. In 3D, each box is as deep as it is wide. `vigour` multiplies their speeds.
  void aim(const Emitters& emitters, glm::vec2 stage, bool is_3d, float vigour = 1);

  /// Nothing if no emitter has a share. Uses the purposes below kFreePurpose.
  [[nodiscard]] std::optional<Launch> launch(const Random& random) const;
  static constexpr std::uint32_t kFreePurpose = 16;

  [[nodiscard]] std::span<const Nozzle> all() const { return nozzles_.items(); }

 private:
  Records<Nozzle, kMostEmitters> nozzles_;
  float shares_ = 0;
  bool is_3d_ = false;
};

}  // namespace whorl::smoke
