#include <fmt/format.h>

#include <set>

#include "cli/common.h"
#include "cli/json.h"
#include "formats/files.h"

namespace whorl {
namespace {

std::string readouts_text(const Player& player, const Readouts& readouts) {
  std::string text = fmt::format("{} at tick {} ({:.4g} s), {} particles\n", player.bound().name(), player.tick(),
                                 seconds_at(player.tick()), player.mode().particle_count());
  for (const Readout& figure : readouts.figures) {
    const std::string label = fmt::format("{}{}", figure.label, figure.view == 0 ? "" : " (right)");
    text += fmt::format("  {:<36} ", label);
    text += figure.value ? fmt::format("{:.5g}{}{}", *figure.value, figure.unit.empty() ? "" : " ", figure.unit)
                         : "no value";
    if (figure.expected) text += fmt::format(" (expected {:.5g})", *figure.expected);
    text += '\n';
  }
  return text;
}

}  // namespace

void measure_command(const Arguments& arguments) {
  Player player(chosen_take(arguments).last());
  OutputFile file(arguments.output);
  Readouts readouts;
  std::set<std::string> told;
  play_and_report(player, arguments, [&] {
    player.measure(readouts);
    file.write(arguments.json ? readouts_json(player.tick(), player.mode().particle_count(), readouts)
                              : readouts_text(player, readouts));
    for (const std::string& note : readouts.notes) {
      if (told.insert(note).second) tell(note);
    }
  });
  file.commit();
}

}  // namespace whorl
