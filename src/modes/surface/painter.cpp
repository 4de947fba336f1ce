#include "modes/surface/painter.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "core/solids.h"
#include "core/units.h"
#include "materials/lives.h"
#include "shaders/constants.h"

namespace whorl::surface {
namespace {

constexpr float kStarDistance = 9;
constexpr std::string_view kStarShape = "glow";

/// Adds a grid of feet, which raise_land() then moves onto the land.
void add_feet(Mesh& mesh, int columns, int rows, FunctionRef<Vertex(glm::vec2 from_middle)> vertex_at) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      mesh.vertices.push_back(vertex_at(glm::vec2(2 * column - columns, 2 * row - rows) / glm::vec2(columns, rows)));
    }
  }
  add_grid_triangles(mesh, first, columns, rows);
}

void lay_out_sphere(Mesh& mesh, int cells) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {-1.0f, 1.0f}) {
      add_feet(mesh, cells, cells, [&](glm::vec2 at) {
        at *= 0.75f + 0.25f * at * at;  // Near a tangent, which evens out the cells of a cube's face on the sphere.
        glm::vec3 corner;
        corner[axis] = sign;
        corner[(axis + 1) % 3] = sign * at.x;
        corner[(axis + 2) % 3] = at.y;
        return Vertex{.position = corner / std::sqrt(1 + (at.x * at.x + at.y * at.y))};
      });
    }
  }
}

/// The plane is the top of a block. A side's paint.y is 1, and its paint.z runs from 0 at the top to 1 at the bottom.
void lay_out_plane(Mesh& mesh, int cells) {
  add_feet(mesh, cells, cells, [](glm::vec2 at) { return Vertex{.position = {at.x / 2, 0, -at.y / 2}}; });
  for (const glm::vec3 out : {glm::vec3(1, 0, 0), glm::vec3(-1, 0, 0), glm::vec3(0, 0, 1), glm::vec3(0, 0, -1)}) {
    add_feet(mesh, cells, 1, [&](glm::vec2 at) {
      const glm::vec3 foot = (out + glm::vec3(out.z, 0, -out.x) * at.x) / 2.0f;
      return Vertex{.position = foot, .normal = out, .paint = {0, 1, at.y < 0 ? 1 : 0, 0}};
    });
  }
}

/// paint.x becomes the height as a share of the terrain's range, and glow what land.glsl says.
void raise_land(const Terrain& terrain, const MeshParams& params, std::span<Vertex> vertices) {
  Batch feet{}, slopes;
  Scalars heights;
  for (std::size_t i = 0; i < vertices.size(); ++i) feet.set(i, vertices[i].position);
  terrain.sample(feet, vertices.size(), heights.data(), Terrain::Wanted::kSlope, slopes);
  const float range = terrain.height_range();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    Vertex& vertex = vertices[i];
    const float height = vertex.paint.z > 0 ? std::min(heights[i], -1.2f * range - 0.03f) : heights[i];
    // Left at its length, so that the shader can take the slope back out of it.
    if (vertex.paint.y == 0) vertex.normal = (terrain.round() ? vertex.position : vertex.normal) - slopes.get(i);
    vertex.position = terrain.raised(vertex.position, height);
    vertex.paint.x = height / range;
    vertex.glow = {static_cast<float>(params.cover), params.sea, params.sun * kDegree};
  }
}

/// A flat ring about the origin that faces +z, from radius `inner` to 1.
std::shared_ptr<const Mesh> make_ring(float inner) {
  Mesh mesh;
  add_feet(mesh, 48, 1, [&](glm::vec2 at) {
    return Vertex{.position = glm::vec3(std::sin(kPi * at.x), std::cos(kPi * at.x), 0) * (at.y < 0 ? inner : 1)};
  });
  return std::make_shared<const Mesh>(std::move(mesh));
}

/// Faces the eye from behind the land.
glm::mat4 halo_placement(glm::vec3 eye, float radius) {
  return glm::scale(glm::inverse(glm::lookAt(glm::vec3(0), -eye, {0, 1, 0})), glm::vec3(radius));
}

}  // namespace

std::shared_ptr<Mesh> Painter::spare_mesh() {
  const auto spare = std::ranges::find_if(meshes_, [](const auto& mesh) { return mesh.use_count() == 1; });
  if (spare == meshes_.end()) return meshes_.emplace_back(std::make_shared<Mesh>());
  // The drawing thread may have just released this mesh. The fence orders its reads before the writes here.
  std::atomic_thread_fence(std::memory_order_acquire);
  (*spare)->vertices.clear();
  (*spare)->indices.clear();
  return *spare;
}

void Painter::paint(DrawList& list) {
  View& view = list.views.add();
  view.camera = state_.camera(params_, staging_);
  paint_land(view, list.look.ink());
  paint_particles(view);
  // Ink is laid far more thickly than light.
  state_.spring.paint(state_.terrain, params_.picture.burst * (list.look.ink() ? 6.0f : 1), view);
  if (state_.breath > 0 || state_.breath_before > 0) breathe(view);
}

/// A planet swells, and a plane's hills rise, with all that lies on them. So no mesh is built again.
void Painter::breathe(View& view) const {
  const glm::vec3 gain = state_.terrain.round() ? glm::vec3(0.06f) : glm::vec3(0.012f, 0.14f, 0.012f);
  const Placement swell{glm::scale(glm::mat4(1), 1.0f + gain * state_.breath),
                        glm::scale(glm::mat4(1), 1.0f + gain * state_.breath_before)};
  for (Solid& solid : view.solids.meshes) {
    if (solid.mesh == mesh_ || state_.terrain.round())
      solid.placement = {swell.now * solid.placement.now, swell.before * solid.placement.before};
  }
  for (Layer& layer : view.layers) {
    if (layer.style.shape != kStarShape) layer.placement = swell;
  }
}

void Painter::paint_land(View& view, bool ink) {
  const Terrain& terrain = state_.terrain;
  const PictureParams& picture = params_.picture;
  const std::tuple wanted_land(params_.land, picture.mesh, state_.clock.moment(0, params_.land.noise.evolve));
  if (!mesh_ || built_from_ != wanted_land) {
    mesh_.reset();
    const std::shared_ptr<Mesh> mesh = spare_mesh();
    terrain.round() ? lay_out_sphere(*mesh, picture.mesh.resolution)
                    : lay_out_plane(*mesh, 2 * picture.mesh.resolution);
    parallel_for(mesh->vertices.size(), kBatch, [&](std::size_t begin, std::size_t end) {
      raise_land(terrain, picture.mesh, std::span(mesh->vertices).subspan(begin, end - begin));
    });
    if (params_.shows_rivers()) rivers_.shape(terrain, picture.mesh, *mesh);
    mesh_ = mesh;
    built_from_ = wanted_land;
  }

  const float round = terrain.round() ? 1 : 0;
  if (picture.haze > 0 && !ink) {
    static const std::shared_ptr<const Mesh> ring = make_ring(0);
    const float air_hue = picture.mesh.cover == Cover::kLava ? 0.5f : 0.25f;
    const float reach = terrain.round() ? 2.3f : 1.15f;
    view.solids.meshes.push_back(
        {ring,
         {.name = "haze", .translucent = true, .constants = pack(shader::Haze{picture.haze, round, air_hue})},
         {halo_placement(view.camera.eye, reach), halo_placement(view.camera.previous_eye, reach)}});
  }
  const glm::vec4 constants =
      pack(shader::Land{picture.light, picture.relief, static_cast<float>(picture.contours), picture.haze});
  view.solids.meshes.push_back({mesh_, {.name = terrain.round() ? "planet" : "plateau", .constants = constants}});
  if (params_.shows_rivers()) {
    view.solids.meshes.back().material = rivers_.material(picture);
    rivers_.paint_foam(state_.tick, view);
  }

  if (ink) return;
  // The usual view takes in about a tenth of the sphere that the stars are on.
  const std::size_t wanted = 10 * static_cast<std::size_t>(picture.stars);
  for (std::size_t i = stars_.size(); i < wanted; ++i) {
    const Random random(0x57a2, static_cast<std::uint32_t>(i));
    const float rank = random.unit(2) * random.unit(3) * random.unit(4);
    stars_.push_back({.position = kStarDistance * on_unit_sphere(random, 0),
                      .radius = 0.012f + 0.016f * rank,
                      .alpha = 0.12f + 2.5f * rank * rank});
  }
  Layer& layer = view.add_layer({.shape = kStarShape, .additive = true, .colour = glm::vec3(0.75f, 0.85f, 1)});
  layer.sprites.reserve(wanted);
  const glm::vec3 forward = view.camera.forward();
  for (Sprite star : std::span(stars_).first(wanted)) {
    star.radius *= view.camera.half_view / 0.3f;
    if (glm::dot(star.position, forward) > 0.55f * kStarDistance) layer.sprites.emplace_back(star);
  }
}

void Painter::paint_particles(View& view) const {
  const Terrain& terrain = state_.terrain;
  const PictureParams& picture = params_.picture;
  // Arrows would be lost among streams at their full brightness.
  const float light = staging_.overlay.arrows ? 0.2f : 1;
  const glm::vec3 eye = view.camera.eye;
  const float range = terrain.height_range();
  // Trails fade out towards the horizon, where they would pile up. Higher ones can be seen further round.
  const float horizon = 1 / glm::length(eye) - 0.05f - 1.5f * (range + terrain.lift);
  const glm::vec3 to_eye = glm::normalize(eye);
  const float usual_motion =
      1e-9f + terrain.speed * std::abs(terrain.displacement) * terrain.noise.rms_slope() * kTickSeconds;
  const auto style_of = [&](std::size_t slot) -> Trails3d::Style {
    const Particle& particle = state_.particles[slot];
    const glm::vec3 foot = state_.feet.get(slot);
    // On the plane, particles dim on their way to the edge, where they end.
    const float shown = terrain.round() ? glm::smoothstep(horizon, horizon + 0.6f * std::max(1 - horizon, 0.01f),
                                                          glm::dot(foot, to_eye))
                                        : std::min(1.0f, 30 * (0.5f - std::max(std::abs(foot.x), std::abs(foot.z))));
    const float rise = (picture.colour_by == ColourBy::kDepth ? -0.5f : 0.5f) * particle.height / range;
    const float level =
        picture.colour_by == ColourBy::kSpeed ? 0.55f * glm::length(particle.motion) / usual_motion : 0.5f + rise;
    // Rain is faint where it falls, and brightens as it runs down, so that trunks stand out from their tributaries.
    const auto strength = [&](int ticks_ago) {
      const float risen =
          static_cast<float>(ticks_ago) * (terrain.round() ? glm::dot(particle.motion, foot) : particle.motion.y);
      const float fallen = std::clamp((particle.birth_height - particle.height + risen) / (0.7f * range), 0.0f, 1.0f);
      const float swell = particle.released ? 0.5f : terrain.flow == FlowRule::kDownhill ? 0.06f + fallen * fallen : 1;
      return light * shown * swell * picture.brightness * particle.alpha(ticks_ago);
    };
    const float alpha = strength(0);
    return {.radius = picture.trail_width * (terrain.round() ? 0.5f : 0.14f),
            .alpha = alpha,
            .hue = particle.released ? 1 : 0.15f + 0.85f * level,
            .alpha_change = alpha - strength(1)};
  };
  state_.trails.paint(view.add_layer({.shape = "line", .additive = true}), style_of);

  if (picture.size == 0) return;
  Layer& heads = view.add_layer({.shape = "sparkle", .additive = true});
  heads.sprites.reserve(state_.particles.size());
  for (std::size_t slot = 0; slot < state_.particles.size(); ++slot) {
    const Trails3d::Style style = style_of(slot);
    if (style.alpha <= 0) continue;
    heads.sprites.emplace_back(Sprite{.position = state_.places.get(slot),
                                      .motion = state_.particles[slot].motion,
                                      .radius = picture.size * growth_at(state_.particles[slot].lived()) / 2,
                                      .alpha = picture.head_light * style.alpha,
                                      .hue = style.hue,
                                      .shade = 0});
  }
}

}  // namespace whorl::surface
