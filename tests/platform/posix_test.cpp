// Files as only POSIX has them. tests/windows/ has the twin of this file.
#include <gmock/gmock.h>

#include "formats/files.h"
#include "support/errors.h"
#include "support/program.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(ReadFile, RefusesADeviceWithNoEnd) {
  EXPECT_THAT(refusal([&] { read_file("/dev/zero", kMebibyte); }), HasSubstr("limit of 1 MiB"));
}

TEST(OutputFile, KeepsThePermissionsOfTheFileThatItReplaces) {
  const TempFolder folder;
  const fs::path path = folder.write("a.txt", "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  write_file(path, "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(OutputFile, WritesThroughLinksAndTakesTheLongestName) {
  const TempFolder folder;
  fs::create_symlink("real", folder / "link");
  write_file(folder / "link", "bytes");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.read("real"), "bytes");
  write_file(folder / std::string(255, 'n'), "long");
  EXPECT_EQ(folder.read(std::string(255, 'n')), "long");
}

TEST(OutputFile, TakesALinkToAFileNamedDashForAFile) {
  const TempFolder folder;
  const fs::path earlier = fs::current_path();
  fs::current_path(folder.path());
  fs::create_symlink("-", "link");
  write_file("link", "bytes");
  fs::current_path(earlier);
  EXPECT_EQ(folder.read("-"), "bytes");
}

TEST(OutputFile, PassesOnTheSystemsOwnWords) {
  const TempFolder folder;
  EXPECT_THAT(refusal([&] { write_file(folder.write("file", "") / "a.png", ""); }), HasSubstr("Not a directory"));
  EXPECT_THAT([] { write_file("/dev/full", "x"); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("No space")));
}

TEST(ReservedName, ProcessesThatRaceNeverShareOne) {
  constexpr int kProcesses = 4, kFilesEach = 25;
  const TempFolder folder;
  std::vector<pid_t> children;
  for (int process = 0; process < kProcesses; ++process) {
    children.push_back(fork());
    if (children.back() != 0) continue;
    for (int file = 0; file < kFilesEach; ++file)
      std::ofstream(ReservedName(folder.path(), "silk").path(".png")) << file;
    _exit(0);
  }
  for (const pid_t child : children) waitpid(child, nullptr, 0);
  EXPECT_EQ(names_in(folder).size(), kProcesses * kFilesEach);
}

}  // namespace
}  // namespace whorl
