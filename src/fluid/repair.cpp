// The central difference of a central difference joins only every other sample. So the pressure equation falls apart
// into interleaved lattices, eight in 3D, and each is the fluid's own equation at twice the spacing. Solving those
// removes the very divergence that is measured, with no resampling to blur the field.
#include "fluid/repair.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "fluid/pressure.h"

namespace whorl {
namespace {

using fluid::for_each_cell;
using fluid::unit;

constexpr double kRepairTolerance = 1e-4;
/// Unequal spacings slow the multigrid, and then a lattice takes several solves.
constexpr int kMostSolves = 8;
constexpr double kMostChangeWhenSound = 0.019;

/// A field with its axes in falling order of length, so that those with one sample come last. Differences are in
/// double precision and per finest spacing, which keeps any finite field in range.
class Samples {
 public:
  explicit Samples(const VectorField& field) : vectors_(field.vectors.data()) {
    std::ranges::stable_sort(component, [&](int a, int b) { return field.size[a] > field.size[b]; });
    glm::dvec3 spacing(std::numeric_limits<double>::max());
    for (int axis = 0; axis < 3; ++axis) {
      const int own = component[axis];
      size[axis] = field.size[own];
      stride[axis] = own == 0 ? 1 : field.size.x * (own == 1 ? 1 : field.size.y);
      if (size[axis] < 2) continue;
      spacing[axis] = std::max((double{field.max[own]} - field.min[own]) / (size[axis] - 1), 1e-100);
      rim[axes++] = 1;
    }
    closeness = std::min({spacing.x, spacing.y, spacing.z}) / spacing;
  }

  [[nodiscard]] int index(glm::ivec3 at) const { return at.x * stride.x + at.y * stride.y + at.z * stride.z; }

  [[nodiscard]] glm::dvec3 difference(glm::ivec3 at, int axis) const {
    const glm::vec3* here = vectors_ + index(at);
    return (glm::dvec3(here[stride[axis]]) - glm::dvec3(here[-stride[axis]])) * closeness[axis];
  }

  [[nodiscard]] double divergence(glm::ivec3 at) const {
    double sum = 0;
    for (int axis = 0; axis < axes; ++axis) sum += difference(at, axis)[component[axis]];
    return sum;
  }

  int axes = 0;
  std::array<int, 3> component{0, 1, 2};
  /// The inner samples run from `rim` up to `size - rim`.
  glm::ivec3 size{0}, rim{0}, stride{0};
  /// The finest spacing over each axis's.
  glm::dvec3 closeness{0};

 private:
  const glm::vec3* vectors_;
};

/// Repairs every other inner sample, from `first` on. It changes only components that no other lattice reads.
void repair_lattice(VectorField& field, const Samples& samples, glm::ivec3 first) {
  const glm::ivec3 cells = (samples.size - samples.rim - first + 1) / 2;
  double largest = 0;
  for_each_cell({0, 0, 0}, cells,
                [&](glm::ivec3 cell) { largest = std::max(largest, std::abs(samples.divergence(first + 2 * cell))); });
  if (largest == 0) return;

  // A face of the lattice is the sample between two of its own. If that lies on the box, the zero of the pressure is
  // half as far away as a neighbour would be.
  const auto face_sample = [&](glm::ivec3 cell, int axis) { return first + 2 * cell - unit(axis); };
  const auto nearness = [&](glm::ivec3 cell, int axis) {
    const int place = face_sample(cell, axis)[axis];
    return place == 0 || place == samples.size[axis] - 1 ? 2.0 : 1.0;
  };
  const fluid::Layout layout(std::max(samples.axes, 2), cells);
  fluid::Arrays area;
  fluid::Array source, pressure;
  for (fluid::Array* array : {&area[0], &area[1], &area[2], &source, &pressure}) array->reset(layout);
  for (int axis = 0; axis < samples.axes; ++axis) {
    for_each_cell({0, 0, 0}, cells + unit(axis), [&](glm::ivec3 cell) {
      // The solver itself takes a side to be half a cell away.
      const double share = cell[axis] == 0 || cell[axis] == cells[axis] ? nearness(cell, axis) / 2 : 1;
      area[axis][layout.index(cell)] = static_cast<float>(share * samples.closeness[axis] * samples.closeness[axis]);
    });
  }
  for_each_cell({0, 0, 0}, cells, [&](glm::ivec3 cell) {
    source[layout.index(cell)] = static_cast<float>(-samples.divergence(first + 2 * cell) / largest);
  });

  fluid::PressureSolver solver;
  solver.build(layout, area);
  for (int solves = 0; solves < kMostSolves; ++solves) {
    if (solver.solve(source, pressure, kRepairTolerance).converged) break;
  }

  for (int axis = 0; axis < samples.axes; ++axis) {
    for_each_cell({0, 0, 0}, cells + unit(axis), [&](glm::ivec3 cell) {
      constexpr double kLargest = std::numeric_limits<float>::max();
      const double rise = double{pressure[layout.index(cell)]} - pressure[layout.index(cell - unit(axis))];
      float& value = field.vectors[samples.index(face_sample(cell, axis))][samples.component[axis]];
      const double repaired = value - rise * nearness(cell, axis) * samples.closeness[axis] * largest;
      value = static_cast<float>(std::clamp(repaired, -kLargest, kLargest));
    });
  }
}

/// Scales a repair down so that its RMS change is at most `most` times the field's RMS speed.
void limit_change(VectorField& field, const std::vector<glm::vec3>& before, double most) {
  double changes = 0, speeds = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const glm::dvec3 old(before[i]), change = glm::dvec3(field.vectors[i]) - old;
    changes += glm::dot(change, change);
    speeds += glm::dot(old, old);
  }
  if (changes <= most * most * speeds) return;
  const double share = most * std::sqrt(speeds / changes);
  for (std::size_t i = 0; i < before.size(); ++i) {
    field.vectors[i] = glm::mix(glm::dvec3(before[i]), glm::dvec3(field.vectors[i]), share);
  }
}

}  // namespace

std::optional<double> relative_divergence(const VectorField& field) {
  const Samples samples(field);
  double divergences = 0, gradients = 0;
  for_each_cell(samples.rim, samples.size - samples.rim, [&](glm::ivec3 at) {
    double divergence = 0;
    for (int axis = 0; axis < samples.axes; ++axis) {
      const glm::dvec3 difference = samples.difference(at, axis);
      divergence += difference[samples.component[axis]];
      gradients += glm::dot(difference, difference);
    }
    divergences += divergence * divergence;
  });
  if (gradients == 0) return std::nullopt;
  return std::sqrt(divergences / gradients);
}

void remove_divergence(VectorField& field) {
  const std::optional<double> score = relative_divergence(field);
  if (!score) return;
  // The score is dominated by short wavelengths, so a field with a faint, wide source can score as sound and yet be
  // changed a lot by the repair. The change to a sound field is therefore limited.
  const bool sound = *score < kSoundDivergence;
  const std::vector<glm::vec3> before = sound ? field.vectors : std::vector<glm::vec3>();
  const Samples samples(field);
  for_each_cell(samples.rim, 2 * samples.rim + 1, [&](glm::ivec3 first) { repair_lattice(field, samples, first); });
  if (sound) limit_change(field, before, kMostChangeWhenSound);
}

}  // namespace whorl
