// What holds for every mode and preset. A new mode is held to it by being in the registry.
#include <gmock/gmock.h>

#include <algorithm>

#include "core/random.h"
#include "core/text.h"
#include "formats/lettering.h"
#include "modes/every/every_mode.h"
#include "scene/overrides.h"
#include "scene/tour.h"
#include "support/errors.h"
#include "support/every_machine.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

bool finite(glm::vec3 v) { return std::isfinite(v.x + v.y + v.z); }

testing::AssertionResult all_finite(Player& player) {
  for (const ParticleRecord& p : particles_of(player)) {
    if (!finite(p.position) || !finite(p.velocity) || !std::isfinite(p.size + p.alpha + p.angle + p.age)) {
      return testing::AssertionFailure() << "a particle is not finite";
    }
  }
  Readouts readouts;
  player.measure(readouts);
  for (const Readout& figure : readouts.figures) {
    if (!std::isfinite(figure.value.value_or(0))) return testing::AssertionFailure() << figure.key << " is not finite";
  }
  DrawList list;
  player.describe(list);
  if (std::ssize(list.views) != player.mode().traits().views) return testing::AssertionFailure() << "views are missing";
  for (const View& view : list.views) {
    for (const Layer& layer : view.layers) {
      for (const PackedSprite& sprite : layer.sprites) {
        if (!finite(sprite.position) || !std::isfinite(sprite.radius))
          return testing::AssertionFailure() << "a sprite is not finite";
      }
    }
  }
  return testing::AssertionSuccess();
}

void drag_wildly(Player& player, std::uint32_t seed, std::uint32_t ticks) {
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    const Random random(seed, tick);
    const float reach = random.unit(0) < 0.15f ? 1e7f : 700;
    player.point({.position = {640 + random.between(1, -reach, reach), 360 + random.between(2, -reach, reach)},
                  .down = random.unit(3) < 0.8f,
                  .right_click = random.unit(4) < 0.1f});
    player.step();
  }
}

void try_random_settings(const std::string& source, std::uint32_t rounds) {
  for (std::uint32_t round = 0; round < rounds; ++round) {
    const std::uint32_t seed = Random(round, source.size(), source.back()).bits(0);
    Player player(warmed_for(0.5, shrunk(scene_with(source, {}, seed), 300)));
    for (std::uint32_t spell = 0; spell < 3; ++spell) {
      for (std::uint32_t index = 0; index < player.bound().params().rows().size(); ++index) {
        const Param& row = player.bound().params().rows()[index];
        const Random random(seed, index, spell);
        if (!row.shown() || random.unit(99) > (row.info().restarts ? 0.1f : 0.35f)) continue;
        // A setting may be refused, as a field that needs a file is.
        refusal([&, key = row.info().key, value = random_value(row, random)] { player.set(key, value); });
      }
      drag_wildly(player, seed + spell, 10);
      ASSERT_TRUE(all_finite(player)) << "round " << round << ": " << shortest_command(player.bound().scene());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryMode, testing::ValuesIn(mode_names()), test_name);
INSTANTIATE_TEST_SUITE_P(, LongEveryPreset, testing::ValuesIn(all_sources()), test_name);

TEST_P(EveryMode, DescribesEachParameterAndStartsInRange) {
  const BoundMode bound({.mode = GetParam()});
  for (const Param& row : bound.params().rows()) {
    EXPECT_THAT(row.info().help, testing::EndsWith(".")) << row.info().key;
    EXPECT_NO_THROW(EXPECT_EQ(row.checked(row.get()), row.get())) << row.info().key;
    EXPECT_TRUE(row.info().slider_min >= row.info().min && row.info().slider_max <= row.info().max) << row.info().key;
  }
  EXPECT_EQ(bound.params().at("particles.count").info().max, kMaxParticles);
  const Explanation card = bound.mode().guide().card;
  EXPECT_FALSE(card.idea.empty() || card.formulas.empty() || card.to_try.empty() || card.source.empty());
}

TEST_P(LongEveryPreset, StaysFiniteWithTheSmallestNumbers) {
  const Player start(warmed_for(0.5, shrunk(preset(GetParam()), 200)));
  const Player::Snapshot at_start = start.save();
  for (const double tiny : {1e-30, 1e-20, 1.1e-18, 1e-12}) {
    // Each round sets another third of the numbers, so that the rest still make the scene move.
    for (std::uint32_t round = 0; round < 3; ++round) {
      Player player(start.segment(), at_start);
      std::uint32_t index = 0;
      for (const Param& row : player.bound().params().rows()) {
        const Param::Info& info = row.info();
        if (info.kind != Param::Kind::kNumber || info.min > 0 || info.restarts || ++index % 3 != round) continue;
        player.set(info.key, tiny);
      }
      drag_wildly(player, round, 6);
      ASSERT_TRUE(all_finite(player)) << shortest_command(player.bound().scene());
    }
  }
}

TEST(Settings, ATinyBodyLeavesAFiniteWake) {
  for (const double radius : {1e-30, 1e-20, 1.1e-18, 1e-12}) {
    Player player(shrunk(scene_with("smoke", {{"wake.strength", 2.0}, {"wake.body", radius}}), 300));
    for (int tick = 0; tick < 90; ++tick) player.step();
    EXPECT_TRUE(all_finite(player)) << radius;
  }
}

TEST_P(EveryMode, AnswersThePointer) {
  const Scene scene = shrunk(preset(GetParam()), 500);
  Player dragged(scene), alone(scene);
  drag(dragged, {500, 330}, {760, 400}, 8);
  alone.run_to(dragged.tick());
  EXPECT_NE(dragged.state_hash(), alone.state_hash());
}

TEST_P(EveryMode, SeedDecidesTheStartingPlaces) {
  const auto start_of = [](std::uint32_t seed) {
    return Player(shrunk(scene_with(GetParam(), {}, seed), 100)).state_hash();
  };
  EXPECT_EQ(start_of(5), start_of(5));
  EXPECT_NE(start_of(5), start_of(6));
}

TEST_P(EveryMode, ChangingTheCountKeepsTheParticles) {
  Player player(shrunk(scene_with(GetParam(), {{"particles.count", 1000.0}})));
  player.run_to(2);
  const std::vector<ParticleRecord> before = particles_of(player);
  for (const double count : {1001.0, 1000.0}) {
    player.set("particles.count", count);
    const std::vector<ParticleRecord> after = particles_of(player);
    ASSERT_EQ(after.size(), count);
    for (std::size_t i = 0; i < before.size(); ++i) ASSERT_EQ(after[i].position, before[i].position) << "slot " << i;
  }
}

TEST_P(EveryMode, SurvivesRandomSettingsAndWildDrags) { try_random_settings(GetParam(), 1); }

TEST_P(LongEveryPreset, SurvivesTenWildFingers) {
  Player player(warmed_for(0, shrunk(preset(GetParam()), 200)));
  for (std::uint32_t tick = 0; tick < 12; ++tick) {
    for (int pointer = 0; pointer < kMostPointers; ++pointer) {
      const Random random(7, tick, pointer);
      const float reach = random.unit(0) < 0.1f ? 1e7f : 400;
      player.point({.position = {640 + random.between(1, -reach, reach), 360 + random.between(2, -reach, reach)},
                    .down = random.unit(3) < 0.8f,
                    .pointer = pointer});
    }
    player.step();
  }
  EXPECT_TRUE(all_finite(player));
}

TEST_P(LongEveryPreset, SurvivesRandomSettingsAndWildDrags) { try_random_settings(GetParam(), 4); }

TEST_P(LongEveryPreset, SaysNothingThatTheFontCannotShow) {
  const BoundMode bound(preset(GetParam()));
  const Explanation card = bound.mode().guide().card;
  std::string words =
      card.idea + card.to_try + card.source + bound.scene().about + std::string(bound.mode().guide().hint);
  for (const std::string& formula : card.formulas) words += formula;
  for (const Param& row : bound.params().rows()) words += row.info().label + row.info().help + row.info().unit;
  const std::u32string characters = decode_utf8(words).value();
  for (const char32_t character : characters)
    ASSERT_TRUE(Font::regular().has(character)) << std::hex << std::uint32_t{character};
}

TEST_P(LongEveryPreset, GivesTheSameBitsOnEveryMachine) {
  const Scene scene = warmed_for(1, shrunk(preset(GetParam()), 2100));
  expect_same_on_every_machine([&] {
    Player player(scene);
    drag(player, {400, 300}, {800, 420}, 12);
    return player.state_hash();
  });
}

TEST_P(LongEveryPreset, ReplaysFromItsTakeThoughItWasWatchedAndMeasured) {
  Player live(warmed_for(0.5, shrunk(preset(GetParam()))));
  DrawList list;
  Readouts readouts;
  live.set("overlay.arrows", true);
  for (int spell = 0; spell < 3; ++spell) {
    drag(live, {400, 300}, {800, 420}, 6, spell != 1);
    live.describe(list);
    live.measure(readouts);
    live.set("particles.count", 900.0 + 101 * spell);
    live.set("camera.yaw", 20.0 * spell);
  }
  const Segment segment = live.take().last();
  Player replay(segment);
  replay.run_to(segment.ticks.value());
  replay.settle();
  EXPECT_EQ(replay.state_hash(), segment.hash);
}

TEST(Player, RefusedChangeLeavesTheSceneAndTheTakeAsTheyWere) {
  Player player(shrunk(preset("smoke")));
  const Take before = player.take();
  EXPECT_THAT(refusal([&] { player.set("render.bloom", 99.0); }), testing::HasSubstr("0 to 2"));
  EXPECT_THAT(refusal([&] { player.set("sprite.file", "gone.png"s); }), testing::HasSubstr("gone.png"));
  EXPECT_EQ(player.take(), before);
}

TEST(Player, StoresThePointerOnlyWhenItChanges) {
  Player player(shrunk(preset("swirl")));
  for (int tick = 0; tick < 30; ++tick) {
    player.point({.position = {100, tick < 20 ? 100 : 200}});
    player.step();
  }
  EXPECT_EQ(player.take().last().pointer.size(), 2U);
}

TEST(Player, TakenOverInMidGlideStillReplays) {
  const std::vector<PointerEvent> track{{0, {100, 100}, true, false, true}, {70, {911, 533}, true, false, true}};
  Player live(Segment{.scene = shrunk(preset("swirl")), .pointer = track});
  live.run_to(33);
  live.hand_over();
  drag(live, {300, 500}, {400, 200}, 5);
  Player replay(live.take().last());
  replay.run_to(live.tick());
  EXPECT_EQ(replay.state_hash(), live.state_hash());
}

TEST(Overlays, DivergenceMapIsBlankForCurlAndColouredForTwoChannels) {
  Player player(shrunk(scene_with(
      "silk/classic", {{"silk.split", true}, {"silk.compare", "channels"s}, {"overlay.map", "divergence"s}})));
  DrawList list;
  player.describe(list);
  const auto coloured_share = [](const Image& map) {
    double coloured = 0;
    for (std::size_t at = 0; at < map.rgba.size(); at += 4) coloured += std::max(map.rgba[at], map.rgba[at + 2]) > 60;
    return coloured / (map.size.width * map.size.height);
  };
  EXPECT_EQ(coloured_share(list.views[0].sheet.image), 0);
  EXPECT_GT(coloured_share(list.views[1].sheet.image), 0.3);
  EXPECT_EQ(list.legends.size(), 1U);
}

TEST(Overlays, ArrowsPointAlongTheFlow) {
  Player player(shrunk(scene_with("silk/classic", {{"overlay.arrows", true}})));
  DrawList list;
  player.describe(list);
  const std::vector<PackedSprite>& lines = list.views[0].layers[list.views[0].layers.size() - 1].sprites;
  ASSERT_GT(lines.size(), 300U);
  for (std::size_t shaft = 0; shaft < lines.size(); shaft += 3) {
    const glm::vec3 flow = velocity_at(player, lines[shaft].position - lines[shaft].motion() / 2.0f);
    ASSERT_GT(glm::dot(glm::normalize(flow), glm::normalize(lines[shaft].motion())), 0.99);
  }
}

TEST(CopyCommand, StartsFromTheNearestPresetAndQuotesText) {
  EXPECT_EQ(shortest_command(preset("globe")), "whorl globe");
  EXPECT_EQ(
      shortest_command(scene_with("silk/classic", {{"noise.octaves", 2.0}, {"render.background", "#102030"s}}, 7)),
      "whorl silk/classic --seed 7 --set noise.octaves=2 --set 'render.background=#102030'");
  EXPECT_EQ(shortest_command(scene_with("smoke", {{"sprite.file", "it's $5.png"s}})),
            "whorl smoke --set 'sprite.file=it'\\''s $5.png'");
}

TEST(Tour, VisitsEveryModeWithACaption) {
  std::vector<std::string> visited;
  for (const Segment& stop : tour_take().segments) {
    EXPECT_THAT(stop.caption, testing::HasSubstr("\n"));
    visited.push_back(stop.scene.mode);
  }
  EXPECT_THAT(visited, testing::IsSupersetOf(mode_names()));
}

}  // namespace
}  // namespace whorl
