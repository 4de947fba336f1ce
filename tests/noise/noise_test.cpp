#include "noise/noise.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <tuple>
#include <vector>

#include "core/column.h"
#include "core/random.h"
#include "core/units.h"
#include "support/every_machine.h"

namespace whorl {
namespace {

/// A noise at scattered points.
struct Survey {
  std::array<std::vector<float>, 3> points, gradient;
  std::vector<float> value;

  Survey(const Noise& noise, std::size_t count, float spread, glm::vec3 offset = {}) : value(padded(count)) {
    for (int axis = 0; axis < 3; ++axis) {
      gradient[axis].resize(value.size());
      for (std::uint32_t i = 0; i < value.size(); ++i) {
        points[axis].push_back(Random(7, i).between(axis, -spread, spread) + offset[axis]);
      }
    }
    noise.sample({points[0].data(), points[1].data(), points[2].data()}, count,
                 {value.data(), {gradient[0].data(), gradient[1].data(), gradient[2].data()}});
  }

  [[nodiscard]] double rms_slope() const { return std::hypot(rms(gradient[0]), rms(gradient[1]), rms(gradient[2])); }
  static double rms(const std::vector<float>& values) { return std::sqrt(mean_product(values, values)); }
  static double mean_product(const std::vector<float>& a, const std::vector<float>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += double{a[i]} * b[i];
    return sum / static_cast<double>(a.size());
  }
};

double rms_change(const Survey& a, const Survey& b) {
  std::vector<float> change = a.value;
  for (std::size_t i = 0; i < change.size(); ++i) change[i] -= b.value[i];
  return Survey::rms(change);
}

NoiseClock clock_after(float evolve, std::int64_t ticks, std::int64_t loop_ticks = 0) {
  NoiseClock clock(loop_ticks);
  clock.advance(evolve, ticks);
  return clock;
}

class EveryNoise : public testing::TestWithParam<std::tuple<NoiseType, int>> {
 protected:
  NoiseParams params{.type = std::get<0>(GetParam()), .frequency = 1.3f, .octaves = 3, .lacunarity = 2.1f};
  NoiseDomain domain{.dimensions = std::get<1>(GetParam())};

  [[nodiscard]] Noise noise(std::int64_t tick = 100, std::uint32_t seed = 1) const {
    return {params, domain, seed, clock_after(params.evolve, tick)};
  }
};

INSTANTIATE_TEST_SUITE_P(Noise, EveryNoise,
                         testing::Combine(testing::Values(NoiseType::kValue, NoiseType::kPerlin, NoiseType::kSimplex,
                                                          NoiseType::kVoronoi),
                                          testing::Values(1, 2, 3)));

TEST_P(EveryNoise, GradientMatchesCentralDifferences) {
  constexpr float kStep = 1.0f / 2048;
  for (const int variant : {0, 1, 2}) {
    params.turbulence = variant == 1;
    domain.tile = variant == 2 ? glm::vec3(3, 2, 5) : glm::vec3(0);
    const Noise subject = noise();
    const Survey here(subject, 1000, 3);
    for (int axis = 0; axis < domain.dimensions; ++axis) {
      glm::vec3 step(0);
      step[axis] = kStep;
      const Survey ahead(subject, 1000, 3, step), behind(subject, 1000, 3, -step);
      int misses = 0;
      for (std::size_t i = 0; i < 1000; ++i) {
        const float difference = (ahead.value[i] - behind.value[i]) / (2 * kStep);
        misses += std::abs(difference - here.gradient[axis][i]) > 0.003f * subject.rms_slope() ? 1 : 0;
      }
      // A difference that straddles a crease is no gradient.
      const bool creased = params.turbulence || params.type == NoiseType::kVoronoi;
      EXPECT_LE(misses, creased ? 60 : 0) << "variant " << variant << ", axis " << axis;
    }
  }
}

TEST_P(EveryNoise, HasNoJumps) {
  const Noise subject = noise();
  const Survey here(subject, 20000, 20), near(subject, 20000, 20, glm::vec3(0.002f));
  for (std::size_t i = 0; i < here.value.size(); ++i) {
    ASSERT_LT(std::abs(near.value[i] - here.value[i]), 0.02f * subject.rms_slope());
  }
}

TEST_P(EveryNoise, KeepsItsStatedSpreadAtEveryMoment) {
  // A plain cross-fade would be 29% weaker half way between two whole times.
  params.octaves = 1;
  params.evolve = 1;
  for (int tick = 0; tick < 60; tick += 10) {
    const Noise subject = noise(tick);
    const Survey survey(subject, 8000, 3000);
    EXPECT_NEAR(Survey::rms(survey.value) / subject.rms_value(), 1, 0.05);
    EXPECT_NEAR(survey.rms_slope() / subject.rms_slope(), 1, 0.05);
    EXPECT_NEAR(Survey::mean_product(survey.value, std::vector<float>(8000, 1)), 0, 0.02);
  }
}

TEST_P(EveryNoise, OctavesAddInSquares) {
  params.octaves = 1;
  const double one = noise().rms_slope();
  params = {.type = params.type, .frequency = params.frequency, .octaves = 4, .lacunarity = 2, .persistence = 0.5f};
  // Each octave is as steep as the first, and the heights are divided by 1 + ½ + ¼ + ⅛.
  EXPECT_NEAR(Survey(noise(), 8000, 1000).rms_slope() / one, 2 / 1.875, 0.05);
}

TEST_P(EveryNoise, SeedsAndDistantTimesAreUnrelated) {
  const Survey first(noise(), 8000, 3000);
  const double mean_square = Survey::mean_product(first.value, first.value);
  // Voronoi's points each stay near one cell, so any two patterns share a trace of the grid.
  const double allowed = params.type == NoiseType::kVoronoi ? 0.12 : 0.06;
  for (const Noise& other : {noise(100, 2), noise(2000)}) {
    EXPECT_NEAR(Survey::mean_product(first.value, Survey(other, 8000, 3000).value) / mean_square, 0, allowed);
  }
}

TEST_P(EveryNoise, DoesNotDrift) {
  // A pattern that slides at u changes by −u · ∇n, so its change would follow its gradient.
  const Survey now(noise(), 8000, 3000), later(noise(110), 8000, 3000);
  for (int axis = 0; axis < domain.dimensions; ++axis) {
    const std::vector<float>& slope = now.gradient[axis];
    const double following = Survey::mean_product(later.value, slope) - Survey::mean_product(now.value, slope);
    EXPECT_NEAR(following / (rms_change(now, later) * Survey::rms(slope)), 0, 0.06);
  }
}

TEST_P(EveryNoise, RepeatsOverItsTile) {
  domain.tile = {4, 2.5f, 3};
  const Survey here(noise(), 500, 2);
  for (int axis = 0; axis < domain.dimensions; ++axis) {
    glm::vec3 period(0);
    period[axis] = domain.tile[axis];
    EXPECT_LT(rms_change(here, Survey(noise(), 500, 2, period)), 1e-5);
    EXPECT_LT(rms_change(here, Survey(noise(), 500, 2, -2.0f * period)), 1e-5);
    EXPECT_GT(rms_change(here, Survey(noise(), 500, 2, period / 2.0f)), 0.05);
  }
}

TEST_P(EveryNoise, IsFiniteAnywhere) {
  params = {.type = params.type, .frequency = 64, .octaves = 8, .lacunarity = 4, .persistence = 1};
  for (const float tile : {0.0f, 1.0f}) {
    domain.tile = glm::vec3(tile);
    for (const float far : {0.0f, 1e7f, -3e38f, 3e38f}) {
      const Noise::Sample sample = noise().at({far, -far, far});
      EXPECT_TRUE(std::isfinite(sample.value + glm::length(sample.gradient)));
    }
  }
}

TEST_P(EveryNoise, IsTheSameOnEveryMachine) {
  for (const bool other_paths : {false, true}) {
    params.turbulence = other_paths;
    domain.tile = glm::vec3(other_paths ? 7 : 0);
    expect_same_on_every_machine([&] {
      const Survey survey(noise(), 1001, 50);
      return std::pair(survey.value, survey.gradient);
    });
  }
}

Survey survey_at(const NoiseClock& clock, float evolve) { return {Noise({.evolve = evolve}, {}, 1, clock), 256, 10}; }

/// The mean and the largest change of the noise in a tick, over some ticks.
std::pair<double, double> changes_from(NoiseClock clock, float evolve, int ticks) {
  double sum = 0, most = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    const Survey before = survey_at(clock, evolve);
    clock.advance(evolve);
    const double change = rms_change(before, survey_at(clock, evolve));
    sum += change;
    most = std::max(most, change);
  }
  return {sum / ticks, most};
}

TEST(NoiseClock, IsAsSmoothAfterThirtyDaysAsAtFirst) {
  const auto [first_mean, first_most] = changes_from(NoiseClock(), 1, 120);
  const auto [late_mean, late_most] = changes_from(clock_after(1, 30LL * 86400 * kTicksPerSecond), 1, 120);
  EXPECT_NEAR(late_mean / first_mean, 1, 0.1);
  EXPECT_NEAR(late_most / first_most, 1, 0.15);
  EXPECT_LT(first_most, 1.5 * first_mean);
}

TEST(NoiseClock, AChangeOfPaceMakesNoJumpAndZeroFreezes) {
  const NoiseClock clock = clock_after(0.1f, 100'000);
  EXPECT_EQ(survey_at(clock, 0.1f).value, survey_at(clock, 5).value);
  EXPECT_EQ(changes_from(clock, 0, 3).second, 0);
}

TEST(NoiseClock, ALoopClosesSmoothlyAtAboutTheSamePace) {
  for (const float evolve : {0.1f, 0.7f, 3.0f}) {
    EXPECT_EQ(survey_at(clock_after(evolve, 17, 120), evolve).value,
              survey_at(clock_after(evolve, 17 + 120, 120), evolve).value);
    const auto [mean, most] = changes_from(NoiseClock(120), evolve, 121);
    EXPECT_NEAR(mean / changes_from(NoiseClock(), evolve, 600).first, 1, 0.45) << evolve;
    EXPECT_LT(most, 1.7 * mean) << evolve;
  }
}

}  // namespace
}  // namespace whorl
