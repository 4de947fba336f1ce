// The real program in a real window, under Xvfb, driven by xdotool.
#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "formats/numbers.h"
#include "formats/png.h"
#include "scene/source.h"
#include "window/real_window.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Value value_in(const Scene& scene, const std::string& key) { return BoundMode(scene).params().at(key).get(); }

TEST_F(LongRealWindow, ScreenshotHoldsTheDragAndRendersAgainToTheSamePixels) {
  launch("silk/classic", "silk");
  drag();
  xdotool("key c sleep 0.2 key s");
  const fs::path shot = new_file(".png");
  const Outcome outcome = quit();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr(shot.filename().string()));

  const Segment segment = open_source(shot).take.last();
  EXPECT_EQ(value_in(final_scene(segment), "silk.field"), Value(std::string("channels")));
  // The window shows 1080 by 720 of the stage's middle, so its pixel (500, 400) is at (700, 480).
  const auto last_down =
      std::find_if(segment.pointer.rbegin(), segment.pointer.rend(), [](const auto& event) { return event.down; });
  ASSERT_NE(last_down, segment.pointer.rend());
  EXPECT_LT(glm::distance(last_down->position, glm::vec2(700, 480)), 1.5);

  EXPECT_EQ(whorl("render " + shot.filename().string() + " --size 900x600 -o again.png").err.find("differs"),
            std::string::npos);
  EXPECT_TRUE(read_png(folder_ / "again.png") == read_png(shot));
}

TEST_F(LongRealWindow, ResumesAfterAKillWithTheDragAndTheName) {
  const auto resume = [this] { return words_of("--resume --size 320x200 --captures .", on_display_); };
  EXPECT_THAT(run_program(resume()).err, HasSubstr("no earlier run"));
  folder_.write("ёж.toml", "mode = 'swirl'\nparticles.count = 50\n");
  launch("ёж.toml", "swirl");
  drag();
  const auto kept_text = [this] {
    std::string text;
    std::error_code none_yet;
    for (const auto& run : fs::directory_iterator(home_ / ".state/whorl/runs", none_yet))
      text += home_.read((run.path() / "run.toml").string());
    return text;
  };
  ASSERT_TRUE(eventually([&] { return kept_text().find(" down") != std::string::npos; }));
  window_->send(SIGKILL);
  window_->wait();

  window_.emplace(resume(), folder_.path());
  ASSERT_TRUE(eventually([&] { return xdotool("search --name Whorl: getwindowname") == "Whorl: swirl — ёж •\n"; }));
  xdotool("search --name Whorl: windowfocus --sync key s");
  const Segment shown = open_source(new_file(".png")).take.last();
  EXPECT_TRUE(std::ranges::any_of(shown.pointer, &PointerEvent::down));
  EXPECT_EQ(quit().status, 0);
}

TEST_F(LongRealWindow, CapturesHoldASpriteThatWasDeletedAfterItWasLoaded) {
  output_of("render swirl --ticks 0 --size 16x16 -o " + (home_ / "leaf.png").string());
  const std::string sprite = hex_text(encode_png(read_png(home_ / "leaf.png")));
  launch("swirl --set sprite.file=" + (home_ / "leaf.png").string(), "swirl");
  fs::remove(home_ / "leaf.png");
  xdotool("key s");
  const fs::path shot = new_file(".png");
  xdotool("key r sleep 1 key r");
  const fs::path take = new_file(".toml");
  EXPECT_EQ(quit().status, 0);

  EXPECT_THAT(folder_.read(take.filename()), HasSubstr(sprite));
  output_of("render " + shot.filename().string() + " --size 900x600 -o again.png");
  EXPECT_TRUE(read_png(folder_ / "again.png") == read_png(shot));
}

TEST_F(LongRealWindow, OpensASceneWithoutItsMissingSprite) {
  folder_.write("a.toml", "mode = 'swirl'\nsprite.file = 'gone.png'");
  launch("a.toml", "swirl");
  const Outcome outcome = quit();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("Opened without sprite.file"));
}

TEST_F(LongRealWindow, RecordingOverAResizeAndAModeSwitchRendersAgainToTheSameFrames) {
  launch("silk/classic", "silk");
  xdotool("search --name Whorl: windowsize --sync 640 480 sleep 0.5 key r");
  ASSERT_TRUE(eventually([&] { return !names_in(folder_).empty(); }));
  xdotool("sleep 1");
  drag();
  xdotool("search --name Whorl: windowsize 800 500 key 3");
  ASSERT_TRUE(shows("swirl"));
  xdotool("sleep 0.3 key r");
  const fs::path film = new_file(".mp4"), take = new_file(".toml");
  EXPECT_EQ(quit().status, 0);

  EXPECT_EQ(open_source(take).take.segments.size(), 2U);
  output_of("render " + take.filename().string() + " --size 640x480 -o again.mp4");
  const std::vector<Image> live = decoded_film(film, {640, 480});
  const std::vector<Image> again = decoded_film(folder_ / "again.mp4", {640, 480});
  ASSERT_GT(live.size(), 3U);
  ASSERT_EQ(live.size(), again.size());
  EXPECT_TRUE(live == again);
}

TEST_F(LongRealWindow, InputOverAPanelStaysThereAndABareLaunchRemembers) {
  launch("", "silk");
  xdotool("sleep 0.5 mousemove 700 20 mousemove 30 14 mousedown 1 mousemove 400 400 mouseup 1 key c key s");
  const Segment segment = open_source(new_file(".png")).take.last();
  EXPECT_TRUE(
      std::none_of(segment.pointer.begin(), segment.pointer.end(), [](const auto& event) { return event.down; }));
  click(95, 32);
  ASSERT_TRUE(shows("smoke"));
  click(672, 32);
  EXPECT_EQ(quit().status, 0);

  EXPECT_THAT(home_.read("whorl/window.toml"), HasSubstr("panel = \"tune\""));

  launch("", "smoke");
  xdotool("key 1");
  ASSERT_TRUE(shows("silk"));
  xdotool("key ctrl+s sleep 2 type kept");
  xdotool("key Return");
  EXPECT_EQ(value_in(open_source(new_file("kept.toml")).take.last().scene, "silk.field"),
            Value(std::string("channels")));
}

TEST_F(LongRealWindow, QuitsAtTheTimeGivenAndNamesWhatIsMissing) {
  EXPECT_EQ(whorl("swirl --ticks 5", on_display_).status, 0);
  EXPECT_FALSE(fs::exists(home_ / "whorl"));

  const Outcome unseen = whorl("swirl", {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR"});
  EXPECT_EQ(unseen.status, 1);
  EXPECT_THAT(unseen.err, testing::AllOf(HasSubstr("no display"), HasSubstr("whorl render")));

  on_display_.emplace_back("MESA_GL_VERSION_OVERRIDE=2.1");
  const Outcome old = whorl("swirl --ticks 5", on_display_);
  EXPECT_EQ(old.status, 1);
  EXPECT_THAT(old.err, HasSubstr("OpenGL 3.3"));
}

}  // namespace
}  // namespace whorl
