#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "window/live_player.h"
#include "window/pacer.h"

namespace whorl {

/// Runs the LivePlayer on a thread of its own, a batch at a time: while the window draws one, the next is simulated.
class Simulation {
 public:
  /// Runs on the window's thread, once the batch's snapshots have been taken in.
  using Reply = std::function<void()>;

  enum class Order {
    kInTurn,
    /// The batch ends with it, so that the reply sees the very tick that the command saw.
    kStill,
    /// Other commands wait for a replay to end; this one does not.
    kInterrupts,
  };

  explicit Simulation(Scene scene, std::optional<std::int64_t> last_tick = {});
  ~Simulation();

  /// What a command throws becomes a message, and `on_failure` is then its reply.
  void post(std::function<Reply(LivePlayer&)> command, Order order = Order::kInTurn, Reply on_failure = {});
  /// A command with no arguments and no reply.
  void tell(void (LivePlayer::*action)(), Order order = Order::kInTurn);
  void point(const PointerEvent& sample) { samples_.push_back(sample); }

  /// The finished batch, or null while it is still being simulated. It is valid until the next but one start().
  Batch* collect();
  /// Until that batch is finished, or for this long at most.
  void wait(double seconds);
  /// Sets the next batch going. The last must have been collected.
  void start(Pacer::Due due);
  /// Runs the replies of the batch that was last collected.
  void run_replies();
  /// Every command so far had run by the end of the batch that was last collected.
  [[nodiscard]] bool caught_up() const { return unanswered_ == 0; }

 private:
  struct Command {
    std::function<Reply(LivePlayer&)> run;
    Order order;
    Reply on_failure;
  };

  void work();
  /// False if a command wants the batch to end with it.
  bool run_commands(Batch& batch);
  void fill(Batch& batch);

  // The window's.
  std::vector<Command> posted_;
  std::vector<PointerEvent> samples_;
  std::vector<Reply> collected_replies_;
  std::size_t unanswered_ = 0;
  bool in_flight_ = false;

  // The worker's while a batch is in flight.
  LivePlayer live_;
  std::array<Batch, 2> batches_;
  std::size_t current_ = 0;
  std::deque<Command> commands_;
  std::vector<Reply> replies_;
  Pacer::Due due_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool working_ = false;
  bool quitting_ = false;
  std::thread thread_;
};

}  // namespace whorl
