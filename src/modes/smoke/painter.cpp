#include "modes/smoke/painter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "materials/lives.h"
#include "modes/smoke/cloud.h"
#include "modes/smoke/lighting.h"
#include "shaders/constants.h"

namespace whorl::smoke {
namespace {

enum LookPurpose : std::uint32_t { kCell, kTint, kKind, kSpark, kFlicker, kLookTicket, kFuel, kStray };

/// The ticks in which a burning puff cools by a factor of e.
constexpr float kCoolingTicks = 30;

}  // namespace

// A radix sort, whose cost grows no faster than the count. On a flat stage each puff has a random depth for life, and
// the order depends on no slot, so that a loop closes.
void Painter::sort_back_to_front(const Camera& camera) {
  const StageFrame world(camera.stage, params_.is_3d());
  const glm::vec3 forward = camera.forward();
  order_.clear();
  order_.reserve(puffs_.count());
  unsorted_.reserve(puffs_.count());
  for (std::uint32_t slot = 0; slot < puffs_.count(); ++slot) {
    if (puffs_.source(slot) == Puffs::kWaiting) continue;
    const glm::vec3 position = puffs_.movers().position(slot);
    if (params_.is_3d()) {
      // The bits of a positive float rise with it.
      const float depth = glm::dot(world.point(position) - camera.eye, forward);
      if (depth > 0) order_.push_back({~std::bit_cast<std::uint32_t>(depth), slot});
      continue;
    }
    // Puffs just off the stage still cast their shadows onto it.
    const glm::vec2 beyond = glm::abs(glm::vec2(position) - camera.stage / 2.0f) - camera.stage / 2.0f;
    if (!camera.fitted && std::max(beyond.x, beyond.y) > 1.5f * puffs_.radius(params_, slot) + 100) continue;
    order_.push_back({(puffs_.traits(slot) & ~0xfffU) | (0xfff - (puffs_.life(slot).age & 0xfff)), slot});
  }
  unsorted_.resize(order_.size());
  constexpr int kDigitBits = 11;
  for (int shift = 0; shift < 32; shift += kDigitBits) {
    order_.swap(unsorted_);
    std::array<std::uint32_t, 1 << kDigitBits> starts{};
    const auto digit = [&](Ranked puff) { return (puff.key >> shift) % starts.size(); };
    for (const Ranked puff : unsorted_) ++starts[digit(puff)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Ranked puff : unsorted_) order_[starts[digit(puff)]++] = puff;
  }
}

float Painter::opacity_of(std::uint32_t slot) const {
  const float left = puffs_.alpha(slot);
  const float fade_in = puffs_.source(slot) == Puffs::kFromBlast ? 0 : params_.picture.fade_in;
  return 1 - left < fade_in ? left * (1 - left) / fade_in : left;
}

float Painter::glow_of(std::uint32_t slot) const {
  return puffs_.source(slot) == Puffs::kFromBlast ? params_.blast.glow
                                                  : params_.emitters.slots[puffs_.source(slot)].glow;
}

float Painter::heat_of(std::uint32_t slot) const {
  const float glow = glow_of(slot);
  float heat = 0;
  if (glow > 0) {
    // Puffs burn out at different times, and the heart of a fireball last.
    const float fuel = Random(puffs_.traits(slot)).between(kFuel, 0.8f, 1.45f);
    const float core = 1 - puffs_.origin(slot);
    const float bulk = puffs_.source(slot) == Puffs::kFromBlast ? 0.3f + 3.2f * core * core * core : 1;
    heat = glow * std::exp(-static_cast<float>(puffs_.life(slot).age) / (kCoolingTicks * bulk * fuel * fuel));
  }
  for (const Flash& flash : state_.blasts.flashes.items()) {
    const glm::vec3 offset = (puffs_.movers().position(slot) - flash.centre) / params_.blast.radius;
    heat = std::max(heat, params_.blast.glow * flash.brightness() / (1 + glm::dot(offset, offset)));
  }
  return heat;
}

float Painter::hue_of(std::uint32_t slot, float light) const {
  float along = light;
  if (params_.picture.colour_by == ColourBy::kOrigin) along = puffs_.origin(slot);
  if (params_.picture.colour_by == ColourBy::kAge) along = puffs_.alpha(slot);
  if (params_.picture.colour_by == ColourBy::kSpeed)
    along = 1 - std::exp(-glm::length(puffs_.movers().velocity(slot)) / 4);
  if (params_.picture.colour_by == ColourBy::kSpin) along = 0.5f + 0.5f * std::tanh(puffs_.movers().spin(slot) * 40);
  const float middle =
      puffs_.source(slot) == Puffs::kFromBlast ? 0.5f : params_.emitters.slots[puffs_.source(slot)].hue;
  return middle + (along - 0.5f) * params_.picture.colour_range;
}

Sprite Painter::sprite_of(std::uint32_t slot, const StageFrame& world) const {
  const bool moved = puffs_.life(slot).age > 0;
  return {.position = world.point(puffs_.movers().position(slot)),
          .motion = moved ? world.vector(puffs_.movers().velocity(slot)) : glm::vec3(0),
          .radius = world.length(puffs_.radius(params_, slot)),
          .alpha = params_.picture.opacity * opacity_of(slot),
          .angle = puffs_.angle(slot),
          .turn = moved ? puffs_.movers().spin(slot) : 0};
}

void Painter::light_up(glm::vec2 stage, glm::vec3 toward_light) {
  // Cells much finer than the puffs would show each puff's own shadow.
  const float cell = std::clamp(0.45f * params_.puffs.middle_aged_radius(), 6.0f, 60.0f);
  lighting_.begin(stage, params_.is_3d(), toward_light, cell);
  for (const Ranked puff : order_) {
    const float radius = puffs_.radius(params_, puff.slot);
    lighting_.add(puffs_.movers().position(puff.slot),
                  params_.picture.opacity * opacity_of(puff.slot) * radius * radius);
  }
  lighting_.shine(params_.picture.shadow);
}

void Painter::paint_smoke(View& view, glm::vec3 toward_light, bool ink) {
  const StageFrame world(view.camera.stage, params_.is_3d());
  light_up(view.camera.stage, toward_light);
  const glm::vec2 on_screen = as_seen(toward_light, view.camera);
  Layer& layer = view.add_layer(params_.sprite.restyle({.shape = "puff",
                                                        .soft = true,
                                                        .constants = pack(shader::Puff{on_screen, ink ? 1.0f : 0}),
                                                        .texture = puff_atlas()}));
  layer.sprites.reserve(puffs_.count());
  // A user's own picture is drawn once for every puff, as it is.
  const bool smoky = layer.style.texture == puff_atlas();
  for (const Ranked puff : order_) {
    const Random random(puffs_.traits(puff.slot));
    Sprite sprite = sprite_of(puff.slot, world);
    const Lighting::Sample here = lighting_.at(puffs_.movers().position(puff.slot));
    if (smoky && here.cover > 0) {
      spread_if_alone(lighting_.cover_of(sprite.alpha, puffs_.radius(params_, puff.slot)), here.cover, sprite);
      thin_if_crowded(random.unit(kLookTicket), here.cover / params_.picture.overlap, sprite);
    }
    if (sprite.alpha < kFaintest) continue;
    // Old smoke is thin: it catches less light, and its billows have blurred.
    const float left = puffs_.alpha(puff.slot);
    const float relief = params_.picture.relief * std::min(0.6f + 0.7f * left, 1.0f);
    sprite.shade = here.light * std::min(0.4f + 1.3f * left, 1.0f);
    sprite.hue = hue_of(puff.slot, sprite.shade);
    // Smoke cools from the outside, where the light reaches it.
    const float heat = heat_of(puff.slot) * (1.25f - here.light);
    sprite.variant = to_byte(heat) << 8 | (to_byte(relief) & 0xf0) | (random.bits(kCell) & 15);
    layer.sprites.emplace_back(sprite);
  }
}

bool Painter::plume_is_cloud() const {
  return params_.picture.shape != PuffShape::kLeaf && params_.picture.shading == Shading::kVolume &&
         !params_.sprite.restyle({}).texture;
}

/// A blast's smoke takes the colours of a source that has its own.
std::optional<CloudColour> Painter::colour_of(std::uint32_t slot) const {
  const std::span<const ShapeSource> sources = state_.shapes.sources();
  if (sources.empty() || puffs_.source(slot) != Puffs::kFromBlast) return std::nullopt;
  const std::size_t source = slot % sources.size();
  const std::vector<Figure::Spot>& spots = sources[source].shape.figure->spots;
  // Puffs that were thrown equally far share a colour, so that the colours stay apart.
  const auto place = static_cast<std::size_t>(puffs_.origin(slot) * 8);
  return CloudColour::of(SourceColour{source, spots[place % spots.size()].colour}, sources);
}

void Painter::add_plume_to_cloud(std::optional<CloudColour> colour) {
  const StageFrame on_stage(state_.stage, false);
  for (const Ranked puff : order_) {
    if (colour_of(puff.slot) != colour) continue;
    Sprite sprite = sprite_of(puff.slot, on_stage);
    sprite.radius = std::hypot(sprite.radius, params_.picture.least_size);
    sprite.hue = hue_of(puff.slot, 0.5f);
    cloud_.add({sprite, puffs_.traits(puff.slot), puffs_.alpha(puff.slot), heat_of(puff.slot),
                clamp_speed((puffs_.movers().velocity(puff.slot) - glm::vec3(params_.air.wind, 0)) * 0.3f, 0.65f)});
  }
}

void Painter::paint_sources(View& view, glm::vec3 toward_light) {
  const std::span<const ShapeSource> sources = state_.shapes.sources();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Stops& own = sources[i].shape.figure->colours;
    for (int colour = 0; colour < (sources[i].own_colours ? own.count : 1); ++colour) {
      cloud_.clear(state_.source_puffs.all().size() + puffs_.count() + PointerSmoke::kMostPuffs);
      cloud_.add(params_, state_.source_puffs, sources, i, colour);
      if (sources[i].own_colours) {
        if (plume_is_cloud()) add_plume_to_cloud(CloudColour{i, colour});
        cloud_.add(params_, state_.pointer_smoke, sources, CloudColour{i, colour});
      }
      cloud_.paint(params_, toward_light, view, sources[i].own_colours ? Stops{1, {own.slots[colour]}} : Stops());
    }
  }
}

void Painter::paint_embers(View& view) {
  if (params_.picture.embers == 0) return;
  const StageFrame world(view.camera.stage, params_.is_3d());
  Layer& layer = view.add_layer({.shape = "glow", .additive = true, .colour = kFireColour});
  layer.sprites.reserve(puffs_.count());
  for (const Ranked puff : order_) {
    const Random random(puffs_.traits(puff.slot));
    if (random.unit(kKind) >= params_.picture.embers) continue;
    const float left = puffs_.alpha(puff.slot);
    const float flicker =
        0.7f + 0.3f * std::sin(static_cast<float>(puffs_.life(puff.slot).age) * random.between(kFlicker, 0.05f, 0.3f));
    Sprite sprite = sprite_of(puff.slot, world);
    // A spark strays from its puff, or those of one wisp would line up.
    const glm::vec3 stray =
        world.vector(random_direction(random, kStray, params_.is_3d()) * (0.45f * random.unit(kTint)));
    sprite.position += stray * static_cast<float>(puffs_.life(puff.slot).age);
    sprite.motion += stray;
    sprite.radius = world.length(random.between(kSpark, 0.7f, 2));
    sprite.alpha = 6 * glow_of(puff.slot) * opacity_of(puff.slot) * left * left * flicker;
    layer.sprites.emplace_back(sprite);
  }
}

void Painter::paint_thrown_embers(View& view) const {
  if (state_.flares.embers.empty()) return;
  const StageFrame world(view.camera.stage, params_.is_3d());
  Layer& layer = view.add_layer({.shape = "line", .additive = true, .colour = kFireColour});
  layer.sprites.reserve(state_.flares.embers.size());
  for (const Flares::Ember& ember : state_.flares.embers) {
    const float left = 1 - static_cast<float>(ember.age) / Flares::Ember::kTicks;
    if (left == 0) continue;
    layer.sprites.emplace_back(Sprite{.position = world.point(ember.position),
                                      .motion = world.vector(1.5f * ember.velocity),
                                      .radius = world.length(0.6f + 0.6f * ember.gleam),
                                      .alpha = (2 + 9 * ember.gleam * ember.gleam) * left * left});
  }
}

void Painter::paint_leaves(View& view, glm::vec3 toward_light) {
  const StageFrame world(view.camera.stage, params_.is_3d());
  Layer& water =
      view.add_layer({.shape = "ripple", .additive = true, .soft = true, .colour = params_.picture.water.linear()});
  Layer& leaves =
      view.add_layer(params_.sprite.restyle({.shape = "leaf", .constants = pack(shader::Leaf{toward_light})}));
  water.sprites.reserve(puffs_.count());
  leaves.sprites.reserve(puffs_.count());
  for (const Ranked puff : order_) {
    const Random random(puffs_.traits(puff.slot));
    Sprite sprite = sprite_of(puff.slot, world);
    // Leaves and ripples do not thin out as smoke does: they stay whole until near the end of their lives.
    const float present = std::min(5 * opacity_of(puff.slot), 1.0f);
    sprite.variant = random.bits(kCell) & 0xffff;
    sprite.hue = random.unit(kTint);
    if (random.unit(kKind) < params_.picture.leaf_share) {
      sprite.alpha = present;
      leaves.sprites.emplace_back(sprite);
      continue;
    }
    const glm::vec3 velocity = puffs_.movers().velocity(puff.slot);
    const float unrest = glm::distance(glm::vec2(velocity), params_.air.wind);
    sprite.angle = std::atan2(velocity.y, velocity.x);
    sprite.turn = 0;
    sprite.alpha =
        params_.picture.opacity * present * (0.25f + sprite.hue * sprite.hue) * (0.6f + std::min(unrest, 3.0f));
    water.sprites.emplace_back(sprite);
  }
}

void Painter::paint(DrawList& list) {
  View& view = list.views.add();
  view.camera = params_.is_3d() ? staging_.orbit_camera(state_.tick) : staging_.flat_camera();
  view.camera.fitted = list.fitted;
  list.soft_rows = params_.picture.soft_rows;
  const float angle = params_.picture.light_direction * kDegree;
  const glm::vec3 toward_light =
      glm::normalize(glm::vec3(std::cos(angle), -std::sin(angle), params_.is_3d() ? -0.5f : 0));
  sort_back_to_front(view.camera);
  cloud_.clear(puffs_.count() + PointerSmoke::kMostPuffs);
  const bool leaves = params_.picture.shape == PuffShape::kLeaf;
  if (leaves) {
    paint_leaves(view, toward_light);
  } else if (plume_is_cloud()) {
    add_plume_to_cloud(std::nullopt);
  } else {
    paint_smoke(view, toward_light, list.look.ink());
  }
  cloud_.add(params_, state_.pointer_smoke, state_.shapes.sources(), std::nullopt);
  cloud_.paint(params_, toward_light, view);
  paint_sources(view, toward_light);
  if (!leaves) paint_embers(view);
  paint_thrown_embers(view);
  state_.dye.paint(params_, view);
  paint_streaks(state_, params_, view);
  paint_scenery(params_, state_, view);
  shapes_.paint(params_.flat_shapes(), state_.shapes, true, list.look, view);
}

}  // namespace whorl::smoke
