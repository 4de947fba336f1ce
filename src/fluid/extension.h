#pragma once

#include "core/column.h"
#include "fluid/grid.h"

namespace whorl::fluid {

/// Extrapolates the velocity a few faces into solids and past the sides, where interpolation reads it.
class Extension {
 public:
  static constexpr int kLayers = 3;

  void build(const Grid& grid);

  /// Gives each closed face the mean of its neighbours nearer the fluid, which makes no new extremes.
  void extend(int axis, Array& velocity, int layers = kLayers) const;

  /// After extend(), shifts those faces until the cells along the walls have no divergence either (Rasmussen et al.
  /// 2004). That takes the flow through a wall from first order in the cell size to second, so tracers do not pile up
  /// on it. It can make new extremes, so the fluid does not advect itself by it.
  void balance(const Layout& layout, Arrays& velocity) const;

 private:
  /// Its value is bias + weight · the sum of its sources; a source that is not needed is zero_index_.
  struct Ghost {
    std::int32_t face = 0;
    std::array<std::int32_t, 3> sources{};
    float weight = 0, bias = 0;
  };
  struct WallCell {
    std::int32_t cell = 0;
    /// A bit for each face that leads away from the fluid, in the order of FluidDomain::sides.
    std::uint32_t outlets = 0;
  };
  static constexpr int kCellLayers = 2;
  static constexpr std::uint8_t kUnreached = 255;

  void find_ghosts(const Grid& grid, int axis, int layer);
  void find_wall_cells(const Grid& grid, int layer);

  /// Layer 0 is the faces that a side of the box holds to one value.
  std::array<std::array<Column<Ghost>, kLayers + 1>, 3> ghosts_;
  std::array<Column<WallCell>, kCellLayers> wall_cells_;
  std::array<Cells<std::uint8_t>, 3> face_layer_;
  Cells<std::uint8_t> cell_layer_;
  /// An index in the spare room before the first row, where every array stays zero.
  std::int32_t zero_index_ = 0;
};

}  // namespace whorl::fluid
