#include "formats/field.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

/// 64 characters a vector at the largest size.
constexpr std::size_t kMaxFieldBytes = 64 * kMaxFieldSamples;
constexpr std::int64_t kLongestFieldSide = 4096;
constexpr std::size_t kVfHeaderBytes = 10;
constexpr std::size_t kVfVectorBytes = 12;

std::string promise(const VectorField& field) {
  return fmt::format("{} vectors were promised ({}x{}x{})", field.count(), field.size.x, field.size.y, field.size.z);
}

/// The values of an .fga file, between commas, semicolons or white space.
class FgaValues {
 public:
  FgaValues(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  /// Empty at the end.
  std::string_view next() {
    int commas = 0;
    for (; at_ < text_.size() && separates(text_[at_]); ++at_) {
      if (text_[at_] == '#') at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
      if (text_[at_] == ',') ++commas;
      if (text_[at_] == '\n') {
        ++line_;
        commas = 0;
      }
    }
    const std::size_t start = at_;
    while (at_ < text_.size() && !separates(text_[at_])) ++at_;
    if (at_ == start) return {};
    value_line_ = line_;
    if (commas > 1) refuse("a value is missing between two commas");
    return text_.substr(start, at_ - start);
  }

  float number(std::string_view what) {
    const std::string_view value = next();
    if (value.empty()) refuse(fmt::format("it is cut short before {}", what));
    const auto number = parse_float(value);
    if (!number) refuse(fmt::format("{} is {}, but must be a finite number", what, in_quotes(value)));
    return *number;
  }

  [[nodiscard]] std::string place() const { return at_line(name_, value_line_); }
  [[noreturn]] void refuse(const std::string& cause) const { throw InputError(place(), cause); }

 private:
  static bool separates(char letter) {
    return letter == ',' || letter == '\n' || letter == ' ' || letter == '\t' || letter == ';' || letter == '"' ||
           letter == '#';
  }

  std::string_view text_;
  const std::string& name_;
  std::size_t at_ = 0, line_ = 1, value_line_ = 1;
};

VectorField read_fga_header(FgaValues& values) {
  glm::i64vec3 size(0);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string what = fmt::format("the size along {}", "xyz"[axis]);
    const float side = values.number(what);
    if (side != std::floor(side) || std::abs(side) > 1e15f) {
      values.refuse(fmt::format("{} is {}, but must be a whole number from 1 to {}", what, side, kMaxFieldSide));
    }
    size[axis] = static_cast<std::int64_t>(side);
  }
  try {
    check_field_size(size);
  } catch (const InputError& error) {
    throw error.at(values.place());
  }
  VectorField field{.size = size};
  for (int axis = 0; axis < 3; ++axis) field.min[axis] = values.number("the bounds' minimum");
  for (int axis = 0; axis < 3; ++axis) field.max[axis] = values.number("the bounds' maximum");
  for (int axis = 0; axis < 3; ++axis) {
    const float width = field.max[axis] - field.min[axis];
    if (!std::isfinite(width) || (size[axis] > 1 ? !std::isnormal(field.spacing()[axis]) || width < 0 : width < 0)) {
      values.refuse(fmt::format("the bounds along {} are {} to {}, but must rise by a finite amount", "xyz"[axis],
                                field.min[axis], field.max[axis]));
    }
  }
  return field;
}

/// Counts before anything is allocated, on a copy of the cursor.
void check_fga_length(FgaValues values, const VectorField& field) {
  std::size_t count = 0;
  std::string first_extra;
  for (std::string_view value = values.next(); !value.empty(); value = values.next()) {
    if (count++ == 3 * field.count()) first_extra = values.place();
  }
  if (count == 3 * field.count()) return;
  const std::string found =
      fmt::format("{} and {} found{}", promise(field), count / 3,
                  count % 3 == 0 ? "" : fmt::format(", with {} of 3 values of another", count % 3));
  if (first_extra.empty()) values.refuse("it is cut short: " + found);
  throw InputError(first_extra, "it is too long: " + found);
}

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

VectorField read_field(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, kMaxFieldBytes);
  const bool binary = extension_of(path) == ".vf" || bytes.starts_with("VF_");
  return binary ? parse_vf(bytes, path.string()) : parse_fga(bytes, path.string());
}

VectorField parse_fga(std::string_view text, const std::string& name) {
  const std::string plain = plain_text(text, name);
  FgaValues values(plain, name);
  VectorField field = read_fga_header(values);
  check_fga_length(values, field);
  field.vectors.resize(field.count());
  for (std::size_t i = 0; i < field.vectors.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view value = values.next();
      const auto number = parse_float(value);
      if (!number) {
        values.refuse(
            fmt::format("{} of vector {} is {}, but must be a finite number", "xyz"[axis], i + 1, in_quotes(value)));
      }
      field.vectors[i][axis] = *number;
    }
  }
  return field;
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
                                       bytes.size() < length ? "cut short" : "too long", promise(field),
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

std::string fga_text(const VectorField& field) {
  std::string text = fmt::format("{},{},{},\n", field.size.x, field.size.y, field.size.z);
  const auto append = [&text](glm::vec3 vector) {
    std::array<char, 64> line{};
    text.append(line.data(), fmt::format_to(line.data(), FMT_COMPILE("{},{},{},\n"), vector.x, vector.y, vector.z));
  };
  append(field.min);
  append(field.max);
  for (const glm::vec3 vector : field.vectors) append(vector);
  return text;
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
