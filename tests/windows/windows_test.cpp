// Files and programs as only Windows has them. tests/platform/posix_test.cpp is the twin of this file.
#include <SDL.h>
#include <gmock/gmock.h>

#include <future>

#include "core/executor.h"
#include "formats/files.h"
#include "platform/child_process.h"
#include "platform/desktop.h"
#include "platform/win32.h"
#include "scene/presets.h"
#include "scene/scene_file.h"
#include "scene/source.h"
#include "support/errors.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;

fs::path echo() { return find_program("echo_arguments").value(); }

TEST(WindowsPath, ReadsANarrowNameAsUtf8) {
  EXPECT_EQ(fs::path("Jürgen 渦 🌀").native(), L"J\u00fcrgen \u6e26 \U0001f300");
  EXPECT_EQ((fs::path() / "渦"s).string(), "渦");
}

TEST(WindowsPath, KeepsANetworkShare) {
  const std::string file = R"(\\server\share\a.png)";
  std::error_code error;
  for (const fs::path& path : {absolute_path(file), normal_path(R"(\\server\share\b\..\a.png)"), real_path(file, error),
                               path_from("C:/scenes", file), folder_of(file) / "a.png"})
    EXPECT_EQ(path.string(), file);
}

TEST(WindowsPath, IsSavedInAFormThatLinuxReadsWhereThereIsOne) {
  const auto saved = [](const std::string& file, const char* folder = R"(C:\scenes)") {
    return TakeWriter(SavedAs::kRemembered, std::filesystem::path(folder) / "swirl.toml")
        .text(take_of(completed({.mode = "swirl", .settings = {{"sprite.file", file}}})));
  };
  EXPECT_THAT(saved(R"(C:\scenes\art\leaf.png)"), HasSubstr(R"("art/leaf.png")"));
  EXPECT_THAT(saved(R"(\\nas\work\leaf.png)", R"(\\nas\work\scenes)"), HasSubstr(R"("../leaf.png")"));
  EXPECT_THAT(saved(R"(\\nas\art\leaf.png)", R"(\\nas\work)"), HasSubstr("nas"));
  for (const std::string elsewhere : {R"(D:\art\leaf.png)", R"(\\server\share\leaf.png)"}) {
    const Scene scene = parse_take(saved(elsewhere), "a", {R"(C:\scenes)"}).last().scene;
    const auto file = std::get<FileRef>(BoundMode(scene).params().at("sprite.file").get());
    EXPECT_EQ(file.path(), elsewhere);
    EXPECT_TRUE(file.is_foreign());
  }
}

TEST(WindowsPath, ListsTheDrives) { EXPECT_THAT(drives(), testing::Contains("C:\\")); }

TEST(WindowsDevice, IsWrittenAsAStreamAndIsNoNameForAPreset) {
  EXPECT_TRUE(is_stream("NUL"));
  EXPECT_FALSE(is_stream("null.png"));
  EXPECT_NO_THROW(write_file("nul", "bytes"));
  EXPECT_THAT(refusal([] { own_preset_name("silk", "Aux"); }), HasSubstr("is a device"));
}

TEST(WindowsOutputFile, LosesNothingToAFileThatAnotherProgramHolds) {
  const TempFolder folder;
  const fs::path path = folder.write("a.png", "old");
  {
    const std::ifstream viewer(path);
    EXPECT_THAT([&] { write_file(path, "new"); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("a-2.png")));
  }
  EXPECT_EQ(folder.read("a-2.png"), "new");
  EXPECT_EQ(folder.read("a.png"), "old");
  EXPECT_THAT(names_in(folder), testing::ElementsAre("a-2.png", "a.png"));
}

TEST(WindowsOutputFile, RefusesABarredNameBeforeAnyWork) {
  const TempFolder folder;
  for (const char* name : {"why?.png", "12:30.png", "a|b.png"})
    EXPECT_THAT(refusal([&] { const OutputFile file(folder / name); }), HasSubstr("cannot hold any of")) << name;
}

TEST(WindowsChild, GetsAwkwardArgumentsAndEveryByteIntact) {
  const std::vector<std::string> arguments = {"",         "a b",   R"(C:\a b\)",  R"(say "hi")", R"(\")", R"(\\"\\)",
                                              "%PATH% ^", "a & b", "Jürgen 渦 🌀", "*.exe",       "\t\n"};
  const TempFolder folder;
  const fs::path program = folder / "écho & 渦.exe";
  fs::copy_file(echo(), program);
  ChildProcess child(program, arguments);
  EXPECT_TRUE(child.write("\r\n\x1a\0z"s));
  std::string expected;
  for (const std::string& argument : arguments) expected.append("[").append(argument).append("]");
  const ChildProcess::Exit exit = child.wait();
  EXPECT_EQ(exit.output, expected);
  EXPECT_EQ(exit.how, "exit status 5");
  EXPECT_FALSE(exit.success);
}

TEST(WindowsChild, HoldsNoDraftAndNoPipeOfAnother) {
  const TempFolder folder;
  OutputFile file(folder / "a.txt");
  ChildProcess first(echo(), {});
  const ChildProcess second(echo(), {"hang"});
  EXPECT_NO_THROW(file.commit());
  EXPECT_TRUE(first.wait().success);
}

TEST(WindowsChild, ReleasesItsWriterWhenKilled) {
  ChildProcess child(echo(), {"hang"});
  auto written = std::async(std::launch::async, [&] { return child.write(std::string(8 << 20, 'x')); });
  child.kill();
  EXPECT_FALSE(written.get());
  EXPECT_FALSE(child.wait().success);
}

TEST(WindowsChild, ThatCannotStartIsNamed) {
  EXPECT_THAT([] { ChildProcess("C:/gone/渦.exe", {}); },
              testing::ThrowsMessage<std::system_error>(HasSubstr("渦.exe")));
}

TEST(WindowsFindProgram, LooksBesideItselfThenOnThePathButNotInTheWorkingFolder) {
  const TempFolder listed, working;
  const fs::path on_path = listed.write("tool.exe", ""), earlier = fs::current_path();
  for (const char* name : {"ffmpeg.exe", "script.bat"}) listed.write(name, "");
  working.write("stranger.exe", "");
  const std::wstring path = L"PATH="s + _wgetenv(L"PATH");
  _wputenv((path + L";;\"" + listed.path().native() + L'"').c_str());
  fs::current_path(working.path());
  EXPECT_EQ(find_program("tool"), on_path);
  EXPECT_EQ(find_program("ffmpeg"), echo().parent_path() / "ffmpeg.exe");
  EXPECT_EQ(find_program("script"), std::nullopt);
  EXPECT_EQ(find_program("stranger"), std::nullopt);
  fs::current_path(earlier);
  _wputenv(path.c_str());
}

// Each worker is woken just as it falls asleep. With a wait that can miss that, one closing in a thousand never ends.
TEST(WindowsExecutor, ClosesStraightAfterItsLastTask) {
  for (int round = 0; round < 3000; ++round) ASSERT_EQ(Executor().submit({}, [round] { return round; }).get(), round);
}

TEST(WindowsDesktop, DrawsFramesWhileTheWindowIsBeingMoved) {
  ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0);
  SDL_Window* window = SDL_CreateWindow("Held", 50, 50, 200, 100, 0);
  HWND handle = FindWindowW(nullptr, L"Held");
  int frames = 0;
  // Windows' own loop for a move goes on until Esc.
  keep_running_while_held(window, [&] {
    if (++frames == 5) PostMessageW(handle, WM_KEYDOWN, VK_ESCAPE, 0);
  });
  SDL_PumpEvents();
  SendMessageW(handle, WM_SYSCOMMAND, SC_MOVE, 0);
  EXPECT_GE(frames, 5);
  frames = 0;
  SDL_Delay(50);
  SDL_PumpEvents();
  EXPECT_EQ(frames, 0);
  SDL_Quit();
}

TEST(WindowsDesktop, AsksALaptopForItsFastCard) {
  const fs::path program = echo().parent_path().parent_path() / "whorl.exe";
  HMODULE module = LoadLibraryExW(program.c_str(), nullptr, DONT_RESOLVE_DLL_REFERENCES);
  ASSERT_NE(module, nullptr);
  for (const char* name : {"NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"}) {
    const auto* value = reinterpret_cast<const DWORD*>(GetProcAddress(module, name));
    EXPECT_TRUE(value != nullptr && *value == 1) << name;
  }
}

TEST(WindowsShellWord, LeavesPowerShellNothingToExpand) {
  EXPECT_EQ(shell_word("silk.speed=2.5"), "silk.speed=2.5");
  EXPECT_EQ(shell_word("text.words=it's a,b"), R"("text.words=it's a,b")");
  EXPECT_EQ(shell_word("text.words=it's $5"), "'text.words=it''s $5'");
  EXPECT_EQ(shell_word("a=“b’"), "'a=“b’’'");
}

}  // namespace
}  // namespace whorl
