#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "capture/polylines.h"
#include "core/draw_list.h"
#include "render/curves.h"
#include "render/stage_grid.h"

// A view's trails as whole lines, where the renderer knows only of their pieces.
namespace whorl {

/// The few colours that stand in a drawing for a palette, and for the many of a picture.
class Pens {
 public:
  explicit Pens(const Look& look);
  [[nodiscard]] Colour at(float hue) const;
  [[nodiscard]] Colour nearest(Colour own) const;

 private:
  Stops colours_, picture_colours_;
};

struct TrailPath {
  /// In the world.
  std::vector<glm::vec3> points;
  /// One of the Pens, or that of its layer.
  Colour colour;
  /// Its mean light, over the usual light of a fresh trail.
  float light = 1;
};

/// Joins the strokes of tick after tick, each to the one that ended where it starts.
class FlatTrails {
 public:
  /// Adds one tick's strokes: all of the pointer's, and at most `most` of the others.
  void add(const View& view, const DrawList& list, std::size_t most);
  /// The stretches that can still be seen: they have not faded, and are not drowned out by brighter trails around them.
  [[nodiscard]] std::vector<TrailPath> visible(const View& view, const Look& look, double clock) const;

 private:
  struct Point {
    glm::vec2 place{0};
    /// The logarithm of its light, plus how far trails there had faded when it was laid.
    float glow = 0;
  };
  struct Trail {
    std::vector<Point> points;
    /// The stroke that gives it its colour, and that stroke's glow.
    Stroke brightest;
    float most_glow = 0;
  };

  [[nodiscard]] float faded_at(glm::vec2 place, double clock) const;
  /// The mean linear light of the picture around each place.
  [[nodiscard]] StageGrid glare(const View& view, const Look& look, double clock) const;

  std::vector<Trail> trails_;
  StrokeLinks links_;
  /// The trail of each of the last tick's strokes.
  std::vector<std::size_t> trail_of_;
  double light_ = 0, strokes_ = 0;
  std::optional<double> first_clock_;
  /// How far wipes have faded the trails so far.
  StageGrid wiped_;
};

/// The trails that a view holds whole: those in 3D, and streaklines.
std::vector<TrailPath> layer_paths(const View& view, const Look& look);

/// What a view's camera sees of lines in the world, with its meshes in the way.
class HiddenLines {
 public:
  HiddenLines(const View& view, float aspect);

  /// The stretches that show, as shares of the picture from its top left.
  [[nodiscard]] std::vector<Polyline> seen_of(std::span<const glm::vec3> line) const;

 private:
  /// x and y as above, and z the distance ahead of the camera.
  [[nodiscard]] glm::vec3 projected(glm::vec3 point) const;
  void cover(glm::vec3 a, glm::vec3 b, glm::vec3 c);
  [[nodiscard]] bool hidden(glm::vec3 place) const;

  glm::mat4 world_to_clip_;
  /// The distance to the nearest mesh, over a square grid. Empty if there is no mesh.
  std::vector<float> depths_;
};

}  // namespace whorl
