#pragma once

#include <chrono>
#include <cstdio>
#include <deque>
#include <exception>
#include <filesystem>
#include <string>

#include "core/error.h"

namespace whorl {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline void print_line(const std::string& text) {
  std::fputs((text + "\n").c_str(), stderr);
  std::fflush(stderr);
}

struct Message {
  std::string text;
  bool error = false;
  /// Where a file went, for the notice to open.
  std::filesystem::path folder;
  Clock::time_point time = Clock::now();
};

/// What the user is told. Each message goes to standard error too.
class Messages {
 public:
  void add(Message message) {
    print_line(message.text);
    std::erase_if(recent_, [&](const Message& old) { return old.text == message.text; });
    while (recent_.size() >= kMostShown) recent_.pop_front();
    recent_.push_back(std::move(message));
  }
  /// Takes up messages that were printed before these began.
  void put_before(const Messages& earlier) {
    recent_.insert(recent_.begin(), earlier.recent_.begin(), earlier.recent_.end());
  }
  void say(std::string text) { add({std::move(text)}); }
  void say_saved(std::string text, const std::filesystem::path& folder) { add({std::move(text), false, folder}); }
  void fail(std::string text) { add({std::move(text), true}); }

  /// Runs the action, and shows what goes wrong in it. The scene carries on either way.
  template <typename Action>
  bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const std::exception& error) {
      fail(in_plain_words(error));
      return false;
    }
  }

  /// The last few, oldest first.
  [[nodiscard]] const std::deque<Message>& recent() const { return recent_; }
  /// Those of them that are still worth showing.
  [[nodiscard]] std::deque<Message> fresh() const {
    std::deque<Message> shown = recent_;
    std::erase_if(shown, [](const Message& message) {
      return seconds_since(message.time) > (message.error || !message.folder.empty() ? 12 : 6);
    });
    return shown;
  }

 private:
  static constexpr std::size_t kMostShown = 3;
  std::deque<Message> recent_;
};

}  // namespace whorl
