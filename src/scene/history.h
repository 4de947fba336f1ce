#pragma once

#include <cstdint>
#include <list>

#include "scene/player.h"

namespace whorl {

/// Snapshots are taken at multiples of this.
inline constexpr std::int64_t kRestingTicks = 120;

/// Snapshots of runs, from which a seek simulates on. Each is filed under a digest of all that led up to it. So it
/// serves any segment with that past, and none has to be thrown away when a future is replaced or a keyframe is moved.
class History {
 public:
  static constexpr std::size_t kMostBytes = 480 << 20;
  /// What is allowed for the strings and short lists of a snapshot, which are no Columns.
  static constexpr std::size_t kSmallParts = 16 << 10;

  explicit History(std::size_t most_bytes = kMostBytes) : most_bytes_(most_bytes) {}

  /// Call at tick 0 and after each step, with the time that it took. A dear run gets a snapshot at each multiple of
  /// kRestingTicks, and a cheap one fewer.
  void follow(const Player& player, double step_seconds);
  /// Keeps this very tick until a few others have been kept so. It makes seeks nearby quicker.
  void keep_for_a_while(const Player& player) { keep(player, true); }

  /// The segment's latest snapshot at or before this tick, or null. It is valid until the next is kept.
  const Player::Snapshot* find(const Segment& segment, std::int64_t tick);
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    Player::Snapshot snapshot;
    std::uint64_t past = 0;
    std::size_t bytes = 0;
    bool passing = false;
    /// It belongs to the segment that was last asked about.
    bool in_use = true;

    [[nodiscard]] std::int64_t tick() const { return snapshot.playhead.tick; }
  };

  void keep(const Player& player, bool passing);
  /// Sets `in_use`, and returns the digest at this tick.
  std::uint64_t survey(const Segment& segment, std::int64_t tick);
  /// False if none can go.
  bool drop_one(bool only_spare);

  std::size_t most_bytes_;
  /// Oldest first.
  std::list<Entry> entries_;
  double seconds_since_kept_ = 0;
};

}  // namespace whorl
