// Random keys, clicks, drags, resizes and signals on the real window. CONTRIBUTING.md says how to run more of it.
#include <fmt/format.h>

#include <random>

#include "formats/png.h"
#include "support/own_pictures.h"
#include "window/real_window.h"

namespace whorl {
namespace {

int from_environment(const char* name, int otherwise) {
  const char* value = std::getenv(name);
  return value ? std::stoi(value) : otherwise;
}

class LongRandomUse : public LongRealWindow {
 protected:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  std::string place() {
    const int x = below(size_.width);
    return fmt::format("mousemove --window %1 {} {} ", x, below(size_.height));
  }

  void step() {
    static const std::vector<std::string> kKeys{
        "1",  "2",     "3",       "4",    "5",     "c",    "n",      "m",      "h",         "t",      "s",
        "s",  "s",     "shift+s", "r",    "r",     "r",    "space",  "period", "BackSpace", "ctrl+z", "Escape",
        "F1", "comma", "Left",    "Left", "Right", "Home", "ctrl+y", "6",      "Tab",       "Tab",    "Down"};
    std::string line = "search --name Whorl: ";
    const int kind = below(20);
    if (kind < 10) {
      line = "key " + kKeys[below(static_cast<int>(kKeys.size()))];
    } else if (kind < 13) {
      line += place();
      line += "click " + std::to_string(below(4) == 0 ? 3 : 1);
    } else if (kind < 17) {
      const std::string button = below(4) == 0 ? "3 " : "1 ";
      line += place() + "mousedown " + button;
      for (int i = 0; i < 3; ++i) line += "sleep 0.03 " + place();
      line += "mouseup " + button;
    } else if (kind < 19) {
      size_ = {200 + below(500), 150 + below(300)};
      line += fmt::format("windowmove 0 0 windowsize {} {}", size_.width, size_.height);
    } else {
      // As Ctrl+Z and fg do in a terminal.
      window_->send(SIGSTOP);
      std::this_thread::sleep_for(std::chrono::milliseconds(below(1500)));
      window_->send(SIGCONT);
    }
    xdotool(line + fmt::format(" sleep 0.{:02}", below(20)));
  }

  /// Finds a control, and clicks the diamond of the first that is found, or types a value in its box.
  void use_finder(const std::string& words, const std::string& value = "") {
    xdotool("key Escape ctrl+f type " + words);
    xdotool(fmt::format("sleep 0.2 mousemove {} 163 click 1", size_.width - (value.empty() ? 98 : 50)));
    if (!value.empty()) {
      xdotool("type " + value);
      xdotool("key Return");
    }
    xdotool("key ctrl+f Escape");
  }

  /// An edit of the shapes or the keyframes, or a move of the playhead.
  void edit() {
    static const std::vector<std::pair<std::string, std::string>> kEdits{
        {"exposure", ""},        {"exposure", "2"},        {"shapes.0.angle", ""},    {"shapes.0.angle", "30"},
        {"shapes.0.size", ""},   {"shapes.0.size", "200"}, {"shapes.count", "2"},     {"shapes.count", "1"},
        {"shapes.1.centre", ""}, {"stage.width", "900"},   {"render.background", ""}, {"particles.count", ""}};
    static const std::vector<std::string> kKeys{"ctrl+z", "ctrl+y", "Left", "Right", "Home",
                                                "space",  "Delete", "s",    "x",     "3"};
    const int kind = below(10);
    if (kind < 5) {
      const auto& [words, value] = kEdits[below(static_cast<int>(kEdits.size()))];
      use_finder(words, value);
    } else if (kind < 8) {
      xdotool("key " + kKeys[below(static_cast<int>(kKeys.size()))]);
    } else {
      // A shape's handle is in the middle of the picture, and the timeline's marks are along its foot.
      const int x = kind == 8 ? size_.width / 2 : 130 + below(100),
                y = kind == 8 ? size_.height / 2 : size_.height - 28;
      xdotool(
          fmt::format("mousemove {} {} sleep 0.1 mousedown 1 sleep 0.1 mousemove_relative -- -{} 0 sleep 0.1 mouseup 1",
                      x, y, below(40)));
    }
  }

  /// With a recording or a picture under way, as likely as not.
  void end_session() {
    const int way = below(4);
    if (way == 0) {
      xdotool("key ctrl+q");
    } else {
      window_->send(std::array{SIGHUP, SIGINT, SIGTERM}[way - 1]);
    }
    const Outcome outcome = ending();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::Not(testing::ContainsRegex("std::|fault of its own|out of memory")));
    log_ += outcome.err;
  }

  void expect_every_file_whole(const std::filesystem::path& captures) {
    int hashes = 0, files = 0;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(captures)) {
      const std::string name = file.filename();
      ++files;
      EXPECT_FALSE(name.starts_with('.')) << name << " was left behind";
      if (name.ends_with(".png") || name.ends_with(".toml")) hashes += expect_replay_to_hash(file);
      if (!name.ends_with(".mp4") || name.ends_with(".part.mp4")) continue;
      EXPECT_TRUE(std::filesystem::exists(std::filesystem::path(file).replace_extension(".toml"))) << name;
      EXPECT_FALSE(decoded_film(file, {16, 16}).empty()) << name;
    }
    EXPECT_GT(hashes, 0) << log_;
    std::cout << captures.filename().string() << ": " << files << " files, " << hashes << " hashes\n";
  }

  std::mt19937 random_;
  Size size_;
  std::string log_;
};

TEST_F(LongRandomUse, OfShapesTheFinderAndKeyframesLosesNothing) {
  folder_.write("logo.png", encode_png(three_squares()));
  const int first = from_environment("WHORL_RANDOM_FIRST_SEED", 1);
  for (int seed = first; seed < first + from_environment("WHORL_RANDOM_SEEDS", 1); ++seed) {
    const std::string captures = "edits-" + std::to_string(seed);
    SCOPED_TRACE(captures);
    random_.seed(seed);
    size_ = {720, 300};
    window_.emplace(words_of("logo.png --set particles.count=300 --size 720x300 --captures " + captures, on_display_),
                    folder_.path());
    ASSERT_TRUE(shows("silk")) << window_->err();
    xdotool("search --name Whorl: windowmove 0 0 windowfocus --sync key space");
    // These first edits show that the clicks land where they are meant to.
    use_finder("exposure");
    use_finder("shapes.0.angle", "45");
    xdotool("key s");
    const Segment edited = open_source(new_file(".png", folder_ / captures)).take.last();
    EXPECT_NE(animation_of(edited.scene.animations, "render.exposure"), nullptr) << window_->err();
    EXPECT_EQ(text_of(BoundMode(final_scene(edited)), "shapes.0.angle"), "45") << window_->err();
    for (int step = 0; step < from_environment("WHORL_RANDOM_STEPS", 80) / 2; ++step) edit();
    end_session();
    expect_every_file_whole(folder_ / captures);
  }
}

TEST_F(LongRandomUse, EndsWithEverySavedFileReplayingToItsHash) {
  constexpr int kStepsPerSession = 40;
  const int first = from_environment("WHORL_RANDOM_FIRST_SEED", 1);
  for (int seed = first; seed < first + from_environment("WHORL_RANDOM_SEEDS", 1); ++seed) {
    const std::string captures = "seed-" + std::to_string(seed);
    SCOPED_TRACE(captures);
    random_.seed(seed);
    log_.clear();
    for (int steps = 0; steps < from_environment("WHORL_RANDOM_STEPS", 80); steps += kStepsPerSession) {
      launch_small("silk/classic", "silk", captures);
      // On a slow machine, random keys may leave every later picture before it is taken.
      xdotool("key s");
      ASSERT_TRUE(says("Saved "));
      size_ = {320, 200};
      for (int i = 0; i < kStepsPerSession; ++i) step();
      end_session();
    }
    expect_every_file_whole(folder_ / captures);
    if (std::getenv("WHORL_RANDOM_SEEDS")) std::cout << log_;
  }
}

}  // namespace
}  // namespace whorl
