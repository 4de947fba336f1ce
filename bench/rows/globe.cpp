// A whole tick of the default globe while it is shaken: beside a textbook solver, on a finer grid, and on all cores.
#include <fmt/format.h>

#include <cmath>
#include <thread>

#include "core/parallel.h"
#include "harness.h"
#include "scene/player.h"
#include "scene/presets.h"
#include "stam.h"

namespace whorl::bench {
namespace {

class ShakenGlobe {
 public:
  /// The ticks that are timed together: one swing of the hand, so that each round does the same kind of work.
  static constexpr int kSwing = 20;

  explicit ShakenGlobe(int resolution) : player_(scene_at(resolution)) { swing(); }

  void swing() {
    for (int i = 0; i < kSwing; ++i) {
      const float phase = kTau * static_cast<float>(i) / kSwing;
      player_.point({.position = {640 + 120 * std::sin(phase), 360 + 40 * std::cos(phase)}, .down = true});
      player_.step();
    }
  }

  void check_flow() {
    Readouts readouts;
    player_.measure(readouts);
    check(readouts.value("kinetic_energy") > 1e-3, "the globe's water moves");
    check(readouts.notes.empty() && readouts.value("divergence_grid").value_or(1) < 0.01,
          "its pressure solves converge");
  }

  [[nodiscard]] std::size_t flakes() const { return player_.mode().particle_count(); }

 private:
  static Scene scene_at(int resolution) {
    Scene scene = preset("globe");
    scene.settings.push_back({"fluid.resolution", static_cast<double>(resolution)});
    return scene;
  }

  Player player_;
};

void time_against_stam(Bench& bench) {
  const int resolution = bench.small ? 16 : 64;
  ShakenGlobe globe(resolution);
  StamFluid stam(resolution);
  const std::vector<double> seconds =
      bench.best_seconds({{[&] { globe.swing(); }}, {[&] { stam.step(1e-4f, kTickSeconds); }}}, {.rounds = 7});
  globe.check_flow();
  check(stam.kinetic_energy() > 0.1 && stam.kinetic_energy() < 1, "the textbook fluid moves");
  const double tick = seconds[0] / ShakenGlobe::kSwing;
  bench.add({.work = fmt::format("A whole tick of the shaken globe, {}³, {} flakes", resolution, globe.flakes()),
             .beside = "A textbook Stam step, 20 sweeps",
             .figure = seconds[1] / tick,
             .at_least = 10,
             .detail = times_text(tick, seconds[1])});
}

void time_scaling(Bench& bench) {
  const int resolution = bench.small ? 12 : 64;
  ShakenGlobe coarse(resolution), fine(2 * resolution);
  const std::vector<double> sizes =
      bench.best_seconds({{[&] { fine.swing(); }}, {[&] { coarse.swing(); }}}, {.rounds = 3});
  fine.check_flow();
  bench.add({.work = fmt::format("The globe's cost a cell at {}³", 2 * resolution),
             .beside = fmt::format("Its cost at {}³", resolution),
             .figure = sizes[0] / 8 / sizes[1],
             .at_most = 2,
             .detail = times_text(sizes[0] / ShakenGlobe::kSwing, sizes[1] / ShakenGlobe::kSwing) + " a tick"});

  const auto on_one_thread = [&] {
    const ThreadLimit one(1);
    coarse.swing();
  };
  const std::vector<double> threads =
      bench.best_seconds({{[&] { coarse.swing(); }}, {on_one_thread}}, {.wall_clock = true});
  bench.add({.work = fmt::format("The globe at {}³ on {} cores, by the clock", resolution,
                                 std::thread::hardware_concurrency()),
             .beside = "One thread",
             .figure = threads[1] / threads[0],
             .detail = times_text(threads[0] / ShakenGlobe::kSwing, threads[1] / ShakenGlobe::kSwing)});
}

const Entry kAgainstStam(60, "globe", time_against_stam);
const Entry kScaling(90, "globe-scaling", time_scaling);

}  // namespace
}  // namespace whorl::bench
