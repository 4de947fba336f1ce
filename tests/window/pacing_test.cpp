// Motion and the pointer at any display's rate, on a simulated clock.
#include <gtest/gtest.h>

#include <cmath>

#include "core/random.h"
#include "live/pacer.h"
#include "live/pointer_queue.h"
#include "window/governor.h"

namespace whorl {
namespace {

/// The steps of LiveRun::advance, with a simulation whose ticks take a set time, and a mouse that moves steadily right.
class SimulatedWindow {
 public:
  static constexpr double kMouseSpeed = 2000;

  SimulatedWindow(double display_rate, double tick_cost, double mouse_rate = 1000)
      : period_(1 / display_rate), tick_cost_(tick_cost), mouse_period_(1 / mouse_rate) {}

  /// Returns the time that the frame shows, in ticks.
  double frame(double speed = 1) {
    // The frames begin up to half a millisecond late.
    ++frames_;
    now_ = frames_ * period_ + 0.0005 * Random(7, frames_).unit(0);
    const std::size_t known = samples_.size();
    for (; next_report_ <= now_; next_report_ += mouse_period_) {
      samples_.push_back({{.position = {kMouseSpeed * next_report_, 0}, .down = down}});
    }
    clock_.stamp(std::span(samples_).subspan(known), now_);
    pacer_.begin_frame(now_, period_, speed);
    const bool in_frame = pacer_.fit_in_frame(tick_cost_);
    if (!ready_at_) start(in_frame ? 0 : tick_cost_);
    if (pacer_.wants_batch() && *ready_at_ <= now_ + period_ / 2) {
      now_ = std::max(now_, *std::exchange(ready_at_, std::nullopt));
      shown = ticks.size();
      pacer_.arrive();
      if (!in_frame) start(tick_cost_);
    }
    return static_cast<double>(shown) - 1 + pacer_.blend();
  }

  bool down = false;
  /// The pointer of each tick so far, and how many of them are on screen.
  std::vector<PointerEvent> ticks;
  std::size_t shown = 0;

 private:
  void start(double cost) {
    const Pacer::Due due = pacer_.ask(cost);
    for (const PointerSample& sample : std::exchange(samples_, {})) queue_.push(sample);
    for (int i = 0; i < due.ticks; ++i)
      ticks.push_back(queue_.next(due.pointer_time - clock_.period() + i * due.pointer_step));
    ready_at_ = now_ + due.ticks * tick_cost_;
  }

  double period_, tick_cost_, mouse_period_, now_ = 0, next_report_ = 0.0003;
  std::uint32_t frames_ = 0;
  std::optional<double> ready_at_;
  std::vector<PointerSample> samples_;
  Pacer pacer_;
  SampleClock clock_;
  PointerQueue queue_;
};

class AtDisplayRate : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, AtDisplayRate, testing::Values(60, 75, 144, 240), testing::PrintToStringParamName());

TEST_P(AtDisplayRate, EveryFrameMovesOnByItsOwnTimeEvenIfATickTakesSeveral) {
  for (const double tick_cost : {0.0005, 0.004, 0.009}) {
    SimulatedWindow window(GetParam(), tick_cost);
    double before = 0;
    for (int frame = 0; frame < 2 * GetParam(); ++frame) {
      const double shown = window.frame();
      if (frame > 20)
        ASSERT_NEAR(shown - before, 60.0 / GetParam(), 1e-4) << "frame " << frame << ", ticks of " << tick_cost;
      before = shown;
    }
  }
}

TEST_P(AtDisplayRate, ASteadyMouseMovesTheSameInEachTick) {
  for (const double mouse_rate : {125.0, 1000.0}) {
    for (const double tick_cost : {0.0005, 0.009}) {
      SimulatedWindow window(GetParam(), tick_cost, mouse_rate);
      for (int frame = 0; frame < 3 * GetParam(); ++frame) window.frame();
      for (std::size_t tick = 60; tick < window.ticks.size(); ++tick) {
        const double moved = window.ticks[tick].position.x - window.ticks[tick - 1].position.x;
        ASSERT_NEAR(moved / (SimulatedWindow::kMouseSpeed / 60), 1, 0.15)
            << "tick " << tick << " of a mouse at " << mouse_rate;
      }
    }
  }
}

TEST_P(AtDisplayRate, APressShowsInTheNextFrameThatHasANewTick) {
  SimulatedWindow window(GetParam(), 0.001);
  for (int round = 0; round < 20; ++round) {
    for (int frame = 0; frame < 21; ++frame) window.frame();
    window.down = true;
    int frames = 0;
    for (const std::size_t before = window.shown; window.shown == before; ++frames) window.frame();
    EXPECT_TRUE(window.ticks.at(window.shown - 1).down);
    EXPECT_LE(frames, std::ceil(GetParam() / 60.0));
    window.down = false;
  }
}

TEST(Pacer, SimulatesSixtyTicksASecondWhenFramesAreSlower) {
  for (const int fps : {24, 30, 50}) {
    SimulatedWindow window(fps, 0.001);
    for (int frame = 0; frame < 2 * fps; ++frame) window.frame();
    EXPECT_EQ(window.shown, 120U) << fps;
  }
}

TEST(Pacer, SlowMotionMovesEvenlyBetweenTicks) {
  SimulatedWindow window(60, 0.001);
  for (int frame = 1; frame < 35; ++frame) EXPECT_NEAR(window.frame(0.1), 0.1 * frame, 1e-5);
}

TEST(Pacer, CarriesOnAfterAStallWithoutCatchingUp) {
  Pacer pacer;
  pacer.begin_frame(10, kTickSeconds);
  EXPECT_EQ(pacer.ask(0).ticks, Pacer::kMostTicks);
  pacer.arrive();
  pacer.begin_frame(10 + kTickSeconds, kTickSeconds);
  EXPECT_EQ(pacer.ask(0).ticks, 1);
}

TEST(PointerQueue, SpreadsOneMoveOverTheFramesTicks) {
  PointerQueue queue;
  queue.push({{.position = {0, 0}, .jumps = true}, 1});
  queue.next(1);
  queue.push({{.position = {30, 0}}, 1.03});
  for (int tick = 1; tick <= 3; ++tick) EXPECT_NEAR(queue.next(1 + 0.01 * tick).position.x, 10.0 * tick, 1e-4);
  EXPECT_TRUE(queue.empty());
}

TEST(PointerQueue, KeepsAClickThatIsShorterThanATickAndDoesNotDragToIt) {
  PointerQueue queue;
  for (const bool down : {false, true, false}) queue.push({{.position = {500, 0}, .down = down}});
  for (const bool down : {true, false}) {
    const PointerEvent event = queue.next(0);
    EXPECT_EQ(event.down, down);
    EXPECT_EQ(event.jumps, down);
    EXPECT_EQ(event.position.x, 500);
  }
}

}  // namespace
}  // namespace whorl
