#include "formats/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/flow_map.h"
#include "formats/plain_text.h"
#include "formats/png.h"

namespace whorl {
namespace {

constexpr std::size_t kVfHeaderBytes = 10;
constexpr std::size_t kVfVectorBytes = 12;

std::uint32_t little_endian(std::string_view bytes, std::size_t at, int length) {
  std::uint32_t value = 0;
  for (int i = 0; i < length; ++i) value |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
  return value;
}

void append_little_endian(std::string& bytes, std::uint32_t value, int length) {
  for (int i = 0; i < length; ++i) bytes += static_cast<char>(value >> (8 * i));
}

}  // namespace

bool is_field_file(const std::filesystem::path& path) {
  return extension_of(path) == ".fga" || extension_of(path) == ".vf";
}

void check_field_size(glm::i64vec3 size) {
  const std::string found = fmt::format("the grid is {}x{}x{}", size.x, size.y, size.z);
  if (std::min({size.x, size.y, size.z}) < 1) throw InputError("", found + ", but each size must be at least 1");
  if (std::max({size.x, size.y, size.z}) > kLongestFieldSide ||
      static_cast<std::size_t>(size.x * size.y * size.z) > kMaxFieldSamples) {
    throw InputError("", fmt::format("{0}, but the limit is {1}x{1}x{1} samples in all, and {2} along one side", found,
                                     kMaxFieldSide, kLongestFieldSide));
  }
}

std::string promised_vectors(const VectorField& field) {
  return fmt::format("{} vectors were promised ({}x{}x{})", field.count(), field.size.x, field.size.y, field.size.z);
}

void check_field_bounds(const VectorField& field) {
  for (int axis = 0; axis < 3; ++axis) {
    const float width = field.max[axis] - field.min[axis];
    if (!std::isfinite(width) || width < 0 || (field.size[axis] > 1 && !std::isnormal(field.spacing()[axis]))) {
      throw InputError("", fmt::format("the bounds along {} are {} to {}, but must rise by a finite amount",
                                       "xyz"[axis], field.min[axis], field.max[axis]));
    }
  }
}

VectorField read_field(const std::filesystem::path& path) {
  return parse_field(read_file(path, kMaxFieldBytes), path.string());
}

VectorField parse_field(std::string_view bytes, const std::string& name, std::vector<std::string>* notes) {
  if (bytes.empty()) throw InputError(name, "it is empty");
  if (bytes.starts_with("VF_")) return parse_vf(bytes, name);
  if (is_png(bytes)) return parse_flow_map(bytes, name);
  refuse_known_kind(bytes, name, kWantedField);
  const std::string extension = extension_of(name);
  bool is_text = false;
  try {
    // Read once for the notes alone, so that a gigabyte of text is never in memory three times.
    plain_text(bytes, name, notes, kWantedField);
    is_text = true;
    return parse_fga(bytes, name);
  } catch (const InputError&) {
    if (is_text && is_field_table(bytes)) return parse_field_table(plain_text(bytes, name), name, notes);
    // It is not a field. Let the parser that matches the extension give the error.
    if (extension == ".png") require_png(bytes, name);
    if (extension == ".vf") return parse_vf(bytes, name);
    if (is_text && extension == ".csv") return parse_field_table(bytes, name);
    throw;
  }
}

void flip_green(VectorField& field) {
  // Subtracting from zero leaves no "-0".
  for (glm::vec3& vector : field.vectors) vector.y = 0 - vector.y;
}

FieldFileBytes rewritten_field(std::string_view bytes, const std::string& name) {
  if (is_png(bytes)) return {".png", rewritten_flow_map(bytes, name)};
  const VectorField field = parse_field(bytes, name);
  if (bytes.starts_with("VF_")) return {".vf", vf_bytes(field)};
  return {".fga", fga_text(field)};
}

VectorField parse_vf(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("VF_F")) {
    throw InputError(name, "it is not a vector field: VF_F marks a distance field, with one number a cell");
  }
  if (!std::string_view("VF_V").starts_with(bytes.substr(0, 4))) {
    throw InputError(name, "it is not a vector field: it starts with " + in_quotes(bytes.substr(0, 4)) + ", not VF_V");
  }
  if (bytes.size() < kVfHeaderBytes) {
    throw InputError(name,
                     fmt::format("it is cut short at byte {}, within its header of {}", bytes.size(), kVfHeaderBytes));
  }
  VectorField field{.size = {little_endian(bytes, 4, 2), little_endian(bytes, 6, 2), little_endian(bytes, 8, 2)}};
  try {
    check_field_size(field.size);
  } catch (const InputError& error) {
    throw error.at(name + ", byte 4");
  }
  const std::size_t length = kVfHeaderBytes + kVfVectorBytes * field.count();
  if (bytes.size() != length) {
    throw InputError(name, fmt::format("it is {}: {} and {} found; it has {} bytes, but should have {}",
                                       bytes.size() < length ? "cut short" : "too long", promised_vectors(field),
                                       (bytes.size() - kVfHeaderBytes) / kVfVectorBytes, bytes.size(), length));
  }
  field.vectors.resize(field.count());
  for (std::size_t i = 0, at = kVfHeaderBytes; i < field.vectors.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis, at += 4) {
      const auto value = std::bit_cast<float>(little_endian(bytes, at, 4));
      if (!std::isfinite(value)) {
        throw InputError(fmt::format("{}, byte {}", name, at),
                         fmt::format("{} of vector {} is {}, but must be a finite number", "xyz"[axis], i + 1, value));
      }
      field.vectors[i][axis] = value;
    }
  }
  return field;
}

std::string vf_bytes(const VectorField& field) {
  std::string bytes = "VF_V";
  bytes.reserve(kVfHeaderBytes + kVfVectorBytes * field.count());
  for (int axis = 0; axis < 3; ++axis) append_little_endian(bytes, field.size[axis], 2);
  for (const glm::vec3 vector : field.vectors) {
    for (int axis = 0; axis < 3; ++axis) append_little_endian(bytes, std::bit_cast<std::uint32_t>(vector[axis]), 4);
  }
  return bytes;
}

}  // namespace whorl
