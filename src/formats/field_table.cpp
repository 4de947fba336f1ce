// The table format of field.h: a row for each point of an even grid, in any order.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "formats/csv.h"
#include "formats/field.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

constexpr std::array kFieldTableExtensions = {".csv", ".tsv", ".txt", ".dat"};
constexpr std::array kPlaceColumns = {"x", "y", "z"}, kVelocityColumns = {"u", "v", "w"};
/// How far from its grid line a coordinate may have been rounded, in cells.
constexpr double kMostRounding = 0.1;

CsvColumns field_columns() {
  CsvColumns columns{.required = {"x", "y", "u", "v"},
                     .optional = {"z", "w", "tick"},
                     .without_header = {{"x", "y", "u", "v"}, {"x", "y", "z", "u", "v", "w"}}};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string x = kPlaceColumns[axis], u = kVelocityColumns[axis], index = std::to_string(axis);
    columns.stand_ins[x] = {"pos" + x, "position" + x, x + "coordinate", "points" + index, x + "m", x + "mm", x + "px"};
    columns.stand_ins[u] = {"v" + x,        "u" + x,        "vel" + x,          "velocity" + x, "velocity" + u,
                            x + "velocity", u + "velocity", "velocity" + index, "u" + index,    u + "ms"};
  }
  return columns;
}

struct TableSample {
  glm::vec3 place{0}, velocity{0};
  std::size_t line = 0;
};

struct TableSamples {
  std::vector<TableSample> known;
  /// The places of rows whose velocity is NaN, which is how measurements mark a masked point.
  std::vector<TableSample> masked;
  std::int64_t tick = 0;
  bool several_ticks = false;

  void add(const CsvRow& row) {
    const std::int64_t own_tick =
        row.heading("tick").empty() ? 0 : checked_whole_number("tick", row.number("tick"), 0, INT32_MAX);
    several_ticks = several_ticks || (own_tick != tick && known.size() + masked.size() > 0);
    if (own_tick < tick) return;
    if (own_tick > tick) *this = {.tick = own_tick, .several_ticks = several_ticks};
    if (known.size() + masked.size() == kMaxFieldSamples)
      throw InputError("", fmt::format("the limit is {} samples", kMaxFieldSamples));

    TableSample sample{.line = row.line()};
    bool is_masked = false;
    const auto number = [&](const char* column) {
      return row.heading(column).empty() ? 0.0f : checked_float(row.heading(column), row.number(column));
    };
    for (int axis = 0; axis < 3; ++axis) {
      sample.place[axis] = number(kPlaceColumns[axis]);
      is_masked = is_masked || lower_case(row.text(kVelocityColumns[axis])) == "nan";
      if (!is_masked) sample.velocity[axis] = number(kVelocityColumns[axis]);
    }
    (is_masked ? masked : known).push_back(sample);
  }
};

/// The grid whose lines are the different values of x, y and z, with no vectors yet.
VectorField grid_through(const TableSamples& samples) {
  VectorField grid{.size = {1, 1, 1}};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    for (const auto* list : {&samples.known, &samples.masked}) {
      for (const TableSample& sample : *list) values.push_back(sample.place[axis]);
    }
    std::ranges::sort(values);
    grid.min[axis] = values.front();
    grid.max[axis] = values.back();
    const double least_gap = kMostRounding * (double{values.back()} - values.front()) / kLongestFieldSide;
    for (std::size_t i = 1; i < values.size(); ++i) grid.size[axis] += double{values[i]} - values[i - 1] > least_gap;
  }
  const std::size_t rows = samples.known.size() + samples.masked.size();
  if (grid.count() > 2 * rows) {
    throw InputError("", fmt::format("its {} points do not fill a grid: they have {} values of x, {} of y and {} of z. "
                                     "Resample the field on an even grid",
                                     rows, grid.size.x, grid.size.y, grid.size.z));
  }
  check_field_size(grid.size);
  check_field_bounds(grid);
  return grid;
}

std::size_t index_in(const VectorField& grid, glm::vec3 place) {
  glm::ivec3 cell(0);
  for (int axis = 0; axis < 3; ++axis) {
    if (grid.size[axis] == 1) continue;
    const double steps = (double{place[axis]} - grid.min[axis]) / grid.spacing()[axis];
    cell[axis] = static_cast<int>(std::lround(steps));
    if (std::abs(steps - cell[axis]) > kMostRounding) {
      throw InputError("",
                       fmt::format("{} is {}, so its {} values from {} to {} are not evenly spaced. Resample the "
                                   "field on an even grid",
                                   kPlaceColumns[axis], place[axis], grid.size[axis], grid.min[axis], grid.max[axis]));
    }
  }
  return grid.index(cell.x, cell.y, cell.z);
}

}  // namespace

bool is_field_table(std::string_view text) { return has_columns(text, field_columns()); }

bool is_field_table_file(const std::filesystem::path& path) {
  if (std::ranges::count(kFieldTableExtensions, extension_of(path)) == 0) return false;
  const std::string bytes = read_file(path, kMaxFieldBytes);
  return is_field_table(plain_text(bytes, path.string(), nullptr, kWantedField));
}

VectorField parse_field_table(std::string_view text, const std::string& name, std::vector<std::string>* notes) {
  TableSamples samples;
  read_csv(
      text, name, field_columns(), [&](const CsvRow& row) { samples.add(row); }, notes);
  VectorField field;
  try {
    field = grid_through(samples);
  } catch (const InputError& error) {
    throw error.at(name);
  }
  field.vectors.assign(field.count(), glm::vec3(0));
  std::vector<bool> filled(field.count());
  for (const TableSample& sample : samples.known) {
    try {
      const std::size_t index = index_in(field, sample.place);
      if (filled[index]) throw InputError("", "an earlier row has the same place; a field has one row for each point");
      filled[index] = true;
      field.vectors[index] = sample.velocity;
    } catch (const InputError& error) {
      throw error.at(at_line(name, sample.line));
    }
  }
  if (notes && samples.several_ticks)
    notes->push_back(fmt::format("{} has several ticks, and was read at its last, {}.", name, samples.tick));
  if (const std::size_t gaps = field.count() - samples.known.size(); notes && gaps > 0) {
    notes->push_back(fmt::format("{} has no velocity at {} of its grid's {} points, so the air is still there.", name,
                                 gaps, field.count()));
  }
  return field;
}

}  // namespace whorl
