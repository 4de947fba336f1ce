#pragma once

#include <string>

#include "scene/scene.h"

// Scenes that show a user's picture, words or colours well, with no tuning.
namespace whorl {

/// Every mode that takes shapes has a preset called "logo".
bool takes_shapes(const std::string& mode);

/// A logo dissolves, and a photo becomes a painting. `beside` gives the mode, if it takes shapes, the stage, and any
/// colours of the user's own. Throws InputError.
Scene scene_of_picture(const FileRef& file, const Scene& beside);

/// Whether its first shape is a source with a picture or words of the user's.
bool has_own_source(const Scene& scene);

/// Another mode's logo preset, with this scene's shapes, colours and stage.
Scene with_material_of(const Scene& scene, const std::string& mode);

/// The fields of a shape that has this picture as a source, at a size that suits the stage. Throws InputError.
std::vector<Setting> picture_fields(const FileRef& file, glm::vec2 stage);

/// A shape has just got its picture, in place of `before`. These make it show as a dropped one does: a black logo takes
/// the palette, and one that would be lost on the background gets another. None for a file that cannot be read.
std::vector<Setting> settings_to_show_picture(const ParamTable& params, int shape, const FileRef& before);

/// A value for `render.colours`: a picture's main colours, dark to light, or a palette file's. Throws InputError.
std::string colours_of_picture(const std::string& file);

}  // namespace whorl
