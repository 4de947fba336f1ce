#pragma once

#include "core/draw_list.h"
#include "flows/formula_params.h"

namespace whorl {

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

/// A formula's axes through its origin, or along the edge if that is out of sight, with numbered ticks.
void add_axes(const Graph& graph, const Box& world, const Look& look, View& view);

}  // namespace whorl
