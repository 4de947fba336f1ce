#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/field_axes.h"
#include "formats/flow_map.h"
#include "modes/mode.h"

namespace whorl {

/// The format goes by the file's name: .fga, .vf, or .png for a flow map (one slice) or a slice atlas (several).
struct FieldExport {
  /// In Whorl's axes. By default 256 samples along a stage, 64 along a box, or a field file's own.
  std::optional<glm::ivec3> grid;
  Axes axes = Axes::kGodot;
  bool divergence_free = false;
  /// The mode's flow repeats across its bounds (noise.tile), and the file should too.
  bool tiles = false;
  FlowMapStyle picture;
};

/// Writes the mode's present velocity, whole or not at all. Returns sentences for the user: what was written, and what
/// an importer will ask for. Throws InputError.
std::string export_field(Mode& mode, const FieldExport& options, const std::filesystem::path& path);

// The same in stages, for field files and sequences.

/// Whether these parameters make the flow repeat across its bounds.
bool tiles(const ParamTable& params);

VectorField field_of(Mode& mode, const FieldExport& options);

struct PreparedField {
  VectorField field;
  /// Sentences on the repair, and on what the format loses.
  std::string remarks;
};

/// With the axes converted, and repaired if asked, in the bounds that a file of this name will have.
PreparedField prepared_field(VectorField field, const FieldExport& options, const std::filesystem::path& path);

/// `full_speed` is what white stands for in a picture.
std::string field_bytes(const VectorField& field, const FieldExport& options, const std::filesystem::path& path,
                        double full_speed);
/// Like "a 64x64x64 field, top speed 1.5".
std::string field_summary(const VectorField& field, const std::filesystem::path& path, double full_speed);

}  // namespace whorl
