#include "modes/globe/painter.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "core/random.h"
#include "modes/globe/winter.h"
#include "shaders/constants.h"

namespace whorl::globe {
namespace {

/// How much of the lamps' light reaches a point, from 0 to 1.
struct Lamplight {
  glm::vec3 lantern{0}, cabin{0}, tree{0};
  float strength = 0;

  [[nodiscard]] float at(glm::vec3 point) const {
    const auto from = [&](glm::vec3 lamp, float reach) {
      const float near = reach * reach / (reach * reach + glm::dot(point - lamp, point - lamp));
      return near * near;
    };
    return strength * (from(lantern, 0.22f) + 0.5f * from(cabin, 0.3f) + 0.3f * from(tree, 0.3f));
  }
};

/// Spelled out, because the compiler leaves GLM's product as a call, which doubles the cost of a flake.
inline glm::vec3 placed(const glm::mat4& placement, glm::vec3 own) {
  const auto row = [&](int i) {
    return placement[0][i] * own.x + placement[1][i] * own.y + placement[2][i] * own.z + placement[3][i];
  };
  return {row(0), row(1), row(2)};
}

Lamplight lamplight_of(const Params& params) {
  if (params.water.scenery == Scenery::kNone) {
    constexpr glm::vec3 kInBase(0, -0.7f, 0);
    return {kInBase, kInBase, kInBase, 3 * params.light.lamps};
  }
  const WinterScene& scene = winter_scene();
  return {scene.lantern, kCabin.to_world({0.1f, 0.1f, 0.2f}), scene.star - glm::vec3(0, 0.3f, 0), params.light.lamps};
}

LayerStyle powder_style(std::string_view shape, bool ink) {
  return ink ? LayerStyle{.shape = shape, .colour = glm::vec3(3)} : LayerStyle{.shape = shape, .additive = true};
}

/// A grain fades in, so that a ribbon has no blunt end.
float light_of(const Burst::Tracer& grain) {
  return grain.freshness() * std::min(static_cast<float>(grain.age) / 10, 1.0f);
}

}  // namespace

void Painter::paint(DrawList& list) const {
  View& view = list.views.add();
  view.camera = staging.orbit_camera(state.tick);
  const Placement placement = state.shake.placement(params.water.shake.give);
  const bool ink = list.look.ink();
  paint_ornament(params, placement, state.tick, ink, view);
  if (params.picture.trails > 0) paint_trails(placement, view);
  if (params.picture.flurries > 0) {
    paint_flurries(placement, ink, view);
    paint_streaks(placement, ink, view);
  }
  if (params.picture.opacity > 0) paint_flakes(placement, ink, view);
}

void Painter::paint_trails(const Placement& placement, View& view) const {
  const PictureParams& p = params.picture;
  const Flakes& flakes = state.snow.flakes();
  const Fluid& fluid = state.water.fluid();
  // Speed is taken over the mean, so that it spans the palette in a flow of any strength.
  const std::size_t sample = std::min<std::size_t>(flakes.count, 512);
  float mean_speed = 1e-9f, mean_vorticity = 0;
  for (std::size_t i = 0; i < sample; ++i) {
    mean_speed += glm::length(flakes.velocity.get(i)) / static_cast<float>(sample);
    mean_vorticity += glm::length(fluid.vorticity_at(flakes.position.get(i))) / static_cast<float>(sample);
  }
  const float top_vorticity = std::max(p.top_vorticity, 2 * mean_vorticity);

  Layer& layer = view.add_layer({.shape = "line", .additive = true});
  const glm::vec3 to_eye = -view.camera.forward();
  const auto style_at = [&](glm::vec3 own, float speed, float rest) -> Trails3d::Style {
    const float hue = p.colour_by == ColourBy::kSpeed ? 0.62f * speed / mean_speed - 0.15f
                                                      : glm::length(fluid.vorticity_at(own)) / top_vorticity;
    // Paths dim with depth and beside the glass, or they would look like the surface of a ball.
    const float nearness = 0.2f + 0.8f * glm::smoothstep(-0.4f, 0.6f, glm::dot(own, to_eye));
    const float clear = 1 - 0.92f * glm::smoothstep(0.78f, 0.96f, glm::length(own));
    const float heat = std::clamp(hue, 0.0f, 1.0f);
    return {.radius = p.trail_width / 2,
            .alpha = p.trail_light * nearness * clear * (0.6f + 1.4f * heat * heat) * (1 - rest),
            .hue = heat,
            .reach = p.trail_reach};
  };
  state.trails.paint(layer, [&](std::size_t slot) {
    const glm::vec3 own = flakes.position.get(slot);
    const float speed = glm::length(flakes.velocity.get(slot)), rest = flakes.rest[slot];
    const Trails3d::Style before =
        style_at(own - flakes.motion.get(slot), speed * state.trails.former_pace(slot), rest);
    Trails3d::Style style = style_at(own, speed, rest);
    style.alpha_change = style.alpha - before.alpha;
    style.hue_change = style.hue - before.hue;
    return style;
  });
  layer.placement = placement;
}

void Painter::paint_flurries(const Placement& placement, bool ink, View& view) const {
  const Burst& grains = state.flurries.grains();
  const glm::vec3 to_eye = -view.camera.forward();
  Layer& layer = view.add_layer(powder_style("line", ink));
  grains.trails().paint(layer, [&](std::size_t slot) -> Trails3d::Style {
    const Burst::Tracer& grain = grains.tracer(slot);
    const glm::vec3 own = grains.position(slot);
    const float nearness = 0.5f + 0.5f * glm::dot(own, to_eye);
    const float clear = 1 - 0.7f * glm::smoothstep(0.8f, 0.98f, glm::length(own));
    const float square = grain.gleam * grain.gleam;
    // Broad faint streaks make the body of a ribbon, and a few fine bright ones its grain.
    const float width = glm::mix(0.011f, 0.0015f, std::sqrt(grain.gleam));
    return {.radius = width,
            .alpha = params.picture.flurries * light_of(grain) * clear * (0.3f + 0.7f * nearness) *
                     (0.11f + 1.5f * square * square),
            .hue = 0.05f + 0.3f * nearness + 0.5f * square};
  });
  layer.placement = placement;

  Layer& heads = view.add_layer(powder_style("glow", ink));
  heads.sprites.reserve(grains.slots());
  for (std::size_t slot = 0; slot < grains.slots(); ++slot) {
    const Burst::Tracer& grain = grains.tracer(slot);
    if (!grain.alive()) continue;
    const glm::vec3 now = placed(placement.now, grains.position(slot));
    heads.sprites.emplace_back(
        Sprite{.position = now,
               .motion = now - placed(placement.before, grains.position(slot) - grains.motion(slot)),
               .radius = 0.008f * (0.6f + grain.gleam),
               .alpha = 1.3f * params.picture.flurries * light_of(grain),
               .hue = 0.7f});
  }
}

/// While the globe is shaken, fast flakes blur as in a photograph.
void Painter::paint_streaks(const Placement& placement, bool ink, View& view) const {
  constexpr std::size_t kMostStreaks = 4096;
  const PictureParams& p = params.picture;
  const Flakes& flakes = state.snow.flakes();
  const std::size_t count = std::min(flakes.count, kMostStreaks);
  Layer& layer = view.add_layer(powder_style("line", ink));
  layer.placement = placement;
  layer.sprites.reserve(count);
  const float light = 0.6f * p.flurries * p.opacity * state.flurries.agitation();
  const glm::vec3 to_eye = -view.camera.forward();
  for (std::size_t slot = 0; slot < count && light > 0; ++slot) {
    const glm::vec3 own = flakes.position.get(slot), velocity = flakes.velocity.get(slot);
    const float nearness = 0.5f + 0.5f * glm::dot(own, to_eye);
    const float clear = 1 - glm::smoothstep(0.7f, 1.0f, glm::length(own));
    const float alpha = light * nearness * nearness * clear * glm::smoothstep(0.25f, 0.8f, glm::length(velocity));
    if (alpha < 0.02f) continue;
    const glm::vec3 tail = clamp_speed(own - clamp_speed(velocity, 1.0f) * 0.1f, kFlakeLimit);
    layer.sprites.emplace_back(Sprite{.position = own,
                                      .motion = own - tail,
                                      .radius = 0.15f * p.size * std::min(size_of(flakes.weight[slot]), 1.3f),
                                      .alpha = alpha,
                                      .hue = 0.15f + 0.5f * nearness});
  }
}

void Painter::paint_flakes(const Placement& placement, bool ink, View& view) const {
  const PictureParams& p = params.picture;
  const Flakes& flakes = state.snow.flakes();
  LayerStyle style{.shape = "flake", .constants = pack(shader::Flake{p.glint * (1 + 5 * staging.groove.high)})};
  // On a pale background, snow is drawn white over the ink.
  if (ink) style.colour = glm::vec3(3);
  Layer& layer = view.add_layer(params.sprite.restyle(style));
  layer.sprites.resize(flakes.count);
  const Lamplight lamplight = lamplight_of(params);
  // With the highs, one flake in eight glitters: it swells, and a different eighth does every few ticks.
  const float glitter = 1 + 1.3f * staging.groove.high;
  const auto glitters = static_cast<std::uint32_t>(state.tick / 5 % 8);
  // The light that goes into streaks is taken from the flakes.
  const float opacity = p.opacity * (1 - 0.45f * std::min(p.flurries, 1.0f) * state.flurries.agitation());
  const glm::vec3 to_eye = -view.camera.forward();
  parallel_for(flakes.count, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) {
      const glm::vec3 own = flakes.position.get(slot);
      const glm::vec3 motion = flakes.motion.get(slot);
      const glm::vec3 now = placed(placement.now, own);
      const glm::vec3 before = placed(placement.before, own - motion);
      const float weight = flakes.weight[slot];
      const std::uint32_t quirk = scramble(static_cast<std::uint32_t>(slot));
      const float way = (quirk & 1) != 0 ? kTau : -kTau;
      const float tumbled = tumble_of(weight) * std::min(glm::length(motion), kFastestTumble * kTickSeconds);
      // Far flakes take on the colour of the water, and fallen ones merge with the snow that they lie on.
      const float nearness = 0.5f + 0.5f * glm::dot(own, to_eye);
      const float lying = params.water.scenery == Scenery::kWinter ? flakes.rest[slot] : 0;
      layer.sprites[slot] = Sprite{
          .position = now,
          .motion = now - before,
          .radius = 0.5f * p.size * size_of(weight) * (1 - 0.3f * lying) * ((quirk >> 1 & 7) == glitters ? glitter : 1),
          .alpha = opacity * (0.25f + 0.75f * nearness) * (1 - 0.6f * lying),
          .angle = way * flakes.roll[slot] + static_cast<float>(quirk >> 24),
          .turn = way * tumbled,
          .hue = 0.12f + 0.5f * nearness + 0.2f * weight,
          .shade = flakes.roll[slot],
          .variant = to_byte(lamplight.at(own)) | (quirk & 0xff00)};
    }
  });
}

}  // namespace whorl::globe
