#pragma once

#include <optional>
#include <vector>

#include "modes/mode.h"
#include "modes/surface/terrain.h"
#include "particles/history.h"
#include "particles/lives.h"

namespace whorl::surface {

/// Over a life, from 0 to 1: in over the first 15%, and out over the last.
float fade_at(float lived);
/// Over a life: from a half up to 1 at the first quarter, and back to a half, level at all three.
float growth_at(float lived);

/// The particles that are held on the terrain, and their trails.
class Streams {
 public:
  explicit Streams(const StreamParams& params) : params_(params) {}

  /// Starts with every trail at its full length.
  void reset(const Start& start, const Terrain& terrain);
  /// Keeps the particles, unless the terrain has changed shape.
  void retune(const Terrain& terrain);
  void flow(const Terrain& terrain);
  /// Starts this tick's share of the particles along the path between two feet. They are taken in turn from the first
  /// third, so that a long drag never strips the rest of the land.
  void release(const Terrain& terrain, glm::vec3 from, glm::vec3 to, std::int64_t tick);
  void record_trails(std::int64_t tick);

  void describe(const Terrain& terrain, float light, View& view) const;
  /// All but the velocity, which is the terrain's.
  [[nodiscard]] ParticleRecord record(std::size_t slot) const;
  [[nodiscard]] std::optional<double> clumping(const Terrain& terrain);
  /// The RMS change of height since birth, over the standard deviation of the particles' heights.
  [[nodiscard]] std::optional<double> height_drift() const;
  [[nodiscard]] std::size_t count() const { return states_.size(); }
  [[nodiscard]] History::Shape trail_shape() const;

 private:
  struct State {
    Life life;
    float height = 0, birth_height = 0;
    /// The share of a full step that a downhill particle takes; it shrinks where a full one would overshoot.
    float stride = 1;
    glm::vec3 motion{0};
    bool released = false;
    /// Its foot is new, and its height is not yet known.
    bool newborn = true;
  };

  void be_born(std::size_t slot, Life life, glm::vec3 foot);
  [[nodiscard]] glm::vec3 birthplace(std::size_t slot, Life life) const;
  void flow_batch(const Terrain& terrain, std::size_t first, std::size_t count);
  /// Gives a particle its height, and its place in the world.
  void hold(const Terrain& terrain, std::size_t slot, float height);
  void hold_all(const Terrain& terrain);

  const StreamParams& params_;
  LifePlan plan_;
  Shape shape_ = Shape::kPlane;
  std::vector<State> states_;
  VectorColumns feet_, places_;
  History trails_;
  std::size_t next_release_ = 0;
  float releases_owed_ = 0;
  std::vector<float> map_x_, map_y_;
};

}  // namespace whorl::surface
