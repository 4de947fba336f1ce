#include "modes/swirl/painter.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/random.h"
#include "shaders/constants.h"

namespace whorl::swirl {
namespace {

enum LookPurpose : std::uint32_t { kBulk, kTint, kFilm };
constexpr std::uint32_t kLookSeed = 0xb0bb1e;

Random look_of(std::size_t slot) { return Random(kLookSeed, static_cast<std::uint32_t>(slot)); }

Layer& add_letter_layer(View& view, const LetterAtlas& atlas, bool glassy, bool ink) {
  return view.add_layer(
      {.shape = "letter",
       .constants = pack(shader::Letter{static_cast<float>(atlas.cells_across()), glassy ? 1.0f : 0, ink ? 1.0f : 0}),
       .texture = atlas.image()});
}

}  // namespace

/// A bubble's size over the largest one's, by a power law: many small ones, and a few large.
float Painter::bulk_of(std::size_t slot) const {
  const float smallest = 1 - params_.picture.size_spread;
  constexpr float kExponent = 1.4f;
  return smallest *
         portable::pow(1 - look_of(slot).unit(kBulk) * (1 - portable::pow(smallest, kExponent)), -1 / kExponent);
}

float Painter::radius_of(std::size_t slot) const {
  if (const std::size_t sources = state_.shapes.sources().size(); sources > 0) {
    // Together they just cover their shape.
    const Shape& shape = state_.source_of(slot).shape;
    return 0.66f * shape.size *
           std::sqrt(shape.figure->area * static_cast<float>(sources) / static_cast<float>(sprites_.count));
  }
  return slot < text_.letters.size()
             ? LetterAtlas::kRadius * text_.em
             : params_.picture.size * bulk_of(slot) * (1 + 0.3f * state_.groove.bass + 0.35f * state_.groove.kick(14));
}

float Painter::lean_of(std::size_t slot) const {
  const float loop = sprites_.rate[slot] * params_.response.radius / 50;
  return -1.5f * loop / (1 + std::abs(loop));
}

float Painter::hue_of(std::size_t slot, glm::vec2 stage) const {
  const glm::vec2 motion = sprites_.motion.get(slot);
  const float speed = glm::length(motion);
  const float own = look_of(slot).unit(kTint);
  switch (params_.picture.colour_by) {
    case ColourBy::kSpeed: return speed / (speed + 0.4f + params_.currents.speed) * 1.1f + 0.1f * (own - 0.5f);
    case ColourBy::kDirection: return 0.5f + 0.45f * motion.x / (speed + 0.05f);
    case ColourBy::kSprite: return own;
    case ColourBy::kPlace: break;
  }
  // A sweep across the stage, and brighter for whatever has been stirred.
  const glm::vec2 place = sprites_.position(slot) / stage - 0.5f;
  const float stirred = glm::length(sprites_.drift.get(slot));
  const float sweep = params_.layout == Layout::kScatter ? 1 : 1.8f;
  return 0.42f + sweep * (0.55f * place.x - 0.3f * place.y) + 0.22f * (own - 0.5f) + 0.5f * stirred / (stirred + 2);
}

void Painter::paint_names(View& view, bool ink) {
  const glm::vec2 stage = view.camera.stage;
  for (std::size_t i = names_.size(); i < kFormationNames.size(); ++i) {
    const Typeset set = typeset(kFormationNames[i], 0.52f * name_box(stage).y, name_box(stage));
    names_.push_back({set, LetterAtlas(set.letters)});
  }
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto& [set, atlas] = names_[i];
    const auto formation = static_cast<Formation>(i);
    const bool chosen = formation == params_.formation;
    Layer& layer = add_letter_layer(view, atlas, false, ink);
    for (std::size_t letter = 0; letter < set.letters.size(); ++letter) {
      layer.sprites.emplace_back(
          Sprite{.position = {name_centre(formation, stage) + set.letters[letter].centre * set.em, 0},
                 .radius = LetterAtlas::kRadius * set.em,
                 .alpha = chosen ? 1 : 0.3f,
                 .hue = 1,
                 .variant = atlas.cell_of(letter)});
    }
  }
}

void Painter::paint_sources(View& view) {
  const std::span<const ShapeSource> sources = state_.shapes.sources();
  view.strokes.reserve(sprites_.count);
  view.stroke_width = 1;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool own = sources[i].own_colours;
    Layer& layer = view.add_layer(params_.sprite.restyle({.shape = "dot", .on_top = true}));
    layer.style.own_colours = own;
    layer.sprites.reserve(sprites_.count);
    const float radius = radius_of(i);
    for (std::size_t slot = i; slot < sprites_.count; slot += sources.size()) {
      const auto [place, colour] = state_.spot_of(slot);
      const glm::vec2 position = sprites_.position(slot), motion = sprites_.motion.get(slot);
      const float hue = sources[i].shape.figure->hue_at(place, colour), light = 0.25f * params_.picture.trail;
      layer.sprites.emplace_back(Sprite{
          .position = {position, 0}, .motion = {motion, 0}, .radius = radius, .angle = lean_of(slot), .hue = hue});
      if (own) layer.sprites.back().set_colour(colour);
      if (light > 0)
        view.strokes.push_back(own ? Stroke(position, motion, light, colour) : Stroke(position, motion, light, hue));
    }
  }
}

void Painter::paint(DrawList& list) {
  View& view = list.views.add();
  view.camera = staging_.flat_camera();
  if (state_.shapes.sources().empty()) {
    paint_bubbles(view, list.look.ink());
  } else {
    paint_sources(view);
  }
  shapes_.paint(params_.shapes, state_.shapes, false, list.look, view);
}

void Painter::paint_bubbles(View& view, bool ink) {
  if (!letters_ || lettered_ != text_.letters) {
    lettered_ = text_.letters;
    letters_.emplace(lettered_);
  }
  Layer& bubbles =
      view.add_layer(params_.sprite.restyle({.shape = "bubble", .constants = pack(shader::Bubble{ink ? 1.0f : 0})}));
  Layer& letters = add_letter_layer(view, *letters_, true, ink);
  bubbles.sprites.reserve(sprites_.count);
  view.strokes.reserve(sprites_.count);
  view.stroke_width = 3;
  for (std::size_t slot = 0; slot < sprites_.count; ++slot) {
    const bool letter = slot < text_.letters.size();
    const glm::vec2 position = sprites_.position(slot);
    const glm::vec2 motion = sprites_.motion.get(slot);
    const Sprite sprite{.position = {position, 0},
                        .motion = {motion, 0},
                        .radius = radius_of(slot),
                        .angle = lean_of(slot),
                        .hue = hue_of(slot, staging_.stage),
                        .variant = letter ? letters_->cell_of(slot) : look_of(slot).bits(kFilm) & 0xffff};
    (letter ? letters : bubbles).sprites.emplace_back(sprite);
    if (params_.picture.trail == 0) continue;
    const float width = std::min(0.22f + sprite.radius / 12, 1.0f);
    view.strokes.emplace_back(position, motion, params_.picture.trail, sprite.hue, width);
  }
  if (params_.layout == Layout::kFormations) paint_names(view, ink);
}

}  // namespace whorl::swirl
