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

}  // namespace
}  // namespace whorl
