// The example mode of CONTRIBUTING.md. A real one has each part in the file that its comment names.
#pragma once

#include <memory>

#include "core/random.h"
#include "modes/mode.h"

namespace whorl::rain {

// params.h
struct Params {
  int count = 500;
  float speed = 300;
  float light = 0.3f;

  void declare(ParamTable& table) {
    table.add("particles.count", count).range(0, kMaxParticles).slider(0, 5000).primary().help("Drops.");
    table.add("rain.speed", speed).range(0, 900).unit("units/s").primary().help("How fast they fall.");
    table.add("picture.light", light).range(0, 2).draws_only().help("How bright they are.");
  }
};

// state.h
struct State {
  std::uint32_t seed = 0;
  glm::vec2 motion{0};
  std::vector<glm::vec2> drops;

  void reset(const Params& params, const Framing& framing, const Start& start) {
    seed = start.seed;
    retune(params, framing);
  }
  void retune(const Params& params, const Framing& framing) {
    while (std::ssize(drops) < params.count) {
      const Random random(seed, static_cast<std::uint32_t>(drops.size()));
      drops.push_back(framing.stage * glm::vec2(random.unit(0), random.unit(1)));
    }
    drops.resize(params.count);
  }
  void step(const Params& params, const Framing& framing, const Tick& now) {
    motion = {now.first_down().motion().x, params.speed * kTickSeconds};
    for (glm::vec2& drop : drops) drop = glm::mod(drop + motion, framing.stage);
  }
};

// painter.h
struct Painter {
  const Params& params;
  const State& state;
  const Staging& staging;

  void paint(DrawList& list) const {
    View& view = list.views.add();
    view.camera = staging.flat_camera();
    for (const glm::vec2 drop : state.drops)
      view.strokes.emplace_back(drop, state.motion, params.light, drop.y / staging.stage.y);
  }
};

// mode.cpp
class Rain final : public ModeOf<Params, State, Painter> {
 public:
  [[nodiscard]] Guide guide() const override {
    return {"Drag for wind.", {"Drops fall.", {"y += v dt"}, "Drag.", "The sky."}};
  }
  [[nodiscard]] Traits traits() const override { return {.flat_trails = true}; }
  void sample_velocity(int /*view*/, std::span<const glm::vec3> /*points*/, std::span<glm::vec3> velocities) override {
    for (glm::vec3& velocity : velocities) velocity = {state_.motion / kTickSeconds, 0};
  }
  [[nodiscard]] std::size_t particle_count() const override { return state_.drops.size(); }
  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    for (ParticleRecord& record : records) record = {.position = {state_.drops[first++], 0}};
  }
};

inline std::unique_ptr<Mode> make_mode() { return std::make_unique<Rain>(); }

}  // namespace whorl::rain
