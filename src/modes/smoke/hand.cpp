#include "modes/smoke/hand.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "modes/smoke/world.h"

namespace whorl::smoke {
namespace {

constexpr float kHandleRadius = 22;
/// A handle comes into view as the pointer comes this near.
constexpr float kHandleShown = 140;
/// A press that travels less than this is a click.
constexpr float kClickTravel = 6;
/// In units a tick. A faster drag sheds more pairs, but no fiercer ones.
constexpr float kFastestDrag = 14;
constexpr int kMostPairsInATick = 6;

}  // namespace

glm::vec3 Hand::facing() const {
  return params_.deep() ? glm::normalize(World(staging_.stage, true).stage_vector(camera_.forward()))
                        : glm::vec3(0, 0, 1);
}

glm::vec3 Hand::under(glm::vec2 pointer) const {
  const glm::vec2 point = storable_point(pointer);
  return params_.deep() ? World(staging_.stage, true).stage_point(camera_.on_focal_plane(point)) : glm::vec3(point, 0);
}

glm::vec2 Hand::on_emitters_plane(glm::vec2 pointer) const {
  if (!params_.deep()) return storable_point(pointer);
  const Ray ray = camera_.ray_through(storable_point(pointer));
  // Seen edge on, the plane z = 0 gives no place along x, and only the height follows the pointer.
  if (std::abs(ray.direction.z) < 0.2f) return under(pointer);
  return storable_point(
      World(staging_.stage, true).stage_point(ray.origin - ray.direction * (ray.origin.z / ray.direction.z)));
}

/// An emitter that stands off the stage is held by a handle at the edge.
glm::vec2 Hand::handle(const Emitter& emitter) const {
  return glm::clamp(emitter.position * staging_.stage, glm::vec2(kHandleRadius), staging_.stage - kHandleRadius);
}

std::optional<Hand::Grip> Hand::grip_at(glm::vec2 point) const {
  for (int i = 0; i < params_.emitters.count; ++i) {
    const Emitter& emitter = params_.emitters.slots[i];
    if (glm::distance(handle(emitter), point) > kHandleRadius) continue;
    return Grip{Kind::kEmitter, i, emitter.position * staging_.stage - point};
  }
  for (int i = 0; params_.turbulent() && i < params_.eddies.count; ++i) {
    const glm::vec2 centre = params_.eddies.slots[i].centre;
    if (glm::distance(centre, point) <= kHandleRadius) return Grip{Kind::kEddy, i, centre - point};
  }
  const std::optional<int> obstacle = params_.deep() ? std::nullopt : obstacle_at(params_.obstacles, point);
  if (!obstacle) return std::nullopt;
  return Grip{Kind::kObstacle, *obstacle, params_.obstacles.slots[*obstacle].centre - point};
}

void Hand::carry(const Grip& grip, glm::vec2 point) {
  const glm::vec2 place = storable_point(point + grip.offset);
  // The panel may have shortened a list since the press.
  if (grip.kind == Kind::kEmitter && grip.index < params_.emitters.count) {
    params_.emitters.slots[grip.index].position =
        glm::clamp(place / staging_.stage, -kFarthestEmitter, 1 + kFarthestEmitter);
  } else if (grip.kind == Kind::kEddy && grip.index < params_.eddies.count) {
    params_.eddies.slots[grip.index].centre = place;
  } else if (grip.kind == Kind::kObstacle && grip.index < params_.obstacles.count) {
    params_.obstacles.slots[grip.index].centre = place;
  }
}

void Hand::shed(const Pointer& pointer) {
  const glm::vec3 from = under(pointer.previous);
  const glm::vec3 path = under(pointer.position) - from;
  const float length = glm::length(path);
  if (length < 1e-3f) return;
  const DragParams& drag = params_.drag;
  const glm::vec3 heading = path / length;
  const float speed = std::min(length, kFastestDrag);
  stir_ = {from + path, heading * speed, drag.radius};

  const float spacing = std::max(2.5f * drag.radius, length / kMostPairsInATick);
  // The first pair comes as soon as the press has become a drag.
  float along = travelled_ < kClickTravel ? kClickTravel - travelled_ : std::max(spacing - since_pair_, 0.0f);
  since_pair_ += length;
  for (; along <= length; along += spacing) {
    since_pair_ = length - along;
    for (const Vortex& vortex : vortex_pair({.centre = from + heading * along,
                                .heading = heading,
                                .facing = facing(),
                                .radius = drag.radius,
                                .speed = 0.25f * speed,
                                .rim_speed = drag.strength * (1.5f + 0.3f * speed),
                                .least_grip = 0.2f,
                                .ticks = 130})) {
      vortices_.release(vortex);
    }
  }
}

bool Hand::act(const Tick& tick, std::optional<float> floor) {
  const Pointer& pointer = tick.pointer;
  stir_.reset();
  if (!pointer.present) return false;
  if (params_.deep()) camera_ = staging_.orbit_camera(tick.index);
  hover_ = on_emitters_plane(pointer.position);
  if (pointer.right_click && !params_.deep()) toggle_obstacle(params_.obstacles, pointer.position);
  if (pointer.pressed()) {
    grip_ = grip_at(on_emitters_plane(pointer.previous));
    travelled_ = since_pair_ = 0;
  }
  if (pointer.released() && !grip_ && travelled_ < kClickTravel)
    blasts_.set_off(under(pointer.previous), facing(), floor);
  if (!pointer.down) {
    grip_.reset();
    return false;
  }
  if (grip_) {
    carry(*grip_, *hover_);
  } else {
    shed(pointer);
  }
  travelled_ += glm::length(pointer.motion());
  return grip_.has_value();
}

void Hand::describe(View& view) const {
  const World world(staging_.stage, params_.deep());
  Layer& layer = view.add_layer({.shape = "ring", .on_top = true});
  const auto ring = [&](glm::vec2 place) {
    const float nearness = hover_ ? 1 - glm::distance(place, *hover_) / kHandleShown : 0;
    if (nearness <= 0) return;
    layer.sprites.emplace_back(Sprite{.position = world.point({place, 0}),
                                      .radius = world.length(kHandleRadius),
                                      .alpha = 0.8f * nearness,
                                      .hue = 1,
                                      .shade = 0.08f});
  };
  for (const Emitter& emitter : params_.emitters.items()) ring(handle(emitter));
  if (!params_.turbulent()) return;
  for (const Eddy& eddy : params_.eddies.items()) ring(eddy.centre);
}

}  // namespace whorl::smoke
