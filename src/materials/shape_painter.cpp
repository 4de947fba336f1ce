#include "materials/shape_painter.h"

#include <algorithm>
#include <cmath>

#include "materials/sprite_file.h"
#include "shaders/constants.h"

namespace whorl {
namespace {

/// Clear pixels around a texture, over which its edge fades.
constexpr int kClearBorder = 4;
constexpr float kLongestLinger = 0.8f;

/// Gives each pixel that shows two numbers, from 0 to 1, as its red and green. The texture is read as sRGB.
template <typename Numbers>
void fill_with(const Figure& figure, Image& picture, const Numbers& numbers_at) {
  std::array<std::uint32_t, 1024> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i)
    levels[i] = to_byte(linear_to_srgb(glm::vec3(static_cast<float>(i) / 1023)).x);
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      if (picture.alpha(x, y) == 0) continue;
      const glm::vec2 point = (glm::vec2(x, y) + 0.5f) / figure.pixels_per_unit - figure.half;
      const glm::ivec2 found(glm::clamp(numbers_at(point, picture.colour(x, y)), 0.0f, 1.0f) * 1023.0f);
      picture.set(x, y, Colour::from_levels({levels[found.x], levels[found.y], 0}), picture.alpha(x, y));
    }
  }
}

/// How steep a bevel is at a point, and how far it faces the light.
glm::vec2 bevel_at(const DistanceField& distances, glm::vec2 point) {
  const glm::vec2 to_light = glm::vec2(-0.6f, -0.8f) * (2.5f * distances.cell());
  const float lit = distances.at(point + to_light).distance, shaded = distances.at(point - to_light).distance;
  const float steep = std::clamp(1 + distances.at(point).distance / (5 * distances.cell()), 0.0f, 1.0f);
  return {steep, 0.55f + 0.45f * steep * (lit - shaded) / (5 * distances.cell())};
}

}  // namespace

const std::shared_ptr<const Image>& ShapePainter::texture_of(const std::shared_ptr<const Figure>& figure, Fill fill) {
  for (const Texture& texture : textures_) {
    if (texture.figure == figure && texture.fill == fill) return texture.image;
  }
  if (textures_.size() == kMostShapes + 1) textures_.erase(textures_.begin());
  Image picture = figure->picture;
  if (fill == Fill::kSlate)
    fill_with(*figure, picture, [&](glm::vec2 point, Colour /*own*/) { return bevel_at(figure->distances, point); });
  if (fill == Fill::kPalette)
    fill_with(*figure, picture, [&](glm::vec2 point, Colour own) { return glm::vec2(figure->hue_at(point, own), 0); });
  premultiply_light(picture);
  const Size size{picture.size.width + 2 * kClearBorder, picture.size.height + 2 * kClearBorder};
  return textures_
      .emplace_back(
          Texture{figure, fill, std::make_shared<const Image>(cropped(picture, -kClearBorder, -kClearBorder, size))})
      .image;
}

void ShapePainter::paint_figure(const ShapeSource& source, bool obstacle, View& view) {
  const Shape& shape = source.shape;
  const Figure& figure = *shape.figure;
  const Fill fill = source.own_colours ? Fill::kOwn : obstacle ? Fill::kSlate : Fill::kPalette;
  // An endless source fades slowly behind the front, while its material builds up.
  const float lingering =
      source.endless() && !obstacle ? std::min(source.front() - ShapeSource::kFrontAtRest, kLongestLinger) : 0;
  const int along = figure.upright() ? 1 : 0;
  const glm::vec2 half = figure.half + kClearBorder / figure.pixels_per_unit;
  const float tiles = half[along] / half[1 - along];
  Layer& layer = view.add_layer({.shape = "figure",
                                 .on_top = fill != Fill::kSlate,
                                 .constants = pack(shader::Figure{obstacle ? -1 : source.front(), tiles,
                                                                  static_cast<float>(fill), static_cast<float>(along)}),
                                 .texture = texture_of(shape.figure, fill),
                                 .second_texture = source.levels});
  for (std::uint32_t tile = 0; static_cast<float>(tile) < tiles; ++tile) {
    glm::vec2 middle(0);
    middle[along] = static_cast<float>(2 * tile + 1) * half[1 - along] - half[along];
    layer.sprites.emplace_back(Sprite{.position = {shape.on_stage(middle), 0},
                                      .radius = half[1 - along] * shape.size,
                                      .alpha = source.presence(),
                                      .angle = std::atan2(shape.heading.y, shape.heading.x),
                                      .shade = lingering,
                                      .variant = tile});
  }
}

void ShapePainter::paint(const ShapeList& shapes, const StandingShapes& standing, bool draws_sources, Look& look,
                         View& view) {
  Discs discs;
  std::size_t sources = 0;
  for (const ShapeParams& params : shapes.items()) {
    const std::optional<Shape> shape = params.placed();
    view.shape_boxes.add((shape && shape->figure ? shape->figure->half : glm::vec2(0.5f)) * params.size);
    if (!shape) continue;
    look.own_material = look.own_material || params.shows_own_colours() || params.role == ShapeRole::kSource;
    if (!shape->figure) {
      discs.add(*shape);
      continue;
    }
    if (params.shows_own_colours()) {
      look.shows_logo = look.shows_logo || !shape->figure->is_photo();
      for (const Colour colour : shape->figure->colours.items()) {
        if (std::ranges::count(look.picture_colours.items(), colour) == 0) look.picture_colours.add(colour);
      }
    }
    const ShapeSource whole(params);
    if (params.role == ShapeRole::kObstacle) {
      paint_figure(whole, true, view);
      continue;
    }
    const std::size_t index = sources++;
    const bool running = index < standing.sources().size() && standing.sources()[index].is_like(whole);
    const ShapeSource& source = running ? standing.sources()[index] : whole;
    if ((draws_sources || !running) && source.front() < 1 + (source.endless() ? kLongestLinger : 0))
      paint_figure(source, false, view);
  }
  paint_obstacles(discs, view);
}

}  // namespace whorl
