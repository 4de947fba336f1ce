#pragma once

#include <string_view>

#include "scene/take.h"

namespace whorl {

inline bool is_stage_side(std::string_view key) { return key == "stage.width" || key == "stage.height"; }

/// The segment on a stage of another size. Its shapes, stones and drags keep their places in the picture, and a shape
/// is scaled as the largest copy of it that fits the stage is. A shape that was wholly on the stage stays so.
Segment on_stage(Segment segment, glm::vec2 stage);

}  // namespace whorl
