#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "live/messages.h"
#include "scene/scene.h"

namespace whorl {

/// Where a mode's settings came from, and what the user has done to them in this window. Only that is saved on
/// quitting, so neither a failed load nor a window left alone can undo what was remembered.
struct Provenance {
  /// The preset whose tile is lit, or nothing.
  std::string preset;
  /// A preset or a file has taken the place of all that was remembered.
  bool replaced = false;
  /// The keys that were changed. "seed" and "keyframes" may be among them.
  std::set<std::string> edited;
};

struct ModeSettings {
  Scene scene;
  Provenance provenance;
};

/// The preset or bare mode that has just these settings, or nothing.
std::string preset_matching(const Scene& scene);

/// Of a scene that takes the place of all that was remembered.
inline Provenance as_replacement(const Scene& scene) { return {.preset = preset_matching(scene), .replaced = true}; }

/// Each mode's settings while another is shown.
struct KeptModes {
  /// From an earlier launch. What is too heavy to start with is set aside, and does not count as an edit.
  static KeptModes remembered(std::map<std::string, ModeSettings> saved);

  std::map<std::string, ModeSettings> settings;
  /// What to say on first showing a mode from which something was set aside.
  std::map<std::string, std::string> notices;
};

/// What to try after kept settings have failed to start: first the same without their files, and then the defaults. It
/// says what it leaves out. Nothing if these are the defaults.
std::optional<ModeSettings> simpler_settings(const ModeSettings& failed, Messages& messages);

}  // namespace whorl
