// What an SVG holds, before it is written.
#include <gtest/gtest.h>

#include <cmath>

#include "capture/drawing_job.h"
#include "capture/polylines.h"
#include "formats/png.h"
#include "render/curves.h"
#include "scene/own_material.h"
#include "support/own_pictures.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

Drawing drawing_at(const Scene& scene, std::int64_t tick) {
  DrawingJob job({.scene = scene}, tick, {});
  while (job.advance()) {
  }
  return job.drawing();
}

Polyline flattened(const std::vector<glm::vec2>& points) {
  Polyline line{points[0]};
  for (std::size_t i = 3; i < points.size(); i += 3) {
    for (int part = 1; part <= 16; ++part)
      line.push_back(
          Cubic<glm::vec2>{points[i - 3], points[i - 2], points[i - 1], points[i]}.at(static_cast<float>(part) / 16));
  }
  return line;
}

/// By the shoelace formula, for shapes with no holes.
float filled_area(const Drawing::Pen& pen) {
  float twice = 0;
  for (const Drawing::Path& outline : pen.outlines) {
    const Polyline line = flattened(outline.points);
    EXPECT_EQ(line.front(), line.back());
    float own = 0;
    for (std::size_t i = 1; i < line.size(); ++i) own += line[i - 1].x * line[i].y - line[i].x * line[i - 1].y;
    twice += std::abs(own);
  }
  return twice / 2;
}

TEST(FittedCurve, FollowsACircleWhetherItsPointsAreFewOrMany) {
  for (const int steps : {8, 400}) {
    Polyline line;
    for (int i = 0; i <= steps; ++i) {
      const float angle = 5.0f * static_cast<float>(i) / static_cast<float>(steps);
      line.push_back(50.0f * glm::vec2(std::cos(angle), std::sin(angle)));
    }
    const std::vector<glm::vec2> curve = fitted_curve(line, 0.12f);
    EXPECT_LE(curve.size(), 1 + 3 * 12U);
    // The chords of eight steps pass 2.4 inside it.
    for (const glm::vec2 point : flattened(curve)) EXPECT_NEAR(glm::length(point), 50, 0.15) << steps;
  }
}

TEST(FittedCurve, KeepsTheCornerOfABounce) {
  for (const glm::vec2 point : flattened(fitted_curve({{-2, 20}, {-1, 10}, {0, 0}, {1, 10}, {2, 20}}, 0.12f)))
    EXPECT_NEAR(point.y, 10 * std::abs(point.x), 1e-3);
}

// A wipe whose fade is f(x) leaves e^-f of a trail. So level trails all end at one x, which is no corner of the wipes.
TEST(FlatTrailPaths, EndWhereAWipeHasFadedThemAndGoOnBeyondIt) {
  DrawList list;
  list.look.exposure = 0.01f;
  View& view = list.views.add();
  FlatTrails trails;
  for (int tick = 1; tick <= 40; ++tick) {
    view.strokes = {Stroke({10 * tick, 10}, {10, 0}, 1, 0.5f)};
    trails.add(view, list, 10);
  }
  view.clear();
  view.wipe_side = 100;
  view.wipes = {Wipe({100, 0}, {0, 10}, {0, 10}), Wipe({200, 0}, {10, 0}, {10, 0})};
  trails.add(view, list, 10);
  const std::vector<TrailPath> paths = trails.visible(view, list.look, 0);
  ASSERT_EQ(paths.size(), 2U);
  const double lit = 10 * -std::log(0.08);
  EXPECT_NEAR(paths[0].points.back().x, 100 + lit, 0.1);
  EXPECT_NEAR(paths[1].points.front().x, 300 - lit, 0.1);
}

TEST(PenOrder, WalksAShuffledRowOfDashesFromEndToEnd) {
  std::vector<Drawing::Path> paths;
  for (int i = 0; i < 101; ++i) {
    const glm::vec2 left(10 * (i * 37 % 101), 0), right = left + glm::vec2(8, 0);
    paths.push_back({i % 2 == 0 ? std::vector{left, left, right, right} : std::vector{right, right, left, left}});
  }
  EXPECT_EQ(order_for_pen(paths, {0, 0}), glm::vec2(1008, 0));
  for (std::size_t i = 0; i < paths.size(); ++i) EXPECT_EQ(paths[i].points.front(), glm::vec2(10 * i, 0));
}

TEST(LongDrawing, PenTravelsLessFarLiftedThanDrawing) {
  for (const char* name : {"silk/ink", "swirl", "surface", "globe/threads"}) {
    float lifted = 0, drawn = 0;
    glm::vec2 place(0);
    for (const Drawing::Pen& pen : drawing_at(shrunk(preset(name)), 180).pens) {
      for (const Drawing::Path& path : pen.paths) {
        lifted += glm::distance(place, path.points.front());
        drawn += length_of(flattened(path.points));
        place = path.points.back();
      }
    }
    EXPECT_LT(lifted, drawn) << name;
  }
}

TEST(LongDrawing, HasThePartOfALogoThatStillHolds) {
  const TempFolder folder;
  const FileRef file = FileRef::on_disk(folder.write("logo.png", encode_png(three_squares())));
  // The squares are 150 units wide. Swirl's dots reach a little beyond them.
  for (const auto& [mode, slack] : {std::pair("silk", 0.02), std::pair("swirl", 0.06)}) {
    const Drawing whole = drawing_at(scene_of_picture(file, {.mode = mode}), 30);
    ASSERT_EQ(whole.pens.size(), 3U) << mode;
    for (const Drawing::Pen& pen : whole.pens) {
      EXPECT_EQ(std::ranges::count(kBrandColours, pen.colour), 1) << mode << pen.colour.text();
      EXPECT_NEAR(filled_area(pen) / (150 * 150), 1, slack) << mode;
    }
  }
  // It lets go from the left.
  const Drawing later = drawing_at(scene_of_picture(file, {.mode = "silk"}), 180);
  const auto pen_of = [&](Colour colour) { return *std::ranges::find(later.pens, colour, &Drawing::Pen::colour); };
  ASSERT_EQ(later.pens.size(), 3U);
  EXPECT_LT(filled_area(pen_of(kBrandColours[0])), 0.1 * 150 * 150);
  EXPECT_GT(pen_of(kBrandColours[0]).paths.size(), 500U);
  EXPECT_GT(filled_area(pen_of(kBrandColours[2])), 0.95 * 150 * 150);
}

}  // namespace
}  // namespace whorl
