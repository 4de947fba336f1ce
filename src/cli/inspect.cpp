#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "cli/common.h"
#include "cli/json.h"
#include "core/error.h"
#include "fluid/repair.h"
#include "formats/files.h"
#include "formats/flow_map.h"
#include "scene/source.h"

namespace whorl {
namespace {

std::string meaning_of(const VectorField& field, std::optional<double> divergence) {
  if (!divergence) {
    const bool uniform = std::equal(field.vectors.begin() + 1, field.vectors.end(), field.vectors.begin());
    return uniform ? "The velocity is the same everywhere, so particles move together and never clump."
                   : "The grid has too few inner samples to tell whether particles will clump.";
  }
  if (*divergence < kSoundDivergence)
    return "The field is as good as divergence-free, so particles will stay evenly spread.";
  if (*divergence < 0.25) {
    return "The field diverges a little, as curl noise on a coarse grid does, so long-lived particles will slowly "
           "clump; `whorl export field --divergence-free` repairs it.";
  }
  return "The field has strong sinks and sources, so particles will clump into threads and leave bald patches; "
         "`whorl export field --divergence-free` repairs it.";
}

std::string figures_text(const VectorField& field, const FieldFigures& figures) {
  const auto point = [](glm::vec3 p) { return fmt::format("({}, {}, {})", p.x, p.y, p.z); };
  return fmt::format(
      "Size                 {}x{}x{}\n"
      "Bounds               {} to {}\n"
      "Speed                {:.5g} at most, {:.5g} on average\n"
      "Relative divergence  {}\n"
      "{}\n",
      field.size.x, field.size.y, field.size.z, point(field.min), point(field.max), figures.speed_max,
      figures.speed_mean,
      figures.divergence_relative ? fmt::format("{:.3g}", *figures.divergence_relative) : "no value", figures.meaning);
}

FieldFigures field_figures(const VectorField& field) {
  FieldFigures figures{.speed_max = top_speed(field), .divergence_relative = relative_divergence(field)};
  for (const glm::vec3 vector : field.vectors) figures.speed_mean += glm::length(glm::dvec3(vector));
  figures.speed_mean /= static_cast<double>(field.count());
  figures.meaning = meaning_of(field, figures.divergence_relative);
  return figures;
}

}  // namespace

void inspect_command(const Arguments& arguments) {
  const std::string& path = *arguments.source;
  if (extension_of(path) == ".toml" || is_built_in(path))
    throw InputError(path, "`inspect` reads a field's file; for a mode or a scene, use `whorl measure`");
  if (!std::ranges::all_of(arguments.settings, is_field_reading_setting))
    throw InputError("", "the only key that `inspect` takes with --set is field.flip_green");
  const VectorField field = read_field_and_tell(path, arguments.settings);
  const FieldFigures figures = field_figures(field);
  write_file("-", arguments.json ? field_json(field, figures) : figures_text(field, figures));
}

}  // namespace whorl
