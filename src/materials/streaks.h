#pragma once

#include <span>
#include <vector>

#include "core/draw_list.h"
#include "core/params.h"
#include "core/tick.h"
#include "materials/streaklines.h"

// Streaklines as a mode offers them: from rakes, from the rims of obstacles, and from a wand that each pointer holds.
namespace whorl {

struct StreakLook {
  float width = 2;
  float brightness = 1;
  float thinning = 0.6f;
  float blur = 0.3f;
  float colour_range = 1;
  float focus = 0;
  float flicker = 0.4f;
};

struct StreakParams {
  bool on = false;
  int nozzles = 24;
  int threads = 1;
  float spread = 0.5f;
  int rim = 0;
  float lifetime = 10;
  int points = 48'000;
  StreakLook look;
};

/// Adds the keys under `streaks.`.
void declare_streaks(ParamTable& table, StreakParams& params);

/// For the "How it works" card.
inline constexpr const char* kStreakFormula = "a streakline: dx/dt = u(x, t), thinner as it stretches";

/// A row of nozzles.
struct Rake {
  glm::vec2 from{0}, to{0};
};

/// What a mode tells its streaks of one moment.
struct StreakScene {
  BatchField velocity;
  std::span<const Rake> rakes;
  std::span<const Shape> obstacles;
  glm::vec2 stage{0};
};

class Streaks {
 public:
  /// Draws the lines afresh if there are now other nozzles, and forgets them if they are off.
  void retune(const StreakParams& params, const StreakScene& scene);
  void step(const StreakParams& params, const StreakScene& scene, const Pointers& pointers, float ticks = 1);
  /// Adds a layer of ribbons. `hue_of` gives the middle of a rake's colours.
  void paint(const StreakParams& params, FunctionRef<float(std::size_t rake)> hue_of, View& view) const;

  [[nodiscard]] const Streaklines& lines() const { return lines_; }

 private:
  /// Where a line comes from.
  struct Source {
    enum class Kind { kWand, kRake, kRim };
    Kind kind = Kind::kRake;
    std::size_t rake = 0;
    /// From -1 to 1: along the rake, the wand or the obstacle, and across its nozzle's threads.
    float along = 0, aside = 0;
  };

  /// The row of nozzles that a pointer drags: a bow that points along the drag.
  struct Wand {
    glm::vec2 bow{0}, across{0};
    bool drawing = false;
  };

  void place_wand(Wand& wand, const Pointer& pointer);
  void place_nozzles(const StreakParams& params, const StreakScene& scene, const Pointers& pointers);
  void add(glm::vec2 position, bool open, const Source& source);

  Streaklines lines_;
  std::vector<Nozzle> nozzles_;
  /// One for each line, even if its obstacle has gone.
  std::vector<Source> sources_;
  /// The rakes, nozzles, threads and rim nozzles that the lines were drawn for.
  glm::ivec4 layout_{0};
  std::size_t obstacles_ = 0;
  std::array<Wand, kMostPointers> wands_;
  double seconds_ = 0;
};

}  // namespace whorl
