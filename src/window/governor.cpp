#include "window/governor.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/thinning.h"

namespace whorl {
namespace {

constexpr std::array<float, 6> kScales{1, 1, 0.75f, 0.5f, 0.35f, 0.25f};
/// The resolution is never lowered past this.
constexpr float kFewestRows = 400;
constexpr double kSlowSoftwareSeconds = 0.085;
/// Quality goes back up under this share of a slow frame's time. The gap is wider than one level costs, or it would
/// oscillate.
constexpr double kQuickShare = 0.45;
/// Below this many marks, the pixels cost more than the marks do.
constexpr std::size_t kFewestMarks = 25'000;
/// A 3D trail is many marks. Thinning leaves at least this many trails, since with fewer the gaps would show.
constexpr std::size_t kFewestTrails = 5000;

}  // namespace

Governor::Governor(bool software)
    : software_(software), most_marks_(software ? 8 * kFewestMarks : 256 * kFewestMarks), fewest_marks_(kFewestMarks) {}

void Governor::expect(const DrawList& list) {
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

void Governor::observe(double draw_seconds, int rows, double period) {
  rows_ = rows;
  // One long frame, as when a shader is compiled, must not decide.
  seconds_ += std::min(draw_seconds, 0.5);
  if (++frames_ < 3 || (seconds_ < 1.5 && frames_ < 40)) return;
  const double mean = seconds_ / frames_;
  const double slow = software_ ? kSlowSoftwareSeconds : 0.9 * period;
  if (mean > slow) lower();
  if (mean < kQuickShare * slow) raise();
  frames_ = 0;
  seconds_ = 0;
}

void Governor::lower() {
  const std::size_t drawn = std::min(marks_, most_marks());
  if (drawn >= 2 * fewest_marks_) {
    most_marks_ = drawn / 2;
  } else if (level_ == 0 ||
             (level_ + 1 < kScales.size() && kScales[level_ + 1] * static_cast<float>(rows_) >= kFewestRows)) {
    ++level_;
  }
}

void Governor::raise() {
  if (level_ > 0) {
    --level_;
  } else if (marks_ > most_marks_) {
    most_marks_ *= 2;
  }
}

Quality Governor::quality() const {
  return {.scale = kScales[level_],
          .bloom = level_ == 0,
          .smooth_motion = !software_,
          .finest = !software_,
          .most_marks = most_marks()};
}

std::string Governor::notice() const {
  std::string given_up;
  if (level_ > 1) given_up += fmt::format(" at {:.0f}% resolution", 100 * kScales[level_]);
  if (level_ > 0) given_up += " without bloom";
  if (marks_ > most_marks()) given_up += fmt::format(" from {}% of the particles", 100 * most_marks() / marks_ + 1);
  return given_up.empty() ? "" : "Drawing" + given_up + " to keep up. Captures are at full quality.";
}

}  // namespace whorl
