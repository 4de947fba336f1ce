#include "capture/fades.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/parallel.h"

namespace whorl {

float segment_fade(const Segment& segment, FrameTime time) {
  constexpr double kFadeTicks = 0.75 * kTicksPerSecond;
  if (segment.caption.empty()) return 1;
  const double now = static_cast<double>(time.tick) - 1 + time.blend;
  const double since_start = now - static_cast<double>(segment.film_from);
  const double until_end = segment.ticks ? static_cast<double>(*segment.ticks) - now : kFadeTicks;
  return glm::smoothstep(0.0f, 1.0f, static_cast<float>(std::min(since_start, until_end) / kFadeTicks));
}

void cross_fade(Image& picture, const Image& other, float share) {
  const auto rounded = [](float level) { return static_cast<std::uint8_t>(std::lrint(level)); };
  parallel_for(picture.rgba.size() / 4, 65536, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pixel = begin; pixel < end; ++pixel) {
      std::uint8_t* ours = &picture.rgba[4 * pixel];
      const std::uint8_t* theirs = &other.rgba[4 * pixel];
      const float our_weight = share * ours[3], their_weight = (1 - share) * theirs[3];
      const float alpha = our_weight + their_weight;
      for (int channel = 0; channel < 3 && alpha > 0; ++channel) {
        ours[channel] = rounded((our_weight * ours[channel] + their_weight * theirs[channel]) / alpha);
      }
      ours[3] = rounded(alpha);
    }
  });
}

}  // namespace whorl
