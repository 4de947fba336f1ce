#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "live/capture_settings.h"
#include "live/kept_modes.h"
#include "live/messages.h"

namespace whorl {

/// What a bare launch brings back. Its folder holds window.toml, and a scene file for each mode that has been tuned.
struct SavedSettings {
  /// When it is neither maximised nor full screen.
  std::optional<Size> window;
  bool maximised = false;
  std::string mode;
  CaptureSettings capture;
  std::map<std::string, ModeSettings> modes;
};

/// A file that cannot be read is renamed, a wrong value in window.toml is passed over, and each gets a message.
SavedSettings read_saved_settings(const std::filesystem::path& folder, Messages& messages);

/// Lays what this window changed over the files as they now are, since another may have saved them meanwhile. A mode's
/// changes are those of its provenance; the rest are where `now` differs from `opened`.
void save_changed_settings(const SavedSettings& opened, const SavedSettings& now, const std::filesystem::path& folder,
                           Messages& messages);

}  // namespace whorl
