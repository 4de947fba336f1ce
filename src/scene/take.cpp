#include "scene/take.h"

namespace whorl {

Segment with_animations(Segment segment, std::vector<Animation> animations) {
  segment.scene.animations = std::move(animations);
  BoundMode bound(segment.scene);
  animate(bound.animations(), 0, bound.params());
  segment.scene = bound.scene();
  std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    return animation_of(bound.animations(), change.setting.key) != nullptr;
  });
  segment.hash.reset();
  return segment;
}

void for_each_interval(const Segment& segment, FunctionRef<void(const BoundMode&, const Interval&)> visit) {
  const std::vector<ChangeEvent>& changes = segment.changes;
  const auto tick_of = [&](std::size_t i) {
    return i < changes.size() ? std::optional(changes[i].tick) : std::nullopt;
  };
  BoundMode bound(segment.scene);
  visit(bound, {.to = tick_of(0)});
  for (std::size_t i = 0; i < changes.size(); ++i) {
    bound.params().set(changes[i].setting.key, changes[i].setting.value);
    visit(bound, {i, changes[i].tick, tick_of(i + 1)});
  }
}

}  // namespace whorl
