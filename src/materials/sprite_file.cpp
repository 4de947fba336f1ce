#include "materials/sprite_file.h"

#include "formats/files.h"
#include "formats/png.h"
#include "materials/sprite_picture.h"
#include "shaders/constants.h"

namespace whorl {
namespace {

FileRef sprite_afresh(const FileRef& file) {
  const std::string name = std::filesystem::path(file.name()).replace_extension(".png").string();
  return file.rewritten(name, encode_png(sprite_pixels(*bytes_of(file, kMaxPngBytes), file.path())));
}

}  // namespace

void SpriteFile::declare(ParamTable& table) {
  table.add_path("sprite.file", file_, {".png", ".svg"})
      .saved_afresh(sprite_afresh)
      .label("Picture")
      .draws_only()
      .help(
          "An SVG, or a PNG of up to 4096 pixels a side, to draw for each particle. Empty keeps the mode's own "
          "sprite.");
  table.add("sprite.tint", tint_)
      .draws_only()
      .range(0, 1)
      .shown_if([this] { return !file_.empty(); })
      .help("How far the palette colours the picture.");
}

void SpriteFile::load() {
  const auto decode = [this] { return decode_sprite(*bytes_of(file_, kMaxPngBytes), file_.path()); };
  image_ = file_.empty() ? nullptr : file_.decoded<Image>("sprite", decode);
}

LayerStyle SpriteFile::restyle(LayerStyle own) const {
  if (!image_) return own;
  return {.shape = "image", .soft = false, .constants = pack(shader::Image{tint_}), .texture = image_};
}

}  // namespace whorl
