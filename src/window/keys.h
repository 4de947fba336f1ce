#pragma once

#include <SDL_events.h>

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace whorl {

class LiveRun;

using RunCommand = void (*)(LiveRun& run);
enum class WindowCommand {
  kProbe,
  kPicture,
  kPictureWithPanels,
  kRecord,
  kPanels,
  kFullScreen,
  kTimeline,
  kCopyCommand,
  kCopyLink,
  kPasteLink,
  kFitStage,
  kSave,
  kSaveAs,
  kOpenFile,
  kFind
};
/// At most one is open. As a command, it opens or closes.
enum class Panel { kNone, kPresets, kTune, kCapture, kYours, kSound, kFigures, kHow, kFinder, kHelp };
/// What a key or a button asks for. Panels return the commands that need the window.
using Command = std::variant<RunCommand, WindowCommand, Panel>;
using Commands = std::vector<Command>;

/// One row serves the keyboard, the menu, the help and the finder. Some have no keys.
struct Shortcut {
  std::string_view keys;
  std::string_view does;
  SDL_Keycode key;
  /// KMOD_CTRL, KMOD_SHIFT, both or none.
  int modifier;
  Command command;
};

std::span<const Shortcut> shortcuts();

/// Gives a key event the letter or full stop that shortcuts know it by. A key that bears one keeps it, as on Dvorak.
/// One that the layout lacks, as Russian lacks all the letters, is found where a US keyboard has it.
/// Cmd becomes Ctrl.
void name_key_for_shortcuts(SDL_Event& event);

/// A Mac's keyboard has no Home or End, its function keys are the system's, and the key that it calls delete is
/// Backspace. So other keys stand in for those.
void use_mac_keys(bool used);
/// The key that shortcuts know this one as, outside a text box.
SDL_Keysym key_meant(SDL_Keysym key);
/// A shortcut's keys, or a sentence that names some, as this keyboard has them.
std::string key_words(std::string_view words);

}  // namespace whorl
