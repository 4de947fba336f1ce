#include "scene/presets.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/error.h"
#include "core/resources.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/plain_text.h"
#include "formats/png.h"
#include "modes/registry.h"
#include "scene/scene_file.h"

namespace whorl {
namespace {

constexpr std::string_view kPresetFolder = "assets/presets/";
constexpr std::string_view kPresetExtension = ".toml";

namespace fs = std::filesystem;

constexpr Size kThumbnailSize{160, 90};
constexpr std::size_t kLongestPresetName = 40;

void require_own_preset(const std::string& name) {
  if (is_own_preset(name)) return;
  const bool built_in = std::ranges::count(preset_names(), lower_case(trimmed(name))) > 0;
  throw InputError("", built_in ? in_quotes(name) + " is built in, and cannot be changed"
                                : "you have no preset " + in_quotes(name) + suggestion(name, own_preset_names()));
}

Image thumbnail_of(const Image& picture) {
  const auto [width, height] = picture.size;
  const Size part{std::clamp(height * kThumbnailSize.width / kThumbnailSize.height, 1, width),
                  std::clamp(width * kThumbnailSize.height / kThumbnailSize.width, 1, height)};
  return resized(cropped(picture, (width - part.width) / 2, (height - part.height) / 2, part), kThumbnailSize);
}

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

fs::path own_preset_file(std::string_view name, std::string_view extension) {
  return config_folder() / "presets" / (lower_case(trimmed(name)) + std::string(extension));
}

std::vector<std::string> own_preset_names() {
  const std::vector<std::string> built_in = preset_names();
  std::vector<std::string> names;
  for (const std::string& mode : mode_names()) {
    const auto first = std::ssize(names);
    std::error_code error;
    for (fs::directory_iterator file(own_preset_file(mode, ""), error), end; !error && file != end;
         file.increment(error)) {
      const std::string stem = file->path().stem().string(), name = fmt::format("{}/{}", mode, stem);
      const bool listed = file->path().extension() == ".toml" && !stem.starts_with('.') && stem == lower_case(stem);
      if (listed && std::ranges::count(built_in, name) == 0) names.push_back(name);
    }
    std::sort(names.begin() + first, names.end());
  }
  return names;
}

bool is_own_preset(std::string_view name) {
  return std::ranges::count(own_preset_names(), lower_case(trimmed(name))) > 0;
}

std::string own_preset_name(const std::string& mode, std::string_view typed) {
  std::string name = lower_case(trimmed(typed));
  if (name.starts_with(mode + "/")) name.erase(0, mode.size() + 1);
  const std::optional<std::u32string> characters = decode_utf8(name);
  const auto barred = [](char32_t c) {
    return c < U' ' || std::u32string_view(U"/\\:*?\"<>|.").find(c) != std::u32string_view::npos;
  };
  if (!characters || characters->empty() || characters->size() > kLongestPresetName ||
      std::ranges::any_of(*characters, barred)) {
    throw InputError("",
                     fmt::format("the name is {}, but must be 1 to {} characters, with none of . / \\ : * ? \" < > |",
                                 in_quotes(typed), kLongestPresetName));
  }
  if (name == "default" || std::ranges::count(preset_names(), mode + "/" + name) > 0)
    throw InputError("", in_quotes(name) + " is a built-in preset; choose another name");
  if (names_open_stream(name))
    throw InputError("", in_quotes(name) + " is a device on this system; choose another name");
  return mode + "/" + name;
}

std::string save_own_preset(const std::string& name, const Scene& scene, const Image& picture) {
  const fs::path file = own_preset_file(name);
  std::error_code reported_by_the_write;
  fs::create_directories(file.parent_path(), reported_by_the_write);
  std::string remarks = save_take(take_of(scene), file, SavedAs::kPreset);
  write_file(own_preset_file(name, ".png"), encode_png(thumbnail_of(picture)));
  return remarks;
}

void rename_own_preset(const std::string& from, const std::string& to) {
  require_own_preset(from);
  if (own_preset_file(from) == own_preset_file(to)) return;
  if (is_own_preset(to)) throw InputError("", "you have a preset " + in_quotes(to) + " already");
  fs::rename(own_preset_file(from), own_preset_file(to));
  std::error_code no_thumbnail;
  fs::rename(own_preset_file(from, ".png"), own_preset_file(to, ".png"), no_thumbnail);
}

void remove_own_preset(const std::string& name) {
  require_own_preset(name);
  fs::remove(own_preset_file(name));
  fs::remove(own_preset_file(name, ".png"));
}

}  // namespace whorl
