// The jobs with which a LiveRun shows a wait, and offers a way out of it.
#include <utility>

#include "live/live_run.h"

namespace whorl {
namespace {

constexpr double kSlowBatchSeconds = 2, kQuickBatchSeconds = 0.3;

class Replay : public Job {
 public:
  Replay(LiveRun& run, Scene settings) : Job(run), settings_(std::move(settings)), loads_(run.simulation().loads()) {}

  void advance() override {
    if (run_.simulation().loads() != loads_ || (run_.loaded() && (!run_.replay_progress() || run_.seeking()))) end();
  }
  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"Replaying to the moment that was saved…", run_.loaded() ? run_.replay_progress() : std::nullopt,
                    "Skip, and keep just the settings"};
  }
  void cancel() override {
    run_.start_instead(settings_);
    end();
  }
  [[nodiscard]] bool delays_quit() const override { return false; }

 private:
  Scene settings_;
  int loads_;
};

class LongSeek : public Job {
 public:
  using Job::Job;

  void advance() override {
    const std::int64_t tick = run_.clip().tick;
    if (std::exchange(tick_, tick) != tick) since_ = Clock::now();
    if (!run_.seeking()) end();
  }
  [[nodiscard]] std::optional<Progress> progress() const override {
    if (seconds_since(since_) < kSlowBatchSeconds) return std::nullopt;
    if (run_.phase() == Phase::kFillingTrails)
      return Progress{"Drawing the long trails…", run_.replay_progress(), "Leave them short"};
    if (run_.can_change_from_playhead()) {
      return Progress{"Simulating the clip again with that change…", run_.replay_progress(), "Stop here",
                      "Change it only from the playhead on"};
    }
    return Progress{"Simulating up to that moment…", run_.replay_progress(), "Stop here",
                    run_.clip().segment.sound.song() ? "Start the scene afresh at that point of the song" : ""};
  }
  void hurry() override {
    run_.can_change_from_playhead() ? run_.change_from_playhead_instead() : run_.restart_at_playhead();
  }
  void cancel() override {
    run_.simulation().tell([](LivePlayer& live) { live.playback().stop_seeking(); }, Simulation::Order::kInterrupts);
  }
  [[nodiscard]] bool delays_quit() const override { return false; }

 private:
  std::int64_t tick_ = -1;
  Clock::time_point since_ = Clock::now();
};

class SlowScene : public Job {
 public:
  using Job::Job;

  static bool is_slow(LiveRun& run) { return run.simulation().busy_seconds() > kSlowBatchSeconds; }
  void advance() override {
    // The card stays up between two slow ticks, and goes once they are quick.
    if (is_slow(run_)) slow_at_ = Clock::now();
    const double busy = run_.simulation().busy_seconds();
    if (seconds_since(slow_at_) - busy > kQuickBatchSeconds) end();
  }
  [[nodiscard]] std::optional<Progress> progress() const override {
    const std::string seconds = std::to_string(static_cast<int>(run_.simulation().busy_seconds()));
    return Progress{(run_.loaded() ? "This scene is slow. The next tick has taken " : "Starting the scene has taken ") +
                        seconds + " s so far…",
                    std::nullopt, "Stop, and use the mode's defaults"};
  }
  void cancel() override { run_.show_preset(run_.bound().name()); }
  [[nodiscard]] bool delays_quit() const override { return false; }

 private:
  Clock::time_point slow_at_ = Clock::now();
};

class Task : public Job {
 public:
  Task(LiveRun& run, std::string doing, std::function<std::function<void()>()> work, bool quit_waits)
      : Job(run),
        doing_(std::move(doing)),
        quit_waits_(quit_waits),
        continuation_(run.executor().submit(token(), std::move(work))) {}

  void advance() override {
    if (!is_ready(continuation_)) return;
    end();
    continuation_.get()();
  }
  [[nodiscard]] std::optional<Progress> progress() const override { return Progress{doing_}; }
  [[nodiscard]] bool delays_quit() const override { return quit_waits_; }

 private:
  std::string doing_;
  bool quit_waits_;
  std::future<std::function<void()>> continuation_;
};

}  // namespace

void LiveRun::run_task(std::string doing, std::function<std::function<void()>()> work, bool quit_waits) {
  jobs.add(std::make_unique<Task>(*this, std::move(doing), std::move(work), quit_waits));
}

void LiveRun::offer_to_skip_replay(Scene settings) { jobs.add(std::make_unique<Replay>(*this, std::move(settings))); }

void LiveRun::watch_for_long_waits() {
  if (unattended_) return;
  if (SlowScene::is_slow(*this) && !jobs.find<SlowScene>() && !jobs.find<Replay>())
    jobs.add(std::make_unique<SlowScene>(*this));
  if (seeking() && !jobs.find<LongSeek>()) jobs.add(std::make_unique<LongSeek>(*this));
}

}  // namespace whorl
