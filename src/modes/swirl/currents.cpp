#include "modes/swirl/currents.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/random.h"

namespace whorl::swirl {

void Currents::retune(const CurrentParams& params, std::uint32_t seed, glm::vec2 period) {
  enum Purpose : std::uint32_t { kDirection, kLength, kPhase, kRate };
  waves_.count = params.speed > 0 ? params.waves : 0;
  const auto waves = static_cast<float>(params.waves);
  for (int i = 0; i < waves_.count; ++i) {
    const Random random(seed, i);
    const float direction = kPi * (static_cast<float>(i) + random.unit(kDirection)) / waves;
    const float length = params.size * portable::exp(random.between(kLength, -0.5f, 0.4f));
    glm::vec2 crests = glm::round(glm::vec2(portable::cos(direction), portable::sin(direction)) * period / length);
    if (crests == glm::vec2(0)) crests[i % 2] = 1;
    const glm::vec2 k = kTau * crests / period;
    first_phases_[i] = kTau * random.unit(kPhase);
    rates_[i] = params.change * kTickSeconds * random.between(kRate, 0.5f, 1.5f) * (i % 2 == 0 ? 1.0 : -1.0);
    waves_.slots[i] = {.k = k,
                       .amplitude = glm::normalize(glm::vec2(-k.y, k.x)) * (params.speed * std::sqrt(2 / waves)),
                       .phase = first_phases_[i] + static_cast<float>(travelled_[i])};
  }
}

void Currents::step() {
  for (int i = 0; i < waves_.count; ++i) {
    travelled_[i] = std::fmod(travelled_[i] + rates_[i], double{kTau});
    waves_.slots[i].phase = first_phases_[i] + static_cast<float>(travelled_[i]);
  }
}

}  // namespace whorl::swirl
