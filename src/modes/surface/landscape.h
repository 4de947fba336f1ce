#pragma once

#include <memory>
#include <vector>

#include "core/draw_list.h"
#include "modes/surface/terrain.h"

namespace whorl::surface {

/// The picture of the terrain: its mesh, the haze around it and the stars behind.
class Landscape {
 public:
  /// The terrain has changed with time, though its parameters have not.
  void mark_stale() { mesh_.reset(); }
  void describe(const Terrain& terrain, const Params& params, View& view, bool ink);

 private:
  /// One that no draw list holds any longer, so that land which changes every tick allocates nothing.
  std::shared_ptr<Mesh> spare_mesh();

  std::vector<std::shared_ptr<Mesh>> meshes_;
  std::shared_ptr<const Mesh> mesh_;
  LandParams built_land_;
  MeshParams built_mesh_;
  std::vector<Sprite> stars_;
};

}  // namespace whorl::surface
