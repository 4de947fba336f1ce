#pragma once

#include <glad/gl.h>

#include <algorithm>

#include "window/messages.h"

namespace whorl {

/// What a frame's drawing takes, without the wait for the display. A graphics card is asked a frame or so later, so
/// that asking never stalls it.
class DrawTimer {
 public:
  explicit DrawTimer(bool software) : software_(software) { glGenQueries(1, &query_); }
  DrawTimer(const DrawTimer&) = delete;
  DrawTimer& operator=(const DrawTimer&) = delete;
  ~DrawTimer() { glDeleteQueries(1, &query_); }

  void begin() {
    start_ = Clock::now();
    GLint answered = 0;
    if (asked_) glGetQueryObjectiv(query_, GL_QUERY_RESULT_AVAILABLE, &answered);
    if (answered) glGetQueryObjectui64v(query_, GL_QUERY_RESULT, &card_nanoseconds_);
    asking_ = !software_ && (!asked_ || answered);
    if (asking_) glBeginQuery(GL_TIME_ELAPSED, query_);
  }

  double end() {
    if (asking_) glEndQuery(GL_TIME_ELAPSED);
    asked_ = asked_ || asking_;
    if (software_) glFinish();
    return std::max(seconds_since(start_), static_cast<double>(card_nanoseconds_) * 1e-9);
  }

 private:
  bool software_;
  bool asked_ = false, asking_ = false;
  GLuint query_ = 0;
  GLuint64 card_nanoseconds_ = 0;
  Clock::time_point start_;
};

}  // namespace whorl
