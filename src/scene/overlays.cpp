#include "scene/overlays.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace whorl {
namespace {

constexpr std::array<Colour, 3> kSignedColours{{{0x2f8fff}, {0x14161c}, {0xff8a24}}};
constexpr std::array<Colour, 3> kSpeedColours{{{0x101830}, {0x14809c}, {0xe0c858}}};
/// On paper, a map is a wash that is palest at zero.
constexpr std::array<Colour, 3> kSignedWashes{{{0x1f7fff}, {0xf4f4f4}, {0xff7a10}}};
constexpr std::array<Colour, 3> kSpeedWashes{{{0xf4f4f4}, {0x20c0b0}, {0x5030e0}}};
/// The share of the picture that a map hides. The particles show through the rest.
constexpr float kMapCover = 0.4f;
constexpr int kMapCells = 96, kArrowCells = 30;

/// The nearest of 1, 1.5, 2, 3, 5 and 7 times a power of ten, so that a legend holds still and is easy to read.
float round_scale(double value) {
  if (!(value > 1e-12)) return 1;
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  double best = 1;
  for (const double step : {1.5, 2.0, 3.0, 5.0, 7.0, 10.0}) {
    if (std::abs(step - value / power) < std::abs(best - value / power)) best = step;
  }
  return static_cast<float>(best * power);
}

bool misses(const Ground::Spot& spot) { return spot.up == glm::vec3(0); }

glm::vec3 overlay_colour(const Look& look) { return look.ink() ? glm::vec3(0.01f) : glm::vec3(1.6f); }

std::span<const Colour> map_colours(FieldMap map, const Look& look) {
  if (look.ink()) return map == FieldMap::kSpeed ? kSpeedWashes : kSignedWashes;
  return map == FieldMap::kSpeed ? kSpeedColours : kSignedColours;
}

Legend map_legend(FieldMap map, const Look& look, float scale, const char* vorticity_title) {
  // The colours as they come out over the background: light is blended before the sRGB curve, and ink after it.
  std::vector<Colour> seen;
  for (const Colour colour : map_colours(map, look)) {
    seen.push_back(
        Colour::from_srgb(look.ink() ? glm::mix(look.background.srgb(), colour.srgb(), kMapCover)
                                     : linear_to_srgb(glm::mix(look.background.linear(), colour.linear(), kMapCover))));
  }
  if (map == FieldMap::kSpeed) return {"Speed", seen, "0", figure_text(scale, "units/s")};
  const char* title = map == FieldMap::kDivergence ? "Divergence: blue gathers, orange spreads" : vorticity_title;
  return {title, seen, figure_text(-scale, "1/s"), figure_text(scale, "1/s")};
}

void paint_map(Image& image, std::span<const float> values, float scale, FieldMap map, const Look& look) {
  constexpr int kSteps = 256;
  std::array<Colour, kSteps + 1> ramp;
  for (int i = 0; i <= kSteps; ++i) {
    ramp[i] = Colour::from_srgb(linear_to_srgb(blend_stops(map_colours(map, look), static_cast<float>(i) / kSteps)));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool known = !std::isnan(values[i]);
    const float share = known ? std::clamp(values[i] / scale, -1.0f, 1.0f) : 0;
    const std::uint32_t rgb = ramp[std::lrint(kSteps * (map == FieldMap::kSpeed ? share : (1 + share) / 2))].rgb;
    for (int c = 0; c < 3; ++c) image.rgba[4 * i + c] = static_cast<std::uint8_t>(rgb >> (16 - 8 * c));
    image.rgba[4 * i + 3] = static_cast<std::uint8_t>(known ? to_byte(kMapCover) : 0);
  }
}

/// The first of 1, 2 and 5 times a power of ten that is at least this.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (step * power >= least * 0.999) return step * power;
  }
  return 10 * power;
}

/// A formula's axes through its origin, or along the edge if that is out of sight, with numbered ticks.
void add_axes(const Graph& graph, const Box& world, const Look& look, View& view) {
  const bool flat = world.dimensions() == 2;
  const float unit = world.size().y / 720;
  Pencil pencil(view, look, look.ink() ? glm::vec3(0.01f) : glm::vec3(1.1f), (flat ? 0.45f : 0.8f) * unit);
  const glm::dvec3 half = glm::abs(graph.own_vector(glm::dvec3(world.size()) / 2.0));
  const glm::dvec3 crossing = glm::clamp(glm::dvec3(0), graph.own_middle - 0.88 * half, graph.own_middle + 0.88 * half);
  const double step = round_step(half.y / (flat ? 4.5 : 2.6));
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    const auto at = [&](double value) {
      glm::dvec3 point = crossing;
      point[axis] = value;
      return glm::vec3(graph.world_point(point));
    };
    const double low = graph.own_middle[axis] - half[axis], high = graph.own_middle[axis] + half[axis];
    const glm::vec3 along(graph.axes[axis]);
    const bool upright = along.y != 0;
    const glm::vec3 tick = (upright ? glm::vec3(-5, 0, 0) : glm::vec3(0, flat ? 5 : -5, 0)) * unit;
    const glm::vec2 pivot = upright ? glm::vec2(1, 0.5f) : glm::vec2(0.5f, 0);
    // In pieces, since a line's length is a 16-bit float.
    for (int piece = 0; piece < 16; ++piece)
      pencil.line(at(glm::mix(low, high, piece / 16.0)), at(glm::mix(low, high, (piece + 1) / 16.0)), 0.75f);
    for (double count = std::ceil(low / step); count * step <= high && view.labels.size() < 200; count += 1) {
      if (count == 0 && crossing[axis] == 0) continue;
      const glm::vec3 place = at(count * step);
      pencil.line(place - tick, place + tick);
      view.labels.push_back(
          {place + 1.6f * tick, fmt::format("{}{:.7g}", count < 0 ? "−" : "", std::abs(count) * step), pivot});
    }
    // On a flat stage the name stands where any crop leaves it in sight.
    const double named = flat ? std::min(graph.own_middle[axis] + 0.78 * std::min(half.x, half.y), high) : high;
    view.labels.push_back({at(named) - 1.6f * tick, std::string(1, "xyz"[axis]), 1.0f - pivot});
  }
}

}  // namespace

/// The stage, a plane through a 3D mode's bounds, or the view of a mode's ground, on a plane that faces the eye.
struct Overlays::Slice {
  Slice(const Mode& of, const Camera& camera)
      : mode(of), ground(of.geometry().ground), eye(camera.eye), flat(!of.traits().is_3d) {
    if (ground != nullptr) {
      corner = camera.on_focal_plane({0, 0});
      across = camera.on_focal_plane({camera.stage.x, 0}) - corner;
      down = camera.on_focal_plane({0, camera.stage.y}) - corner;
      extent = std::max(glm::length(across), glm::length(down));
      return;
    }
    const Box box = mode.bounds();
    const int axis = flat ? 2 : static_cast<int>(mode.staging.overlay.axis);
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    corner = box.min;
    corner[axis] += box.size()[axis] * mode.staging.overlay.slice;
    across[u] = box.size()[u];
    down[v] = box.size()[v];
    normal[axis] = 1;
    extent = std::max({box.size().x, box.size().y, box.size().z});
  }

  /// The number of cells along the longest side, given the number for a flat stage.
  [[nodiscard]] int fineness(int if_flat) const { return flat ? if_flat : if_flat * (ground != nullptr ? 5 : 2) / 3; }

  [[nodiscard]] Size cells(int along_extent) const {
    const auto count = [&](glm::vec3 side) {
      return std::max(1, static_cast<int>(std::lround(glm::length(side) / extent * static_cast<float>(along_extent))));
    };
    return {count(across), count(down)};
  }

  [[nodiscard]] glm::vec3 centre(Size cells, int index) const {
    const int row = index / cells.width;
    return corner + across * ((static_cast<float>(index % cells.width) + 0.5f) / static_cast<float>(cells.width)) +
           down * ((static_cast<float>(row) + 0.5f) / static_cast<float>(cells.height));
  }

  /// Where each cell meets the flow.
  void find_spots(Size cells, std::vector<Ray>& rays, std::vector<Ground::Spot>& spots) const {
    spots.clear();
    rays.clear();
    for (int i = 0; i < cells.width * cells.height; ++i) {
      const glm::vec3 point = centre(cells, i);
      spots.push_back({point, ground == nullptr && mode.in_flow(point) ? normal : glm::vec3(0)});
      if (ground != nullptr) rays.push_back({eye, glm::normalize(point - eye)});
    }
    if (ground != nullptr) ground->meet(rays, spots);
  }

  [[nodiscard]] const char* vorticity_title() const {
    if (ground != nullptr) return "Vorticity: orange turns anticlockwise";
    return flat ? "Vorticity: orange turns clockwise" : "Vorticity about the slice's axis";
  }

  const Mode& mode;
  const Ground* ground;
  glm::vec3 eye;
  bool flat;
  glm::vec3 corner{0}, across{0}, down{0}, normal{0};
  float extent = 0;
};

void Overlays::add_map(Mode& mode, const Slice& slice, DrawList& list) {
  const FieldMap map = mode.staging.overlay.map;
  const Size cells = slice.cells(slice.fineness(kMapCells));
  const int count = cells.width * cells.height;
  const int axes = slice.flat ? 2 : 3;
  const float step = slice.extent / 2048;
  slice.find_spots(cells, rays_, spots_);
  points_.clear();
  points_.reserve(spots_.size() * 2 * axes);
  velocities_.reserve(points_.capacity());
  for (const Ground::Spot& spot : spots_) {
    for (int side = 0; side < 2 * axes && !misses(spot); ++side) {
      points_.push_back(spot.point);
      points_.back()[side / 2] += side % 2 ? step : -step;
    }
  }
  velocities_.resize(points_.size());
  values_.clear();

  // Divergence is shown on the scale of the whole gradient, so a flow that has none looks empty. Views share the scale.
  double squares = 0, used = 0;
  for (std::size_t view = 0; view < list.views.size(); ++view) {
    mode.sample_velocity(static_cast<int>(view), points_, velocities_);
    std::size_t sampled = 0;
    for (const Ground::Spot& spot : spots_) {
      values_.push_back(NAN);
      if (misses(spot)) continue;
      const glm::vec3* around = &velocities_[sampled++ * 2 * axes];
      std::array<glm::vec3, 3> slope{};
      for (int axis = 0; axis < axes; ++axis) slope[axis] = (around[2 * axis + 1] - around[2 * axis]) / (2 * step);
      const glm::vec3 curl(slope[1].z - slope[2].y, slope[2].x - slope[0].z, slope[0].y - slope[1].x);
      values_.back() = map == FieldMap::kSpeed        ? glm::length(around[0])
                       : map == FieldMap::kDivergence ? slope[0].x + slope[1].y + slope[2].z
                                                      : glm::dot(curl, spot.up);
      if (map == FieldMap::kSpeed) slope = {around[0]};
      for (const glm::vec3& row : slope) squares += glm::dot(row, row);
      used += 1;
    }
  }
  const float scale = round_scale((map == FieldMap::kDivergence ? 1.3 : 2) * std::sqrt(squares / std::max(used, 1.0)));
  for (std::size_t view = 0; view < list.views.size(); ++view) {
    Sheet& sheet = list.views[view].sheet;
    sheet.corner = slice.corner;
    sheet.across = slice.across;
    sheet.down = slice.down;
    sheet.image.resize(cells);
    paint_map(sheet.image, std::span(values_).subspan(view * count, count), scale, map, list.look);
  }
  list.legends.push_back(map_legend(map, list.look, scale, slice.vorticity_title()));
}

void Overlays::add_arrows(Mode& mode, const Slice& slice, DrawList& list) {
  const int along_extent = slice.fineness(kArrowCells);
  const Size cells = slice.cells(along_extent);
  const float cell = slice.extent / static_cast<float>(along_extent);
  slice.find_spots(cells, rays_, spots_);
  std::erase_if(spots_, misses);
  points_.clear();
  for (const Ground::Spot& spot : spots_) points_.push_back(spot.point);
  const std::size_t count = points_.size();
  velocities_.resize(count * list.views.size());
  for (std::size_t view = 0; view < list.views.size() && count > 0; ++view) {
    mode.sample_velocity(static_cast<int>(view), points_, std::span(velocities_).subspan(view * count, count));
  }
  double squares = 0;
  for (const glm::vec3& velocity : velocities_) squares += glm::dot(velocity, velocity);
  const float scale = round_scale(1.7 * std::sqrt(squares / std::max(static_cast<double>(velocities_.size()), 1.0)));

  for (std::size_t view = 0; view < list.views.size(); ++view) {
    Layer& layer = list.views[view].add_layer({.shape = "line", .on_top = true, .colour = overlay_colour(list.look)});
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3 velocity = velocities_[view * count + i];
      const glm::vec3 arrow = velocity * (cell / std::max(scale, glm::length(velocity)));
      add_arrow(layer, points_[i] - arrow / 2.0f, points_[i] + arrow / 2.0f, spots_[i].up,
                std::min(glm::length(arrow) * 0.4f, cell * 0.2f), cell * (slice.flat ? 0.016f : 0.022f), 0.85f);
    }
  }
  list.legends.push_back({.title = "Arrows: the longest are " + figure_text(scale, "units/s")});
}

void Overlays::add_vortices(Mode& mode, const Slice& slice, DrawList& list) {
  contents_.vortices.clear();
  contents_.fields.clear();
  mode.read_contents(contents_);
  View& view = list.views[0];
  const glm::vec3 right = slice.flat ? glm::vec3(1, 0, 0) : view.camera.right();
  const glm::vec3 down = slice.flat ? glm::vec3(0, 1, 0) : -view.camera.up();
  const float line = slice.extent * (slice.flat ? 0.0004f : 0.001f);
  for (const bool positive : {false, true}) {
    const glm::vec3 colour = kSignedColours[positive ? 2 : 0].linear() * 1.5f;
    Layer& rings = view.add_layer({.shape = "ring", .on_top = true, .colour = colour});
    Layer& arrows = view.add_layer({.shape = "line", .on_top = true, .colour = colour});
    for (const VortexRecord& vortex : contents_.vortices) {
      const float reach = std::sqrt(vortex.scale);
      if ((vortex.speed >= 0) != positive || !(reach > 0)) continue;
      const float lived = vortex.lifetime > 0 ? std::clamp(vortex.age / vortex.lifetime, 0.0f, 1.0f) : 0.5f;
      const float alpha = std::sqrt(4 * lived * (1 - lived));
      rings.sprites.emplace_back(
          Sprite{.position = vortex.position, .radius = reach, .alpha = alpha, .shade = 2 * line / reach});
      const float angle = vortex.speed * vortex.age;
      const glm::vec3 hand = (right * std::cos(angle) + down * std::sin(angle)) * reach;
      add_arrow(arrows, vortex.position, vortex.position + hand, glm::cross(right, down), reach * 0.25f, line, alpha);
    }
  }
  list.legends.push_back({.title = "Vortices: the ring is its reach, and the hand turns with it"});
}

void Overlays::describe(Mode& mode, DrawList& list) {
  const OverlayParams& wanted = mode.staging.overlay;
  const Slice slice(mode, list.views[0].camera);
  if (wanted.map != FieldMap::kNone) add_map(mode, slice, list);
  if (wanted.arrows) add_arrows(mode, slice, list);
  if (wanted.vortices && mode.traits().vortices) add_vortices(mode, slice, list);
  if (const std::optional<Graph> graph = wanted.axes ? mode.graph() : std::nullopt) {
    for (View& view : list.views) add_axes(*graph, mode.bounds(), list.look, view);
  }
}

Pencil::Pencil(View& view, const Look& look, glm::vec3 colour, float radius)
    : edge_(view.add_layer({.shape = "line", .on_top = true, .colour = look.background.linear()})),
      core_(view.add_layer({.shape = "line", .on_top = true, .colour = colour})),
      radius_(radius) {}

void Pencil::line(glm::vec3 from, glm::vec3 to, float alpha) {
  edge_.sprites.emplace_back(
      Sprite{.position = to, .motion = to - from, .radius = 2.6f * radius_, .alpha = 0.8f * alpha});
  core_.sprites.emplace_back(Sprite{.position = to, .motion = to - from, .radius = radius_, .alpha = alpha});
}

}  // namespace whorl
