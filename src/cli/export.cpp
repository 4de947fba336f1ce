#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/common.h"
#include "core/error.h"
#include "core/text.h"
#include "scene/scene_file.h"
#include "scene/tables.h"

namespace whorl {

void export_command(const Arguments& arguments) {
  Player player(chosen_take(arguments).last());
  OutputFile file(arguments.output);
  file.write(kParticleColumns);
  play_and_report(player, arguments, [&] { write_particles(player.mode(), player.tick(), file); });
  file.commit();
}

}  // namespace whorl
