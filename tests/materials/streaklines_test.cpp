// Streaklines against flows whose lines are known in closed form.
#include "materials/streaklines.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <glm/geometric.hpp>

namespace whorl {
namespace {

using Point = Streaklines::Point;

/// One nozzle in a flow that may change with time.
struct Tunnel {
  std::function<glm::vec2(glm::vec2 place, float seconds)> velocity;
  Nozzle nozzle;
  std::vector<Shape> obstacles;
  std::size_t most_points = 5000;
  float lifetime = 100;
  Streaklines lines;
  int tick = 0;

  void run(int ticks, bool fill = false) {
    const auto field = [&](ConstVectors points, std::size_t count, Vectors out) {
      const float seconds = (static_cast<float>(tick) + 0.5f) / 60;
      for (std::size_t i = 0; i < count; ++i) out.set(i, {velocity(points.get(i), seconds), 0});
    };
    const StreakFlow flow{.velocity = field, .obstacles = obstacles, .lifetime = lifetime};
    if (fill) lines.fill({&nozzle, 1}, flow, most_points);
    for (int i = 0; i < ticks; ++i, ++tick) {
      lines.step({&nozzle, 1}, flow, most_points);
      ASSERT_LE(lines.points().size(), most_points);
    }
  }

  /// Calls `check` with each piece's start and its middle.
  int for_pieces(const std::function<void(const Point&, glm::vec2)>& check) const {
    const std::span<const Point> line = lines.line(0);
    int pieces = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (!line[i].joined()) continue;
      check(line[i], (line[i].position + line[i + 1].position) / 2.0f);
      ++pieces;
    }
    return pieces;
  }

  [[nodiscard]] bool unbroken() const {
    return for_pieces([](const Point&, glm::vec2) {}) + 1 == std::ssize(lines.line(0));
  }
};

TEST(Streaklines, AUniformStreamDrawsAStraightEvenLineOfFewPoints) {
  Tunnel tunnel{[](glm::vec2, float) { return glm::vec2(48, 36); }, {{10, 20}}};
  tunnel.run(301);
  EXPECT_LT(glm::distance(tunnel.lines.line(0).front().position, {10 + 5 * 48, 20 + 5 * 36}), 0.01);
  EXPECT_EQ(tunnel.lines.line(0).back().position, glm::vec2(10, 20));
  const int pieces = tunnel.for_pieces([](const Point& point, glm::vec2) {
    EXPECT_LT(glm::distance(point.position, glm::vec2(10, 20) + point.age * glm::vec2(48, 36)), 0.01);
    EXPECT_NEAR(point.thickness(), 1, 1e-3);
  });
  EXPECT_TRUE(tunnel.unbroken());
  EXPECT_LT(pieces, 100) << "300 were let out";
}

TEST(Streaklines, ASolidRotationDrawsACircleWithNoCorners) {
  for (const float radius : {8.0f, 200.0f}) {
    Tunnel tunnel{[](glm::vec2 p, float) { return 3.0f * glm::vec2(-p.y, p.x); }, {{radius, 0}}};
    tunnel.run(121);
    float length = 0;
    tunnel.for_pieces([&](const Point& point, glm::vec2 middle) {
      EXPECT_NEAR(glm::length(middle), radius, 1.5 * Streaklines::kTolerance + 2e-4 * radius);
      length += point.length;
    });
    EXPECT_NEAR(length, 6 * radius, 0.03 * radius);
  }
}

// In (k x, −k y) the line is the hyperbola x y = x₀ y₀, and a piece's length goes with the speed where it is.
TEST(Streaklines, APureStrainThinsTheLineAsItStretches) {
  for (const bool filled : {false, true}) {
    Tunnel tunnel{[](glm::vec2 p, float) { return glm::vec2(p.x, -p.y); }, {{30, 40}}};
    tunnel.lifetime = 4;
    tunnel.run(filled ? 0 : 240, filled);
    const int pieces = tunnel.for_pieces([](const Point& point, glm::vec2 middle) {
      EXPECT_NEAR(middle.y, 1200 / middle.x, 0.15);
      EXPECT_NEAR(point.thickness() * glm::length(middle) / 50, 1, 0.05);
      EXPECT_LE(point.length, 1.01 * Streaklines::kLongestPiece);
    });
    EXPECT_GT(pieces, 30 * std::exp(3.9) / Streaklines::kLongestPiece);
    EXPECT_TRUE(tunnel.unbroken());
  }
}

// In (U, V cos ωt) the dye at x left at t − x/U, so y = (V/ω) (sin ωt − sin ω(t − x/U)). No streamline has that shape.
TEST(Streaklines, ASwingingStreamDrawsASineWave) {
  Tunnel tunnel{[](glm::vec2, float t) { return glm::vec2(100, 120 * std::cos(4 * t)); }, {}};
  tunnel.run(240);
  const int pieces = tunnel.for_pieces([](const Point&, glm::vec2 middle) {
    EXPECT_NEAR(middle.y, 30 * (std::sin(16.0) - std::sin(4 * (4 - middle.x / 100.0))), 0.2);
  });
  EXPECT_GT(pieces, 40);
}

/// Lets out a line along the x axis, from 300 back to 0, and closes the nozzle.
Tunnel laid_line() {
  Tunnel tunnel{[](glm::vec2, float) { return glm::vec2(300, 0); }, {}};
  tunnel.run(61);
  tunnel.nozzle.open = false;
  return tunnel;
}

glm::vec2 vortex_at_150(glm::vec2 place, float /*seconds*/) {
  const glm::vec2 r = place - glm::vec2(150, 0);
  return glm::vec2(-r.y, r.x) * (6 / (1 + glm::dot(r, r) / 1600));
}

// The point that began at the radius r has turned by Ω(r) t.
TEST(Streaklines, AVortexWindsALineIntoItsSpiralAndKeepsAllItsDye) {
  Tunnel tunnel = laid_line();
  tunnel.velocity = vortex_at_150;
  tunnel.run(240);
  float dye = 0;
  tunnel.for_pieces([&](const Point& point, glm::vec2 middle) {
    const glm::dvec2 r = middle - glm::vec2(150, 0);
    const double q = glm::dot(r, r) / 1600, turned = 4 * 6 / (1 + q), pitch = 2 * turned * q / (1 + q);
    const double off_the_spiral = glm::length(r) * std::sin(std::atan2(r.y, r.x) - turned) / std::hypot(1, pitch);
    EXPECT_NEAR(off_the_spiral, 0, 0.2) << glm::length(r);
    dye += point.dye;
  });
  EXPECT_NEAR(dye, 300, 0.1);
  EXPECT_TRUE(tunnel.unbroken());
}

TEST(Streaklines, KeepToTheirPointsAndStayOnTheirNozzle) {
  Tunnel tunnel = laid_line();
  tunnel.velocity = vortex_at_150;
  tunnel.nozzle.open = true;
  for (const std::size_t most : {300, 40}) {
    tunnel.most_points = most;
    tunnel.run(400);
    EXPECT_GT(tunnel.lines.points().size(), most / 2);
    EXPECT_EQ(tunnel.lines.line(0).back().position, glm::vec2(0));
  }
}

TEST(Streaklines, NoPieceCrossesAnObstacleThatTheLineIsSweptOver) {
  for (const float speed : {60.0f, 1500.0f}) {
    Tunnel tunnel = laid_line();
    tunnel.obstacles = {{{150, 60}, 30}};
    tunnel.velocity = [=](glm::vec2, float) { return glm::vec2(0, speed); };
    for (int tick = 0; tick < 180; ++tick) {
      tunnel.run(1);
      const int pieces = tunnel.for_pieces([&](const Point& point, glm::vec2 middle) {
        ASSERT_GT(tunnel.obstacles[0].distance(point.position), -0.05);
        ASSERT_GT(tunnel.obstacles[0].distance(middle), -0.6);
      });
      ASSERT_GE(pieces, 24);
    }
  }
}

TEST(Streaklines, AClosedNozzleLeavesAGapAndOldDyeEnds) {
  Tunnel tunnel = laid_line();
  tunnel.run(20);
  tunnel.nozzle.open = true;
  tunnel.run(21);
  float dye = 0;
  tunnel.for_pieces([&](const Point& point, glm::vec2 middle) {
    EXPECT_TRUE(middle.x < 100 || middle.x > 205) << middle.x;
    dye += point.dye;
  });
  EXPECT_NEAR(dye, 400, 0.1);
  tunnel.lifetime = 1;
  tunnel.nozzle.open = false;
  tunnel.run(62);
  EXPECT_TRUE(tunnel.lines.points().empty());
}

}  // namespace
}  // namespace whorl
