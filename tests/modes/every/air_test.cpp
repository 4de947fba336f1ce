// Where particles have inertia, the field that is exported is still of the size and direction of their own motion.
#include <glm/geometric.hpp>

#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

void expect_field_like_particles(Player& player, const std::string& name) {
  std::vector<glm::vec3> places, own;
  for (const ParticleRecord& particle : particles_of(player)) {
    if (particle.alpha == 0) continue;
    places.push_back(particle.position);
    own.push_back(particle.velocity);
  }
  std::vector<glm::vec3> field(places.size());
  player.mode().sample_velocity(0, places, field);
  double own_squares = 0, field_squares = 0, products = 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    own_squares += glm::dot(own[i], own[i]);
    field_squares += glm::dot(field[i], field[i]);
    products += glm::dot(own[i], field[i]);
  }
  EXPECT_NEAR(std::sqrt(field_squares / own_squares), 1, 0.25) << name;
  EXPECT_GT(products / std::sqrt(own_squares * field_squares), 0.8) << name;
}

TEST(LongAirVelocity, IsLikeThePuffsOwnUnderEveryTurbulence) {
  for (const std::string kind : {"none", "vortices", "embedded", "grid", "noise", "fluid"}) {
    for (const std::string space : {"2d", "3d"}) {
      Player player(shrunk(scene_with("smoke", {{"smoke.turbulence", kind}, {"smoke.space", space}}), 3000));
      expect_field_like_particles(player, kind + space);
    }
  }
  Player blast(preset("smoke/burst"));
  expect_field_like_particles(blast, "a blast");
}

TEST(LongAirVelocity, IsLikeTheSpritesOwnWhileTheyCoast) {
  Player player(scene_with("swirl", {{"currents.speed", 0.0}}));
  drag(player, {200, 300}, {1000, 400}, 30, false);
  player.run_to(player.tick() + 10);
  expect_field_like_particles(player, "swirl");
}

TEST(AirVelocity, IsTheWindFarFromTheSmoke) {
  Player player(scene_with("smoke", {{"air.wind", "2,-1"s}, {"smoke.warm_up", 0.0}}));
  EXPECT_LT(glm::distance(velocity_at(player, {-3000, 360, 0}), glm::vec3(120, -60, 0)), 0.01);
}

}  // namespace
}  // namespace whorl
