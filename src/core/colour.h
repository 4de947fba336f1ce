#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/records.h"

namespace whorl {

/// An sRGB colour as people write it: 0xrrggbb.
struct Colour {
  std::uint32_t rgb = 0;

  [[nodiscard]] glm::vec3 srgb() const;
  [[nodiscard]] glm::vec3 linear() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] glm::ivec3 levels() const { return {rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255}; }
  /// How light it looks, from 0 to 255 (Rec. 601).
  [[nodiscard]] int luma() const { return (77 * levels().r + 150 * levels().g + 29 * levels().b) >> 8; }
  static Colour from_levels(glm::uvec3 levels) { return {levels.r << 16 | levels.g << 8 | levels.b}; }
  static Colour from_srgb(glm::vec3 srgb);
  /// One colour, in any notation of colours_in_text.
  static std::optional<Colour> parse(std::string_view text);
  friend bool operator==(Colour, Colour) = default;
};

/// The colours in text that a person typed or pasted, in its order, or nothing if it holds something else. The text is
/// one of these:
///   - a list of "#ff5a1f", "#f80", "rgb(255, 90, 31)", "hsl(16 100% 56%)" or "255, 90, 31";
///   - CSS or Sass declarations with such values;
///   - the address of a palette site's page, if it spells the colours out;
///   - a GIMP palette.
/// Opacity is left out.
std::optional<std::vector<Colour>> colours_in_text(std::string_view text);

std::string without_css_comments(std::string_view text);

using Stops = Records<Colour, 8>;
/// Like "#102040,#ff5a1f".
std::string stops_text(const Stops& stops);
/// Reads any notation of colours_in_text. Gives nothing for other text, or for too many colours.
std::optional<Stops> parse_stops(std::string_view text);

/// The linear light of each sRGB level.
const std::array<float, 256>& linear_levels();
glm::vec3 linear_to_srgb(glm::vec3 linear);

/// The linear colour at `position` (0 to 1) along evenly spaced stops, blended in OKLab (Ottosson 2020).
glm::vec3 blend_stops(std::span<const Colour> stops, float position);

/// In the order of palettes().
enum class PaletteName { kAurora, kEmber, kLagoon, kOrchid, kFrost, kGold, kAsh, kAutumn, kTerra, kSafe, kInk };

/// Colours along a line.
struct Gradient {
  Stops stops;
  /// Each colour has an equal share, and is pure for most of it. Otherwise they blend evenly from end to end.
  bool banded = false;

  /// The linear colour at a position from 0 to 1.
  [[nodiscard]] glm::vec3 at(float position) const;
  friend bool operator==(const Gradient&, const Gradient&) = default;
};

struct Palette {
  std::string_view name;
  std::array<Colour, 5> stops;
  /// The background that suits it. Choosing the palette in the window sets this too.
  Colour background;
  /// Ink covers what is under it and darkens as it builds up, where light would add up.
  bool ink = false;

  [[nodiscard]] Gradient gradient() const;
};

inline constexpr Colour kPaper{0xf7f4ee};
/// A colour with less luma than this is hard to see on a dark background.
inline constexpr int kDarkLuma = 62;
/// Added light would not show on a pale background, so marks are drawn as ink there.
inline bool is_pale(Colour background) { return background.luma() > 140; }

std::span<const Palette> palettes();
inline const Palette& palette(PaletteName name) { return palettes()[static_cast<std::size_t>(name)]; }

}  // namespace whorl
