#pragma once

#include <optional>
#include <string>

#include "scene/player.h"

namespace whorl {

/// If the player stands at the end of its take, in another state than the take recorded: a sentence that says so.
/// There it settles the player; at any other tick it does nothing.
std::optional<std::string> replay_mismatch(Player& player);

}  // namespace whorl
