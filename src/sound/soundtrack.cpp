#include "sound/soundtrack.h"

#include <utility>

namespace whorl {

std::int64_t Soundtrack::ticks() const {
  if (song_) return std::max<std::int64_t>(song_->ticks() - song_from_, 0);
  return static_cast<std::int64_t>(blocks_.size() * kBlock + tail_.size());
}

Sound Soundtrack::at(std::int64_t tick) const {
  if (tick < 1 || tick > ticks()) return {};
  if (song_) return song_->channels[static_cast<std::size_t>(song_from_ - song_->first + tick - 1)];
  const auto index = static_cast<std::size_t>(tick - 1);
  return (index / kBlock < blocks_.size() ? *blocks_[index / kBlock] : tail_)[index % kBlock];
}

Soundtrack Soundtrack::found_as(const std::shared_ptr<const Song>& song) const {
  if (!song_ || !song_->is_same_as(*song)) return *this;
  if (Soundtrack whole(song, song_from_); agrees_with(whole, ticks())) return whole;
  // Another decoder made the take, whose hash needs the channels that it had.
  Song found = *song_;
  found.file = song->file;
  return Soundtrack(std::make_shared<const Song>(std::move(found)), song_from_);
}

void Soundtrack::add(const Sound& sound) {
  tail_.push_back(sound);
  if (tail_.size() == kBlock) blocks_.push_back(std::make_shared<const std::vector<Sound>>(std::exchange(tail_, {})));
}

void Soundtrack::cut(std::int64_t tick) {
  if (song_ || tick >= ticks()) return;
  const auto kept = static_cast<std::size_t>(tick);
  if (kept / kBlock < blocks_.size()) tail_ = *blocks_[kept / kBlock];
  blocks_.resize(kept / kBlock);
  tail_.resize(kept % kBlock);
}

void Soundtrack::put(std::int64_t tick, const Sound& sound) {
  const Soundtrack of_song = song_ ? std::exchange(*this, {}) : Soundtrack();
  cut(tick - 1);
  while (ticks() < tick - 1) add(of_song.at(ticks() + 1));
  add(sound);
}

bool Soundtrack::agrees_with(const Soundtrack& other, std::int64_t last_tick) const {
  if (song_ && song_ == other.song_ && song_from_ == other.song_from_) return true;
  for (std::int64_t tick = std::min(last_tick, std::max(ticks(), other.ticks())); tick > 0; --tick) {
    if (at(tick) != other.at(tick)) return false;
  }
  return true;
}

bool operator==(const Soundtrack& a, const Soundtrack& b) {
  const bool same_song = a.song_ && b.song_ ? a.song_->is_same_as(*b.song_) : a.song_ == b.song_;
  return same_song && a.song_from_ == b.song_from_ && a.ticks() == b.ticks() && a.agrees_with(b, a.ticks());
}

}  // namespace whorl
