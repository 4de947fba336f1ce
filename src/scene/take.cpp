#include "scene/take.h"

namespace whorl {

std::span<const ChangeEvent> aim_at(const Segment& segment, std::int64_t tick) {
  const auto end = first_after(segment.aims, tick);
  if (end == segment.aims.begin()) return {};
  return {first_after(segment.aims, std::prev(end)->tick - 1), end};
}

void add_aim(Segment& segment, std::int64_t tick, const ParamTable& params, bool always) {
  std::vector<ChangeEvent> aim;
  for (const Param& row : params.rows()) {
    if (row.info().effect == Param::Effect::kCamera) aim.push_back({tick, {row.info().key, row.get()}});
  }
  if (!always && std::ranges::equal(aim, aim_at(segment, tick), {}, &ChangeEvent::setting, &ChangeEvent::setting))
    return;
  std::vector<ChangeEvent>& aims = segment.aims;
  aims.insert(aims.erase(first_after(aims, tick - 1), first_after(aims, tick)), aim.begin(), aim.end());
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
