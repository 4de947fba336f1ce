#include "formats/files.h"

#include <gmock/gmock.h>

#include "support/temp_folder.h"

namespace whorl {
namespace {

TEST(ReservedName, SkipsStemsThatAreTakenOrReservedAndLeavesNothingBehind) {
  const TempFolder folder;
  folder.write("silk.png", "");
  {
    const ReservedName first(folder.path(), "silk"), second(folder.path(), "silk");
    EXPECT_EQ(first.path(".mp4"), folder / "silk-2.mp4");
    EXPECT_EQ(second.path(".toml"), folder / "silk-3.toml");
  }
  EXPECT_THAT(names_in(folder), testing::ElementsAre("silk.png"));
}

TEST(ReservedName, IsLostWithItsFolderEvenIfAnotherClaimsItAgain) {
  const TempFolder folder;
  std::optional<ReservedName> first(std::in_place, folder / "captures", "silk");
  EXPECT_TRUE(first->held());
  std::filesystem::remove_all(folder / "captures");
  const ReservedName second(folder / "captures", "silk");
  EXPECT_FALSE(first->held());
  first.reset();
  EXPECT_TRUE(second.held());
}

}  // namespace
}  // namespace whorl
