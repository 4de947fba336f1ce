#pragma once

#include <functional>

#include <string>
#include "core/params.h"
#include "live/editor.h"

namespace whorl::ui {

/// Asks the user for a file, for the parameter that it should go to or, for colours, come from.
using ChooseFile = std::function<void(const Param::Info&)>;

/// The mode's few main controls, and then the rest, folded into groups. All come from the parameter table. Shapes have
/// a tab of their own.
void parameter_controls(Editor& editor, const ChooseFile& choose_file);
/// The controls of some rows, in the table's order. `before` may draw something above each.
void controls_for(Editor& editor, const std::function<bool(const Param&)>& wanted, const ChooseFile& choose_file,
                  const std::function<void(const Param&)>& before = {});

// The words that the panel puts in place of parts of keys.

/// For the part of a key before its first dot.
std::string group_title(const std::string& group);
/// "Emitter 1 of 3", for a field of a list's first record.
std::string record_title(const Param::Info& field, const ParamTable& table);
std::string choice_label(const Param::Info& info, const std::string& choice);

}  // namespace whorl::ui
