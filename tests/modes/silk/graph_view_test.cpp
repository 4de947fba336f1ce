// Zooming and panning a flat formula, and taking it along to another mode.
#include "flows/graph_view.h"

#include <gmock/gmock.h>

#include "scene/shared_formula.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

constexpr glm::vec2 kGraphStage(1280, 720);

glm::dvec2 graph_point_at(const Player& player, glm::vec2 place) {
  return player.mode().graph().value().own_point({place, 0});
}

/// Takes the graph's point at `from` to `to`.
void move_view(Player& player, glm::vec2 from, glm::vec2 to, double zoom) {
  for (const auto& [key, value] :
       view_holding(player.bound().params(), kGraphStage, graph_point_at(player, from), to, zoom))
    player.set(key, value);
}

/// Nothing moves but the view.
Scene still_graph(const std::string& mode, std::vector<Setting> more = {}) {
  more.insert(more.begin(), {{mode == "silk" ? "silk.field" : "dye.flow", "formula"s},
                             {"formula.x", "1e-6"s},
                             {"formula.y", "0"s},
                             {"particles.count", 4000.0},
                             {"particles.lifetime", 600.0}});
  return warmed_for(0, shrunk(scene_with(mode, more), 4000));
}

std::optional<Action> view_reset_of(const Player& player) {
  const std::vector<Action> actions = player.mode().guide().actions;
  const auto found = std::ranges::find(actions, "Reset the view", &Action::label);
  return found == actions.end() ? std::nullopt : std::optional(*found);
}

TEST(GraphView, KeepsThePointUnderTheMouseAndRoundsItsValues) {
  Player player(still_graph("silk"));
  // At a span of 4, a unit is 90 stage units, so the mouse is on (2, 1).
  move_view(player, {820, 270}, {820, 270}, 2);
  EXPECT_EQ(value_text(player.bound().params().at("formula.span").get()), "2");
  EXPECT_EQ(value_text(player.bound().params().at("formula.centre").get()), "1,0.5,0");
  move_view(player, {820, 270}, {333, 601}, 1);
  for (const double zoom : {1.15, 1.003, 0.31, 77.0}) {
    move_view(player, {333, 601}, {333, 601}, zoom);
    const glm::dvec2 landed = player.mode().graph().value().world_point({2, 1, 0});
    EXPECT_LT(glm::distance(landed, {333, 601}), zoom > 2 ? 20 : 0.3) << zoom;
  }
}

TEST(GraphView, StopsAtItsLimitsWithEveryParticleFinite) {
  for (const char* mode : {"silk", "dye"}) {
    Player player(still_graph(mode, {{"formula.x", "1/x"s}, {"formula.y", "x y"s}, {"particles.count", 200.0}}));
    for (const double zoom : {1e30, double{INFINITY}, 1e-30, 0.0, 1e30, 1e30}) {
      move_view(player, {1200, 50}, {1200, 50}, zoom);
      player.step();
      for (const ParticleRecord& particle : particles_of(player))
        ASSERT_TRUE(std::isfinite(particle.position.x + particle.position.y)) << mode << zoom;
    }
    // A float's steps about the centre are still less than a stage unit.
    const Graph graph = player.mode().graph().value();
    EXPECT_LT(glm::length(graph.own_middle) * 0x1p-23 * graph.scale, 1) << mode;
  }
}

TEST(GraphView, CarriesParticlesWithTheGraphAndKeepsThemEven) {
  for (const char* mode : {"silk", "dye"}) {
    for (const double zoom : {1.0, 2.0, 0.5}) {
      Player player(still_graph(mode));
      const std::vector<ParticleRecord> before = particles_of(player);
      move_view(player, {640, 360}, {800, 360}, zoom);
      player.step();
      const std::vector<ParticleRecord> after = particles_of(player);
      double carried = 0;
      for (std::size_t i = 0; i < before.size(); ++i) {
        const glm::vec2 expected = (glm::vec2(before[i].position) - kGraphStage / 2.0f) * static_cast<float>(zoom);
        carried += glm::distance(glm::vec2(after[i].position), expected + glm::vec2(800, 360)) < 0.2f ? 1 : 0;
      }
      // The pan loses an eighth of the stage. Either zoom leaves a quarter in common.
      EXPECT_NEAR(carried / 4000, zoom == 1 ? 0.875 : 0.25, 0.03) << mode << zoom;
      EXPECT_NEAR(readout(player, "clumping"), 1, 0.35) << mode << zoom;
    }
  }
}

TEST(GraphView, CarriesDye) {
  Player player(still_graph("dye", {{"dye.start", "even"s}, {"dye.fade", 0.0}, {"source.kind", "none"s}}));
  move_view(player, {0, 0}, {0, 0}, 0.5);
  player.step();
  // Each row of 80 cells has its density, and then its hue, which ran from 0 to 1 across the stage.
  const Contents contents = player.mode().contents();
  EXPECT_NEAR(contents.fields[20][30], 1, 1e-3);
  EXPECT_NEAR(contents.fields[21][30], 61.0 / 80, 1e-3);
  EXPECT_NEAR(contents.fields[20][50], 0, 1e-3);
  EXPECT_NEAR(contents.fields[60][30], 0, 1e-3);
}

TEST(GraphView, OffersTheWayBackOnlyOnceItHasMoved) {
  for (const char* mode : {"silk", "dye"}) {
    Player player(still_graph(mode, {{"formula.span", 2.7}, {"formula.centre", "0.3,-1,0"s}}));
    const Scene first = player.bound().scene();
    EXPECT_FALSE(view_reset_of(player));
    move_view(player, {100, 100}, {300, 200}, 1);
    move_view(player, {100, 100}, {100, 100}, 3);
    const Action reset = view_reset_of(player).value();
    for (const auto& [key, value] : reset.settings) player.set(key, value);
    EXPECT_EQ(player.bound().scene(), first);
    EXPECT_FALSE(view_reset_of(player));
  }
}

TEST(SharedFormula, GivesTheOtherModeTheSameFieldAndComesBack) {
  Scene silk = scene_with("silk/dipole", {{"formula.stream", "a x y"s}, {"formula.centre", "1,2,0"s}});
  silk.animations.push_back({"formula.a", {{0, 2.0}, {1, 3.0}}});
  const Scene dye = with_formula_of(silk, preset("dye/ink")).value();
  Player in_silk(shrunk(silk)), in_dye(warmed_for(0, shrunk(dye)));
  for (Player* player : {&in_silk, &in_dye}) player->run_to(20);
  EXPECT_EQ(velocity_at(in_dye, {700, 300, 0}), velocity_at(in_silk, {700, 300, 0}));
  // Its own dye has not stirred the field, and there is some.
  EXPECT_GT(std::ranges::count_if(in_dye.mode().contents().fields, [](auto row) { return std::ranges::max(row) > 0; }),
            0);
  EXPECT_EQ(with_formula_of(dye, silk), std::nullopt);

  Scene edited = dye, expected = silk;
  for (Scene* scene : {&edited, &expected}) scene->settings.push_back({"formula.stream", "r"s});
  EXPECT_EQ(with_formula_of(edited, silk).value().settings, completed(expected).settings);
}

TEST(SharedFormula, KeepsWhatWasTuned) {
  const Scene tuned = scene_with("dye", {{"dye.fade", 0.77}, {"render.palette", "gold"s}});
  const Scene dye = with_formula_of(preset("silk/source"), tuned).value();
  for (const Setting& change : changes_between(completed(tuned), dye))
    EXPECT_TRUE(change.key == "dye.flow" || change.key.starts_with("formula.")) << change.key;
  EXPECT_EQ(with_formula_of(dye, scene_with("silk/lorenz", {{"formula.z", "x y"s}})), std::nullopt);
  EXPECT_EQ(with_formula_of(preset("silk/lorenz"), preset("dye")), std::nullopt);
  EXPECT_EQ(with_formula_of(preset("silk"), preset("dye")), std::nullopt);
  EXPECT_EQ(with_formula_of(dye, preset("smoke")), std::nullopt);
}

}  // namespace
}  // namespace whorl
