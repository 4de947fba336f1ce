#pragma once

#include <deque>
#include <future>

#include "core/parallel.h"
#include "window/simulation_thread.h"

namespace whorl {

/// The window's side of the simulation, which runs a batch at a time. The window may draw one while the next is
/// simulated. Nothing here waits for a tick. If a new scene is kept waiting by one, it starts on a new thread.
class Simulation {
 public:
  enum class Order {
    kInTurn,
    /// The batch ends with it, so that its answer comes with the very tick that the command saw.
    kStill,
    /// Other commands wait for a replay to end; this one does not.
    kInterrupts,
    /// It starts a replay of its own. It interrupts one, unless an earlier command is waiting for that to end.
    kSeeks,
  };

  /// If the scene cannot start, collect() throws why.
  explicit Simulation(Scene scene, std::optional<std::int64_t> last_tick = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// What the command throws becomes a message. It is dropped if the token is stopped before its turn.
  void tell(std::function<void(LivePlayer&)> command, Order order = Order::kInTurn, std::stop_token token = {});
  /// The answer, or what the query threw, is ready after deliver_answers() for the batch in which it ran. It is
  /// Cancelled if the run that was asked about is replaced first.
  template <typename Query>
  auto ask(Query query, Order order = Order::kInTurn, const std::stop_token& token = {}) {
    const auto promise = std::make_shared<std::promise<std::invoke_result_t<Query, LivePlayer&>>>();
    const auto run = [promise, query](LivePlayer& live) -> SimulationThread::Reply {
      try {
        return [promise, answer = query(live)]() mutable { promise->set_value(std::move(answer)); };
      } catch (const std::exception&) {
        return [promise, error = std::current_exception()] { promise->set_exception(error); };
      }
    };
    waiting_.push_back(
        {run, order, token, [promise] { promise->set_exception(std::make_exception_ptr(Cancelled())); }});
    return promise->get_future();
  }
  void load(Segment segment, LivePlayer::Events events, std::int64_t resume_at = 0);
  /// Goes back to a run that this has given.
  void resume(const Run& run);
  /// See LivePlayer. Of several in a row that have not begun, only the last is run.
  void seek(std::int64_t tick, bool afresh = false);
  void animate(std::vector<Animation> animations);
  /// As of the batch that was last collected, with the playhead where it was last sent.
  [[nodiscard]] const Run& run() const { return run_; }
  void point(const PointerEvent& event) { samples_.push_back({event}); }
  /// Call once a frame, to give its pointer events their times.
  void stamp_pointer(double now) {
    sample_clock_.stamp(std::span(samples_).subspan(std::exchange(stamped_, samples_.size())), now);
  }

  /// Returns the number that the film's snapshots will have. LivePlayer::end_film gives its finished take.
  int start_film();
  [[nodiscard]] bool filming() const { return film_.has_value(); }
  /// Stops filming at once, and returns the take as far as the batches collected, with no hash for the last segment.
  Take close_film();

  /// The finished batch, or null while it is still being simulated. It is valid until the next collect().
  SnapshotBatch* collect();
  /// Until that batch is finished, or for this long at most.
  void wait(double seconds) { thread_->wait_until_idle(seconds); }
  /// Sets the next batch going. The last must have been collected.
  void start(Pacer::Due due);
  [[nodiscard]] bool in_flight() const { return in_flight_; }
  /// Call once the snapshots of the batch that was last collected have been taken in.
  void deliver_answers();
  /// Every command so far had run by the end of the batch that was last collected.
  [[nodiscard]] bool caught_up() const { return !opening_ && waiting_.empty() && sent_.empty(); }
  /// How many scenes have been asked for, and whether a batch of the last has been collected.
  [[nodiscard]] int loads() const { return loads_; }
  [[nodiscard]] bool loaded() const;
  /// How long the present batch has taken so far.
  [[nodiscard]] double busy_seconds() const { return in_flight_ ? seconds_since(started_) : 0; }
  /// Cancels the tick. No batch follows.
  void stop() { thread_->stop(); }

 private:
  struct Load {
    Segment segment;
    LivePlayer::Events events;
    std::int64_t resume_at;
  };
  struct Request {
    SimulationThread::Command run;
    Order order;
    std::stop_token token;
    /// For a question: tells the asker that no answer will come.
    std::function<void()> give_up;
    std::shared_ptr<const Load> load;
    bool animates = false;

    [[nodiscard]] bool loads() const { return load != nullptr; }
  };

  /// Moves the requests that the next batch can run from `waiting_` to `sent_`.
  void choose_requests();
  void leave_slow_thread();

  std::optional<std::int64_t> last_tick_;
  std::shared_ptr<SimulationThread> thread_;
  std::deque<Request> waiting_;
  std::vector<Request> sent_;
  std::vector<PointerSample> samples_;
  std::size_t stamped_ = 0;
  SampleClock sample_clock_;
  std::vector<SimulationThread::Reply> replies_;
  bool in_flight_ = false, replaying_ = false;
  /// The thread is building its first scene.
  bool opening_ = true;
  int loads_ = 0;
  Run run_;
  Clock::time_point started_;

  /// A copy that is kept up to date, so that no recording depends on a tick ever ending.
  std::optional<FilmSoFar> film_;
  int films_ = 0;
  std::stop_source film_stop_;
};

}  // namespace whorl
