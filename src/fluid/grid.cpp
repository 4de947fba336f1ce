#include "fluid/grid.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "fluid/layout.h"
#include "fluid/params.h"

namespace whorl::fluid {
namespace {

/// A face that is less open than this is closed. Its flux is so small that the pressure solve would not constrain it.
constexpr float kLeastArea = 0.02f;
/// A sticky wall is taken to be at least this far, in cells, from a face that moves.
constexpr float kLeastWallGap = 0.02f;
/// A very long box gets larger cells instead of more.
constexpr float kMostCellsAlong2d = 4 * kMostCells2d;

/// The share of a line on which a linear function with these ends is positive.
float positive_share(float a, float b) {
  if ((a > 0) == (b > 0)) return a > 0 ? 1 : 0;
  return std::max(a, b) / std::abs(a - b);
}

/// The same for a triangle.
float positive_share(float a, float b, float c) {
  const auto tip = [](float lone, float p, float q) {
    const float share = lone / (lone - p) * (lone / (lone - q));
    return lone > 0 ? share : 1 - share;
  };
  if ((a > 0) == (b > 0)) return (a > 0) == (c > 0) ? positive_share(a, b) : tip(c, a, b);
  return (a > 0) == (c > 0) ? tip(b, a, c) : tip(a, b, c);
}

}  // namespace

Layout::Layout(int axes, glm::ivec3 count) : dimensions(axes), cells(count) {
  const int row = static_cast<int>(padded(cells.x + 2 * kMargin));
  stride = {1, row, row * (cells.y + 2 * kMargin)};
}

// A spare vector at each end takes the loads that overshoot the first and last rows.
std::size_t Layout::lead() const { return kMaxLanes + index(all(kMargin)); }

std::size_t Layout::size() const {
  return 3 * kMaxLanes + static_cast<std::size_t>(stride.z) * (cells.z + 2 * all(kMargin).z);
}

std::size_t next_stagger() {
  static std::atomic<std::size_t> made{0};
  return made++ * 11 % 64;
}

void Grid::lay_out(const FluidDomain& box, int resolution) {
  domain = box;
  const glm::vec3 size = box.max - box.min;
  const bool flat = !(size.z > 0);
  const float longest = std::max({size.x, size.y, size.z});
  cell_size = std::max(size.y / static_cast<float>(resolution), longest / (flat ? kMostCellsAlong2d : kMostCells3d));
  glm::ivec3 cells = glm::max(glm::ivec3(glm::ceil(size / cell_size - 1e-3f)), 2);
  if (flat) cells.z = 1;
  layout = Layout(flat ? 2 : 3, cells);
  origin = box.min + (size - glm::vec3(cells) * cell_size) / 2.0f;
  if (flat) origin.z = 0;
}

void Grid::place_walls(WallFunction walls) {
  distance_.reset(layout, Wall{}.distance);
  sticky_.reset(layout);
  parallel_for_each_cell(layout.all(-1), layout.cells + layout.all(2), [&](glm::ivec3 corner) {
    const Wall wall = walls(origin + glm::vec3(corner) * cell_size);
    distance_[layout.index(corner)] = wall.distance;
    sticky_[layout.index(corner)] = wall.sticky;
  });
  volume = 0;
  for (int axis = 0; axis < layout.dimensions; ++axis) open_faces(axis);
  close_sides();
  stop_trapped_inflow();
  for (int axis = 0; axis < layout.dimensions; ++axis) weigh_friction(axis);
  find_runs();
}

bool Grid::wet(std::int32_t cell) const {
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    if (area[axis][cell] > 0 || area[axis][cell + layout.stride[axis]] > 0) return true;
  }
  return false;
}

// In order around the face. A flat grid's face is a line, and has each end twice.
std::array<std::int32_t, 4> Grid::corners(std::int32_t face, int axis) const {
  const std::int32_t along = layout.stride[(axis + 1) % layout.dimensions];
  const std::int32_t across = layout.dimensions == 3 ? layout.stride[(axis + 2) % 3] : 0;
  return {face, face + along, face + along + across, face + across};
}

Wall Grid::wall_at(std::int32_t face, int axis) const {
  const auto [a, b, c, d] = corners(face, axis);
  const auto deeper = [this](std::int32_t p, std::int32_t q) { return distance_[q] < distance_[p] ? q : p; };
  return {.distance = (distance_[a] + distance_[b] + distance_[c] + distance_[d]) / 4,
          .sticky = sticky_[deeper(deeper(a, b), deeper(c, d))] != 0};
}

void Grid::open_faces(int axis) {
  area[axis].reset(layout);
  parallel_for_each_cell({0, 0, 0}, layout.cells + unit(axis), [&](glm::ivec3 cell) {
    const std::array<std::int32_t, 4> at = corners(layout.index(cell), axis);
    const float a = distance_[at[0]], b = distance_[at[1]], c = distance_[at[2]], d = distance_[at[3]];
    float share = positive_share(a, b);
    if (layout.dimensions == 3 && (std::min({a, b, c, d}) > 0) != (std::max({a, b, c, d}) > 0)) {
      const float middle = (a + b + c + d) / 4;
      share = (positive_share(a, b, middle) + positive_share(b, c, middle) + positive_share(c, d, middle) +
               positive_share(d, a, middle)) /
              4;
    }
    area[axis][at[0]] = share >= kLeastArea ? share : 0;
  });
  for_each_cell({0, 0, 0}, layout.cells,
                [&](glm::ivec3 cell) { volume += double{area[axis][layout.index(cell)]} / layout.dimensions; });
}

void Grid::close_sides() {
  side_faces.clear();
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    for (const bool high : {false, true}) {
      const Side& edge = side(axis, high);
      const bool flows = edge.kind == Side::Kind::kInflow || edge.kind == Side::Kind::kOpen;
      glm::ivec3 first(0), last = layout.cells;
      first[axis] = high ? layout.cells[axis] : 0;
      last[axis] = first[axis] + 1;
      for_each_cell(first, last, [&](glm::ivec3 cell) {
        const std::int32_t face = layout.index(cell);
        if (area[axis][face] == 0) return;
        side_faces.push_back({.kind = edge.kind,
                              .axis = axis,
                              .inward = high ? -1 : 1,
                              .face = face,
                              .cell = high ? face - layout.stride[axis] : face,
                              .area = area[axis][face],
                              .velocity = flows ? edge.velocity[axis] : 0});
        if (edge.kind != Side::Kind::kOpen) area[axis][face] = 0;
      });
    }
  }
}

// Fluid blown into a pocket with no way out would have to be compressed, and no pressure could solve that.
void Grid::stop_trapped_inflow() {
  const auto blows = [](const SideFace& face) { return face.kind == Side::Kind::kInflow; };
  if (std::ranges::none_of(side_faces, blows)) return;
  drained_.reset(layout);
  frontier_.clear();
  const auto reach = [&](std::int32_t cell) {
    if (!std::exchange(drained_[cell], 1)) frontier_.push_back(cell);
  };
  for (const SideFace& face : side_faces) {
    if (face.kind == Side::Kind::kOpen) reach(face.cell);
  }
  while (!frontier_.empty()) {
    const std::int32_t cell = frontier_.back();
    frontier_.pop_back();
    for (int axis = 0; axis < layout.dimensions; ++axis) {
      if (area[axis][cell] > 0) reach(cell - layout.stride[axis]);
      if (area[axis][cell + layout.stride[axis]] > 0) reach(cell + layout.stride[axis]);
    }
  }
  for (SideFace& face : side_faces) {
    if (!blows(face) || drained_[face.cell]) continue;
    face.kind = Side::Kind::kSticky;
    face.velocity = 0;
  }
}

// The viscous stencil puts a no-slip wall at its true distance (Gibou, Fedkiw, Cheng and Kang 2002). Snapped to the
// nearest face it would be up to a cell out, and a spinning globe would slow 4% too soon. A free-slip wall is left out.
void Grid::weigh_friction(int axis) {
  const auto at_rest = [](const Wall& wall) { return wall.sticky && wall.distance <= 0; };
  friction[axis].reset(layout);
  drags[axis].clear();
  for_each_cell({0, 0, 0}, layout.cells + unit(axis), [&](glm::ivec3 cell) {
    const std::int32_t face = layout.index(cell);
    if (area[axis][face] == 0) return;
    const Wall here = wall_at(face, axis);
    if (at_rest(here)) return;
    const bool near_solid = here.distance < 2 * cell_size;
    float sum = 0;
    for (int direction = 0; direction < 2 * layout.dimensions; ++direction) {
      const int along = direction / 2, step = direction % 2 * 2 - 1;
      const std::int32_t next = face + step * layout.stride[along];
      const int place = cell[along] + step;
      if (const Wall there = near_solid ? wall_at(next, axis) : here; at_rest(there)) {
        sum += 1 / std::max(positive_share(here.distance, there.distance), kLeastWallGap);
      } else if (area[axis][next] > 0 || (along == axis && (place == 0 || place == layout.cells[axis]))) {
        sum += 1;
      } else if (along != axis && (place < 0 || place == layout.cells[along]) && grips(along, step > 0)) {
        sum += 2;
        drags[axis].push_back({face, 2 * side(along, step > 0).velocity[axis]});
      }
    }
    friction[axis][face] = std::max(sum, 1e-6f);
  });
  for (const SideFace& face : side_faces) {
    const std::int32_t within = face.face + face.inward * layout.stride[axis];
    if (face.axis == axis && face.kind == Side::Kind::kInflow && friction[axis][within] > 0) {
      drags[axis].push_back({within, face.velocity});
    }
  }
}

void Grid::find_runs() {
  runs.clear();
  const glm::ivec3 last = layout.cells + layout.all(1);
  for_each_cell(layout.all(-1), {0, last.y, last.z}, [&](glm::ivec3 first) {
    const std::int32_t row = layout.index(first) - first.x;
    int end = last.x;
    while (first.x < end && !wet(row + first.x)) ++first.x;
    while (first.x < end && !wet(row + end - 1)) --end;
    if (first.x == end) return;
    const int length = static_cast<int>(padded(end - first.x));
    first.x = std::min(first.x, layout.stride.y - Layout::kMargin - length);
    runs.push_back({.first = first, .begin = row + first.x, .end = row + first.x + length});
  });
}

}  // namespace whorl::fluid
