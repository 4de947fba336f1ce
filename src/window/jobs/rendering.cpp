#include "window/jobs/rendering.h"

#include <limits>

namespace whorl {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

}  // namespace

Rendering::~Rendering() {
  stop_work();
  if (on_thread_.valid()) on_thread_.wait();
}

Rendering::Then Rendering::advance_inline() {
  constexpr double kSecondsInFrame = 0.012;
  const DrawLimit whole(Context::software(), kNoLimit);
  const Clock::time_point start = Clock::now();
  Then then;
  do then = piece_(done_);
  while (!then && seconds_since(start) < kSecondsInFrame);
  return then;
}

Rendering::Then Rendering::advance_on_thread() {
  if (!context_) {
    context_.emplace(captures_.context);
    on_thread_ = run_.executor().submit(token(), [this, software = Context::software()] {
      const BackgroundContext::Current current(context_.value());
      const DrawLimit in_slices(software, kNoLimit);
      // Its OpenGL objects must go while the context is current.
      const Piece piece = std::exchange(piece_, nullptr);
      Then then;
      while (!(then = piece(done_))) stop_if_cancelled();
      return then;
    });
  }
  if (!is_ready(on_thread_)) return nullptr;
  return cancelled_at_ ? [] {} : on_thread_.get();
}

void Rendering::advance() {
  const bool worked = run_.messages.attempt([this] {
    if (!has_turn()) return;
    const Then then = run_.executor().is_inline() ? advance_inline() : advance_on_thread();
    if (!then) return;
    end();
    then();
  });
  if (worked) return;
  end();
  on_unfinished(false);
}

std::optional<Job::Progress> Rendering::progress() const {
  if (!has_turn() || cancelled_at_) return std::nullopt;
  return Progress{doing_, done_ > 0 ? std::optional<float>(done_) : std::nullopt};
}

void Rendering::cancel() {
  if (cancelled_at_) return;
  cancelled_at_ = Clock::now();
  stop_work();
  if (!context_) end();
  on_unfinished(true);
}

}  // namespace whorl
