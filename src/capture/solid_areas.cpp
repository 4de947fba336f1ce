#include "capture/solid_areas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <utility>

#include "capture/trail_paths.h"
#include "shapes/standing_shapes.h"

namespace whorl {
namespace {

constexpr float kFinestPixelsPerUnit = 2.5f, kMostPixelsAcross = 4096;
/// In pixels. Nothing is painted in the outer half of it, so every outline closes.
constexpr int kClearMargin = 4;

/// As a shader reads an sRGB texture: linear and bilinear, from 0 to 1 across it.
glm::vec4 texel_at(const Image& texture, glm::vec2 place) {
  const glm::vec2 last(texture.size.width - 1, texture.size.height - 1);
  const glm::vec2 at = glm::clamp(place * (last + 1.0f) - 0.5f, glm::vec2(0), last - 1e-3f);
  const glm::ivec2 first(at);
  const auto texel = [&](int right, int down) {
    const int x = first.x + right, y = first.y + down;
    return glm::vec4(texture.colour(x, y).linear(), static_cast<float>(texture.alpha(x, y)) / 255);
  };
  const glm::vec2 share = at - glm::vec2(first);
  return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

/// Blurs rows of levels by 1, 2, 1 each way, which rounds off the pixels' corners.
void soften(std::vector<std::uint8_t>& levels, std::size_t width) {
  for (const std::size_t stride : {std::size_t{1}, width}) {
    const std::vector<std::uint8_t> sharp = levels;
    for (std::size_t i = stride; i + stride < levels.size(); ++i)
      levels[i] = static_cast<std::uint8_t>((sharp[i - stride] + 2 * sharp[i] + sharp[i + stride]) / 4);
  }
}

// Marching squares. In each square of four pixels, a line runs from a side where the levels rise through a half, going
// round the square, to the next side where they fall. A side is named by the indices of its two pixels.
std::vector<Polyline> half_level_lines(const std::vector<std::uint8_t>& levels, std::size_t width) {
  using Side = std::pair<std::size_t, std::size_t>;
  constexpr float kHalf = 127.5f;
  const auto inside = [&](std::size_t pixel) { return static_cast<float>(levels[pixel]) > kHalf; };
  std::map<Side, Side> next;
  for (std::size_t first = 0; first + width + 1 < levels.size(); ++first) {
    const std::array corners = {first, first + 1, first + width + 1, first + width};
    const auto corner = [&](std::size_t i) { return corners[i % 4]; };
    for (std::size_t rise = 0; rise < 4; ++rise) {
      if (inside(corner(rise)) || !inside(corner(rise + 1))) continue;
      std::size_t fall = rise + 1;
      while (inside(corner(fall + 1))) ++fall;
      next[{corner(rise), corner(rise + 1)}] = {corner(fall + 1), corner(fall)};
    }
  }
  const auto crossing = [&](Side side) {
    const auto place = [&](std::size_t pixel) { return glm::vec2(pixel % width, pixel / width) + 0.5f; };
    const auto out = static_cast<float>(levels[side.first]), in = static_cast<float>(levels[side.second]);
    return glm::mix(place(side.first), place(side.second), (kHalf - out) / (in - out));
  };
  std::vector<Polyline> lines;
  while (!next.empty()) {
    Polyline& line = lines.emplace_back(1, crossing(next.begin()->first));
    for (auto link = next.begin(); link != next.end();) {
      const Side side = link->second;
      line.push_back(crossing(side));
      next.erase(link);
      link = next.find(side);
    }
  }
  return lines;
}

/// Smooths out the ripple that a small picture's pixels leave in a closed line. No point moves far, so corners stay.
void smooth_outline(Polyline& line) {
  constexpr int kRounds = 100;
  constexpr float kFarthestMove = 0.5f;  // In stage units.
  line.pop_back();
  const Polyline traced = line;
  for (int round = 0; round < kRounds; ++round) {
    glm::vec2 before = line.back();
    line.push_back(line.front());
    for (std::size_t i = 0; i < traced.size(); ++i) {
      const glm::vec2 mean = (std::exchange(before, line[i]) + line[i + 1]) / 4.0f + line[i] / 2.0f;
      line[i] = traced[i] + clamp_speed(mean - traced[i], kFarthestMove);
    }
    line.pop_back();
  }
  line.push_back(line.front());
}

}  // namespace

SolidAreas::SolidAreas(const View& view, const Look& look)
    : pixels_per_unit_(
          std::min(kFinestPixelsPerUnit, kMostPixelsAcross / std::max(view.camera.stage.x, view.camera.stage.y))),
      corner_(-kClearMargin / pixels_per_unit_) {
  const glm::ivec2 pixels = glm::ivec2(view.camera.stage * pixels_per_unit_) + 2 * kClearMargin;
  size_ = {pixels.x, pixels.y};
  for (const Layer& layer : view.layers) {
    if (!layer.style.on_top || layer.sprites.empty()) continue;
    if (layer.style.shape == "figure") paint_figure(layer, look);
    if (layer.style.shape == "dot") paint_dots(layer, look);
  }
}

/// shade(point) gives a colour and its cover, for points within `reach` of the centre each way.
template <typename Shade>
void SolidAreas::paint(glm::vec2 centre, float reach, const Shade& shade) {
  if (picture_.rgba.empty()) picture_ = Image(size_);
  const auto pixel_at = [&](glm::vec2 point) {
    return glm::ivec2(glm::clamp((point - corner_) * pixels_per_unit_, glm::vec2(kClearMargin / 2.0f),
                                 glm::vec2(size_.width, size_.height) - kClearMargin / 2.0f));
  };
  const glm::ivec2 first = pixel_at(centre - reach), end = pixel_at(centre + reach + 1.0f / pixels_per_unit_);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const auto [colour, cover] = shade(corner_ + (glm::vec2(x, y) + 0.5f) / pixels_per_unit_);
      const auto alpha = static_cast<int>(to_byte(cover));
      const int below = picture_.alpha(x, y);
      if (alpha == 0) continue;
      if (std::ranges::count(colours_, colour) == 0) colours_.push_back(colour);
      picture_.set(x, y, 2 * alpha > below ? colour : picture_.colour(x, y), alpha + below * (255 - alpha) / 255);
    }
  }
}

// The twin of shaders/sprites/figure.glsl, for all the tiles at once.
void SolidAreas::paint_figure(const Layer& layer, const Look& look) {
  has_figure_ = true;
  const float front = layer.style.constants.x, tiles = layer.style.constants.y;
  const bool own_colours = layer.style.constants.z<0.5f, upright = layer.style.constants.w> 0.5f;
  const auto lengthways = [&](glm::vec2 place) { return upright ? glm::vec2(place.y, place.x) : place; };
  const PackedSprite& tile = layer.sprites.front();
  const glm::vec2 right(std::cos(tile.angle()), std::sin(tile.angle())), down(-right.y, right.x);
  const glm::vec2 centre = glm::vec2(tile.position) + (upright ? down : right) * (tile.radius * (tiles - 1));
  const Pens pens(look);
  paint(centre, tile.radius * std::hypot(tiles, 1.0f), [&](glm::vec2 point) -> std::pair<Colour, float> {
    const glm::vec2 own =
        glm::vec2(glm::dot(point - centre, right), glm::dot(point - centre, down)) / (2 * tile.radius);
    const glm::vec2 place = own / lengthways({tiles, 1}) + 0.5f;
    if (place != glm::clamp(place, 0.0f, 1.0f)) return {};
    const glm::vec4 texel = texel_at(*layer.style.texture, place);
    const float level = ShapeSource::level_in(*layer.style.second_texture, own / tiles);
    const float held = glm::smoothstep(0.0f, 0.04f + tile.shade(), level - front + tile.shade());
    if (texel.a * held == 0) return {};
    const glm::vec3 colour = glm::vec3(texel) / texel.a;
    return {own_colours ? pens.nearest(Colour::from_srgb(linear_to_srgb(colour))) : pens.at(colour.r),
            texel.a * held * tile.alpha()};
  });
}

void SolidAreas::paint_dots(const Layer& layer, const Look& look) {
  const Pens pens(look);
  for (const PackedSprite& dot : layer.sprites) {
    const Colour colour = layer.style.own_colours ? pens.nearest(dot.colour()) : pens.at(from_byte(dot.hue_byte()));
    const glm::vec2 centre(dot.position);
    paint(centre, dot.radius + 1, [&](glm::vec2 point) {
      return std::pair(colour, (dot.radius - glm::distance(point, centre)) * pixels_per_unit_ + 0.5f);
    });
  }
}

std::vector<SolidAreas::Area> SolidAreas::areas() const {
  std::vector<Area> areas;
  for (const Colour colour : colours_) {
    std::vector<std::uint8_t> cover(picture_.pixels());
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        if (picture_.colour(x, y) == colour)
          cover[static_cast<std::size_t>(y) * size_.width + x] = picture_.pixel(x, y)[3];
      }
    }
    soften(cover, size_.width);
    Area& area = areas.emplace_back(Area{colour, half_level_lines(cover, size_.width)});
    for (Polyline& outline : area.outlines) {
      for (glm::vec2& point : outline) point = corner_ + point / pixels_per_unit_;
      smooth_outline(outline);
    }
  }
  return areas;
}

bool SolidAreas::covers(glm::vec2 point) const {
  const glm::vec2 pixel = (point - corner_) * pixels_per_unit_;
  return pixel == glm::clamp(pixel, glm::vec2(0), glm::vec2(size_.width - 1, size_.height - 1)) &&
         picture_.alpha(static_cast<int>(pixel.x), static_cast<int>(pixel.y)) > 127;
}

std::vector<std::vector<glm::vec3>> SolidAreas::uncovered(std::span<const glm::vec3> trail) const {
  if (!has_figure_ || trail.empty()) return {{trail.begin(), trail.end()}};
  std::vector<std::vector<glm::vec3>> stretches(1);
  bool hidden = covers(trail[0]);
  if (!hidden) stretches.back().push_back(trail[0]);
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const int steps =
        static_cast<int>(std::min(glm::distance(trail[i - 1], trail[i]) * pixels_per_unit_, kMostPixelsAcross)) + 1;
    for (int step = 1; step <= steps; ++step) {
      const glm::vec3 point = glm::mix(trail[i - 1], trail[i], static_cast<float>(step) / static_cast<float>(steps));
      const bool crosses = covers(point) != hidden;
      hidden = hidden != crosses;
      if (crosses || (!hidden && step == steps)) stretches.back().push_back(point);
      if (crosses && hidden) stretches.emplace_back();
    }
  }
  return stretches;
}

}  // namespace whorl
