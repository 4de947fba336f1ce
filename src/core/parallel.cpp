#include "core/parallel.h"

#include <utility>

namespace whorl {
namespace {

const std::stop_token kNeverStopped;
thread_local const std::stop_token* thread_token = &kNeverStopped;

}  // namespace

CancelScope::CancelScope(std::stop_token token)
    : token_(std::move(token)), outer_(std::exchange(thread_token, &token_)) {}
CancelScope::~CancelScope() { thread_token = outer_; }

const std::stop_token& cancel_token() { return *thread_token; }

void stop_if_cancelled() {
  if (thread_token->stop_requested()) throw Cancelled();
}

}  // namespace whorl
