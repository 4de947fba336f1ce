// The second promise: what a release saved opens whole, and replays to its own hash.
#include <gmock/gmock.h>

#include <regex>

#include "formats/files.h"
#include "formats/png.h"
#include "scene/replay.h"
#include "scene/scene_file.h"
#include "scene/source.h"
#include "scene/upgrade.h"
#include "scene/used_files.h"
#include "support/releases.h"

namespace whorl {
namespace {

class ReleasedFile : public testing::TestWithParam<std::string> {
 protected:
  std::filesystem::path path_ = releases_folder() / GetParam();
  Take take_ = open_source(path_.string()).take;
};
class ReleasedPicture : public ReleasedFile {};
class LongReleasedPicture : public ReleasedFile {};
class LongReleasedTake : public ReleasedFile {};

/// Each line with the heading that it stands under.
std::vector<std::string> placed_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::string heading;
  for (const std::string& line : split_at('\n', text)) {
    if (line.starts_with('[')) heading = line;
    if (!line.empty() && !line.starts_with("format = ") && line != "dropped = true" && line != "[take]")
      lines.push_back(heading + line);
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

/// The text with each formula as the upgrade rewrites it. The hashes show that it means the same.
std::string with_upgraded_formulas(const std::string& text) {
  static const std::regex formula(R"re(((?:x|y|z|stream) = "|.*"formula\.\w+", ")([^"]*)(".*))re");
  std::string result;
  for (const std::string& line : split_at('\n', text)) {
    std::smatch parts;
    const bool found = line.size() < 2000 && std::regex_match(line, parts, formula);
    result += (found ? parts.str(1) + upgraded_formula(parts.str(2)) + parts.str(3) : line) + "\n";
  }
  return result;
}

/// Smoke's and the surface's warm-up could be cut short, so each has become the length of the automatic one.
std::string as_upgraded(const std::string& line) {
  const bool renamed =
      line.find("smoke]warm_up") != std::string::npos || line.find("surface]warm_up") != std::string::npos;
  return renamed ? std::string(line).insert(line.find(']') + 1, "auto_") : line;
}

/// The lines of the file that are gone when its take is written out again as it stands.
std::vector<std::string> lines_lost(const std::filesystem::path& path, const Take& take) {
  const std::string bytes = read_file(path);
  auto saved = placed_lines(with_upgraded_formulas(is_png(bytes) ? png_take(bytes, path.string()).value() : bytes));
  std::ranges::transform(saved, saved.begin(), as_upgraded);
  std::ranges::sort(saved);
  for (const UsedFile& used : foreign_files(take)) used.file.choose();
  std::vector<std::string> lost;
  std::ranges::set_difference(saved, placed_lines(TakeWriter(SavedAs::kRemembered, path).text(take)),
                              std::back_inserter(lost));
  return lost;
}

void expect_replay(const Take& take) {
  for (const Segment& segment : take.segments) {
    Player player(segment);
    player.run_to(segment.ticks.value());
    EXPECT_EQ(replay_mismatch(player), std::nullopt);
    const bool lettered = std::ranges::count(segment.scene.settings, Setting{"swirl.layout", std::string("text")}) > 0;
    EXPECT_TRUE(segment.hash || lettered) << "only a take that hangs on the font goes without a hash";
  }
}

TEST_P(ReleasedFile, KeepsEveryLineWhenSavedAgain) { EXPECT_THAT(lines_lost(path_, take_), testing::IsEmpty()); }
TEST_P(ReleasedPicture, ReplaysToItsHash) { expect_replay(take_); }
TEST_P(LongReleasedPicture, ReplaysToItsHashWhenSavedAgainToShare) {
  expect_replay(parse_take(TakeWriter(SavedAs::kPicture, "-").text(take_), "again"));
}
TEST_P(LongReleasedTake, ReplaysToItsHash) { expect_replay(take_); }

TEST(FilesOfFormatTwo, OpenWholeAndReplayToTheirHashes) {
  int segments = 0;
  for (const auto& file : std::filesystem::directory_iterator(WHORL_SOURCE_DIR "/tests/fixtures/format-2")) {
    SCOPED_TRACE(file.path());
    const Take take = open_source(file.path().string()).take;
    EXPECT_THAT(lines_lost(file.path(), take), testing::IsEmpty());
    expect_replay(take);
    segments += static_cast<int>(take.segments.size());
  }
  EXPECT_GT(segments, 0);
}

std::vector<std::string> saved_scenes() {
  std::vector<std::string> names = released_files("takes", ".toml");
  std::ranges::copy(released_files("pictures", ".png"), std::back_inserter(names));
  for (const std::string folder : {"scenes", "settings/presets/dye", "settings/presets/globe", "settings/presets/smoke",
                                   "settings/presets/surface"})
    std::ranges::copy(released_files(folder, ".toml"), std::back_inserter(names));
  std::ranges::copy_if(released_files("settings", ".toml"), std::back_inserter(names),
                       [](const std::string& name) { return !name.ends_with("window.toml"); });
  return names;
}

INSTANTIATE_TEST_SUITE_P(, ReleasedFile, testing::ValuesIn(saved_scenes()), kFileAsTestName);
INSTANTIATE_TEST_SUITE_P(, ReleasedPicture, testing::ValuesIn(released_files("pictures", ".png")), kFileAsTestName);
INSTANTIATE_TEST_SUITE_P(, LongReleasedPicture, testing::ValuesIn(released_files("pictures", ".png")), kFileAsTestName);
INSTANTIATE_TEST_SUITE_P(, LongReleasedTake, testing::ValuesIn(released_files("takes", ".toml")), kFileAsTestName);

}  // namespace
}  // namespace whorl
