#pragma once

#include <fmt/format.h>

#include <optional>
#include <set>

#include "cli/whorl_program.h"
#include "scene/replay.h"
#include "scene/source.h"

namespace whorl {

/// Replays every segment of a saved picture or take, and returns how many had a hash to reach.
inline int expect_replay_to_hash(const std::filesystem::path& file) {
  int hashes = 0;
  for (const Segment& segment : open_source(file).take.segments) {
    Player player(segment);
    player.run_to(segment.ticks.value_or(0));
    EXPECT_EQ(replay_mismatch(player), std::nullopt) << file;
    hashes += segment.hash ? 1 : 0;
  }
  return hashes;
}

/// The real program in a real window, under Xvfb, driven by xdotool.
class LongRealWindow : public WhorlProgram {
 protected:
  void SetUp() override {
    server_.emplace(
        std::vector<std::string>{"sh", "-c",
                                 "exec Xvfb -displayfd 3 -screen 0 900x600x24 -nolisten tcp -noreset 3>display"},
        home_.path());
    ASSERT_TRUE(eventually([&] { return home_.read("display").ends_with('\n'); })) << "Xvfb did not start";
    on_display_ = {"env",
                   "-u",
                   "WAYLAND_DISPLAY",
                   "DISPLAY=:" + std::to_string(std::stoi(home_.read("display"))),
                   "XDG_CONFIG_HOME=" + home_.path().string(),
                   "XDG_STATE_HOME=" + (home_ / ".state").string(),
                   "XDG_PICTURES_DIR=" + home_.path().string(),
                   "SDL_VIDEODRIVER=x11",
                   "WHORL_SCALE=1"};
  }

  void TearDown() override {
    window_.reset();
    server_->send(SIGTERM);
    server_->wait();
  }

  std::string xdotool(const std::string& line) {
    std::vector<std::string> words = on_display_;
    std::istringstream typed("xdotool " + line);
    for (std::string word; typed >> word;) words.push_back(word);
    return run_program(words).out;
  }

  bool shows(const std::string& mode) {
    return eventually([&] { return !xdotool("search --name Whorl:." + mode).empty(); });
  }

  /// It fills the screen, so that the pointer's place is the same in both.
  void launch(const std::string& line, const std::string& mode) {
    window_.emplace(words_of(line + " --size 900x600 --captures .", on_display_), folder_.path());
    ASSERT_TRUE(shows(mode)) << window_->err();
    // The panels take a few frames to find their sizes.
    xdotool("search --name Whorl: windowfocus --sync sleep 1.5");
  }

  /// A small window, which is quick to draw. Its captures go to `captures`.
  void launch_small(const std::string& line, const std::string& mode, const std::string& captures = ".") {
    window_.emplace(words_of(line + " --size 320x200 --captures " + captures, on_display_), folder_.path());
    ASSERT_TRUE(shows(mode)) << window_->err();
    xdotool("search --name Whorl: windowfocus --sync");
  }

  /// Puts a script called ffmpeg first on the PATH.
  void use_as_ffmpeg(const std::string& script) {
    std::filesystem::permissions(home_.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    on_display_.push_back("PATH=" + home_.path().string() + ":" + std::getenv("PATH"));
  }

  /// Waits until the window has said this.
  testing::AssertionResult says(const std::string& words) {
    if (eventually([&] { return window_->err().find(words) != std::string::npos; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it said only: " << window_->err();
  }

  /// The deadline is one that only a deaf window misses.
  Outcome ending() {
    if (!eventually([&] { return window_->has_ended(); })) {
      ADD_FAILURE() << "the window did not quit";
      window_->send(SIGKILL);
    }
    return window_->wait();
  }

  void click(int x, int y) {
    xdotool(fmt::format("mousemove {} {} mousemove_relative 1 0 sleep 0.2 click 1 sleep 0.4", x, y));
  }

  void drag() {
    std::string line = "mousemove 200 400 mousedown 1";
    for (int step = 1; step <= 10; ++step) line += " sleep 0.05 mousemove " + std::to_string(200 + 30 * step) + " 400";
    xdotool(line + " sleep 0.3 mouseup 1");
  }

  /// Waits for a file that is neither a draft nor among those already seen.
  std::filesystem::path new_file(const std::string& extension) { return new_file(extension, folder_.path()); }
  std::filesystem::path new_file(const std::string& extension, const std::filesystem::path& folder) {
    std::filesystem::path found;
    eventually([&] {
      std::error_code not_there_yet;
      for (const auto& entry : std::filesystem::directory_iterator(folder, not_there_yet)) {
        const std::string name = entry.path().filename();
        const bool draft = name.starts_with('.') || name.find(".part") != std::string::npos;
        if (name.ends_with(extension) && !draft && !seen_.contains(name) && (found.empty() || entry.path() < found))
          found = entry.path();
      }
      return !found.empty();
    });
    seen_.insert(found.filename());
    return found;
  }

  /// The scene of a picture that is saved now, which must replay.
  BoundMode saved_scene() {
    xdotool("key s");
    const std::filesystem::path file = new_file(".png");
    EXPECT_EQ(expect_replay_to_hash(file), 1);
    return BoundMode(final_scene(open_source(file).take.last()));
  }
  static std::string text_of(const BoundMode& scene, const char* key) {
    return value_text(scene.params().at(key).get());
  }

  Outcome quit() {
    xdotool("key ctrl+q");
    return ending();
  }

  TempFolder home_;
  std::vector<std::string> on_display_;
  std::optional<RunningProgram> server_, window_;
  std::set<std::string> seen_;
};

}  // namespace whorl
