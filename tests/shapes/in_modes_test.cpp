// Shapes as obstacles and as sources, in each mode that has them.
#include <gmock/gmock.h>

#include "formats/files.h"
#include "formats/png.h"
#include "scene/scene_file.h"
#include "shapes/shape_list.h"
#include "support/errors.h"
#include "support/every_machine.h"
#include "support/own_pictures.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;

Shape shape_of(ShapeKind kind, glm::vec2 centre, float size, float angle = 0) {
  ShapeList list;
  list.add({.recipe = {kind}, .centre = centre, .size = size, .angle = angle});
  list.load();
  return list.slots[0].placed().value();
}

std::vector<Setting> shape_settings(const std::string& kind, glm::vec2 centre, double size, double angle = 0) {
  return {{"shapes.0.kind", kind},
          {"shapes.0.centre", std::vector<double>{centre.x, centre.y}},
          {"shapes.0.size", size},
          {"shapes.0.angle", angle}};
}

Scene with(Scene scene, const std::vector<Setting>& more) {
  scene.settings.insert(scene.settings.end(), more.begin(), more.end());
  return scene;
}

const std::vector<std::pair<std::string, ShapeKind>> kKinds = {{"disc", ShapeKind::kDisc},
                                                               {"box", ShapeKind::kBox},
                                                               {"wing", ShapeKind::kWing},
                                                               {"text", ShapeKind::kText},
                                                               {"drawn", ShapeKind::kDrawn}};

TEST(Obstacle, CurlNoiseGoesRoundAnyKindWithNoDivergence) {
  for (const auto& [name, kind] : kKinds) {
    for (const std::uint32_t seed : {1, 2, 3}) {
      const double size = 170.0 * seed, angle = 25.0 * (seed - 1);
      Player player(shrunk(scene_with("silk/classic", shape_settings(name, {600, 340}, size, angle), seed), 50));
      EXPECT_LT(readout(player, "divergence_relative"), 0.02) << name << ' ' << seed;
      // Just outside the rim, the flow runs along it.
      const Shape shape = shape_of(kind, {600, 340}, static_cast<float>(size), static_cast<float>(angle));
      double through = 0, along = 0;
      for (int i = 0; i < 40; ++i) {
        glm::vec2 point = shape.centre + glm::vec2(std::cos(i), std::sin(i)) * shape.radius;
        for (int step = 0; step < 12; ++step) point -= shape.normal(point) * (shape.distance(point) - 0.05f);
        const glm::vec2 velocity = velocity_at(player, {point, 0});
        through += std::abs(glm::dot(velocity, shape.normal(point)));
        along += glm::length(velocity);
      }
      EXPECT_LT(through, 0.02 * along) << name << ' ' << seed;
    }
  }
}

TEST(LongObstacle, NoParticleStaysInside) {
  for (const std::string source : {"silk/classic", "silk/fluid", "smoke", "swirl", "dye/sparks"}) {
    for (const auto& [name, kind] : kKinds) {
      const glm::vec2 centre(420, 430);
      Player player(shrunk(scene_with(source, shape_settings(name, centre, 420, 20))));
      player.run_to(90);
      const Shape shape = shape_of(kind, centre, 420, 20);
      const std::vector<ParticleRecord> before = particles_of(player);
      player.run_to(95);
      const std::vector<ParticleRecord> after = particles_of(player);
      int stayed = 0;
      for (std::size_t i = 0; i < before.size(); ++i)
        stayed += shape.contains(before[i].position, -0.5f) && shape.contains(after[i].position, -0.5f) ? 1 : 0;
      EXPECT_EQ(stayed, 0) << source << ' ' << name;
    }
  }
}

TEST(Obstacle, DiscGivesTheFlowOfAReleasedOne) {
  for (const std::string source : {"silk", "silk/fluid", "smoke", "dye"}) {
    const Scene scene = shrunk(
        scene_with(source, source == "smoke" ? std::vector<Setting>{{"smoke.warm_up", 1.0}} : std::vector<Setting>{}),
        300);
    Player stone(with(scene, {{"obstacles.0.centre", "300,560"s}, {"obstacles.0.radius", 70.0}})),
        disc(with(scene, shape_settings("disc", {300, 560}, 140))), none(scene);
    for (Player* player : {&stone, &disc, &none}) player->run_to(10);
    EXPECT_EQ(disc.state_hash(), stone.state_hash()) << source;
    EXPECT_NE(disc.state_hash(), none.state_hash()) << source;
  }
}

TEST(LongObstacle, FluidIsTurnedDownByAWingAndShedsFromABox) {
  Player wing(scene_with("silk/wing", {{"streaks.on", false}, {"shapes.0.angle", 8.0}}));
  wing.run_to(240);
  EXPECT_LT(readout(wing, "divergence_grid"), 0.01);
  // Lift: faster over it than under it, and a downwash behind.
  EXPECT_GT(velocity_at(wing, {380, 270, 0}).x, 1.15 * velocity_at(wing, {380, 410, 0}).x);
  float downwash = 0;
  for (; wing.tick() < 360; wing.step()) downwash += velocity_at(wing, {660, 310, 0}).y / 120;
  EXPECT_GT(downwash, 3);

  // A square cylinder at Re = 100 has a Strouhal number of about 0.145 in open water (Sohankar and others 1998).
  Player box(with(
      scene_with("silk/cylinder",
                 {{"streaks.on", false}, {"particles.count", 0.0}, {"obstacles.count", 0.0}, {"shapes.0.aspect", 1.0}}),
      shape_settings("box", {270, 360}, 90)));
  box.run_to(25 * kTicksPerSecond);
  EXPECT_NEAR(readout(box, "strouhal_number"), 0.155, 0.02);
}

TEST(Obstacle, SmokePartsBeforeIt) {
  Player player(with(
      scene_with(
          "smoke",
          {{"smoke.turbulence", "none"s}, {"smoke.warm_up", 0.0}, {"particles.count", 10.0}, {"air.wind", "2,0"s}}),
      shape_settings("box", {640, 360}, 300)));
  EXPECT_LT(velocity_at(player, {480, 320, 0}).y, -0.5);
  EXPECT_GT(velocity_at(player, {480, 400, 0}).y, 0.5);
  EXPECT_LT(velocity_at(player, {487, 360, 0}).x, 0.3 * velocity_at(player, {100, 360, 0}).x);
}

/// The share of a mode's source particles that stand in the words of a logo preset.
double share_in_place(Player& player) {
  static const Shape words = shape_of(ShapeKind::kText, {640, 360}, 600);
  std::vector<ParticleRecord> all = particles_of(player);
  // Smoke's emitter has as many puffs again, and its pointer some more.
  if (player.bound().name() == "smoke") all = std::vector(all.begin() + 400, all.begin() + 800);
  return static_cast<double>(
             std::ranges::count_if(all, [](const ParticleRecord& one) { return words.contains(one.position, 3); })) /
         static_cast<double>(all.size());
}

TEST(Source, HoldsThenGoesAndFormsAgain) {
  for (const std::string source : {"silk/logo", "smoke/logo", "swirl/logo"}) {
    Player player(shrunk(
        scene_with(source, {{"shapes.0.hold", 0.5}, {"shapes.0.dissolve", 1.0}, {"shapes.0.repeat", 6.0}}), 400));
    player.run_to(29);
    EXPECT_EQ(share_in_place(player), 1) << source;
    player.run_to(source == "swirl/logo" ? 100 : 220);
    EXPECT_LT(share_in_place(player), 0.5) << source;
    player.run_to(365);
    EXPECT_EQ(share_in_place(player), 1) << source;
  }
}

TEST(Source, DragTearsOnlyWhatItCrosses) {
  Player player(shrunk(scene_with("silk/logo", {{"shapes.0.hold", 60.0}}), 400));
  const std::vector<ParticleRecord> before = particles_of(player);
  drag(player, {420, 200}, {420, 520}, 10);
  const std::vector<ParticleRecord> after = particles_of(player);
  int torn = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (after[i].position == before[i].position) continue;
    ++torn;
    EXPECT_NEAR(before[i].position.x, 420, 40);
  }
  EXPECT_GT(torn, 20);
}

TEST(Source, WithNoHoldGivesForEver) {
  Player player(shrunk(
      scene_with("silk", {{"shapes.0.role", "source"s}, {"shapes.0.hold", 0.0}, {"particles.lifetime", 0.5}}), 200));
  player.run_to(200);
  const Shape disc{{640, 360}, 150};
  int young = 0;
  for (const ParticleRecord& strand : particles_of(player)) {
    EXPECT_GT(glm::length(strand.velocity), 0);
    if (strand.age > 0.04f) continue;
    ++young;
    EXPECT_TRUE(disc.contains(strand.position, 25));
  }
  EXPECT_GT(young, 8);
}

class ShapesInMode : public testing::TestWithParam<std::string> {
 protected:
  /// A picture as a source and a turned wing, with a drag and changes of every kind on the way.
  Player play() {
    Player player(shrunk(scene_with(GetParam(), {{"shapes.0.file", picture_.string()},
                                                 {"shapes.0.hold", 0.05},
                                                 {"shapes.0.dissolve", 0.1},
                                                 {"shapes.1.kind", "wing"s},
                                                 {"shapes.1.angle", 30.0}}),
                         200));
    drag(player, {400, 300}, {700, 400}, 8);
    for (const Setting& change : std::vector<Setting>{{"shapes.1.kind", "text"s},
                                                      {"shapes.1.font", font_.string()},
                                                      {"shapes.1.text", "שלום"s},
                                                      {"shapes.2.file", picture_.string()},
                                                      {"shapes.2.kind", "picture"s},
                                                      {"shapes.0.centre", "500,300"s},
                                                      {"shapes.1.text", "سلام"s},
                                                      {"shapes.count", 2.0}}) {
      player.set(change.key, change.value);
      player.run_to(player.tick() + 2);
    }
    return player;
  }

  TempFolder folder_;
  std::filesystem::path picture_ = folder_.write("logo.jpg", jpeg_of(three_squares({0xffffff}, 255))),
                        font_ = folder_.write("brand.ttf", read_file(kOtherFont));
};
INSTANTIATE_TEST_SUITE_P(, ShapesInMode, testing::Values("silk/logo", "smoke/logo", "swirl/logo", "dye/logo"),
                         test_name);

TEST_P(ShapesInMode, GiveTheSameBitsOnEveryMachine) {
  expect_same_on_every_machine([&] { return play().state_hash(); });
}

TEST_P(ShapesInMode, TravelInATakeAsFiguresAndNeverAsAFont) {
  const Take played = play().take();
  const std::string text = take_text(played);
  EXPECT_THAT(text, testing::Not(testing::AnyOf(testing::HasSubstr("brand.ttf"), testing::HasSubstr("logo.jpg"))));
  EXPECT_THAT(text, testing::HasSubstr("سلام"));
  const TempFolder elsewhere;
  const Take opened = parse_take(text, "take.toml", {elsewhere.path()});
  Player again(opened.last());
  again.run_to(played.last().ticks.value());
  again.settle();
  EXPECT_EQ(again.state_hash(), played.last().hash);
  // It saves again as it is.
  EXPECT_EQ(parse_take(take_text(opened), "again.toml", {elsewhere.path()}).last().changes.size(),
            opened.last().changes.size());
}

TEST(Face, IsOfferedOnlyWhereThereIsAChoice) {
  const auto offered = [](const std::string& font) {
    return BoundMode(scene_with("silk/logo", {{"shapes.0.font", font}})).params().at("shapes.0.face").shown();
  };
  EXPECT_TRUE(offered(kVariableFont));
  EXPECT_FALSE(offered(kOtherFont));
  EXPECT_FALSE(offered(""));
}

TEST(Face, ThatChangesEndsTheUseOfASavedMask) {
  const Recipe thin{.kind = ShapeKind::kText, .text = "I", .font = FileRef::on_disk(kVariableFont), .face = "Thin"};
  const auto width = [](const Recipe& recipe) { return make_figure(recipe).figure->half.x; };
  for (const FigureDetail detail : {FigureDetail::kWhole, FigureDetail::kEditable}) {
    Recipe saved = portable_recipe(thin, detail, 1);
    EXPECT_TRUE(has_ready_picture(saved));
    EXPECT_EQ(width(saved), width(thin));
    saved.face = "Black";
    EXPECT_FALSE(has_ready_picture(saved));
    EXPECT_GT(width(saved), 3 * width(thin));
  }
}

TEST_P(ShapesInMode, WrongFileIsRefusedAndTheSceneRunsOn) {
  Player player(shrunk(preset(GetParam()), 100)), untouched(shrunk(preset(GetParam()), 100));
  const auto cause = [&](const char* key, const std::filesystem::path& file) {
    return refusal([&] { player.set(key, file.string()); });
  };
  using testing::ContainsRegex;
  EXPECT_THAT(cause("shapes.0.file", folder_.write("clear.png", encode_png(Image({8, 8})))),
              ContainsRegex("shapes.0.file: .*clear.png: .*nothing in this picture"));
  EXPECT_THAT(cause("shapes.0.file", folder_ / "gone.png"), ContainsRegex("shapes.0.file: .*gone.png"));
  EXPECT_THAT(cause("shapes.0.font", folder_.write("broken.ttf", "no font")),
              ContainsRegex("shapes.0.font: .*broken.ttf: .*TrueType"));
  for (Player* each : {&player, &untouched}) each->run_to(3);
  EXPECT_EQ(player.state_hash(), untouched.state_hash());
}

}  // namespace
}  // namespace whorl
