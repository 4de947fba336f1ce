#include "formats/flow_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <vector>

#include "core/error.h"
#include "formats/field.h"
#include "formats/png.h"
#include "formats/toml.h"

namespace whorl {
namespace {

constexpr const char* kRecordKeyword = "whorl-field";
/// 65535 / 255.
constexpr std::uint16_t kEightToSixteenBits = 257;

/// What the pixels alone do not say. It is stored as TOML.
struct FlowMapRecord {
  int slices = 1;
  glm::vec3 min{0}, max{0};
  double full_speed = 1;
  bool flip_green = false;
  /// The colour of no motion.
  double still = 0.5;
};

std::string record_text(const FlowMapRecord& record) {
  const auto point = [](glm::vec3 p) { return toml_text(std::vector<double>{p.x, p.y, p.z}); };
  return fmt::format("slices = {}\nmin = {}\nmax = {}\nfull_speed = {}\nflip_green = {}\nstill = {}\n", record.slices,
                     point(record.min), point(record.max), toml_text(record.full_speed), record.flip_green,
                     toml_text(record.still));
}

FlowMapRecord parse_record(std::string_view text, const std::string& place) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const TomlNode table = parse_toml(text, place);
  const auto number = [&](const TomlNode* node, std::string_view key, double least, double most) {
    const double* value = node != nullptr ? std::get_if<double>(&node->value) : nullptr;
    if (value != nullptr && *value >= least && *value <= most) return *value;
    throw InputError(place, fmt::format("{} must be a number from {:g} to {:g}", key, least, most));
  };
  const auto point = [&](std::string_view key) {
    const TomlNode* node = table.find(key);
    if (node == nullptr || node->items.size() != 3) throw InputError(place, fmt::format("{} must be 3 numbers", key));
    glm::vec3 result(0);
    for (int axis = 0; axis < 3; ++axis) {
      result[axis] = static_cast<float>(number(&node->items[axis], key, -kLargest, kLargest));
    }
    return result;
  };
  const TomlNode* flip = table.find("flip_green");
  const TomlNode* still = table.find("still");
  return {.slices = static_cast<int>(number(table.find("slices"), "slices", 1, kLongestFieldSide)),
          .min = point("min"),
          .max = point("max"),
          .full_speed = number(table.find("full_speed"), "full_speed", 0, kLargest),
          .flip_green = flip != nullptr && flip->value == Value(true),
          .still = still != nullptr ? number(still, "still", 0.5, 0.75) : 0.5};
}

/// For a flow map from another program.
FlowMapRecord assumed_record(const PngData& data, const std::string& name) {
  bool grey = true;
  for (std::size_t at = 0; grey && at < data.rgba.size(); at += 4) {
    grey = data.rgba[at] == data.rgba[at + 1] && data.rgba[at] == data.rgba[at + 2];
  }
  if (grey) throw InputError(name, "it is a grey picture, not a flow map, which has x in red and y in green");
  return {.min = {0, 0, -0.5f}, .max = {data.size.width - 1, data.size.height - 1, 0.5f}};
}

/// The grid and its bounds, with no vectors yet.
VectorField grid_of(Size pixels, const FlowMapRecord& record) {
  const Size layout = atlas_layout(record.slices);
  if (pixels.width % layout.width != 0 || pixels.height % layout.height != 0) {
    throw InputError("", fmt::format("its {}x{} pixels do not divide into {} by {} slices; was it cropped or resized?",
                                     pixels.width, pixels.height, layout.width, layout.height));
  }
  VectorField field{.size = {pixels.width / layout.width, pixels.height / layout.height, record.slices},
                    .min = record.min,
                    .max = record.max};
  check_field_size(field.size);
  check_field_bounds(field);
  return field;
}

struct DecodedMap {
  PngData data;
  FlowMapRecord record;
  /// Whether it came with no record.
  bool foreign = false;
  VectorField grid;
};

DecodedMap decoded_map(std::string_view bytes, const std::string& name) {
  const std::optional<std::string> text = png_keyword_text(bytes, name, kRecordKeyword);
  if (!text && png_take(bytes, name)) {
    throw InputError(name,
                     "it is a picture that Whorl drew, not a flow map; `whorl export field` writes its flow as one");
  }
  DecodedMap map{.data = decode_data_png(bytes, name, kMaxFieldSamples), .foreign = !text};
  map.record = text ? parse_record(*text, "the scale in " + name) : assumed_record(map.data, name);
  try {
    map.grid = grid_of(map.data.size, map.record);
  } catch (const InputError& error) {
    throw error.at(name);
  }
  return map;
}

bool fit_eight_bits(const std::vector<std::uint16_t>& samples) {
  return std::ranges::all_of(samples, [](std::uint16_t sample) { return sample % kEightToSixteenBits == 0; });
}

}  // namespace

std::string FlowMapStyle::formula() const {
  if (!exact_zero) return "(2 * colour - 1)";
  const int still = 1 << (bits - 1);
  return fmt::format("({} * colour - {}) / {}", 2 * still - 1, still, still - 1);
}

double top_speed(const VectorField& field) {
  double top = 0;
  for (const glm::vec3 vector : field.vectors) top = std::max(top, glm::length(glm::dvec3(vector)));
  return top;
}

Size atlas_layout(int slices) {
  auto rows = static_cast<int>(std::sqrt(slices));
  while (slices % rows != 0) --rows;
  return {slices / rows, rows};
}

// colour = still + (1 − still) · velocity / full speed
std::string flow_map_png(const VectorField& field, double full_speed, const FlowMapStyle& style) {
  const Size layout = atlas_layout(field.size.z);
  const Size size{layout.width * field.size.x, layout.height * field.size.y};
  const double white = (1 << style.bits) - 1, still = (style.exact_zero ? white + 1 : white) / 2;
  std::vector<std::uint16_t> samples;
  samples.reserve(3 * field.count());
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const int slice = row / field.size.y * layout.width + column / field.size.x;
      glm::dvec3 vector = field.at(column % field.size.x, row % field.size.y, slice);
      if (style.flip_green) vector.y = -vector.y;
      for (int axis = 0; axis < 3; ++axis) {
        const double share = full_speed > 0 ? std::clamp(vector[axis] / full_speed, -1.0, 1.0) : 0;
        samples.push_back(static_cast<std::uint16_t>(std::lround(still + (white - still) * share)));
      }
    }
  }
  return encode_data_png(
      size, samples, style.bits, kRecordKeyword,
      record_text({field.size.z, field.min, field.max, full_speed, style.flip_green, still / white}));
}

VectorField parse_flow_map(std::string_view bytes, const std::string& name) {
  auto [data, record, foreign, field] = decoded_map(bytes, name);
  // Other programs keep something else in blue, or nothing.
  const glm::dvec3 scale = glm::dvec3(1, record.flip_green ? -1 : 1, foreign ? 0 : 1) * record.full_speed;
  const int columns = data.size.width / field.size.x;
  field.vectors.resize(field.count());
  const std::uint16_t* pixel = data.rgba.data();
  for (int row = 0; row < data.size.height; ++row) {
    for (int column = 0; column < data.size.width; ++column, pixel += 4) {
      const int slice = row / field.size.y * columns + column / field.size.x;
      const glm::dvec3 colour = glm::dvec3(pixel[0], pixel[1], pixel[2]) / 65535.0;
      // Adding zero leaves no "-0".
      field.at(column % field.size.x, row % field.size.y, slice) =
          (colour - record.still) / (1 - record.still) * scale + 0.0;
    }
  }
  return std::move(field);
}

std::string rewritten_flow_map(std::string_view bytes, const std::string& name) {
  const DecodedMap map = decoded_map(bytes, name);
  const std::vector<std::uint16_t>& rgba = map.data.rgba;
  // Blue differs from the first pixel's red, since a grey picture would be refused when it is read again.
  const std::uint16_t unused_blue = rgba[0] == 0 ? 65535 : 0;
  std::vector<std::uint16_t> samples;
  samples.reserve(3 * map.grid.count());
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    samples.insert(samples.end(), {rgba[at], rgba[at + 1], map.foreign ? unused_blue : rgba[at + 2]});
  }
  const int bits = fit_eight_bits(samples) ? 8 : 16;
  if (bits == 8) {
    for (std::uint16_t& sample : samples) sample /= kEightToSixteenBits;
  }
  return encode_data_png(map.data.size, samples, bits, kRecordKeyword, map.foreign ? "" : record_text(map.record));
}

bool has_flow_map_record(std::string_view bytes, const std::string& name) {
  return png_keyword_text(bytes, name, kRecordKeyword).has_value();
}

}  // namespace whorl
