#pragma once

#include <cstdint>
#include <optional>

#include "core/column.h"
#include "modes/smoke/params.h"
#include "shapes/standing_shapes.h"

namespace whorl::smoke {

struct State;

/// One tick of a drag, in stage units.
struct DragPath {
  glm::vec3 from{0}, to{0};
  /// The line of sight, of length 1.
  glm::vec3 facing{0, 0, 1};
  /// The radius of the smoke that it lays.
  float width = 1;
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

/// The smoke that one pointer lays. It has puffs of its own, so the emitters lose none, and small vortices that roll up
/// these puffs alone.
class PointerSmoke {
 public:
  static constexpr std::int32_t kLongestLife = 270;
  static constexpr std::size_t kMostPuffsInATick = 48;
  /// Enough that no puff is replaced while it lives.
  static constexpr std::size_t kMostPuffs = kMostPuffsInATick * kLongestLife;

  struct Puff {
    Life life{.length = 0};
    std::uint32_t traits = 0;
    float first_radius = 0;
    /// How far from the middle of the trail it was laid, from 0 to 1.
    float offset = 0;
    /// Its last step, of which its velocity is only a part.
    glm::vec3 motion{0};
    /// A line drawn in the smoke at birth, as the flow has since turned and stretched it, over its first length.
    glm::vec3 fibre{0};
    /// What the vortices added to its last step.
    glm::vec3 whirled{0};
    /// That of the nearest source with colours of its own, when it was laid.
    std::optional<SourceColour> colour;

    [[nodiscard]] bool alive() const { return life.age < life.length; }
    /// The share of its life that is left.
    [[nodiscard]] float left() const { return 1 - static_cast<float>(life.age) / static_cast<float>(life.length); }
    [[nodiscard]] float radius() const { return first_radius * (1 + static_cast<float>(life.age) / 200); }
  };

  void reset(std::uint32_t seed) { seed_ = seed; }
  /// Allocates the puffs and curls. If this is not called, the first drag does it, so an unused finger takes no memory.
  void allocate();
  void step(const State& state, const Params& params, const Air& air, const std::optional<DragPath>& path);

  /// Some may have ended. There are none once they all have.
  [[nodiscard]] std::span<const Puff> puffs() const { return std::span(puffs_).first(used_); }
  [[nodiscard]] glm::vec3 position(std::size_t i) const { return movers_.position(i); }

 private:
  struct Curl {
    glm::vec3 spin{0};
    float radius = 1;
    std::int32_t age = kLongestLife;
  };

  void sample_vortices(const Vortices& shared);
  /// At most one batch. Gives what the vortices added to the step.
  Batch move(const State& state, const Params& params, const Air& air, const MoverBlock& block) const;
  void move_puffs(const State& state, const Params& params, const Air& air, std::size_t first, std::size_t count);
  void lay(const Params& params, const DragPath& path, std::span<const ShapeSource> sources);
  void lay_curls(const Params& params, const DragPath& path, glm::vec3 heading, glm::vec3 velocity);

  std::uint32_t seed_ = 0;
  /// Both are rings, in which the newest replaces the oldest.
  Column<Puff> puffs_;
  Column<Curl> curls_;
  Movers movers_, centres_;
  Column<VortexSample> samples_;
  std::uint32_t puffs_laid_ = 0, curls_laid_ = 0;
  std::size_t used_ = 0, next_ = 0;
  /// Ticks until the last puff has ended.
  std::int32_t remaining_ = 0;
  /// The share of the way to the next curl.
  float curl_due_ = 0;
};

}  // namespace whorl::smoke
