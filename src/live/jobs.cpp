#include "live/jobs.h"

#include <algorithm>

#include "platform/stopping.h"

namespace whorl {
namespace {

/// Quicker work shows no progress, which would only flash.
constexpr double kSecondsBeforeShown = 0.5;
constexpr double kSecondsBeforeAsking = 1;
/// After a signal there may be nobody to answer.
constexpr double kSecondsForAnAnswer = 10;
/// Only a disk that has stopped answering takes longer over a take.
constexpr double kSecondsForLastSaves = 10;

}  // namespace

void Jobs::advance(Messages& messages) {
  for (const auto& job : jobs_) {
    if (!job->ended_ && !messages.attempt([&] { job->advance(); })) job->end();
  }
  jobs_.remove_if([](const auto& job) { return job->ended_; });
}

void Jobs::prepare_to_quit(bool now) {
  for (const auto& job : jobs_) {
    if (!job->ended_ && job->delays_quit()) now ? job->quit_now() : job->prepare_to_quit();
  }
}

void Jobs::stop_work() {
  for (const auto& job : jobs_) job->stop_work();
  jobs_.remove_if([](const auto& job) { return !job->in_use_by_thread(); });
}

bool Jobs::delay_quit() const {
  return std::ranges::any_of(jobs_, [](const auto& job) { return !job->ended_ && job->delays_quit(); });
}

bool Jobs::holds_only_copy() const {
  return std::ranges::any_of(
      jobs_, [](const auto& job) { return !job->ended_ && job->progress().value_or(Job::Progress()).only_copy; });
}

Job* Jobs::shown(bool quitting) const {
  Job* newest = nullptr;
  for (const auto& job : jobs_) {
    if (job->ended_ || (quitting && !job->delays_quit())) continue;
    const std::optional<Job::Progress> progress = job->progress();
    if (progress && progress->only_copy) return job.get();
    if (progress && seconds_since(job->started_) > kSecondsBeforeShown) newest = job.get();
  }
  return newest;
}

void Jobs::cancel_shown() const {
  if (Job* job = shown(); job && !holds_only_copy()) job->cancel();
}

void Quit::request() {
  if (asking()) now();
  if (!requested_) requested_ = Clock::now();
}

void Quit::now() {
  if (!requested_) requested_ = Clock::now();
  if (!forced_) forced_ = Clock::now();
}

void Quit::call_off() {
  *this = {};
  forget_quit_signals();
}

bool Quit::asking() const { return requested_ && !forced_ && seconds_since(*requested_) > kSecondsBeforeAsking; }

bool Quit::advance(Jobs& jobs) {
  if (quit_signals() > 0 && !signalled_) {
    signalled_ = true;
    requested_ = Clock::now();
  }
  if (quit_signals() > 1) now();
  if (!requested_) return false;
  if (signalled_ && seconds_since(*requested_) > kSecondsForAnAnswer && !jobs.holds_only_copy()) now();
  jobs.prepare_to_quit(forced_.has_value());
  return !jobs.delay_quit() || (forced_ && seconds_since(*forced_) > kSecondsForLastSaves);
}

}  // namespace whorl
