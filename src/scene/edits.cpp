#include "scene/edits.h"

#include <algorithm>
#include <bitset>

#include "scene/player.h"

namespace whorl {
namespace {

/// A pause of more than this many ticks ends a gesture.
constexpr std::int64_t kLongestPause = kTicksPerSecond / 2;
/// The list that a right click adds to and takes from.
constexpr std::string_view kStones = "obstacles";

auto changes_list(std::string_view list) {
  return
      [prefix = std::string(list) + "."](const ChangeEvent& change) { return change.setting.key.starts_with(prefix); };
}

auto within(const Mark& mark) {
  return [from = mark.from, to = mark.to](const auto& event) { return event.tick >= from && event.tick <= to; };
}

/// The last tick, up to the playhead, at which the row's record may have been added. Nothing if it was always there.
std::optional<std::int64_t> birth_of(const Param::Info& row, const Segment& segment, std::int64_t playhead) {
  std::optional<std::int64_t> birth;
  bool existed = true;
  for_each_interval(segment, [&](const BoundMode& bound, const Interval& interval) {
    const bool exists = bound.params().at(row.key).exists();
    if (!std::exchange(existed, exists) && exists && interval.from <= playhead) birth = interval.from;
  });
  for (const PointerEvent& event : segment.pointer) {
    if (row.list == kStones && event.right_click && event.tick <= playhead)
      birth = std::max(birth.value_or(0), event.tick);
  }
  return birth;
}

void add_to_scene(Segment& segment, std::span<const Setting> settings) {
  segment.scene.settings.insert(segment.scene.settings.end(), settings.begin(), settings.end());
  segment.scene = completed(segment.scene);
}

void add_pointer_marks(const Segment& segment, std::int64_t end, bool hovers, std::vector<Mark>& marks) {
  std::bitset<kMostPointers> down;
  for (const PointerEvent& event : segment.pointer) {
    const bool held = down.any();
    down[event.pointer] = event.down;
    const Mark::Kind kind = held || event.down || event.right_click ? Mark::Kind::kDrag : Mark::Kind::kHover;
    if (kind == Mark::Kind::kHover && !hovers) continue;
    const std::int64_t most_gap = kind == Mark::Kind::kHover ? kLongestPause : 0;
    if (marks.empty() || marks.back().kind != kind || (!held && event.tick - marks.back().to > most_gap))
      marks.push_back({kind, event.tick});
    marks.back().to = event.tick;
  }
  if (down.any()) marks.back().to = std::max(marks.back().to, end);
  // One such event only says where the mouse is.
  std::erase_if(marks, [](const Mark& mark) { return mark.kind == Mark::Kind::kHover && mark.from == mark.to; });
}

void remove_pointer_events(Segment& segment, const Mark& mark) {
  std::vector<PointerEvent>& events = segment.pointer;
  // A stone that is never placed must not be made by the changes to it.
  if (std::ranges::any_of(events,
                          [&](const PointerEvent& event) { return event.right_click && within(mark)(event); })) {
    std::erase_if(segment.changes,
                  [&](const ChangeEvent& change) { return change.tick >= mark.from && changes_list(kStones)(change); });
  }
  const auto gap = events.erase(first_after(events, mark.from - 1), first_after(events, mark.to));
  // The mouse waits where it was, and does not sweep across the stage to where it is next seen.
  const auto before = std::ranges::find(std::reverse_iterator(gap), events.rend(), 0, &PointerEvent::pointer);
  if (before != events.rend()) before->glides = false;
  if (const auto after = std::ranges::find(gap, events.end(), 0, &PointerEvent::pointer); after != events.end())
    after->jumps = true;
}

/// Changes to a record that is not there would add it again.
void remove_orphans(Segment& segment, const std::string& list) {
  BoundMode bound(segment.scene);
  std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    if (!changes_list(list)(change)) return false;
    if (!bound.params().at(change.setting.key).exists()) return true;
    bound.params().set(change.setting.key, change.setting.value);
    return false;
  });
}

}  // namespace

void set_throughout(Segment& segment, const Param::Info& row, const Value& value, std::int64_t playhead) {
  const std::optional<std::int64_t> birth = row.record < 0 ? std::nullopt : birth_of(row, segment, playhead);
  std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    return change.setting.key == row.key && change.tick >= birth.value_or(0);
  });
  const auto in_scene = std::ranges::find(segment.scene.settings, row.key, &Setting::key);
  if (birth) {
    segment.changes.insert(first_after(segment.changes, *birth), {*birth, {row.key, value}});
  } else if (in_scene != segment.scene.settings.end()) {
    in_scene->value = value;
  } else {
    add_to_scene(segment, std::vector<Setting>{{row.key, value}});
  }
}

void resize_list_throughout(Segment& segment, const std::string& list, const Setting& setting,
                            std::span<const Setting> whole) {
  bool had_events = std::erase_if(segment.changes, changes_list(list)) > 0;
  for (PointerEvent& event : segment.pointer) {
    if (list == kStones && std::exchange(event.right_click, false)) had_events = true;
  }
  add_to_scene(segment, had_events ? whole : std::span(&setting, 1));
}

Segment with_animations(Segment segment, std::vector<Animation> animations) {
  segment.scene.animations = std::move(animations);
  BoundMode bound(segment.scene);
  animate(bound.animations(), 0, bound.params());
  segment.scene = bound.scene();
  std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    return animation_of(bound.animations(), change.setting.key) != nullptr;
  });
  return segment;
}

void insert_probe_change(Segment& segment, const ChangeEvent& change, const Scene& shown, std::int64_t end) {
  const BoundMode bound(shown);
  const bool dragging = std::ranges::any_of(marks_of(segment, end, false), [&](const Mark& mark) {
    return mark.kind == Mark::Kind::kDrag && change.tick >= mark.from - 1 && change.tick < mark.to;
  });
  Player::fix_aims(segment, end);
  if (bound.mode().traits().is_3d && !dragging) add_aim(segment, change.tick, bound.params(), true);
  segment.changes.insert(first_after(segment.changes, change.tick), change);
}

std::vector<Mark> marks_of(const Segment& segment, std::int64_t end, bool hovers) {
  std::vector<Mark> marks;
  add_pointer_marks(segment, end, hovers, marks);
  const std::size_t drags = marks.size();
  for (const auto& [tick, setting] : segment.changes) {
    const bool same_key = marks.size() > drags && std::ranges::count(marks.back().keys, setting.key) > 0;
    const bool joins = marks.size() > drags && tick - marks.back().to <= (same_key ? kLongestPause : 0);
    if (!joins) marks.push_back({Mark::Kind::kChange, tick});
    if (!joins || !same_key) marks.back().keys.push_back(setting.key);
    marks.back().to = tick;
  }
  return marks;
}

void remove_mark(Segment& segment, const Mark& mark) {
  if (mark.kind != Mark::Kind::kChange) return remove_pointer_events(segment, mark);
  std::erase_if(segment.changes, within(mark));
  const BoundMode bound(segment.scene);
  for (const std::string& key : mark.keys) {
    const Param::Info& info = bound.params().at(key).info();
    if (!info.list.empty() && info.record < 0 && info.list != kStones) remove_orphans(segment, info.list);
  }
}

void move_mark(Segment& segment, const Mark& mark, std::int64_t tick) {
  for (ChangeEvent& change : segment.changes) {
    if (within(mark)(change)) change.tick += tick - mark.from;
  }
  std::ranges::stable_sort(segment.changes, {}, &ChangeEvent::tick);
}

void apply_from_start(Segment& segment, const Mark& mark) {
  std::vector<Setting> settings;
  std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    if (within(mark)(change)) settings.push_back(change.setting);
    return change.tick <= mark.to && std::ranges::count(mark.keys, change.setting.key) > 0;
  });
  add_to_scene(segment, settings);
}

}  // namespace whorl
