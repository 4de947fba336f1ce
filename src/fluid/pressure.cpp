// Builds the multigrid levels. pressure_kernels.cpp solves on them.
#include "fluid/pressure.h"

#include <algorithm>
#include <glm/common.hpp>

namespace whorl::fluid {
namespace {

constexpr int kCoarsestCells = 2;

template <typename Pair>
auto& of_cell(Pair& arrays, const Layout& layout, glm::ivec3 cell) {
  return arrays[(cell.x + cell.y + cell.z) & 1][layout.index(cell) >> 1];
}

/// Between the centres on either side of a face. Beyond the box, the side itself stands for the centre.
float centre_gap(const Column<float>& edges, int face) {
  return (edges[std::min<std::size_t>(face + 1, edges.size() - 1)] - edges[std::max(face - 1, 0)]) / 2;
}

Layout coarser(const Layout& layout) { return {layout.dimensions, (layout.cells + 1) / 2}; }

void allocate(Level& level, const Layout& layout) {
  level.layout = layout;
  for (const int colour : {kRed, kBlack}) {
    for (int axis = 0; axis < layout.dimensions; ++axis) level.conductance[axis][colour].reset(layout, 0, 2);
    for (Coloured* arrays : {&level.inverse, &level.source, &level.value}) (*arrays)[colour].reset(layout, 0, 2);
  }
}

void build_finest(Level& level, const Layout& layout, const Arrays& area) {
  allocate(level, layout);
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    level.edges[axis].clear();
    for (int face = 0; face <= layout.cells[axis]; ++face) level.edges[axis].push_back(static_cast<float>(face));
    parallel_for_each_cell({0, 0, 0}, layout.cells + unit(axis), [&](glm::ivec3 cell) {
      of_cell(level.conductance[axis], layout, cell) =
          area[axis][layout.index(cell)] / centre_gap(level.edges[axis], cell[axis]);
    });
  }
}

// A coarse face is open by as much as the fine faces in it, so every level sees the true walls (Weber, Mueller-Roemer,
// Stork and Fellner 2015).
void build_coarser(Level& level, const Level& fine) {
  const Layout layout = coarser(fine.layout);
  allocate(level, layout);
  level.restricted.reset(layout);
  level.correction.reset(layout);
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    const auto fine_face = [&](int face) { return std::min(2 * face, fine.layout.cells[axis]); };
    level.edges[axis].clear();
    for (int face = 0; face <= layout.cells[axis]; ++face) {
      level.edges[axis].push_back(fine.edges[axis][fine_face(face)]);
    }
    parallel_for_each_cell({0, 0, 0}, layout.cells + unit(axis), [&](glm::ivec3 cell) {
      glm::ivec3 low = 2 * cell, high = glm::min(low + 2, fine.layout.cells);
      low[axis] = fine_face(cell[axis]);
      high[axis] = low[axis] + 1;
      float sum = 0;
      for_each_cell(low, high, [&](glm::ivec3 child) { sum += of_cell(fine.conductance[axis], fine.layout, child); });
      of_cell(level.conductance[axis], layout, cell) =
          sum * centre_gap(fine.edges[axis], low[axis]) / centre_gap(level.edges[axis], cell[axis]);
    });
  }
}

void invert_diagonal(Level& level) {
  const Layout& layout = level.layout;
  parallel_for_each_cell({0, 0, 0}, layout.cells, [&](glm::ivec3 cell) {
    float sum = 0;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
      sum +=
          of_cell(level.conductance[axis], layout, cell) + of_cell(level.conductance[axis], layout, cell + unit(axis));
    }
    of_cell(level.inverse, layout, cell) = sum > 0 ? 1 / sum : 0;
  });
}

void find_bundles(Level& level) {
  const Layout& layout = level.layout;
  const Layout parents = coarser(layout);
  level.bundles.clear();
  for_each_cell({0, 0, 0}, {1, parents.cells.y, parents.cells.z}, [&](glm::ivec3 row) {
    int begin = parents.cells.x, end = 0;
    const glm::ivec3 high = glm::min(2 * row + glm::ivec3(layout.cells.x, 2, 2), layout.cells);
    for_each_cell(2 * row, high, [&](glm::ivec3 cell) {
      if (of_cell(level.inverse, layout, cell) == 0) return;
      begin = std::min(begin, cell.x / 2);
      end = std::max(end, cell.x / 2 + 1);
    });
    if (begin >= end) return;
    const int length = (end - begin + Bundle::kWidth - 1) / Bundle::kWidth * Bundle::kWidth;
    row.x = std::min(begin, (layout.stride.y - Layout::kMargin) / 2 - length);
    const std::int32_t first = layout.index(2 * row) / 2;
    level.bundles.push_back({.begin = first, .end = first + length, .parent = parents.index(row)});
  });
}

bool has_open_side(const Layout& layout, const Arrays& area) {
  bool open = false;
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    glm::ivec3 side = layout.cells;
    side[axis] = 1;
    for_each_cell({0, 0, 0}, side, [&](glm::ivec3 cell) {
      const std::int32_t low = layout.index(cell);
      open = open || area[axis][low] > 0 || area[axis][low + layout.cells[axis] * layout.stride[axis]] > 0;
    });
  }
  return open;
}

}  // namespace

void PressureSolver::build(const Layout& layout, const Arrays& area) {
  std::size_t count = 2;
  for (int cells = std::max({layout.cells.x, layout.cells.y, layout.cells.z}); cells > 2 * kCoarsestCells; ++count) {
    cells = (cells + 1) / 2;
  }
  Column<Level>& levels = state_.levels;
  levels.resize(count);
  build_finest(levels[0], layout, area);
  for (std::size_t i = 1; i < count; ++i) build_coarser(levels[i], levels[i - 1]);
  for (Level& level : levels) {
    invert_diagonal(level);
    find_bundles(level);
  }
  const float* blacks = levels[0].inverse[kBlack].data();
  const auto solved =
      std::count_if(blacks, blacks + layout.index(layout.cells - 1) / 2 + 1, [](float inverse) { return inverse > 0; });
  state_.mean_weight = solved == 0 || has_open_side(layout, area) ? 0 : 1 / static_cast<double>(solved);
  state_.residual.reset(layout, 0, 2);
  state_.direction.reset(layout, 0, 2);
  forget();
}

void PressureSolver::forget() { state_.solution.reset(state_.levels[0].layout, 0, 2); }

}  // namespace whorl::fluid
