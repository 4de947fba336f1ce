#include "scene/trail_past.h"

#include "core/trail_clock.h"

namespace whorl {

TrailPast trail_past(const Segment& segment, std::int64_t tick) {
  // Strokes depend on the mode's settings, which may change; the fading depends on render.trail alone.
  BoundMode bound(segment.scene);
  bool any_strokes = bound.mode().traits().flat_trails;
  std::vector<Animation> fading;
  for (const Animation& animation : bound.animations()) {
    if (animation.key == "render.trail") fading.push_back(animation);
    for (const Keyframe& keyframe : animation.keyframes) {
      animate({{animation.key, {keyframe}}}, 0, bound.params());
      any_strokes = any_strokes || bound.mode().traits().flat_trails;
    }
  }
  TrailEpochs epochs;
  TrailPast past;
  std::size_t change = 0;
  for (std::int64_t at = 0; at < tick;) {
    for (; change < segment.changes.size() && segment.changes[change].tick <= at; ++change) {
      bound.params().set(segment.changes[change].setting.key, segment.changes[change].setting.value);
      any_strokes = any_strokes || bound.mode().traits().flat_trails;
    }
    ++at;
    animate(fading, seconds_at(at), bound.params(), segment.sound.at(at));
    past.step = trail_fade_per_tick(bound.mode().staging.look.trail_seconds);
    past.clock += past.step;
    epochs.advance(at, past.step);
  }
  past.first_tick = any_strokes ? epochs.first_needed_tick() : tick;
  return past;
}

}  // namespace whorl
