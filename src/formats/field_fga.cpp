// The .fga format of field.h: text, as programs write it and as people and spreadsheets change it.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "core/error.h"
#include "core/text.h"
#include "formats/field.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

constexpr int kMostTitles = 10;
constexpr std::size_t kLongestTitle = 200;

/// The values of an .fga file, between commas, semicolons or white space.
class FgaValues {
 public:
  FgaValues(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  /// Empty at the end.
  std::string_view next() {
    int commas = 0;
    for (; at_ < text_.size() && at_separator(); ++at_) {
      if (starts_comment()) at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
      if (text_[at_] == ',') ++commas;
      if (text_[at_] == '\n') {
        ++line_;
        commas = 0;
      }
    }
    const std::size_t start = at_;
    while (at_ < text_.size() && !at_separator()) ++at_;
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
  /// A spreadsheet's failed cell, such as #DIV/0!, is a value that must be refused.
  [[nodiscard]] bool starts_comment() const {
    const auto is_here = [this](std::string_view cell) { return text_.substr(at_).starts_with(cell); };
    return text_[at_] == '#' &&
           std::ranges::none_of(std::array{"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"}, is_here);
  }

  [[nodiscard]] bool at_separator() const {
    const char letter = text_[at_];
    return letter == ',' || letter == '\n' || letter == ' ' || letter == '\t' || letter == ';' || letter == '"' ||
           starts_comment();
  }

  std::string_view text_;
  const std::string& name_;
  std::size_t at_ = 0, line_ = 1, value_line_ = 1;
};

/// A line that is empty, or starts with a word and has one number at most.
bool is_title(std::string_view line) {
  std::string words(line);
  std::ranges::replace_if(
      words, [](char letter) { return letter == ',' || letter == ';' || letter == '"'; }, ' ');
  if (words.starts_with("# ")) return true;
  std::istringstream stream(words);
  int numbers = 0, count = 0;
  for (std::string word; stream >> word; ++count) {
    if (parse_number(word) && (count == 0 || ++numbers > 1)) return false;
  }
  return true;
}

/// Undoes what a spreadsheet does, and keeps each value on its line: titles above the sizes become blank, and where
/// semicolons separate the sizes, commas between digits become decimal points.
void undo_spreadsheet(std::string& text) {
  std::string_view rest = text, line;
  int titles = 0;
  while (!rest.empty() && is_title((line = take_line(rest)).substr(0, kLongestTitle))) {
    if (++titles > kMostTitles || rest.empty()) return;
  }
  if (line.empty()) return;
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto start = static_cast<std::size_t>(line.data() - text.data());
  std::replace_if(
      text.begin(), text.begin() + static_cast<std::ptrdiff_t>(start), [](char letter) { return letter != '\n'; }, ' ');
  const bool semicolons =
      std::ranges::count(line, ';') >= 2 && std::ranges::count(line.substr(0, line.find(';')), ',') < 2;
  if (!semicolons || text.find('.') != std::string::npos) return;
  for (std::size_t at = start + 1; at + 1 < text.size(); ++at) {
    if (text[at] == ',' && is_digit(text[at - 1]) && is_digit(text[at + 1])) text[at] = '.';
  }
}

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
  try {
    check_field_bounds(field);
  } catch (const InputError& error) {
    throw error.at(values.place());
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
      fmt::format("{} and {} found{}", promised_vectors(field), count / 3,
                  count % 3 == 0 ? "" : fmt::format(", with {} of 3 values of another", count % 3));
  if (first_extra.empty()) values.refuse("it is cut short: " + found);
  throw InputError(first_extra, "it is too long: " + found + "; check the sizes, and that no number has a comma in it");
}

}  // namespace

VectorField parse_fga(std::string_view text, const std::string& name) {
  std::string plain = plain_text(text, name);
  undo_spreadsheet(plain);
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

}  // namespace whorl
