// Colours, shapes and presets, used in the real window of 900 by 600.
#include <fmt/format.h>

#include "formats/png.h"
#include "real_window.h"
#include "support/own_pictures.h"

namespace whorl {
namespace {

class LongOwnWindow : public LongRealWindow {
 protected:
  void drag_through(std::initializer_list<glm::ivec2> points) {
    std::string line = fmt::format("mousemove {} {} sleep 0.2 mousedown 1", points.begin()->x, points.begin()->y);
    for (const glm::ivec2 point : points) line += fmt::format(" sleep 0.1 mousemove {} {}", point.x, point.y);
    xdotool(line + " sleep 0.1 mouseup 1 sleep 0.3");
  }
  void type(const std::string& word) {
    xdotool("type --delay 30 " + word);
    xdotool("sleep 0.3 key Return sleep 0.4");
  }
  void open_yours() { click(675, 79); }

  static double number_of(const BoundMode& scene, const char* key) {
    return std::get<double>(scene.params().at(key).get());
  }
};

TEST_F(LongOwnWindow, ShapeIsDrawnMovedSizedAndTurned) {
  // A unit of this stage is a pixel.
  launch("swirl --set stage.width=900 --set stage.height=600 --set particles.count=50", "swirl");
  open_yours();
  click(840, 292);
  drag_through({{200, 250}, {400, 250}, {400, 350}, {200, 350}, {200, 256}});
  drag_through({{300, 300}, {320, 330}, {340, 360}});
  // Its corner, and then the knob over it.
  drag_through({{442, 412}, {470, 430}, {493, 438}});
  drag_through({{340, 252}, {400, 280}, {450, 360}});
  const BoundMode scene = saved_scene();
  EXPECT_EQ(text_of(scene, "shapes.0.kind"), "drawn");
  EXPECT_EQ(text_of(scene, "shapes.0.centre"), "340,360");
  EXPECT_NEAR(number_of(scene, "shapes.0.size"), 1.5 * 205, 3);
  EXPECT_EQ(number_of(scene, "shapes.0.angle"), 90);
  xdotool("key Delete sleep 1");
  EXPECT_EQ(number_of(saved_scene(), "shapes.count"), 0);
  xdotool("key ctrl+z sleep 1");
  EXPECT_EQ(saved_scene().scene(), scene.scene());
  EXPECT_EQ(quit().status, 0);
}

TEST_F(LongOwnWindow, LogoInOwnColoursBecomesAPresetThatIsThereAfterARelaunch) {
  launch("dye --set dye.resolution=90", "dye");
  xdotool("key ctrl+o sleep 0.5");
  type(home_.write("logo.jpg", jpeg_of(three_squares({0xffffff}, 255))));
  ASSERT_TRUE(says("opens as a shape that dissolves"));
  xdotool("key space");
  click(750, 483);
  type("brand");
  ASSERT_TRUE(says("Saved the preset dye/brand"));
  EXPECT_EQ(quit().status, 0);
  std::filesystem::remove(home_ / "logo.jpg");

  launch("dye --set dye.resolution=90", "dye");
  click(840, 270);
  open_yours();
  click(855, 165);
  click(720, 250);
  type("#E4002B");
  const BoundMode scene = saved_scene();
  EXPECT_EQ(text_of(scene, "shapes.0.role"), "source");
  EXPECT_THAT(text_of(scene, "shapes.0.file"), testing::EndsWith("logo.png"));
  EXPECT_THAT(text_of(scene, "render.colours"), testing::StartsWith("#e4002b,"));
  EXPECT_EQ(quit().status, 0);
}

TEST_F(LongOwnWindow, FindsAControlAndOpensTheCapturesFolder) {
  std::filesystem::permissions(home_.write("xdg-open", "#!/bin/sh\necho \"$1\" >" + (home_ / "opened").string()),
                               std::filesystem::perms::owner_all);
  on_display_.push_back("PATH=" + home_.path().string() + ":" + std::getenv("PATH"));
  launch("swirl --set particles.count=50", "swirl");
  xdotool("key ctrl+f sleep 0.4");
  type("BLOOM");
  click(840, 170);
  type("1.25");
  EXPECT_EQ(number_of(saved_scene(), "render.bloom"), 1.25);
  ASSERT_TRUE(says("Saved "));
  click(520, 437);
  EXPECT_TRUE(eventually([&] { return home_.read("opened").starts_with(folder_.path().string()); }))
      << home_.read("opened");
  EXPECT_EQ(quit().status, 0);
}

TEST_F(LongOwnWindow, DragsCountWholeTurnsWhereAnAngleHasKeyframes) {
  const auto last_keyframe = [this] {
    return std::get<double>(saved_scene().animations().at(0).keyframes.back().value);
  };
  launch(
      "swirl --set stage.width=900 --set stage.height=600 --set particles.count=50 --set shapes.0.kind=disc "
      "--set shapes.0.centre=300,300 --set shapes.0.size=40 --set shapes.0.angle@0=0",
      "swirl");
  xdotool("key space");
  click(300, 300);
  // From its knob, a turn and a quarter clockwise.
  drag_through({{300, 192}, {400, 300}, {300, 400}, {200, 300}, {300, 200}, {400, 300}});
  EXPECT_EQ(last_keyframe(), 450);
  EXPECT_EQ(quit().status, 0);

  launch("silk/3d --set particles.count=50 --set camera.yaw@0=170", "silk");
  // The window's height is 220°.
  xdotool(
      "key space mousemove 400 300 sleep 0.2 mousedown 3 sleep 0.2 mousemove 100 300 sleep 0.3 mouseup 3 sleep 0.5");
  EXPECT_NEAR(last_keyframe(), 170 + 110, 1);
  EXPECT_EQ(quit().status, 0);
}

}  // namespace
}  // namespace whorl
