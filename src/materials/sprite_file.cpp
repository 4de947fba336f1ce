#include "materials/sprite_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "core/colour.h"
#include "formats/files.h"
#include "formats/photo.h"
#include "formats/png.h"
#include "shaders/constants.h"

namespace whorl {
namespace {

FileRef sprite_afresh(const FileRef& file) {
  const std::string name = std::filesystem::path(file.name()).replace_extension(".png").string();
  return file.rewritten(name, encode_png(sprite_pixels(*bytes_of(file, kMaxPngBytes), file.path())));
}

constexpr int kLargestSprite = 4096;
/// A border up to this level is black, as it is in a picture that was once a JPEG.
constexpr int kBrightestBlack = 12;
/// The share of the border that must be black. The rest allows for the rays of a star.
constexpr double kBlackBorderShare = 0.9;

int brightest_channel(const std::uint8_t* pixel) { return std::max({pixel[0], pixel[1], pixel[2]}); }

float light_of(int level) { return Colour{static_cast<std::uint32_t>(level)}.linear().b; }

/// The level of its black, if the picture is opaque, and shows something on a black ground.
std::optional<int> black_ground(const Image& picture) {
  const auto [width, height] = picture.size;
  std::vector<int> border;
  int brightest = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::uint8_t* pixel = picture.pixel(x, y);
      if (pixel[3] != 255) return std::nullopt;
      brightest = std::max(brightest, brightest_channel(pixel));
      if (x == 0 || y == 0 || x == width - 1 || y == height - 1) border.push_back(brightest_channel(pixel));
    }
  }
  std::ranges::sort(border);
  const int black = border[static_cast<std::size_t>(kBlackBorderShare * static_cast<double>(border.size()))];
  return black <= kBrightestBlack && brightest > kBrightestBlack ? std::optional(black) : std::nullopt;
}

/// Light on black is premultiplied already. It gets the least alpha that holds its brightest channel, so over black it
/// looks as it did, and it never darkens what lies behind.
void clear_black(Image& picture, int black) {
  std::array<std::uint8_t, 256> alphas{};
  for (int level = black + 1; level < 256; ++level) {
    alphas[level] = static_cast<std::uint8_t>(std::min(std::ceil(255 * light_of(level)), 255.0f));
  }
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
    std::uint8_t* pixel = &picture.rgba[at];
    pixel[3] = alphas[brightest_channel(pixel)];
    if (pixel[3] == 0) std::fill_n(pixel, 3, 0);
  }
}

Image centred_on_square(const Image& picture) {
  const auto [width, height] = picture.size;
  const int side = std::max(width, height);
  Image square({side, side});
  for (int y = 0; y < height; ++y) {
    std::copy_n(picture.pixel(0, y), 4 * width, square.pixel((side - width) / 2, y + (side - height) / 2));
  }
  return square;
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

void premultiply_light(Image& picture) {
  // For each alpha, each level's product.
  std::vector<std::array<std::uint8_t, 256>> products(256);
  for (int level = 0; level < 256; ++level) {
    const glm::vec3 light(light_of(level) / 255);
    for (int alpha = 0; alpha < 256; ++alpha) {
      const float encoded = linear_to_srgb(light * static_cast<float>(alpha)).x;
      products[alpha][level] = static_cast<std::uint8_t>(std::lround(255 * encoded));
    }
  }
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
    std::uint8_t* pixel = &picture.rgba[at];
    for (int channel = 0; channel < 3; ++channel) pixel[channel] = products[pixel[3]][pixel[channel]];
  }
}

Image sprite_pixels(std::string_view bytes, const std::string& name) {
  Image picture = is_svg(bytes) ? decode_svg(bytes, name) : decode_png(bytes, name, kLargestSprite);
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
    if (picture.rgba[at + 3] == 0) std::fill_n(&picture.rgba[at], 3, 0);
  }
  return picture;
}

Image decode_sprite(std::string_view bytes, const std::string& name) {
  Image picture = sprite_pixels(bytes, name);
  if (const auto black = black_ground(picture)) {
    clear_black(picture, *black);
  } else {
    premultiply_light(picture);
  }
  return centred_on_square(picture);
}

}  // namespace whorl
