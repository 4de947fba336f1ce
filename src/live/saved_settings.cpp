#include "live/saved_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/toml.h"
#include "modes/registry.h"
#include "scene/scene_file.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWindowFile = "window.toml";

/// The keys of window.toml.
using WindowKeys = std::map<std::string, Value>;

/// What `read` gives, or nothing if the file is absent or has been renamed as damaged. If it cannot be renamed this
/// throws, so that it is not written over either.
template <typename Read>
auto read_or_set_aside(const fs::path& path, Messages& messages, Read read) -> std::optional<decltype(read(path))> {
  if (!fs::exists(path)) return std::nullopt;
  try {
    return read(path);
  } catch (const InputError& error) {
    const fs::path aside = unused_path(path.parent_path(), path.stem().string() + "-damaged", ".toml");
    std::error_code failure;
    fs::rename(path, aside, failure);
    if (failure) throw;
    messages.fail(
        fmt::format("Saved settings were damaged ({}), and are set aside as {}", error.what(), aside.string()));
    return std::nullopt;
  }
}

WindowKeys read_window_file(const fs::path& path) {
  WindowKeys keys;
  for (const TomlNode& item : parse_toml(read_file(path), path.string()).items) {
    if (item.kind != TomlNode::Kind::kValue)
      throw InputError(at_line(path.string(), item.line), in_quotes(item.key) + " must be a single value");
    keys[item.key] = item.value;
  }
  return keys;
}

/// A mode's file has the mode's name.
Scene read_mode_file(const fs::path& path) {
  Scene scene =
      parse_take(read_file(path), path.string(), {.folder = path.parent_path(), .remembered = true}).last().scene;
  if (scene.mode != path.stem()) throw InputError(path.string(), "it holds a scene of another mode");
  return scene;
}

std::optional<Size> size_if_given(Size size) {
  return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

void take_window_keys(const WindowKeys& keys, const fs::path& path, SavedSettings& saved, Messages& messages) {
  enum class Index : int {};
  const std::vector<std::string> formats{".mp4", ".webm", ".mov", ".gif", ".png"};
  Size window{0, 0}, capture{0, 0};
  Index mode{}, format{};
  ParamTable table;
  table.add("width", window.width).range(0, 1 << 20);
  table.add("height", window.height).range(0, 1 << 20);
  table.add("maximised", saved.maximised);
  table.add("mode", mode, mode_names());
  table.add_text("panel", saved.panels.open, 40);
  table.add("timeline", saved.panels.timeline);
  table.add("capture_width", capture.width).range(0, 16384);
  table.add("capture_height", capture.height).range(0, 16384);
  table.add("capture_readouts", saved.capture.readouts);
  table.add("capture_transparent", saved.capture.transparent);
  table.add("film_format", format, formats);
  std::string fps;
  table.add_text("film_fps", fps, 40);
  for (auto& [name, settings] : saved.modes) table.add_text(name + "_preset", settings.provenance.preset, 200);
  for (const auto& [key, value] : keys) {
    try {
      // Any other key may be a later version's.
      if (table.find(key)) table.set(key, value);
      if (key == "film_fps") saved.capture.fps = read_fps(key, fps);
    } catch (const InputError& error) {
      messages.fail(fmt::format("A saved setting in {} is passed over: {}", path.string(), error.what()));
    }
  }
  saved.window = size_if_given(window);
  saved.mode = mode_names()[static_cast<std::size_t>(mode)];
  saved.capture.size = size_if_given(capture);
  saved.capture.film_format = formats[static_cast<std::size_t>(format)];
}

WindowKeys changed_window_keys(const SavedSettings& opened, const SavedSettings& now) {
  WindowKeys keys;
  const auto add_size = [&](const std::string& prefix, std::optional<Size> before, std::optional<Size> size) {
    if (size == before) return;
    keys[prefix + "width"] = static_cast<double>(size ? size->width : 0);
    keys[prefix + "height"] = static_cast<double>(size ? size->height : 0);
  };
  const auto add = [&](const char* key, const Value& before, const Value& value) {
    if (value != before) keys[key] = value;
  };
  add_size("", opened.window, now.window);
  add("maximised", opened.maximised, now.maximised);
  add("mode", opened.mode, now.mode);
  add("panel", opened.panels.open, now.panels.open);
  add("timeline", opened.panels.timeline, now.panels.timeline);
  add_size("capture_", opened.capture.size, now.capture.size);
  add("capture_readouts", opened.capture.readouts, now.capture.readouts);
  add("capture_transparent", opened.capture.transparent, now.capture.transparent);
  add("film_format", opened.capture.film_format, now.capture.film_format);
  add("film_fps", opened.capture.fps.ratio(), now.capture.fps.ratio());
  for (const auto& [mode, settings] : now.modes) {
    if (settings.provenance.replaced) keys[mode + "_preset"] = settings.provenance.preset;
  }
  return keys;
}

void save_window_keys(WindowKeys changed, const fs::path& path, Messages& messages) {
  changed.merge(read_or_set_aside(path, messages, read_window_file).value_or(WindowKeys()));
  std::string text;
  for (const auto& [key, value] : changed) {
    const bool bare = !key.empty() && key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    text += fmt::format("{} = {}\n", bare ? key : toml_text(key), toml_text(value));
  }
  write_file(path, text);
}

/// `saved` with the values that the user edited. An edited list is taken whole, since removing a record renumbers the
/// rest.
Scene with_edits(Scene saved, const ModeSettings& mine) {
  const std::set<std::string>& edited = mine.provenance.edited;
  const BoundMode bound(mine.scene);
  for (const Setting& setting : bound.params().settings()) {
    const std::string& list = bound.params().at(setting.key).info().list;
    const auto in_list = [&](const std::string& key) { return !list.empty() && key.starts_with(list + "."); };
    if (edited.contains(setting.key) || std::ranges::any_of(edited, in_list)) saved.settings.push_back(setting);
  }
  if (edited.contains("seed")) saved.seed = mine.scene.seed;
  if (edited.contains("keyframes")) saved.animations = mine.scene.animations;
  return saved;
}

bool was_changed(const ModeSettings& settings) {
  return settings.provenance.replaced || !settings.provenance.edited.empty();
}

void save_mode(const ModeSettings& mine, const fs::path& path, Messages& messages) {
  const Scene defaults = completed({.mode = mine.scene.mode});
  const Scene saved = read_or_set_aside(path, messages, read_mode_file).value_or(defaults);
  const Scene scene = completed(mine.provenance.replaced ? mine.scene : with_edits(saved, mine));
  if (scene == defaults) {
    fs::remove(path);
  } else if (scene != saved) {
    save_take(take_of(scene), path, SavedAs::kRemembered);
  }
}

}  // namespace

SavedSettings read_saved_settings(const fs::path& folder, Messages& messages) {
  SavedSettings saved{.mode = std::string(modes().front().name)};
  for (const std::string& mode : mode_names()) {
    messages.attempt([&] {
      if (auto scene = read_or_set_aside(folder / (mode + ".toml"), messages, read_mode_file))
        saved.modes[mode].scene = std::move(*scene);
    });
  }
  messages.attempt([&] {
    if (const auto keys = read_or_set_aside(folder / kWindowFile, messages, read_window_file))
      take_window_keys(*keys, folder / kWindowFile, saved, messages);
  });
  return saved;
}

void save_changed_settings(const SavedSettings& opened, const SavedSettings& now, const fs::path& folder,
                           Messages& messages) {
  const WindowKeys keys = changed_window_keys(opened, now);
  if (keys.empty() && std::ranges::none_of(now.modes, [](const auto& mode) { return was_changed(mode.second); }))
    return;
  std::error_code reported_by_the_writes;
  fs::create_directories(folder, reported_by_the_writes);
  // Several windows may save at once, as when the user logs out.
  const FileHandle lock = lock_folder(folder);
  for (const auto& mode : now.modes) {
    if (was_changed(mode.second))
      messages.attempt([&] { save_mode(mode.second, folder / (mode.first + ".toml"), messages); });
  }
  if (!keys.empty()) messages.attempt([&] { save_window_keys(keys, folder / kWindowFile, messages); });
}

}  // namespace whorl
