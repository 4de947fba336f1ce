#include "window/keys.h"

#include <algorithm>
#include <array>

#include "live/live_run.h"
#include "platform/browser.h"

namespace whorl {
namespace {

bool layout_lacks(SDL_Keycode key) { return SDL_GetScancodeFromKey(key) == SDL_SCANCODE_UNKNOWN; }

/// A letter, the full stop, or else SDLK_UNKNOWN.
SDL_Keycode us_key_at(SDL_Scancode position) {
  if (position >= SDL_SCANCODE_A && position <= SDL_SCANCODE_Z) return SDLK_a + (position - SDL_SCANCODE_A);
  return position == SDL_SCANCODE_PERIOD ? SDLK_PERIOD : SDLK_UNKNOWN;
}

struct MacKey {
  std::string_view name;
  SDL_Keycode key;
  bool with_cmd;
  std::string_view meant_name;
  SDL_Keycode meant;
};
constexpr std::array<MacKey, 6> kMacKeys{{{"Delete", SDLK_BACKSPACE, false, "Delete", SDLK_DELETE},
                                          {"Cmd+R", SDLK_r, true, "Backspace", SDLK_BACKSPACE},
                                          {"Cmd+Return", SDLK_RETURN, true, "F11", SDLK_F11},
                                          {"Cmd+/", SDLK_SLASH, true, "F1", SDLK_F1},
                                          {"Cmd+Left", SDLK_LEFT, true, "Home", SDLK_HOME},
                                          {"Cmd+Right", SDLK_RIGHT, true, "End", SDLK_END}}};
bool mac_keys = false;

}  // namespace

void use_mac_keys(bool used) { mac_keys = used; }

SDL_Keysym key_meant(SDL_Keysym key) {
  for (const MacKey& mac : kMacKeys) {
    if (mac_keys && key.sym == mac.key && ((key.mod & KMOD_CTRL) != 0) == mac.with_cmd)
      return {key.scancode, mac.meant};
  }
  return key;
}

std::string key_words(std::string_view words) {
  std::string named(words);
  if (!mac_keys) return named;
  for (const MacKey& mac : kMacKeys) {
    if (mac.meant_name == words) return std::string(mac.name);
  }
  for (std::size_t at = 0; (at = named.find("Ctrl+", at)) != std::string::npos;) named.replace(at, 4, "Cmd");
  return named;
}

std::span<const Shortcut> shortcuts() {
  using enum WindowCommand;
  static const Shortcut every[] = {
      {"Space", "Pause", SDLK_SPACE, 0, +[](LiveRun& run) { run.transport.paused = !run.transport.paused; }},
      {".", "One tick on", SDLK_PERIOD, 0, +[](LiveRun& run) { run.step_once(); }},
      {",", "One tick back", SDLK_COMMA, 0, +[](LiveRun& run) { run.seek_by(-1); }},
      {"Left", "One second back", SDLK_LEFT, 0, +[](LiveRun& run) { run.seek_by(-kTicksPerSecond); }},
      {"Right", "One second on", SDLK_RIGHT, 0, +[](LiveRun& run) { run.seek_by(kTicksPerSecond); }},
      {"Home", "Rewind to the start", SDLK_HOME, 0, +[](LiveRun& run) { run.seek(0); }},
      {"End", "Go to the end", SDLK_END, 0, +[](LiveRun& run) { run.seek(run.clip().end); }},
      {"X", "Erase what follows", SDLK_x, 0, +[](LiveRun& run) { run.erase_future(); }},
      {"I", "Set a film's in point", SDLK_i, 0, +[](LiveRun& run) { run.transport.mark(true, run.clip().tick); }},
      {"O", "Set a film's out point", SDLK_o, 0, +[](LiveRun& run) { run.transport.mark(false, run.clip().tick); }},
      {"M", "Slow motion", SDLK_m, 0, +[](LiveRun& run) { run.transport.slow = !run.transport.slow; }},
      {"Backspace", "Restart", SDLK_BACKSPACE, 0, +[](LiveRun& run) { run.restart(); }},
      {"N", "New seed", SDLK_n, 0, +[](LiveRun& run) { run.new_seed(); }},
      {"L", "Listen, or stop", SDLK_l, 0, +[](LiveRun& run) { run.toggle_listening(); }},
      {"P", "Probe the flow", SDLK_p, 0, kProbe},
      {"S", "Save a picture", SDLK_s, 0, kPicture},
      {"Shift+S", "Save a picture with the panels", SDLK_s, KMOD_SHIFT, kPictureWithPanels},
      {"R", "Record a film, or stop", SDLK_r, 0, kRecord},
      {"T", "Tour the best presets", SDLK_t, 0, +[](LiveRun& run) { run.set_touring(true); }},
      {"H", "Hide the panels", SDLK_h, 0, kPanels},
      {"F11", "Full screen", SDLK_F11, 0, kFullScreen},
      {"F1", "Help", SDLK_F1, 0, Panel::kHelp},
      {"Ctrl+S", "Save the run", SDLK_s, KMOD_CTRL, kSave},
      {"Ctrl+Shift+S", "Save it under another name", SDLK_s, KMOD_CTRL | KMOD_SHIFT, kSaveAs},
      {"Ctrl+O", "Open a file", SDLK_o, KMOD_CTRL, kOpenFile},
      {"Ctrl+L", "Copy link", SDLK_l, KMOD_CTRL, kCopyLink},
      {"Ctrl+V", "Open a copied link", SDLK_v, KMOD_CTRL, kPasteLink},
      {"Ctrl+F", "Find a control", SDLK_f, KMOD_CTRL, kFind},
      {"Ctrl+Z", "Undo", SDLK_z, KMOD_CTRL, +[](LiveRun& run) { run.undo(); }},
      {"Ctrl+Shift+Z", "Redo", SDLK_z, KMOD_CTRL | KMOD_SHIFT, +[](LiveRun& run) { run.redo(); }},
      {"Ctrl+Y", "Redo", SDLK_y, KMOD_CTRL, +[](LiveRun& run) { run.redo(); }},
      {"Ctrl+Q", "Quit", SDLK_q, KMOD_CTRL, +[](LiveRun& run) { run.quit.request(); }},
      {"", "Always show the timeline", SDLK_UNKNOWN, 0, kTimeline},
      {"", "Copy command", SDLK_UNKNOWN, 0, kCopyCommand},
      {"", "Fit stage", SDLK_UNKNOWN, 0, kFitStage},
      {"", "Reset every mode", SDLK_UNKNOWN, 0, +[](LiveRun& run) { run.reset_every_mode(); }},
  };
  static const std::vector<Shortcut> offered = [] {
    std::vector<Shortcut> rows(std::begin(every), std::end(every));
    // A browser closes its own tabs, and opens its own links.
    std::erase_if(rows,
                  [](const Shortcut& row) { return in_browser() && (row.keys == "Ctrl+Q" || row.keys == "Ctrl+V"); });
    return rows;
  }();
  return offered;
}

void name_key_for_shortcuts(SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
  SDL_Keysym& key = event.key.keysym;
  // Ctrl+Cmd+F, for full screen, and its like are macOS's own.
  if (mac_keys && (key.mod & KMOD_GUI) && (key.mod & KMOD_CTRL)) key.mod |= KMOD_LALT;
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
