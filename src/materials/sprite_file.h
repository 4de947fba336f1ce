#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/draw_list.h"
#include "core/image.h"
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

/// A user's PNG or SVG as the texture of the sprite shape "image": centred on a square, as sprites are, and
/// premultiplied in linear light before it is encoded as sRGB, so that filtering neither dims it nor leaves a dark
/// fringe. An opaque picture with a black border is light on black, and its black becomes clear. Throws InputError.
Image decode_sprite(std::string_view bytes, const std::string& name);

/// Its pixels as they stand, with no colour under the clear ones. They decode to the same texture.
Image sprite_pixels(std::string_view bytes, const std::string& name);

/// From straight sRGB to the premultiplied form of such a texture.
void premultiply_light(Image& picture);

}  // namespace whorl
