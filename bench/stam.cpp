#include "stam.h"

#include <algorithm>
#include <cmath>

namespace whorl::bench {

template <typename Visit>
void StamFluid::for_each_cell(const Visit& visit) const {
  for (int k = 1; k <= cells_; ++k) {
    for (int j = 1; j <= cells_; ++j) {
      for (int i = 1; i <= cells_; ++i) visit(i + j * stride_[1] + k * stride_[2], std::array{i, j, k});
    }
  }
}

StamFluid::StamFluid(int cells) : cells_(cells), stride_{1, cells + 2, (cells + 2) * (cells + 2)} {
  for (int axis = 0; axis < 3; ++axis) {
    velocity_[axis].resize(static_cast<std::size_t>(stride_[2]) * (cells + 2));
    old_[axis] = velocity_[axis];
    for_each_cell([&](int at, std::array<int, 3> cell) {
      velocity_[axis][at] = std::sin(7 * static_cast<float>(cell[(axis + 1) % 3]) / static_cast<float>(cells));
    });
  }
}

void StamFluid::fill_border(Field& field, int axis) const {
  for (int normal = 0; normal < 3; ++normal) {
    const float sign = normal == axis ? -1 : 1;
    const int step = stride_[normal];
    for (int b = 1; b <= cells_; ++b) {
      for (int a = 1; a <= cells_; ++a) {
        const int low = a * stride_[normal == 0 ? 1 : 0] + b * stride_[normal == 2 ? 1 : 2];
        field[low] = sign * field[low + step];
        field[low + (cells_ + 1) * step] = sign * field[low + cells_ * step];
      }
    }
  }
}

void StamFluid::relax(Field& field, int axis, const Field& source, float coupling, float diagonal) const {
  const float inverse = 1 / diagonal;
  const int y = stride_[1], z = stride_[2];
  float* x = field.data();
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for_each_cell([&](int at, std::array<int, 3> /*cell*/) {
      x[at] =
          (source[at] + coupling * (x[at - 1] + x[at + 1] + x[at - y] + x[at + y] + x[at - z] + x[at + z])) * inverse;
    });
    fill_border(field, axis);
  }
}

void StamFluid::advect(int axis, float seconds) {
  const auto size = static_cast<float>(cells_);
  for_each_cell([&](int at, std::array<int, 3> cell) {
    std::array<float, 3> share{};
    const float* corner = old_[axis].data();
    for (int along = 0; along < 3; ++along) {
      const float from =
          std::clamp(static_cast<float>(cell[along]) - seconds * size * old_[along][at], 0.5f, size + 0.5f);
      const int whole = static_cast<int>(from);
      share[along] = from - static_cast<float>(whole);
      corner += whole * stride_[along];
    }
    const auto mix = [](float a, float b, float t) { return a + (b - a) * t; };
    const auto row = [&](const float* first) { return mix(first[0], first[1], share[0]); };
    const auto plane = [&](const float* first) { return mix(row(first), row(first + stride_[1]), share[1]); };
    velocity_[axis][at] = mix(plane(corner), plane(corner + stride_[2]), share[2]);
  });
  fill_border(velocity_[axis], axis);
}

void StamFluid::project() {
  Field &pressure = old_[0], &inflow = old_[1];
  std::ranges::fill(pressure, 0.0f);
  for_each_cell([&](int at, std::array<int, 3> /*cell*/) {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis)
      sum += velocity_[axis][at - stride_[axis]] - velocity_[axis][at + stride_[axis]];
    inflow[at] = sum / 2;
  });
  relax(pressure, kScalar, inflow, 1, 6);
  for (int axis = 0; axis < 3; ++axis) {
    for_each_cell([&](int at, std::array<int, 3> /*cell*/) {
      velocity_[axis][at] -= (pressure[at + stride_[axis]] - pressure[at - stride_[axis]]) / 2;
    });
    fill_border(velocity_[axis], axis);
  }
}

void StamFluid::step(float viscosity, float seconds) {
  const float spread = viscosity * seconds * static_cast<float>(cells_ * cells_);
  std::swap(velocity_, old_);
  for (int axis = 0; axis < 3; ++axis) relax(velocity_[axis], axis, old_[axis], spread, 1 + 6 * spread);
  project();
  std::swap(velocity_, old_);
  for (int axis = 0; axis < 3; ++axis) advect(axis, seconds);
  project();
}

double StamFluid::kinetic_energy() const {
  double sum = 0;
  for (const Field& component : velocity_) {
    for_each_cell([&](int at, std::array<int, 3> /*cell*/) { sum += component[at] * component[at]; });
  }
  return sum / 2 / cells_ / cells_ / cells_;
}

}  // namespace whorl::bench
