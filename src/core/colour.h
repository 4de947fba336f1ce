#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <array>
#include "core/colour.h"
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

using Stops = Records<Colour, 8>;
/// Like "#102040,#ff5a1f".
std::string stops_text(const Stops& stops);
/// As colours_in_text reads them. Nothing if it cannot, or there are too many.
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
  /// The background that it was made for. Choosing a palette in the window brings this with it.
  Colour background;
  /// Ink covers what is under it and darkens as it builds up, where light would add up.
  bool ink = false;

  [[nodiscard]] Gradient gradient() const;
};

inline constexpr Colour kPaper{0xf7f4ee};
/// A colour with less luma than this is lost on a dark ground.
inline constexpr int kDarkLuma = 62;
/// Light would not show on it, so ink is wanted.
inline bool is_pale(Colour background) { return background.luma() > 140; }

std::span<const Palette> palettes();
inline const Palette& palette(PaletteName name) { return palettes()[static_cast<std::size_t>(name)]; }

}  // namespace whorl
