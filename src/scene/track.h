#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/take.h"

// The pointer's path as text: a track in CSV, and the lines of a take. The readers throw InputError.
namespace whorl {

/// The latest tick that a file or an option may name: over a year.
inline constexpr std::int64_t kMaxTicks = 2'000'000'000;

/// Columns tick or time, x and y, and optionally pointer and columns for the buttons. Each pointer glides from row to
/// row, and its last row in a tick counts. What had to be assumed is added to `notes`.
std::vector<PointerEvent> parse_track(std::string_view bytes, const std::string& name,
                                      std::vector<std::string>* notes = nullptr);

/// A line an event: "TICK X Y", then any of the words down, right, glides and jumps, and pointer=N unless N is 0.
std::string pointer_events_text(std::span<const PointerEvent> events);
std::vector<PointerEvent> parse_pointer_events(std::string_view text, const std::string& name, std::size_t first_line);

}  // namespace whorl
