// The formula box and the probe, used in the real window of 900 by 600.
#include "real_window.h"
#include "support/run.h"

namespace whorl {
namespace {

class LongFormulaWindow : public LongRealWindow {
 protected:
  void retype(const std::string& formula, const std::string& last_key) {
    xdotool("key ctrl+a");
    xdotool("type --delay 60 -- " + formula);
    xdotool("sleep 0.3 key " + last_key + " sleep 0.4");
  }
};

// SDL reports X11's Super key as it does a Mac's Cmd.
TEST_F(LongFormulaWindow, TakesCmdForCtrlInABoxAndToQuit) {
  launch("silk --set particles.count=300", "silk");
  click(705, 354);
  click(200, 445);
  xdotool("key super+a sleep 0.3 type --delay 60 3y");
  xdotool("sleep 0.3 key Escape sleep 0.4");
  EXPECT_EQ(text_of(saved_scene(), "formula.x"), "3y");
  click(200, 445);
  xdotool("key super+q");
  EXPECT_EQ(ending().status, 0);
}

TEST_F(LongFormulaWindow, FollowsWhatIsTypedAndKeepsTheLastGoodField) {
  launch("silk --set particles.count=300", "silk");
  click(705, 354);  // The textbook tile.
  EXPECT_EQ(text_of(saved_scene(), "formula.x"), "x");
  click(200, 445);
  retype("-Y", "Tab");
  // End has a frame of its own, so the good formula is seen however slowly the window draws.
  retype("2x", "End");
  xdotool("type +*");
  xdotool("sleep 0.3 key Escape sleep 0.4");
  xdotool("key p sleep 0.3");
  click(550, 200);
  const BoundMode scene = saved_scene();
  EXPECT_EQ(text_of(scene, "formula.x"), "-Y");
  EXPECT_EQ(text_of(scene, "formula.y"), "2x");
  EXPECT_EQ(text_of(scene, "probe.pinned"), "true");
  EXPECT_THAT(text_of(scene, "probe.at"), testing::ContainsRegex("^(0\\.9|1)[0-9.]*,(0\\.9|1)"));

  click(775, 354);
  const BoundMode sink = saved_scene();
  EXPECT_EQ(text_of(sink, "formula.x"), "-x");
  EXPECT_EQ(text_of(sink, "probe.at"), text_of(scene, "probe.at"));
  // Curl noise has other coordinates.
  xdotool("key c sleep 0.3");
  EXPECT_EQ(text_of(saved_scene(), "probe.pinned"), "false");
  EXPECT_EQ(quit().status, 0);
}

}  // namespace
}  // namespace whorl
