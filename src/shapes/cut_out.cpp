#include "shapes/cut_out.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "shapes/figure.h"

namespace whorl {
namespace {

constexpr double kMostCutPixels = 1024 * 1024, kLongestCut = 2048;
/// Levels by which a plain ground may vary, as it does in a JPEG.
constexpr int kGroundNoise = 14;
/// The share of the border that must be ground. The rest allows for a logo that touches it.
constexpr double kGroundShare = 0.7;
constexpr int kFaintestAlpha = 8;
constexpr int kJpegBlock = 8;

int levels_apart(Colour a, Colour b) {
  const glm::ivec3 steps = glm::abs(a.levels() - b.levels());
  return std::max({steps.r, steps.g, steps.b});
}

/// A level for each pixel of a picture.
struct Levels {
  Size size;
  std::vector<std::uint8_t> values;

  template <typename LevelAt>
  Levels(Size pixels, const LevelAt& level_at)
      : size(pixels), values(static_cast<std::size_t>(size.width) * size.height) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) values[y * size.width + x] = static_cast<std::uint8_t>(level_at(x, y));
    }
  }
  int operator()(int x, int y) const { return values[y * size.width + x]; }

  /// The highest within a square of this radius around each pixel.
  [[nodiscard]] Levels highest_within(int radius) const {
    Levels across = *this;
    const auto raise = [](std::uint8_t* to, const std::uint8_t* from, int count) {
      for (int i = 0; i < count; ++i) to[i] = std::max(to[i], from[i]);
    };
    for (int row = 0; row < std::ssize(values); row += size.width) {
      for (int step = 1; step <= radius && step < size.width; ++step) {
        raise(&across.values[row], &values[row + step], size.width - step);
        raise(&across.values[row + step], &values[row], size.width - step);
      }
    }
    Levels both = across;
    for (int step = 1; step <= radius && step < size.height; ++step) {
      raise(both.values.data(), &across.values[step * size.width], (size.height - step) * size.width);
      raise(&both.values[step * size.width], across.values.data(), (size.height - step) * size.width);
    }
    return both;
  }
};

template <typename Visit>
void for_square(Size size, int x, int y, int radius, const Visit& visit) {
  for (int v = std::max(y - radius, 0); v <= std::min(y + radius, size.height - 1); ++v) {
    for (int u = std::max(x - radius, 0); u <= std::min(x + radius, size.width - 1); ++u) visit(u, v);
  }
}

Levels levels_from(const Image& picture, Colour ground) {
  return {picture.size, [&](int x, int y) { return levels_apart(picture.colour(x, y), ground); }};
}

/// Whether the ground has ripples beside the figure's edges: the ringing of JPEG compression.
bool ripples(const Levels& apart) {
  const Levels near = apart.highest_within(1);
  std::size_t edge = 0, rippled = 0;
  for (std::size_t i = 0; i < apart.values.size(); ++i) {
    if (apart.values[i] > kGroundNoise) continue;
    edge += near.values[i] > kGroundNoise ? 1 : 0;
    rippled += near.values[i] <= kGroundNoise && apart.values[i] > 2 ? 1 : 0;
  }
  return rippled > edge / 2;
}

/// Ripples reach across a JPEG's block, and up to a share of the edge's height. A pale part of the figure is as faint,
/// but it is broad.
Levels ground_with_ripples(const Levels& apart) {
  constexpr int kBroad = 2;
  const Levels highest = apart.highest_within(kJpegBlock);
  const auto faint = [&](int x, int y) { return apart(x, y) > kGroundNoise && 4 * apart(x, y) < highest(x, y); };
  const Levels near_other = Levels(apart.size, [&](int x, int y) { return !faint(x, y); }).highest_within(kBroad);
  const Levels pale = Levels(apart.size, [&](int x, int y) { return near_other(x, y) == 0; }).highest_within(kBroad);
  return {apart.size, [&](int x, int y) { return apart(x, y) <= kGroundNoise || (faint(x, y) && pale(x, y) == 0); }};
}

/// A JPEG keeps lightness for every pixel, and hue for every second one, so here lightness counts for most.
glm::vec3 step_in_jpeg(Colour from, Colour to) {
  const glm::vec3 step(to.levels() - from.levels());
  const float lightness = glm::dot(step, glm::vec3(0.299f, 0.587f, 0.114f));
  return {lightness, 0.15f * (step.b - lightness), 0.15f * (step.r - lightness)};
}

bool alike_in_jpeg(Colour a, Colour b) { return levels_apart(a, b) <= 120 && glm::length(step_in_jpeg(a, b)) <= 48; }

/// Whether two colours lie in much the same direction from the ground, as a colour and its mix with the ground do.
bool same_way_from(Colour ground, Colour a, Colour b) {
  const glm::vec3 to_a(a.levels() - ground.levels()), to_b(b.levels() - ground.levels());
  return glm::dot(to_a, to_b) > 0.8f * glm::length(to_a) * glm::length(to_b);
}

/// The figure ripples beside its edge as the ground does. There, each pixel becomes the mean of those near it that are
/// much alike, which leaves the edges between colours sharp (Lee's sigma filter, 1983).
Image smoothed_beside_ground(const Image& picture, const Levels& is_ground) {
  constexpr int kRadius = 4, kAlike = 32;
  const Levels beside = is_ground.highest_within(kJpegBlock), mixed = is_ground.highest_within(1);
  Image smooth = picture;
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      if (beside(x, y) == 0 || mixed(x, y) != 0) continue;
      glm::ivec4 sum(0);
      for_square(picture.size, x, y, kRadius, [&](int u, int v) {
        if (mixed(u, v) == 0 && levels_apart(picture.colour(u, v), picture.colour(x, y)) <= kAlike)
          sum += glm::ivec4(picture.colour(u, v).levels(), 1);
      });
      smooth.set(x, y, Colour::from_levels((glm::ivec3(sum) + sum.w / 2) / sum.w), 255);
    }
  }
  return smooth;
}

// A pixel beside the ground is a mix of the two:  pixel = ground + alpha · (figure − ground)
//   The figure's colour there is that of the neighbour which is furthest from the ground. In a JPEG that neighbour is
//   off colour too, so the nearest pixel that lies well inside the figure stands in for it, if it is much alike.
Image without_ground(const Image& given, Colour ground, const Levels& apart) {
  constexpr int kMixedPixels = 2, kSearchedPixels = 8;
  constexpr float kRipple = 0.15f;
  const Size size = given.size;
  const bool lossy = ripples(apart);
  const Levels is_ground =
      lossy ? ground_with_ripples(apart) : Levels(size, [&](int x, int y) { return apart(x, y) <= kGroundNoise; });
  const Levels mixed = is_ground.highest_within(kMixedPixels + 1);
  const Image picture = lossy ? smoothed_beside_ground(given, is_ground) : given;
  Image cut = picture;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      cut.pixel(x, y)[3] = is_ground(x, y) != 0 ? 0 : 255;
      if (is_ground(x, y) != 0 || mixed(x, y) == 0) continue;
      glm::ivec2 furthest(x, y);
      for_square(size, x, y, kMixedPixels, [&](int u, int v) {
        if (apart(u, v) > apart(furthest.x, furthest.y) &&
            (lossy || same_way_from(ground, picture.colour(u, v), picture.colour(x, y))))
          furthest = {u, v};
      });
      const Colour neighbour = picture.colour(furthest.x, furthest.y);
      const int most = apart(furthest.x, furthest.y) - kGroundNoise;
      cut.set(x, y, neighbour, most > kGroundNoise ? 255 * (apart(x, y) - kGroundNoise) / most : 0);
      if (!lossy || most <= kGroundNoise) continue;
      Colour figure = neighbour;
      int nearest = 4 * kSearchedPixels * kSearchedPixels;
      for_square(size, x, y, kSearchedPixels, [&](int u, int v) {
        const int square = (u - x) * (u - x) + (v - y) * (v - y);
        if (mixed(u, v) != 0 || square >= nearest || !alike_in_jpeg(picture.colour(u, v), neighbour)) return;
        nearest = square;
        figure = picture.colour(u, v);
      });
      const glm::vec3 whole = step_in_jpeg(ground, figure);
      const float alpha = glm::dot(step_in_jpeg(ground, picture.colour(x, y)), whole) / glm::dot(whole, whole);
      cut.set(x, y, figure, static_cast<int>(255 * std::clamp((alpha - kRipple) / (1 - 2 * kRipple), 0.0f, 1.0f)));
    }
  }
  return cut;
}

/// A logo is mostly made of a few flat colours, and a photo of shades.
bool has_shades(const Image& picture) {
  constexpr int kSameColour = 10;
  constexpr double kMostFlatShare = 0.7;
  const Stops colours = main_colours(picture);
  const Levels flat(picture.size, [&](int x, int y) {
    const Colour own = picture.colour(x, y);
    return std::ranges::any_of(colours.items(), [&](Colour one) { return levels_apart(one, own) <= kSameColour; });
  });
  return colours.count > 2 && static_cast<double>(std::ranges::count(flat.values, 1)) <
                                  kMostFlatShare * static_cast<double>(picture.pixels());
}

/// The photo that stands on the ground, as on a mount or between black bars, if that is what the picture is.
std::optional<Image> framed_photo(const Image& picture, const Levels& apart) {
  constexpr int kMixedPixels = 2, kSmallestPhoto = 24;
  std::vector<int> in_column(picture.size.width), in_row(picture.size.height);
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      if (apart(x, y) <= kGroundNoise) continue;
      ++in_column[x];
      ++in_row[y];
    }
  }
  // The span of the rows or columns with at least a third of the highest count, which excludes ripples and captions.
  const auto span_of = [](const std::vector<int>& counts) {
    const auto full = [most = std::ranges::max(counts)](int count) { return 3 * count >= most; };
    return glm::ivec2(std::ranges::find_if(counts, full) - counts.begin() + kMixedPixels,
                      counts.rend() - std::find_if(counts.rbegin(), counts.rend(), full) - 1 - kMixedPixels);
  };
  const glm::ivec2 across = span_of(in_column), down = span_of(in_row);
  const Size size{across[1] - across[0] + 1, down[1] - down[0] + 1};
  if (std::min(size.width, size.height) < kSmallestPhoto) return std::nullopt;
  // A round or a rounded logo leaves the corners empty, and most others a good part of the sides.
  int corners = 0, rim = 0;
  for (const int side : {0, 1}) {
    for (int x = across[0]; x <= across[1]; ++x) rim += apart(x, down[side]) > kGroundNoise ? 1 : 0;
    for (int y = down[0]; y <= down[1]; ++y) rim += apart(across[side], y) > kGroundNoise ? 1 : 0;
    for (const int other : {0, 1}) corners += apart(across[side], down[other]) > kGroundNoise ? 1 : 0;
  }
  if (corners < 2 || rim < kGroundShare * 2 * (size.width + size.height)) return std::nullopt;
  Image photo = cropped(picture, across[0], down[0], size);
  return has_shades(photo) ? std::optional(std::move(photo)) : std::nullopt;
}

/// Clears each pixel whose colour lies between those on either side of it.
Image without_blends(const Image& picture) {
  constexpr int kReach = 2, kDistinct = 48;
  Image flat = picture;
  for (int y = kReach; y + kReach < picture.size.height; ++y) {
    for (int x = kReach; x + kReach < picture.size.width; ++x) {
      for (const glm::ivec2 step : {glm::ivec2(kReach, 0), glm::ivec2(0, kReach)}) {
        if (picture.alpha(x - step.x, y - step.y) == 0 || picture.alpha(x + step.x, y + step.y) == 0) continue;
        const Colour own = picture.colour(x, y), before = picture.colour(x - step.x, y - step.y),
                     after = picture.colour(x + step.x, y + step.y);
        const int span = levels_apart(before, after);
        const int to_before = levels_apart(own, before), to_after = levels_apart(own, after);
        if (span > kDistinct && std::max(to_before, to_after) < span && std::min(to_before, to_after) > kGroundNoise)
          flat.pixel(x, y)[3] = 0;
      }
    }
  }
  return flat;
}

std::pair<int, int> alpha_range(const Image& picture) {
  std::pair range(255, 0);
  for (std::size_t at = 3; at < picture.rgba.size(); at += 4)
    range = {std::min<int>(range.first, picture.rgba[at]), std::max<int>(range.second, picture.rgba[at])};
  return range;
}

}  // namespace

std::optional<Colour> ground_of(const Image& picture) {
  if (picture.rgba.empty() || alpha_range(picture).first < 250) return std::nullopt;
  const auto [width, height] = picture.size;
  std::vector<Colour> border;
  for (int x = 0; x < width; ++x) border.insert(border.end(), {picture.colour(x, 0), picture.colour(x, height - 1)});
  for (int y = 0; y < height; ++y) border.insert(border.end(), {picture.colour(0, y), picture.colour(width - 1, y)});
  std::ranges::sort(border, {}, [](Colour colour) { return std::pair(colour.luma(), colour.rgb); });
  const Colour median = border[border.size() / 2];
  const auto plain =
      std::ranges::count_if(border, [&](Colour one) { return levels_apart(one, median) <= kGroundNoise; });
  return static_cast<double>(plain) >= kGroundShare * static_cast<double>(border.size()) ? std::optional(median)
                                                                                         : std::nullopt;
}

std::optional<Image> cut_out(Image picture, const std::optional<Colour>& ground, bool whole_detail) {
  if (picture.rgba.empty()) return std::nullopt;
  if (ground) {
    const Levels apart = levels_from(picture, *ground);
    std::optional<Image> photo = framed_photo(picture, apart);
    picture = photo ? std::move(*photo) : without_ground(picture, *ground, apart);
  }
  glm::ivec2 low(picture.size.width, picture.size.height), high(-1);
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      if (picture.alpha(x, y) <= kFaintestAlpha) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x, y});
    }
  }
  if (high.x < 0) return std::nullopt;
  const glm::dvec2 sides(high - low + 1);
  const double scale = std::min({1.0, kLongestCut / std::max(sides.x, sides.y),
                                 whole_detail ? 1 : std::sqrt(kMostCutPixels / (sides.x * sides.y))});
  const glm::ivec2 size = glm::max(glm::ivec2(sides * scale), 1);
  Image cut = resized(cropped(picture, low.x, low.y, {high.x - low.x + 1, high.y - low.y + 1}), {size.x, size.y});
  // Alpha is measured against the picture's highest, so that a faint watermark still gives a shape.
  const int most = alpha_range(cut).second;
  if (most == 0) return std::nullopt;
  for (std::size_t at = 3; at < cut.rgba.size(); at += 4) {
    cut.rgba[at] = static_cast<std::uint8_t>(cut.rgba[at] * 255 / most);
    // What was erased from a PNG often keeps its colours, and a figure is saved in files that people share.
    if (cut.rgba[at] == 0) std::fill_n(&cut.rgba[at - 3], 3, 0);
  }
  return cut;
}

Stops palette_of(const Image& picture) {
  const std::optional<Colour> ground = ground_of(picture);
  const std::optional<Image> cut = cut_out(picture, ground);
  Stops colours = main_colours(without_blends(cut.value_or(picture)));
  if (cut && ground && !is_grey(*ground) && !framed_photo(picture, levels_from(picture, *ground))) {
    colours.add(*ground);
    std::ranges::sort(colours.items(), {}, [](Colour colour) { return std::pair(colour.luma(), colour.rgb); });
  }
  return colours;
}

bool is_grey(Colour colour) {
  const glm::ivec3 levels = colour.levels();
  return std::max({levels.r, levels.g, levels.b}) - std::min({levels.r, levels.g, levels.b}) < 24;
}

}  // namespace whorl
