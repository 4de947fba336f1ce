#pragma once

#include "scene/take.h"

// Edits of a segment as a whole. Its scene must be complete, and stays so.
namespace whorl {

/// Gives a parameter one value from the start, in place of any changes to it. A field of a record that was added
/// later, and is there at `playhead`, gets it from that moment.
void set_throughout(Segment& segment, const Param::Info& row, const Value& value, std::int64_t playhead);

/// For a setting that changes a list's length. If events change the list too, its records could not be told apart, so
/// `whole`, the list's count and fields as they are to be, takes the place of those events.
void resize_list_throughout(Segment& segment, const std::string& list, const Setting& setting,
                            std::span<const Setting> whole);

/// Other keyframes, in place of any changes that were recorded for their keys.
Segment with_animations(Segment segment, std::vector<Animation> animations);

/// Pins, moves or unpins the probe at that tick. In 3D it is aimed through the camera of `shown`.
void insert_probe_change(Segment& segment, const ChangeEvent& change, const Scene& shown, std::int64_t end);

/// The events of one gesture, as the timeline shows them.
struct Mark {
  enum class Kind { kDrag, kHover, kChange };

  Kind kind = Kind::kDrag;
  /// The ticks of its first and last event.
  std::int64_t from = 0, to = 0;
  /// Of a change, each once.
  std::vector<std::string> keys;
  friend bool operator==(const Mark&, const Mark&) = default;
};

/// The drags, then the changes. A drag that is still held lasts to `end`. With `hovers`, the mouse's motion with no
/// button held has marks too.
std::vector<Mark> marks_of(const Segment& segment, std::int64_t end, bool hovers);

void remove_mark(Segment& segment, const Mark& mark);
/// These two are for changes. The first makes the mark begin at that tick.
void move_mark(Segment& segment, const Mark& mark, std::int64_t tick);
/// The values that it ends on become the scene's, in place of it and of any earlier changes to them.
void apply_from_start(Segment& segment, const Mark& mark);

}  // namespace whorl
