#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scene/capture_settings.h"
#include "scene/keyframes.h"
#include "sound/soundtrack.h"

namespace whorl {

struct TomlNode;

/// What Save keeps beside a take: how the window stood.
struct Workspace {
  std::int64_t playhead = 0;
  /// The ticks at which a film starts and ends.
  std::optional<std::int64_t> in, out;
  CaptureSettings capture;
  /// The run's own file, if any, and the time stamp that Save left on it. They are kept only for this user.
  std::string file, stamp;
  friend bool operator==(const Workspace&, const Workspace&) = default;
};

/// Where a film from `in` ends if there is no out point: at the end of the clip, its keyframes or its song, or else 8 s
/// on.
std::int64_t usual_out_point(std::int64_t in, std::int64_t end, const std::vector<Animation>& animations,
                             const Soundtrack& sound);

/// The tables [timeline] and [capture].
std::string workspace_text(const Workspace& workspace, bool is_private);
/// Nothing if the document, which messages call `name`, has neither table. Throws InputError.
std::optional<Workspace> read_workspace(const TomlNode& document, const std::string& name, bool is_private);

}  // namespace whorl
