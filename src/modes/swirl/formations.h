#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <string_view>

#include "core/random.h"
#include "modes/swirl/params.h"

namespace whorl::swirl {

/// In the order of Formation.
inline constexpr std::array<std::string_view, 6> kFormationNames = {"ring", "spiral", "heart",
                                                                    "star", "flower", "wave"};

/// One sprite's home in a formation. It does not depend on how many sprites there are.
glm::vec2 place_in(Formation formation, const Random& random, glm::vec2 stage);

/// The names stand in a row near the foot of the stage, each in the middle of a box of this size.
glm::vec2 name_box(glm::vec2 stage);
glm::vec2 name_centre(Formation formation, glm::vec2 stage);
std::optional<Formation> name_under(glm::vec2 point, glm::vec2 stage);

}  // namespace whorl::swirl
