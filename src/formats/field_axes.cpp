#include "formats/field_axes.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/text.h"

namespace whorl {

Axes axes_named(std::string_view name) {
  const std::vector<std::string> names = {"godot", "unity", "unreal"};
  const auto found = std::find(names.begin(), names.end(), lower_case(trimmed(name)));
  if (found == names.end()) {
    throw InputError("",
                     "--axes is " + in_quotes(name) + ", but must be " + either_of(names) + suggestion(name, names));
  }
  return static_cast<Axes>(found - names.begin());
}

VectorField in_axes(VectorField field, Axes axes) {
  if (axes == Axes::kGodot) return field;
  const bool mirrors = axes == Axes::kUnity;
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
