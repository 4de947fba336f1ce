#include "scene/presets.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/error.h"
#include "core/resources.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/plain_text.h"
#include "modes/registry.h"
#include "scene/own_presets.h"
#include "scene/scene_file.h"

namespace whorl {
namespace {

constexpr std::string_view kPresetFolder = "assets/presets/";
constexpr std::string_view kPresetExtension = ".toml";

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const std::string& mode : mode_names()) {
    const auto first = static_cast<std::ptrdiff_t>(names.size());
    for (const Resource& file : resources_under(std::string(kPresetFolder) + mode + "/")) {
      const std::string_view name = file.name.substr(kPresetFolder.size());
      if (name.ends_with(kPresetExtension)) names.emplace_back(name.substr(0, name.size() - kPresetExtension.size()));
    }
    std::sort(names.begin() + first, names.end());
  }
  return names;
}

Scene preset(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  if (wanted.find('/') == std::string::npos) return completed({.mode = std::string(mode_named(name).name)});
  const std::vector<std::string> names = preset_names();
  if (std::find(names.begin(), names.end(), wanted) == names.end()) {
    if (is_own_preset(wanted)) {
      const std::filesystem::path own = own_preset_file(wanted);
      return final_scene(
          parse_take(plain_text(read_file(own), own.string()), own.string(), {own.parent_path(), own}).last());
    }
    const std::string hint = suggestion(wanted, names);
    throw InputError("", "there is no preset " + in_quotes(name) + (hint.empty() ? "; `whorl list` lists them" : hint));
  }
  const std::string file = std::string(kPresetFolder) + wanted + std::string(kPresetExtension);
  // The window compares a scene with each preset of its mode, for every segment of a take.
  static std::mutex mutex;
  static std::map<std::string, Scene> parsed;
  const std::lock_guard lock(mutex);
  if (!parsed.contains(file)) parsed[file] = parse_take(resource(file), file).last().scene;
  return parsed[file];
}

}  // namespace whorl
