// The parts of the window that need no display.
#include <gmock/gmock.h>

#include "window/screen.h"

namespace whorl {
namespace {

TEST(PictureFit, PutsTheEffectUnderThePointer) {
  const Camera camera;
  const PictureFit dense{{640, 360}, {1280, 720}, {1280, 720}};
  EXPECT_EQ(dense.on_stage({160, 90}, camera, 0, 1), glm::vec2(320, 180));
  const PictureFit square{{500, 500}, {500, 500}, {500, 500}};
  EXPECT_EQ(square.on_stage({0, 500}, camera, 0, 1), glm::vec2(280, 720));
  EXPECT_EQ(square.on_stage({0, 0}, {.crop = {.whole_stage = true}}, 0, 1), glm::vec2(0, -280));
  const PictureFit between_bars{{1000, 500}, {1000, 500}, {1080, 1080}};
  EXPECT_EQ(between_bars.on_stage({250, 0}, camera, 0, 1), glm::vec2(280, 0));
  // A frame of 400 by 400, 100 from the window's bottom and 50 from its left.
  const PictureFit framed{{1000, 600}, {1000, 600}, {1080, 1080}, gl::Rect{0, 100, {500, 400}}};
  EXPECT_EQ(framed.on_stage({50, 100}, camera, 0, 1), glm::vec2(280, 0));
  EXPECT_EQ(framed.on_stage({450, 500}, camera, 0, 1), glm::vec2(1000, 720));
  ASSERT_EQ(dense.view_at({480, 180}, 2), 1U);
  EXPECT_EQ(dense.on_stage({480, 180}, camera, 1, 2), glm::vec2(640, 360));
}

TEST(PictureFit, MovesAsideForAPanelAndShrinksOnlyUntilItsSubjectFits) {
  PictureFit fit{{1280, 720}, {1280, 720}, {1280, 720}, gl::Rect{0, 0, {960, 720}}, glm::vec2(0.5f)};
  EXPECT_EQ(fit.shown(), (gl::Rect{-160, 0, {1280, 720}}));
  EXPECT_EQ(fit.on_stage({480, 360}, {}, 0, 1), glm::vec2(640, 360));
  fit.subject = glm::vec2(1);
  EXPECT_EQ(fit.shown(), (gl::Rect{0, 90, {960, 540}}));
  EXPECT_EQ(fit.on_stage({960, 630}, {}, 0, 1), glm::vec2(1280, 720));
}

TEST(PictureFit, OnlyAStageWithAShapeOfItsOwnGivesThePictureThatShape) {
  EXPECT_EQ(size_of_own_stage({1280, 720}, {360, 640}), std::nullopt);
  EXPECT_EQ(size_of_own_stage({720, 1280}, {360, 640}), std::nullopt);
  EXPECT_EQ(size_of_own_stage({720, 1280}, {1280, 720}), (Size{720, 1280}));
  EXPECT_EQ(size_of_own_stage({8000, 20}, {1200, 720}), (Size{2400, 6}));
}

TEST(Governor, GivesUpQualityWhileSlowSaysSoAndRecovers) {
  const auto taking = [](double seconds) { return FrameTimes{seconds, seconds, seconds}; };
  Governor governor(true);
  const Quality full = governor.quality();
  for (int frame = 0; frame < 200; ++frame) governor.observe(taking(frame == 3 ? 2.0 : 0.02), 1080, kTickSeconds);
  EXPECT_EQ(governor.quality(), full);
  for (int frame = 0; frame < 200; ++frame) governor.observe(taking(0.2), 1080, kTickSeconds);
  EXPECT_EQ(governor.quality().scale, 0.42f);
  EXPECT_THAT(governor.notice(), testing::HasSubstr("42% resolution without bloom"));
  for (int frame = 0; frame < 1000; ++frame) governor.observe(taking(0.01), 1080, kTickSeconds);
  EXPECT_EQ(governor.quality(), full);
  EXPECT_EQ(governor.notice(), "");
}

}  // namespace
}  // namespace whorl
