#include "render/captions.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "core/text.h"
#include "formats/lettering.h"

namespace whorl {
namespace {

constexpr float kTextPixels = 15, kHeadingPixels = 19, kLineSpacing = 1.5f;
constexpr float kPadding = 14, kColumnGap = 24, kBarWidth = 180, kCornerRadius = 9;
constexpr std::size_t kMostLines = 24, kMostCharacters = 200;

std::u32string characters_of(const std::string& text) {
  return decode_utf8(text).value_or(U"").substr(0, kMostCharacters);
}

float pixels_of(const Card::Line& line) { return line.heading ? kHeadingPixels : kTextPixels; }
Font font_of(const Card::Line& line) { return line.heading ? Font::semibold() : Font::regular(); }

float width_of(const Card::Line& line) {
  if (!line.bar.empty()) return kBarWidth;
  const float left = font_of(line).width(characters_of(line.left), pixels_of(line));
  return line.right.empty() ? left : left + kColumnGap + Font::semibold().width(characters_of(line.right), kTextPixels);
}

void cover(Image& image, int x, int y, glm::vec3 srgb, float alpha) {
  if (x < 0 || y < 0 || x >= image.size.width || y >= image.size.height) return;
  std::uint8_t* pixel = image.pixel(x, y);
  for (int c = 0; c < 4; ++c) {
    const float over = 255 * (c < 3 ? srgb[c] : 1);
    pixel[c] = static_cast<std::uint8_t>(std::lrint(over * alpha + static_cast<float>(pixel[c]) * (1 - alpha)));
  }
}

void paint_ground(Image& image, float radius) {
  const glm::vec2 half = glm::vec2(image.size.width, image.size.height) / 2.0f;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const glm::vec2 beyond = glm::max(glm::abs(glm::vec2(x, y) + 0.5f - half) - (half - radius), 0.0f);
      cover(image, x, y, {0.045f, 0.05f, 0.075f}, 0.82f * std::clamp(radius + 0.5f - glm::length(beyond), 0.0f, 1.0f));
    }
  }
}

void paint_text(Image& image, Font font, const std::u32string& text, float pixels, glm::vec2 pen, float grey) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const float whole = std::floor(pen.x);
    const Glyph glyph = font.glyph(text[i], pixels, pen.x - whole);
    for (int y = 0; y < glyph.size.height; ++y) {
      for (int x = 0; x < glyph.size.width; ++x) {
        cover(image, static_cast<int>(whole) + glyph.left + x, static_cast<int>(pen.y) + glyph.top + y, glm::vec3(grey),
              static_cast<float>(glyph.coverage[y * glyph.size.width + x]) / 255);
      }
    }
    pen.x += font.advance(text[i], i + 1 < text.size() ? text[i + 1] : 0, pixels);
  }
}

void paint_bar(Image& image, const std::vector<Colour>& stops, glm::ivec2 from, glm::ivec2 to) {
  for (int x = from.x; x < to.x; ++x) {
    const float along = static_cast<float>(x - from.x) / static_cast<float>(to.x - from.x);
    const glm::vec3 colour = linear_to_srgb(glm::min(blend_stops(stops, along), 1.0f));
    for (int y = from.y; y < to.y; ++y) cover(image, x, y, colour, 1);
  }
}

void add_readouts(Card& card, const Readouts& readouts, int view) {
  for (const Readout& figure : readouts.figures) {
    if (figure.view != view || figure.detail || !figure.value) continue;
    card.lines.push_back({.left = std::string(figure.label), .right = figure.text(*figure.value)});
    if (figure.expected) card.lines.push_back({.left = "    expected", .right = figure.text(*figure.expected)});
  }
  if (view > 0) return;
  for (const std::string& note : readouts.notes) card.lines.push_back({.left = note});
}

Card legend_card(const std::vector<Legend>& legends, float scale) {
  Card card{.scale = scale};
  for (const Legend& legend : legends) {
    card.lines.push_back({.left = legend.title});
    if (legend.stops.empty()) continue;
    card.lines.push_back({.bar = legend.stops});
    card.lines.push_back({.left = legend.low, .right = legend.high});
  }
  return card;
}

Card caption_card(std::string_view caption, float scale) {
  Card card{.scale = scale * 1.55f};
  while (!caption.empty()) {
    const std::size_t end = std::min(caption.find('\n'), caption.size());
    card.lines.push_back({.left = std::string(caption.substr(0, end)), .heading = card.lines.empty()});
    caption.remove_prefix(std::min(end + 1, caption.size()));
  }
  return card;
}

}  // namespace

Image paint(const Card& card, int widest) {
  const std::span lines = std::span(card.lines).first(std::min(card.lines.size(), kMostLines));
  const float padding = card.tight ? 5 : kPadding, above = card.tight ? -0.5f : 0.7f * kPadding;
  glm::vec2 size(0, 2 * above);
  for (const Card::Line& line : lines) {
    size = {std::max(size.x, width_of(line) + 2 * padding), size.y + pixels_of(line) * kLineSpacing};
  }
  // In steps, so that the card keeps its width while its figures change.
  if (!card.tight) size.x = std::ceil(size.x / 20) * 20;
  const float scale = std::min(card.scale, static_cast<float>(std::max(widest, 1)) / size.x);
  size = glm::ceil(size * scale);
  Image image({static_cast<int>(size.x), static_cast<int>(size.y)});
  paint_ground(image, std::min(kCornerRadius, padding) * scale);

  const float left = padding * scale, right = size.x - left;
  float top = above * scale;
  for (const Card::Line& line : lines) {
    const float pixels = pixels_of(line) * scale;
    const float baseline = top + pixels * 1.12f;
    if (!line.bar.empty()) paint_bar(image, line.bar, {left, baseline - 0.7f * pixels}, {right, baseline});
    paint_text(image, font_of(line), characters_of(line.left), pixels, {left, baseline},
               line.heading || card.tight ? 1 : 0.8f);
    const std::u32string figure = characters_of(line.right);
    paint_text(image, Font::semibold(), figure, pixels, {right - Font::semibold().width(figure, pixels), baseline}, 1);
    top += pixels * kLineSpacing;
  }
  return image;
}

const std::shared_ptr<const Image>& Captions::painted(const Card& card, int widest) {
  if (placed_ == painted_.size()) painted_.emplace_back();
  if (painted_[placed_].card != card) painted_[placed_] = {card, std::make_shared<const Image>(paint(card, widest))};
  return painted_[placed_++].image;
}

void Captions::place_labels(const View& view, gl::Rect area, const Frame& frame, float scale) {
  const glm::mat4 world_to_clip = view.camera.between_ticks(frame.blend).world_to_clip(area.size.aspect());
  const glm::vec2 pixels(area.size.width, area.size.height);
  for (const Label& label : view.labels) {
    const auto& image = painted({.lines = {{.left = label.text}}, .scale = scale, .tight = true}, area.size.width);
    const glm::vec4 clip = world_to_clip * glm::vec4(label.position, 1);
    const glm::vec2 size(image->size.width, image->size.height);
    const glm::vec2 corner = glm::round((glm::vec2(clip) / clip.w + 1.0f) / 2.0f * pixels -
                                        size * glm::vec2(label.pivot.x, 1 - label.pivot.y));
    if (clip.w > 0 && corner.x >= 0 && corner.y >= 0 && corner.x + size.x <= pixels.x && corner.y + size.y <= pixels.y)
      backend_.draw_card(image, glm::ivec2(area.x, area.y) + glm::ivec2(corner), frame.fade);
  }
}

void Captions::place(const Card& card, gl::Rect area, glm::vec2 corner, float opacity) {
  if (card.lines.empty()) return;
  const float margin = std::round(static_cast<float>(area.size.height) / 40);
  const auto& image = painted(card, area.size.width - 2 * static_cast<int>(margin));
  const Size size = image->size;
  const glm::vec2 room = glm::vec2(area.size.width - size.width, area.size.height - size.height) - 2 * margin;
  const glm::ivec2 at(margin + room * glm::vec2(corner.x, 1 - corner.y));
  backend_.draw_card(image, glm::ivec2(area.x, area.y) + at, opacity);
}

void Captions::draw(const DrawList& list, const Frame& frame, const Strip& tile) {
  placed_ = 0;
  const gl::Rect whole = tile.own({0, 0, tile.whole});
  const float scale = static_cast<float>(std::min(whole.size.width, whole.size.height)) / 720;
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const gl::Rect area = tile.own(viewport_of(i, list.views.size(), whole.size));
    if (area.size.width > 0) place_labels(list.views[i], area, frame, 0.95f * scale);
    Card card{.scale = scale};
    const std::string_view title = list.views[i].title;
    if (frame.labels && list.views.size() > 1 && !title.empty()) {
      card.lines.push_back({.left = std::string(title), .heading = true});
    }
    if (frame.readouts) add_readouts(card, *frame.readouts, static_cast<int>(i));
    place(card, area, {0, 0}, frame.fade);
  }
  if (frame.labels) place(legend_card(list.legends, scale), whole, {1, 1}, frame.fade);
  place(caption_card(frame.caption, scale), whole, {0, 1}, frame.caption_opacity);
}

}  // namespace whorl
