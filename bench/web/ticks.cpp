// A dragged tick of each mode's default, in WebAssembly on one thread.
#include <fmt/format.h>

#include <cmath>

#include "harness.h"
#include "modes/registry.h"
#include "scene/player.h"

namespace whorl::bench {
namespace {

void web_ticks(Bench& bench) {
  const int ticks = bench.small ? 2 : 120;
  for (const std::string& mode : mode_names()) {
    Player player(Scene{.mode = mode});
    // A figure of eight.
    const auto drag = [&] {
      for (int i = 0; i < ticks; ++i) {
        const auto t = static_cast<float>(player.tick());
        player.point({.position = {640 - 420 * std::cos(t / 50), 360 + 150 * std::sin(t / 25)}, .down = true});
        player.step();
      }
    };
    const std::uint64_t before = player.state_hash();
    // This also lets the engine optimise the code.
    drag();
    const double seconds = bench.best_seconds({{drag}})[0] / ticks;
    check(player.state_hash() != before, "the scene moves");
    bench.add({.work = fmt::format("A dragged tick of `{}` in WebAssembly", mode),
               .figure = 1e3 * seconds,
               .unit = " ms",
               .at_most = 8});
  }
}

const Entry kEntry(0, "web-ticks", web_ticks);

}  // namespace
}  // namespace whorl::bench
