#include "scene/replay.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/resources.h"

namespace whorl {
namespace {

constexpr std::string_view kMismatch = "The replay differs from the take";

}  // namespace

std::optional<std::string> replay_mismatch(Player& player) {
  const Segment& segment = player.segment();
  if (!segment.hash || segment.ticks != player.tick()) return std::nullopt;
  player.settle();
  const std::uint64_t hash = player.state_hash();
  if (hash == *segment.hash) return std::nullopt;
  const std::string made_by = segment.made_by.empty() ? std::string(version()) : segment.made_by;
  return fmt::format(
      "{}: at tick {} of {} the state hash is {:016x}, not {:016x}. Whorl {} made the take, and this is Whorl {}. The "
      "take may have been edited, or one of its files replaced.",
      kMismatch, player.tick(), segment.scene.mode, hash, *segment.hash, made_by, version());
}

bool tells_of_mismatch(std::string_view note) { return note.starts_with(kMismatch); }

void add_mode_notes(Player& player, std::vector<std::string>& notes) {
  Readouts readouts;
  player.measure(readouts);
  for (std::string& note : readouts.notes) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
  }
}

}  // namespace whorl
