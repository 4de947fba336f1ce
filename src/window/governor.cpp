#include "window/governor.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/units.h"
#include "render/thinning.h"

namespace whorl {
namespace {

constexpr std::array kScales{1.0f, 0.85f, 0.7f, 0.6f, 0.5f, 0.42f, 0.35f, 0.3f, 0.25f};
/// The resolution is never lowered past this.
constexpr float kFewestRows = 400;
constexpr double kSlowestProcessorFrame = 0.085;
/// Under this share of a frame's time, drawing is not why frames are late, and has room for a step more.
constexpr double kQuickShare = 0.5;
/// In seconds. Each rise that fails makes the wait for the next four times as long, so that the picture does not pump.
constexpr double kLeastPatience = 1, kMostPatience = 32;
/// Below this many marks, the pixels cost more than the marks do.
constexpr std::size_t kFewestMarks = 25'000;
/// A 3D trail is many marks. Thinning leaves at least this many trails, since with fewer the gaps would show.
constexpr std::size_t kFewestTrails = 5000;

/// One long frame, as when a shader is compiled, must not decide.
double mean_without_longest(const std::vector<FrameTimes>& frames, double FrameTimes::*time) {
  double sum = 0, longest = 0;
  for (const FrameTimes& frame : frames) {
    sum += frame.*time;
    longest = std::max(longest, frame.*time);
  }
  return (sum - longest) / static_cast<double>(frames.size() - 1);
}

}  // namespace

Governor::Governor(bool on_processor)
    : on_processor_(on_processor),
      most_marks_(on_processor ? 8 * kFewestMarks : 256 * kFewestMarks),
      fewest_marks_(kFewestMarks),
      finest_(!on_processor),
      patience_(kLeastPatience) {}

void Governor::expect(const DrawList& list) {
  if (std::exchange(run_, list.run) != list.run) patience_ = kLeastPatience;
  marks_ = 0;
  fewest_marks_ = kFewestMarks;
  for (const View& view : list.views) {
    marks_ = std::max(marks_, view.strokes.size());
    for (const Layer& layer : view.layers) {
      const std::size_t marks = can_be_thinned(layer) ? layer.sprites.size() : 0;
      marks_ = std::max(marks_, marks);
      if (marks <= fewest_marks_) continue;
      fewest_marks_ = std::max(fewest_marks_, std::min(marks, marks * kFewestTrails / particles_in(layer)));
    }
  }
}

void Governor::observe(const FrameTimes& times, int rows, double period) {
  frames_.push_back(times);
  double seconds = 0;
  for (const FrameTimes& frame : frames_) seconds += frame.whole;
  if (frames_.size() < 4 || (seconds < (on_processor_ ? 1 : 0.25) && frames_.size() < 60)) return;
  judge({mean_without_longest(frames_, &FrameTimes::drawing), mean_without_longest(frames_, &FrameTimes::showing),
         mean_without_longest(frames_, &FrameTimes::whole)},
        std::max(seconds, static_cast<double>(frames_.size()) * period), rows, period);
  frames_.clear();
}

void Governor::judge(const FrameTimes& usual, double seconds, int rows, double period) {
  const double budget = on_processor_ ? kSlowestProcessorFrame : std::max(seconds_at(1), period);
  const bool quick = usual.drawing < kQuickShare * budget;
  // The wait for the display is under one period, so only drawing can make the showing longer than that.
  const bool late = on_processor_ ? usual.drawing > budget
                                  : usual.whole > 1.04 * budget && usual.showing > std::max(period, 0.75 * budget);
  const bool measured = measures();
  in_doubt_ = late;
  if (late && measured && !quick) {
    if (std::exchange(trying_, false)) patience_ = std::min(4 * patience_, kMostPatience);
    on_time_ = 0;
    return lower(rows);
  }
  on_time_ += seconds;
  if (trying_ && on_time_ >= kLeastPatience) {
    trying_ = false;
    patience_ = kLeastPatience;
  }
  if (usual.drawing < 0.7 * drawing_before_trial_) patience_ = kLeastPatience;
  // If nothing waits after the drawing, the wait may be inside it. Then only a trial tells whether there is room.
  const bool may_hide_wait = !on_processor_ && usual.showing - usual.drawing < 0.05 * budget;
  // A card slows its clock as its load falls, so it may have room that does not show, and gets a rare trial too.
  const bool is_due = !on_processor_ && on_time_ >= kMostPatience;
  if (!reduced() || on_time_ < patience_ || !(quick || may_hide_wait || is_due)) return;
  raise();
  trying_ = true;
  drawing_before_trial_ = usual.drawing;
  on_time_ = 0;
}

bool Governor::reduced() const { return finest_ == on_processor_ || step_ > 0 || !bloom_ || marks_ > most_marks(); }

void Governor::lower(int rows) {
  const std::size_t drawn = std::min(marks_, most_marks());
  if (drawn >= 2 * fewest_marks_) {
    most_marks_ = drawn / 2;
  } else if (finest_) {
    finest_ = false;
  } else if (step_ + 1 < kScales.size() && kScales[step_ + 1] * static_cast<float>(rows) >= kFewestRows) {
    ++step_;
  } else {
    bloom_ = false;
  }
}

void Governor::raise() {
  if (!bloom_) {
    bloom_ = true;
  } else if (step_ > 0) {
    --step_;
  } else if (!finest_ && !on_processor_) {
    finest_ = true;
  } else {
    most_marks_ = 2 * most_marks();
  }
}

Quality Governor::quality() const {
  return {.scale = kScales[step_],
          .bloom = bloom_,
          .smooth_motion = !on_processor_,
          .finest = finest_,
          .most_marks = most_marks()};
}

std::string Governor::notice() const {
  std::string given_up;
  if (step_ > 0) given_up += fmt::format(" at {:.0f}% resolution", 100 * kScales[step_]);
  if (!bloom_) given_up += " without bloom";
  if (marks_ > most_marks()) given_up += fmt::format(" from {}% of the particles", 100 * most_marks() / marks_ + 1);
  return given_up.empty() ? "" : "Drawing" + given_up + " to keep up. Captures are at full quality.";
}

}  // namespace whorl
