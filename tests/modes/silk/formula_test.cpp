#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

Scene typed(const std::string& x, const std::string& y, std::vector<Setting> more = {},
            const std::string& mode = "silk") {
  more.insert(more.begin(), {{mode == "silk" ? "silk.field" : "dye.flow", "formula"s},
                             {"formula.x", x},
                             {"formula.y", y},
                             {"particles.count", 500.0}});
  return scene_with(mode, more);
}

TEST(TypedField, TurnsAnticlockwiseOnTheScreenAndExportsInStageUnits) {
  // At a span of 4, a unit is 90 stage units, and the stage has y down.
  Player player(typed("-y", "x"));
  EXPECT_EQ(velocity_at(player, {640 + 90, 360, 0}), glm::vec3(0, -90, 0));
  EXPECT_EQ(velocity_at(player, {640, 360 - 180, 0}), glm::vec3(-180, 0, 0));
}

TEST(TypedField, FollowsTimeAndTheSliders) {
  Player player(
      typed("a + b t", "c", {{"formula.a", 2.0}, {"formula.b", 3.0}, {"formula.c", -1.0}, {"formula.rate", 0.5}}));
  player.run_to(120);
  EXPECT_NEAR(glm::distance(velocity_at(player, {9, 9, 0}), glm::vec3(5 * 90, 90, 0)), 0, 1e-3);
}

TEST(TypedField, AMistakeLeavesTheLastFieldRunning) {
  Player player(typed("y", "0"));
  const Take before = player.take();
  EXPECT_THAT(refusal([&] { player.set("formula.x", "y + (x"s); }), testing::HasSubstr("formula.x: at character 5"));
  EXPECT_EQ(player.take(), before);
}

TEST(LongTypedField, PendulumKeepsItsEnergyWithRk4) {
  Player player(typed("y", "-sin x", {{"particles.integrator", "rk4"s}, {"particles.lifetime", 0.0}}));
  const auto energy = [](const ParticleRecord& p) {
    const glm::dvec2 at = (glm::dvec2(p.position) - glm::dvec2(640, 360)) / 90.0;
    return at.y * at.y / 2 - std::cos(at.x);
  };
  const std::vector<ParticleRecord> before = particles_of(player);
  player.run_to(600);
  const std::vector<ParticleRecord> after = particles_of(player);
  int swinging = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    // Those in the middle well never leave the stage. Its range is 2.
    if (energy(before[i]) > 0.95 || std::abs(before[i].position.x - 640) > 280) continue;
    ++swinging;
    EXPECT_NEAR(energy(after[i]), energy(before[i]), 0.002);
  }
  EXPECT_GT(swinging, 40);
}

TEST(LongTypedField, GapsAndHugeValuesGiveNoNanAndNoStreak) {
  for (const std::string mode : {"silk", "dye"}) {
    for (const auto& [x, y] : {std::pair("1/0", "0"),
                               {"1/x", "1/y"},
                               {"-x/r^3", "-y/r^3"},
                               {"sqrt x", "ln y"},
                               {"1e300", "e^(x^3)"},
                               {"1e7 y", "tan(9x)"}}) {
      for (const bool repaired : {false, true}) {
        SCOPED_TRACE(mode + ": " + x);
        std::vector<Setting> more{{mode + ".split", repaired},
                                  {mode + ".compare", "repaired"s},
                                  {"probe.pinned", true},
                                  {"overlay.map", "divergence"s},
                                  {"overlay.arrows", true}};
        Player player(shrunk(typed(x, y, more, mode), 500));
        DrawList list;
        for (int tick = 0; tick < 12; ++tick) {
          player.step();
          player.describe(list, false);
          for (const View& view : list.views) {
            for (const Stroke& stroke : view.strokes) ASSERT_LE(glm::length(stroke.motion()), 1.3f * 48);
          }
        }
        for (const ParticleRecord& p : particles_of(player))
          ASSERT_TRUE(std::isfinite(glm::dot(p.position, p.velocity)));
        Readouts readouts;
        player.measure(readouts);
        for (const Readout& figure : readouts.figures)
          EXPECT_TRUE(std::isfinite(figure.value.value_or(0))) << figure.key;
        for (const std::span<const float> values : player.mode().contents().fields) {
          for (const float value : values) ASSERT_TRUE(std::isfinite(value));
        }
        player.describe(list);
        for (const Layer& layer : list.views[0].layers) {
          for (const PackedSprite& sprite : layer.sprites)
            ASSERT_TRUE(std::isfinite(sprite.position.x + sprite.position.y));
        }
      }
    }
  }
}

TEST(TypedField, ParticlesAndReadoutsLeaveAGapOut) {
  Player player(typed("x + 0 sqrt x", "y"));
  player.run_to(5);
  const std::vector<ParticleRecord> particles = particles_of(player);
  EXPECT_LT(std::ranges::count_if(particles, [](const ParticleRecord& p) { return p.position.x < 640; }), 5);
  EXPECT_NEAR(readout(player, "divergence_rms"), 2, 1e-3);
}

TEST(LongTypedField, RepairLeavesThePartWithNoDivergence) {
  const std::vector<Setting> beside{{"silk.split", true}, {"silk.compare", "repaired"s}};
  Player spiral(typed("x - y", "x + y", beside));
  EXPECT_NEAR(glm::distance(velocity_at(spiral, {640 + 180, 360 - 90, 0}, 1), glm::vec3(-90, -180, 0)), 0, 0.05);
  for (const std::string space : {"2d", "3d"}) {
    Player waves(typed("sin x + cos y", "sin y + cos x", beside));
    waves.set("silk.space", space);
    EXPECT_GT(readout(waves, "divergence_relative"), 0.5);
    EXPECT_LT(readout(waves, "divergence_relative", 1), space == "2d" ? 0.02 : 0.05);
    EXPECT_NEAR(readout(waves, "curl_mean", 1), readout(waves, "curl_mean"), 0.02);
  }
}

// Along a path dρ/dt = −ρ div v, so a source's even dye thins as e^(−2t).
TEST(LongTypedField, DyeThinsAtTheDivergence) {
  Player player(typed("x", "y",
                      {{"dye.start", "even"s},
                       {"dye.warm_up", 0.0},
                       {"dye.fade", 0.0},
                       {"source.kind", "none"s},
                       {"dye.resolution", 90.0}},
                      "dye"));
  player.run_to(30);
  const std::span<const float> row = player.mode().contents().fields.at(0);
  const float first = row[row.size() / 2];
  EXPECT_NEAR(first, std::exp(-1.0), 0.005);
}

TEST(TypedField, HasNumberedAxesWithYUp) {
  Player player(typed("y", "0"));
  DrawList list;
  player.describe(list);
  std::vector<glm::vec2> twos;
  for (const Label& label : list.views[0].labels) {
    if (label.text == "2") twos.emplace_back(label.position);
  }
  ASSERT_EQ(twos.size(), 2U);
  EXPECT_EQ(twos[0].x, 640 + 180);
  EXPECT_EQ(twos[1].y, 360 - 180);
}

}  // namespace
}  // namespace whorl
