#include "scene/field_export.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "fluid/repair.h"
#include "formats/field.h"
#include "formats/files.h"
#include "scene/field_sampling.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// Whether squeezing the box into a unit cube keeps its proportions, over the axes along which the field varies.
bool fits_unit_cube(const VectorField& field) {
  float shortest = std::numeric_limits<float>::max(), longest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (field.size[axis] == 1) continue;
    shortest = std::min(shortest, field.max[axis] - field.min[axis]);
    longest = std::max(longest, field.max[axis] - field.min[axis]);
  }
  return longest <= 1.01 * shortest;
}

std::string repair_with_remark(VectorField& field) {
  const auto before = relative_divergence(field);
  remove_divergence(field);
  const auto after = relative_divergence(field);
  if (!before || !after) return " There was no divergence to measure: that takes a varying field, 3 samples a side.";
  return fmt::format(" The repair took its relative divergence from {:.3g} to {:.3g}.", *before, *after);
}

}  // namespace

bool tiles(const ParamTable& params) {
  const Param* tile = params.find("noise.tile");
  return tile && tile->shown() && std::get<bool>(tile->get());
}

VectorField field_of(Mode& mode, const FieldExport& options) {
  const Box box = mode.bounds();
  return sampled_field(mode, options.grid.value_or(fitted_grid(box, box.dimensions() == 2 ? 256 : 64)), options.tiles);
}

PreparedField prepared_field(VectorField field, const FieldExport& options, const fs::path& path) {
  if (extension_of(path) == ".png" && field.size.z == 1 && options.axes == Axes::kUnreal) {
    throw InputError(path.string(), "a flow map is flat, so it has no up axis to convert; to turn y over, flip green");
  }
  PreparedField prepared{.field = in_axes(std::move(field), options.axes)};
  VectorField& result = prepared.field;
  if (extension_of(path) == ".vf") {
    if (!fits_unit_cube(result)) {
      const glm::vec3 box = result.max - result.min;
      prepared.remarks = options.divergence_free
                             ? " A .vf has no bounds, so the repair is for a cube, not for the field's own box."
                             : fmt::format(
                                   " A .vf has no bounds: give it a box of {:.4g} by {:.4g} by {:.4g}, since in a "
                                   "cube its divergence differs.",
                                   box.x, box.y, box.z);
    }
    result.min = VectorField().min;
    result.max = VectorField().max;
  }
  if (options.divergence_free) prepared.remarks += repair_with_remark(result);
  if (options.divergence_free && options.tiles) prepared.remarks += " A repair does not keep the tiling exact.";
  return prepared;
}

std::string field_bytes(const VectorField& field, const FieldExport& options, const fs::path& path, double full_speed) {
  const std::string extension = extension_of(path);
  if (extension == ".fga") return fga_text(field);
  if (extension == ".vf") return vf_bytes(field);
  if (extension == ".png") return flow_map_png(field, full_speed, options.picture);
  throw InputError(path.string(), "a field's name must end in .fga, .vf or .png");
}

std::string field_summary(const VectorField& field, const fs::path& path, double full_speed) {
  const std::string grid = fmt::format("{}x{}x{}", field.size.x, field.size.y, field.size.z);
  if (extension_of(path) != ".png") return fmt::format("a {} field, top speed {:.6g}", grid, full_speed);
  const std::string scale = fmt::format("top speed {0:.6g}, so velocity = (2 * colour - 1) * {0:.6g}", full_speed);
  if (field.size.z == 1) return fmt::format("a {}x{} flow map, {}", field.size.x, field.size.y, scale);
  const Size layout = atlas_layout(field.size.z);
  return fmt::format("a {} atlas with {} horizontal and {} vertical slices, {}", grid, layout.width, layout.height,
                     scale);
}

std::string export_field(Mode& mode, const FieldExport& options, const fs::path& path) {
  OutputFile file(path);
  const auto [field, remarks] = prepared_field(field_of(mode, options), options, path);
  const double speed = top_speed(field);
  file.write(field_bytes(field, options, path, speed));
  file.commit();
  return fmt::format("Wrote {}: {}.{}", path.string(), field_summary(field, path, speed), remarks);
}

}  // namespace whorl
