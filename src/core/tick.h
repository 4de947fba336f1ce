#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/vec2.hpp>

// What a simulation is told at its start, and at each step.
#include "core/sound.h"

namespace whorl {

struct Start {
  std::uint32_t seed = 1;
  /// If not 0, a mode that can (see Mode::loop_warm_up) repeats itself with this period.
  std::int64_t loop_ticks = 0;
};

/// The mouse or a finger over one tick, in stage units. It may be far outside the stage, up to kFarthestPointer.
struct Pointer {
  glm::vec2 position{0};
  glm::vec2 previous{0};
  /// False until it is first seen, and then it starts with no motion. All but pointer 0 are absent again once lifted.
  bool present = false;
  /// The left button, during this tick and the last.
  bool down = false;
  bool was_down = false;
  /// The right button was clicked at `position`. Flat views only: in 3D it orbits the camera.
  bool right_click = false;

  [[nodiscard]] glm::vec2 motion() const { return position - previous; }
  [[nodiscard]] bool pressed() const { return down && !was_down; }
  [[nodiscard]] bool released() const { return was_down && !down; }
};
inline constexpr float kFarthestPointer = 1e6f;
inline constexpr int kMostPointers = 10;
/// Pointer 0 is the mouse or the first finger. An absent pointer has all its defaults.
using Pointers = std::array<Pointer, kMostPointers>;

struct Tick {
  /// The tick at which this step ends; the first step has 1.
  std::int64_t index = 0;
  /// In a 3D view at most one is down, because two or more move the camera instead.
  Pointers pointers;
  Sound sound;

  /// The first pointer that is down, or an absent one.
  [[nodiscard]] Pointer first_down() const {
    const auto found = std::ranges::find(pointers, true, &Pointer::down);
    return found == pointers.end() ? Pointer{} : *found;
  }
};

}  // namespace whorl
