#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/image.h"

// clang-format off
#include <jpeglib.h>
// clang-format on

namespace whorl {

inline constexpr std::array<Colour, 3> kBrandColours{{{0x2f5bdf}, {0xff5a1f}, {0xffd23f}}};
/// It has Arabic and Hebrew.
inline constexpr const char* kOtherFont = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
inline constexpr const char* kVariableFont = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";

/// 200 by 120 pixels. Three squares of 40 stand in a row 20 apart, from (20, 30).
inline Image three_squares(Colour ground = {}, int ground_alpha = 0) {
  Image picture({200, 120});
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 200; ++x) {
      const bool in_square = y >= 30 && y < 70 && x >= 20 && x < 180 && (x - 20) % 60 < 40;
      picture.set(x, y, in_square ? kBrandColours[(x - 20) / 60] : ground, in_square ? 255 : ground_alpha);
    }
  }
  return picture;
}

/// Red grows to the right, and green downward.
inline Image colour_ramps(Size size) {
  Image picture(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      picture.set(x, y, Colour::from_levels({255 * x / size.width, 255 * y / size.height, 60}), 255);
  }
  return picture;
}

/// An Exif block with just an orientation, from its TIFF header on.
inline std::string exif_block(int orientation, bool big_endian) {
  using namespace std::string_literals;
  const char value = static_cast<char>(orientation);
  return big_endian ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + value + "\0\0\0\0\0\0"s
                    : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + value + "\0\0\0\0\0\0\0"s;
}

struct JpegKind {
  std::string exif;
  bool progressive = false;
  /// With JCS_CMYK, alpha is the fourth ink.
  J_COLOR_SPACE stored = JCS_YCbCr;
  int quality = 92;
  std::string icc;
};

inline std::string jpeg_of(Image picture, const JpegKind& kind = {}) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&jpeg, &bytes, &length);
  jpeg.image_width = picture.size.width;
  jpeg.image_height = picture.size.height;
  jpeg.input_components = 4;
  jpeg.in_color_space = kind.stored == JCS_CMYK ? JCS_CMYK : JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, kind.stored);
  jpeg_set_quality(&jpeg, kind.quality, TRUE);
  if (kind.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  const std::string block = std::string("Exif\0\0", 6) + kind.exif;
  if (!kind.exif.empty())
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(block.data()), block.size());
  if (!kind.icc.empty())
    jpeg_write_icc_profile(&jpeg, reinterpret_cast<const JOCTET*>(kind.icc.data()), kind.icc.size());
  for (int y = 0; y < picture.size.height; ++y) {
    JSAMPROW row = picture.pixel(0, y);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  std::string file(bytes, bytes + length);
  jpeg_destroy_compress(&jpeg);
  std::free(bytes);
  return file;
}

}  // namespace whorl
