// In a large picture a trail is a smooth curve with round ends.
#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "render/context.h"
#include "render/renderer.h"
#include "support/both_passes.h"

namespace whorl {
namespace {

/// Four pixels to a unit. A trail goes round a circle in steps of 45°, whose chords pass 3 units inside it.
class CurvedTrails : public testing::TestWithParam<Renderer::Passes> {
 protected:
  static constexpr float kRadius = 40, kStep = kPi / 4, kWidth = 4;
  static constexpr int kSteps = 6;

  CurvedTrails() {
    list_.run = 1;
    list_.look = {.background = {0}, .bloom = 0, .colours = {2, {{{0xffffff}, {0xffffff}}}}};
    list_.views.add().camera.stage = {100, 100};
  }

  static glm::vec2 on_circle(float steps, float radius = kRadius) {
    return 50.0f + radius * glm::vec2(std::cos(steps * kStep), std::sin(steps * kStep));
  }

  Image drawn(const Frame& frame) {
    Image image;
    renderer_.draw(list_, frame);
    renderer_.read(image);
    return image;
  }

  Image flat_trail(const Frame& frame = {}) {
    for (int i = 1; i <= kSteps; ++i) {
      if (i > 1) renderer_.lay_trails(list_, frame.quality);
      ++list_.tick;
      const glm::vec2 end = on_circle(static_cast<float>(i));
      list_.views[0].stroke_width = kWidth;
      list_.views[0].strokes = {Stroke(end, end - on_circle(static_cast<float>(i - 1)), 0.5f, 0.5f)};
    }
    return drawn(frame);
  }

  Image trail_of_lines() {
    Layer& layer = list_.views[0].add_layer({.shape = "line", .additive = true});
    for (int i = kSteps; i > 0; --i) {
      const glm::vec2 end = on_circle(static_cast<float>(i));
      layer.sprites.emplace_back(Sprite{.position = {end, 0},
                                        .motion = {end - on_circle(static_cast<float>(i - 1)), 0},
                                        .radius = kWidth / 2,
                                        .alpha = 0.5f});
    }
    return drawn({});
  }

  static float light_at(const Image& image, glm::vec2 place) {
    return image.colour(static_cast<int>(4 * place.x), static_cast<int>(4 * place.y)).linear().g;
  }

  static void expect_round(const Image& image) {
    for (int i = 32; i <= 16 * (kSteps - 1); ++i) {
      const float steps = static_cast<float>(i) / 16;
      for (const float aside : {-1.0f, 0.0f, 1.0f})
        EXPECT_NEAR(light_at(image, on_circle(steps, kRadius + aside)), 0.5, 0.04) << steps;
      EXPECT_EQ(light_at(image, on_circle(steps, kRadius - 3)), 0) << steps;
    }
    for (const auto& [end, inner] : {std::pair(0.0f, 1.0f), std::pair(6.0f, 5.0f)}) {
      const glm::vec2 tip = on_circle(end), ahead = glm::normalize(tip - on_circle(inner)), aside(-ahead.y, ahead.x);
      EXPECT_NEAR(light_at(image, tip + 1.4f * ahead), 0.5, 0.04) << end;
      EXPECT_LT(light_at(image, tip + 1.9f * (ahead + aside)), 0.01) << end;
    }
  }

  Context context_;
  DrawList list_;
  Renderer renderer_{{400, 400}, GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, CurvedTrails, kBothPasses, passes_name);

TEST_P(CurvedTrails, StrokesFollowTheCircleEvenlyAndEndRound) {
  expect_round(flat_trail());
  EXPECT_TRUE(renderer_.trails_exact());
}

TEST_P(CurvedTrails, SoDoLinesThatAreDrawnWhole) { expect_round(trail_of_lines()); }

TEST_P(CurvedTrails, AFrameBetweenTicksEndsPartWayAlongTheCurve) {
  const Image image = flat_trail({.blend = 0.5f});
  for (const float steps : {4.95f, 5.0f, 5.05f, 5.45f}) EXPECT_NEAR(light_at(image, on_circle(steps)), 0.5, 0.04);
  EXPECT_EQ(light_at(image, on_circle(5.7f)), 0);
}

TEST_P(CurvedTrails, AWindowDrawsTheChordsAndSaysSo) {
  const Image image = flat_trail({.quality = {.curves = false}});
  EXPECT_NEAR(light_at(image, on_circle(3.5f, kRadius * std::cos(kStep / 2))), 0.5, 0.04);
  EXPECT_FALSE(renderer_.trails_exact());
}

}  // namespace
}  // namespace whorl
