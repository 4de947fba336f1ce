#pragma once

#include "core/column.h"
#include "fluid/domain.h"
#include "fluid/layout.h"

namespace whorl::fluid {

/// The stretch of one row that holds fluid, lengthened to a multiple of kMaxLanes. Kernels visit nothing else, which
/// spares them nearly half of a globe's box.
struct Run {
  glm::ivec3 first{0};
  std::int32_t begin = 0, end = 0;
};

/// A face on a side of the box, where no solid covers it.
struct SideFace {
  Side::Kind kind = Side::Kind::kSlip;
  int axis = 0;
  /// 1 on a low side and -1 on a high one.
  int inward = 1;
  std::int32_t face = 0;
  /// The cell within.
  std::int32_t cell = 0;
  float area = 0;
  /// Along the axis: that of an inflow, or of what flows back through an open side.
  float velocity = 0;
};

/// What a moving wall adds to the viscous stencil of a face.
struct WallDrag {
  std::int32_t face = 0;
  float velocity = 0;
};

/// The shape of a fluid: its cells, and how much of each face is open (Batty, Bertails and Bridson 2007).
class Grid {
 public:
  /// Chooses the cells for a domain.
  void lay_out(const FluidDomain& box, int resolution);
  void place_walls(WallFunction walls);

  [[nodiscard]] glm::vec3 face_centre(glm::ivec3 cell, int axis) const {
    return origin + (glm::vec3(cell) + 0.5f * glm::vec3(layout.all(1) - unit(axis))) * cell_size;
  }
  [[nodiscard]] const Side& side(int axis, bool high) const { return domain.sides[2 * axis + high]; }
  /// Whether the side is no-slip: the fluid beside it has the side's velocity.
  [[nodiscard]] bool grips(int axis, bool high) const {
    return side(axis, high).kind == Side::Kind::kSticky || side(axis, high).kind == Side::Kind::kInflow;
  }
  /// Whether any face of the cell is open.
  [[nodiscard]] bool wet(std::int32_t cell) const;
  /// The solid nearest to a face's centre.
  [[nodiscard]] Wall wall_at(std::int32_t face, int axis) const;

  FluidDomain domain;
  Layout layout;
  glm::vec3 origin{0};
  float cell_size = 1;

  /// The open share of each face. It is 0 wherever the pressure may not change the velocity.
  Arrays area;
  /// The diagonal of each face's viscous stencil, or 0 for a face at rest.
  Arrays friction;
  std::array<Column<WallDrag>, 3> drags;
  Column<SideFace> side_faces;
  Column<Run> runs;
  /// In cells.
  double volume = 0;

 private:
  [[nodiscard]] std::array<std::int32_t, 4> corners(std::int32_t face, int axis) const;
  void open_faces(int axis);
  void close_sides();
  void stop_trapped_inflow();
  void weigh_friction(int axis);
  void find_runs();

  // At the cells' corners.
  Array distance_;
  Cells<std::uint8_t> sticky_;
  // For the flood fill from the open sides.
  Cells<std::uint8_t> drained_;
  Column<std::int32_t> frontier_;
};

}  // namespace whorl::fluid
