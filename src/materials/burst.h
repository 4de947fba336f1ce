#pragma once

#include <optional>

#include "core/column.h"
#include "core/random.h"
#include "core/tick.h"
#include "flows/integrator.h"
#include "materials/trails_3d.h"

namespace whorl {

/// Short-lived tracers that a drag releases. They follow a flow's streamlines, but run ahead of it at first, so that
/// they show its shape at once. They are only drawn: no readout, export or state hash counts them.
class Burst {
 public:
  struct Plan {
    /// The most that live at once. A new one then takes the place of an old one.
    std::size_t slots = 0;
    int dimensions = 3;
    /// In seconds. Most lives are short, and bright tracers live longest.
    float shortest_life = 1, longest_life = 1;
    /// For 3D; 0 keeps no trails.
    float trail_seconds = 0;
    friend bool operator==(const Plan&, const Plan&) = default;
  };

  /// The speed that a tracer adds to the flow's, in the world's units a second.
  struct Rush {
    float at_birth = 0;
    /// The time in which that falls to a half.
    float seconds = 1;
    /// Where the flow is slower than this, its direction means little, and the rush dies away too.
    float calm = 1;
  };

  struct Tracer {
    /// In ticks.
    int age = 0, length = 0;
    /// Uniform random numbers from 0 to 1, for its brightness and its speed.
    float gleam = 0, speed_share = 0;
    /// For the painter to use as it likes.
    float tint = 0;
    /// In place of the palette's.
    std::optional<Colour> colour;
    /// It has left the flow or run into a sink, and waits for its trail to fade.
    bool stopped = false;

    [[nodiscard]] bool alive() const { return age < length; }
    /// From 1 at birth smoothly down to 0.
    [[nodiscard]] float freshness() const;
  };

  /// What the tracers run through.
  struct Course {
    BatchField velocity;
    FunctionRef<bool(glm::vec3 point)> contains;
    /// Puts a batch of points that have just moved back on the surface that holds them.
    std::optional<FunctionRef<void(Vectors points, std::size_t count)>> hold;
  };

  /// Keeps the tracers if the plan is the same.
  void retune(const Plan& plan);
  /// Uses the purposes of `random` from 16 on.
  void add(glm::vec3 place, float tint, const Random& random, std::optional<Colour> colour = {});
  void step(const Course& course, const Rush& rush, std::int64_t tick);

  [[nodiscard]] std::size_t slots() const { return tracers_.size(); }
  [[nodiscard]] bool any_alive() const { return ticks_left_ > 0; }
  [[nodiscard]] const Tracer& tracer(std::size_t slot) const { return tracers_[slot]; }
  [[nodiscard]] glm::vec3 position(std::size_t slot) const { return position_.get(slot); }
  /// Over the last tick.
  [[nodiscard]] glm::vec3 motion(std::size_t slot) const { return motion_.get(slot); }
  [[nodiscard]] const Trails3d& trails() const { return trails_; }

 private:
  void move(const Course& course, const Rush& rush, std::size_t first, std::size_t count);

  Plan plan_;
  Column<Tracer> tracers_;
  VectorColumns position_, motion_;
  Trails3d trails_;
  std::size_t next_ = 0;
  int ticks_left_ = 0;
};

/// A point of the stage that the pointer brushes over.
struct Bristle {
  glm::vec2 place;
  /// From -1 on the left of the pointer's path to 1 on its right.
  float across;
  /// Purposes below 8 have been used.
  Random random;
};

/// Scatters bristles along this tick's part of a drag: many at the press, then by the length of the path, and a few
/// while the pointer rests. `amount` scales their number.
void brush_along(const Pointer& pointer, std::int64_t tick, std::uint32_t seed, float amount,
                 FunctionRef<void(const Bristle&)> use);

}  // namespace whorl
