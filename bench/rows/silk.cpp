// How Silk's cost and memory grow with its particles and shrink with cores, and what is spent outside the tick.
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <thread>

#include "core/parallel.h"
#include "harness.h"
#include "scene/player.h"
#include "scene/presets.h"

namespace whorl::bench {
namespace {

Player silk_with(std::string_view name, double count) {
  Scene scene = preset(name);
  scene.settings.push_back({"particles.count", count});
  return Player(scene);
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void check_even(Player& player) {
  Readouts readouts;
  player.measure(readouts);
  check(readouts.value("clumping").value_or(9) < 1.5, "the strands stay evenly spread");
}

void time_scaling(Bench& bench) {
  const double count = bench.small ? 2e4 : 1e6;
  Player few = silk_with("silk/million", count);
  const double heap_before = heap_bytes();
  Player many = silk_with("silk/million", 10 * count);
  const std::vector<double> sizes = bench.best_seconds({{[&] { many.step(); }}, {[&] { few.step(); }}});
  const double bytes = (heap_bytes() - heap_before) / (10 * count);
  check_even(many);
  bench.add({.work = fmt::format("silk/million's cost a particle at {:.0f}", 10 * count),
             .beside = fmt::format("Its cost at {:.0f}", count),
             .figure = sizes[0] / 10 / sizes[1],
             .at_most = 1.5,
             .detail = times_text(sizes[0], sizes[1]) + " a tick"});
  bench.add({.work = fmt::format("Silk's memory a particle at {:.0f}", 10 * count),
             .figure = bytes,
             .unit = " bytes",
             .at_most = 64,
             .detail = "the growth of the heap"});

  const auto on_one_thread = [&] {
    const ThreadLimit one(1);
    few.step();
  };
  const std::vector<double> threads =
      bench.best_seconds({{[&] { few.step(); }}, {on_one_thread}}, {.rounds = 25, .wall_clock = true});
  bench.add({.work = fmt::format("silk/million on {} cores, by the clock", std::thread::hardware_concurrency()),
             .beside = "One thread",
             .figure = threads[1] / threads[0],
             .detail = times_text(threads[0], threads[1])});
}

void time_readouts(Bench& bench) {
  double slowest = 0;
  for (const double count : {4e3, 3e4, bench.small ? 4e4 : 1e6}) {
    Player player = silk_with("silk/classic", count);
    Readouts readouts;
    slowest = std::max(slowest, bench.best_seconds({{[&] { player.measure(readouts); }}}, {.rounds = 15})[0]);
    check(readouts.value("divergence_ratio") > 300, "the readouts tell curl from channels");
  }
  bench.add({.work = "Silk's readouts, at their slowest count",
             .beside = "A frame of 1/60 s",
             .figure = 100 * slowest * kTicksPerSecond,
             .unit = "%",
             .at_most = 5,
             .detail = time_text(slowest)});
}

void time_strokes(Bench& bench) {
  Player player = silk_with("silk/million", bench.small ? 2e4 : 1e6);
  DrawList list;
  const std::vector<double> seconds = bench.best_seconds({{[&] { player.describe(list); }}, {[&] { player.step(); }}});
  check(list.views[0].strokes.size() > player.mode().particle_count() / 2, "the strands are drawn");
  bench.add({.work = "Lighting and packing silk/million's strokes",
             .beside = "Its tick",
             .figure = 100 * seconds[0] / seconds[1],
             .unit = "%",
             .detail = times_text(seconds[0], seconds[1])});
}

const Entry kScaling(80, "silk-scaling", time_scaling);
const Entry kReadouts(82, "silk-readouts", time_readouts);
const Entry kStrokes(84, "silk-strokes", time_strokes);

}  // namespace
}  // namespace whorl::bench
