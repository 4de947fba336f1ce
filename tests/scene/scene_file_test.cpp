#include "scene/scene_file.h"

#include <gmock/gmock.h>

#include "formats/files.h"
#include "modes/registry.h"
#include "scene/overrides.h"
#include "scene/replay.h"
#include "support/errors.h"
#include "support/property.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Scene scene_in(const std::string& text) { return parse_take(text, "a.toml").last().scene; }
std::string scene_refusal(const std::string& text) {
  return refusal([&] { parse_take(text, "a.toml"); });
}
Value setting_of(const Scene& scene, std::string_view key) { return BoundMode(scene).params().at(key).get(); }

TEST(SceneFile, ReadsTheSameHoweverItIsTyped) {
  const Scene wanted = completed(scene_with("silk", {{"silk.field", "channels"s}, {"noise.octaves", 2.0}}, 9));
  for (const char* text :
       {"format = 3\nmode = \"silk\"\nseed = 9\n[silk]\nfield = \"channels\"\n[noise]\noctaves = 2\n",
        "\xef\xbb\xbf# mine\r\nMODE = 'SILK'\r\nseed = 9.0\r\nSilk.Field = \" Channels\"\r\n[NOISE]\r\n\tOctaves = 2.0",
        "mode = \"silk\" # caf\xe9\rseed = \"9\"\rnoise = {octaves = \"2\"}\r\"silk.field\" = \"channels\"\r"}) {
    EXPECT_EQ(scene_in(text), wanted) << text;
  }
}

TEST(SceneFile, NamesTheLineTheKeyTheValueAndWhatIsAllowed) {
  const std::string start = "mode = \"silk\"\n\n[noise]\n";
  EXPECT_THAT(scene_refusal(start + "octavez = 3"),
              AllOf(HasSubstr("a.toml, line 4"), HasSubstr("noise.octavez"), HasSubstr("mean \"noise.octaves\"")));
  EXPECT_EQ(scene_refusal(start + "octaves = 9"),
            "a.toml, line 4: noise.octaves is 9, but must be a whole number from 1 to 8");
  EXPECT_THAT(scene_refusal(start + "evolve = nan"), HasSubstr("line 4: noise.evolve is nan"));
  EXPECT_THAT(scene_refusal(start + "evolve = [1]"), HasSubstr("line 4: noise.evolve must be a single value"));
  EXPECT_THAT(scene_refusal(start + "octaves = 2\nOctaves = 3"),
              HasSubstr("line 5: noise.octaves is already set on line 4"));
  EXPECT_THAT(scene_refusal(start + "seed = 2"), HasSubstr("seed goes at the top"));
  EXPECT_THAT(scene_refusal("mode = \"silk\"\nsede = 2"), HasSubstr("mean \"seed\""));
  EXPECT_THAT(scene_refusal("mode = \"silk\"\nseed = -1"), HasSubstr("from 0 to 4294967295"));
  EXPECT_THAT(scene_refusal("mode = \"silk\"\nparticles.count = 20000001"), HasSubstr("to 20000000"));
  EXPECT_THAT(scene_refusal("mode = \"slik\""), HasSubstr("mean \"silk\""));
  EXPECT_THAT(scene_refusal(""), HasSubstr("mode is missing"));
  EXPECT_THAT(scene_refusal("mode = \"hologram\"\nformat = 4"), HasSubstr("needs a newer Whorl"));
}

TEST(SceneFile, RefusesATakeThatCouldNotHaveHappened) {
  const std::string start = "mode = \"silk\"\n[take]\n";
  EXPECT_THAT(scene_refusal(start + "pointer = '''\n5 1 1\n5 2 2\n'''"), HasSubstr("line 5: the pointer's tick is 5"));
  EXPECT_THAT(scene_refusal(start + "pointer = '''\n5 1 inf\n'''"), HasSubstr("line 4: y is \"inf\""));
  EXPECT_THAT(scene_refusal(start + "pointer = '''\n5 1 1 up\n'''"), HasSubstr("line 4: \"up\""));
  EXPECT_THAT(scene_refusal(start + "changes = [\n[1, 'noise.octaves', 99]]"),
              HasSubstr("line 4: noise.octaves is 99"));
  EXPECT_THAT(scene_refusal(start + "changes = [[1, 'stage.width', 500]]"),
              HasSubstr("cannot change within a segment"));
  EXPECT_THAT(scene_refusal(start + "ticks = 5\nfilm_from = 6"), HasSubstr("must not pass take.ticks"));
  EXPECT_THAT(scene_refusal(start + "ticks = 5\nhash = 'xyz'"), HasSubstr("hexadecimal"));
  EXPECT_THAT(scene_refusal(start + "tick = 5"), HasSubstr("mean \"take.ticks\""));
  EXPECT_THAT(scene_refusal(start + "[[then]]\nmode = 'silk'"), HasSubstr("needs take.ticks"));
}

TEST(SceneFile, NamesTheCauseWhenItMixesEncodings) {
  const TempFolder folder;
  const auto told = [&](const std::string& words) -> std::string {
    try {
      const Source source =
          open_source(folder.write("a.toml", "# caf\xe9\nmode = 'swirl'\ntext.words = '" + words + "'"));
      return source.notes.empty() ? "" : source.notes.front();
    } catch (const InputError& error) {
      return error.what();
    }
  };
  for (const char* words : {"Привет é", "日本語", "Ý"})
    EXPECT_THAT(told(words), HasSubstr("save it as UTF-8")) << words;
}

TEST(SceneFile, HoldsListsAsArraysOfTables) {
  const Scene scene = scene_in("mode = 'silk'\n[[obstacles]]\nradius = 30\n[[obstacles]]\ncentre = [1, 2.5]\n");
  EXPECT_EQ(setting_of(scene, "obstacles.count"), Value(2.0));
  EXPECT_EQ(setting_of(scene, "obstacles.0.radius"), Value(30.0));
  EXPECT_EQ(setting_of(scene, "obstacles.1.centre"), Value(std::vector{1.0, 2.5}));
  EXPECT_THAT(take_text(take_of(scene)), HasSubstr("[[obstacles]]\ncentre = [1, 2.5]\n"));
  EXPECT_THAT(take_text(take_of(preset("silk"))), HasSubstr("\nobstacles = []\n"));
  EXPECT_THAT(scene_refusal("mode = 'silk'\n[[obstacles]]\nradius = 0"), HasSubstr("line 3: obstacles.0.radius is 0"));
}

TEST(SceneFile, FindsFilesRelativeToItself) {
  const TempFolder folder;
  std::filesystem::create_directories(folder / "before/scenes/art");
  save_take(take_of(scene_with("silk", {{"field.file", (folder / "before/scenes/art/wind.fga").string()}})),
            folder / "before/scenes/a.toml");
  EXPECT_THAT(folder.read("before/scenes/a.toml"), HasSubstr("file = \"art/wind.fga\""));
  std::filesystem::rename(folder / "before", folder / "after");
  EXPECT_EQ(value_text(setting_of(open_source(folder / "after/scenes/a.toml").take.last().scene, "field.file")),
            (std::filesystem::weakly_canonical(folder / "after/scenes/art/wind.fga").string()));
}

TEST(Presets, EachSaysWhatItShowsAndSurvivesSaving) {
  for (const std::string& name : preset_names()) {
    const Scene scene = preset(name);
    EXPECT_TRUE(name.starts_with(scene.mode + "/")) << name;
    EXPECT_NE(scene.about, "") << name;
    EXPECT_EQ(scene_in(take_text(take_of(scene))), scene) << name;
  }
  EXPECT_THAT(refusal([] { open_source("silk/clasic"); }), HasSubstr("mean \"silk/classic\""));
}

Value any_value(const Param& row) {
  const Param::Info& info = row.info();
  const auto number = [&] {
    return info.min + (info.max - info.min) * *rc::gen::resize(100, rc::gen::inRange(1, 9973)) / 9973;
  };
  switch (info.kind) {
    case Param::Kind::kSwitch: return *rc::gen::arbitrary<bool>();
    case Param::Kind::kInteger: return std::round(number());
    case Param::Kind::kNumber: return number();
    case Param::Kind::kChoice: return *rc::gen::elementOf(info.choices);
    case Param::Kind::kFormula: return *rc::gen::element(""s, "2"s, "−π x²"s);
    case Param::Kind::kText:
      // That one is a table of numbers.
      if (info.key == "text.spacing") return row.get();
      return *rc::gen::element("a\"b\\"s, "'''\n\t#"s, "é{}%s\x7f"s);
    case Param::Kind::kVector: {
      auto components = std::get<std::vector<double>>(row.get());
      for (double& component : components) component = number();
      return components;
    }
    default: return row.get();
  }
}

Segment any_segment() {
  BoundMode bound({.mode = *rc::gen::elementOf(mode_names()), .seed = *rc::gen::arbitrary<std::uint32_t>()});
  const auto change = [&] {
    const Param& row =
        bound.params().rows()[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bound.params().rows().size()))];
    return bound.params().set(row.info().key, any_value(row));
  };
  const auto flag = [] { return *rc::gen::arbitrary<bool>(); };
  for (int i = 0; i < 10; ++i) change();
  Segment segment{.scene = bound.scene(),
                  .ticks = 0,
                  .hash = *rc::gen::arbitrary<std::uint64_t>(),
                  .caption = flag() ? "A\n\"b\"" : ""};
  for (int events = *rc::gen::inRange(0, 6); events > 0; --events) {
    const std::int64_t tick = *segment.ticks += *rc::gen::inRange(1, 1000);
    segment.pointer.push_back(
        {tick, {*rc::gen::arbitrary<float>(), *rc::gen::arbitrary<float>()}, flag(), flag(), flag(), flag()});
    const Setting setting = change();
    if (!bound.params().at(setting.key).info().restarts) segment.changes.push_back({tick, setting});
  }
  segment.loop_ticks = flag() ? 90 : 0;
  segment.blend = flag() ? 0.3f : 1;
  segment.film_from = *segment.ticks / 2;
  return segment;
}

TEST(LongSceneFile, GivesBackAnyTakeExactly) {
  expect_property("a take survives its text", [] {
    Take take;
    for (int segments = *rc::gen::inRange(1, 4); segments > 0; --segments) take.segments.push_back(any_segment());
    RC_ASSERT(parse_take(TakeWriter(SavedAs::kRemembered, "-").text(take), "a.toml") == take);
    // A file to share leaves out the words that nothing shows, and gains the outlines of the others.
    Take opened = parse_take(take_text(take), "a.toml");
    const auto is_material = [](const Setting& setting) {
      return std::ranges::any_of(std::array{".file", ".font", ".face", ".text", ".points", ".words", ".spacing"},
                                 [&](const char* end) { return setting.key.ends_with(end); });
    };
    for (Take* each : {&take, &opened}) {
      for (Segment& segment : each->segments) {
        std::erase_if(segment.scene.settings, is_material);
        std::erase_if(segment.changes, [&](const ChangeEvent& change) { return is_material(change.setting); });
      }
    }
    RC_ASSERT(opened == take);
  });
}

Take stirred_take() {
  Player player(scene_with("silk", {{"particles.count", 50.0}}));
  drag(player, {100.1f, 200}, {700, 300.7f}, 7);
  player.set("noise.evolve", 0.37);
  player.set("render.exposure", 2.0);
  player.run_to(12);
  return player.take();
}

std::optional<std::string> mismatch_of(const Take& take) {
  Player player(take.last());
  player.run_to(take.last().ticks.value_or(0));
  return replay_mismatch(player);
}

TEST(SavedTake, ReplaysToItsHashOrSaysThatItDiffers) {
  Take take = parse_take(take_text(stirred_take()), "a.toml");
  EXPECT_EQ(mismatch_of(take), std::nullopt);
  take.last().pointer[3].position.x += 1;
  EXPECT_THAT(mismatch_of(take), testing::Optional(HasSubstr("differs from the take: at tick 12")));
}

TEST(Overrides, OfTheLookWinOverRecordedChangesAndKeepTheHash) {
  Source source{.take = stirred_take()};
  apply_overrides({.settings = {{"render.exposure", "0.5"s}}, .seed = kDefaultSeed}, source);
  ASSERT_TRUE(source.take.last().hash);
  EXPECT_EQ(mismatch_of(source.take), std::nullopt);
  EXPECT_THAT(source.notes, ElementsAre(HasSubstr("render.exposure replaces")));
  Player player(source.take.last());
  player.run_to(12);
  EXPECT_EQ(player.mode().staging.look.exposure, 0.5f);
}

TEST(Overrides, KeepTheHashByWhatAKeyAffectsAndNotByItsName) {
  const auto keeps_hash = [](const std::string& key, Take take) {
    Source source{.take = std::move(take)};
    apply_overrides({.settings = {{key, "3"s}}}, source);
    return source.take.last().hash && !mismatch_of(source.take);
  };
  EXPECT_TRUE(keeps_hash("strand.width", stirred_take()));
  EXPECT_FALSE(keeps_hash("silk.speed", stirred_take()));
  Player shaken(Segment{.scene = shrunk(preset("globe/classic"), 50),
                        .pointer = {{.tick = 1, .position = {500, 300}, .down = true, .glides = true},
                                    {.tick = 9, .position = {800, 400}}}});
  shaken.run_to(12);
  EXPECT_TRUE(keeps_hash("camera.yaw", shaken.take()));
  EXPECT_TRUE(keeps_hash("camera.yaw", Player(scene_with("silk", {{"particles.count", 50.0}})).take()));
}

TEST(Overrides, OfTheSimulationDropTheHashAndSaySo) {
  for (const Overrides& overrides : {Overrides{.settings = {{"noise.octaves", "1"s}}}, Overrides{.seed = 5},
                                     Overrides{.pointer = std::vector<PointerEvent>(1)}}) {
    Source source{.take = stirred_take()};
    apply_overrides(overrides, source);
    EXPECT_FALSE(source.take.last().hash);
    EXPECT_THAT(source.notes, testing::Contains(HasSubstr("not checked against its hash")));
  }
}

TEST(Overrides, ReachEverySegmentThatHasTheKey) {
  Source source{.take = {.segments = {{.scene = preset("silk"), .ticks = 1}, {.scene = preset("swirl")}}}};
  apply_overrides({.settings = {{"silk.field", "channels"s}, {"particles.count", "7"s}}}, source);
  EXPECT_EQ(setting_of(source.take.segments[0].scene, "silk.field"), Value("channels"s));
  for (const Segment& segment : source.take.segments)
    EXPECT_EQ(setting_of(segment.scene, "particles.count"), Value(7.0));
  EXPECT_THAT(refusal([&] {
                apply_overrides({.settings = {{"no.such", 1.0}}}, source);
              }),
              HasSubstr("--set: unknown key"));
}

}  // namespace
}  // namespace whorl
