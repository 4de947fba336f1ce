#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/player.h"

namespace whorl {

/// If the player stands at the end of its take, in another state than the take recorded: a sentence that says so.
/// There it settles the player; at any other tick it does nothing.
std::optional<std::string> replay_mismatch(Player& player);

/// Adds what the mode has to say of its present state, such as that the font lacks a letter, unless it is there
/// already.
void add_mode_notes(Player& player, std::vector<std::string>& notes);

}  // namespace whorl
