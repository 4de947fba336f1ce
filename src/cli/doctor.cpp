#include "capture/doctor.h"

#include "cli/common.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "formats/files.h"
#include "platform/stopping.h"
#include "render/context.h"

namespace whorl {

void doctor_command(const Arguments& arguments) {
  std::vector<Check> checks = system_checks();
  std::optional<Context> context;
  try {
    context.emplace(Context::AsAWindowWould());
  } catch (const std::runtime_error& error) {
    checks.push_back({"OpenGL", false, error.what()});
  }
  if (context) {
    Doctor doctor(checks);
    Progress progress("Checking");
    for (; doctor.advance(); progress.show(doctor.progress())) stop_if_interrupted();
    checks = doctor.checks();
  }
  write_file("-", arguments.json ? doctor_json(checks, Context::renderer()) : report_text(checks));
  if (!all_ok(checks)) note_failure();
}

}  // namespace whorl
