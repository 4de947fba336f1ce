// A take holds the sprites and fields that it uses.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "formats/field.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "scene/overrides.h"
#include "scene/replay.h"
#include "scene/scene_file.h"
#include "scene/used_files.h"
#include "support/errors.h"
#include "support/property.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string wind_of(float speed) {
  return fga_text({.size = {2, 2, 1},
                   .min = {0, 0, 0},
                   .max = {1, 1, 0},
                   .vectors = {{speed, 0, 0}, {speed, 1, 0}, {0, speed, 0}, {1, 1, 0}}});
}

Scene blown_by(const fs::path& field) {
  return scene_with("silk", {{"particles.count", 50.0}, {"silk.field", "file"s}, {"field.file", field.string()}});
}

void expect_own_hash(const Take& take) {
  ASSERT_TRUE(take.last().hash);
  Player player(take.last());
  player.run_to(take.last().ticks.value());
  EXPECT_EQ(replay_mismatch(player), std::nullopt);
}

/// The bytes of each file that it uses.
std::vector<std::string> contents_of(const Take& take) {
  std::vector<std::string> contents;
  for (const UsedFile& used : named_files(take)) contents.push_back(*bytes_of(used.file, 1 << 30));
  return contents;
}

class InnerFiles : public testing::Test {
 protected:
  /// A take in which the strands follow each of these fields in turn.
  static Take naming(const std::vector<fs::path>& files) {
    Player player(blown_by(files.at(0)));
    for (const fs::path& file : files) {
      player.set("field.file", file.string());
      player.step();
    }
    return player.take();
  }

  Take moved_away(const Take& take) {
    save_take(take, here_ / "take.toml");
    fs::rename(here_ / "take.toml", away_ / "take.toml");
    return open_source(away_ / "take.toml").take;
  }

  TempFolder here_, away_;
};

TEST_F(InnerFiles, AreWhatTheRunReadWhateverHappensOnTheDisk) {
  const std::string path = here_.write("wind.fga", wind_of(2));
  Player player(blown_by(path));
  player.run_to(3);
  here_.write("wind.fga", wind_of(-5));
  player.set("field.file", path);
  player.run_to(6);
  fs::remove(path);

  expect_own_hash(player.take());
  const Take take = moved_away(player.take());
  EXPECT_THAT(contents_of(take), ElementsAre(wind_of(2), wind_of(-5)));
  expect_own_hash(take);
}

TEST_F(InnerFiles, GiveWayToTheDiskInANewRunUnlessTheyCameFromATake) {
  const std::string path = here_.write("wind.fga", wind_of(2));
  Take own = Player(blown_by(path)).take();
  save_take(own, here_ / "take.toml");
  here_.write("wind.fga", wind_of(30));
  Take opened = open_source(here_ / "take.toml").take;
  use_newest_files(own.last());
  use_newest_files(opened.last());
  EXPECT_THAT(contents_of(own), ElementsAre(wind_of(30)));
  EXPECT_THAT(contents_of(opened), ElementsAre(wind_of(2)));
  EXPECT_THAT(contents_of(open_source(path).take), ElementsAre(wind_of(30)));
}

TEST_F(InnerFiles, ComeBackExactlyEvenUnderOneName) {
  expect_property("files survive a take", [this] {
    const TempFolder first, second;
    const std::string one = wind_of(static_cast<float>(*rc::gen::inRange(1, 1000)) / 7), other = wind_of(-1);
    const std::string name = *rc::gen::element("a.fga"s, "ü \"b\".fga"s, "c\\d"s);
    const Take take = moved_away(naming({first.write(name, one), second.write(name, other)}));
    RC_ASSERT(contents_of(take) == (std::vector{one, other}));
  });
}

TEST_F(InnerFiles, StopAtSixteenMebibytesInAllAndTheRestAreCopiedBeside) {
  // Twelve bytes a vector make each just under 9 MiB.
  const auto field = [](float speed) {
    return vf_bytes({.size = {880, 880, 1}, .vectors = std::vector<glm::vec3>(std::size_t{880} * 880, {speed, 1, 0})});
  };
  const Take take =
      naming({here_.write("a.vf", field(1)), here_.write("b.vf", field(2)), here_.write("c.fga", wind_of(3))});
  EXPECT_THAT(save_take(take, away_ / "take.toml"),
              testing::ContainsRegex("It holds a.vf and c.fga. Keep b-[0-9a-f]*.vf beside it"));
  for (const std::string& name : names_in(here_)) fs::remove(here_ / name);
  const Take opened = open_source(away_ / "take.toml").take;
  EXPECT_TRUE(contents_of(opened) == (std::vector{field(1), field(2), wind_of(3)}));
  expect_own_hash(opened);
  save_take(opened, away_ / "again.toml");
  EXPECT_EQ(names_in(away_).size(), 3) << "the two takes share one copy";
}

TEST_F(InnerFiles, AreFreedWithTheirLastUser) {
  std::weak_ptr<const std::string> bytes;
  {
    const Take take = moved_away(naming({here_.write("wind.fga", wind_of(2))}));
    expect_own_hash(take);
    bytes = bytes_of(named_files(take).at(0).file, 1 << 30);
    EXPECT_FALSE(bytes.expired());
  }
  EXPECT_TRUE(bytes.expired());
}

TEST_F(InnerFiles, OfOneNameInAThousandFoldersStayApart) {
  std::string text = "mode = 'swirl'\n[take]\nchanges = [", files;
  for (int i = 0; i < 1000; ++i) {
    text += fmt::format("[{0}, 'sprite.file', 'd{0}/a.png'],", i);
    files += fmt::format("[[files]]\nname = 'd{0}/a.png'\nhex = '{0:04}'\n", i);
  }
  const std::vector<std::string> contents = contents_of(parse_take(text + "]\n" + files, "a.toml"));
  EXPECT_EQ(std::set(contents.begin(), contents.end()).size(), 1000);
}

TEST_F(InnerFiles, StayOutOfAPlainSceneUnlessNoDiskHasThem) {
  const Take take = Player(blown_by(here_.write("wind.fga", wind_of(2)))).take();
  EXPECT_THAT(take_text(take_of(take.last().scene), here_.path()), Not(HasSubstr("[[files]]")));
  save_take(take_of(moved_away(take).last().scene), away_ / "scene.toml");
  EXPECT_THAT(away_.read("scene.toml"), HasSubstr("name = \"wind.fga\"\nhex = '''\n" + hex_text(wind_of(2))));
}

TEST_F(InnerFiles, CanBeNamedByAnOption) {
  away_.write("take.toml", "mode = 'swirl'\n[[files]]\nname = 'a.png'\nhex = '4869'");
  Source source = open_source("swirl");
  apply_overrides({.settings = {{"sprite.file", (away_ / "take.toml/a.png").string()}}}, source);
  EXPECT_THAT(contents_of(source.take), ElementsAre("Hi"));
}

TEST_F(InnerFiles, AreRefusedWithTheLineIfDamaged) {
  const auto message = [](const std::string& rest) {
    return refusal([&] { parse_take("mode = 'swirl'\n[[files]]\nname = 'a'\n" + rest, "a.toml"); });
  };
  for (const std::string hex : {"123", "1g", "-1", "1 2"})
    EXPECT_THAT(message("hex = '" + hex + "'"), HasSubstr("line 4: files.hex is damaged"));
  EXPECT_THAT(message("data = '00'"), HasSubstr("line 2: each of [[files]] must have just a name and hex"));
  EXPECT_THAT(message("hex = ''\n[[files]]\nname = 'a'\nhex = ''"), HasSubstr("line 6: two of [[files]] are called"));
}

TEST(MissingFile, IsLookedForBesideTheScene) {
  const TempFolder folder;
  folder.write("leaf.png", "found");
  for (const std::string path : {"../../art/leaf.png", "/no/such/leaf.png", "C:\\art\\leaf.png"}) {
    const fs::path scene = folder.write("a.toml", "mode = 'smoke'\nsprite.file = '" + path + "'");
    const Source source = open_source(scene);
    EXPECT_THAT(contents_of(source.take), ElementsAre("found")) << path;
    EXPECT_THAT(source.notes, ElementsAre(HasSubstr("beside the scene stands in"))) << path;
  }
}

TEST(MissingFile, ThatOnlyAnothersAbsenceCallsForIsLeftOutToo) {
  const TempFolder folder;
  Source source = open_source(
      folder.write("a.toml", "mode = 'swirl'\n[[shapes]]\nkind = 'picture'\nfile = 'gone.png'\nfont = 'gone.ttf'"));
  leave_out_missing_files(source);
  EXPECT_THAT(source.notes, ElementsAre(HasSubstr("without shapes.0.file"), HasSubstr("without shapes.0.font")));
  EXPECT_NO_THROW(Player(source.take.last()).step());
}

TEST(MissingFile, CanBeLeftOutWithTheKeyAndTheRemedy) {
  const TempFolder folder;
  Source source = open_source(
      folder.write("a.toml",
                   "mode = 'silk'\nsilk.field = 'file'\nparticles.count = 9\nfield.file = 'a.fga'\n[take]\nticks = 2\n"
                   "hash = '01'\nchanges = [[1, 'field.file', 'a.fga']]"));
  leave_out_missing_files(source);
  EXPECT_THAT(source.notes, ElementsAre(AllOf(HasSubstr("without field.file"), HasSubstr("beside the scene"))));
  EXPECT_FALSE(source.take.last().hash);
  EXPECT_NO_THROW(Player(source.take.last()).run_to(2));
}

}  // namespace
}  // namespace whorl
