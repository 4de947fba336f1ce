#pragma once

#include <atomic>
#include <deque>

#include "core/executor.h"
#include "live/live_player.h"

namespace whorl {

/// Sends commands to a LivePlayer, which runs a batch at a time on the executor. The host may draw one batch while the
/// next is simulated. If a new scene is kept waiting by a slow tick, it starts in a new player.
class Simulation {
 public:
  enum class Order {
    /// It waits for any replay or seek to end.
    kInTurn,
    /// The same, but it changes the present clip, so a load that comes meanwhile overtakes it.
    kOfClip,
    /// As kInTurn, and the batch ends with it, so that its answer comes with the very tick that it saw.
    kEndsBatch,
    /// It does not wait for a replay.
    kInterrupts,
    /// It starts a replay of its own. It interrupts one, unless an earlier command is waiting for that to end.
    kSeeks,
  };
  /// Called on the host's thread, in the order in which the commands ran.
  using Then = std::function<void(CommandOutcome)>;

  /// If the scene cannot start, collect() throws why.
  Simulation(Executor& executor, Messages& messages, Scene first, std::optional<std::int64_t> last_tick = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation() { stop(); }

  /// What the command throws becomes a message. It is dropped if the token is stopped before its turn.
  void tell(LivePlayer::Command command, Order order = Order::kInTurn, std::stop_token token = {}, Then then = {});
  /// The answer, or what the query threw, is ready once its batch is collected. It is Cancelled if it is overtaken.
  template <typename Query>
  auto ask(Query query, Order order = Order::kInTurn, const std::stop_token& token = {}) {
    using Answer = std::invoke_result_t<Query, LivePlayer&>;
    const auto task = std::make_shared<std::packaged_task<Answer(LivePlayer&)>>(std::move(query));
    const auto answer = std::make_shared<std::promise<Answer>>();
    const auto deliver = [answer, result = task->get_future().share()](CommandOutcome outcome) {
      try {
        if (outcome == CommandOutcome::kOvertaken) throw Cancelled();
        answer->set_value(result.get());
      } catch (const std::exception&) {
        answer->set_exception(std::current_exception());
      }
    };
    tell([task](LivePlayer& live) { (*task)(live); }, order, token, deliver);
    waiting_.back().is_query = true;
    return answer->get_future();
  }
  void load(Load load, Then then = {});
  /// Of several in a row that have not begun, only the last is run.
  void seek(std::int64_t tick, Trails trails = Trails::kBuiltOn);
  /// clip() has the edit at once. Several in a row that have not begun are simulated together.
  void edit(ClipEdit edit, Then then = {});
  void point(const PointerEvent& event) { new_samples_[event.pointer].push_back({event}); }
  /// Call once a frame, to give its pointer events their times.
  void stamp_pointers(double now);

  /// Returns the number that the film's ticks will have. LivePlayer::end_film gives its last segment a hash.
  int start_film();
  /// Stops filming at once, and returns the take as far as the batches collected.
  Take close_film();
  [[nodiscard]] bool filming() const { return film_.has_value(); }
  [[nodiscard]] std::int64_t filmed_ticks() const { return film_ ? film_->ticks : 0; }

  /// Sets the next batch going. The last must have been collected.
  void start(Pacer::Due due);
  /// Waits for this long at most. Null while the batch is still being simulated; otherwise it is valid until the next
  /// collect(). Its messages have been shown, and its outcomes delivered.
  TickBatch* collect(double seconds);
  [[nodiscard]] bool in_flight() const { return batch_.valid(); }
  /// How long the present batch has taken so far.
  [[nodiscard]] double busy_seconds() const { return in_flight() ? seconds_since(started_) : 0; }
  /// Cancels the tick.
  void stop() { worker_->stop.request_stop(); }

  /// As of the batch that was last collected, with the edits that are on their way, and the playhead where it was last
  /// sent.
  [[nodiscard]] const Clip& clip() const { return clip_; }
  /// The same, or if a load is on its way, the clip that it will give.
  [[nodiscard]] Clip coming_clip() const;
  /// Every command so far had run by the end of that batch.
  [[nodiscard]] bool caught_up() const { return waiting_.empty() && sent_.empty(); }
  /// Every load so far had run by the end of that batch.
  [[nodiscard]] bool loaded() const;
  /// How many scenes have been asked for.
  [[nodiscard]] int loads() const { return loads_; }

  /// What the next batches listen to, or null.
  std::shared_ptr<Ear> ear;

 private:
  struct Request {
    LivePlayer::Command run;
    Order order;
    std::stop_token token;
    Then then;
    std::shared_ptr<const Load> load;
    std::optional<ClipEdit> edit;
    bool is_query = false;

    [[nodiscard]] bool loads() const { return load != nullptr; }
    [[nodiscard]] bool moves_playhead() const { return order == Order::kSeeks && !edit; }
  };
  /// What a batch's task uses. The task keeps it alive, so a tick that takes too long can be abandoned.
  struct Worker {
    Worker(std::int64_t last_tick, int film) : player(last_tick, film) {}

    LivePlayer player;
    /// The host reads one while the other is filled.
    std::array<TickBatch, 2> batches;
    std::size_t batches_begun = 0;
    std::atomic<std::size_t> commands_begun = 0;
    std::stop_source stop;
  };
  /// The recording is kept on this side, so that it never depends on a tick ending.
  struct Film {
    int number = 0;
    /// Its start is no longer waiting behind other commands.
    bool begun = false;
    std::int64_t ticks = 0;
    std::vector<Segment> finished;
    /// The first filmed tick of the present segment, if any.
    std::optional<std::int64_t> from;
  };

  /// Moves the requests that the next batch can run from `waiting_` to `sent_`.
  void choose_requests();
  void update_clip();
  void abandon_slow_batch();
  void follow_film(TickBatch& batch);
  /// Adds what has been filmed of `clip_` to the finished segments, with no hash.
  void cut_filmed_segment();

  Executor& executor_;
  Messages& messages_;
  std::int64_t last_tick_;
  std::shared_ptr<Worker> worker_;
  std::future<TickBatch*> batch_;
  Clock::time_point started_;
  std::deque<Request> waiting_;
  std::vector<Request> sent_;
  bool replaying_ = false;
  int loads_ = 0;
  Clip clip_;
  /// It has edits that the player's segment may lack.
  bool clip_is_ahead_ = false;

  std::array<SampleClock, kMostPointers> sample_clocks_;
  std::array<std::vector<PointerSample>, kMostPointers> new_samples_;
  std::vector<PointerSample> stamped_samples_;

  std::optional<Film> film_;
  int films_ = 0;
  std::stop_source film_stop_;
};

}  // namespace whorl
