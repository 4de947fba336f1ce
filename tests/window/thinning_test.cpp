// What a slow window leaves out.
#include "render/thinning.h"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>

#include "materials/trails_3d.h"
#include "support/run.h"
#include "window/governor.h"

namespace whorl {
namespace {

Governor after_crawling(const DrawList& list) {
  Governor governor(true);
  governor.expect(list);
  for (int frame = 0; frame < 100; ++frame) governor.observe({0.5, 0.5, 0.5}, 1080, kTickSeconds);
  return governor;
}

/// Particle i moves along y at x = i. The first `ended` have no trail just now.
DrawList trails_of(std::size_t particles, std::size_t ended = 0) {
  Trails3d trails;
  trails.resize(particles, 0.2f);
  VectorColumns places;
  places.resize(particles);
  for (int tick = 0; tick < 10; ++tick) {
    for (std::size_t i = 0; i < particles; ++i) places.set(i, {i, tick, 0});
    trails.record(tick, places);
  }
  DrawList list;
  trails.paint(list.views.add().add_layer({.shape = "line"}),
               [&](std::size_t slot) { return Trails3d::Style{.radius = 1, .alpha = slot < ended ? 0.0f : 1}; });
  return list;
}

std::map<int, int> lines_by_trail(std::span<const PackedSprite> lines) {
  std::map<int, int> counts;
  for (const PackedSprite& line : lines) ++counts[static_cast<int>(line.position.x)];
  return counts;
}

TEST(Thinning, TakesItsShareOfEveryPartOfTheListAndOfEveryStride) {
  Layer layer;
  std::vector<Stroke> strokes, stroke_scratch;
  for (int i = 0; i < 80'000; ++i) {
    layer.sprites.emplace_back(Sprite{.position = {i, 0, 0}});
    // A stroke with no light must not move the others' places in the sample.
    strokes.emplace_back(glm::vec2(i, 0), glm::vec2(1), i == 1 ? 0 : 1, 0);
  }
  std::vector<PackedSprite> scratch;
  std::array<int, 8> in_part{}, in_stride{};
  std::set<float> sprites_kept, strokes_kept;
  for (const PackedSprite& sprite : even_sample(layer, 20'000, scratch)) {
    ++in_part[static_cast<int>(sprite.position.x) / 10'000];
    ++in_stride[static_cast<int>(sprite.position.x) % 8];
    if (sprite.position.x != 1) sprites_kept.insert(sprite.position.x);
  }
  for (int i = 0; i < 8; ++i) {
    EXPECT_NEAR(in_part[i], 2500, 25);
    EXPECT_NEAR(in_stride[i], 2500, 25);
  }
  for (const Stroke& stroke : even_sample(strokes, 20'000, stroke_scratch)) strokes_kept.insert(stroke.position.x);
  EXPECT_TRUE(strokes_kept == sprites_kept);
}

TEST(Thinning, KeepsTrailsWholeAndKeepsTheSameOnesAsOthersEnd) {
  std::vector<PackedSprite> scratch;
  const auto quarter_of = [&](const DrawList& list) {
    const Layer& layer = list.views[0].layers[0];
    return lines_by_trail(even_sample(layer, layer.sprites.size() / 4, scratch));
  };
  const DrawList list = trails_of(2000);
  const auto whole = lines_by_trail(list.views[0].layers[0].sprites);
  auto kept = quarter_of(list);
  EXPECT_NEAR(static_cast<double>(kept.size()), 500, 5);
  EXPECT_GT(kept.rbegin()->first, 1990);
  for (const auto [trail, lines] : kept) EXPECT_EQ(lines, whole.at(trail));
  kept.erase(kept.begin(), kept.lower_bound(100));
  EXPECT_EQ(quarter_of(trails_of(2000, 100)), kept);
}

TEST(Thinning, LeavesRibbonsCloudsAndOverlaysWhole) {
  std::vector<PackedSprite> scratch;
  for (const LayerStyle& style :
       {LayerStyle{.shape = "ribbon"}, LayerStyle{.shape = "cloud"}, LayerStyle{.shape = "line", .on_top = true}}) {
    const Layer layer{style, std::vector<PackedSprite>(100)};
    EXPECT_EQ(even_sample(layer, 10, scratch).size(), 100U);
  }
}

TEST(Thinning, LeavesFiveThousandTrailsAndTwentyFiveThousandSprites) {
  const DrawList trails = trails_of(20'000);
  EXPECT_EQ(after_crawling(trails).quality().most_marks, trails.views[0].layers[0].sprites.size() / 4);
  DrawList sprites;
  sprites.views.add().add_layer({}).sprites.resize(400'000);
  EXPECT_EQ(after_crawling(sprites).quality().most_marks, 25'000U);
}

TEST(LongThinning, ADraggedSurfaceKeepsAllItsStreams) {
  Player player(preset("surface"));
  drag(player, {560, 300}, {720, 420}, 30);
  DrawList list;
  player.describe(list);
  const Governor governor = after_crawling(list);
  std::size_t longest = 0;
  for (const Layer& layer : list.views[0].layers) longest = std::max(longest, layer.sprites.size());
  EXPECT_GT(longest, 4000U);
  EXPECT_GE(governor.quality().most_marks, longest);
  EXPECT_EQ(governor.notice().find("particles"), std::string::npos);
}

}  // namespace
}  // namespace whorl
