#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "scene/scene.h"

namespace whorl {

/// Like "silk/classic", in the order of the modes and then by name. Each is the file assets/presets/MODE/NAME.toml.
std::vector<std::string> preset_names();

/// A bare mode, a preset, or one of the user's own, in any letter case. Throws InputError with the nearest name.
Scene preset(std::string_view name);

// The user's own presets. MODE/NAME is presets/MODE/NAME.toml in the config folder, with NAME.png beside it.

/// In the order of the modes, and then by name. Those that a built-in name hides are left out.
std::vector<std::string> own_preset_names();
bool is_own_preset(std::string_view name);
std::filesystem::path own_preset_file(std::string_view name, std::string_view extension = ".toml");

/// MODE/NAME for what the user typed. Throws InputError for a name that is built in, or that no file could have.
std::string own_preset_name(const std::string& mode, std::string_view typed);

/// These take whole names, and throw InputError. Saving replaces a preset of that name, and copies in its pictures. The
/// thumbnail is made from the middle of `picture`.
/// Returns TakeWriter::remarks.
std::string save_own_preset(const std::string& name, const Scene& scene, const Image& picture);
void rename_own_preset(const std::string& from, const std::string& to);
void remove_own_preset(const std::string& name);

}  // namespace whorl
