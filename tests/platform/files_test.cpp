#include <gmock/gmock.h>

#include <cerrno>

#include "platform/platform.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

TEST(OpenFile, NeverCreatesOverAFile) {
  const TempFolder folder;
  EXPECT_EQ(open_file(folder.write("渦", "mine"), FileUse::kCreate), nullptr);
  EXPECT_EQ(errno, EEXIST);
  EXPECT_EQ(folder.read("渦"), "mine");
}

TEST(LockFolder, CanBeTakenAgainAndLeavesNothingBehind) {
  const TempFolder folder;
  for (int turn = 0; turn < 2; ++turn) EXPECT_NE(lock_folder(folder.path()), nullptr);
  EXPECT_THAT(names_in(folder), testing::IsEmpty());
}

TEST(ToUtf8, ReadsCodePagesByTheirPublishedTables) {
  EXPECT_EQ(to_utf8("\x80\xfc", "WINDOWS-1252").text, "€ü");
  EXPECT_EQ(to_utf8("\xc4\xe0", "WINDOWS-1251").text, "Да");
  EXPECT_EQ(to_utf8("\xa4", "ISO-8859-15").text, "€");
  EXPECT_EQ(to_utf8("\x89\x51", "SHIFT_JIS").text, "渦");
  EXPECT_FALSE(to_utf8("a", "NO-SUCH").whole);
}

}  // namespace
}  // namespace whorl
