// How Silk's strands live, move and are drawn.
#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <tuple>

#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

double clumping_after(int seconds, std::vector<Setting> settings, std::uint32_t seed = 1) {
  settings.insert(settings.begin(), {"particles.lifetime", 0.0});
  Player player(scene_with("silk/classic", settings, seed));
  player.run_to(seconds * 60);
  return readout(player, "clumping");
}

std::vector<Stroke> strokes_of(Player& player, int view = 0) {
  DrawList list;
  player.describe(list);
  return list.views[view].strokes;
}

/// The light that one tick lays on the stage.
double light_laid(Player& player) {
  double light = 0;
  for (const Stroke& stroke : strokes_of(player)) light += stroke.light() * glm::length(stroke.motion());
  return light;
}

template <typename A, typename B>
double correlation(const std::vector<ParticleRecord>& records, const A& a, const B& b) {
  double sa = 0, sb = 0, saa = 0, sbb = 0, sab = 0;
  for (const ParticleRecord& record : records) {
    const double x = a(record), y = b(record);
    sa += x, sb += y, saa += x * x, sbb += y * y, sab += x * y;
  }
  const auto n = static_cast<double>(records.size());
  return (n * sab - sa * sb) / std::sqrt((n * saa - sa * sa) * (n * sbb - sb * sb));
}

TEST(LongStrands, CurlKeepsThemEvenlySpreadAndChannelsDoNot) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    EXPECT_LT(clumping_after(60, {}, seed), 1.5);
    EXPECT_GT(clumping_after(20, {{"silk.field", "channels"s}}, seed), 20);
  }
}

TEST(LongStrands, EulerClumpsEvenOnCurlAndRk4DoesNot) {
  EXPECT_GT(clumping_after(60, {{"particles.integrator", "euler"s}}), 3);
  EXPECT_LT(clumping_after(60, {{"particles.integrator", "rk4"s}}), 1.5);
}

TEST(LongStrands, StayEvenInWindRoundObstaclesOverTilesAndIn3d) {
  EXPECT_LT(clumping_after(30, {{"silk.wind", std::vector{150.0, -60.0}}, {"obstacles.count", 1.0}}), 1.5);
  EXPECT_LT(clumping_after(30, {{"noise.tile", true}}), 1.5);
  EXPECT_LT(clumping_after(20, {{"silk.space", "3d"s}, {"noise.octaves", 2.0}}), 1.5);
  EXPECT_GT(clumping_after(20, {{"silk.space", "3d"s}, {"noise.octaves", 2.0}, {"silk.field", "channels"s}}), 10);
}

TEST(Strands, EachIntegratorTakesItsTextbookStep) {
  constexpr float kStep = 1.0f / 60;
  for (const std::string name : {"euler", "midpoint", "rk4"}) {
    Player player(scene_with("silk/classic", {{"particles.integrator", name},
                                              {"particles.count", 17.0},
                                              {"particles.lifetime", 0.0},
                                              {"silk.speed", 400.0}}));
    const std::vector<ParticleRecord> before = particles_of(player);
    player.step();
    const std::vector<ParticleRecord> after = particles_of(player);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const glm::vec3 start = before[i].position, k1 = velocity_at(player, start);
      const glm::vec3 k2 = velocity_at(player, start + k1 * (kStep / 2));
      const glm::vec3 k3 = velocity_at(player, start + k2 * (kStep / 2)), k4 = velocity_at(player, start + k3 * kStep);
      const glm::vec3 mean = name == "euler" ? k1 : name == "midpoint" ? k2 : (k1 + 2.0f * (k2 + k3) + k4) / 6.0f;
      EXPECT_LT(glm::distance(after[i].position, start + mean * kStep), 3e-4) << name;
    }
  }
}

TEST(Strands, AChangeOfCountOrFieldKeepsThem) {
  Player changed(scene_with("silk", {{"particles.count", 1000.0}})), untouched(changed.segment());
  for (const double count : {1001.0, 5000.0, 1000.0}) {
    changed.set("particles.count", count);
    changed.set("silk.field", "channels"s);
    changed.set("silk.field", "curl"s);
    changed.run_to(changed.tick() + 20);
  }
  untouched.run_to(changed.tick());
  EXPECT_EQ(changed.state_hash(), untouched.state_hash());
}

TEST(Strands, DoNotCrowdTheInletWhenTheirBoxShrinks) {
  Player player(scene_with("silk", {{"silk.wind", std::vector{200.0, 0.0}}}));
  player.set("noise.tile", true);
  player.run_to(10);
  EXPECT_LT(readout(player, "clumping"), 1.5);
}

TEST(Strands, AreBornAtASteadyRateAndLiveTheirMeanLifetime) {
  Player player(scene_with("silk", {{"particles.count", 6000.0}, {"particles.lifetime", 0.5}}));
  for (int tick = 1; tick <= 60; ++tick) {
    player.step();
    const auto born = std::ranges::count(particles_of(player), 0.0f, &ParticleRecord::age);
    ASSERT_NEAR(static_cast<double>(born), 6000.0 / 30, 70) << tick;
  }
}

TEST(Strands, LifetimeAndAgeDoNotFollowThePlaceOfBirth) {
  Player player(scene_with("silk", {{"particles.count", 100'000.0}}));
  const std::vector<ParticleRecord> records = particles_of(player);
  for (const int axis : {0, 1}) {
    const auto place = [axis](const ParticleRecord& record) { return record.position[axis]; };
    EXPECT_NEAR(correlation(records, place, [](const auto& record) { return record.lifetime; }), 0, 0.02);
    EXPECT_NEAR(correlation(records, place, [](const auto& record) { return record.age; }), 0, 0.02);
  }
}

TEST(Strands, LeaveNoStreakWhenTheyStartAgainOrComeBackIn) {
  const std::vector<Setting> hurried = {
      {"particles.count", 300.0}, {"particles.lifetime", 0.2}, {"silk.wind", std::vector{300.0, 0.0}}};
  Player flat(scene_with("silk", hurried)), solid(scene_with("silk/3d", hurried));
  DrawList list;
  std::size_t lines = 0;
  for (int tick = 0; tick < 60; ++tick) {
    flat.step();
    for (const Stroke& stroke : strokes_of(flat)) ASSERT_LT(glm::length(stroke.motion()), 20);
    solid.step();
    solid.describe(list);
    for (const PackedSprite& line : list.views[0].layers[0].sprites) ASSERT_LT(glm::length(line.motion()), 0.4);
    lines += list.views[0].layers[0].sprites.size();
  }
  EXPECT_GT(lines, 1000U);
}

TEST(Strands, EachStrokeBeginsWhereTheLastEnded) {
  Player player(scene_with("silk", {{"particles.count", 1.0}, {"particles.lifetime", 0.0}, {"noise.tile", true}}));
  for (int tick = 0; tick < 10; ++tick) {
    const glm::vec2 end = strokes_of(player).at(0).position;
    player.step();
    const Stroke next = strokes_of(player).at(0);
    ASSERT_LT(glm::distance(next.position - next.motion(), end), 0.01);
  }
}

TEST(Strands, LightThePictureAboutAsMuchWhateverTheirNumber) {
  Player player(scene_with("silk"));
  const double usual = light_laid(player);
  for (const double count : {4000.0, 100'000.0}) {
    player.set("particles.count", count);
    EXPECT_NEAR(light_laid(player) / usual, 1, 0.3) << count;
  }
}

TEST(Strands, ColourFollowsWhatItIsToldTo) {
  Player player(scene_with("silk", {{"particles.count", 500.0}}));
  const auto vorticity = [&](const ParticleRecord& record) {
    const auto at = [&](float dx, float dy) { return velocity_at(player, record.position + glm::vec3(dx, dy, 0)); };
    return at(1, 0).y - at(-1, 0).y - at(0, 1).x + at(0, -1).x;
  };
  const std::vector<std::pair<std::string, std::function<float(const ParticleRecord&)>>> cases = {
      {"speed", [](const ParticleRecord& record) { return glm::length(record.velocity); }},
      {"direction", [](const ParticleRecord& record) { return glm::normalize(record.velocity).x; }},
      {"age", [](const ParticleRecord& record) { return record.age / record.lifetime; }},
      {"vorticity", vorticity}};
  for (const auto& [name, expected] : cases) {
    player.set("strand.colour", name);
    std::vector<ParticleRecord> records = particles_of(player);
    std::vector<Stroke> strokes = strokes_of(player);
    std::erase_if(strokes, [](const Stroke& stroke) { return stroke.light() == 0; });
    const auto stroke_of = [&](const ParticleRecord& record) {
      return std::ranges::find(strokes, glm::vec2(record.position), &Stroke::position);
    };
    std::erase_if(records, [&](const ParticleRecord& record) { return stroke_of(record) == strokes.end(); });
    const auto hue = [&](const ParticleRecord& record) { return stroke_of(record)->light_hue_width >> 16 & 255; };
    EXPECT_GT(correlation(records, hue, expected), 0.9) << name;
  }
}

TEST(Strands, ASplitViewRunsEachSideAsItWouldRunAlone) {
  Player split(scene_with("silk/classic", {{"silk.split", true}})), curl(scene_with("silk/classic"));
  Player channels(scene_with("silk/classic", {{"silk.field", "channels"s}}));
  for (Player* player : {&split, &curl, &channels}) player->run_to(40);
  EXPECT_EQ(split.state_hash(), curl.state_hash());
  EXPECT_EQ(readout(split, "clumping", 1), readout(channels, "clumping"));
}

TEST(Strands, RepeatExactlyInALoop) {
  constexpr std::int64_t kLoop = 50;
  const auto drawn = [](Player& player) {
    std::vector<std::tuple<float, float, std::uint32_t>> marks;
    for (const Stroke& s : strokes_of(player)) marks.emplace_back(s.position.x, s.position.y, s.light_hue_width);
    std::ranges::sort(marks);
    return marks;
  };
  for (const double lifetime : {0.3, 2.0}) {
    const Scene scene = scene_with("silk", {{"particles.count", 501.0},
                                            {"particles.lifetime", lifetime},
                                            {"noise.evolve", 0.5},
                                            {"silk.wind", std::vector{200.0, 0.0}}});
    Player player(Segment{.scene = scene, .loop_ticks = kLoop});
    player.run_to(player.mode().loop_warm_up(kLoop).value_or(0));
    const auto first = drawn(player);
    player.run_to(player.tick() + kLoop / 2);
    EXPECT_NE(drawn(player), first);
    player.run_to(player.tick() + kLoop / 2);
    EXPECT_EQ(drawn(player), first) << lifetime;
  }
  EXPECT_FALSE(BoundMode(scene_with("silk", {{"particles.lifetime", 0.0}})).mode().loop_warm_up(kLoop));
}

}  // namespace
}  // namespace whorl
