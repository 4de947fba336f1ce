#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "sound/song.h"

namespace whorl {

/// The channels at each tick of a segment: those of a song, or those that were heard. Copies share nearly all of their
/// memory, since every step of undo holds one.
class Soundtrack {
 public:
  Soundtrack() = default;
  /// The segment's tick 0 is this tick of the song.
  explicit Soundtrack(std::shared_ptr<const Song> song, std::int64_t song_from = 0)
      : song_(std::move(song)), song_from_(std::max(song_from, song_->first)) {}

  /// For the step that ends at this tick. There is silence at tick 0, and after the last.
  [[nodiscard]] Sound at(std::int64_t tick) const;
  [[nodiscard]] std::int64_t ticks() const;
  [[nodiscard]] bool empty() const { return !song_ && ticks() == 0; }

  /// Null unless the channels are a song's.
  [[nodiscard]] const std::shared_ptr<const Song>& song() const { return song_; }
  [[nodiscard]] std::int64_t song_from() const { return song_from_; }
  /// For a segment that begins at this tick of this one: the rest of the song. What was heard does not carry over.
  [[nodiscard]] Soundtrack from(std::int64_t tick) const {
    return song_ ? Soundtrack(song_, song_from_ + tick) : Soundtrack();
  }

  /// If this is a take's record of that song: the same channels, with the song's file. Otherwise it is unchanged.
  [[nodiscard]] Soundtrack found_as(const std::shared_ptr<const Song>& song) const;

  /// Makes this the last tick, and lets go of any song.
  void put(std::int64_t tick, const Sound& sound);
  /// Forgets what was heard after this tick. A song stays whole.
  void cut(std::int64_t tick);

  /// Whether a simulation gets the same from both, up to this tick.
  [[nodiscard]] bool agrees_with(const Soundtrack& other, std::int64_t last_tick) const;
  friend bool operator==(const Soundtrack& a, const Soundtrack& b);

 private:
  static constexpr std::size_t kBlock = 1024;
  void add(const Sound& sound);

  std::shared_ptr<const Song> song_;
  std::int64_t song_from_ = 0;
  /// What was heard: full blocks, and then the rest.
  std::vector<std::shared_ptr<const std::vector<Sound>>> blocks_;
  std::vector<Sound> tail_;
};

}  // namespace whorl
