#include "scene/history.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <functional>
#include <limits>
#include <map>

#include "core/column.h"

namespace whorl {
namespace {

/// A stretch that is simulated again in less than this is not worth a snapshot.
constexpr double kSecondsWorthKeeping = 0.04;
constexpr std::ptrdiff_t kMostTemporary = 3;

class Digest {
 public:
  template <typename... Parts>
  void add(const Parts&... parts) {
    ((bits_ = std::rotl((bits_ ^ std::hash<Parts>()(parts)) * 0x9e3779b97f4a7c15ULL, 29) + 1), ...);
  }
  void add_value(const Value& value) {
    const auto* file = std::get_if<FileRef>(&value);
    file != nullptr ? add(file->identity()) : add(value_text(value));
  }
  void add_change(const ChangeEvent& change) {
    add(change.tick, change.setting.key);
    add_value(change.setting.value);
  }
  void add_event(const PointerEvent& event) {
    add(event.tick, event.position.x, event.position.y, event.down, event.right_click, event.glides, event.jumps,
        event.pointer);
  }
  [[nodiscard]] std::uint64_t bits() const { return bits_; }

 private:
  std::uint64_t bits_ = 0;
};

/// Hashes all that decides a segment's state at a tick, which its style does not. Ticks are asked for in rising order.
class PastDigest {
 public:
  explicit PastDigest(const Segment& segment) : segment_(segment), bound_(segment.scene) {
    settings_.add(segment.scene.mode, segment.scene.seed, segment.loop_ticks);
    for (const Param& row : bound_.params().rows()) {
      if (row.info().effect == Param::Effect::kCamera) camera_.add_value(row.get());
      if (row.exists() && !is_style(row.info())) settings_.add_value(row.get());
    }
  }

  std::uint64_t at(std::int64_t tick) {
    const std::vector<ChangeEvent>&changes = segment_.changes, &aims = segment_.aims;
    for (; change_ < changes.size() && changes[change_].tick < tick; ++change_) settings_.add_change(changes[change_]);
    for (; aim_ < aims.size() && aims[aim_].tick < tick; ++aim_) aims_.add_change(aims[aim_]);
    const std::vector<PointerEvent>& events = segment_.pointer;
    for (; event_ < events.size() && events[event_].tick <= tick; ++event_) {
      pointer_.add_event(events[event_]);
      gliding_[events[event_].pointer] = events[event_].glides;
      const bool unaimed = events[event_].down && (aims.empty() || events[event_].tick <= aims.front().tick);
      uses_camera_ = uses_camera_ || unaimed || events[event_].pointer > 0;
    }

    for (; heard_ < std::min(tick, segment_.sound.ticks()); ++heard_) {
      if (const Sound sound = segment_.sound.at(heard_ + 1); sound != Sound())
        sound_.add(heard_, std::bit_cast<std::uint64_t>(sound.bytes));
    }
    Digest all = settings_;
    all.add(sound_.bits(), pointer_.bits(), aims_.bits(), uses_camera_ ? camera_.bits() : 0);
    // A pointer in mid-glide already depends on the event that it is heading for.
    std::bitset<kMostPointers> gliding = gliding_;
    for (std::size_t i = event_; i < events.size() && gliding.any(); ++i) {
      if (gliding[events[i].pointer]) all.add_event(events[i]);
      gliding[events[i].pointer] = false;
    }
    // Until its value first changes, an animation does no more than the scene's setting, except that it stops two
    // fingers from moving the camera.
    for (const auto& [key, frames, ease, follows] : segment_.scene.animations) {
      const Param::Info& info = bound_.params().at(key).info();
      if (uses_camera_ && info.effect == Param::Effect::kCamera) {
        all.add(key);
      } else if (is_style(info)) {
        continue;
      }
      if (follows && tick > 0) all.add(*follows);
      for (std::size_t i = 1; i < frames.size() && frames[i - 1].seconds < seconds_at(tick); ++i) {
        if (frames[i].value != frames[i - 1].value)
          all.add(key, ease, frames[i - 1].seconds, frames[i].seconds, value_text(frames[i].value));
      }
    }
    return all.bits();
  }

 private:
  const Segment& segment_;
  BoundMode bound_;
  std::size_t change_ = 0, aim_ = 0, event_ = 0;
  std::int64_t heard_ = 0;
  Digest settings_, camera_, aims_, pointer_, sound_;
  std::bitset<kMostPointers> gliding_;
  /// A drag has been aimed through the picture's camera, or two fingers may have moved that.
  bool uses_camera_ = false;
};

}  // namespace

std::size_t History::bytes() const {
  std::size_t sum = 0;
  for (const Entry& entry : entries_) sum += entry.bytes;
  return sum;
}

std::uint64_t History::mark_reusable(const Segment& segment, std::int64_t tick) {
  std::map<std::int64_t, std::uint64_t> pasts{{tick, 0}};
  for (const Entry& entry : entries_) pasts[entry.tick()] = 0;
  PastDigest past(segment);
  for (auto& [at, digest] : pasts) digest = past.at(at);
  for (Entry& entry : entries_) entry.reusable = entry.past == pasts[entry.tick()];
  return pasts[tick];
}

const Player::Snapshot* History::find(const Segment& segment, std::int64_t tick) {
  mark_reusable(segment, tick);
  const Entry* best = nullptr;
  for (const Entry& entry : entries_) {
    if (entry.reusable && entry.tick() <= tick && (!best || entry.tick() > best->tick())) best = &entry;
  }
  return best ? &best->snapshot : nullptr;
}

void History::follow(const Player& player, double step_seconds) {
  seconds_since_kept_ += step_seconds;
  if (player.tick() % kRestingTicks != 0 || (player.tick() > 0 && seconds_since_kept_ < kSecondsWorthKeeping)) return;
  seconds_since_kept_ = 0;
  keep(player, false);
}

void History::keep(const Player& player, bool temporary) {
  const std::uint64_t past = mark_reusable(player.segment(), player.tick());
  const auto known = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.reusable && entry.tick() == player.tick(); });
  if (known != entries_.end()) {
    known->temporary = known->temporary && temporary;
    return;
  }
  if (temporary && std::ranges::count(entries_, true, &Entry::temporary) == kMostTemporary)
    entries_.erase(std::ranges::find(entries_, true, &Entry::temporary));
  // The size is unknown until the copy is made. A copy that outgrows the free room is abandoned, and tried again after
  // dropping others. One that needs over half of the budget is never kept, since no second would fit beside it.
  const std::size_t fixed = player.mode().saved_size() + sizeof(Entry) + kSmallParts;
  for (std::size_t needed = fixed; needed <= most_bytes_ / 2;) {
    while (bytes() + needed > most_bytes_) {
      if (!drop_one(temporary)) return;
    }
    const std::size_t room = std::min(most_bytes_ - bytes(), most_bytes_ / 2) - fixed;
    const ColumnBudget budget(room);
    try {
      Player::Snapshot snapshot = player.save();
      entries_.push_back({std::move(snapshot), past, fixed + budget.spent(), temporary});
      return;
    } catch (const std::bad_alloc&) {
      if (budget.peak() <= room) return;
      needed = fixed + budget.peak();
    }
  }
}

// Snapshots of other runs go first, oldest first, and then temporary ones. After that, it is the one whose loss leaves
// the shortest gap.
bool History::drop_one(bool keep_reusable) {
  auto victim = std::ranges::find(entries_, false, &Entry::reusable);
  if (victim == entries_.end()) victim = std::ranges::find(entries_, true, &Entry::temporary);
  if (victim == entries_.end() && !entries_.empty() && !keep_reusable) {
    std::vector<std::int64_t> ticks;
    for (const Entry& entry : entries_) ticks.push_back(entry.tick());
    std::ranges::sort(ticks);
    std::int64_t chosen = ticks.front(), shortest = std::numeric_limits<std::int64_t>::max();
    for (std::size_t i = 1; i + 1 < ticks.size(); ++i) {
      if (ticks[i + 1] - ticks[i - 1] >= shortest) continue;
      shortest = ticks[i + 1] - ticks[i - 1];
      chosen = ticks[i];
    }
    victim = std::ranges::find(entries_, chosen, &Entry::tick);
  }
  if (victim == entries_.end()) return false;
  entries_.erase(victim);
  return true;
}

}  // namespace whorl
