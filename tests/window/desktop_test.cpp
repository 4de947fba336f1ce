// The real program on a desktop: Xvfb with the window manager Openbox.
#include "window/desktop.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <optional>

#include "cli/whorl_program.h"
#include "formats/png.h"
#include "scene/source.h"

namespace whorl {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(WindowPlacement, KnowsTheOrdinarySizeWhicheverComesFirstOfANewSizeAndItsState) {
  using enum WindowPlacement::State;
  constexpr Size kSmall{700, 500}, kLarge{1900, 1000};
  for (const auto state : {kMaximised, kFullScreen}) {
    for (const bool size_first : {false, true}) {
      WindowPlacement placement({640, 480});
      placement.note({640, 480}, kOrdinary);
      for (int round = 0; round < 2; ++round) {
        placement.note(kSmall, kOrdinary);
        size_first ? placement.note(kLarge, kOrdinary) : placement.note(kSmall, state);
        placement.note(kLarge, state);
        EXPECT_EQ(placement.size(), kSmall);
        EXPECT_EQ(placement.maximised(), state == kMaximised);
        size_first ? placement.note(kSmall, state) : placement.note(kLarge, kOrdinary);
      }
    }
  }
}

/// Keys are pressed by their X key codes, which are places on the keyboard. These are named as on a US one.
const std::string kKeyQ = "24", kKeyW = "25", kKeyY = "29", kKeyA = "38", kKeyS = "39", kKeyL = "46", kKeyZ = "52",
                  kKeyX = "53", kKeyN = "57", kKeyComma = "59", kKeyPeriod = "60";

class LongDesktop : public WhorlProgram {
 protected:
  void SetUp() override {
    // A dense panel at a low resolution.
    server_.emplace(std::vector<std::string>{"sh", "-c",
                                             "exec Xvfb -displayfd 3 -screen 0 960x640x24 -dpi 240 -noreset "
                                             "-nolisten tcp 3>display"},
                    home_.path());
    ASSERT_TRUE(eventually([&] { return home_.read("display").ends_with('\n'); })) << "Xvfb did not start";
    on_desktop_ = words(
        "env -u WAYLAND_DISPLAY -u WHORL_SCALE -u GDK_SCALE -u XMODIFIERS SDL_VIDEODRIVER=x11 "
        "DBUS_SESSION_BUS_ADDRESS=disabled: DISPLAY=:" +
        home_.read("display"));
    for (const char* name : {"HOME=", "XDG_CONFIG_HOME=", "XDG_STATE_HOME="})
      on_desktop_.push_back(name + home_.path().string());
    std::vector<std::string> openbox = words("openbox --sm-disable --startup", on_desktop_);
    openbox.emplace_back("touch ready");
    manager_.emplace(openbox, home_.path());
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home_ / "ready"); })) << "Openbox did not start";
    std::filesystem::create_directory(home_ / "whorl");
    home_.write("whorl/window.toml", "width = 480\nheight = 320\nmode = 'swirl'\n");
    home_.write("whorl/swirl.toml", "mode = 'swirl'\nparticles.count = 0\nrender.bloom = 0\n");
  }

  void TearDown() override {
    window_.reset();
    manager_.reset();
    server_->send(SIGTERM);
    server_->wait();
  }

  static std::vector<std::string> words(const std::string& line, std::vector<std::string> before = {}) {
    std::istringstream typed(line);
    for (std::string word; typed >> word;) before.push_back(word);
    return before;
  }

  std::string run(const std::string& line) { return run_program(words(line, on_desktop_), home_.path()).out; }
  void press(const std::string& keys) { run("xdotool key " + keys); }
  void click(int x, int y) {
    run(fmt::format("xdotool mousemove --window {} {} {} mousemove_relative 1 0 click 1", id_, x, y));
  }
  bool shows(const std::string& mode) {
    return eventually([&] { return run("xdotool getactivewindow getwindowname") == "Whorl: " + mode + "\n"; });
  }
  bool has_state(const std::string& state, bool wanted = true) {
    return eventually(
        [&] { return (run("xprop _NET_WM_STATE -id " + id_).find(state) != std::string::npos) == wanted; });
  }
  bool has_size(const std::string& size) {
    return eventually([&] { return run("xdotool getwindowgeometry " + id_).ends_with(" " + size + "\n"); });
  }
  void maximise(const std::string& how) {
    run("wmctrl -i -r " + id_ + " -b " + how + ",maximized_vert,maximized_horz");
  }

  void launch(const std::string& variables = "") {
    window_.emplace(words_of("--captures .", words(variables, on_desktop_)), folder_.path());
    ASSERT_TRUE(shows("swirl"));
    id_ = std::to_string(std::stol(run("xdotool getactivewindow")));
  }

  /// What it said, having quit by these keys.
  std::string quit(const std::string& keys = "ctrl+q") {
    press(keys);
    if (!eventually([&] { return run("wmctrl -l").empty(); })) window_->send(SIGKILL);
    const Outcome outcome = window_->wait();
    EXPECT_EQ(outcome.status, 0) << keys << ": " << outcome.err;
    return outcome.err;
  }

  /// Presses again now and then, since a key does nothing while a list is still open.
  std::filesystem::path screenshot(const std::string& keys = kKeyS) {
    const std::vector<std::string> before = names_in(folder_);
    std::filesystem::path found;
    int polls = 0;
    eventually([&] {
      if (found.empty() && polls++ % 250 == 0) press(keys);
      for (const std::string& name : names_in(folder_)) {
        const bool is_new = std::ranges::count(before, name) == 0 && !name.starts_with('.');
        if (is_new && name.ends_with(".png")) found = folder_ / name;
      }
      return !found.empty();
    });
    return found;
  }

  void publish_dpi(int dots_per_inch) {
    home_.write("resources", fmt::format("Xft.dpi: {}\n", dots_per_inch));
    run("xrdb -nocpp resources");
  }

  /// The highest thing in the accent colour is the mode's name, in the upper half of a bar whose middle is 30 units
  /// down.
  bool panels_have_scale(int scale) {
    return eventually([&] {
      Image window = read_png(screenshot("shift+" + kKeyS));
      for (int y = 0; y < 30 * scale; ++y) {
        for (int x = 0; x < window.size.width; ++x) {
          if (window.pixel(x, y)[0] < 110 && window.pixel(x, y)[1] > 190) return y > 20 * scale;
        }
      }
      return false;
    });
  }

  bool screen_sleeps() {
    return eventually([&] { return run("xssstate -s") == "on\n"; });
  }
  /// For longer than the saver's time-out of a second.
  bool screen_stays_awake() {
    run("xset s reset");
    std::this_thread::sleep_for(std::chrono::milliseconds(1600));
    return run("xssstate -s") != "on\n";
  }

  TempFolder home_;
  std::vector<std::string> on_desktop_;
  std::optional<RunningProgram> server_, manager_, window_;
  std::string id_;
};

TEST_F(LongDesktop, RussianAndGreekKeysWorkByPosition) {
  for (const std::string layout : {"ru", "gr"}) {
    run("setxkbmap " + layout);
    launch();
    press(fmt::format("ctrl+{} {}", kKeyZ, kKeyN));
    EXPECT_THAT(quit("ctrl+" + kKeyQ), testing::AllOf(HasSubstr("nothing to undo"), HasSubstr("Seed "))) << layout;
  }
}

TEST_F(LongDesktop, DvorakKeysWorkByLetter) {
  run("setxkbmap us -variant dvorak");
  launch();
  press("ctrl+" + kKeyQ + " " + kKeyN + " ctrl+" + kKeyZ + " " + kKeyL);
  const std::string said = quit("ctrl+" + kKeyX);
  EXPECT_THAT(said, testing::MatchesRegex("Seed [0-9]+\n"));
}

TEST_F(LongDesktop, AzertyHasLettersByLetterAndTheFullStopByPositionOrAsItIsTyped) {
  run("setxkbmap fr");
  launch();
  const auto tick = [&] { return open_source(screenshot()).take.last().ticks.value_or(0); };
  press("ctrl+" + kKeyQ + " ctrl+" + kKeyW + " space");
  const std::int64_t paused_at = tick();
  press(kKeyComma + " " + kKeyPeriod + " shift+" + kKeyComma);
  EXPECT_TRUE(eventually([&] { return tick() == paused_at + 2; }));
  EXPECT_THAT(quit("ctrl+" + kKeyA), HasSubstr("nothing to undo"));
}

TEST_F(LongDesktop, BothRedoKeysRedo) {
  launch();
  press("1");
  for (const std::string& redo : {"ctrl+shift+" + kKeyZ, "ctrl+" + kKeyY}) {
    ASSERT_TRUE(shows("silk"));
    press("ctrl+z");
    ASSERT_TRUE(shows("swirl"));
    press(redo);
  }
  EXPECT_TRUE(shows("silk"));
}

TEST_F(LongDesktop, PanelsFollowTheDesktopsScaleAndNotThePanelsDensity) {
  launch();
  EXPECT_TRUE(panels_have_scale(1));
  publish_dpi(192);
  run("xdotool windowminimize --sync " + id_ + " windowactivate --sync " + id_);
  ASSERT_TRUE(shows("swirl"));
  EXPECT_TRUE(panels_have_scale(2));
}

TEST_F(LongDesktop, GdkScaleCountsOnceAndOnlyWhereWindowsAreNotEnlargedAlready) {
  launch("GDK_SCALE=2 WAYLAND_DISPLAY=none");
  EXPECT_TRUE(panels_have_scale(1));
  quit();
  publish_dpi(192);
  launch("GDK_SCALE=2");
  EXPECT_TRUE(panels_have_scale(2));
}

TEST_F(LongDesktop, TheScreenSleepsExceptInFullScreenARecordingOrTheTour) {
  launch();
  run("xset s 1 s noblank");
  EXPECT_TRUE(screen_sleeps());
  for (const std::string key : {"F11", "r", "t"}) {
    press(key);
    EXPECT_TRUE(eventually([&] { return screen_stays_awake(); })) << key;
    key == "t" ? static_cast<void>(run("xdotool windowminimize " + id_)) : press(key);
    ASSERT_TRUE(screen_sleeps()) << key;
  }
}

TEST_F(LongDesktop, DoesNotAskToTurnTheCompositorOff) {
  launch();
  EXPECT_THAT(run("xprop -id " + id_), testing::AllOf(HasSubstr("_NET_WM_NAME"), Not(HasSubstr("BYPASS_COMPOSITOR"))));
}

TEST_F(LongDesktop, ComesBackMaximisedAndThenGoesBackToItsOldSize) {
  launch();
  run("xdotool windowsize " + id_ + " 520 360");
  ASSERT_TRUE(eventually([&] { return read_png(screenshot()).size == Size{520, 360}; }));
  maximise("add");
  ASSERT_TRUE(has_state("MAXIMIZED"));
  quit();

  // Neither a launch that stays maximised nor one that ends in full screen loses the size.
  launch();
  ASSERT_TRUE(has_state("MAXIMIZED"));
  press("F11");
  ASSERT_TRUE(has_size("960x640"));
  quit();

  launch();
  ASSERT_TRUE(has_state("MAXIMIZED"));
  maximise("remove");
  EXPECT_TRUE(has_size("520x360"));
  quit();

  launch();
  EXPECT_TRUE(has_size("520x360"));
  EXPECT_TRUE(has_state("MAXIMIZED", false));
}

TEST_F(LongDesktop, ACaptureSizeChosenInThePanelIsUsedAfterARelaunch) {
  home_.write("whorl/window.toml", "width = 720\nheight = 400\nmode = 'swirl'\n");
  launch();
  click(555, 32);   // The Capture button,
  click(630, 150);  // its list of sizes,
  click(630, 213);  // and one of them.
  ASSERT_TRUE(eventually([&] { return read_png(screenshot()).size == Size{2560, 1440}; }));
  quit();
  launch();
  EXPECT_EQ(read_png(screenshot()).size, (Size{2560, 1440}));
}

TEST_F(LongDesktop, AHugeWindowAndTwentyMillionSpritesAreSetAsideAndKept) {
  home_.write("whorl/window.toml", "width = 16384\nheight = 16384\nmode = 'swirl'\n");
  home_.write("whorl/swirl.toml", "mode = 'swirl'\nparticles.count = 20000000\n");
  launch();
  press("n 1");
  ASSERT_TRUE(shows("silk"));
  EXPECT_THAT(quit(), testing::AllOf(HasSubstr("16384 × 16384"), HasSubstr("20 000 000 particles")));
  EXPECT_THAT(home_.read("whorl/window.toml"), testing::AllOf(HasSubstr("width = 16384"), HasSubstr("silk")));
  EXPECT_THAT(home_.read("whorl/swirl.toml"), testing::AllOf(HasSubstr("count = 20000000"), HasSubstr("seed")));
}

}  // namespace
}  // namespace whorl
