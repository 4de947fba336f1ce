#include <fmt/format.h>

#include "capture/picture.h"
#include "cli/common.h"
#include "core/error.h"
#include "core/text.h"
#include "platform/stopping.h"
#include "render/context.h"
#include "scene/presets.h"

namespace whorl {
namespace {

void save_preset(const Arguments& arguments) {
  const Segment segment = chosen_take(arguments).last();
  const std::string name = own_preset_name(segment.scene.mode, arguments.name.value());
  const Context context;
  PictureJob picture(segment, last_tick(arguments, segment), {.size = {640, 360}});
  while (picture.advance()) stop_if_interrupted();
  const bool replaces = is_own_preset(name);
  tell(picture.notes());
  if (picture.differed()) note_failure();
  const std::string remarks = save_own_preset(name, final_scene(picture.take().last()), picture.image());
  tell(fmt::format("{} {}.{}", replaces ? "Replaced" : "Saved", name, remarks));
}

}  // namespace

void preset_command(const Arguments& arguments) {
  const std::vector<std::string> actions = {"save", "rename", "remove"};
  const std::string what = lower_case(arguments.what), source = lower_case(trimmed(arguments.source.value()));
  if (std::ranges::count(actions, what) == 0) {
    throw InputError("", fmt::format("WHAT is {}, but must be {}{}", in_quotes(arguments.what), either_of(actions),
                                     suggestion(what, actions)));
  }
  if (arguments.name.has_value() == (what == "remove"))
    throw InputError(
        "", what == "remove" ? "`preset remove` takes just the preset" : "`preset " + what + "` needs a NAME too");
  if (what == "save") return save_preset(arguments);
  refuse_options(arguments, {"--set", "--seed", "--pointer", "--time", "--ticks", "--colours-from"},
                 "is for `preset save` alone");
  if (what == "remove") return remove_own_preset(source);
  rename_own_preset(source, own_preset_name(source.substr(0, source.find('/')), arguments.name.value()));
}

}  // namespace whorl
