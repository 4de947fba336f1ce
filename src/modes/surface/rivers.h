#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <utility>
#include <vector>

#include "core/draw_list.h"
#include "modes/surface/terrain.h"

namespace whorl::surface {

/// Where rain goes on a square grid of heights, stored row by row. Water leaves at the edge, and at the sea.
class Drainage {
 public:
  /// Land below `sea` is an outlet, over which the water stands `tide` higher.
  void find(std::span<const float> heights, int side, float sea, float tide = 0);
  /// Lowers the heights as the rivers would, by at most `depth`, into valleys whose sides rise by `bank` a cell.
  void cut_valleys(std::span<float> heights, float depth, float bank);

  [[nodiscard]] glm::ivec2 place(int cell) const { return {cell % side_, cell / side_}; }

  /// The height of the water that stands in a hollow, and of the land elsewhere.
  std::vector<float> level;
  /// The neighbour that each cell drains to, or the cell itself where water leaves.
  std::vector<int> below;
  /// The share of all the rain that passes through each cell.
  std::vector<float> flow;
  /// Every cell, after the one that it drains to.
  std::vector<int> order;

 private:
  enum class Visit : std::uint8_t { kNone, kWaiting, kDone };

  int side_ = 0;
  std::vector<Visit> visits_;
  std::vector<std::pair<float, int>> waiting_;
  std::vector<float> cut_;
};

/// The plane as a landscape: the valleys, lakes and rivers that its rain would make. It is a part of the picture, and
/// changes no particle.
class Rivers {
 public:
  /// Reworks the plane's mesh for shaders/solids/valleys.glsl.
  void shape(const Terrain& terrain, const MeshParams& params, Mesh& mesh);
  [[nodiscard]] Material material(const PictureParams& picture) const;
  /// Adds the flecks of foam that ride down the rivers, and the glints on the lakes.
  void paint_foam(std::int64_t tick, View& view) const;

 private:
  void erode(float range);
  void trace_courses(float width);
  void mark_banks(std::span<Vertex> grid);
  void light(float sun, float range, std::span<Vertex> grid);
  void blur(std::vector<float>& field, int passes);
  [[nodiscard]] float depth_at(int cell) const { return drainage_.level[cell] - heights_[cell] - shallows_; }

  /// A cell of the grid through which a river runs. Both are in cells.
  struct Course {
    glm::vec2 middle{0};
    float half_width = 0;
  };

  int side_ = 0;
  float sea_ = 0, summit_ = 0;
  /// Water that would stand less deep than this has silted up into a meadow.
  float shallows_ = 0;
  Drainage drainage_;
  /// Of the land under any lake, and of what is seen.
  std::vector<float> heights_, surface_;
  std::vector<float> smooth_, scratch_;
  std::vector<Course> courses_;
  /// The cells that have a river, and for each cell the neighbour that brings it the most water.
  std::vector<int> wet_, above_;
};

}  // namespace whorl::surface
