#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// What a picture says that its numbers mean. With nothing said, they are sRGB.
struct ColourProfile {
  /// An ICC profile, for RGB or for grey. It overrules the rest.
  std::string icc;
  /// Light is the stored value to this power.
  std::optional<double> gamma;
  /// The CIE x and y of white, red, green and blue.
  std::optional<std::array<glm::dvec2, 4>> chromaticities;
};

/// Converts 16-bit RGBA pixels to sRGB, and leaves their alpha. A damaged profile is taken for sRGB, as browsers take
/// it.
void convert_to_srgb(std::span<std::uint16_t> rgba, const ColourProfile& profile);

/// Turns a printer's cyan, magenta, yellow and black into sRGB.
class InkMixer {
 public:
  /// With no ICC profile for CMYK, each ink simply takes away one colour of light, as in a browser.
  explicit InkMixer(std::string_view icc);
  /// Each pixel's four amounts of ink become opaque RGBA.
  void mix(std::span<std::uint8_t> pixels) const;

 private:
  std::unique_ptr<void, void (*)(void*)> transform_;
};

}  // namespace whorl
