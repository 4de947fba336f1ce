// A mode's state is a plain value, and nothing about the look can reach it.
#include "modes/every/every_mode.h"

namespace whorl {
namespace {

constexpr std::int64_t kMiddle = 14, kEnd = 40;

/// Two drags with a click and a right click between them, and changes on either side of kMiddle.
Segment eventful(const std::string& source) {
  return {.scene = warmed_for(0.5, shrunk(preset(source), 900)),
          .pointer = {{.tick = 2, .position = {400, 300}, .down = true, .glides = true},
                      {.tick = 18, .position = {800, 420}},
                      {.tick = 20, .position = {800, 420}, .down = true},
                      {.tick = 21, .position = {800, 420}},
                      {.tick = 23, .position = {700, 250}, .right_click = true},
                      {.tick = 25, .position = {700, 250}, .down = true, .glides = true},
                      {.tick = 35, .position = {560, 640}}},
          .changes = {{8, {"particles.count", 700.0}}, {22, {"particles.count", 1100.0}}, {30, {"camera.yaw", 50.0}}}};
}

/// Every byte of the tick's strokes, sprites and meshes.
std::string picture_of(Player& player) {
  DrawList list;
  player.describe(list);
  std::string bytes;
  const auto append = [&](const auto& items) {
    if (!items.empty()) bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
  };
  for (const View& view : list.views) {
    append(view.strokes);
    for (const Layer& layer : view.layers) append(layer.sprites);
    for (const Solid& solid : view.solids.meshes) append(solid.mesh->vertices);
  }
  return bytes;
}

void expect_rewinds(const std::string& source) {
  const Segment segment = eventful(source);
  auto first = std::make_unique<Player>(segment);
  first->run_to(kMiddle);
  const Player::Snapshot snapshot = first->save();
  const std::uint64_t middle_hash = first->state_hash();
  const std::string middle_picture = picture_of(*first);
  first->run_to(kEnd);
  const std::uint64_t end_hash = first->state_hash();
  const std::string end_picture = picture_of(*first);
  const Scene end_scene = first->bound().scene();
  ASSERT_NE(end_hash, middle_hash);

  const auto expect_same_again = [&](Player& player) {
    player.restore(snapshot);
    EXPECT_EQ(player.tick(), kMiddle);
    EXPECT_EQ(player.state_hash(), middle_hash);
    EXPECT_TRUE(picture_of(player) == middle_picture);
    player.run_to(kEnd);
    EXPECT_EQ(player.state_hash(), end_hash);
    EXPECT_TRUE(picture_of(player) == end_picture);
    EXPECT_EQ(player.bound().scene(), end_scene);
  };
  expect_same_again(*first);
  // The copy needs nothing of the mode that it came from.
  first.reset();
  Player second(segment, snapshot);
  expect_same_again(second);
}

TEST_P(EveryMode, RestoredStateRunsOnToTheSameHashAndPicture) { expect_rewinds(GetParam()); }
TEST_P(LongEveryPreset, RestoredStateRunsOnToTheSameHashAndPicture) { expect_rewinds(GetParam()); }

/// Sets every row that has this effect to a random value, from the start and again in mid-run.
void expect_same_hash_whatever(Param::Effect effect, const Segment& plain) {
  const auto hash_of = [](const Segment& segment) {
    Player player(segment);
    player.run_to(kEnd);
    return player.state_hash();
  };
  const std::uint64_t expected = hash_of(plain);
  const BoundMode bound(plain.scene);
  for (std::uint32_t round = 0; round < 2; ++round) {
    Segment restyled = plain;
    std::uint32_t index = 0;
    for (const Param& row : bound.params().rows()) {
      const Param::Info& info = row.info();
      if (info.effect != effect || !row.exists()) continue;
      // Each choice takes its next value too, so that none is left to chance.
      const auto chosen = std::ranges::find(info.choices, value_text(row.get())) - info.choices.begin();
      const bool next = round == 0 && info.kind == Param::Kind::kChoice;
      restyled.scene.settings.push_back({info.key, next ? info.choices[(chosen + 1) % info.choices.size()]
                                                        : random_value(row, Random(round, ++index))});
      if (!info.restarts) restyled.changes.push_back({33, {info.key, random_value(row, Random(round, ++index))}});
    }
    ASSERT_GT(restyled.changes.size(), plain.changes.size());
    EXPECT_EQ(hash_of(restyled), expected) << "round " << round;
  }
}

TEST_P(LongEveryPreset, NoSettingThatOnlyDrawsChangesTheHash) {
  expect_same_hash_whatever(Param::Effect::kPicture, eventful(GetParam()));
}

TEST_P(EveryMode, TheCameraChangesNoHashUnlessThereIsAPointer) {
  expect_same_hash_whatever(Param::Effect::kCamera, {.scene = shrunk(preset(GetParam()), 300)});
}

TEST_P(EveryMode, MarksEverySettingOfTheLookAsOnlyDrawing) {
  const BoundMode bound({.mode = GetParam()});
  for (const Param& row : bound.params().rows()) {
    const std::string& key = row.info().key;
    for (const char* group :
         {"render.", "overlay.", "camera.", "picture.", "strand.", "sprite.", "trail.", "light.", "land."}) {
      EXPECT_TRUE(!key.starts_with(group) || row.info().effect != Param::Effect::kSimulation) << key;
    }
  }
}

}  // namespace
}  // namespace whorl
