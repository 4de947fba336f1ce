// Colours, shapes and presets, used in a window of 900 by 600.
#include "support/own_pictures.h"
#include "support/run.h"
#include "window/driven_window.h"

namespace whorl {
namespace {

using namespace std::string_literals;

class LongOwnWindow : public LongDrivenWindow {
 protected:
  void open_yours() { press({"Menu", "Your logo"}); }

  /// A unit of this stage is a pixel.
  static Scene swirl_in_pixels(std::vector<Setting> more = {}) {
    more.insert(more.begin(), {{"stage.width", 900.0}, {"stage.height", 600.0}, {"particles.count", 50.0}});
    return scene_with("swirl", more);
  }
  static double number_of(const BoundMode& scene, const char* key) {
    return std::get<double>(scene.params().at(key).get());
  }
};

TEST_F(LongOwnWindow, ShapeIsDrawnMovedSizedAndTurned) {
  open(swirl_in_pixels());
  open_yours();
  press({"Draw", "Close"});
  drag_through({{200, 250}, {400, 250}, {400, 350}, {200, 350}, {200, 256}});
  // A new shape brings its panel back.
  press("Close");
  drag_through({{300, 300}, {320, 330}, {340, 360}});
  // Its corner, and then the knob over it.
  drag_through({{442, 412}, {470, 430}, {493, 438}});
  drag_through({{340, 252}, {400, 280}, {450, 360}});
  const BoundMode scene = pictured_scene();
  EXPECT_EQ(text_of(scene, "shapes.0.kind"), "drawn");
  EXPECT_EQ(text_of(scene, "shapes.0.centre"), "340,360");
  EXPECT_NEAR(number_of(scene, "shapes.0.size"), 1.5 * 205, 3);
  EXPECT_EQ(number_of(scene, "shapes.0.angle"), 90);
  key(SDLK_DELETE);
  EXPECT_EQ(number_of(pictured_scene(), "shapes.count"), 0);
  key(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(pictured_scene().scene(), scene.scene());
  expect_to_quit();
}

TEST_F(LongOwnWindow, FitMakesATurnedShapeSpanFourFifthsOfTheStageAndCentreOnlyMovesIt) {
  open(swirl_in_pixels(
      {{"shapes.0.kind", "box"s}, {"shapes.0.aspect", 0.5}, {"shapes.0.centre", "100,80"s}, {"shapes.0.size", 40.0}}));
  open_yours();
  press("Centre");
  EXPECT_EQ(text_of(run().bound(), "shapes.0.centre"), "450,300");
  EXPECT_EQ(number_of(run().bound(), "shapes.0.size"), 40);
  // Lying, its width is the limit, and standing, its height.
  for (const auto& [angle, span] : {std::pair(0.0, 900), std::pair(90.0, 600)}) {
    run().set(std::vector<Setting>{{"shapes.0.angle", angle}, {"shapes.0.centre", "100,80"s}});
    press("Fit");
    EXPECT_NEAR(number_of(run().bound(), "shapes.0.size"), 0.8 * span, 1);
    EXPECT_EQ(text_of(run().bound(), "shapes.0.centre"), "450,300");
    // The picture shrinks only if the panel would cover the shape.
    EXPECT_EQ(fit().shown().size.width < kSize.width, angle == 0);
  }
}

TEST_F(LongOwnWindow, LogoInOwnColoursBecomesAPresetThatIsThereAfterARelaunch) {
  const Scene dye = scene_with("dye", {{"dye.resolution", 90.0}});
  open(dye);
  key(SDLK_SPACE);
  key(SDLK_o, KMOD_LCTRL);
  enter(home_.write("logo.jpg", jpeg_of(three_squares({0xffffff}, 255))));
  frames(3);
  ASSERT_TRUE(has_said("opens as a shape that dissolves"));
  press("Save as preset");
  enter("brand");
  ASSERT_TRUE(has_said("Saved the preset dye/brand"));
  expect_to_quit();
  std::filesystem::remove(home_ / "logo.jpg");

  open(dye);
  key(SDLK_SPACE);
  press({"Presets", "brand", "Tune", "Your own colours"});
  type_in("Colour", "#E4002B");
  const BoundMode scene = pictured_scene();
  EXPECT_EQ(text_of(scene, "shapes.0.role"), "source");
  EXPECT_THAT(text_of(scene, "shapes.0.file"), testing::EndsWith("logo.png"));
  EXPECT_THAT(text_of(scene, "render.colours"), testing::StartsWith("#e4002b,"));
  expect_to_quit();
}

TEST_F(LongOwnWindow, FindsAControlAndOpensTheCapturesFolder) {
  std::filesystem::permissions(home_.write("xdg-open", "#!/bin/sh\necho \"$1\" >" + (home_ / "opened").string()),
                               std::filesystem::perms::owner_all);
  on_display_.push_back("PATH=" + home_.path().string() + ":" + std::getenv("PATH"));
  open(scene_with("swirl", {{"particles.count", 50.0}}));
  // All in one frame, as after a stall: the Esc must not close what comes after it.
  for (const SDL_Keycode one : {SDLK_SPACE, SDLK_ESCAPE}) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP})
      push({.key = {.type = type, .windowID = id(), .keysym = {SDL_GetScancodeFromKey(one), one}}});
  }
  key(SDLK_f, KMOD_LCTRL);
  enter("BLOOM");
  type_in("Bloom", "1.25");
  EXPECT_EQ(number_of(pictured_scene(), "render.bloom"), 1.25);
  ASSERT_TRUE(has_said("Saved "));
  frames(3);
  press("Open the folder");
  EXPECT_TRUE(eventually([&] { return home_.read("opened").starts_with(folder_.path().string()); }))
      << home_.read("opened");
  expect_to_quit();
}

TEST_F(LongOwnWindow, DragsCountWholeTurnsWhereAnAngleHasKeyframes) {
  const auto last_keyframe = [this] {
    return std::get<double>(pictured_scene().animations().at(0).keyframes.back().value);
  };
  Scene disc = swirl_in_pixels({{"shapes.0.kind", "disc"s}, {"shapes.0.centre", "300,300"s}, {"shapes.0.size", 40.0}});
  disc.animations = {{"shapes.0.angle", {{0, 0.0}}}};
  open(disc);
  key(SDLK_SPACE);
  click_at(300, 300);
  press("Close");
  // From its knob, a turn and a quarter clockwise.
  drag_through({{300, 192}, {400, 300}, {300, 400}, {200, 300}, {300, 200}, {400, 300}});
  EXPECT_EQ(last_keyframe(), 450);
  expect_to_quit();

  Scene deep = scene_with("silk/3d", {{"particles.count", 50.0}});
  deep.animations = {{"camera.yaw", {{0, 170.0}}}};
  open(deep);
  key(SDLK_SPACE);
  // The window's height is 220°.
  drag_through({{400, 300}, {100, 300}}, SDL_BUTTON_RIGHT);
  EXPECT_NEAR(last_keyframe(), 170 + 110, 1);
  expect_to_quit();
}

}  // namespace
}  // namespace whorl
