#include "modes/smoke/pointer_tool.h"

#include <algorithm>
#include <cmath>

#include "modes/smoke/stage_frame.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

using Grip = PointerTool::Grip;

/// A press that travels less than this is a click.
constexpr float kClickTravel = 6;
/// A press that stays where it is starts to smoke after this many ticks.
constexpr std::int64_t kClickTicks = 15;
/// In units a tick. A faster drag sheds more pairs, but no fiercer ones.
constexpr float kFastestDrag = 14;
constexpr int kMostPairsInATick = 6;

// These four turn what the camera sees into stage units.

glm::vec3 line_of_sight(const Camera& camera) {
  if (!camera.perspective) return {0, 0, 1};
  return glm::normalize(StageFrame(camera.stage, true).stage_vector(camera.forward()));
}

glm::vec3 under(const Camera& camera, glm::vec2 pointer) {
  const glm::vec2 point = storable_point(pointer);
  return camera.perspective ? StageFrame(camera.stage, true).stage_point(camera.on_focal_plane(point))
                            : glm::vec3(point, 0);
}

/// In 3D, smoke that was laid in the middle of the scene would be lost inside the plume.
glm::vec3 in_front(const Camera& camera, glm::vec2 pointer) {
  if (!camera.perspective) return under(camera, pointer);
  return glm::mix(under(camera, pointer), StageFrame(camera.stage, true).stage_point(camera.eye), 0.25f);
}

glm::vec2 on_emitters_plane(const Camera& camera, glm::vec2 pointer) {
  if (!camera.perspective) return storable_point(pointer);
  const Ray ray = camera.ray_through(storable_point(pointer));
  // Seen edge on, the plane z = 0 gives no place along x, and only the height follows the pointer.
  if (std::abs(ray.direction.z) < 0.2f) return under(camera, pointer);
  return storable_point(
      StageFrame(camera.stage, true).stage_point(ray.origin - ray.direction * (ray.origin.z / ray.direction.z)));
}

std::optional<Grip> grip_at(const Params& params, glm::vec2 stage, glm::vec2 point) {
  for (int i = 0; i < params.emitters.count; ++i) {
    const Emitter& emitter = params.emitters.slots[i];
    if (glm::distance(handle_of(emitter, stage), point) > kHandleRadius) continue;
    return Grip{Grip::Kind::kEmitter, i, emitter.position * stage - point};
  }
  for (int i = 0; params.turbulent() && i < params.eddies.count; ++i) {
    const glm::vec2 centre = params.eddies.slots[i].centre;
    if (glm::distance(centre, point) <= kHandleRadius) return Grip{Grip::Kind::kEddy, i, centre - point};
  }
  const std::optional<int> obstacle = params.is_3d() ? std::nullopt : obstacle_at(params.obstacles, point);
  if (!obstacle) return std::nullopt;
  return Grip{Grip::Kind::kObstacle, *obstacle, params.obstacles.slots[*obstacle].centre - point};
}

void carry(Params& params, glm::vec2 stage, const Grip& grip, glm::vec2 point) {
  const glm::vec2 place = storable_point(point + grip.offset);
  // The panel may have shortened a list since the press.
  if (grip.kind == Grip::Kind::kEmitter && grip.index < params.emitters.count) {
    params.emitters.slots[grip.index].position = glm::clamp(place / stage, -kFarthestEmitter, 1 + kFarthestEmitter);
  } else if (grip.kind == Grip::Kind::kEddy && grip.index < params.eddies.count) {
    params.eddies.slots[grip.index].centre = place;
  } else if (grip.kind == Grip::Kind::kObstacle && grip.index < params.obstacles.count) {
    params.obstacles.slots[grip.index].centre = place;
  }
}

void shed_pairs(PointerTool& tool, Vortices& vortices, const DragParams& drag, const Camera& camera,
                const Pointer& pointer) {
  const glm::vec3 from = under(camera, pointer.previous);
  const glm::vec3 path = under(camera, pointer.position) - from;
  const float length = glm::length(path);
  if (length < 1e-3f) return;
  const glm::vec3 heading = path / length;
  const float speed = std::min(length, kFastestDrag);
  tool.stir = {from + path, heading * speed, drag.radius};

  const float spacing = std::max(2.5f * drag.radius, length / kMostPairsInATick);
  // The first pair comes as soon as the press has become a drag.
  float along =
      tool.travelled < kClickTravel ? kClickTravel - tool.travelled : std::max(spacing - tool.since_pair, 0.0f);
  tool.since_pair += length;
  for (; along <= length; along += spacing) {
    tool.since_pair = length - along;
    const VortexPair pair{.centre = from + heading * along,
                          .heading = heading,
                          .facing = line_of_sight(camera),
                          .radius = drag.radius,
                          .speed = 0.25f * speed,
                          .rim_speed = drag.strength * (1.5f + 0.3f * speed),
                          .least_grip = 0.2f,
                          .ticks = 130};
    for (const Vortex& vortex : vortex_pair(pair)) vortices.release(vortex);
  }
}

}  // namespace

glm::vec2 handle_of(const Emitter& emitter, glm::vec2 stage) {
  return glm::clamp(emitter.position * stage, glm::vec2(kHandleRadius), stage - kHandleRadius);
}

bool PointerTool::step(State& state, Params& params, const Framing& framing, const Pointer& pointer) {
  stir.reset();
  path.reset();
  if (!pointer.present) {
    hover.reset();
    grip.reset();
    return false;
  }
  const Camera camera = params.is_3d() ? framing.orbit_camera(state.tick) : framing.flat_camera();
  hover = on_emitters_plane(camera, pointer.position);
  if (pointer.right_click && !params.is_3d()) toggle_obstacle(params.obstacles, pointer.position);
  if (pointer.pressed()) {
    grip = grip_at(params, state.stage, on_emitters_plane(camera, pointer.previous));
    travelled = since_pair = 0;
    held = 0;
  }
  if (pointer.released() && !grip && travelled < kClickTravel) {
    set_off_blast(state, params, under(camera, pointer.previous), line_of_sight(camera));
  }
  if (!pointer.down) {
    grip.reset();
    return false;
  }
  if (grip) {
    carry(params, state.stage, *grip, *hover);
  } else {
    shed_pairs(*this, state.vortices, params.drag, camera, pointer);
  }
  travelled += glm::length(pointer.motion());
  ++held;
  if (!grip && (travelled >= kClickTravel || held > kClickTicks)) {
    path = {in_front(camera, pointer.previous), in_front(camera, pointer.position), line_of_sight(camera)};
  }
  return grip.has_value();
}

}  // namespace whorl::smoke
