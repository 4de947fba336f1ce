#pragma once

#include "capture/frame_clock.h"
#include "core/image.h"
#include "scene/take.h"

namespace whorl {

/// Frame::fade at a time of the segment's own ticks. One with a caption fades in and out over 0.75 s; others give 1.
float segment_fade(const Segment& segment, FrameTime time);

/// Leaves `share` of the picture, and takes the rest from `other`. Colours are weighted by their alpha.
void cross_fade(Image& picture, const Image& other, float share);

}  // namespace whorl
