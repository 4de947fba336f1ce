// What the second-order fluid costs: for a step, and for a given accuracy.
#include <fmt/format.h>

#include "core/units.h"
#include "flows/fluid_tank.h"
#include "harness.h"

namespace whorl::bench {
namespace {

/// The Taylor pair of `dye/vortex-pair`.
Fluid taylor_pair(int rows) {
  const Box box{{0, 0, 0}, {720, 720, 0}};
  Fluid fluid;
  fluid.shape({.min = box.min, .max = box.max}, rows);
  Experiment().start(fluid, {.setup = FluidSetup::kVortexPair, .start_speed = 171.9f}, box, {});
  return fluid;
}

/// Through the preset's five seconds. It gives up, and returns 0, once the energy has fallen below `least`.
double energy_kept(AdvectionMethod method, int rows, int steps, double least) {
  Fluid fluid = taylor_pair(rows);
  const double start = fluid.kinetic_energy();
  for (int step = 1; step <= steps; ++step) {
    fluid.step({.advection = method}, 5 / static_cast<float>(steps));
    if (step % 16 == 0 && fluid.kinetic_energy() < least * start) return 0;
  }
  return fluid.kinetic_energy() / start;
}

void time_accuracy(Bench& bench, AdvectionMethod method, std::string_view name) {
  constexpr double kWanted = 0.95;
  std::vector<glm::ivec2> tries;
  for (const int rows : {64, 96, 128, 160, 192, 256, 384, 512}) {
    for (const int steps : {75, 100, 150, 200, 300, 600, 1200, 1800, 2400, 3600, 4800}) tries.emplace_back(rows, steps);
  }
  std::ranges::sort(tries, {}, [](glm::ivec2 one) { return std::int64_t{one.x} * one.x * one.y; });
  if (bench.small) tries.resize(2);
  const auto found = std::ranges::find_if(tries, [&](glm::ivec2 one) {
    const double kept = energy_kept(method, one.x, one.y, kWanted);
    return kept >= kWanted && kept <= 1.02;
  });
  const glm::ivec2 best = found == tries.end() ? tries.back() : *found;
  const double seconds = bench.best_seconds({{[&] { energy_kept(method, best.x, best.y, 0); }}}, {.rounds = 1})[0];
  bench.add({.work = fmt::format("Holding the Taylor pair's energy to 0.95, by {}", name),
             .figure = seconds,
             .unit = " s",
             .detail = fmt::format("{} {}² cells and {} steps", found == tries.end() ? "It fails even with" : "With",
                                   best.x, best.y)});
}

void time_step(Bench& bench, const Fluid& start, std::string_view grid) {
  Fluid fluid;
  const auto steps = [&](AdvectionMethod method) {
    const auto run = [&fluid, method](int count) {
      for (; count > 0; --count) fluid.step({.advection = method}, kTickSeconds);
    };
    return Work{[run] { run(30); },
                [&, run] {
                  fluid = start;
                  run(5);
                }};
  };
  const std::vector<double> seconds =
      bench.best_seconds({steps(AdvectionMethod::kSecondOrder), steps(AdvectionMethod::kMacCormack)});
  check(fluid.kinetic_energy() > 0, "the fluid moves");
  bench.add({.work = fmt::format("A second-order step, {}", grid),
             .beside = "MacCormack's",
             .figure = seconds[0] / seconds[1],
             .at_most = 1.5,
             .detail = time_text(seconds[0] / 30) + " against " + time_text(seconds[1] / 30)});
}

void time_steps(Bench& bench) {
  time_step(bench, taylor_pair(bench.small ? 16 : 256), "256²");
  Fluid ball;
  ball.shape({}, bench.small ? 8 : 32, [](glm::vec3 point) { return Wall{1 - glm::length(point), true}; });
  const std::array<Whirl, 2> whirls{{{{0.3f, 0, 0}, {0, 4, 3}, 0.7f}, {{-0.3f, 0.2f, 0}, {5, 0, -2}, 0.6f}}};
  ball.add_whirls(whirls);
  ball.project();
  time_step(bench, ball, "32³ in a sphere");
}

void time_schemes(Bench& bench) {
  time_accuracy(bench, AdvectionMethod::kSecondOrder, "second order");
  time_accuracy(bench, AdvectionMethod::kMacCormack, "MacCormack");
  time_accuracy(bench, AdvectionMethod::kSemiLagrangian, "semi-Lagrangian steps");
}

const Entry kSteps(55, "fluid-step", time_steps), kSchemes(56, "schemes", time_schemes);

}  // namespace
}  // namespace whorl::bench
