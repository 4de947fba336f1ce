#include "modes/smoke/scenery.h"

#include <algorithm>
#include <cmath>

#include "modes/smoke/world.h"

namespace whorl::smoke {
namespace {

/// Each is a square sprite that stands from the emitter to the foot of the stage, and `shade` as wide as that.
void describe_chimneys(const SmokeParams& params, View& view) {
  const glm::vec2 stage = view.camera.stage;
  const float light_x = std::cos(params.picture.light_direction * kDegree);
  Layer& layer = view.add_layer({.shape = "chimney", .constants = {light_x, 0, 0, 0}});
  for (const Emitter& emitter : params.emitters.items()) {
    if (emitter.chimney == 0) continue;
    const glm::vec2 mouth = emitter.position * stage - glm::vec2(0, params.puffs.size / 2);
    const float half = std::max((stage.y - mouth.y) / 2 + 2, emitter.chimney);
    layer.sprites.emplace_back(
        Sprite{.position = {mouth.x, mouth.y + half, 0}, .radius = half, .shade = emitter.chimney / 2 / half});
  }
}

void describe_rocks(const Obstacles& obstacles, View& view) {
  constexpr float kSpriteOverRock = 1.3f;
  Layer& layer = view.add_layer({.shape = "rock", .constants = {kSpriteOverRock, 0, 0, 0}});
  for (const Obstacle& rock : obstacles.items()) {
    const auto index = static_cast<std::uint32_t>(layer.sprites.size());
    layer.sprites.emplace_back(
        Sprite{.position = {rock.centre, 0}, .radius = kSpriteOverRock * rock.radius, .variant = index});
  }
}

void describe_ground(float floor, View& view) {
  const glm::vec2 stage = view.camera.stage;
  const float half = std::max(stage.x, stage.y) / 2 + 2;
  view.add_layer({.shape = "ground", .constants = {half, 0, 0, 0}})
      .sprites.emplace_back(Sprite{.position = {stage.x / 2, floor + half, 0}, .radius = half});
}

Sprite sprite_of_body(const Body& body, const World& world, float alpha = 1) {
  return {.position = world.point(body.centre),
          .motion = world.vector(body.velocity),
          .radius = world.length(body.radius),
          .alpha = alpha};
}

}  // namespace

void describe_scenery(const SmokeParams& params, const Bodies& bodies, const Blasts& blasts, View& view) {
  const World world(view.camera.stage, params.deep());
  const std::optional<Blasts::Flier>& missile = blasts.missile();
  const bool stone = params.blast.missile == Missile::kStone;

  Layer& stones = view.add_layer({.shape = "stone"});
  stones.sprites.reserve(2);
  if (bodies.follower()) stones.sprites.emplace_back(sprite_of_body(*bodies.follower(), world));
  if (missile && stone) stones.sprites.emplace_back(sprite_of_body(missile->body, world, missile->presence));

  if (!params.deep()) {
    describe_chimneys(params, view);
    (params.picture.shape == PuffShape::kLeaf ? describe_rocks : describe_obstacles)(params.obstacles, view);
    if (const std::optional<float> floor = params.air.floor_y(view.camera.stage)) describe_ground(*floor, view);
  }

  Layer& fire = view.add_layer({.shape = "flash", .additive = true, .colour = kFireColour});
  fire.sprites.reserve(Blasts::kMostAtOnce + 1);
  if (missile && !stone)
    fire.sprites.emplace_back(sprite_of_body({missile->body.centre, missile->body.velocity, 36}, world, 6));
  for (const Blasts::Flash& flash : blasts.flashes()) {
    const float light = 4 * params.blast.glow * flash.brightness() * flash.brightness();
    fire.sprites.emplace_back(
        sprite_of_body({.centre = flash.centre, .radius = 1.3f * params.blast.radius}, world, light));
  }
}

}  // namespace whorl::smoke
