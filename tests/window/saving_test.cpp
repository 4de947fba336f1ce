// Whatever happens around the window, what the user recorded or photographed reaches the disk.
#include <fmt/chrono.h>

#include <list>
#include <regex>

#include "formats/files.h"
#include "formats/png.h"
#include "window/real_window.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class LongSaving : public LongRealWindow {
 protected:
  static constexpr const char* kQuickScene = "silk/classic --set particles.count=300";

  /// Returns once frames have been filmed.
  void start_recording(const fs::path& captures) {
    xdotool("key r");
    ASSERT_TRUE(eventually([&] {
      std::error_code missing;
      return std::ranges::any_of(fs::directory_iterator(captures, missing),
                                 [](const fs::path& file) { return file.string().ends_with(".part.mp4"); });
    }));
  }

  /// The file with this extension that a message says was saved.
  fs::path saved(const std::string& extension) {
    const std::regex pattern("Saved [^/\n]*(/[^\n]*\\" + extension + ")\n");
    std::smatch found;
    std::string said;
    EXPECT_TRUE(eventually([&] { return std::regex_search(said = window_->err(), found, pattern); })) << said;
    return found.empty() ? "" : found[1].str();
  }

  void expect_film_and_take_in(const fs::path& folder) {
    const fs::path take = saved(".toml"), film = saved(".mp4");
    EXPECT_EQ(fs::weakly_canonical(take).parent_path(), fs::weakly_canonical(folder));
    EXPECT_EQ(film, fs::path(take).replace_extension(".mp4"));
    EXPECT_EQ(expect_replay_to_hash(take), 1);
    const Segment segment = open_source(take).take.last();
    EXPECT_EQ(std::ssize(decoded_film(film, {320, 200})), segment.ticks.value() - segment.film_from);
  }

  /// No permission stops root, but a file where a folder should be stops everyone.
  static void block(const fs::path& folder) {
    fs::remove_all(folder);
    std::ofstream(folder) << "not a folder";
  }
};

TEST_F(LongSaving, NamesThatAnotherWindowHasReservedAreLeftToIt) {
  launch_small(kQuickScene, "silk");
  std::list<ReservedName> others;
  for (std::time_t second = std::time(nullptr); others.size() < 300; ++second) {
    others.emplace_back(folder_.path(), fmt::format("silk-{:%Y%m%d-%H%M%S}", *std::localtime(&second)));
  }
  start_recording(folder_.path());
  xdotool("key s key r");
  expect_film_and_take_in(folder_.path());
  EXPECT_NE(saved(".png").stem(), saved(".toml").stem());
  for (const ReservedName& other : others) {
    for (const char* extension : {".png", ".mp4", ".toml"}) EXPECT_FALSE(fs::exists(other.path(extension)));
  }
}

TEST_F(LongSaving, ARecordingOutlivesItsFolderBeingDeletedOrRenamed) {
  for (const bool renamed : {false, true}) {
    const fs::path captures = folder_ / (renamed ? "renamed" : "deleted");
    launch_small(kQuickScene, "silk", captures);
    start_recording(captures);
    renamed ? fs::rename(captures, folder_ / "elsewhere") : void(fs::remove_all(captures));
    xdotool("key r");
    expect_film_and_take_in(captures);
    EXPECT_EQ(quit().status, 0);
  }
}

TEST_F(LongSaving, WorkGoesToThePicturesFolderWhenTheCapturesFolderCannotBeWritten) {
  launch_small(kQuickScene, "silk", "captures");
  start_recording(folder_ / "captures");
  block(folder_ / "captures");
  xdotool("key s key r");
  expect_film_and_take_in(home_ / "Whorl");
  EXPECT_EQ(saved(".png").parent_path(), home_ / "Whorl");
  EXPECT_TRUE(says("in another folder"));
}

TEST_F(LongSaving, ATakeThatFitsNowhereIsKeptThroughEscAndAQuitUntilItCanBeSaved) {
  const std::string nowhere = folder_.write("file", "") / "folder";
  for (const char* variable : {"HOME=", "XDG_PICTURES_DIR=", "TMPDIR="}) on_display_.push_back(variable + nowhere);
  launch_small(kQuickScene, "silk", "captures");
  start_recording(folder_ / "captures");
  block(folder_ / "captures");
  xdotool("key r");
  ASSERT_TRUE(says("could not save the recording anywhere"));
  xdotool("key Escape key ctrl+q sleep 1.5");
  ASSERT_FALSE(window_->has_ended());
  fs::remove(folder_ / "captures");
  expect_film_and_take_in(folder_ / "captures");
  EXPECT_EQ(ending().status, 0);
}

TEST_F(LongSaving, EachSignalToStopSavesTheRecordingFirst) {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    const fs::path captures = folder_ / std::to_string(signal);
    launch_small(kQuickScene, "silk", captures);
    start_recording(captures);
    window_->send(signal);
    expect_film_and_take_in(captures);
    EXPECT_EQ(ending().status, 0);
    EXPECT_EQ(std::distance(fs::directory_iterator(captures), {}), 2);
  }
}

TEST_F(LongSaving, ALimitOnFileSizesGivesAMessageAndTheTakeIsStillSaved) {
  on_display_.insert(on_display_.end(), {"HOME=" + home_.path().string(), "TMPDIR=" + home_.path().string(), "sh", "-c",
                                         "ulimit -f 16; exec \"$@\"", "sh"});
  launch_small("swirl", "swirl");
  start_recording(folder_.path());
  ASSERT_TRUE(says("cannot be encoded as you go"));
  xdotool("key r");
  EXPECT_EQ(expect_replay_to_hash(saved(".toml")), 1);
  xdotool("key s");
  EXPECT_TRUE(says("could not save the picture anywhere"));
  EXPECT_THAT(window_->err(), HasSubstr(".png: cannot write it: File too large"));
}

TEST_F(LongSaving, ARecordingStoppedBeforeItsFirstFrameLeavesNoFile) {
  launch_small(home_.write("long.toml", "mode = \"silk\"\n[take]\nticks = 2000000\n"), "silk");
  xdotool("key r sleep 0.5 key r");
  EXPECT_TRUE(says("before its first frame"));
  EXPECT_EQ(quit().status, 0);
  EXPECT_THAT(names_in(folder_), testing::IsEmpty());
}

TEST_F(LongSaving, APictureWhoseTrailsMustBeRedrawnOutlivesAModeSwitchAndAQuit) {
  launch_small(std::string(kQuickScene) + " --set render.trail=10", "silk");
  xdotool("sleep 1 search --name Whorl: windowsize --sync 400 300 sleep 0.5 key s key 3 key ctrl+q");
  const fs::path picture = saved(".png");
  EXPECT_EQ(ending().status, 0);
  EXPECT_EQ(open_source(picture).take.last().scene.mode, "silk");
  output_of("render " + picture.string() + " --size 400x300 -o again.png");
  EXPECT_TRUE(read_png(folder_ / "again.png") == read_png(picture));
}

TEST_F(LongSaving, ATickWithNoMemoryPausesTheRunAndItsRecordingIsSaved) {
  on_display_.insert(on_display_.end(), {"sh", "-c", "ulimit -d 700000; exec \"$@\"", "sh"});
  launch_small("swirl --threads 2 --set particles.count@4=300 --set particles.count@4.1=20000000 --ease step", "swirl");
  start_recording(folder_.path());
  ASSERT_TRUE(says("The run is paused at 4.083 s, since it could not go on: out of memory"));
  xdotool("key r");
  const fs::path take = saved(".toml");
  EXPECT_EQ(expect_replay_to_hash(take), 1);
  EXPECT_EQ(open_source(take).take.last().ticks, 245);
  EXPECT_FALSE(decoded_film(saved(".mp4"), {320, 200}).empty());
  EXPECT_EQ(text_of(saved_scene(), "particles.count"), "300");
  EXPECT_THAT(quit().err, testing::Not(HasSubstr("bad_alloc")));
}

TEST_F(LongSaving, AForeignFileIsHeldAfterOneClick) {
  Image leaf({4, 4});
  leaf.set(1, 1, {0xff0000}, 255);
  folder_.write("a.toml", "mode = 'swirl'\nsprite.file = '" + home_.write("leaf.png", encode_png(leaf)).string() + "'");
  launch("a.toml", "swirl");
  xdotool("key s");
  ASSERT_TRUE(says("only the name of leaf.png"));
  click(550, 145);
  xdotool("key s");
  EXPECT_TRUE(says("It holds leaf.png"));
}

TEST_F(LongSaving, LettersTypedJustAfterFindGoToItsBox) {
  launch_small(kQuickScene, "silk");
  // Stopped, the window gets all the keys in one frame. As shortcuts, they would record and change the seed.
  window_->send(SIGSTOP);
  xdotool("key --delay 0 ctrl+f r x n Escape s sleep 0.2");
  window_->send(SIGCONT);
  saved(".png");
  EXPECT_THAT(quit().err, testing::Not(HasSubstr("Seed")));
  EXPECT_EQ(names_in(folder_).size(), 1);
}

TEST_F(LongSaving, TheProgramEndsWhenItsDisplayGoes) {
  launch_small(kQuickScene, "silk");
  server_->send(SIGKILL);
  EXPECT_EQ(ending().status, 1);
}

}  // namespace
}  // namespace whorl
