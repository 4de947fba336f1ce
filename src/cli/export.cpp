#include <fmt/format.h>

#include "cli/common.h"
#include "core/error.h"
#include "core/text.h"
#include "platform/browser.h"
#include "scene/link.h"
#include "scene/scene_file.h"
#include "scene/tables.h"

namespace whorl {
namespace {

/// A slip of the finger should not turn a picture or a scene into a table.
void refuse_other_formats(const Arguments& arguments, const std::string& wanted) {
  const std::string extension = extension_of(arguments.output);
  for (const char* other : {".csv", ".toml", ".json", ".png", ".fga", ".vf", ".mp4", ".webm", ".mov", ".gif"}) {
    if (extension == other && extension != wanted) {
      throw InputError("-o " + arguments.output,
                       fmt::format("`export {}` writes {}, not {}", arguments.what, wanted, extension));
    }
  }
}

template <typename WriteRows>
void export_table(const Arguments& arguments, std::string_view columns, const WriteRows& write_rows) {
  refuse_other_formats(arguments, ".csv");
  Player player(chosen_take(arguments).last());
  OutputFile file(arguments.output);
  file.write(columns);
  play_and_report(player, arguments, [&] { write_rows(player.mode(), player.tick(), file); });
  file.commit();
}

/// With a time, the last segment is played to it, and the scene becomes a take with a hash.
void export_scene(const Arguments& arguments) {
  refuse_options(arguments, {"--every"}, "does not go with `export scene`");
  refuse_other_formats(arguments, ".toml");
  Take take = chosen_take(arguments);
  OutputFile file(arguments.output);
  if (arguments.ticks) {
    Player player(take.last());
    play_and_report(player, arguments, [&] { take.last() = player.take().last(); });
  }
  TakeWriter writer(SavedAs::kFile, arguments.output);
  file.write(writer.text(take));
  file.commit();
  if (const std::string remarks = writer.remarks(); !remarks.empty())
    tell_written(arguments, take.last().ticks ? "a take" : "a scene", remarks);
}

void export_link(const Arguments& arguments) {
  refuse_options(arguments, {"--every"}, "does not go with a link");
  Take take = chosen_take(arguments);
  if (arguments.ticks) {
    Player player(take.last());
    play_and_report(player, arguments, [&] { take.last() = player.take().last(); });
  }
  write_file(arguments.output, make_link(take, arguments.site.value_or(site_address())) + "\n");
}

}  // namespace

void export_command(const Arguments& arguments) {
  const std::vector<std::string> kinds = {"particles", "vortices", "field", "scene", "link"};
  const std::string what = lower_case(arguments.what);
  if (std::find(kinds.begin(), kinds.end(), what) == kinds.end()) {
    throw InputError("", fmt::format("WHAT is {}, but must be {}{}", in_quotes(arguments.what), either_of(kinds),
                                     suggestion(what, kinds)));
  }
  if (what != "link") {
    refuse_options(arguments, {"--site"}, "is for `export link` alone");
    if (!arguments.has("--output"))
      throw InputError(
          "", "--output is required; the usage is `whorl export WHAT SOURCE -o FILE`, and --help has examples");
  }
  if (what == "field") return export_field_command(arguments);
  refuse_options(arguments,
                 {"--at", "--grid", "--for", "--axes", "--divergence-free", "--tile", "--bits", "--flip-green"},
                 "is for `export field` alone");
  if (what == "particles") export_table(arguments, kParticleColumns, write_particles);
  if (what == "vortices") export_table(arguments, kVortexColumns, write_vortices);
  if (what == "scene") export_scene(arguments);
  if (what == "link") export_link(arguments);
}

}  // namespace whorl
