#pragma once

#include "live/editor.h"

namespace whorl::ui {

/// The button beside a control's diamond, and its menu: the channels, each with a live meter, and the two values that
/// the control goes between. `loud` is the value to suggest for a channel at 1. Returns what the key should now follow,
/// which has no keyframes if it should stop.
std::optional<Animation> follow_menu(const Editor& editor, const Param& row, FunctionRef<Value()> loud, float side);

/// For a control that follows a channel, in place of its slider: the channel, and its meter.
void follow_meter(const Editor& editor, Channel channel);

}  // namespace whorl::ui
