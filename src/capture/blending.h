#pragma once

#include <vector>

#include "capture/frame_clock.h"
#include "core/image.h"
#include "scene/take.h"

// Pictures that are mixed from several: motion blur, fades and cross-fades.
namespace whorl {

/// With motion blur, a frame is the mean light of these moments, spread over the time for which the shutter is open.
/// The last is `frame` itself, and the only one if the shutter is never open.
std::vector<FrameTime> shutter_moments(FrameTime frame, double open_ticks);

class Exposure {
 public:
  void add(Image picture);
  /// The mean of the pictures, in linear light and weighted by alpha. It then starts afresh.
  Image develop();

 private:
  Image last_;
  int count_ = 0;
  /// The premultiplied sum of every picture but `last_`.
  std::vector<glm::vec4> sum_;
};

/// The opacity of a segment's caption at a time of its own ticks: it fades in and out over 0.75 s. With none, it is 1.
float segment_fade(const Segment& segment, FrameTime time);

/// Leaves `share` of the picture, and takes the rest from `other`. Colours are weighted by their alpha.
void cross_fade(Image& picture, const Image& other, float share);

}  // namespace whorl
