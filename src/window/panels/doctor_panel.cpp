#include "window/panels/doctor_panel.h"

#include <fmt/format.h>

#include "core/resources.h"
#include "window/desktop.h"
#include "window/jobs/rendering.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

class Examination : public Rendering {
 public:
  Examination(const Captures& captures, std::vector<Check>& report)
      : Rendering(captures, "Checking this computer…", pieces(report)) {}

  [[nodiscard]] bool delays_quit() const override { return false; }

 private:
  static Piece pieces(std::vector<Check>& report) {
    return in_pieces(
        [first = system_checks()] { return std::make_shared<Doctor>(first); },
        [&report](const Doctor& doctor) { return [&report, checks = doctor.checks()] { report = checks; }; });
  }

  [[nodiscard]] bool has_turn() const override { return true; }
  void on_unfinished(bool /*cancelled*/) override {}
};

}  // namespace

void DoctorPanel::draw(const Captures& captures) {
  LiveRun& run = captures.run;
  const float width = ImGui::GetContentRegionAvail().x;
  note(captures.screen.passes() == Renderer::Passes::kOpenGl
           ? fmt::format("Whorl {}, drawing with {}.", version(), Context::renderer())
           : fmt::format("Whorl {}, drawing with the processor. OpenGL is {}.", version(), Context::renderer()));
  if (run.jobs.find<Examination>() == nullptr) {
    if (button("Check this computer", width)) {
      checks_.clear();
      run.jobs.add(std::make_unique<Examination>(captures, checks_));
    }
    tooltip("Takes about ten seconds, and gives a report to paste into a bug report.", "whorl doctor");
  }
  if (!checks_.empty()) {
    paragraph(all_ok(checks_) ? "All is well." : "Some checks failed.",
              all_ok(checks_) ? theme::kText : theme::kWarning);
    for (const Check& check : checks_) {
      if (!check.ok) note(check.name + ": " + check.detail);
    }
    if (button("Copy the report", width)) {
      copy_text(report_text(checks_));
      run.messages.say("Copied the report. It holds no name and no path.");
    }
    if (fold("The whole report")) {
      for (const Check& check : checks_) note(check.name + ": " + check.detail);
    }
  }
  rule();
}

}  // namespace whorl::ui
