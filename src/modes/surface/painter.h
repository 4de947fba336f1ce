#pragma once

#include <memory>
#include <vector>

#include "modes/surface/rivers.h"
#include "modes/surface/state.h"

namespace whorl::surface {

/// Draws the land's mesh, the haze around it, the stars behind, and the particles with their trails.
class Painter {
 public:
  Painter(const Params& params, const State& state, const Staging& staging)
      : params_(params), state_(state), staging_(staging) {}

  void paint(DrawList& list);

 private:
  /// A mesh that no draw list holds any longer, so that land which changes every tick allocates nothing.
  std::shared_ptr<Mesh> spare_mesh();
  void paint_land(View& view, bool ink);
  void paint_particles(View& view) const;
  void breathe(View& view) const;

  const Params& params_;
  const State& state_;
  const Staging& staging_;
  std::vector<std::shared_ptr<Mesh>> meshes_;
  /// The land's mesh, and all that it was built from.
  std::shared_ptr<const Mesh> mesh_;
  std::tuple<LandParams, MeshParams, NoiseMoment> built_from_;
  std::vector<Sprite> stars_;
  Rivers rivers_;
};

}  // namespace whorl::surface
