// How a flow moves a DyeGrid. It is sampled on a coarse lattice, since it is smooth where the dye is not.
#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/units.h"
#include "flows/arrays.h"
#include "materials/dye_kernels.h"

namespace whorl {
namespace {

/// The lattice is the same on any finer grid, so more rows give the same picture, sharper.
constexpr float kLatticeRows = 180;
constexpr int kMostNodes = 1024;
/// A flow that would need more pairs of steps than this, in one call of transport, is slowed.
constexpr int kMostStepPairs = 12;
constexpr std::size_t kRowsInBlock = 16;

/// Cells from one node of the lattice to the next.
float node_spacing(glm::ivec2 cells) {
  return std::max({1.0f, static_cast<float>(cells.y) / kLatticeRows, static_cast<float>(cells.x) / (kMostNodes - 2)});
}

/// The index of the first node at or past each far edge.
glm::ivec2 last_node(glm::ivec2 cells) { return glm::ceil(glm::vec2(cells) / node_spacing(cells)); }

/// The lattice's motion along the row that is `y` cells from the top edge.
BlendedRow motion_at(const Column<float>& motion, glm::ivec2 cells, std::ptrdiff_t stride, float y) {
  const float place = y / node_spacing(cells);
  const int above = std::min(static_cast<int>(place), last_node(cells).y - 1);
  return {&motion[above * stride], &motion[(above + 1) * stride], place - static_cast<float>(above)};
}

}  // namespace

/// `offsets` says where in a cell, along x, each of the two components is wanted.
void DyeGrid::sample_motion(BatchField velocity, Integrator integrator, float seconds, glm::vec2 offsets) {
  const glm::ivec2 last = last_node(cells_);
  const float spacing = node_spacing(cells_);
  // What a grid of another size left between the rows would count as motion.
  for (Column<float>& motion : motion_) motion.assign((last.y + 1) * stride_, 0);
  for (int c = 0; c < kMostChannels; ++c) next_[c].resize(channels_[c].size());
  parallel_for(last.y + 1, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    std::array<std::array<float, kMostNodes + kMaxLanes>, 2> nodes{};
    Batch points, mean;
    for (std::size_t y = begin; y < end; ++y) {
      points.y.fill(static_cast<float>(y) * spacing * cell_size_);
      for_each_batch(0, last.x + 1, [&](std::size_t first, std::size_t count) {
        for (std::size_t i = 0; i < padded(count); ++i)
          points.x[i] = static_cast<float>(first + i) * spacing * cell_size_;
        mean_velocity(integrator, velocity, {points.x.data(), points.y.data()}, count, seconds, mean);
        for (int axis = 0; axis < 2; ++axis) rescale(0, seconds / cell_size_, mean[axis], count, &nodes[axis][first]);
      });
      for (int axis = 0; axis < 2; ++axis) {
        stretch_row(nodes[axis].data(), last.x, offsets[axis] / spacing, 1 / spacing, cells_.x,
                    &motion_[axis][y * stride_]);
      }
    }
  });
}

void DyeGrid::take_next() {
  channels_.swap(next_);
  repeat_edges();
}

void DyeGrid::advect(BatchField velocity, float seconds, float kept) {
  // Only the long steps of a warm-up need RK4.
  sample_motion(velocity, seconds > 2 * kTickSeconds ? Integrator::kRk4 : Integrator::kMidpoint, -seconds,
                glm::vec2(0.5f));
  parallel_for(cells_.y, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const float middle = static_cast<float>(y) + 0.5f;
      advect_row(row_step(y, kept), motion_at(motion_[0], cells_, stride_, middle),
                 motion_at(motion_[1], cells_, stride_, middle));
    }
  });
  take_next();
  put_in_ *= kept;
}

// A cell's dye came from the place x + m(x), and from an area det(1 + grad m) times its own.
void DyeGrid::advect_openly(BatchField velocity, float seconds, float kept) {
  constexpr float kMostChange = 1.5f, kDensest = 40;
  advect(velocity, seconds, kept);
  const float spacing = node_spacing(cells_);
  parallel_for(cells_.y, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    std::array<float, kMostColumns + 1> factors;
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const float middle = static_cast<float>(y) + 0.5f;
      const BlendedRow dx = motion_at(motion_[0], cells_, stride_, middle),
                       dy = motion_at(motion_[1], cells_, stride_, middle);
      const auto at = [](const BlendedRow& row, int x) {
        return row.above[x] + (row.below[x] - row.above[x]) * row.share;
      };
      const float* densities = &channels_[0][index(0, y)];
      for (int x = 0; x < cells_.x; ++x) {
        const int left = std::min(x, cells_.x - 2);
        const float area = (1 + at(dx, left + 1) - at(dx, left)) * (1 + (dy.below[x] - dy.above[x]) / spacing) -
                           (dx.below[x] - dx.above[x]) / spacing * (at(dy, left + 1) - at(dy, left));
        const glm::vec2 from(static_cast<float>(x) + 0.5f + at(dx, x), middle + at(dy, x));
        const bool inside = from == glm::clamp(from, glm::vec2(0), glm::vec2(cells_));
        factors[x] = inside && densities[x] > 1e-12f
                         ? std::clamp(area, 1 / kMostChange, densities[x] < kDensest ? kMostChange : 1)
                         : 0;
      }
      for (int c = 0; c < channels(); ++c) {
        float* values = &channels_[c][index(0, y)];
        for (int x = 0; x < cells_.x; ++x) values[x] *= factors[x];
      }
    }
  });
  repeat_edges();
}

// One axis at a time, in the order x, y, y, x, in which the errors of taking them apart cancel (Strang 1968).
void DyeGrid::transport(BatchField velocity, float seconds, float kept) {
  sample_motion(velocity, Integrator::kEuler, seconds, {0, 0.5f});
  float fastest = 0;
  for (const Column<float>& motion : motion_) {
    // Neighbouring columns differ little.
    for (std::size_t i = 0; i < motion.size(); i += 4) fastest = std::max(fastest, std::abs(motion[i]));
  }
  const int pairs = 1 + static_cast<int>(std::min(fastest / (1.9f * kMostCourant), kMostStepPairs - 1.0f));
  for (int sweep = 0; sweep < 4 * pairs; ++sweep) {
    const int axis = (sweep + 1) / 2 % 2;
    parallel_for(cells_.y, 2 * kRowsInBlock, [&](std::size_t begin, std::size_t end) {
      for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
        const auto at = [&](float down) {
          return motion_at(motion_[axis], cells_, stride_, static_cast<float>(y) + down);
        };
        const BlendedRow low = at(axis == 0 ? 0.5f : 0);
        const BlendedRow high = axis == 0 ? BlendedRow{low.above + 1, low.below + 1, low.share} : at(1);
        transport_row(row_step(y, sweep == 0 ? kept : 1), axis, low, high, 0.5f / static_cast<float>(pairs));
      }
    });
    take_next();
  }
  put_in_ *= kept;
}

DyeRow DyeGrid::row_step(int y, float kept) {
  DyeRow row{.channels = channels(), .y = y, .cells = cells_, .stride = stride_, .kept = kept};
  for (int c = 0; c < channels(); ++c) {
    row.from[c] = &channels_[c][index(0, y)];
    row.to[c] = &next_[c][index(0, y)];
  }
  return row;
}

}  // namespace whorl
