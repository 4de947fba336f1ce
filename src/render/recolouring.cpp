#include "render/recolouring.h"

#include <glm/exponential.hpp>
#include <utility>

#include "core/parallel.h"

namespace whorl {

Recolouring::Recolouring(const Ramp& from) : hues_(std::size_t{kSide} * kSide * kSide), colours_(hues_.size()) {
  std::array<glm::vec3, 64> roots{};
  for (std::size_t i = 0; i < roots.size(); ++i) roots[i] = glm::sqrt(glm::vec3(from.colours[4 * i + 2]));
  parallel_for(hues_.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) {
      const glm::vec3 root = glm::vec3(cell % kSide, cell / kSide % kSide, cell / kSide / kSide) / (kSide - 1.0f);
      // A flat band of one colour has many nearest hues, and its middle stands for them.
      float nearest = 1e9f;
      std::size_t first = 0, last = 0;
      for (std::size_t i = 0; i < roots.size(); ++i) {
        const float apart = glm::dot(roots[i] - root, roots[i] - root);
        if (apart == nearest && i == last + 1) last = i;
        if (apart >= nearest) continue;
        nearest = apart;
        first = last = i;
      }
      hues_[cell] = static_cast<std::uint8_t>(2 * (first + last) + 2);
    }
  });
}

void Recolouring::set_target(const Ramp& to) {
  if (std::exchange(target_, to.gradient) == to.gradient) return;
  std::ranges::transform(hues_, colours_.begin(), [&](std::uint8_t hue) { return to.colours[hue]; });
}

}  // namespace whorl
