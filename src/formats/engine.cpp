#include "formats/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "formats/flow_map.h"

namespace whorl {
namespace {

constexpr float kCentimetresPerMetre = 100;

std::string box_text(const std::optional<ImportFigures>& figures) {
  if (!figures) return "the field's box";
  return fmt::format("{:.6g} by {:.6g} by {:.6g}", figures->box.x, figures->box.y, figures->box.z);
}

std::vector<std::string> unreal_steps(const std::optional<ImportFigures>& figures) {
  return {"Import the .fga in the Content Browser, as a vector field.",
          "Choose it in Niagara's Sample Vector Field module, or in Cascade's Local Vector Field.",
          fmt::format("Keep its scale at 1: the file holds its box, {}in centimetres.",
                      figures ? box_text(figures) + ", " : "")};
}

std::vector<std::string> unity_steps(const std::optional<ImportFigures>& figures) {
  return {"Put the .vf in the project, and give it to a Vector Field Force block in VFX Graph.",
          "In that block's settings, set Data Encoding to Signed, and leave Conserve Magnitude off.",
          fmt::format("Set the size of its Field Transform to {}. Another size stretches the flow with it.",
                      box_text(figures))};
}

std::vector<std::string> godot_steps(const std::optional<ImportFigures>& figures) {
  const Size layout = atlas_layout(figures ? figures->slices : 1);
  return {fmt::format("Import the .png as a Texture3D, with {}.",
                      figures ? fmt::format("{} horizontal and {} vertical slices", layout.width, layout.height)
                              : "the atlas's horizontal and vertical slices"),
          "Set Compress Mode to Lossless, and reimport. The default, Lossy, makes particles clump.",
          fmt::format("Give it to a GPUParticlesAttractorVectorField3D. Set the size to {}, or in proportion.",
                      box_text(figures)),
          fmt::format("The attractor applies the field as a force, not as a velocity. Start with a strength of {}, and "
                      "give the particles damping so that they follow the flow.",
                      figures ? fmt::format("{:.4g}", figures->full_speed) : "the top speed")};
}

/// An axis with no length gets that of one cell.
glm::vec3 sides_of(const VectorField& field) {
  const glm::vec3 spacing = field.spacing();
  const float cell = std::max({spacing.x, spacing.y, spacing.z});
  glm::vec3 box = field.max - field.min;
  for (int axis = 0; axis < 3; ++axis) {
    if (box[axis] == 0) box[axis] = cell > 0 ? cell : 1;
  }
  return box;
}

bool is_finite(glm::vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

}  // namespace

Engine engine_named(std::string_view name, std::string_view option) {
  const std::vector<std::string> names = {"godot", "unity", "unreal"};
  const auto found = std::find(names.begin(), names.end(), lower_case(trimmed(name)));
  if (found == names.end()) {
    throw InputError("", fmt::format("{} is {}, but must be {}{}", option, in_quotes(name), either_of(names),
                                     suggestion(name, names)));
  }
  return static_cast<Engine>(found - names.begin());
}

std::string_view engine_title(Engine engine) {
  return std::array{"Godot", "Unity", "Unreal"}[static_cast<std::size_t>(engine)];
}

std::string_view engine_extension(Engine engine) {
  return std::array{".png", ".vf", ".fga"}[static_cast<std::size_t>(engine)];
}

glm::vec3 scale_for(Engine engine, VectorField& field, bool flat) {
  if (engine == Engine::kUnreal && !flat) {
    // Unreal takes bounds and vectors as centimetres.
    field.min *= kCentimetresPerMetre;
    field.max *= kCentimetresPerMetre;
    for (glm::vec3& vector : field.vectors) vector *= kCentimetresPerMetre;
  }
  const glm::vec3 box = sides_of(field);
  if (engine == Engine::kUnity) {
    // Unity's field fills a unit cube, and the transform that stretches that to the box multiplies the vectors too.
    for (glm::vec3& vector : field.vectors) vector /= box;
    field.min = VectorField().min;
    field.max = VectorField().max;
  }
  if (!is_finite(box) || !std::ranges::all_of(field.vectors, is_finite)) {
    throw InputError("", fmt::format("the field's values are too large for {}'s units", engine_title(engine)));
  }
  return box;
}

std::vector<std::string> import_steps(Engine engine, const std::optional<ImportFigures>& figures) {
  std::vector<std::string> steps = engine == Engine::kUnreal  ? unreal_steps(figures)
                                   : engine == Engine::kUnity ? unity_steps(figures)
                                                              : godot_steps(figures);
  if (figures && figures->flat) {
    steps.emplace_back("The stage's y runs down. To see the flow the right way up, turn the field 180° about x.");
  }
  return steps;
}

VectorField in_axes(VectorField field, Engine axes) {
  if (axes == Engine::kGodot) return field;
  const bool mirrors = axes == Engine::kUnity;
  // Subtracting from zero writes no "-0".
  const auto turned = [mirrors](glm::vec3 v) {
    return mirrors ? glm::vec3(v.x, v.y, 0 - v.z) : glm::vec3(v.x, v.z, v.y);
  };
  VectorField result{.size = mirrors ? field.size : glm::ivec3(field.size.x, field.size.z, field.size.y),
                     .min = turned(field.min),
                     .max = turned(field.max),
                     .vectors = std::vector<glm::vec3>(field.count())};
  if (mirrors) std::swap(result.min.z, result.max.z);
  for (int z = 0; z < field.size.z; ++z) {
    for (int y = 0; y < field.size.y; ++y) {
      for (int x = 0; x < field.size.x; ++x) {
        (mirrors ? result.at(x, y, field.size.z - 1 - z) : result.at(x, z, y)) = turned(field.at(x, y, z));
      }
    }
  }
  return result;
}

}  // namespace whorl
