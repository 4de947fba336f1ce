// The first promise, for the command line: the commands, flags, modes, presets and output fields that a release
// showed still work, unless the changelog explains why not.
#include "formats/files.h"
#include "support/releases.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using ReleasedNames = WhorlProgram;

TEST_F(ReleasedNames, AreAllStillPrinted) {
  const std::vector<std::string> lists = released_files(".", ".tsv");
  ASSERT_FALSE(lists.empty());
  for (const std::string& list : lists) {
    for (const auto& row : released_rows(list)) {
      SCOPED_TRACE(row.at(0));
      const Outcome outcome = run_program(words_of(row[0]), (releases_folder() / list).parent_path());
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      for (const std::string& name : split_at(' ', row.at(1))) {
        if (is_announced_break(name)) continue;
        // A flag counts where the help declares it, not in an example. A table may gain columns at its end.
        const std::string pattern = name.starts_with('-')       ? "(\n  |,)" + name + "[ ,]"
                                    : name.starts_with("tick,") ? "^" + name + "[,\n]"
                                                                : name;
        EXPECT_THAT(outcome.out, testing::ContainsRegex(pattern));
      }
    }
  }
}

class LongReleasedManual : public WhorlProgram, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, LongReleasedManual, testing::ValuesIn(released_files("manual", ".txt")), kFileAsTestName);

TEST_P(LongReleasedManual, CommandsStillRun) {
  std::string today = read_file(WHORL_SOURCE_DIR "/README.md"), script;
  for (const auto& page : std::filesystem::recursive_directory_iterator(WHORL_SOURCE_DIR "/docs")) {
    if (page.path().extension() == ".md") today += read_file(page.path());
  }
  bool all_in_todays_manual = true;
  for (const std::string& line : lines_of(read_file(releases_folder() / GetParam()))) {
    if (is_announced_break(line)) continue;
    script += line + "\n";
    all_in_todays_manual = all_in_todays_manual && today.find("\n" + line + "\n") != std::string::npos;
  }
  ASSERT_NE(script, "");
  if (all_in_todays_manual) return;  // LongManualPage runs them.
  const Outcome outcome = run_as_typed(script);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace whorl
