#pragma once

#include <deque>
#include <future>
#include <set>

#include "core/executor.h"
#include "scene/player.h"

namespace whorl {

/// The scenes of a show or of the tour, round and round. Each is opened and started while the one before it plays. One
/// that fails is skipped, with a line on standard error the first time.
class Playlist {
 public:
  struct Stop {
    std::string name;
    /// Its `ticks` is how long it is shown.
    Segment segment;
    std::shared_ptr<const Player::Snapshot> start;
  };

  /// A source is anything that `whorl SOURCE` opens, or a folder of scenes and pictures, which is read again for each
  /// round. With no `stop_ticks`, each has the tour's time, and a lone scene much longer.
  Playlist(Executor& executor, std::vector<std::string> sources, std::optional<std::int64_t> stop_ticks, bool captions);
  Playlist(const Playlist&) = delete;
  Playlist& operator=(const Playlist&) = delete;
  ~Playlist() { stop_.request_stop(); }

  /// Goes on with opening the next stop, at this time on the host's clock. True once it can be taken.
  bool prepare(double now);
  Stop take() { return std::exchange(ready_, std::nullopt).value(); }

  /// Every source failed when it was last tried.
  [[nodiscard]] bool all_failed() const { return round_.empty() && !opening_.valid() && !ready_ && !any_opened_; }

 private:
  struct Entry {
    std::string name;
    /// For a stop of the tour, which needs no opening.
    std::optional<Segment> segment;
  };

  void list_round();
  void skip(const std::string& name, const std::string& cause);

  Executor& executor_;
  std::vector<std::string> sources_;
  std::optional<std::int64_t> stop_ticks_;
  bool captions_;

  std::deque<Entry> round_;
  bool lone_ = false, any_opened_ = true;
  std::future<Stop> opening_;
  std::string opening_name_;
  double began_ = 0;
  std::stop_source stop_;
  std::optional<Stop> ready_;
  std::set<std::string> failing_;
};

}  // namespace whorl
