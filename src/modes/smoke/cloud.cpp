#include "modes/smoke/cloud.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "modes/smoke/lighting.h"
#include "modes/smoke/params.h"
#include "shaders/constants.h"

namespace whorl::smoke {
namespace {

enum CloudPurpose : std::uint32_t { kCloudPatch, kCloudTicket, kCloudDepth, kCloudAngle, kCloudSize };

std::uint32_t to_bits(float share, int bits) { return to_byte(share) >> (8 - bits); }

/// A cloud's sprite has its stretch in place of its turn: two bytes, each from -2 to 2.
PackedSprite stretched(const Sprite& sprite, glm::vec2 stretch) {
  const glm::vec2 shares = clamp_speed(stretch, 1.7f) / 4.0f + 0.5f;
  PackedSprite packed(sprite);
  packed.angle_turn = (packed.angle_turn & 0xffff) | to_byte(shares.x) << 16 | to_byte(shares.y) << 24;
  return packed;
}

}  // namespace

glm::vec2 as_seen(glm::vec3 vector, const Camera& camera) {
  if (!camera.perspective) return vector;
  const glm::vec3 in_world = vector * glm::vec3(1, -1, -1);
  return {glm::dot(in_world, camera.right()), -glm::dot(in_world, camera.up())};
}

std::optional<CloudColour> CloudColour::of(const std::optional<SourceColour>& colour,
                                           std::span<const ShapeSource> sources) {
  if (!colour || colour->source >= sources.size() || !sources[colour->source].own_colours) return std::nullopt;
  return CloudColour{colour->source, sources[colour->source].shape.figure->nearest_colour(colour->colour)};
}

void Cloud::clear(std::size_t most) {
  puffs_.clear();
  puffs_.reserve(most);
  drawn_.reserve(most);
}

void Cloud::add(const Params& params, std::span<const PointerSmoke> trails, std::span<const ShapeSource> sources,
                std::optional<CloudColour> colour) {
  const float hue = (params.emitters.count > 0 ? params.emitters.slots[0].hue : 0.5f) + 0.12f;
  for (const PointerSmoke& smoke : trails) {
    for (std::size_t i = 0; i < smoke.puffs().size(); ++i) {
      const PointerSmoke::Puff& puff = smoke.puffs()[i];
      if (!puff.alive() || CloudColour::of(puff.colour, sources) != colour) continue;
      const Random random(puff.traits);
      const auto age = static_cast<float>(puff.life.age);
      const float left = puff.left();
      add({.sprite = {.position = smoke.position(i),
                      .motion = puff.motion,
                      // New puffs are drawn wider, so that they leave the pointer as one billow.
                      .radius = puff.radius() + 0.7f * puff.first_radius * std::exp(-age / 20),
                      .alpha = params.drag.smoke * left * left * (0.2f + 0.22f * std::exp(-age / 15)),
                      .angle = kTau * random.unit(kCloudAngle),
                      .hue = hue},
           .traits = puff.traits,
           .youth = 0.5f * left,
           .stretch = puff.fibre * 0.27f,
           .in_front =
               params.drag.radius * (0.4f * std::sqrt(1 - puff.offset * puff.offset) + 0.2f * random.unit(kCloudDepth)),
           .fresh = 0.18f * left + 0.45f * std::exp(-age / 9)});
    }
  }
}

void Cloud::add(const Params& params, const SourceParticles& source_puffs, std::span<const ShapeSource> sources,
                std::size_t source, int main_colour) {
  const Shape& shape = sources[source].shape;
  const float each = static_cast<float>(source_puffs.all().size()) / static_cast<float>(sources.size());
  const float spacing = shape.size * std::sqrt(shape.figure->area / each);
  for (std::size_t slot = source; slot < source_puffs.all().size(); slot += sources.size()) {
    const SourceParticles::Particle& puff = source_puffs.all()[slot];
    const bool own = sources[source].own_colours;
    if (!puff.free() || (own && shape.figure->nearest_colour(puff.spot.colour) != main_colour)) continue;
    const Random random(puff.traits);
    const auto age = static_cast<float>(puff.age);
    // A puff starts as fine as the shape needs, and swells to the size of the others.
    const float grown = std::min(params.puffs.size * std::pow(params.puffs.growth, age), 400.0f) *
                        (1 + params.puffs.size_spread * random.between(kCloudSize, -1, 1));
    const float fine = std::exp(-age / 70);
    const float radius = std::lerp(grown, std::min(2 + 2.5f * spacing, grown), fine);
    // It thins as it swells, so that together they are as dense as they began.
    const float thickness = params.picture.opacity * (5 + 7 * fine);
    const glm::vec3 motion = source_puffs.motion(slot);
    add({.sprite = {.position = source_puffs.position(slot),
                    .motion = motion,
                    .radius = radius,
                    .alpha = std::min(thickness * spacing * spacing / (radius * radius), 0.8f) *
                             std::min(2 * puff.left(), 1.0f),
                    .angle = kTau * random.unit(kCloudAngle),
                    .hue = own ? 0 : shape.figure->hue_at(puff.spot.place, puff.spot.colour)},
         .traits = puff.traits,
         .youth = puff.left(),
         .stretch = clamp_speed(motion * 0.4f, 0.9f),
         .fresh = 0.15f + 0.7f * fine});
  }
}

void Cloud::paint(const Params& params, glm::vec3 toward_light, View& view, const std::optional<Stops>& colours) {
  if (puffs_.empty() && !colours) return;
  const PictureParams& picture = params.picture;
  const StageFrame world(view.camera.stage, params.is_3d());
  const float usual_radius = std::clamp(params.puffs.middle_aged_radius(), 14.0f, 130.0f);
  lighting_.begin(view.camera.stage, params.is_3d(), toward_light, 0.45f * usual_radius);
  for (const Puff& puff : puffs_) {
    lighting_.add(puff.sprite.position, puff.sprite.alpha * puff.sprite.radius * puff.sprite.radius);
  }
  lighting_.shine(picture.shadow);

  // Faint puffs are the largest and the slowest to draw, so they are thinned out even where they are not crowded.
  const float least_alpha = 0.13f * picture.opacity;
  const glm::vec3 forward = view.camera.forward();
  drawn_.clear();
  for (const Puff& puff : puffs_) {
    const Random random(puff.traits);
    Sprite sprite = puff.sprite;
    const Lighting::Sample here = lighting_.at(sprite.position);
    if (here.cover > 0) {
      const float own_cover = lighting_.cover_of(sprite.alpha, sprite.radius);
      spread_if_alone(own_cover, here.cover, sprite);
      // Lighting the cloud as one body would outline a stray puff, so that is faded.
      sprite.alpha *= 1 - own_cover / (own_cover + here.cover);
      thin_if_crowded(random.unit(kCloudTicket), std::max(here.cover / picture.overlap, least_alpha), sprite);
    }
    if (sprite.alpha < kFaintest) continue;
    // A flat plume stands for a round one, in which each puff has a random depth for life. The nearest few are drawn
    // larger, which gives billows of several sizes.
    const float nearness = random.unit(kCloudDepth);
    if (!puff.in_front) sprite.radius *= 0.85f + 0.6f * nearness * nearness * nearness;
    sprite.position = world.point(sprite.position);
    sprite.motion = world.vector(sprite.motion);
    sprite.radius = world.length(sprite.radius);
    if (!params.is_3d()) sprite.position.z = puff.in_front ? usual_radius + *puff.in_front : usual_radius * nearness;
    sprite.shade = std::lerp(here.light, 1.0f, puff.fresh);
    // Smoke cools from the outside, so fire shows through the gaps in it.
    const float heat = puff.heat * (params.is_3d() ? 1 : 1.3f - 0.6f * nearness);
    sprite.variant = to_bits(heat, 6) << 10 | to_bits(puff.youth, 6) << 4 | (random.bits(kCloudPatch) & 15);
    drawn_.push_back({params.is_3d() ? -glm::dot(sprite.position - view.camera.eye, forward) : sprite.position.z,
                      stretched(sprite, as_seen(puff.stretch, view.camera))});
  }
  std::ranges::sort(drawn_, {}, &Placed::nearness);

  const glm::vec2 on_screen = as_seen(toward_light, view.camera);
  const bool by_light = picture.colour_by == ColourBy::kLight && !colours;
  Layer& layer = view.add_layer(
      {.shape = "cloud",
       .soft = true,
       .constants = pack(shader::Cloud{std::atan2(on_screen.y, on_screen.x), std::min(2.5f * picture.shadow, 1.0f),
                                       picture.relief, by_light ? picture.colour_range : 0}),
       .texture = cloud_texture(),
       .gradient = {colours.value_or(Stops()), true}});
  layer.sprites.reserve(drawn_.capacity());
  for (const Placed& placed : drawn_) layer.sprites.push_back(placed.sprite);
}

}  // namespace whorl::smoke
