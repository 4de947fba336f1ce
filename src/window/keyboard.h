#pragma once

#include <SDL_events.h>

namespace whorl {

/// Gives a key event the letter or full stop that shortcuts know it by. A key that bears one keeps it, as on Dvorak.
/// One that the layout lacks, as Russian lacks all the letters, is found where a US keyboard has it.
/// Cmd becomes Ctrl.
void name_key_for_shortcuts(SDL_Event& event);

}  // namespace whorl
