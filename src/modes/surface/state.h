#pragma once

#include "core/column.h"
#include "materials/lives.h"
#include "materials/trails_3d.h"
#include "modes/mode.h"
#include "modes/surface/spring.h"
#include "modes/surface/terrain.h"

namespace whorl::surface {

/// Over a life, from 0 to 1: in over the first 15%, and out over the last.
float fade_at(float lived);
/// Over a life: from a half up to 1 at the first quarter, and back to a half, level at all three.
float growth_at(float lived);

struct Particle {
  Life life;
  float height = 0, birth_height = 0;
  /// The share of a full step that a downhill particle takes; it shrinks where a full one would overshoot.
  float stride = 1;
  glm::vec3 motion{0};
  /// A drag started it.
  bool released = false;
  /// Its foot is new, and its height is not yet known.
  bool newborn = true;

  [[nodiscard]] float lived(int ticks_ago = 0) const {
    return static_cast<float>(std::max<int>(life.age - ticks_ago, 0)) / static_cast<float>(life.length);
  }
  /// What the pointer releases shows at once.
  [[nodiscard]] float alpha(int ticks_ago = 0) const {
    return fade_at(std::max(lived(ticks_ago), released ? 0.15f : 0));
  }
};

/// The terrain, and the particles that are held on it.
struct State {
  void reset(const Params& params, const Framing& framing, const Start& start);
  /// Keeps the particles, unless the plane has become a sphere or the other way round.
  void retune(const Params& params, const Framing& framing);
  void step(const Params& params, const Framing& framing, const Tick& now);

  [[nodiscard]] Camera camera(const Params& params, Framing framing) const;

  std::int64_t tick = 0;
  WarmUp::Given warm_up;
  NoiseClock clock;
  Terrain terrain;
  LifePlan plan;
  Column<Particle> particles;
  /// Where each particle is on the plane or the unit sphere, and in the world.
  VectorColumns feet, places;
  Trails3d trails;
  std::size_t next_release = 0;
  float releases_due = 0;
  Spring spring;
  /// How far the bass has swollen the land, now and a tick ago. It is only drawn.
  float breath = 0, breath_before = 0;

 private:
  void be_born(std::size_t slot, Life life, glm::vec3 foot);
  [[nodiscard]] glm::vec3 birthplace(std::size_t slot, Life life) const;
  void hold(std::size_t slot, float height);
  void flow(Integrator integrator);
  void flow_batch(Integrator integrator, std::size_t first, std::size_t count);
  void release(float rate, glm::vec3 from, glm::vec3 to);
};

}  // namespace whorl::surface
