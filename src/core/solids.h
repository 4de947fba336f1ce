#pragma once

namespace whorl {

/// The meshes and glass of a view.
struct Solids {
  [[nodiscard]] bool empty() const { return true; }
  void clear() {}
};

}  // namespace whorl
