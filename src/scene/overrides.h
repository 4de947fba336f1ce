#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.h"
#include "scene/source.h"

namespace whorl {

/// What --set, --ease, --follow, --seed, --pointer and --sound ask for.
struct Overrides {
  std::vector<Setting> settings;
  std::optional<std::uint32_t> seed;
  std::optional<std::vector<PointerEvent>> pointer;
  std::vector<Animation> animations;
  std::shared_ptr<const Song> song;
  /// Where a wrong setting is said to be.
  std::string place = "--set";
};

/// A setting or an animation goes to every segment that has its key, and replaces the changes and keyframes that were
/// there for that key. The pointer goes to the last. A segment whose simulation may now differ loses its hash, with a
/// note. Throws InputError.
void apply_overrides(const Overrides& overrides, Source& source);

/// Whether the take's last segment was made to this song.
bool was_made_to(const Take& take, const Song& song);

/// The value after the "=" of --set. It may be in double quotes, as it stands in a scene file.
std::string unquoted(std::string_view typed);

/// What to set in a mode or a preset to get this scene, but for keys that have keyframes.
std::vector<Setting> settings_from(const std::string& source, const Scene& scene);

/// The shortest command that opens this scene, quoted for the system's shell: a mode or preset, and what differs from
/// it.
std::string shortest_command(const Scene& scene);

}  // namespace whorl
