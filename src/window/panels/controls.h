#pragma once

#include <functional>
#include <string>

#include "core/params.h"
#include "live/editor.h"
#include "window/keys.h"

namespace whorl::ui {

/// Asks the user for a file, for the parameter that it should go to or, for colours, come from.
using ChooseFile = std::function<void(const Param::Info&)>;

/// The colours, the mode's few main controls, and then the rest, folded into groups. All come from the parameter table.
/// Shapes and sound have panels of their own.
void parameter_controls(Editor& editor, const ChooseFile& choose_file);
/// The palette, and the user's own colours if there are any. `all` has those and the background in any case.
void colour_controls(Editor& editor, const ChooseFile& choose_file, bool all);
/// The two that the first screen has sliders for: the first primary rows that are in use, take any number, and need no
/// restart.
std::vector<const Param*> main_constants(const ParamTable& table);
void constant_slider(Editor& editor, const Param& row, float width);
/// The controls of some rows, in the table's order. `before` may draw something above each.
void controls_for(Editor& editor, const std::function<bool(const Param&)>& wanted, const ChooseFile& choose_file,
                  const std::function<void(const Param&)>& before = {});

// The words that the panels put in place of keys and figures.

std::string title_of(Panel panel);

/// What a view's divergence means for the things in it.
struct Verdict {
  std::string_view words;
  /// The flow does squeeze or spread them.
  bool diverges = false;
};
/// Nothing until it has been measured.
std::optional<Verdict> verdict_on(const Readouts& readouts, int view);

/// For the part of a key before its first dot.
std::string group_title(const std::string& group);
/// "Emitter 1 of 3", for a field of a list's first record.
std::string record_title(const Param::Info& field, const ParamTable& table);
/// In the order of Channel.
const std::vector<std::string>& channel_labels();
std::string choice_label(const Param::Info& info, const std::string& choice);

}  // namespace whorl::ui
