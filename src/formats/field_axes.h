#pragma once

#include <string_view>

#include "core/vector_field.h"

namespace whorl {

/// Whorl's own axes are Godot's: y up and right-handed. Unity is y up and Unreal z up, both left-handed.
enum class Axes { kGodot, kUnity, kUnreal };

/// Throws InputError.
Axes axes_named(std::string_view name);

/// Moves positions and components together, so the divergence is unchanged. Unity's (x, y, z) is our (x, y, -z), and
/// Unreal's is our (x, z, y). Each conversion is its own inverse.
VectorField in_axes(VectorField field, Axes axes);

}  // namespace whorl
