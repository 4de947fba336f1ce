#pragma once

#include <array>
#include <optional>

#include "modes/mode.h"

// Reads any mode's flow at one place, from its velocity samples alone.
namespace whorl {

struct ProbeSpot {
  glm::vec3 point{0};
  /// The curl is read about this, and the ring and the wheel lie across it.
  glm::vec3 axis{0, 0, 1};
};

/// The place under a point of the stage: in 3D, on the ground or on the plane through the middle. Nothing in the sky.
std::optional<ProbeSpot> spot_under(const Mode& mode, glm::vec2 stage_point, std::int64_t tick);
/// The value of `probe.at` that pins the probe there.
glm::vec3 probe_coordinates(const std::optional<Graph>& graph, const Camera& camera, glm::vec2 stage_point);

/// Adds probe_vx, probe_vy, in 3D probe_vz, probe_divergence and probe_curl. Where there is no flow they have no value.
void read_flow(Mode& mode, int view, const std::optional<ProbeSpot>& spot, Readouts& readouts);

/// A pinned probe. A ring of tracers is released from it again and again, and a paddle wheel turns on it. Neither uses
/// a derivative, so each is a check on one:  d(ln A)/dt = div v,   dθ/dt = curl v / 2
class Probe {
 public:
  /// Starts afresh if it has been pinned somewhere else.
  void follow(const Mode& mode, std::int64_t tick);
  void step(Mode& mode, int view);
  void measure(Mode& mode, int view, Readouts& readouts) const;
  void describe(const Look& look, View& view) const;

 private:
  static constexpr int kRim = 48;
  /// The rim, its middle, and where there is a volume, a pole to either side.
  using Tracers = std::array<glm::vec3, kRim + 3>;
  struct Rates {
    double measured = 0, computed = 0, resolution = 0;
  };

  [[nodiscard]] Tracers ring_at_rest(float radius) const;
  [[nodiscard]] double size_of(const Tracers& ring) const;
  void carry_ring(Mode& mode, int view, float seconds);
  void turn_wheel(Mode& mode, int view, float seconds);

  ProbeParams params_;
  std::optional<ProbeSpot> spot_;
  /// A stage unit in the world.
  float unit_ = 1;
  bool has_volume_ = false;
  /// One ring is large enough to see. The other, which is measured, is small and new at each tick.
  Tracers ring_{};
  int age_ = 0;
  float angle_ = 0;
  std::optional<Rates> growth_, turning_;
};

}  // namespace whorl
