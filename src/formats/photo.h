#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"

// A user's logo or photo, which may be far larger than Whorl has any use for.
namespace whorl {

/// A picture's colour space. If every member is empty, it is sRGB.
struct ColourProfile {
  /// An ICC profile, for RGB or for grey. It overrules the rest.
  std::string icc;
  /// Light is the stored value to this power.
  std::optional<double> gamma;
  /// The CIE x and y of white, red, green and blue.
  std::optional<std::array<glm::dvec2, 4>> chromaticities;
};

/// Converts 16-bit RGBA pixels to sRGB, and leaves their alpha. A damaged profile counts as sRGB, as in browsers.
void convert_to_srgb(std::span<std::uint16_t> rgba, const ColourProfile& profile);

/// Turns a printer's cyan, magenta, yellow and black into sRGB.
class CmykConverter {
 public:
  /// With no ICC profile for CMYK, each ink simply takes away one colour of light, as in a browser.
  explicit CmykConverter(std::string_view icc);
  /// Each pixel's four amounts of ink become opaque RGBA.
  void mix(std::span<std::uint8_t> pixels) const;

 private:
  std::unique_ptr<void, void (*)(void*)> transform_;
};

inline constexpr std::int64_t kMaxPhotoPixels = 100'000'000;
inline constexpr std::size_t kMaxSvgBytes = 32 << 20;
/// An SVG is drawn with this many pixels along its longer side, whatever size it claims.
inline constexpr int kSvgSide = 2048;

/// The extensions of the files that decode_photo reads.
inline std::vector<std::string> picture_extensions() { return {".png", ".jpg", ".jpeg", ".svg"}; }

bool is_jpeg(std::string_view bytes);
bool is_svg(std::string_view bytes);

/// A PNG, a JPEG or an SVG in sRGB, upright, and scaled down to a few megapixels. Throws InputError.
Image decode_photo(std::string_view bytes, const std::string& name);

/// Gathers a decoder's pixels, in any order, into the means of square blocks.
class PhotoShrinker {
 public:
  /// Throws InputError past the limit, before any memory is taken.
  static void check(Size size, const std::string& name);
  /// The side of a block.
  static int factor_for(Size size);

  explicit PhotoShrinker(Size size);
  /// RGBA pixels that lie `step` apart in row y.
  void add(int y, int first_x, int step, const std::uint8_t* rgba);
  /// `exif` is an Exif block from its TIFF header on, or empty.
  [[nodiscard]] Image finish(const ColourProfile& profile, std::string_view exif) const;

 private:
  Size whole_, size_;
  int factor_;
  std::vector<glm::vec4> sums_;
};

Image decode_png_photo(std::string_view bytes, const std::string& name);
Image decode_jpeg_photo(std::string_view bytes, const std::string& name);
/// The part of its page that has something on it. It reads no other file, and refuses what it cannot draw as meant.
Image decode_svg(std::string_view bytes, const std::string& name);

}  // namespace whorl
