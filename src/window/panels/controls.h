#pragma once

#include <functional>

#include "window/editor.h"

namespace whorl::ui {

/// Asks the user for the file that a path parameter should hold.
using ChooseFile = std::function<void(const Param::Info&)>;

/// The mode's few main controls, and then the rest, folded into groups. All come from the parameter table.
void parameter_controls(Editor& editor, const ChooseFile& choose_file);

}  // namespace whorl::ui
