#pragma once

#include <memory>
#include <string>

#include "core/draw_list.h"
#include "core/params.h"

namespace whorl {

/// A user's PNG in place of a mode's own sprite.
class SpriteFile {
 public:
  /// Adds `sprite.file` and `sprite.tint`.
  void declare(ParamTable& table);
  /// Reads the file if it has not been read, and may throw InputError.
  void load();
  [[nodiscard]] bool shown() const { return image_ != nullptr; }
  /// The mode's own style, with the picture as its shape if there is one.
  [[nodiscard]] LayerStyle restyle(LayerStyle own) const;

 private:
  FileRef file_;
  float tint_ = 0;
  std::shared_ptr<const Image> image_;
};

}  // namespace whorl
