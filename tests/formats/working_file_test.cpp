#include <gtest/gtest.h>

#include "formats/files.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

TEST(WorkingFile, IsTheUsersAloneAndLeavesNothing) {
  using std::filesystem::perms;
  const TempFolder folder;
  for (const std::filesystem::path& output : {folder / "film.mp4", std::filesystem::path("-")}) {
    std::filesystem::path draft;
    {
      const OutputFile file(output, OutputFile::Working());
      draft = file.draft();
      EXPECT_EQ(std::filesystem::status(draft).permissions(), perms::owner_read | perms::owner_write);
      EXPECT_EQ(draft.parent_path() == folder.path(), output != "-");
    }
    EXPECT_FALSE(std::filesystem::exists(draft));
  }
}

}  // namespace
}  // namespace whorl
