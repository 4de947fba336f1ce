// The first promise, for parameters: each key of a released reference page still takes every value that it took,
// unless the changelog explains why not.
#include <gmock/gmock.h>

#include <array>

#include "scene/scene_file.h"
#include "support/releases.h"

namespace whorl {
namespace {

enum KeyColumn { kKey, kKind, kDefault, kMin, kMax, kChoices, kRestarts };

class ReleasedKeys : public testing::TestWithParam<std::string> {
 protected:
  std::string mode_ = std::filesystem::path(GetParam()).stem().string();
  std::vector<std::vector<std::string>> rows_ = released_rows(GetParam());
};

TEST_P(ReleasedKeys, KeepTheirKindsChoicesAndRanges) {
  constexpr std::array kKinds = {"switch", "integer", "number", "vector",  "choice",
                                 "colour", "text",    "path",   "colours", "formula"};
  const BoundMode bound({.mode = mode_});
  ASSERT_FALSE(rows_.empty());
  for (const auto& row : rows_) {
    SCOPED_TRACE(row[kKey]);
    if (is_announced_break(row[kKey])) continue;
    const Param::Info& info = bound.params().at(row[kKey]).info();
    EXPECT_EQ(kKinds.at(static_cast<std::size_t>(info.kind)), row[kKind]);
    EXPECT_THAT(info.choices, testing::IsSupersetOf(split_at(' ', row[kChoices])));
    EXPECT_TRUE(!info.restarts || row[kRestarts] == "true") << "a released take may change it in mid-run";
    if (row[kMin].empty()) continue;
    EXPECT_LE(info.min, std::stod(row[kMin]));
    EXPECT_GE(info.max, std::stod(row[kMax]));
  }
}

// If this fails for a default that was changed on purpose, have src/scene/upgrade.cpp supply the old one.
TEST_P(ReleasedKeys, KeepTheirDefaultsInAFileOfTheirFormat) {
  std::string format;
  std::getline(std::ifstream((releases_folder() / GetParam()).parent_path() / "../takes/silk.toml"), format);
  const BoundMode bound(parse_take(format + "\nmode = '" + mode_ + "'", "bare.toml").last().scene);
  for (const auto& row : rows_) {
    if (row[kDefault] == "-") continue;
    // These two could be cut short, and so have become the lengths of the automatic warm-up.
    const bool automatic = row[kKey] == "smoke.warm_up" || row[kKey] == "surface.warm_up";
    const Param& param = bound.params().at(automatic ? mode_ + ".auto_warm_up" : row[kKey]);
    EXPECT_EQ(param.get(), param.checked(row[kDefault])) << row[kKey];
  }
}

INSTANTIATE_TEST_SUITE_P(, ReleasedKeys, testing::ValuesIn(released_files("keys", ".tsv")), kFileAsTestName);

}  // namespace
}  // namespace whorl
