// Scenes and takes as links, and links that cannot be trusted.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "formats/files.h"
#include "formats/png.h"
#include "scene/link.h"
#include "scene/link_packing.h"
#include "scene/replay.h"
#include "scene/tour.h"
#include "scene/used_files.h"
#include "support/errors.h"
#include "support/own_pictures.h"
#include "support/run.h"
#include "support/temp_folder.h"
#include "test_paths.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;

Take linked(const std::string& link) { return read_link(link).value().take; }
Value linked_value(const std::string& link, const std::string& key) {
  return BoundMode(linked(link).last().scene).params().at(key).get();
}
std::string link_refusal(const std::string& link) {
  return refusal([&] { read_link(link); });
}

/// Loops of changing size with a tremor, on the pixels of a window 1366 wide, rounded as the window records them.
Take hand_drawn(const Scene& scene, int ticks) {
  std::mt19937 tremor(7);
  Player player(scene);
  for (int tick = 0; tick < ticks; ++tick) {
    const double t = tick / 60.0, turn = 2 * std::numbers::pi * (0.6 * t + 0.2 * std::sin(1.3 * t));
    const glm::dvec2 pixel(683 + (300 + 150 * std::sin(0.9 * t)) * std::cos(turn) + tremor() % 3,
                           384 + 220 * std::sin(1.4 * turn) + tremor() % 3);
    player.point({.position = glm::round(glm::round(pixel) * (1280.0 / 1366) * 32.0) / 32.0, .down = true});
    player.step();
  }
  return player.take();
}

void expect_replay_of_link(const Take& take) {
  const Take opened = linked(make_link(take, "https://example.org/whorl/"));
  ASSERT_EQ(opened.last().hash, take.last().hash);
  EXPECT_EQ(opened.last().pointer, take.last().pointer);
  Player player(opened.last());
  player.run_to(opened.last().ticks.value());
  EXPECT_EQ(replay_mismatch(player), std::nullopt);
}

TEST(Link, OpensAModeWithKeysAsTheyAreTypedByHand) {
  const std::string link = "https://example.org/a?b=c#silk&noise.octaves=2&render.colours=102040,ff5a1f&seed=9";
  EXPECT_EQ(linked_value(link, "noise.octaves"), Value(2.0));
  EXPECT_EQ(value_text(linked_value(link, "render.colours")), "#102040,#ff5a1f");
  EXPECT_EQ(linked(link).last().scene.seed, 9);
  EXPECT_EQ(linked(" #Dye/Ink&panels=0\r\n").last().scene, preset("dye/ink"));
  EXPECT_EQ(linked_value("#silk&silk.field=formula&formula.x=x+y%5E2", "formula.x"), Value("x+y^2"s));
}

TEST(Link, HasOptionsForThePageAnywhereInIt) {
  const PageOptions options = read_page_options("#transparent=1&smoke&PANELS=0");
  EXPECT_TRUE(options.transparent && !options.panels && !options.show);
  EXPECT_FALSE(read_link("#panels=0"));
  EXPECT_EQ(linked("#show=1"), tour_take());
  EXPECT_THAT(link_refusal("#panels=2"), HasSubstr("must be 0 or 1"));
}

TEST(Link, ToAPresetIsItsNameAndWhatDiffers) {
  EXPECT_EQ(make_link(take_of(preset("silk/classic")), "http://a/#old"), "http://a/#silk/classic");
  EXPECT_EQ(make_link(take_of(completed(scene_with("silk", {{"noise.octaves", 2.0}}))), ""), "#silk&noise.octaves=2");
}

TEST(Link, GivesTheRowsOfDyeSinceThePageStartsWithFewer) {
  EXPECT_THAT(make_link(take_of(preset("dye")), ""), HasSubstr("&dye.resolution="));
}

class LinkToSource : public testing::TestWithParam<std::string> {};

TEST_P(LinkToSource, OpensAsTheSameSceneInEitherForm) {
  const Take take = take_of(completed(preset(GetParam())));
  EXPECT_EQ(completed(linked(make_link(take, "")).last().scene), take.last().scene);
  EXPECT_EQ(completed(linked("#take=" + packed_take(take)).last().scene), take.last().scene);
}

INSTANTIATE_TEST_SUITE_P(, LinkToSource, testing::ValuesIn(all_sources()), test_name);

TEST(Link, HoldsATenSecondDragInTwoAndAHalfThousandCharacters) {
  const Take take = hand_drawn(scene_with("silk", {{"particles.count", 50.0}}), 600);
  const std::string link = make_link(take, "https://example.org/whorl/");
  EXPECT_LE(link.size(), 2500);
  EXPECT_THAT(link, MatchesRegex("[^#]*#take=[-_A-Za-z0-9]+"));
  expect_replay_of_link(take);
}

TEST(Link, ToADragInEachModeReplaysToItsHash) {
  for (const std::string& mode : mode_names()) {
    SCOPED_TRACE(mode);
    expect_replay_of_link(hand_drawn(warmed_for(0.1, shrunk(preset(mode), 200)), 10));
  }
}

TEST(Link, KeepsFingersChangesAndPlacesOffTheWindowsGrid) {
  for (const float x : {100.0f, 100.01f}) {
    Player player(scene_with("swirl", {{"particles.count", 200.0}}));
    for (int tick = 0; tick < 6; ++tick) {
      player.point({.position = {x + 9 * tick, -30}, .down = true, .jumps = tick == 0});
      player.point({.position = {900, 500 - tick}, .down = tick < 4, .right_click = tick == 5, .pointer = 9});
      if (tick == 3) player.set("render.exposure", 1.5);
      player.step();
    }
    expect_replay_of_link(player.take());
  }
}

TEST(Link, HoldsASmallLogoAndNotItsName) {
  const TempFolder folder;
  const std::filesystem::path logo = folder.path() / "logo.png";
  write_file(logo, encode_png(three_squares()));
  const Take take = hand_drawn(shrunk(open_source(logo.string()).take.last().scene, 200), 3);
  const std::string link = make_link(take, "");
  std::filesystem::remove(logo);
  const Take opened = linked(link);
  ASSERT_FALSE(named_files(opened).empty());
  for (const UsedFile& used : named_files(opened))
    EXPECT_TRUE(used.file.is_in_memory() && used.file.name() == "file.png");
  Player player(opened.last());
  player.run_to(3);
  EXPECT_EQ(player.state_hash(), take.last().hash);
}

TEST(Link, KeepsWordsThatLookLikeMarkup) {
  const std::string words = "<b>A & B</b> #1 100% é.";
  const Scene scene = completed(scene_with("swirl/text", {{"text.words", words}}));
  const std::string link = make_link(take_of(scene), "");
  EXPECT_THAT(link, MatchesRegex("#[-A-Za-z0-9.,/+:%&=_]*[A-Za-z0-9]"));
  EXPECT_EQ(linked_value(link, "text.words"), Value(words));
}

TEST(Link, LeavesOutWordsThatAreNotShown) {
  const Scene scene = scene_with("swirl/text", {{"text.words", "Secret"s}, {"swirl.layout", "scatter"s}});
  EXPECT_THAT(make_link(take_of(completed(scene)), ""), AllOf(HasSubstr("#swirl"), testing::Not(HasSubstr("Secret"))));
}

TEST(Link, IsNotRefusedForWhatItDoesNotRun) {
  EXPECT_NO_THROW(read_link("#silk&fluid.resolution=512&fluid.sweeps=200&particles.count=1000000"));
}

TEST(BadLink, WithALongFormulaOrAHeavySplitViewIsRefused) {
  std::string waves = "0";
  for (int wave = 1; wave <= 50; ++wave) waves += fmt::format("+sin({}x+y)^2", wave);
  for (const char* start : {"#dye&dye.flow=formula", "#silk&particles.count=100000&silk.field=formula",
                            "#silk&particles.count=100000&silk.split=true&silk.compare=formula"}) {
    EXPECT_NO_THROW(read_link(start + "&formula.x=y"s));
    EXPECT_THAT(link_refusal(start + "&formula.x="s + waves), HasSubstr("more than a link may ask"));
  }
}

TEST(BadLink, CutAnywhereOrWithALetterChangedIsCalledDamaged) {
  const Take take = hand_drawn(scene_with("silk", {{"particles.count", 50.0}}), 20);
  const std::string link = make_link(take, "");
  for (std::size_t at = std::strlen("#take="); at + 1 < link.size(); at += 3) {
    EXPECT_THAT(link_refusal(link.substr(0, at)), HasSubstr("This link cannot be opened: it is damaged")) << at;
    std::string changed = link;
    changed[at] = changed[at] == 'k' ? 'Q' : 'k';
    EXPECT_THAT(link_refusal(changed), HasSubstr("This link cannot be opened: it is damaged")) << at;
  }
}

TEST(BadLink, InReadableFormNamesItsFault) {
  EXPECT_THAT(link_refusal("#dye/inc"), AllOf(HasSubstr("This link cannot be opened: "), HasSubstr("dye/ink")));
  EXPECT_THAT(link_refusal("#silk&noise.octave=2"),
              AllOf(HasSubstr("This link cannot be opened: "), HasSubstr("noise.octaves")));
  EXPECT_THAT(link_refusal("#silk&noise.octaves=99"),
              AllOf(HasSubstr("This link cannot be opened: "), HasSubstr("99")));
  EXPECT_THAT(link_refusal("#silk&noise.oct"), HasSubstr("cut short"));
  EXPECT_THAT(link_refusal("#silk&formula.x=x%2"), HasSubstr("cut short"));
  EXPECT_THAT(link_refusal("#swirl&text.words=%C3"), HasSubstr("cut short"));
  EXPECT_THAT(link_refusal("#" + std::string(100'000, 'a')), HasSubstr("the limit is 80000"));
}

TEST(BadLink, ThatUnpacksTooLargeIsRefused) {
  Take take = take_of(preset("silk"));
  take.last().caption.assign(2 << 20, 'a');
  EXPECT_THAT(link_refusal("#take=" + packed_take(take)), HasSubstr("unpacks to more than 1 MiB"));
}

TEST(BadLink, CanNameNoFile) {
  for (const std::string& mode : mode_names()) {
    const BoundMode bound(preset(mode));
    for (const Setting& setting : bound.params().settings()) {
      if (bound.params().at(setting.key).info().kind != Param::Kind::kPath) continue;
      EXPECT_THAT(link_refusal(fmt::format("#{}&{}=/etc/hostname", mode, setting.key)), HasSubstr("names a file"));
    }
  }
  EXPECT_THAT(link_refusal("#" WHORL_SOURCE_DIR "/presets/dye/ink.toml"), HasSubstr("is no mode or preset"));
  for (const char* naming :
       {"[field]\nfile = \"/etc/hostname\"\n", "[take]\nticks = 9\nchanges = [[5, \"field.file\", \"a.fga\"]]\n"})
    EXPECT_THAT(link_refusal("#take=" + packed_bytes("mode = \"silk\"\n"s + naming + "\0\0"s)),
                HasSubstr("names a file"));
}

TEST(BadLink, ThatAsksTooMuchIsRefusedByItsKey) {
  for (const auto& [start, key] : {std::pair("#silk&particles.count=3000000", "particles.count"),
                                   std::pair("#globe&fluid.resolution=160", "fluid.resolution"),
                                   std::pair("#dye&dye.resolution=1200&dye.warm_up=30", "dye.warm_up")})
    EXPECT_THAT(link_refusal(start), AllOf(HasSubstr(key), HasSubstr("more than a link may ask")));

  Take later = take_of(preset("silk"));
  later.last().ticks = 100;
  later.last().changes = {{50, {"particles.count", 1e7}}};
  EXPECT_THAT(link_refusal("#take=" + packed_take(later)), HasSubstr("particles.count"));
  EXPECT_THAT(refusal([&] { make_link(later, ""); }), HasSubstr("shared as a file"));
  later.last().changes.clear();
  later.last().ticks = 1'000'000;
  EXPECT_THAT(link_refusal("#take=" + packed_take(later)), HasSubstr("over an hour"));
}

}  // namespace
}  // namespace whorl
