// From a take to TOML. docs/files.md describes the format.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/version.h"
#include "formats/held_files.h"
#include "formats/hex.h"
#include "formats/toml.h"
#include "scene/saved_files.h"
#include "scene/scene_file.h"
#include "scene/track.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

struct TomlSection {
  /// Tells the records of a list apart, which share a heading.
  std::string id;
  std::string heading;
  std::string lines;
};

/// Decides which of a take's files go inside it, and how each is spelled.
class FileWriter {
 public:
  FileWriter(const Take& take, fs::path folder, bool holds_all) : folder_(std::move(folder)) {
    std::vector<Setting> files = used_files(take, true);
    // Those that no path can stand in for get the room first.
    const auto on_disk = std::stable_partition(files.begin(), files.end(), [](const Setting& file) {
      std::error_code ignored;
      return !fs::is_regular_file(value_text(file.value), ignored);
    });
    if (!holds_all) files.erase(on_disk, files.end());
    for (const Setting& file : files) take_in(value_text(file.value));
  }

  [[nodiscard]] std::string spelled(const std::string& path) const {
    if (const auto inner = names_.find(path); inner != names_.end()) return inner->second;
    std::error_code no_file, no_folder;
    const fs::path file = real_path(absolute_path(path), no_file);
    const fs::path folder = real_path(absolute_path(folder_.empty() ? "." : folder_), no_folder);
    const fs::path relative = file.lexically_relative(folder);
    // No relative path leads to another drive or share.
    const bool leads_there = !relative.empty() && normal_path(folder / relative) == file;
    const std::string text = no_file || no_folder ? path : leads_there ? relative.generic_string() : file.string();
    return inner_.contains(text) ? "./" + text : text;
  }

  [[nodiscard]] std::string tables() const {
    std::string text;
    for (const auto& [name, bytes] : inner_) {
      text += fmt::format("\n[[files]]\nname = {}\nhex = '''\n{}'''\n", toml_text(name), hex_text(*bytes));
    }
    return text;
  }

 private:
  void take_in(const fs::path& path) {
    const auto bytes = held_file(path.string());
    if (!bytes) return;
    std::string name = path.filename().string();
    for (int copy = 2; inner_.contains(name) && *inner_[name] != *bytes; ++copy) {
      name = fmt::format("{}-{}{}", path.stem().string(), copy, path.extension().string());
    }
    if (!inner_.contains(name)) {
      if (bytes->size() > room_) return;
      room_ -= bytes->size();
      inner_[name] = bytes;
    }
    names_[path.string()] = name;
  }

  fs::path folder_;
  std::size_t room_ = kMaxHeldBytes;
  std::map<std::string, std::shared_ptr<const std::string>> inner_;
  /// From a path to its name in `inner_`.
  std::map<std::string, std::string> names_;
};

class SegmentWriter {
 public:
  /// `prefix` starts the name of every table.
  SegmentWriter(const Segment& segment, std::string prefix, const FileWriter& files)
      : segment_(segment), bound_(segment.scene), prefix_(std::move(prefix)), files_(files) {}

  std::string text(bool dropped) {
    add("mode", toml_text(bound_.name()));
    add("seed", std::to_string(bound_.seed()));
    if (!segment_.scene.about.empty()) add("about", toml_text(segment_.scene.about));
    for (const Setting& setting : bound_.params().settings()) add_setting(setting);
    for (const Animation& animation : bound_.animations()) add_animation(animation);
    if (dropped) add("take.dropped", "true");
    add_events();

    std::string text;
    for (const TomlSection& section : sections_) text += section.heading + section.lines;
    return text;
  }

 private:
  void add_line(const std::string& id, const std::string& heading, std::string_view name, std::string_view value) {
    auto section = std::find_if(sections_.begin(), sections_.end(), [&](const auto& one) { return one.id == id; });
    if (section == sections_.end()) section = sections_.insert(section, {id, heading, ""});
    section->lines += fmt::format("{} = {}\n", name, value);
  }

  void add(const std::string& key, std::string_view value) {
    const std::size_t dot = key.rfind('.');
    if (dot == std::string::npos) return add_line("", "", key, value);
    const std::string table = key.substr(0, dot);
    add_line(table, fmt::format("\n[{}{}]\n", prefix_, table), key.substr(dot + 1), value);
  }

  void add_setting(const Setting& setting) {
    const Param::Info& info = bound_.params().at(setting.key).info();
    if (info.record >= 0) {
      const std::string record = fmt::format("{}.{}.", info.list, info.record);
      add_line(record, fmt::format("\n[[{}{}]]\n", prefix_, info.list), info.key.substr(record.size()),
               spelled(setting));
    } else if (info.list.empty()) {
      add(info.key, spelled(setting));
    } else if (std::get<double>(setting.value) == 0) {
      add(info.list, "[]");
    }
  }

  void add_animation(const Animation& animation) {
    std::vector<double> times;
    std::string values;
    for (const Keyframe& keyframe : animation.keyframes) {
      times.push_back(keyframe.seconds);
      values += (values.empty() ? "" : ", ") + toml_text(keyframe.value);
    }
    sections_.push_back(
        {"keyframes", fmt::format("\n[[{}keyframes]]\n", prefix_),
         fmt::format("key = {}\ntimes = {}\nvalues = [{}]\nease = {}\n", toml_text(animation.key), toml_text(times),
                     values, toml_text(ease_names()[static_cast<std::size_t>(animation.ease)]))});
  }

  void add_events() {
    if (segment_.ticks) add("take.ticks", std::to_string(*segment_.ticks));
    if (segment_.hash) add("take.hash", fmt::format("\"{:016x}\"", *segment_.hash));
    if (segment_.film_from != 0) add("take.film_from", std::to_string(segment_.film_from));
    if (!segment_.caption.empty()) add("take.caption", toml_text(segment_.caption));
    if (!segment_.changes.empty()) {
      std::string rows;
      for (const ChangeEvent& change : segment_.changes) {
        rows += fmt::format("  [{}, {}, {}],\n", change.tick, toml_text(change.setting.key), spelled(change.setting));
      }
      add("take.changes", "[\n" + rows + "]");
    }
    if (!segment_.pointer.empty()) add("take.pointer", "'''\n" + pointer_events_text(segment_.pointer) + "'''");
  }

  [[nodiscard]] std::string spelled(const Setting& setting) const {
    const std::string path = value_text(setting.value);
    const bool names_file = bound_.params().at(setting.key).info().kind == Param::Kind::kPath && !path.empty();
    return toml_text(names_file ? files_.spelled(path) : setting.value);
  }

  const Segment& segment_;
  BoundMode bound_;
  std::string prefix_;
  const FileWriter& files_;
  std::vector<TomlSection> sections_;
};

}  // namespace

std::string take_text(const Take& given, const fs::path& folder, bool self_contained) {
  const bool played = given.dropped || given.segments.front().ticks;
  const Take take = played || self_contained ? with_saved_files(given, !played) : given;
  const FileWriter files(take, folder, played || self_contained);
  std::string text = fmt::format("format = {}\nversion = \"{}\"\n", kSceneFormat, version());
  text += SegmentWriter(take.segments.front(), "", files).text(take.dropped);
  for (std::size_t i = 1; i < take.segments.size(); ++i) {
    text += "\n[[then]]\n" + SegmentWriter(take.segments[i], "then.", files).text(false);
  }
  return text + files.tables();
}

void save_take(const Take& take, const fs::path& path) { write_file(path, take_text(take, folder_of(path))); }

}  // namespace whorl
