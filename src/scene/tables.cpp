#include "scene/tables.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "formats/csv.h"
#include "formats/numbers.h"

namespace whorl {
namespace {

constexpr std::size_t kRowsAtOnce = 4096;

void append_cells(fmt::memory_buffer& text, auto number) {
  fmt::format_to(fmt::appender(text), FMT_COMPILE(",{}"), number);
}
void append_cells(fmt::memory_buffer& text, glm::vec3 vector) {
  for (int axis = 0; axis < 3; ++axis) append_cells(text, vector[axis]);
}

template <typename... Cells>
void append_row(fmt::memory_buffer& text, std::int64_t tick, Cells... cells) {
  fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), tick);
  (append_cells(text, cells), ...);
  text.push_back('\n');
}

/// Calls `append_rows(text, first, count)` for a batch at a time, so that memory stays small for any number of rows.
template <typename AppendRows>
void write_in_batches(std::size_t rows, OutputFile& file, const AppendRows& append_rows) {
  fmt::memory_buffer text;
  for (std::size_t first = 0; first < rows; first += kRowsAtOnce) {
    stop_if_interrupted();
    text.clear();
    append_rows(text, first, std::min(kRowsAtOnce, rows - first));
    file.write({text.data(), text.size()});
  }
}

}  // namespace

void write_particles(Mode& mode, std::int64_t tick, OutputFile& file) {
  std::vector<ParticleRecord> records;
  write_in_batches(mode.particle_count(), file, [&](fmt::memory_buffer& text, std::size_t id, std::size_t count) {
    records.assign(count, {});
    mode.read_particles(id, records);
    for (const ParticleRecord& p : records) {
      append_row(text, tick, id++, p.position, p.velocity, p.age, p.lifetime, p.size, p.alpha, p.angle);
    }
  });
}

void write_vortices(const Mode& mode, std::int64_t tick, OutputFile& file) {
  const std::vector<VortexRecord> records = mode.contents().vortices;
  write_in_batches(records.size(), file, [&](fmt::memory_buffer& text, std::size_t first, std::size_t count) {
    for (const VortexRecord& v : std::span(records).subspan(first, count)) {
      append_row(text, tick, std::size_t{v.id}, v.position, v.velocity, v.speed, v.scale, v.age, v.lifetime);
    }
  });
}

void write_samples(Mode& mode, std::int64_t tick, std::span<const glm::vec3> points, OutputFile& file) {
  std::vector<glm::vec3> velocities;
  write_in_batches(points.size(), file, [&](fmt::memory_buffer& text, std::size_t first, std::size_t count) {
    velocities.resize(count);
    mode.sample_velocity(0, points.subspan(first, count), velocities);
    for (std::size_t i = 0; i < count; ++i) append_row(text, tick, points[first + i], velocities[i]);
  });
}

void write_grid(const VectorField& field, std::int64_t tick, OutputFile& file) {
  write_in_batches(field.count(), file, [&](fmt::memory_buffer& text, std::size_t first, std::size_t count) {
    for (auto i = static_cast<int>(first); i < static_cast<int>(first + count); ++i) {
      const int row = i / field.size.x;
      append_row(text, tick, field.position(i % field.size.x, row % field.size.y, row / field.size.y),
                 field.vectors[i]);
    }
  });
}

std::vector<glm::vec3> parse_points(std::string_view bytes, const std::string& name, int dimensions) {
  CsvColumns columns{.required = {"x", "y"}};
  (dimensions == 3 ? columns.required : columns.optional).emplace_back("z");
  std::vector<glm::vec3> points;
  read_csv(bytes, name, columns, [&](const CsvRow& row) {
    const auto coordinate = [&](std::string_view axis) { return checked_float(axis, row.number(axis)); };
    points.push_back(
        {coordinate("x"), coordinate("y"), dimensions == 3 || !row.text("z").empty() ? coordinate("z") : 0});
  });
  return points;
}

}  // namespace whorl
