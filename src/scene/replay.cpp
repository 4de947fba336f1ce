#include "scene/replay.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/resources.h"

namespace whorl {
std::optional<std::string> replay_mismatch(Player& player) {
  const Segment& segment = player.segment();
  if (!segment.hash || segment.ticks != player.tick()) return std::nullopt;
  player.settle();
  const std::uint64_t hash = player.state_hash();
  if (hash == *segment.hash) return std::nullopt;
  const std::string made_by = segment.made_by.empty() ? std::string(version()) : segment.made_by;
  return fmt::format(
      "The replay differs from the take: at tick {} of {} the state hash is {:016x}, not {:016x}. Whorl {} made the "
      "take, and this is Whorl {}. The take may have been edited, or one of its files replaced.",
      player.tick(), segment.scene.mode, hash, *segment.hash, made_by, version());
}

void add_mode_notes(Player& player, std::vector<std::string>& notes) {
  Readouts readouts;
  player.measure(readouts);
  for (std::string& note : readouts.notes) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
  }
}

}  // namespace whorl
