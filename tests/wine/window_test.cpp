// whorl.exe as its users get it: copied alone into a new Windows, which here is a fresh prefix of Wine's.
#include "core/text.h"
#include "formats/png.h"
#include "support/test_sounds.h"
#include "window/real_window.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const fs::path kBuild = WHORL_SOURCE_DIR "/build-windows";

TEST(WhorlExe, IsAWindowsProgramThatNeedsOnlyWindows) {
  const std::string exe = kBuild / "whorl.exe";
  const std::string headers = run_program({"x86_64-w64-mingw32-objdump", "-p", exe}).out;
  EXPECT_THAT(headers, HasSubstr("(Windows GUI)"));
  int imports = 0;
  for (const std::string& line : lines_of(lower_case(headers))) {
    if (line.find("dll name: ") == std::string::npos) continue;
    ++imports;
    EXPECT_THAT(line,
                testing::ContainsRegex(
                    ": ((advapi|gdi|imm|kernel|ole|oleaut|shell|user)32|msvcrt|setupapi|shlwapi|version|winmm).dll"));
  }
  EXPECT_GT(imports, 0);
  EXPECT_THAT(run_program({"wrestool", "-l", exe}).out, AllOf(HasSubstr("type=group_icon"), HasSubstr("type=version")));
  EXPECT_THAT(run_program({"wrestool", "-x", "--raw", "--type=24", exe}).out, HasSubstr("PerMonitorV2"));
}

class WineWindow : public LongRealWindow {
 protected:
  void SetUp() override {
    LongRealWindow::SetUp();
    std::erase_if(on_display_,
                  [](const std::string& word) { return word.starts_with("SDL_") || word.starts_with("WHORL_"); });
    on_display_.insert(on_display_.end(),
                       {"WINEPREFIX=" + (home_ / "wine").string(), "HOME=" + home_.path().string(), "USER=user"});
    ASSERT_EQ(wine({"wineboot", "--init"}).status, 0);
    fs::create_directory(place_);
    fs::copy_file(kBuild / "whorl.exe", place_ / "whorl.exe");
  }

  void TearDown() override {
    run_program(after_settings({"wineserver", "--kill"}));
    run_program(after_settings({"wineserver", "--wait"}));
    LongRealWindow::TearDown();
  }

  [[nodiscard]] std::vector<std::string> after_settings(std::vector<std::string> words) const {
    words.insert(words.begin(), on_display_.begin(), on_display_.end());
    return words;
  }

  Outcome wine(std::vector<std::string> words) {
    words.insert(words.begin(), "wine");
    return run_program(after_settings(words), home_.path());
  }

  void expect_success(std::vector<std::string> words) {
    words.insert(words.begin(), place_ / "whorl.exe");
    const Outcome outcome = wine(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  void open_window(const std::string& mode, std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"wine", "whorl.exe"});
    window_.emplace(after_settings(words), place_);
    ASSERT_TRUE(shows(mode)) << window_->err();
    xdotool("search --name Whorl: windowfocus --sync sleep 1.5");
  }

  /// Waits for the next whole file in Pictures\Whorl.
  fs::path capture(const std::string& extension) { return new_file(extension, user_ / "Pictures/Whorl"); }

  /// Typed at cmd in a console, which `script` provides. What the console showed is in `out`.
  Outcome in_console(const std::string& line) {
    return run_program(after_settings({"script", "-qec", "wine cmd /c " + line, "/dev/null"}), place_);
  }

  void expect_songs_and_shows() {
    home_.write("a.wav", TestSound(1).tone(60, 0.5).wav());
    for (const std::string song : {"渦.mp3", "a.flac", "a.ogg", "a.opus"}) {
      run_program({"ffmpeg", "-i", "a.wav", song}, home_.path());
      const Outcome measured =
          wine({place_ / "whorl.exe", "measure", "swirl", "--sound", song, "--ticks", "40", "--json"});
      EXPECT_GT(json_number(measured.out, "sound_bass"), 0.8) << song << measured.err;
    }

    // SDL's own device that writes to a file stands in for a loudspeaker.
    on_display_.insert(on_display_.end(), {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + (home_ / "heard").string()});
    open_window("swirl", {"--show", "swirl/classic", "no/such", "--sound", home_ / "渦.mp3", "--size", "320x200"});
    EXPECT_TRUE(says("Skipped no/such"));
    EXPECT_TRUE(eventually([&] { return home_.read("heard").find_first_not_of('\0') != std::string::npos; }));
    xdotool("key Escape key 1 sleep 0.5");
    EXPECT_TRUE(shows("swirl"));
    EXPECT_EQ(quit().status, 0);

    fs::copy_file(place_ / "whorl.exe", place_ / "whorl.scr");
    window_.emplace(after_settings({"wine", "whorl.scr", "/S"}), place_);
    EXPECT_TRUE(says("Showing "));
    xdotool("click 1");
    EXPECT_EQ(ending().status, 0);
    window_.emplace(after_settings({"wine", "whorl.scr", "/c:0"}), place_);
    EXPECT_TRUE(eventually([&] { return !xdotool("search --onlyvisible --name Whorl.screen.saver").empty(); }));
    xdotool("search --name Whorl.screen.saver windowfocus --sync sleep 0.5 key n");
    EXPECT_EQ(ending().status, 0);
    EXPECT_THAT(wine({place_ / "whorl.scr", "/p", "4660"}).err, HasSubstr("there is no window 0x1234"));
  }

  fs::path drive_ = home_ / "wine/drive_c", place_ = drive_ / "Jürgen 渦", user_ = drive_ / "users/user";
};

// One test, since a prefix takes many seconds to make.
TEST_F(WineWindow, AnswersADragSavesRecordsAndRemembers) {
  open_window("silk");
  drag();
  xdotool("key s");
  const fs::path shot = capture(".png");
  ASSERT_FALSE(shot.empty()) << window_->err();
  EXPECT_EQ(expect_replay_to_hash(shot), 1);
  const Source opened = open_source(shot);
  EXPECT_THAT(opened.notes, testing::IsEmpty());
  EXPECT_GT(std::ranges::count(opened.take.last().pointer, true, &PointerEvent::down), 3);
  const Size size = read_png(shot).size;
  const Outcome on_linux =
      whorl(fmt::format("render {} --size {}x{} -o again.png", shot.string(), size.width, size.height));
  EXPECT_THAT(on_linux.err, AllOf(HasSubstr("Wrote again.png"), Not(HasSubstr("differs")), Not(HasSubstr("Warning"))));

  // With no ffmpeg, the take is still kept.
  xdotool("key r");
  EXPECT_TRUE(says("put its ffmpeg.exe beside whorl.exe"));
  xdotool("sleep 0.5 key r");
  EXPECT_EQ(expect_replay_to_hash(capture(".toml")), 1);

  fs::copy_file(kBuild / "tests/ffmpeg.exe", place_ / "ffmpeg.exe");
  xdotool("key 3");
  ASSERT_TRUE(shows("swirl"));
  xdotool("key r");
  drag();
  xdotool("key r");
  EXPECT_GT(decoded_film(capture(".mp4"), size).size(), 3U) << window_->err();
  EXPECT_EQ(expect_replay_to_hash(capture(".toml")), 1);
  EXPECT_EQ(quit().status, 0);
  EXPECT_TRUE(fs::exists(user_ / "AppData/Roaming/Whorl/window.toml"));

  const std::string film = "-渦 & 100% 🌀 ^'.gif";
  expect_success({"render", "swirl", "--size", "32x18", "--ticks", "4", "--fps", "30", "-o", film});
  EXPECT_EQ(decoded_film(home_ / film, {32, 18}).size(), 2U);

  expect_success({"preset", "save", "swirl", "a", "--ticks", "1"});
  expect_success({"preset", "rename", "swirl/a", "渦"});
  EXPECT_TRUE(fs::exists(user_ / "AppData/Roaming/Whorl/presets/swirl/渦.png"));

  EXPECT_THAT(in_console("whorl.exe --version").out, testing::ContainsRegex("whorl.*[0-9]\\.[0-9]"));
  fs::copy_file(kBuild / "whorl.com", place_ / "whorl.com");
  const Outcome refused = in_console("whorl measure Jürgen.toml");
  EXPECT_THAT(refused.out, HasSubstr("Jürgen.toml:"));
  EXPECT_EQ(refused.status, 2);

  expect_songs_and_shows();

  // At 200%, a point is two pixels.
  wine({"reg", "add", R"(HKCU\Control Panel\Desktop)", "/v", "LogPixels", "/t", "REG_DWORD", "/d", "192", "/f"});
  run_program(after_settings({"wineserver", "--wait"}));
  open_window("swirl", {"--size", "400x250"});
  xdotool("key s");
  EXPECT_EQ(read_png(capture(".png")).size, (Size{800, 500}));
  EXPECT_EQ(quit().status, 0);

  // The usual window is larger than this screen, and must leave room for its title bar.
  open_window("silk", {"silk/classic"});
  xdotool("key s");
  EXPECT_LT(read_png(capture(".png")).size.height, 580);
  // Signing out saves a recording.
  xdotool("key r sleep 1");
  wine({"wineboot", "--end-session"});
  EXPECT_EQ(ending().status, 0);
  EXPECT_EQ(expect_replay_to_hash(capture(".toml")), 1);

  // The remembered mode is swirl, so this is the kept run.
  run_program(after_settings({"wineserver", "--wait"}));
  open_window("silk", {"--resume"});
  EXPECT_EQ(quit().status, 0);
}

}  // namespace
}  // namespace whorl
