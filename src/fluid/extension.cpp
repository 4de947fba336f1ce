#include "fluid/extension.h"

#include <bit>

namespace whorl::fluid {
namespace {

constexpr std::size_t kGhostBlock = 4096;

}  // namespace

void Extension::build(const Grid& grid) {
  const Layout& layout = grid.layout;
  zero_index_ = -static_cast<std::int32_t>(layout.lead());
  cell_layer_.reset(layout, kUnreached);
  for_each_cell({0, 0, 0}, layout.cells, [&](glm::ivec3 cell) {
    if (grid.wet(layout.index(cell))) cell_layer_[layout.index(cell)] = 0;
  });
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    face_layer_[axis].reset(layout, kUnreached);
    for_each_cell({0, 0, 0}, layout.cells + unit(axis), [&](glm::ivec3 cell) {
      if (grid.area[axis][layout.index(cell)] > 0) face_layer_[axis][layout.index(cell)] = 0;
    });
    ghosts_[axis][0].clear();
    for (const SideFace& side : grid.side_faces) {
      if (side.axis != axis || side.kind == Side::Kind::kOpen) continue;
      ghosts_[axis][0].push_back(
          {.face = side.face, .sources = {zero_index_, zero_index_, zero_index_}, .bias = side.velocity});
      face_layer_[axis][side.face] = 0;
    }
    for (int layer = 1; layer <= kLayers; ++layer) find_ghosts(grid, axis, layer);
  }
  for (int layer = 0; layer < kCellLayers; ++layer) find_wall_cells(grid, layer);
}

void Extension::find_ghosts(const Grid& grid, int axis, int layer) {
  const Layout& layout = grid.layout;
  Cells<std::uint8_t>& layers = face_layer_[axis];
  ghosts_[axis][layer].clear();
  for_each_cell(layout.all(-1), layout.cells + layout.all(1) + unit(axis), [&](glm::ivec3 cell) {
    const std::int32_t face = layout.index(cell);
    if (layers[face] != kUnreached) return;
    Ghost ghost{.face = face, .sources = {zero_index_, zero_index_, zero_index_}};
    int sources = 0, gripped = -1;
    for (int along = 0; along < layout.dimensions; ++along) {
      const bool from_below = layers[face - layout.stride[along]] < layer;
      if (!from_below && (cell[along] > layout.cells[along] || layers[face + layout.stride[along]] >= layer)) continue;
      ghost.sources[along] = face + (from_below ? -1 : 1) * layout.stride[along];
      ++sources;
      if (along != axis && !layout.holds(cell, along) && grid.grips(along, from_below)) gripped = along;
    }
    if (sources == 0) return;
    if (gripped >= 0) {
      // The mirror image, so that the side's own velocity is found half way.
      ghost.sources = {ghost.sources[gripped], zero_index_, zero_index_};
      ghost.weight = -1;
      ghost.bias = 2 * grid.side(gripped, cell[gripped] > 0).velocity[axis];
    } else if (const Wall wall = grid.wall_at(face, axis); !wall.sticky || wall.distance > 0) {
      ghost.weight = 1 / static_cast<float>(sources);
    }
    ghosts_[axis][layer].push_back(ghost);
    layers[face] = static_cast<std::uint8_t>(layer);
  });
}

void Extension::find_wall_cells(const Grid& grid, int layer) {
  const Layout& layout = grid.layout;
  wall_cells_[layer].clear();
  for_each_cell(layout.all(-1), layout.cells + layout.all(1), [&](glm::ivec3 cell) {
    const std::int32_t at = layout.index(cell);
    if (cell_layer_[at] != layer) return;
    std::uint32_t outlets = 0;
    for (int direction = 0; direction < 2 * layout.dimensions; ++direction) {
      const int axis = direction / 2, high = direction % 2;
      std::uint8_t& next = cell_layer_[at + (2 * high - 1) * layout.stride[axis]];
      if (next <= layer) continue;
      next = static_cast<std::uint8_t>(layer + 1);
      const int depth = face_layer_[axis][at + high * layout.stride[axis]];
      const bool in_side = !layout.holds(cell) && cell[axis] == (high ? layout.cells[axis] - 1 : 0);
      if (depth != 0 && depth != kUnreached && !in_side) outlets |= 1U << direction;
    }
    if (outlets != 0) wall_cells_[layer].push_back({at, outlets});
  });
}

void Extension::extend(int axis, Array& velocity, int layers) const {
  for (int layer = 0; layer <= layers; ++layer) {
    const Column<Ghost>& ghosts = ghosts_[axis][layer];
    parallel_for(ghosts.size(), kGhostBlock, [&ghosts, u = velocity.data()](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const Ghost& ghost = ghosts[i];
        u[ghost.face] = ghost.bias + ghost.weight * (u[ghost.sources[0]] + u[ghost.sources[1]] + u[ghost.sources[2]]);
      }
    });
  }
}

void Extension::balance(const Layout& layout, Arrays& velocity) const {
  // Pointers to the faces of cell 0, so that faces[direction][cell] is that face of any cell.
  std::array<float*, 6> faces{};
  for (int direction = 0; direction < 2 * layout.dimensions; ++direction) {
    faces[direction] = velocity[direction / 2].data() + direction % 2 * layout.stride[direction / 2];
  }
  for (const Column<WallCell>& cells : wall_cells_) {
    parallel_for(cells.size(), kGhostBlock, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const auto [cell, outlets] = cells[i];
        float outflow = (faces[1][cell] - faces[0][cell]) + (faces[3][cell] - faces[2][cell]);
        if (layout.dimensions == 3) outflow += faces[5][cell] - faces[4][cell];
        const float share = outflow / static_cast<float>(std::popcount(outlets));
        for (std::uint32_t left = outlets; left != 0; left &= left - 1) {
          const int direction = std::countr_zero(left);
          faces[direction][cell] += direction % 2 == 0 ? share : -share;
        }
      }
    });
  }
}

}  // namespace whorl::fluid
