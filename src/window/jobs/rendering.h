#pragma once

#include <atomic>

#include "window/jobs/captures.h"

namespace whorl {

/// A job that draws while the window plays on. With a threaded executor it has its own thread and OpenGL context. With
/// an inline one it does a few pieces in each frame.
class Rendering : public Job {
 public:
  using Then = std::function<void()>;
  /// Does a tick or a frame, and writes how far the work is. After the last piece, it returns what is left to do on the
  /// window's thread.
  using Piece = std::function<Then(std::atomic<float>& done)>;

  ~Rendering() override;

  void advance() override;
  [[nodiscard]] std::optional<Progress> progress() const override;
  void cancel() override;
  /// Once cancelled, it gets a second in which to end ffmpeg and remove its draft.
  [[nodiscard]] bool delays_quit() const override { return !cancelled_at_ || seconds_since(*cancelled_at_) < 1; }
  [[nodiscard]] bool in_use_by_thread() const override { return context_.has_value(); }

 protected:
  Rendering(const Captures& captures, std::string doing, Piece piece)
      : Job(captures.run), captures_(captures), doing_(std::move(doing)), piece_(std::move(piece)) {}

  /// Each render holds a simulation of its own, so those of a kind take turns.
  [[nodiscard]] virtual bool has_turn() const = 0;
  /// Once, if it is cancelled or fails.
  virtual void on_unfinished(bool cancelled) = 0;

  Captures captures_;

 private:
  Then advance_inline();
  Then advance_on_thread();

  std::string doing_;
  Piece piece_;
  std::atomic<float> done_ = 0;
  std::optional<Clock::time_point> cancelled_at_;
  std::optional<BackgroundContext> context_;
  std::future<Then> on_thread_;
};

/// The pieces of a PictureJob, a DrawingJob or a FilmJob. `make` gives a shared pointer to one, and `finish` takes it.
template <typename Make, typename Finish>
Rendering::Piece in_pieces(Make make, Finish finish) {
  return [make, finish, job = std::invoke_result_t<Make>()](std::atomic<float>& done) mutable -> Rendering::Then {
    if (!job) job = make();
    if (!job->advance()) return finish(*job);
    done = static_cast<float>(job->progress());
    return nullptr;
  };
}

}  // namespace whorl
