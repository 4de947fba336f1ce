#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vector_field.h"

// What each game engine needs of a vector field, by its importer and its shaders.
namespace whorl {

enum class Engine { kGodot, kUnity, kUnreal };

/// Unreal's importer refuses a grid with a longer side.
inline constexpr int kLongestUnrealSide = 128;

/// Throws InputError, which names `option`.
Engine engine_named(std::string_view name, std::string_view option);
/// "Unreal".
std::string_view engine_title(Engine engine);
/// Of the file that it imports: ".fga", ".vf" or ".png".
std::string_view engine_extension(Engine engine);

/// Scales a field that is in the engine's axes, so that the engine's own arithmetic gives back its velocities. A `flat`
/// field is in stage units, and any other in metres. Returns the sides of the box that it fills there. Throws
/// InputError if a value grows past a float's range.
glm::vec3 scale_for(Engine engine, VectorField& field, bool flat);

/// What an importer asks about one exported file.
struct ImportFigures {
  glm::vec3 box{1};
  int slices = 1;
  /// The top speed, which white stands for in a picture.
  double full_speed = 1;
  bool flat = false;
};

/// A sentence or two for each step. With no figures, they say where those will be.
std::vector<std::string> import_steps(Engine engine, const std::optional<ImportFigures>& figures);

/// Whorl's own axes are Godot's: y up and right-handed. Unity is y up and Unreal z up, both left-handed, so Unity's
/// (x, y, z) is our (x, y, -z), and Unreal's is our (x, z, y). Positions and components move together, so the
/// divergence is unchanged. Each conversion is its own inverse.
VectorField in_axes(VectorField field, Engine axes);

}  // namespace whorl
