#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "modes/surface/state.h"
#include "support/run.h"

namespace whorl::surface {
namespace {

using namespace std::string_literals;

const std::string kShapes[] = {"plane", "sphere"};
const std::string kNoises[] = {"value", "perlin", "simplex", "voronoi"};
constexpr float kClassicLift = 0.05f;

Scene classic(const std::string& shape, std::vector<Setting> settings = {}) {
  settings.push_back({"surface.shape", shape});
  return scene_with("surface/classic", settings);
}

float height_of(const std::string& shape, glm::vec3 point) {
  return shape == "plane" ? point.y : glm::length(point) - 1;
}

/// Calls visit(slot, before, after, same_life) for every step of every particle.
template <typename Visit>
void follow(Player& player, int ticks, Visit visit) {
  std::vector<ParticleRecord> before = particles_of(player);
  for (int tick = 0; tick < ticks; ++tick) {
    player.step();
    std::vector<ParticleRecord> after = particles_of(player);
    for (std::size_t i = 0; i < after.size(); ++i) visit(i, before[i], after[i], after[i].age > before[i].age);
    before = std::move(after);
  }
}

/// The furthest that any particle strays from its contour, over the standard deviation of the land's height.
double worst_drift(const std::string& shape, const std::string& noise, const std::string& integrator) {
  Player player(
      classic(shape, {{"noise.type", noise}, {"particles.integrator", integrator}, {"particles.count", 300.0}}));
  std::vector<float> contour;
  double sum = 0, squares = 0, worst = 0;
  for (const ParticleRecord& particle : particles_of(player)) {
    contour.push_back(height_of(shape, particle.position));
    sum += contour.back();
    squares += contour.back() * contour.back();
  }
  follow(player, 360, [&](std::size_t i, const ParticleRecord&, const ParticleRecord& after, bool same_life) {
    if (!same_life) contour[i] = height_of(shape, after.position);
    worst = std::max<double>(worst, std::abs(height_of(shape, after.position) - contour[i]));
  });
  return worst / std::sqrt(squares / 300 - sum * sum / (300 * 300));
}

TEST(LongSurfaceCurl, KeepsItsHeightWithinTwoPercentOfTheLandsSpread) {
  for (const std::string& shape : kShapes) {
    for (const std::string noise : {"value", "perlin", "simplex"})
      EXPECT_LT(worst_drift(shape, noise, "rk4"), 0.02) << shape << noise;
  }
}

TEST(SurfaceCurl, CheaperIntegratorsStrayFurther) {
  const double midpoint = worst_drift("plane", "perlin", "midpoint");
  EXPECT_GT(midpoint, 3 * worst_drift("plane", "perlin", "rk4"));
  EXPECT_GT(worst_drift("plane", "perlin", "euler"), 3 * midpoint);
}

TEST(SurfaceCurl, HasNoDivergenceAndKeepsThePlanetEvenlyCovered) {
  Player curl(scene_with("surface", {{"trail.length", 0.0}}));
  Player downhill(scene_with("surface", {{"trail.length", 0.0}, {"surface.flow", "downhill"s}}));
  curl.run_to(180);
  downhill.run_to(180);
  EXPECT_LT(readout(curl, "divergence_relative"), 0.002);
  EXPECT_LT(readout(curl, "clumping"), 1.5);
  EXPECT_LT(readout(curl, "height_drift"), 0.02);
  EXPECT_GT(readout(downhill, "divergence_relative"), 0.5);
  EXPECT_GT(readout(downhill, "clumping"), 5);
}

TEST(SurfaceDownhill, NeverClimbsEvenInCreases) {
  for (const std::string& shape : kShapes) {
    for (const std::string& noise : kNoises) {
      Player player(classic(shape, {{"surface.flow", "downhill"s},
                                    {"noise.type", noise},
                                    {"noise.turbulence", noise == "simplex"},
                                    {"particles.count", 101.0}}));
      double descent = 0;
      follow(player, 120, [&](std::size_t, const ParticleRecord& before, const ParticleRecord& after, bool same_life) {
        if (!same_life) return;
        const float rise = height_of(shape, after.position) - height_of(shape, before.position);
        ASSERT_LE(rise, 4e-7f) << shape << noise;  // The rounding of a radius.
        descent -= rise;
      });
      EXPECT_GT(descent / 101, 0.01) << shape << noise;
    }
  }
}

TEST(SurfaceFlow, FollowsDifferencesOfTheHeightThroughAnyDomain) {
  for (const Landform shape : {Landform::kPlane, Landform::kSphere}) {
    for (const NoiseType type : {NoiseType::kValue, NoiseType::kPerlin, NoiseType::kSimplex}) {
      for (int dimensions = 1; dimensions <= 3; ++dimensions) {
        Params params;
        params.land = {shape,
                       0.3f,
                       {.type = type, .frequency = 1, .octaves = 2},
                       dimensions,
                       {0.3f, -1, 2},
                       {20, -50, 75},
                       {0.7f, 1.6f, -1.1f}};
        params.streams.speed = 1;
        Terrain terrain(params, 5, NoiseClock());
        const auto sample = [&](FlowRule flow, glm::vec3 point) {
          Batch in{}, out;
          Scalars heights;
          in.set(0, point);
          terrain.flow = flow;
          terrain.sample(in, 1, heights.data(), Terrain::Wanted::kVelocity, out);
          return std::pair(heights[0], out.get(0));
        };
        const glm::vec3 foot = terrain.foot_under({0.31f, 0.2f, -0.17f});
        const glm::vec3 up = terrain.round() ? foot : glm::vec3(0, 1, 0);
        const auto [height, downhill] = sample(FlowRule::kDownhill, foot);
        glm::vec3 slope(0);
        for (int axis = 0; axis < 3; ++axis) {
          glm::vec3 step(0);
          step[axis] = 2e-3f;
          slope[axis] =
              (sample(FlowRule::kCurl, foot + step).first - sample(FlowRule::kCurl, foot - step).first) / 4e-3f;
        }
        if (terrain.round()) slope /= 1 + height;
        ASSERT_GT(glm::length(slope), 0.01f);
        EXPECT_LT(glm::distance(downhill, -slope), 2e-3f);
        EXPECT_LT(glm::distance(sample(FlowRule::kCurl, foot).second, glm::cross(up, slope)), 2e-3f);
      }
    }
  }
}

TEST(SurfaceFlow, ParticlesMoveAtTheVelocityThatIsSampled) {
  for (const std::string& shape : kShapes) {
    Player player(classic(shape, {{"surface.speed", 0.1}}));
    follow(player, 2, [&](std::size_t, const ParticleRecord& before, const ParticleRecord& after, bool same_life) {
      if (!same_life) return;
      const glm::vec3 mean = (before.velocity + after.velocity) / 2.0f;
      ASSERT_LT(glm::distance((after.position - before.position) * 60.0f, mean), 5e-4f) << shape;
    });
  }
}

TEST(SurfaceClassic, HasTheArticlesLivesAndCurvesAndEndsThoseThatLeaveThePlane) {
  Player player(classic("plane"));
  ASSERT_EQ(player.mode().particle_count(), 1000);
  int ended_early = 0;
  follow(player, 60, [&](std::size_t, const ParticleRecord& before, const ParticleRecord& after, bool same_life) {
    ASSERT_TRUE(after.lifetime >= 1.999f && after.lifetime <= 5.001f);
    ASSERT_LE(std::max(std::abs(after.position.x), std::abs(after.position.z)), 0.5f);
    ASSERT_NEAR(after.alpha, fade_at(after.age / after.lifetime), 1e-5f);
    ASSERT_NEAR(after.size, 0.1f * growth_at(after.age / after.lifetime), 1e-5f);
    if (same_life || before.age > before.lifetime - 0.03f) return;
    ++ended_early;
    ASSERT_GT(std::max(std::abs(before.position.x), std::abs(before.position.z)), 0.47f);
  });
  EXPECT_GT(ended_early, 20);

  for (const auto [lived, alpha] : {std::pair(0.f, 0.f), {0.075f, 0.5f}, {0.15f, 1}, {0.85f, 1}, {1, 0}}) {
    EXPECT_NEAR(fade_at(lived), alpha, 1e-5f);
  }
  for (const auto [lived, size] : {std::pair(0.f, 0.5f), {0.25f, 1}, {1, 0.5f}}) {
    EXPECT_FLOAT_EQ(growth_at(lived), size);
    EXPECT_NEAR(growth_at(std::abs(lived - 0.005f)), size, 1e-3f) << "the curve is level here";
  }
}

TEST(SurfaceMesh, LiesTheLiftBelowTheParticlesAsTheLandChanges) {
  for (const std::string& shape : kShapes) {
    Player player(classic(shape, {{"noise.evolve", 1.0}, {"noise.octaves", 1.0}, {"particles.count", 5.0}}));
    DrawList list;
    player.describe(list);
    player.run_to(30);
    player.describe(list);
    const Mesh& mesh = *list.views[0].solids.meshes.back().mesh;
    const auto foot = [&](glm::vec3 p) { return shape == "plane" ? glm::vec3(p.x, 0, p.z) : glm::normalize(p); };
    for (const ParticleRecord& particle : particles_of(player)) {
      const Vertex& nearest = *std::ranges::min_element(mesh.vertices, {}, [&](const Vertex& vertex) {
        return glm::distance(foot(vertex.position), foot(particle.position));
      });
      EXPECT_NEAR(height_of(shape, particle.position) - height_of(shape, nearest.position), kClassicLift, 0.006f);
    }
  }
}

TEST(SurfaceParticles, OffClearsThemAndAChangeOfCountKeepsThem) {
  Player player(classic("sphere"));
  player.run_to(20);
  const std::uint64_t hash = player.state_hash();
  player.set("particles.count", 1001.0);
  EXPECT_EQ(player.mode().particle_count(), 1001);
  player.set("particles.count", 1000.0);
  EXPECT_EQ(player.state_hash(), hash);
  player.set("surface.flow", "off"s);
  drag(player, {600, 300}, {640, 360}, 3);
  EXPECT_EQ(player.mode().particle_count(), 0);
  player.set("surface.flow", "curl"s);
  EXPECT_EQ(player.mode().particle_count(), 1000);
}

TEST(SurfaceOverlay, ArrowsLieOnTheLandAndPointAlongTheFlow) {
  for (const std::string& shape : kShapes) {
    Player player(classic(shape, {{"overlay.arrows", true}, {"surface.displacement", 0.02}}));
    DrawList list;
    player.describe(list);
    const View& view = list.views[0];
    const std::vector<PackedSprite>& lines = view.layers[view.layers.size() - 1].sprites;
    ASSERT_GT(lines.size(), 3 * 200U) << shape;
    for (std::size_t shaft = 0; shaft < lines.size(); shaft += 3) {
      const glm::vec3 middle = lines[shaft].position - lines[shaft].motion() / 2.0f;
      ASSERT_NEAR(shape == "sphere" ? glm::length(middle) - 1 : middle.y, 0, 0.02f) << shape;
      ASSERT_GT(glm::dot(glm::normalize(velocity_at(player, middle)), glm::normalize(lines[shaft].motion())), 0.99f);
    }
  }
}

TEST(SurfaceDrag, ReleasesParticlesAllAlongItsPath) {
  for (const std::string& shape : kShapes) {
    Player player(classic(shape, {{"particles.release", 6.0},
                                  {"particles.lift", 0.0},
                                  {"surface.displacement", 0.02},
                                  {"camera.distance", 4.1}}));
    drag(player, {540, 340}, {740, 340}, 1);
    DrawList list;
    player.describe(list);
    const glm::mat4 to_clip = list.views[0].camera.world_to_clip(16.0f / 9);
    std::array<int, 4> along{};
    for (const ParticleRecord& particle : particles_of(player)) {
      if (particle.age > 0 || particle.alpha < 1) continue;
      const glm::vec4 clip = to_clip * glm::vec4(particle.position, 1);
      const glm::vec2 at = glm::vec2(640, 360) + glm::vec2(640, -360) * glm::vec2(clip) / clip.w;
      EXPECT_NEAR(at.y, 340, 40) << shape;
      ++along[std::clamp(static_cast<int>(at.x - 540) / 50, 0, 3)];
    }
    for (const int births : along) EXPECT_GT(births, 10) << shape;
  }
}

TEST(SurfaceLoop, PlanetReturnsToTheSameParticles) {
  constexpr int kLoop = 180;
  const Scene scene =
      classic("sphere", {{"particles.count", 50.0}, {"particles.longest_life", 3.0}, {"noise.evolve", 0.3}});
  Player player(Segment{.scene = scene, .loop_ticks = kLoop});
  player.run_to(player.mode().loop_warm_up(kLoop).value());
  const std::uint64_t hash = player.state_hash();
  player.run_to(player.tick() + kLoop);
  EXPECT_EQ(player.state_hash(), hash);
}

}  // namespace
}  // namespace whorl::surface
