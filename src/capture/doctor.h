#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "render/program.h"
#include "render/renderer.h"
#include "scene/player.h"

// Checks that Whorl works on this computer. No report holds a user's name, a path or a device's own name.
namespace whorl {

struct Check {
  std::string name;
  bool ok = true;
  std::string detail;
};

/// What SDL knows of the system and its sound devices. Call it on the main thread.
std::vector<Check> system_checks();

/// A line for each, and a verdict.
std::string report_text(std::span<const Check> checks);
bool all_ok(std::span<const Check> checks);

/// Whether a picture from OpenGL's passes is as near to the twins' as a correct driver's is.
Check compare_pictures(const Image& drawn, const Image& twin);

/// Runs the other checks, a piece at a time. It needs a current Context.
class Doctor {
 public:
  /// Its checks follow these.
  explicit Doctor(std::vector<Check> first);
  Doctor(const Doctor&) = delete;
  Doctor& operator=(const Doctor&) = delete;

  /// False once it has finished. What goes wrong becomes a failed check.
  bool advance();
  [[nodiscard]] double progress() const { return 1 - static_cast<double>(steps_.size()) / all_steps_; }
  [[nodiscard]] const std::vector<Check>& checks() const { return checks_; }

 private:
  struct Step {
    std::string name;
    /// Steps of one name make one check, which keeps the first failure.
    std::function<Check()> run;
  };

  void add_mode(const std::string& mode, const Segment& segment);

  std::vector<Check> checks_;
  std::deque<Step> steps_;
  double all_steps_ = 1;
};

}  // namespace whorl
