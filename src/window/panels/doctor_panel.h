#pragma once

#include "capture/doctor.h"
#include "window/jobs/captures.h"

namespace whorl::ui {

/// The top of the help: the version, what draws, and `whorl doctor` with its report.
class DoctorPanel {
 public:
  void draw(const Captures& captures);

 private:
  /// Empty until the doctor has run.
  std::vector<Check> checks_;
};

}  // namespace whorl::ui
