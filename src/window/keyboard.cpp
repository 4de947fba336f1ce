#include "window/keyboard.h"

namespace whorl {
namespace {

bool layout_lacks(SDL_Keycode key) { return SDL_GetScancodeFromKey(key) == SDL_SCANCODE_UNKNOWN; }

/// A letter, the full stop, or else SDLK_UNKNOWN.
SDL_Keycode us_key_at(SDL_Scancode position) {
  if (position >= SDL_SCANCODE_A && position <= SDL_SCANCODE_Z) return SDLK_a + (position - SDL_SCANCODE_A);
  return position == SDL_SCANCODE_PERIOD ? SDLK_PERIOD : SDLK_UNKNOWN;
}

}  // namespace

void name_key_for_shortcuts(SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
  SDL_Keysym& key = event.key.keysym;
  if (key.mod & KMOD_GUI) key.mod = static_cast<Uint16>((key.mod & ~KMOD_GUI) | KMOD_LCTRL);
  if ((key.sym >= SDLK_a && key.sym <= SDLK_z) || key.sym == SDLK_PERIOD) return;
  if (const SDL_Keycode us_key = us_key_at(key.scancode); us_key != SDLK_UNKNOWN && layout_lacks(us_key)) {
    key.sym = us_key;
  } else if (key.sym == SDLK_SEMICOLON && (key.mod & KMOD_SHIFT) && layout_lacks(SDLK_PERIOD)) {
    // This is how AZERTY types a full stop.
    key.sym = SDLK_PERIOD;
    key.mod &= ~KMOD_SHIFT;
  }
}

}  // namespace whorl
