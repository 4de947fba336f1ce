#include "cli/whorl_program.h"

namespace whorl {
namespace {

using testing::HasSubstr;

/// A system with nothing installed, whose apt only takes notes.
class SetupScript : public WhorlProgram {
 protected:
  Outcome run(const std::string& script, const std::string& version_of_sdl) {
    tool("dpkg-query", "exit 1");
    tool("sudo", "exec \"$@\"");
    tool("apt-get", "echo \"$1\" >> asked; [ \"$1\" = update ]");
    tool("apt-cache", "[ $2 = libsdl2-dev ] && echo '  Candidate: " + version_of_sdl + "' || echo '  Candidate: 9:99'");
    const std::string path = "PATH=" + folder_.path().string() + ":" + std::getenv("PATH");
    return run_program({"env", "-u", "CONDA_PREFIX", path, WHORL_SOURCE_DIR "/scripts/" + script}, folder_.path());
  }

  void tool(const std::string& name, const std::string& script) {
    const std::string text = "#!/bin/sh\ncd '" + folder_.path().string() + "'\n" + script;
    std::filesystem::permissions(folder_.write(name, text), std::filesystem::perms::owner_all);
  }
};

TEST_F(SetupScript, NamesTheRouteThatWorksOnASystemThatIsTooOld) {
  for (const char* version : {"2.0.20+dfsg-2", "(none)"}) {
    const Outcome outcome = run("run", version);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("too old"), HasSubstr("libsdl2-dev: Whorl needs 2.24"),
                                            HasSubstr("micromamba create -f environment.yml")));
  }
  EXPECT_EQ(folder_.read("asked"), "update\nupdate\n");
}

TEST_F(SetupScript, InstallsOnOneThatIsNewEnough) {
  EXPECT_THAT(run("setup", "2.26.5+dfsg-1").err, testing::Not(HasSubstr("too old")));
  EXPECT_EQ(folder_.read("asked"), "update\ninstall\n");
}

TEST_F(SetupScript, BuildsOnMacOsWhichHasNoNproc) {
  for (const char* name : {"nproc", "apt-get", "dpkg-query"}) tool(name, "echo $0 >> missing; exit 127");
  for (const char* name : {"cmake", "ctest"}) tool(name, "echo \"$@\" >> asked");
  std::filesystem::create_directory(folder_ / "include");
  folder_.write("include/imgui.h", "");
  const Outcome outcome =
      run_program({"env", "CONDA_PREFIX=" + folder_.path().string(),
                   "PATH=" + folder_.path().string() + ":" + std::getenv("PATH"), WHORL_SOURCE_DIR "/scripts/test"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(folder_.read("asked"),
              testing::ContainsRegex("--build build --parallel [1-9].*--test-dir build --parallel [1-9]"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "missing"));
}

TEST(MacOsBundle, HoldsTheProgramAndAsksForRetina) {
  const TempFolder folder;
  const std::string program = folder.write("whorl", "the program");
  ASSERT_EQ(run_program({"cmake", "-DPROGRAM=" + program, "-DBUNDLE=" + (folder / "Whorl.app").string(),
                         "-DPROJECT_VERSION=9.8.7", "-P", WHORL_SOURCE_DIR "/cmake/macos-bundle.cmake"})
                .status,
            0);
  const std::string read =
      "import plistlib; p = plistlib.load(open('Whorl.app/Contents/Info.plist', 'rb'));"
      "print(p['NSHighResolutionCapable'], p['CFBundleVersion'], open('Whorl.app/Contents/MacOS/' + "
      "p['CFBundleExecutable']).read())";
  EXPECT_EQ(run_program({"python3", "-c", read}, folder.path()).out, "True 9.8.7 the program\n");
}

}  // namespace
}  // namespace whorl
