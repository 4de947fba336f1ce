// The formula box and the probe, used in a window of 900 by 600.
#include "support/run.h"
#include "window/driven_window.h"

namespace whorl {
namespace {

// SDL reports X11's Super key as it does a Mac's Cmd.
TEST_F(LongRealWindow, TakesCmdForCtrlInABoxAndToQuit) {
  launch("silk/source --set particles.count=300", "silk");
  click(200, 483);
  xdotool("key super+a sleep 0.3 type --delay 60 3y");
  xdotool("sleep 0.3 key Escape sleep 0.4");
  EXPECT_EQ(text_of(saved_scene(), "formula.x"), "3y");
  click(200, 483);
  xdotool("key super+q");
  EXPECT_EQ(ending().status, 0);
}

TEST_F(LongDrivenWindow, ZoomsAndPansAFormulaAndTakesItAlongToDye) {
  open(shrunk(preset("silk/saddle"), 50));
  const auto value = [this](const char* key) { return run().bound().params().at(key).get(); };
  const double span = std::get<double>(value("formula.span"));
  move_to({450, 300});
  push({.wheel = {.type = SDL_MOUSEWHEEL, .windowID = id(), .y = 1, .preciseY = 1}});
  settle();
  EXPECT_NEAR(std::get<double>(value("formula.span")), span / 1.15, 0.01 * span);
  const Value centre = value("formula.centre");
  drag_through({{600, 200}, {650, 200}, {700, 200}}, SDL_BUTTON_RIGHT);
  const Value panned = value("formula.centre");
  EXPECT_LT(std::get<std::vector<double>>(panned)[0], std::get<std::vector<double>>(centre)[0]);
  key(SDLK_6);
  EXPECT_EQ(run().bound().name(), "dye");
  EXPECT_EQ(value_text(value("formula.y")), "-y");
  EXPECT_EQ(value("formula.centre"), panned);
}

TEST_F(LongDrivenWindow, FollowsAFormulaThatIsTypedAndKeepsTheLastGoodField) {
  const auto retype = [this](const std::string& formula, SDL_Keycode last_key) {
    key(SDLK_a, KMOD_LCTRL);
    type(formula);
    key(last_key);
  };
  open(scene_with("silk", {{"particles.count", 300.0}}));
  key(SDLK_SPACE);
  press({"Presets", "textbook"});
  EXPECT_EQ(text_of(pictured_scene(), "formula.x"), "x");
  press("formula.x");
  retype("-Y", SDLK_TAB);
  retype("2x", SDLK_END);
  type("+*");
  key(SDLK_ESCAPE);
  key(SDLK_p);
  const glm::vec2 pin = fit().in_window({550.0f / 900, 200.0f / 600});
  click_at(static_cast<int>(pin.x), static_cast<int>(pin.y));
  const BoundMode scene = pictured_scene();
  EXPECT_EQ(text_of(scene, "formula.x"), "-Y");
  EXPECT_EQ(text_of(scene, "formula.y"), "2x");
  EXPECT_EQ(text_of(scene, "probe.pinned"), "true");
  EXPECT_THAT(text_of(scene, "probe.at"), testing::ContainsRegex("^(0\\.9|1)[0-9.]*,(0\\.9|1)"));

  press("sink");
  const BoundMode sink = pictured_scene();
  EXPECT_EQ(text_of(sink, "formula.x"), "-x");
  EXPECT_EQ(text_of(sink, "probe.at"), text_of(scene, "probe.at"));
  // Curl noise has other coordinates.
  key(SDLK_c);
  EXPECT_EQ(text_of(pictured_scene(), "probe.pinned"), "false");
  expect_to_quit();
}

}  // namespace
}  // namespace whorl
