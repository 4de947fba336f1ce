#pragma once

#include <cstdint>
#include <list>

#include "scene/player.h"

namespace whorl {

/// Snapshots are taken at multiples of this.
inline constexpr std::int64_t kRestingTicks = 120;

/// Snapshots of runs, from which a seek simulates forward. Each is stored under a hash of everything that led up to it,
/// so any segment with the same past can use it, and an edit never has to invalidate one.
class History {
 public:
  static constexpr std::size_t kMostBytes = 480 << 20;
  /// The bytes allowed for a snapshot's strings and short lists. Only its Columns are measured.
  static constexpr std::size_t kSmallParts = 16 << 10;

  explicit History(std::size_t most_bytes = kMostBytes) : most_bytes_(most_bytes) {}

  /// Call at tick 0 and after each step, with the time that it took. A slow run gets a snapshot at each multiple of
  /// kRestingTicks, and a fast one fewer.
  void follow(const Player& player, double step_seconds);
  /// Takes a temporary snapshot of this tick, which makes seeks nearby quicker. Only the last few are kept.
  void keep_for_a_while(const Player& player) { keep(player, true); }

  /// The segment's latest snapshot at or before this tick, or null. It is valid until the next is kept.
  const Player::Snapshot* find(const Segment& segment, std::int64_t tick);
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    Player::Snapshot snapshot;
    std::uint64_t past = 0;
    std::size_t bytes = 0;
    bool temporary = false;
    /// The segment that was last asked about has the same events up to this tick, and so can start from it.
    bool reusable = true;

    [[nodiscard]] std::int64_t tick() const { return snapshot.playhead.tick; }
  };

  void keep(const Player& player, bool temporary);
  /// Sets `reusable`, and returns the digest at this tick.
  std::uint64_t mark_reusable(const Segment& segment, std::int64_t tick);
  /// Drops one snapshot, or returns false. With `keep_reusable`, only a temporary one or another run's may go.
  bool drop_one(bool keep_reusable);

  std::size_t most_bytes_;
  /// Oldest first.
  std::list<Entry> entries_;
  double seconds_since_kept_ = 0;
};

}  // namespace whorl
