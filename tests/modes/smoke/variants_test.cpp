// The behaviour that defines each gesture, kind of turbulence and preset.
#include <map>

#include "modes/smoke/smoke_run.h"
#include "support/every_machine.h"

namespace whorl::smoke {
namespace {

Player thinned(std::string_view name, std::vector<Setting> settings = {}) {
  settings.push_back({"particles.count", 1500.0});
  settings.push_back({"streaks.on", false});
  return Player(scene_with(name, settings));
}

std::vector<double> vector_at(Player& player, std::string_view key) {
  return std::get<std::vector<double>>(player.bound().params().at(key).get());
}

/// Runs on, and gives each vortex as it was first seen, with the tick of that.
std::vector<std::pair<std::int64_t, VortexRecord>> births_until(Player& player, std::int64_t end) {
  std::vector<std::pair<std::int64_t, VortexRecord>> births;
  std::uint32_t newest = vortices_of(player).empty() ? 0 : vortices_of(player).back().id;
  while (player.tick() < end) {
    player.step();
    for (const VortexRecord& vortex : vortices_of(player)) {
      if (vortex.id > newest) births.emplace_back(player.tick(), vortex);
      newest = std::max(newest, vortex.id);
    }
  }
  return births;
}

TEST(SmokePointer, ADragShedsOppositePairsThatBlowAlongIt) {
  Player player = cold({{"vortex.count", 0.0}, {"drag.radius", 30.0}});
  drag(player, {300, 200}, {900, 200}, 60, false);
  EXPECT_TRUE(vortices_of(player).empty());
  drag(player, {300, 200}, {900, 200}, 60);
  const std::vector<VortexRecord> shed = vortices_of(player);
  ASSERT_EQ(shed.size(), 16U);
  for (std::size_t i = 0; i < shed.size(); i += 2) {
    EXPECT_EQ(shed[i].speed, -shed[i + 1].speed);
    EXPECT_NEAR(shed[i].position.y + shed[i + 1].position.y, 400, 1e-3);
  }
  EXPECT_GT(velocity_at(player, {600, 200, 0}).x, 100);
  player.point({.position = {900, 200}});
  player.run_to(player.tick() + 180);
  EXPECT_TRUE(vortices_of(player).empty()) << "letting go of a drag is not a click";
}

TEST(SmokePointer, AClickThrowsTheSmokeOutward) {
  const std::vector<Setting> still_fog = {
      {"vortex.count", 0.0},     {"emitters.0.position", pair_of(0.3, 0.3)}, {"emitters.0.size", pair_of(1, 1)},
      {"emitters.0.speed", 0.0}, {"emitters.0.speed_spread", 0.0},           {"emitters.0.side_spread", 0.0}};
  Player player = cold(still_fog);
  const glm::vec3 centre(640, 360, 0);
  click(player, centre);
  player.run_to(8);
  int near = 0;
  for (const ParticleRecord& puff : particles_of(player)) {
    const float distance = glm::distance(puff.position, centre);
    if (distance < 20 || distance > 80 || puff.age < 0.2) continue;
    ++near;
    EXPECT_GT(glm::dot(puff.velocity, puff.position - centre), 0);
  }
  EXPECT_GT(near, 4);
}

TEST(SmokePointer, CarriesEmittersEddiesAndObstacles) {
  Player player = cold({{"vortex.count", 0.0}, {"obstacles.0.centre", pair_of(800, 200)}, {"eddies.0.speed", 0.01}});
  const auto carry = [&](glm::vec2 from, glm::vec2 to) {
    drag(player, from, to, 4);
    player.point({.position = to});
    player.step();
  };
  carry({820, 210}, {920, 410});
  EXPECT_EQ(vector_at(player, "obstacles.0.centre"), (std::vector<double>{900, 400}));
  carry({640, 360}, {600, 100});
  ASSERT_EQ(vortices_of(player).size(), 1U);
  EXPECT_EQ(vortices_of(player)[0].position, glm::vec3(600, 100, 0));
  // The emitter stands off the stage, so its handle is at the edge.
  carry({20, 360}, {404, 180});
  EXPECT_NEAR(vector_at(player, "emitters.0.position")[0], 0.2, 1e-6);
  EXPECT_NEAR(vector_at(player, "emitters.0.position")[1], 0.25, 1e-6);
}

TEST(SmokeAir, PuffsReachTheTerminalVelocityOfWindAndGravity) {
  Player player =
      cold({{"smoke.turbulence", "none"s}, {"puff.damping", 0.9}, {"air.wind", pair_of(2, 0)}, {"air.gravity", 0.1}});
  player.run_to(150);
  EXPECT_TRUE(vortices_of(player).empty());
  for (const ParticleRecord& puff : particles_of(player)) {
    if (puff.age > 2) {
      ASSERT_LT(glm::distance(puff.velocity, {120, 60 * 0.1 / (1 - 0.9), 0}), 0.01);
    }
  }
}

TEST(SmokeAir, PuffsTakeUpAVortexsSpin) {
  Player player =
      cold({{"vortex.count", 0.0}, {"vortex.spin_blend", 1.0}, {"eddies.0.speed", 0.004}, {"eddies.0.scale", 1e6}});
  player.run_to(30);
  const std::vector<ParticleRecord> before = particles_of(player);
  player.step();
  const std::vector<ParticleRecord> after = particles_of(player);
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i].age > 0.5) {
      ASSERT_NEAR(after[i].angle - before[i].angle, 0.004, 1e-5);
    }
  }
}

TEST(SmokeTurbulence, EveryKindWhirlsAStraightJetAndCountsItsWork) {
  for (const std::string kind : {"none", "vortices", "embedded", "grid", "noise", "fluid"}) {
    Player player = cold({{"smoke.turbulence", kind},
                          {"fluid.resolution", 32.0},
                          {"emitters.0.position", pair_of(0.1, 0.5)},
                          {"emitters.0.size", pair_of(0, 0)},
                          {"emitters.0.side_spread", 0.0}});
    player.run_to(200);
    const double astray = mean_over_puffs(player, [](const auto& puff) { return std::abs(puff.position.y - 360); });
    EXPECT_EQ(astray > 5, kind != "none") << kind << " strays by " << astray;
    EXPECT_EQ(readout(player, "vortex_blends") > 0, kind == "vortices" || kind == "embedded") << kind;
    EXPECT_EQ(readout(player, "grid_cells") > 0, kind == "grid" || kind == "fluid") << kind;
    EXPECT_EQ(readout(player, "field_lookups") > 0, kind == "grid" || kind == "fluid" || kind == "noise") << kind;
  }
}

TEST(SmokeTurbulence, EmbeddedVorticesBelongToTheirPuffsAlone) {
  // Puffs born at the same place and time can only part if they carry different vortices.
  const auto parting = [](double sheets) {
    Player player = cold({{"smoke.turbulence", "embedded"s},
                          {"embedded.sheets", sheets},
                          {"particles.count", 3000.0},
                          {"emitters.0.size", pair_of(0, 0)},
                          {"emitters.0.speed_spread", 0.0},
                          {"emitters.0.side_spread", 0.0}});
    player.run_to(61);
    EXPECT_EQ(velocity_at(player, {1200, 100, 0}), glm::vec3(0));
    std::map<float, glm::vec3> first_of_age;
    return mean_over_puffs(player, [&](const ParticleRecord& puff) {
      return puff.age > 1 ? 0
                          : glm::distance(first_of_age.emplace(puff.age, puff.position).first->second, puff.position);
    });
  };
  EXPECT_GT(parting(4), 4 * parting(1));
}

TEST(SmokeTurbulence, TheGridSpreadsAndDampsAPush) {
  Player player = cold({{"smoke.turbulence", "grid"s},
                        {"smoke.hold", 1.0},
                        {"emitters.count", 0.0},
                        {"grid.spread", 1.0},
                        {"grid.damping", 0.99},
                        {"drag.strength", 0.0},
                        {"drag.radius", 30.0}});
  // Too short to shed a pair, and too slow to carry itself far.
  drag(player, {640, 360}, {641, 360}, 10);
  const auto total = [&] {
    double sum = 0;
    for (int y = 8; y < 720; y += 16) {
      for (int x = 280; x < 1000; x += 16) sum += velocity_at(player, {x, y, 0}).x;
    }
    return sum;
  };
  const double pushed = total();
  const float beside = velocity_at(player, {640, 480, 0}).x;
  player.run_to(player.tick() + 50);
  EXPECT_NEAR(total() / pushed, std::pow(0.99, 50), 0.02);
  EXPECT_GT(velocity_at(player, {640, 480, 0}).x, 5 * beside);
}

TEST(SmokeTurbulence, NoiseIsAForceOfTheStatedStrengthThatChangesWithTime) {
  for (const std::string space : {"2d", "3d"}) {
    // A puff that loses half its speed in a tick settles at twice the force.
    Player player = cold({{"smoke.turbulence", "noise"s},
                          {"noise.force", 0.1},
                          {"smoke.space", space},
                          {"puff.damping", 0.5},
                          {"particles.count", 0.0}});
    // In 3D a unit of the world is half the stage's height.
    const float unit = space == "3d" ? 360 : 1;
    glm::vec3 squares(0);
    for (int i = 0; i < 1000; ++i) {
      const glm::vec3 force = velocity_at(player, glm::vec3(i % 37, i / 37, i % 7) * 97.3f / unit) * unit / 120.0f;
      squares += force * force / 1000.0f;
    }
    EXPECT_NEAR(std::sqrt(squares.x), 0.1, 0.015);
    EXPECT_NEAR(std::sqrt(squares.z), space == "3d" ? 0.1 : 0, 0.015);
    const glm::vec3 before = velocity_at(player, {0.3, 0.2, 0.1});
    player.run_to(120);
    EXPECT_GT(glm::distance(velocity_at(player, {0.3, 0.2, 0.1}), before), 0.3 / unit);
  }
}

TEST(SmokeTurbulence, TheFluidIsIncompressibleWhereTheGridIsNot) {
  const auto run = [](const std::string& kind) {
    Player player = cold({{"smoke.turbulence", kind},
                          {"fluid.resolution", 32.0},
                          {"fluid.detail", 0.0},
                          {"emitters.0.position", pair_of(0.3, 0.5)}});
    player.run_to(120);
    return player;
  };
  Player fluid = run("fluid");
  Player grid = run("grid");
  EXPECT_LT(readout(fluid, "divergence_relative"), 0.02);
  EXPECT_GT(readout(grid, "divergence_relative"), 0.1);

  // The detail follows the flow's own speed.
  const glm::vec3 in_jet(420, 360, 0);
  const glm::vec3 far_off(1250, 30, 0);
  const std::array plain = {velocity_at(fluid, in_jet), velocity_at(fluid, far_off)};
  fluid.set("fluid.detail", 0.5);
  EXPECT_GT(glm::distance(velocity_at(fluid, in_jet), plain[0]), 0.05 * glm::length(plain[0]));
  EXPECT_LT(glm::distance(velocity_at(fluid, far_off), plain[1]), 2 * glm::length(plain[1]));
}

TEST(SmokeTurbulence, GivesTheSameBitsOnEveryMachine) {
  for (const std::string kind : {"vortices", "embedded", "grid", "noise", "fluid"}) {
    expect_same_on_every_machine([&] {
      Player player = cold({{"smoke.turbulence", kind}, {"particles.count", 2049.0}, {"fluid.resolution", 16.0}});
      drag(player, {100, 300}, {400, 400}, 10);
      return player.state_hash();
    });
  }
}

TEST(SmokePresets, TheEddyCatchesWhatPasses) {
  const auto caught = [](Player player) {
    const std::vector<double> centre = vector_at(player, "eddies.0.centre");
    return mean_over_puffs(player, [&](const auto& puff) {
      return glm::distance(puff.position, {centre[0], centre[1], 0}) < 110;
    });
  };
  EXPECT_GT(caught(thinned("smoke/eddy")), 4 * caught(thinned("smoke/eddy", {{"smoke.turbulence", "none"s}})));
  Player player = thinned("smoke/eddy");
  const VortexRecord before = vortices_of(player).at(0);
  player.run_to(100);
  EXPECT_EQ(vortices_of(player).at(0).position, before.position);
}

TEST(SmokePresets, TheStreetIsShedFromEachSideInTurnAtTheStrouhalRate) {
  Player player =
      thinned("smoke/street", {{"wake.strouhal", 0.2}, {"obstacles.0.radius", 48.0}, {"air.wind", pair_of(2.4, 0)}});
  const auto births = births_until(player, 900);
  ASSERT_GE(births.size(), 8U);
  for (std::size_t i = 1; i < births.size(); ++i) {
    const auto& [tick, vortex] = births[i];
    // Half a period of D / (St · U).
    EXPECT_NEAR(static_cast<double>(tick - births[i - 1].first), 96 / (0.2 * 2.4) / 2, 1);
    EXPECT_LT(vortex.speed * births[i - 1].second.speed, 0);
    EXPECT_EQ(vortex.position.y<360, vortex.speed> 0) << "the upper row turns clockwise";
    EXPECT_GT(vortex.position.x, vector_at(player, "obstacles.0.centre")[0]);
  }
}

TEST(SmokePresets, TheWakesBodyFollowsThePointerAndShedsBehindIt) {
  Player player = thinned("smoke/wake", {{"air.wind", pair_of(0, 0)}});
  drag(player, {200, 400}, {200, 400}, 400, false);
  EXPECT_FALSE(player.mode().in_flow({200, 400, 0}));
  EXPECT_TRUE(vortices_of(player).empty());
  drag(player, {200, 400}, {1000, 400}, 120, false);
  ASSERT_GE(vortices_of(player).size(), 4U);
  for (const VortexRecord& vortex : vortices_of(player)) {
    EXPECT_NEAR(vortex.position.x, 580, 400);
    EXPECT_NEAR(vortex.position.y, 400, 100);
  }
}

TEST(SmokePresets, TheImpactRaisesDustThatRollsOutAboveTheGround) {
  Player player = thinned("smoke/impact");
  const double floor = 720 * (1 - std::get<double>(player.bound().params().at("air.floor").get()));
  const auto height = [&](const ParticleRecord& puff) { return floor - puff.position.y; };
  player.run_to(40);
  EXPECT_TRUE(vortices_of(player).empty());
  const double before = mean_over_puffs(player, height);
  player.run_to(140);
  EXPECT_GT(mean_over_puffs(player, height), 2 * before);
  EXPECT_EQ(mean_over_puffs(player, [&](const auto& puff) { return height(puff) < -1e-3; }), 0);
  for (const float side : {-1.0f, 1.0f}) {
    EXPECT_TRUE(std::ranges::any_of(vortices_of(player), [&](const VortexRecord& vortex) {
      return side * (vortex.position.x - 640) > 200 && vortex.position.y > floor - 180 && side * vortex.speed < 0;
    }));
  }
}

TEST(SmokePresets, TheExplosionWhirlsTheSmokeThatWasThere) {
  // Only a vortex can turn these puffs.
  Player player = thinned("smoke/explosion", {{"vortex.count", 0.0}, {"blast.smoke", 0.0}, {"puff.spin", 0.0}});
  const auto shares_turning = [&](std::int64_t tick) {
    player.run_to(tick);
    const std::vector<ParticleRecord> before = particles_of(player);
    player.step();
    const std::vector<ParticleRecord> after = particles_of(player);
    std::array<double, 2> each_way{};
    for (std::size_t i = 0; i < after.size(); ++i) {
      const float turn = after[i].angle - before[i].angle;
      if (after[i].age > 2 && std::abs(turn) > 0.01) each_way[turn > 0] += 1.0 / static_cast<double>(after.size());
    }
    return each_way;
  };
  EXPECT_EQ(shares_turning(50), (std::array<double, 2>{}));
  for (const double share : shares_turning(170)) EXPECT_GT(share, 0.05);
}

TEST(SmokePresets, LeavesFloatDownstreamAroundTheStones) {
  Player player = thinned("smoke/leaves");
  for (int tick = 0; tick < 60; tick += 10) {
    player.run_to(tick);
    for (const ParticleRecord& leaf : particles_of(player)) ASSERT_TRUE(player.mode().in_flow(leaf.position));
  }
  EXPECT_GT(mean_over_puffs(player, [](const auto& leaf) { return leaf.velocity.x; }), 50);
  DrawList list;
  player.describe(list);
  EXPECT_EQ(list.views[0].layers[1].style.shape, "leaf");
  EXPECT_GT(list.views[0].layers[1].sprites.size(), 10U);
}

TEST(SmokePresets, ChimneysShareOneListOfVortices) {
  // With one vortex in all, it comes from one chimney. The others' smoke strays only if it feels that one too.
  const auto puffs_with = [](double vortices) {
    Player player = thinned("smoke/chimneys", {{"vortex.count", vortices},
                                               {"vortex.weighting", "inverse-square"s},
                                               {"vortex.scale", 4000.0},
                                               {"smoke.warm_up", 0.0}});
    player.run_to(30);
    return particles_of(player);
  };
  const std::vector<ParticleRecord> calm = puffs_with(0);
  const std::vector<ParticleRecord> whirled = puffs_with(1);
  std::array<int, 3> young{}, moved{};
  for (std::size_t i = 0; i < calm.size(); ++i) {
    if (calm[i].age > 0.5 || calm[i].age < 0.1) continue;
    const std::size_t chimney = calm[i].position.x < 280 ? 0 : calm[i].position.x < 490 ? 1 : 2;
    ++young[chimney];
    moved[chimney] += calm[i].position != whirled[i].position ? 1 : 0;
  }
  for (const int count : young) EXPECT_GT(count, 10);
  EXPECT_EQ(moved, young);
}

TEST(SmokePresets, In3DPuffsLeaveThePlaneAndAreDrawnBackToFront) {
  Player player = thinned("smoke/3d", {{"emitters.0.size", pair_of(0, 0)}, {"emitters.0.side_spread", 0.0}});
  player.run_to(200);
  EXPECT_GT(mean_over_puffs(player, [](const auto& puff) { return std::abs(puff.position.z); }), 0.03);
  EXPECT_GT(mean_over_puffs(player, [](const auto& puff) { return puff.velocity.y; }), 0.1) << "y is up";
  DrawList list;
  player.describe(list);
  const Camera& camera = list.views[0].camera;
  ASSERT_TRUE(camera.perspective);
  EXPECT_NE(camera.eye, camera.previous_eye);
  const std::vector<PackedSprite>& sprites = list.views[0].layers[0].sprites;
  ASSERT_GT(sprites.size(), 100U);
  EXPECT_TRUE(std::ranges::is_sorted(sprites, std::greater(), [&](const PackedSprite& sprite) {
    return glm::dot(sprite.position - camera.eye, camera.forward());
  }));
}

TEST(SmokePicture, IsBrighterOnTheSideOfTheLight) {
  for (const double direction : {0.0, 180.0}) {
    Player player(scene_with("smoke", {{"smoke.turbulence", "none"s},
                                       {"air.wind", pair_of(0, -2)},
                                       {"emitters.0.position", pair_of(0.5, 1)},
                                       {"emitters.0.direction", 90.0},
                                       {"picture.light", direction}}));
    DrawList list;
    player.describe(list);
    std::array<double, 2> light{}, count{};
    for (const PackedSprite& sprite : list.views[0].layers[0].sprites) {
      const bool near_side = (sprite.position.x > 640) == (direction == 0);
      light[near_side] += sprite.hue_shade_variant >> 8 & 255;
      ++count[near_side];
    }
    EXPECT_GT(light[1] / count[1], 1.5 * light[0] / count[0]);
  }
}

}  // namespace
}  // namespace whorl::smoke
