#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>

#include "core/executor.h"
#include "live/messages.h"

namespace whorl {

class LiveRun;

/// Work that outlasts a frame, such as a replay or a capture. It lives on the host's thread, and advances a piece at a
/// time.
class Job {
 public:
  struct Progress {
    std::string doing;
    /// From 0 to 1, if that is known.
    std::optional<float> done;
    /// The buttons for cancel() and hurry(). An empty label has no button.
    std::string_view cancel_label = "Cancel", hurry_label;
    /// Cancelling would lose work that is nowhere else, so Esc does not do it.
    bool only_copy = false;
  };

  explicit Job(LiveRun& run) : run_(run) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() { stop_work(); }

  /// Called when each frame is drawn, before it is shown. What it throws ends the job, with a message.
  virtual void advance() = 0;
  /// Nothing while there is no wait to show.
  [[nodiscard]] virtual std::optional<Progress> progress() const = 0;
  virtual void cancel() { end(); }
  virtual void hurry() {}
  [[nodiscard]] virtual bool delays_quit() const { return true; }
  /// For a job that delays quitting: called each frame while the user wants to quit.
  virtual void prepare_to_quit() {}
  /// The same, when the user will not wait.
  virtual void quit_now() { cancel(); }
  /// Another thread uses a part of it, so destroying it waits for that thread.
  [[nodiscard]] virtual bool in_use_by_thread() const { return false; }

 protected:
  void end() { ended_ = true; }
  /// It cancels what the job has asked of the simulation and the executor. It is stopped when the job is destroyed.
  [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }
  void stop_work() { stop_.request_stop(); }

  LiveRun& run_;

 private:
  friend class Jobs;
  bool ended_ = false;
  std::stop_source stop_;
  Clock::time_point started_ = Clock::now();
};

/// The jobs that are running, oldest first.
class Jobs {
 public:
  [[nodiscard]] bool empty() const { return jobs_.empty(); }
  void add(std::unique_ptr<Job> job) { jobs_.push_back(std::move(job)); }
  void advance(Messages& messages);
  void prepare_to_quit(bool now);
  /// For the program's end: cancels their work, and destroys those that need not wait for it.
  void stop_work();

  [[nodiscard]] bool delay_quit() const;
  [[nodiscard]] bool holds_only_copy() const;
  /// The job whose progress the window shows. Null if none has any, or has run for long enough to need it.
  [[nodiscard]] Job* shown(bool quitting = false) const;
  /// What Esc does.
  void cancel_shown() const;

  template <typename Kind>
  [[nodiscard]] Kind* find() const {
    for (const auto& job : jobs_) {
      if (auto* found = dynamic_cast<Kind*>(job.get()); found && !job->ended_) return found;
    }
    return nullptr;
  }

 private:
  std::list<std::unique_ptr<Job>> jobs_;
};

/// The way out. The program quits as soon as its jobs have saved their work. If that takes a while, it asks whether to
/// wait.
class Quit {
 public:
  /// A second request, once the question is up, answers it with "now".
  void request();
  /// Gives up the work that is under way. Takes are still saved.
  void now();
  void call_off();
  /// Call once a frame. It also takes the signals. True when the program should end.
  bool advance(Jobs& jobs);

  [[nodiscard]] bool requested() const { return requested_.has_value(); }
  [[nodiscard]] bool asking() const;

 private:
  std::optional<Clock::time_point> requested_, forced_;
  bool signalled_ = false;
};

}  // namespace whorl
