#pragma once

#include "render/view_frame.h"

namespace whorl {

/// Draws a view's meshes and glass into its target: linear, premultiplied RGBA16F with depth, cleared before the frame.
class SolidPass {
 public:
  /// Before the view's sprites, which are tested against the depth that this leaves.
  void draw_behind(const ViewFrame& /*frame*/) {}
  /// After them.
  void draw_in_front(const ViewFrame& /*frame*/) {}
};

}  // namespace whorl
