#include "scene/keyframes.h"

#include <gmock/gmock.h>

#include "modes/registry.h"
#include "scene/overrides.h"
#include "scene/replay.h"
#include "scene/scene_file.h"
#include "support/errors.h"
#include "support/property.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

Scene animated(const std::string& source, std::vector<Animation> animations) {
  Scene scene = shrunk(preset(source), 60);
  scene.animations = std::move(animations);
  return completed(scene);
}

Value value_at(const Animation& animation, std::int64_t tick, const std::string& source = "silk/classic") {
  Player player(animated(source, {animation}));
  player.run_to(tick);
  return player.bound().params().at(animation.key).get();
}

TEST(Keyframes, EaseByTheirFormulasAndHoldBeyondTheEnds) {
  const std::vector<Keyframe> ramp{{1, 100.0}, {3, 500.0}};
  for (const auto& [ease, quarter] : {std::pair(Ease::kLinear, 200.0), {Ease::kSmooth, 162.5}, {Ease::kStep, 100.0}}) {
    const Animation speed{"silk.speed", ramp, ease};
    EXPECT_EQ(value_at(speed, 0), Value(100.0));
    EXPECT_EQ(value_at(speed, 90), Value(quarter));
    EXPECT_EQ(value_at(speed, 180), Value(500.0));
    EXPECT_EQ(value_at(speed, 200), Value(500.0));
  }
}

TEST(Keyframes, BlendWholeNumbersVectorsAndColours) {
  EXPECT_EQ(value_at({"particles.count", {{0, 10.0}, {1, 14.0}}, Ease::kLinear}, 20), Value(11.0));
  EXPECT_EQ(value_at({"render.background", {{0, "#000000"s}, {1, "#204060"s}}}, 30), Value("#102030"s));
  EXPECT_EQ(value_at({"render.colours", {{0, "#000,#fff"s}, {1, "#222,#ddd"s}}}, 30), Value("#111111,#eeeeee"s));
  EXPECT_EQ(value_at({"camera.yaw", {{0, -40.0}, {1, 80.0}}}, 30, "surface"), Value(20.0));
  EXPECT_EQ(value_at({"shapes.0.centre", {{0, "100,100"s}, {1, "300,200"s}}}, 30, "silk/wing"),
            Value(std::vector{200.0, 150.0}));
}

TEST(Keyframes, MoveTheFlowItself) {
  Scene scene = animated("silk/classic", {{"silk.speed", {{0, 50.0}, {1, 150.0}}}});
  scene.settings.push_back({"noise.evolve", 0.0});
  Player player(scene);
  const float before = glm::length(velocity_at(player, {400, 300, 0}));
  player.run_to(60);
  EXPECT_NEAR(glm::length(velocity_at(player, {400, 300, 0})) / before, 3, 1e-4);
}

TEST(Keyframes, AreRefusedWithTheReason) {
  const auto message = [](const Animation& animation) { return refusal([&] { animated("silk", {animation}); }); };
  EXPECT_THAT(message({"stage.width", {{0, 900.0}}}), AllOf(HasSubstr("stage.width"), HasSubstr("restarts")));
  EXPECT_THAT(message({"silk.field", {{0, "curl"s}}}), HasSubstr("a choice"));
  EXPECT_THAT(message({"silk.split", {{0, true}}}), HasSubstr("a switch"));
  EXPECT_THAT(message({"shapes.count", {{0, 1.0}}}), HasSubstr("length of a list"));
  EXPECT_THAT(message({"silk.speed", {{0, 1e9}}}), HasSubstr("must be a number from"));
  EXPECT_THAT(message({"silk.speed", {{-1, 1.0}}}), HasSubstr("from 0 to"));
  EXPECT_THAT(message({"silk.speed", {{2, 1.0}, {2, 5.0}}}), HasSubstr("two keyframes at 2 s"));
  EXPECT_THAT(message({"render.colours", {{0, "#000,#fff"s}, {1, "#000,#888,#fff"s}}}), HasSubstr("same number"));
}

TEST(Keyframes, AreReadFromASceneWithThePlaceOfAnyMistake) {
  const auto read = [](const std::string& rest) {
    return parse_take("mode = 'silk'\n[[keyframes]]\n" + rest, "a.toml");
  };
  EXPECT_EQ(read("key = 'Silk.Speed'\ntimes = [6, 0]\nvalues = [600, '20,5']\nease = 'Linear'").last().scene.animations,
            (std::vector<Animation>{{"silk.speed", {{0, 20.5}, {6, 600.0}}, Ease::kLinear}}));
  const auto message = [&](const std::string& rest) { return refusal([&] { read(rest); }); };
  EXPECT_THAT(message("key = 'silk.speed'\ntimes = [0, 1]\nvalues = [5]"),
              AllOf(HasSubstr("5"), HasSubstr("2 times, but 1")));
  EXPECT_THAT(message("key = 'silk.speed'\ntime = [0]"), HasSubstr("times"));
  EXPECT_THAT(message("key = 'silk.speed'\ntimes = ['soon']\nvalues = [5]"), HasSubstr("must be seconds"));
  EXPECT_THAT(message("key = 'silk.speed'\ntimes = [0]\nvalues = [5]\nease = 'bounce'"), HasSubstr("linear"));
}

TEST(Keyframes, AnyOnAnyModeAreSavedAndReplayToTheHash) {
  expect_property("round trip", [] {
    const std::string mode = *rc::gen::element("silk"s, "swirl"s, "surface"s);
    const BoundMode bound(preset(mode));
    const Param::Info& row =
        bound.params().rows()[*rc::gen::inRange<std::size_t>(0, bound.params().rows().size())].info();
    RC_PRE(row.kind == Param::Kind::kNumber && !why_not_animated(row) && row.record < 0);
    Animation animation{.key = row.key, .ease = static_cast<Ease>(*rc::gen::inRange(0, 3))};
    for (int i = 0; i < 3; ++i) {
      const double share = *rc::gen::inRange(0, 100) / 100.0;
      animation.put({*rc::gen::inRange(0, 10) / 70.0, row.slider_min + (row.slider_max - row.slider_min) * share});
    }
    Player player(animated(mode, {animation}));
    player.run_to(6);
    const Take take = player.take(), read = parse_take(take_text(take), "a.toml");
    RC_ASSERT(read == take);
    Player again(read.last());
    again.run_to(6);
    RC_ASSERT(!replay_mismatch(again));
  });
}

TEST(Keyframes, GiveWayToAPlainSettingAndAreInACopiedCommand) {
  Scene scene = preset("silk");
  scene.animations = {{"silk.speed", {{0, 20.0}, {2.5, 90.0}}, Ease::kStep}};
  EXPECT_EQ(shortest_command(scene), "whorl silk --set silk.speed@0=20 --set silk.speed@2.5=90 --ease step");
  Source source{take_of(scene)};
  apply_overrides({.settings = {{"silk.speed", 70.0}}}, source);
  EXPECT_TRUE(source.take.last().scene.animations.empty());
  EXPECT_THAT(source.notes, testing::ElementsAre(HasSubstr("replaces its keyframes")));
}

TEST(Keyframes, TurnEveryAngleAsFarAsTheySay) {
  int angles = 0;
  for (const std::string& mode : mode_names()) {
    const BoundMode bound({.mode = mode});
    for (const Param& row : bound.params().rows()) {
      const Param::Info& info = row.info();
      // A height above the horizon is no turn.
      if (info.unit != "°" || info.key == "camera.pitch" || info.key == "land.sun") continue;
      const auto value = [&](double degrees) {
        return info.kind == Param::Kind::kVector ? Value(std::vector(3, degrees)) : Value(degrees);
      };
      const Animation turns = checked({info.key, {{0, value(-720)}, {2, value(3600)}}}, bound.params());
      EXPECT_EQ(turns.at(1, info), value(1440)) << info.key;
      ++angles;
    }
  }
  EXPECT_GT(angles, 5);
}

}  // namespace
}  // namespace whorl
