#pragma once

#include <optional>

#include "scene/scene.h"

namespace whorl {

/// Whether the flow is a typed formula in two dimensions.
bool shows_flat_formula(const BoundMode& bound);

/// The scene to open when the user leaves a flat formula for another mode, whose settings were `other`. It has the same
/// formula, sliders, view, keyframes of those, and probe. All else that was tuned stays; a preset that shows no formula
/// gives way to settings that show one well.
///
/// Nothing if `shown` has no flat formula, if the other mode takes none, if it is tuned for 3D or has a logo, or if it
/// shows this formula already.
std::optional<Scene> with_formula_of(const Scene& shown, const Scene& other);

}  // namespace whorl
