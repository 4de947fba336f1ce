// A file that says format 1 gets format 1's value for each key that it lacks.
#include <gmock/gmock.h>

#include "scene/scene_file.h"

namespace whorl {
namespace {

using namespace std::string_literals;

Value value_in_file(const std::string& text, std::string_view key) {
  return BoundMode(parse_take(text, "a.toml").last().scene).params().at(key).get();
}

TEST(FormatOne, GivesItsOwnValueOnlyToAKeyThatItsFileLacks) {
  const std::string leaves = "mode = 'smoke'\npicture.shape = 'leaf'\n";
  EXPECT_EQ(value_in_file("format = 1\n" + leaves, "puff.solid"), Value(true));
  EXPECT_EQ(value_in_file("format = 1\n" + leaves + "puff.solid = false", "puff.solid"), Value(false));
  EXPECT_EQ(value_in_file("format = 2\n" + leaves, "puff.solid"), value_in_file("mode = 'smoke'", "puff.solid"));
  EXPECT_EQ(value_in_file(leaves, "puff.solid"), value_in_file("mode = 'smoke'", "puff.solid"));
}

TEST(FormatOne, HoldsInEverySegment) {
  // 24 ticks of trail were 24 segments of one tick, all of which were warmed up.
  const std::string text = "format = 1\nmode = 'silk'\ntake.ticks = 1\n[[then]]\nmode = 'surface'\ntrail.length = 0.4";
  EXPECT_EQ(value_in_file(text, "surface.auto_warm_up"), Value(0.4));
}

TEST(FormatOne, FollowsLiveChangesUnlessTheKeyRestarts) {
  const auto changes = [](const std::string& rest) {
    return parse_take("format = 1\n" + rest, "a.toml").last().changes;
  };
  EXPECT_EQ(changes("mode = 'smoke'\ntake.changes = [[3, 'picture.shape', 'leaf'], [4, 'puff.size', 9], "
                    "[7, 'picture.shape', 'puff']]"),
            (std::vector<ChangeEvent>{{3, {"picture.shape", "leaf"s}},
                                      {3, {"puff.solid", true}},
                                      {4, {"puff.size", 9.0}},
                                      {7, {"picture.shape", "puff"s}},
                                      {7, {"puff.solid", false}}}));
  const std::string surface = "mode = 'surface'\ntrail.length = 0.4\ntake.changes = [[3, 'trail.length', 1]]";
  EXPECT_THAT(changes(surface), testing::SizeIs(1));
  EXPECT_EQ(value_in_file("format = 1\n" + surface, "surface.auto_warm_up"), Value(0.4));
}

TEST(FormatOne, IsSavedAsFormatThreeWithThoseValuesWrittenOut) {
  const Take take = parse_take("format = 1\nmode = 'smoke'\npicture.shape = 'leaf'", "a.toml");
  EXPECT_THAT(take_text(take), testing::StartsWith("format = 3\nversion = \""));
  EXPECT_EQ(parse_take(take_text(take), "b.toml"), take);
}

}  // namespace
}  // namespace whorl
