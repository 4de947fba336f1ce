#pragma once

#include <vector>

#include "core/draw_list.h"
#include "flows/formula_params.h"
#include "modes/mode.h"

namespace whorl {

/// Draws arrows, heat maps and vortices over any mode, from its velocity samples alone. In 3D it shows a slice,
/// or lies on the mode's Ground.
class Overlays {
 public:
  void describe(Mode& mode, DrawList& list);

 private:
  struct Slice;

  void add_map(Mode& mode, const Slice& slice, DrawList& list);
  void add_arrows(Mode& mode, const Slice& slice, DrawList& list);
  void add_vortices(Mode& mode, const Slice& slice, DrawList& list);

  std::vector<Ray> rays_;
  std::vector<Ground::Spot> spots_;
  std::vector<glm::vec3> points_, velocities_;
  std::vector<float> values_;
  Contents contents_;
};

/// Two layers of lines over everything: a dark edge, and then the line itself, so that it shows on any picture.
class Pencil {
 public:
  /// `colour` is linear light, and `radius` in the world's units.
  Pencil(View& view, const Look& look, glm::vec3 colour, float radius);
  void line(glm::vec3 from, glm::vec3 to, float alpha = 1);

 private:
  Layer &edge_, &core_;
  float radius_;
};

}  // namespace whorl
