// Built with ThreadSanitizer, which fails the run if the host's thread and the simulation's touch the same memory
// without an order between them.
#include <gtest/gtest.h>

#include "core/executor.h"
#include "core/parallel.h"
#include "live/simulation.h"
#include "scene/replay.h"
#include "support/run.h"

namespace whorl {
namespace {

class HandOver : public testing::Test {
 protected:
  /// As the window does it: the next batch is simulated while this one is read.
  void exchange() {
    TickBatch* batch = nullptr;
    while (!(batch = simulation.collect(0))) std::this_thread::yield();
    simulation.stamp_pointers(0);
    simulation.start({.ticks = 2});
    for (ShownTick& tick : batch->ticks) {
      std::swap(shown, tick.list);
      filmed_ticks += tick.film != 0 ? 1 : 0;
    }
    for (const Message& message : batch->report.messages) ADD_FAILURE() << message.text;
  }

  Take end_film() {
    const auto end = [](LivePlayer& live) {
      live.end_film();
      return true;
    };
    answer(simulation.ask(end, Simulation::Order::kEndsBatch));
    return simulation.close_film();
  }

  template <typename T>
  T answer(std::future<T> future) {
    while (future.wait_for(std::chrono::seconds(0)) != std::future_status::ready) exchange();
    return future.get();
  }

  /// Each segment replays to its hash, and the window has seen each of its ticks once.
  void expect_whole(const Take& take) const {
    std::int64_t ticks = 0;
    for (const Segment& segment : take.segments) {
      Player again(segment);
      again.run_to(segment.ticks.value());
      EXPECT_EQ(replay_mismatch(again), std::nullopt);
      ticks += again.tick() - segment.film_from + 1;
    }
    EXPECT_TRUE(take.last().hash);
    EXPECT_EQ(filmed_ticks, ticks);
  }

  /// oneTBB is not instrumented, so its own threads would give false reports.
  const ThreadLimit one_thread{1};
  Executor executor;
  Messages messages;
  Simulation simulation{executor, messages, shrunk(preset("silk/classic"), 100)};
  DrawList shown;
  std::int64_t filmed_ticks = 0;
};

TEST_F(HandOver, InputAndAnswersCrossWhileBatchesAreRead) {
  simulation.start({});
  simulation.start_film();
  for (int frame = 0; frame < 60; ++frame) {
    simulation.point({.position = {10 * frame, 300}, .down = true});
    simulation.tell([frame](LivePlayer& live) { live.set({"render.exposure", 1.0 + frame % 3}); });
    if (frame == 30) simulation.load({{.scene = shrunk(preset("swirl/classic"), 100)}});
    exchange();
    if (frame % 10 != 0) continue;
    const auto tick =
        answer(simulation.ask([](LivePlayer& live) { return live.player().tick(); }, Simulation::Order::kEndsBatch));
    EXPECT_EQ(shown.tick, tick);
  }
  const Take take = end_film();

  ASSERT_EQ(take.segments.size(), 2U);
  expect_whole(take);
}

TEST_F(HandOver, ANewSceneStartsWhileATickIsStuckAndTheFilmGoesOn) {
  simulation.start({});
  simulation.start_film();
  for (int frame = 0; frame < 5; ++frame) {
    simulation.point({.position = {100 * frame, 300}, .down = true});
    simulation.tell([frame](LivePlayer& live) { live.set({"render.exposure", 1.5 + frame}); });
    exchange();
  }
  const auto read_take = [](LivePlayer& live) { return live.player().take(); };
  std::future<Take> before = simulation.ask(read_take, Simulation::Order::kEndsBatch);
  std::promise<void> release;
  simulation.tell([stuck = release.get_future().share()](LivePlayer&) { stuck.wait(); });
  std::future<Take> too_late = simulation.ask(read_take);
  Segment stuck_run = answer(std::move(before)).last();

  simulation.load({{.scene = shrunk(preset("swirl/classic"), 100)}});
  EXPECT_EQ(answer(simulation.ask(read_take)).last().scene.mode, "swirl");
  EXPECT_THROW(too_late.get(), Cancelled);
  release.set_value();
  const Take take = end_film();

  ASSERT_EQ(take.segments.size(), 2U);
  stuck_run.hash.reset();
  stuck_run.film_from = take.segments[0].film_from;
  EXPECT_EQ(take.segments[0], stuck_run);
  expect_whole(take);
}

TEST_F(HandOver, StoppingCancelsATickBetweenItsLoops) {
  std::promise<void> begun;
  const std::future<void> has_begun = begun.get_future();
  simulation.tell([&begun](LivePlayer&) {
    begun.set_value();
    while (true) parallel_for(1, 1, [](std::size_t, std::size_t) {});
  });
  simulation.start({});
  has_begun.wait();
  simulation.stop();
  EXPECT_TRUE(executor.wait(60));
}

TEST(Executor, RunsEachTaskWhileOthersAreStuckOrInlineAtOnce) {
  Executor threads;
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future().share();
  for (int i = 0; i < 3; ++i) threads.submit({}, [released] { released.wait(); });
  for (int i = 0; i < 100; ++i) ASSERT_EQ(threads.submit({}, [i] { return i; }).get(), i);
  EXPECT_FALSE(threads.wait(0));
  release.set_value();
  EXPECT_TRUE(threads.wait(60));

  std::future<std::thread::id> where = Executor(Executor::Kind::kInline).submit({}, std::this_thread::get_id);
  ASSERT_TRUE(is_ready(where));
  EXPECT_EQ(where.get(), std::this_thread::get_id());
}

}  // namespace
}  // namespace whorl
