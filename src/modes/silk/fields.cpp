#include "modes/silk/fields.h"

#include <algorithm>

namespace whorl::silk {

void Fields::reset(const Start& start) {
  seed_ = start.seed;
  clock_ = NoiseClock(start.loop_ticks);
}

void Fields::shape_world() {
  world_ = {.bounds = {{0, 0, 0}, {staging_.stage, 0}}};
  if (params_.has_obstacles()) world_.obstacles = params_.obstacles.items();
  if (!params_.solid()) return;
  world_.bounds = params_.shows_file() ? file_.solid_box() : Box{glm::vec3(-1), glm::vec3(1)};
  const glm::vec3 size = world_.bounds.size();
  world_.unit = std::max({size.x, size.y, size.z}) / kBoxUnits;
}

bool Fields::retune() {
  if (params_.shows_file()) file_.load(params_.file);
  const Box before = world_.bounds;
  shape_world();
  const bool moved = before.min != world_.bounds.min || before.max != world_.bounds.max;
  if (moved) stirring_ = {};
  update_flows();
  if (params_.shows(FieldKind::kFluid)) fluid_.retune(params_.fluid, world_, seed_);
  return moved;
}

void Fields::stir(const Tick& tick) {
  stirring_.fade(params_.stir, world_.unit);
  const Pointer& pointer = tick.pointer;
  if (!pointer.down) return;
  const Camera seen_by = camera(tick.index);
  const auto in_world = [&](glm::vec2 point) {
    return seen_by.perspective ? seen_by.on_focal_plane(point) : glm::vec3(point, 0);
  };
  stirring_.drag(in_world(pointer.previous), in_world(pointer.position), params_.stir, world_.unit);
}

void Fields::update_flows() {
  const NoiseFlow::Moment moment{seed_, clock_, stirring_.pushes()};
  curl_.update(params_.flow, world_, moment);
  channels_.update(params_.flow, world_, moment);
  const float speed = params_.flow.speed;
  if (params_.shows(FieldKind::kFile)) as_read_.update(file_, false, world_, speed, moment.pushes);
  if (params_.shows(FieldKind::kRepaired)) repaired_.update(file_, true, world_, speed, moment.pushes);
}

void Fields::step(const Tick& tick) {
  shape_world();
  clock_.advance(params_.flow.noise.evolve);
  stir(tick);
  update_flows();
  if (params_.shows(FieldKind::kFluid)) fluid_.step(params_.fluid, world_, params_.stir, tick.pointer);
}

const Flow& Fields::flow(FieldKind kind) const {
  switch (kind) {
    case FieldKind::kChannels: return channels_;
    case FieldKind::kFluid: return fluid_;
    case FieldKind::kFile: return as_read_;
    case FieldKind::kRepaired: return repaired_;
    default: return curl_;
  }
}

Surroundings Fields::around(FieldKind kind) const {
  return {.world = world_, .flow = flow(kind), .dyer = kind == FieldKind::kFluid ? flow(kind) : curl_, .curl = curl_};
}

Camera Fields::camera(std::int64_t tick) const {
  if (world_.dimensions() == 2) return staging_.flat_camera();
  // The orbit's parameters are for a box of ±1.
  Camera camera = staging_.orbit_camera(tick);
  const glm::vec3 middle = (world_.bounds.min + world_.bounds.max) / 2.0f;
  for (glm::vec3* point : {&camera.eye, &camera.previous_eye, &camera.target}) {
    *point = middle + *point * (kBoxUnits / 2 * world_.unit);
  }
  return camera;
}

}  // namespace whorl::silk
