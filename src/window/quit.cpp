#include "window/quit.h"

#include "platform/stopping.h"
#include "window/app.h"

namespace whorl {
namespace {

constexpr double kSecondsBeforeAsking = 1;
/// After a signal there may be nobody to answer.
constexpr double kSecondsForAnAnswer = 10;
/// Only a disk that has stopped answering takes longer over a take.
constexpr double kSecondsForLastSaves = 10;

}  // namespace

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

bool Quit::advance(App& app) {
  if (quit_signals() > 0 && !signalled_) {
    signalled_ = true;
    requested_ = Clock::now();
  }
  if (quit_signals() > 1) now();
  if (!requested_) return false;
  if (signalled_ && seconds_since(*requested_) > kSecondsForAnAnswer && !app.jobs.holds_only_copy()) now();
  app.jobs.prepare_to_quit(forced_.has_value());
  return !app.jobs.delay_quit() || (forced_ && seconds_since(*forced_) > kSecondsForLastSaves);
}

}  // namespace whorl
