// Songs, listening, shows and the screen saver in the window.
#include "driven_window.h"
#include "scene/scene_file.h"
#include "scene/tour.h"
#include "support/run.h"
#include "support/test_sounds.h"

namespace whorl {
namespace {

using testing::HasSubstr;

class LongSoundWindow : public LongDrivenWindow {
 protected:
  void open_with_song() {
    open(warmed_for(0, shrunk(preset("silk"), 100)));
    const std::string song = folder_.write("drums.wav", TestSound(12, 8000).drums(120).wav());
    push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(song.c_str()), .windowID = id()}});
    settle();
  }
};

TEST_F(LongSoundWindow, AControlFollowsAChannelFromItsMenu) {
  open_with_song();
  press("Tune");
  press("Follow the sound", "Speed");
  press("Bass hit");
  const Animation* follows = animation_of(run().bound().animations(), "silk.speed");
  ASSERT_NE(follows, nullptr);
  EXPECT_EQ(follows->follows, Channel::kBassHit);
  press("Stop following");
  EXPECT_TRUE(run().bound().animations().empty());
}

TEST_F(LongSoundWindow, ASongIsTakenAwayFromItsPanel) {
  open_with_song();
  EXPECT_EQ(run().clip().segment.sound.ticks(), 12 * kTicksPerSecond);
  press({"Menu", "Music and microphone", "Remove the song"});
  EXPECT_TRUE(run().clip().segment.sound.empty());
}

/// A sound server of the test's own, whose only device is a sink that goes nowhere.
class LongHeardWindow : public LongRealWindow {
 protected:
  void SetUp() override {
    LongRealWindow::SetUp();
    const std::string socket = home_ / "pulse";
    on_display_.insert(on_display_.end(),
                       {"HOME=" + home_.path().string(), "XDG_RUNTIME_DIR=" + home_.path().string() + "/",
                        "PULSE_SERVER=unix:" + socket + ".socket", "SDL_AUDIODRIVER=pulseaudio"});
    pulse_.emplace(with_settings({"pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L",
                                  "module-null-sink sink_properties=device.description=Stage", "-L",
                                  "module-native-protocol-unix auth-anonymous=1 socket=" + socket + ".socket"}),
                   home_.path());
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(socket + ".socket"); })) << pulse_->err();
    folder_.write("drums.wav", TestSound(30).drums(120).wav());
  }

  [[nodiscard]] std::vector<std::string> with_settings(std::vector<std::string> words) const {
    words.insert(words.begin(), on_display_.begin(), on_display_.end());
    return words;
  }

  std::optional<RunningProgram> pulse_;
};

TEST_F(LongHeardWindow, ListensToWhatTheComputerPlaysUntilTheDeviceGoes) {
  EXPECT_THAT(whorl("list --devices", on_display_).out, HasSubstr("Monitor of Stage"));
  const RunningProgram playing(with_settings({"paplay", "drums.wav"}), folder_.path());
  launch_small("swirl --set particles.count=20 --listen stage", "swirl");
  EXPECT_TRUE(eventually([&] {
    xdotool("sleep 1 key s");
    const std::filesystem::path picture = new_file(".png");
    EXPECT_EQ(expect_replay_to_hash(picture), 1);
    const Soundtrack heard = open_source(picture).take.last().sound;
    int hits = 0;
    for (std::int64_t tick = 1; tick <= heard.ticks(); ++tick) hits += heard.at(tick).strikes(Channel::kHit) ? 1 : 0;
    return hits >= 3;
  }));
  pulse_.reset();
  EXPECT_TRUE(says("has stopped listening"));
  xdotool("key 1");
  EXPECT_TRUE(shows("silk"));
  EXPECT_EQ(quit().status, 0);
}

TEST_F(LongHeardWindow, PlaysItsSong) {
  const RunningProgram recorder(with_settings({"parec", "--latency-msec=50", "--format=u8", "--raw", "heard"}),
                                folder_.path());
  launch_small("swirl --set particles.count=20 --sound drums.wav", "swirl");
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(folder_.read("heard"), [](unsigned char sample) { return sample > 170; });
  })) << window_->err();
  EXPECT_EQ(quit().status, 0);
}

class LongShowWindow : public LongDrivenWindow {
 protected:
  /// Nearly nothing, on a plain background.
  std::string plain_scene(const std::string& name, const std::string& colour) {
    Scene scene = scene_with("swirl/classic", {{"particles.count", 1.0}, {"render.background", colour}});
    return folder_.write(name, take_text(take_of(completed(scene))));
  }

  /// Near the top left corner of the screen.
  glm::ivec3 colour_shown() {
    const std::string display =
        *std::ranges::find_if(on_display_, [](auto& word) { return word.starts_with("DISPLAY="); });
    const std::string rgb =
        run_program({"ffmpeg", "-v", "error", "-f", "x11grab", "-video_size", "2x2", "-draw_mouse", "0", "-i",
                     display.substr(8) + "+60,60", "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"})
            .out;
    return rgb.empty() ? glm::ivec3(-1) : glm::ivec3(std::uint8_t(rgb[0]), std::uint8_t(rgb[1]), std::uint8_t(rgb[2]));
  }
};

TEST_F(LongShowWindow, CrossFadesAndHeedsNoKeyButCtrlQ) {
  options_.show = {plain_scene("a.toml", "#c00000"), plain_scene("b.toml", "#0000c0")};
  options_.page.panels = false;
  options_.live.tour_stop_ticks = 60;
  open(shrunk(preset("swirl"), 1), {900, 600});
  const auto background = [&] { return value_text(run().bound().params().at("render.background").get()); };
  while (background() != "#c00000") frames(1);
  for (const SDL_Keycode each : {SDLK_ESCAPE, SDLK_SPACE, SDLK_1, SDLK_s, SDLK_h, SDLK_l, SDLK_q, SDLK_F11}) key(each);
  key(SDLK_z, KMOD_LCTRL);
  drag_through({{100, 100}, {200, 150}, {300, 150}});
  EXPECT_FALSE(run().transport.paused);
  EXPECT_EQ(run().bound().name(), "swirl");
  EXPECT_EQ(run().messages.recent().size(), 0U);
  EXPECT_GT(std::ranges::count(run().clip().segment.pointer, true, &PointerEvent::down), 1);

  while (background() != "#0000c0" || !run().loaded() ||
         cross_fade_share(60, static_cast<double>(run().clip().tick)) < 0.45)
    frames(1);
  const glm::ivec3 between = colour_shown();
  EXPECT_GT(std::min(between.r, between.b), 50);
  expect_to_quit();
}

TEST_F(LongShowWindow, TheScreenSaverEndsAtAKey) {
  window_.emplace(words_of("--screensaver " + plain_scene("a.toml", "#c00000"), on_display_), folder_.path());
  EXPECT_TRUE(eventually([&] { return colour_shown().r > 150; })) << window_->err();
  xdotool("search --name Whorl windowfocus --sync key x");
  EXPECT_EQ(ending().status, 0);
}

TEST_F(LongShowWindow, TheScreenSaverDrawsInTheWindowThatItIsGivenAndEndsWithIt) {
  std::vector<std::string> words = on_display_;
  words.insert(words.end(), {"xev", "-event", "keyboard", "-name", "Host", "-geometry", "300x200+0+0"});
  std::optional<RunningProgram> host(std::in_place, words, folder_.path());
  ASSERT_TRUE(eventually([&] { return !xdotool("search --onlyvisible --name Host").empty(); }));
  on_display_.push_back(fmt::format("XSCREENSAVER_WINDOW={:#x}", std::stol(xdotool("search --name Host"))));
  window_.emplace(words_of("--screensaver " + plain_scene("a.toml", "#c00000"), on_display_), folder_.path());
  EXPECT_TRUE(eventually([&] { return colour_shown().r > 150 && colour_shown().g < 50; })) << window_->err();
  host.reset();
  EXPECT_EQ(ending().status, 0);
}

}  // namespace
}  // namespace whorl
