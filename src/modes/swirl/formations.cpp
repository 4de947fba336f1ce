#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/portable_math.h"
#include "materials/lives.h"
#include "modes/swirl/state.h"

namespace whorl::swirl {
namespace {

enum FormationPurpose : std::uint32_t { kAlong = 100, kStrand, kFuzz, kFuzzDirection, kStray = kFuzzDirection + 2 };

/// The share of the sprites that join no shape, and fill the stage above the names.
constexpr float kStrays = 0.08f;

glm::vec2 around(float angle) { return {portable::sin(angle), -portable::cos(angle)}; }

/// A point of the outline, within about 1 of the origin. `along` is from 0 to 1, and `strand` from 0 to 2.
glm::vec2 outline(Formation formation, float along, std::uint32_t strand) {
  const float angle = kTau * along;
  const auto turn = static_cast<float>(strand) * (kTau / 3);
  switch (formation) {
    case Formation::kRing: return around(angle) * 0.92f;
    case Formation::kSpiral: return around(6.5f * std::sqrt(along) + turn) * (1.08f * std::sqrt(along));
    case Formation::kHeart: {
      const float sine = portable::sin(angle);
      const float height = 13 * portable::cos(angle) - 5 * portable::cos(2 * angle) - 2 * portable::cos(3 * angle) -
                           portable::cos(4 * angle);
      return glm::vec2(16 * sine * sine * sine, -height - 2.5f) / 15.0f;
    }
    case Formation::kStar: {
      const auto corner = [](int i) {
        return around(kTau * static_cast<float>(i) / 10) * (i % 2 == 0 ? 1.08f : 0.44f);
      };
      const auto edge = static_cast<int>(along * 10);
      return glm::mix(corner(edge), corner(edge + 1), along * 10 - static_cast<float>(edge)) + glm::vec2(0, 0.08f);
    }
    case Formation::kFlower: return around(angle) * portable::cos(4 * angle);
    case Formation::kWave: break;
  }
  return {3.4f * (along - 0.5f), 0.6f * portable::sin(angle / 2) * portable::sin(2 * angle + turn)};
}

}  // namespace

glm::vec2 place_in(Formation formation, const Random& random, glm::vec2 stage) {
  if (random.unit(kStray) < kStrays) return stage * glm::vec2(random.unit(kAlong), 0.83f * random.unit(kFuzz));
  // Most keep close to the line, and a few make a haze around it.
  const float fuzz = random.unit(kFuzz);
  const glm::vec2 astray =
      glm::vec2(random_direction(random, kFuzzDirection, false)) * (0.035f * fuzz + 0.16f * portable::pow(fuzz, 12.0f));
  const float radius = std::min(0.355f * stage.y, 0.29f * stage.x);
  return stage * glm::vec2(0.5f, 0.455f) +
         (outline(formation, random.unit(kAlong), random.bits(kStrand) % 3) + astray) * radius;
}

glm::vec2 name_box(glm::vec2 stage) { return glm::vec2(104, 48) * std::min(stage.y / 720, stage.x / 680); }

glm::vec2 name_centre(Formation formation, glm::vec2 stage) {
  const float from_middle = static_cast<float>(formation) - (kFormationNames.size() - 1) / 2.0f;
  return {stage.x / 2 + from_middle * name_box(stage).x, 0.895f * stage.y};
}

std::optional<Formation> name_under(glm::vec2 point, glm::vec2 stage) {
  for (std::size_t i = 0; i < kFormationNames.size(); ++i) {
    const auto formation = static_cast<Formation>(i);
    const glm::vec2 apart = glm::abs(point - name_centre(formation, stage)) / name_box(stage);
    if (std::max(apart.x, apart.y) < 0.5f) return formation;
  }
  return std::nullopt;
}

}  // namespace whorl::swirl
