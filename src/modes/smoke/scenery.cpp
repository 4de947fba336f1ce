#include <algorithm>
#include <cmath>

#include "modes/smoke/painter.h"
#include "shaders/constants.h"

namespace whorl::smoke {
namespace {

/// Each chimney is one square sprite, from its emitter down to the foot of the stage. The sprite's `shade` holds the
/// chimney's width as a share of that square.
void paint_chimneys(const Params& params, View& view) {
  const glm::vec2 stage = view.camera.stage;
  const float light_x = std::cos(params.picture.light_direction * kDegree);
  Layer& layer = view.add_layer({.shape = "chimney", .constants = pack(shader::Chimney{light_x})});
  for (const Emitter& emitter : params.emitters.items()) {
    if (emitter.chimney == 0) continue;
    const glm::vec2 mouth = emitter.position * stage - glm::vec2(0, params.puffs.size / 2);
    const float half = std::max((stage.y - mouth.y) / 2 + 2, emitter.chimney);
    layer.sprites.emplace_back(
        Sprite{.position = {mouth.x, mouth.y + half, 0}, .radius = half, .shade = emitter.chimney / 2 / half});
  }
}

void paint_rocks(const Discs& obstacles, View& view) {
  constexpr float kSpriteOverRock = 1.3f;
  Layer& layer = view.add_layer({.shape = "rock", .constants = pack(shader::Rock{kSpriteOverRock})});
  for (const Shape& rock : obstacles.items()) {
    const auto index = static_cast<std::uint32_t>(layer.sprites.size());
    layer.sprites.emplace_back(
        Sprite{.position = {rock.centre, 0}, .radius = kSpriteOverRock * rock.radius, .variant = index});
  }
}

void paint_ground(float floor, View& view) {
  const glm::vec2 stage = view.camera.stage;
  const float half = std::max(stage.x, stage.y) / 2 + 2;
  view.add_layer({.shape = "ground", .constants = pack(shader::Ground{half})})
      .sprites.emplace_back(Sprite{.position = {stage.x / 2, floor + half, 0}, .radius = half});
}

Sprite sprite_of_body(const Body& body, const StageFrame& world, float alpha = 1) {
  return {.position = world.point(body.centre),
          .motion = world.vector(body.velocity),
          .radius = world.length(body.radius),
          .alpha = alpha};
}

/// Rings around the emitters and eddies, which come into view as the pointer comes near.
void paint_handles(const Params& params, std::span<const PointerTool> tools, const StageFrame& world, View& view) {
  constexpr float kShownWithin = 140;
  Layer& layer = view.add_layer({.shape = "ring", .on_top = true});
  const auto ring = [&](glm::vec2 place) {
    float nearness = 0;
    for (const PointerTool& tool : tools) {
      if (tool.hover) nearness = std::max(nearness, 1 - glm::distance(place, *tool.hover) / kShownWithin);
    }
    if (nearness <= 0) return;
    layer.sprites.emplace_back(Sprite{.position = world.point({place, 0}),
                                      .radius = world.length(kHandleRadius),
                                      .alpha = 0.8f * nearness,
                                      .hue = 1,
                                      .shade = 0.08f});
  };
  for (const Emitter& emitter : params.emitters.items()) ring(handle_of(emitter, view.camera.stage));
  if (!params.turbulent()) return;
  for (const Eddy& eddy : params.eddies.items()) ring(eddy.centre);
}

}  // namespace

void paint_scenery(const Params& params, const State& state, View& view) {
  const StageFrame world(view.camera.stage, params.is_3d());
  const std::optional<Projectile>& missile = state.blasts.missile;
  const bool stone = params.blast.missile == Missile::kStone;

  Layer& stones = view.add_layer({.shape = "stone"});
  stones.sprites.reserve(kMostPointers + 1);
  for (int i = 0; i < kMostPointers; ++i) {
    if (const std::optional<Body>& body = state.bodies.follower(i))
      stones.sprites.emplace_back(sprite_of_body(*body, world));
  }
  if (missile && stone) stones.sprites.emplace_back(sprite_of_body(missile->body, world, missile->presence));

  if (!params.is_3d()) {
    paint_chimneys(params, view);
    (params.picture.shape == PuffShape::kLeaf ? paint_rocks : paint_obstacles)(params.obstacles, view);
    if (const std::optional<float> floor = params.air.floor_y(view.camera.stage)) paint_ground(*floor, view);
  }

  Layer& fire = view.add_layer({.shape = "flash", .additive = true, .colour = kFireColour});
  fire.sprites.reserve(Blasts::kMostAtOnce + 1);
  if (missile && !stone)
    fire.sprites.emplace_back(sprite_of_body({missile->body.centre, missile->body.velocity, 36}, world, 6));
  for (const Flash& flash : state.blasts.flashes.items()) {
    const float light = 4 * params.blast.glow * flash.brightness() * flash.brightness();
    fire.sprites.emplace_back(
        sprite_of_body({.centre = flash.centre, .radius = 1.3f * params.blast.radius}, world, light));
  }
  paint_handles(params, state.pointer_tools, world, view);
}

}  // namespace whorl::smoke
