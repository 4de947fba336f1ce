#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "live/kept_modes.h"
#include "live/messages.h"
#include "scene/capture_settings.h"

namespace whorl {

struct PanelChoices {
  /// The name of the open panel, or nothing.
  std::string open;
  /// The timeline always shows.
  bool timeline = false;
};

/// What a bare launch brings back. Its folder holds window.toml, and a scene file for each mode that has been tuned.
struct SavedSettings {
  /// Its size when it is neither maximised nor full screen.
  std::optional<Size> window;
  bool maximised = false;
  std::string mode;
  CaptureSettings capture;
  PanelChoices panels;
  std::map<std::string, ModeSettings> modes;
};

/// A file that cannot be read is renamed, a wrong value in window.toml is passed over, and each gets a message.
SavedSettings read_saved_settings(const std::filesystem::path& folder, Messages& messages);

/// Writes only what this window changed into the files as they now are, since another may have saved them meanwhile.
/// For a mode, its provenance says what that is. For the rest, it is where `now` differs from `opened`.
void save_changed_settings(const SavedSettings& opened, const SavedSettings& now, const std::filesystem::path& folder,
                           Messages& messages);

}  // namespace whorl
