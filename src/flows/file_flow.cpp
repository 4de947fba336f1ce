#include "flows/file_flow.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "core/column.h"
#include "fluid/repair.h"
#include "formats/field.h"
#include "formats/files.h"

namespace whorl {
namespace {

/// The depth of a slice that has none, as a share of its width.
constexpr double kSliceDepth = 0.05;

double longest(glm::dvec3 size) { return std::max({size.x, size.y, size.z}); }

}  // namespace

FileRef FieldFile::afresh(const FileRef& file) {
  FieldFileBytes fresh = rewritten_field(*bytes_of(file, kMaxFieldBytes), file.path());
  return file.rewritten(std::filesystem::path(file.name()).stem().string() + fresh.extension, std::move(fresh.bytes));
}

void FieldFile::load(const FileRef& file, bool flips_green) {
  if (file == file_ && flips_green == flips_green_) return;
  as_read_ = file.decoded<ScoredField>(flips_green ? "flipped field" : "field", [&] {
    ScoredField read;
    if (!file.empty()) read.field = parse_field(*bytes_of(file, kMaxFieldBytes), file.path());
    if (flips_green) flip_green(read.field);
    read.divergence = relative_divergence(read.field);
    return read;
  });
  double squares = 0;
  for (const glm::dvec3 vector : as_read_->field.vectors) squares += glm::dot(vector, vector);
  rms_speed_ = std::sqrt(squares / static_cast<double>(as_read_->field.count()));
  file_ = file;
  flips_green_ = flips_green;
  repaired_.reset();
}

std::shared_ptr<const ScoredField> FieldFile::version(bool repaired) {
  if (repaired && !repaired_) {
    ScoredField sound = *as_read_;
    remove_divergence(sound.field);
    sound.divergence = relative_divergence(sound.field);
    repaired_ = std::make_shared<ScoredField>(std::move(sound));
  }
  return repaired ? repaired_ : as_read_;
}

glm::dvec3 FieldFile::extent() const {
  const VectorField& field = as_read_->field;
  glm::dvec3 size = glm::dvec3(field.max) - glm::dvec3(field.min);
  const double width = longest(size) > 0 ? longest(size) : 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (field.size[axis] == 1) size[axis] = std::max(size[axis], kSliceDepth * width);
  }
  return size;
}

Box FieldFile::box_3d() const {
  const glm::dvec3 middle = (glm::dvec3(as_read_->field.min) + glm::dvec3(as_read_->field.max)) / 2.0, size = extent();
  // A line's length is drawn from a 16-bit float, and a tick's step must not be lost in a coordinate's rounding.
  const double width = longest(size);
  const bool drawable = width >= 0.25 && width <= 1e5 && longest(glm::abs(middle)) <= 20 * width;
  const glm::dvec3 half = glm::max(size, width * 1e-3) / (drawable ? 2 : width);
  const glm::dvec3 centre = drawable ? middle : glm::dvec3(0);
  return {centre - half, centre + half};
}

Box FieldFile::box_2d(glm::vec2 stage) const {
  const glm::dvec2 size(extent());
  const glm::vec2 half = glm::max(size * std::min(stage.x / size.x, stage.y / size.y), 1.0) / 2.0;
  return {{stage / 2.0f - half, 0}, {stage / 2.0f + half, 0}};
}

void FileFlow::update(FieldFile& file, bool repaired, const World& world, float speed, const Pushes& pushes) {
  version_ = file.version(repaired);
  pushes_ = pushes;
  const Box box = world.dimensions() == 3 ? world.bounds : file.box_2d(world.bounds.size());
  cells_per_unit_ = glm::vec3(0);
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    cells_per_unit_[axis] = static_cast<float>(version_->field.size[axis] - 1) / box.size()[axis];
  }
  // Velocities are scaled with the box, which keeps the divergence. Extreme speeds are normalised, to fit a float.
  gain_ = box.size().x / file.extent().x;
  double rms = file.rms_speed() * gain_;
  if (rms > 0 && (rms < 1e-9 || rms > 1e9)) gain_ /= std::exchange(rms, 1);
  const float finest_cell = 1 / std::max(static_cast<float>(longest(cells_per_unit_)), 1 / (kBoxUnits * world.unit));
  scales_ = {.reach = box,
             .speed = static_cast<float>(rms),
             .pace = rms > 0 ? static_cast<float>(speed * world.unit / rms) : 1,
             .probe_step = std::max(finest_cell / 64, 0.05f * world.unit)};
}

void FileFlow::velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
  const Box& box = scales_.reach;
  const int axes = box.dimensions();
  for (std::size_t i = 0; i < count; ++i) {
    glm::vec3 place = glm::vec3(version_->field.size - 1) / 2.0f;
    for (int axis = 0; axis < axes; ++axis) place[axis] = (points[axis][i] - box.min[axis]) * cells_per_unit_[axis];
    const glm::vec3 found = version_->field.interpolated(place) * gain_;
    for (int axis = 0; axis < axes; ++axis) velocities[axis][i] = found[axis];
  }
  for (int axis = 0; axis < axes; ++axis) std::fill(velocities[axis] + count, velocities[axis] + padded(count), 0.0f);
  // The field is played back at `pace`, so the pushes are divided by it to keep their speed on screen.
  const float per_pace = scales_.pace > 1e-20f ? 1 / scales_.pace : 0;
  add_pushes(points, count, axes, pushes_, per_pace, {}, {.velocity = velocities});
}

void FileFlow::measure(Readouts& readouts, int view) const {
  readouts.add({.key = "divergence_samples",
                .label = "File's own divergence",
                .meaning = "The relative divergence of the file's own grid. Blending between samples adds some more.",
                .value = version_->divergence,
                .view = view});
  readouts.add({.key = "playback_rate",
                .label = "Playback rate",
                .unit = "×",
                .meaning = "Seconds of the field that pass in one second of the picture. The speed control sets it.",
                .value = scales_.pace,
                .view = view,
                .detail = true});
}

}  // namespace whorl
