// What a seek costs in a ten-minute take, and what its snapshots hold.
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>

#include "harness.h"
#include "live/live_player.h"
#include "modes/registry.h"
#include "render/context.h"
#include "render/renderer.h"
#include "scene/presets.h"

namespace whorl::bench {
namespace {

double heap_mebibytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/// A figure of eight is dragged for two seconds in every five.
Segment dragged_take(const Scene& scene, std::int64_t ticks) {
  Segment segment{.scene = scene, .ticks = ticks};
  for (std::int64_t tick = 1; tick <= ticks; ++tick) {
    const auto t = static_cast<float>(tick);
    segment.pointer.push_back({.tick = tick,
                               .position = {640 - 420 * std::cos(t / 50), 360 + 150 * std::sin(t / 25)},
                               .down = tick % 300 < 120});
  }
  return segment;
}

/// The window's simulation and its drawing, in turn on one thread.
class Viewer {
 public:
  Viewer(const Segment& take, Size size) : renderer_(size) {
    live_.begin(batch_);
    live_.load({take, Load::Start::kReplay});
    while (replaying()) next_batch(0);
  }

  void seek(std::int64_t tick) {
    live_.playback().seek(tick, Trails::kBuiltOn);
    do {
      next_batch(0);
      draw_batch();
    } while (batch_.report.phase == Phase::kSeeking);
    check(live_.player().tick() == tick, "a seek arrives");
  }
  void fill_in() {
    while (replaying()) {
      next_batch(0);
      draw_batch();
    }
  }
  void play(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      next_batch(1);
      draw_batch();
    }
  }

 private:
  bool replaying() { return live_.playback().phase() != Phase::kPlaying; }
  void next_batch(int ticks) {
    live_.begin(batch_);
    live_.advance({.ticks = ticks, .now = seconds_at(++batches_)});
  }
  void draw_batch() {
    for (const ShownTick& shot : batch_.ticks) {
      if (shot.list.trails_only) {
        renderer_.lay_trails(shot.list);
        continue;
      }
      renderer_.draw(shot.list, {.quality = {.smooth_motion = false, .finest = false}});
      renderer_.read(frame_);
    }
  }

  LivePlayer live_;
  TickBatch batch_;
  std::int64_t batches_ = 0;
  Renderer renderer_;
  Image frame_;
};

void time_seeks(Bench& bench, const std::string& mode) {
  const std::int64_t ticks = bench.small ? 130 : 10 * 60 * kTicksPerSecond;
  const Context context;
  const double before = heap_mebibytes();
  Viewer viewer(dragged_take(preset(mode), ticks), bench.small ? Size{160, 90} : Size{1280, 720});
  const double held = heap_mebibytes() - before;
  const int frames = bench.small ? 1 : 30;
  const auto rewind = [&] {
    viewer.seek(ticks / 2);
    viewer.fill_in();
  };
  const double live = bench.best_seconds({{[&] { viewer.play(frames); }, rewind}}, {.rounds = 3})[0] / frames;
  // Steps of the golden ratio visit the whole take, at every distance from a snapshot.
  std::vector<double> costs;
  for (int seek = 1; seek <= (bench.small ? 2 : 40); ++seek) {
    const std::int64_t tick = std::llround(std::fmod(seek * 0.618034, 1.0) * static_cast<double>(ticks));
    costs.push_back(bench.best_seconds({{[&] { viewer.seek(tick); }}}, {.rounds = 1})[0]);
  }
  std::ranges::sort(costs);
  bench.add({.work = fmt::format("The slowest of 40 seeks in ten dragged minutes of {}", mode),
             .beside = "A live frame",
             .figure = costs.back() / live,
             .at_most = 30,
             .detail = fmt::format("{}; the median is {}", times_text(costs.back(), live),
                                   time_text(costs[costs.size() / 2]))});
  bench.add({.work = fmt::format("That run of {}, with its snapshots", mode),
             .figure = held,
             .unit = " MiB",
             .at_most = 512,
             .detail = "the growth of the heap"});
}

void weigh_large_scene(Bench& bench) {
  Scene scene = preset("silk/million");
  if (bench.small) scene.settings.push_back({"particles.count", 1000.0});
  Player player(scene);
  History history;
  const double before = heap_mebibytes();
  double most = 0;
  while (player.tick() < (bench.small ? 120 : 3600)) {
    player.step();
    history.follow(player, 1);
    most = std::max(most, heap_mebibytes() - before);
  }
  check(history.bytes() > 0, "snapshots are kept");
  bench.add({.work = "The snapshots of a minute of silk/million, at their most",
             .figure = most,
             .unit = " MiB",
             .at_most = 512,
             .detail = "the growth of the heap"});
}

void time_timeline(Bench& bench) {
  for (const std::string& mode : mode_names()) {
    time_seeks(bench, mode);
    if (bench.small) break;
  }
  weigh_large_scene(bench);
}

const Entry kTimeline(96, "timeline", time_timeline);

}  // namespace
}  // namespace whorl::bench
