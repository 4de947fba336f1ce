#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/vector_field.h"
#include "formats/engine.h"
#include "formats/flow_map.h"
#include "modes/mode.h"

namespace whorl {

/// The format goes by the file's name: .fga, .vf, or .png for a flow map (one slice) or a slice atlas (several).
struct FieldExport {
  /// In Whorl's axes. By default 256 samples along a stage (128 in an .fga), 64 along a box, or a field file's own.
  std::optional<glm::ivec3> grid;
  Engine axes = Engine::kGodot;
  /// Sets the axes, and the scale and grid too, as this engine needs. The file must be of the kind that it imports.
  std::optional<Engine> engine;
  bool divergence_free = false;
  /// The mode's flow repeats across its bounds (noise.tile), and the file should too.
  bool tiles = false;
  FlowMapStyle picture;
};

struct FieldReport {
  /// Sentences for the user on what was written.
  std::string message;
  ImportFigures figures;
};

/// Writes the mode's present velocity, whole or not at all. Throws InputError.
FieldReport export_field(Mode& mode, const FieldExport& options, const std::filesystem::path& path);

// The same in stages, for field files and sequences.

/// Whether these parameters make the flow repeat across its bounds.
bool tiles(const ParamTable& params);

struct PreparedField {
  VectorField field;
  /// Sentences on the repair, and on what the format loses.
  std::string remarks;
  ImportFigures figures;
};

/// A mode's present velocity, or a field from a file, as a file of this name will hold it: on its grid, with the axes
/// converted, and repaired and scaled if asked.
PreparedField prepared_field(Mode& mode, const FieldExport& options, const std::filesystem::path& path);
PreparedField prepared_field(VectorField field, const FieldExport& options, const std::filesystem::path& path);

/// `full_speed` is what white stands for in a picture.
std::string field_bytes(const VectorField& field, const FieldExport& options, const std::filesystem::path& path,
                        double full_speed);
/// Like "a 64x64x64 field, top speed 1.5".
std::string field_summary(const VectorField& field, const FieldExport& options, const std::filesystem::path& path,
                          double full_speed);

/// A grid in the shape of the box, with this many samples along its longest side, and one slice if it is flat.
glm::ivec3 fitted_grid(const Box& box, int longest_side);

/// The first view's present velocity over the mode's bounds. A flat mode gives one slice, whatever the grid's z.
/// With `tiles`, the far faces are left out, since they would repeat the near ones.
VectorField sampled_field(Mode& mode, glm::ivec3 grid, bool tiles = false);

}  // namespace whorl
