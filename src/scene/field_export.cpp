#include "scene/field_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.h"
#include "fluid/repair.h"
#include "formats/engine.h"
#include "formats/field.h"
#include "formats/files.h"
#include "platform/browser.h"
#include "platform/stopping.h"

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

int longest_side(glm::ivec3 grid) { return std::max({grid.x, grid.y, grid.z}); }

/// The same proportions, as nearly as Unreal's limit allows.
glm::ivec3 within_unreal_limit(glm::ivec3 grid) {
  const int longest = longest_side(grid);
  if (longest <= kLongestUnrealSide) return grid;
  return glm::max((grid * kLongestUnrealSide + longest / 2) / longest, glm::min(grid, 3));
}

/// A .vf has no bounds, and is read as a unit cube.
std::string drop_bounds_with_remark(VectorField& field, bool repairs) {
  const glm::vec3 box = field.max - field.min;
  const bool fits = fits_unit_cube(field);
  field.min = VectorField().min;
  field.max = VectorField().max;
  if (fits) return "";
  if (repairs) return " A .vf has no bounds, so the repair is for a cube, not for the field's own box.";
  return fmt::format(
      " A .vf has no bounds, and this field has a box of {:.4g} by {:.4g} by {:.4g}, so its divergence will differ. An "
      "export for Unity (--for unity) allows for that.",
      box.x, box.y, box.z);
}

/// Godot's attractor decodes a picture in its own way.
FlowMapStyle picture_style(const FieldExport& options) {
  FlowMapStyle style = options.picture;
  style.exact_zero = options.engine != Engine::kGodot;
  return style;
}

PreparedField converted_field(VectorField own, bool flat, const FieldExport& options, const fs::path& path) {
  const std::string extension = extension_of(path);
  const Engine axes = options.engine.value_or(options.axes);
  if (extension == ".png" && own.size.z == 1 && axes == Engine::kUnreal) {
    throw InputError(path.string(), "a flow map is flat, so it has no up axis to convert; to turn y over, flip green");
  }
  PreparedField prepared{.field = in_axes(std::move(own), axes)};
  VectorField& field = prepared.field;
  if (extension == ".vf" && !options.engine) prepared.remarks = drop_bounds_with_remark(field, options.divergence_free);
  if (options.divergence_free) prepared.remarks += repair_with_remark(field);
  if (options.divergence_free && options.tiles) prepared.remarks += " A repair does not keep the tiling exact.";
  if (extension == ".fga" && longest_side(field.size) > kLongestUnrealSide) {
    prepared.remarks += fmt::format(" Warning: Unreal refuses a grid with a side over {}, and this one has {}.",
                                    kLongestUnrealSide, longest_side(field.size));
  }
  const double own_speed = top_speed(field);
  const glm::vec3 box = options.engine ? scale_for(*options.engine, field, flat) : field.max - field.min;
  // Unity undoes its scaling, and Unreal does not.
  const double speed = options.engine == Engine::kUnreal ? top_speed(field) : own_speed;
  prepared.figures = {.box = box, .slices = field.size.z, .full_speed = speed, .flat = flat};
  return prepared;
}

/// The same bounds on another grid, by trilinear interpolation.
VectorField resampled(const VectorField& field, glm::ivec3 grid) {
  VectorField result{.size = grid, .min = field.min, .max = field.max};
  for (int axis = 0; axis < 3; ++axis) {
    // A slice with no depth has nowhere to put a second.
    if (field.min[axis] == field.max[axis]) result.size[axis] = 1;
  }
  const auto place = [&](int axis, int index) {
    const double last = field.size[axis] - 1;
    return result.size[axis] == 1 ? last / 2 : last * index / (result.size[axis] - 1);
  };
  result.vectors.reserve(result.count());
  for (int z = 0; z < result.size.z; ++z) {
    for (int y = 0; y < result.size.y; ++y) {
      for (int x = 0; x < result.size.x; ++x) {
        result.vectors.emplace_back(field.interpolated({place(0, x), place(1, y), place(2, z)}));
      }
    }
  }
  return result;
}

}  // namespace

bool tiles(const ParamTable& params) {
  const Param* tile = params.find("noise.tile");
  return tile && tile->shown() && std::get<bool>(tile->get());
}

PreparedField prepared_field(Mode& mode, const FieldExport& options, const fs::path& path) {
  const Box box = mode.bounds();
  const bool flat = box.dimensions() == 2;
  const int along_stage = extension_of(path) == ".fga" ? kLongestUnrealSide : 256;
  const glm::ivec3 grid = options.grid.value_or(fitted_grid(box, flat ? along_stage : 64));
  return converted_field(sampled_field(mode, grid, options.tiles), flat, options, path);
}

PreparedField prepared_field(VectorField field, const FieldExport& options, const fs::path& path) {
  const bool flat = field.size.z == 1;
  const glm::ivec3 grid =
      options.grid.value_or(options.engine == Engine::kUnreal ? within_unreal_limit(field.size) : field.size);
  if (grid != field.size) field = resampled(field, grid);
  return converted_field(std::move(field), flat, options, path);
}

std::string field_bytes(const VectorField& field, const FieldExport& options, const fs::path& path, double full_speed) {
  const std::string extension = extension_of(path);
  if (extension == ".fga") return fga_text(field);
  if (extension == ".vf") return vf_bytes(field);
  if (extension == ".png") return flow_map_png(field, full_speed, picture_style(options));
  throw InputError(path.string(), "a field's name must end in .fga, .vf or .png");
}

std::string field_summary(const VectorField& field, const FieldExport& options, const fs::path& path,
                          double full_speed) {
  const std::string grid = fmt::format("{}x{}x{}", field.size.x, field.size.y, field.size.z);
  if (extension_of(path) != ".png") return fmt::format("a {} field, top speed {:.6g}", grid, full_speed);
  const std::string scale =
      fmt::format("top speed {0:.6g}, so velocity = {1} * {0:.6g}", full_speed, picture_style(options).formula());
  if (field.size.z == 1) return fmt::format("a {}x{} flow map, {}", field.size.x, field.size.y, scale);
  const Size layout = atlas_layout(field.size.z);
  return fmt::format("a {} atlas with {} horizontal and {} vertical slices, {}", grid, layout.width, layout.height,
                     scale);
}

FieldReport export_field(Mode& mode, const FieldExport& options, const fs::path& path) {
  OutputFile file(path);
  const auto [field, remarks, figures] = prepared_field(mode, options, path);
  file.write(field_bytes(field, options, path, figures.full_speed));
  file.commit();
  return {fmt::format("Wrote {}: {}.{}", shown_path(path), field_summary(field, options, path, figures.full_speed),
                      remarks),
          figures};
}

glm::ivec3 fitted_grid(const Box& box, int longest_side) {
  const glm::vec3 size = box.size();
  const glm::vec3 samples = size * (static_cast<float>(longest_side) / std::max({size.x, size.y, size.z}));
  glm::ivec3 grid = glm::max(glm::ivec3(glm::round(samples)), 3);
  if (box.dimensions() == 2) grid.z = 1;
  return grid;
}

VectorField sampled_field(Mode& mode, glm::ivec3 grid, bool tiles) {
  const Box box = mode.bounds();
  const bool flat = box.dimensions() == 2;
  if (flat) grid.z = 1;
  check_field_size(grid);
  VectorField field{.size = grid, .min = box.min, .max = box.max};
  for (int axis = 0; axis < 3 && tiles; ++axis) {
    if (grid[axis] > 1) field.max[axis] -= box.size()[axis] / static_cast<float>(grid[axis]);
  }
  if (flat) {
    // No particle of an engine is ever inside a box with no depth, so the slice is one cell deep.
    field.max.z = box.size().x / static_cast<float>(grid.x) / 2;
    field.min.z = -field.max.z;
  }

  field.vectors.resize(field.count());
  std::vector<glm::vec3> points;
  for (int z = 0; z < grid.z; ++z) {
    stop_if_interrupted();
    points.clear();
    for (int y = 0; y < grid.y; ++y) {
      for (int x = 0; x < grid.x; ++x) points.push_back(field.position(x, y, z));
    }
    mode.sample_velocity(0, points, std::span(field.vectors).subspan(field.index(0, 0, z), points.size()));
  }
  return field;
}

}  // namespace whorl
