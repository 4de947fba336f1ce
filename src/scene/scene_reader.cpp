// From TOML to a take. docs/files.md describes the format.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "core/error.h"
#include "core/resources.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "formats/toml.h"
#include "modes/registry.h"
#include "scene/own_material.h"
#include "scene/scene_file.h"
#include "scene/track.h"
#include "scene/upgrade.h"
#include "shapes/shape_list.h"

namespace whorl {
namespace {

using NodeKind = TomlNode::Kind;

/// The installed font whose file has this name, or nothing.
std::filesystem::path installed_font(const std::string& name) {
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator file(fonts_folder(), error), end; !error && file != end;
       file.increment(error)) {
    if (file->path().filename() == name) return file->path();
  }
  return {};
}

class SceneReader {
 public:
  SceneReader(std::string name, SceneOrigin origin) : name_(std::move(name)), origin_(std::move(origin)) {
    if (origin_.file.empty()) origin_.file = origin_.folder / name_;
  }

  FileRef inner_file(const TomlNode& document, const std::string& name) {
    if (const TomlNode* files = document.find("files")) read_inner_files(*files);
    return files_[name];
  }

  Take read(TomlNode document) {
    if (const TomlNode* format = document.find("format")) {
      for (const std::string& phrase : upgrade(document, read_format(*format))) note(name_ + " " + phrase);
    }
    if (const TomlNode* made_by = document.find("version")) {
      version_ = text_of(*made_by, "version");
      if (version_.size() > 40 ||
          version_.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz.+-") != std::string::npos)
        refuse(*made_by, fmt::format("version is {}, but must be like \"{}\"", in_quotes(version_), version()));
    }
    if (const TomlNode* files = document.find("files")) read_inner_files(*files);
    if (const TomlNode* names = document.find("left_out")) {
      for (const TomlNode& name : items_of(*names, NodeKind::kArray, "a list of names"))
        left_out_.insert(text_of(name, "each of left_out"));
    }
    Take take;
    take.segments.push_back(read_segment(document, true));
    if (const TomlNode* later = document.find("then")) {
      for (const TomlNode& table : items_of(*later, NodeKind::kArray, "a list of [[then]] tables")) {
        if (!take.last().ticks) refuse(table, "the segment before this one needs take.ticks, to say when it ends");
        if (take.segments.size() == kMaxSegments) refuse(table, fmt::format("the limit is {} segments", kMaxSegments));
        take.segments.push_back(read_segment(table, false));
      }
    }
    take.workspace = read_workspace(document, name_, origin_.remembered);
    return take;
  }

 private:
  void note(std::string sentence) const {
    if (origin_.notes != nullptr) origin_.notes->push_back(std::move(sentence));
  }

  [[noreturn]] void refuse(const TomlNode& node, const std::string& cause) const {
    throw InputError(at_line(name_, node.line), cause);
  }

  /// Runs `action`, and gives any refusal the node's line.
  template <typename Action>
  auto at(const TomlNode& node, const Action& action) const {
    try {
      return action();
    } catch (const InputError& error) {
      throw error.at(at_line(name_, node.line));
    }
  }

  const std::vector<TomlNode>& items_of(const TomlNode& node, NodeKind kind, std::string_view shape) const {
    if (node.kind != kind) refuse(node, fmt::format("{} must be {}", node.key, shape));
    return node.items;
  }

  [[nodiscard]] std::string text_of(const TomlNode& node, std::string_view key) const {
    if (node.kind != NodeKind::kValue)
      refuse(node, fmt::format("{} must be a single value, not a list or a table", key));
    return value_text(node.value);
  }

  [[nodiscard]] std::int64_t whole_number(const TomlNode& node, std::string_view key, std::int64_t min,
                                          std::int64_t max) const {
    const std::string text = text_of(node, key);
    return at(node, [&] { return checked_whole_number(key, text, min, max); });
  }

  [[nodiscard]] int read_format(const TomlNode& node) const {
    const std::int64_t format = whole_number(node, "format", 1, 1'000'000'000);
    if (format > kSceneFormat) {
      refuse(node, fmt::format("format is {}, but this Whorl reads up to format {}; the file needs a newer Whorl",
                               format, kSceneFormat));
    }
    return static_cast<int>(format);
  }

  void read_inner_files(const TomlNode& list) {
    for (const TomlNode& table : items_of(list, NodeKind::kArray, "a list of [[files]] tables")) {
      const TomlNode *name = table.find("name"), *hex = table.find("hex");
      if (!name || !hex || table.items.size() != 2) refuse(table, "each of [[files]] must have just a name and hex");
      std::optional<std::string> bytes = parse_hex(text_of(*hex, "files.hex"));
      if (!bytes) refuse(*hex, "files.hex is damaged: it must be pairs of hexadecimal digits");
      const std::string inner = text_of(*name, "files.name");
      if (files_.contains(inner)) refuse(*name, "two of [[files]] are called " + in_quotes(inner));
      files_[inner] = FileRef::in_memory(origin_.file.string() + "/" + inner, std::move(*bytes));
    }
  }

  Segment read_segment(const TomlNode& table, bool first) {
    stop_if_interrupted();
    const TomlNode* mode = table.find("mode");
    if (mode == nullptr) refuse_missing_mode(table);
    Scene header{.mode = text_of(*mode, "mode")};
    if (const TomlNode* seed = table.find("seed")) {
      header.seed = static_cast<std::uint32_t>(whole_number(*seed, "seed", 0, UINT32_MAX));
    }
    if (const TomlNode* about = table.find("about")) header.about = text_of(*about, "about");
    BoundMode bound = at(*mode, [&] { return BoundMode(header); });

    lines_.clear();
    for (const TomlNode& node : table.items) {
      const bool own =
          node.key == "mode" || node.key == "seed" || node.key == "about" || node.key == "take" ||
          node.key == "keyframes" || node.key == "follow" ||
          (first && (node.key == "format" || node.key == "version" || node.key == "left_out" || node.key == "then" ||
                     node.key == "files" || node.key == "timeline" || node.key == "capture"));
      if (own) {
        note_key(node, node.key);
      } else {
        read_settings(node, node.key, bound.params());
      }
    }
    show_pictures(bound.params());
    Segment segment;
    if (const TomlNode* take = table.find("take")) read_events(*take, bound.params(), segment);
    segment.scene = bound.scene();
    for (const TomlNode& list : table.items) {
      if (list.key == "keyframes" || list.key == "follow")
        read_animations(list, bound.params(), segment.scene.animations);
    }
    if (segment.hash && version_ != version()) segment.made_by = version_;
    return segment;
  }

  /// If a scene names a picture without saying how to colour it, this chooses settings that show it well.
  void show_pictures(ParamTable& params) const {
    for (int shape = 0; shape < kMostShapes; ++shape) {
      if (!lines_.contains(shape_key(shape, "file")) || lines_.contains(shape_key(shape, "own_colours"))) continue;
      for (const Setting& setting : settings_to_show_picture(params, shape, {})) {
        if (!lines_.contains(setting.key) && (setting.key != "render.palette" || !lines_.contains("render.background")))
          params.set(setting.key, setting.value);
      }
    }
  }

  /// A list of [[keyframes]] or of [[follow]] tables.
  void read_animations(const TomlNode& list, const ParamTable& params, std::vector<Animation>& animations) {
    for (const TomlNode& table : items_of(list, NodeKind::kArray, "a list of [[" + list.key + "]] tables")) {
      Animation animation = list.key == "follow" ? read_follow(table, params) : read_animation(table, params);
      if (const Animation* earlier = animation_of(animations, animation.key))
        refuse(table, animation.key +
                          (earlier->follows ? " follows a channel above already" : " has keyframes above already"));
      animations.push_back(std::move(animation));
    }
  }

  void refuse_other_keys(const TomlNode& table, const std::string& list, const std::vector<std::string>& keys) const {
    for (const TomlNode& node : table.items) {
      if (std::ranges::count(keys, node.key) == 0)
        refuse(node, "unknown key " + in_quotes(list + "." + node.key) + suggestion(node.key, keys));
    }
  }

  Animation read_follow(const TomlNode& table, const ParamTable& params) {
    refuse_other_keys(table, "follow", {"key", "channel", "range"});
    const TomlNode *key = table.find("key"), *channel = table.find("channel"), *range = table.find("range");
    if (!key || !channel || !range) refuse(table, "each of [[follow]] must have a key, a channel and a range");
    if (range->kind != NodeKind::kArray || range->items.size() != 2)
      refuse(*range, "follow.range must be two values, like [60, 400]");
    const std::string name = text_of(*key, "follow.key"), channel_name = text_of(*channel, "follow.channel");
    const Animation animation = Animation::following(name, at(*channel, [&] { return read_channel(channel_name); }),
                                                     read_setting(range->items[0], name, params).value,
                                                     read_setting(range->items[1], name, params).value);
    return at(*key, [&] { return checked(animation, params); });
  }

  Animation read_animation(const TomlNode& table, const ParamTable& params) {
    refuse_other_keys(table, "keyframes", {"key", "times", "values", "ease"});
    const TomlNode *key = table.find("key"), *times = table.find("times"), *values = table.find("values");
    if (!key || !times || !values) refuse(table, "each of [[keyframes]] must have a key, times and values");
    Animation animation{text_of(*key, "keyframes.key")};
    if (const TomlNode* ease = table.find("ease"))
      animation.ease = at(*ease, [&] { return read_ease("keyframes.ease", text_of(*ease, "keyframes.ease")); });
    const std::size_t count = items_of(*times, NodeKind::kArray, "a list of seconds").size();
    if (items_of(*values, NodeKind::kArray, "a list").size() != count)
      refuse(*values, fmt::format("there are {} times, but {} values", count, values->items.size()));
    for (std::size_t i = 0; i < std::min(count, kMostKeyframes + 1); ++i) {
      const std::string time = text_of(times->items[i], "a keyframe's time");
      const std::optional<double> seconds = parse_number(time);
      if (!seconds)
        refuse(*times, fmt::format("a keyframe's time is {}, but must be seconds, like 2.5", in_quotes(time)));
      animation.keyframes.push_back({*seconds, read_setting(values->items[i], animation.key, params).value});
    }
    return at(*key, [&] { return checked(animation, params); });
  }

  [[noreturn]] void refuse_missing_mode(const TomlNode& table) const {
    const std::vector<std::string> wanted = {"mode"};
    for (const TomlNode& node : table.items) {
      if (node.kind == NodeKind::kValue && node.key != "seed" && nearest_name(node.key, wanted)) {
        refuse(node, "unknown key " + in_quotes(node.key) + suggestion(node.key, wanted));
      }
    }
    refuse(table, fmt::format("mode is missing; above any [table], a scene needs a line like mode = \"silk\" ({})",
                              either_of(mode_names())));
  }

  /// Refuses a key that is set twice, which TOML allows if the letter case differs.
  void note_key(const TomlNode& node, const std::string& key) {
    const auto [earlier, fresh] = lines_.emplace(key, node.line);
    if (!fresh) refuse(node, fmt::format("{} is already set on line {}", key, earlier->second));
  }

  void read_settings(const TomlNode& node, const std::string& key, ParamTable& params) {
    const Param* count = params.find(key + ".count");
    if (node.kind == NodeKind::kArray && count != nullptr && !count->info().list.empty()) {
      note_key(node, count->info().key);
      // Emptied first, so that no record inherits from the one that the mode starts with.
      params.set(count->info().key, 0.0);
      at(node, [&] { params.set(count->info().key, static_cast<double>(node.items.size())); });
      for (std::size_t i = 0; i < node.items.size(); ++i) {
        if (node.items[i].kind != NodeKind::kTable) refuse(node, fmt::format("{0} must be [[{0}]] tables", key));
        read_settings(node.items[i], fmt::format("{}.{}", key, i), params);
      }
    } else if (node.kind == NodeKind::kTable && params.find(key) == nullptr) {
      for (const TomlNode& item : node.items) read_settings(item, key + "." + item.key, params);
    } else {
      const Setting setting = read_setting(node, key, params);
      note_key(node, setting.key);
      params.set(setting.key, setting.value);
    }
  }

  /// A list as it would be typed. A list inside it, such as a colour's three numbers, keeps its brackets.
  [[nodiscard]] std::string list_text(const TomlNode& list, std::string_view key) const {
    std::string text;
    for (const TomlNode& item : list.items) {
      text += text.empty() ? "" : ",";
      text += item.kind == NodeKind::kArray ? "[" + list_text(item, key) + "]" : text_of(item, key);
    }
    return text;
  }

  Setting read_setting(const TomlNode& node, const std::string& key, const ParamTable& params) {
    const Param& row = *at(node, [&] { return &row_named(key, params); });
    Value value = node.value;
    if (node.kind == NodeKind::kArray && row.info().kind == Param::Kind::kVector) {
      std::vector<double> components;
      for (const TomlNode& item : node.items) components.push_back(parse_number(text_of(item, key)).value_or(NAN));
      value = components;
    } else if (node.kind == NodeKind::kArray &&
               (row.info().kind == Param::Kind::kColours || row.info().kind == Param::Kind::kColour)) {
      value = list_text(node, key);
    } else if (const std::string text = text_of(node, key); row.info().kind == Param::Kind::kPath && !text.empty()) {
      if (text.find('\0') == std::string::npos) value = file_named(text, row.info().font);
    }
    return {row.info().key, at(node, [&] { return row.checked(value); })};
  }

  static const Param& row_named(const std::string& key, const ParamTable& params) {
    const std::vector<std::string> header_keys = {"format", "seed", "mode", "about"};
    const std::string last_part = key.substr(key.rfind('.') + 1);
    if (params.find(key) == nullptr && std::count(header_keys.begin(), header_keys.end(), last_part) > 0) {
      throw InputError("",
                       fmt::format("unknown key {}; {} goes at the top, above any [table]", in_quotes(key), last_part));
    }
    const std::string hint = key == last_part && key.size() <= 6 ? suggestion(key, header_keys) : "";
    if (!hint.empty()) throw InputError("", "unknown key " + in_quotes(key) + hint);
    return params.at(key);
  }

  /// Looks among the embedded files, then at the path, then beside the scene. A font may also be an installed one.
  FileRef file_named(const std::string& path, bool is_font) {
    namespace fs = std::filesystem;
    const auto [known, fresh] = files_.try_emplace(path);
    if (!fresh) return known->second;
    fs::path place = path_from(origin_.folder, path);
    const std::string name = path.substr(path.find_last_of("/\\") + 1);
    std::error_code error;
    if (!origin_.folder.empty() && !fs::exists(place, error)) {
      const fs::path beside = origin_.folder / name;
      if (fs::is_regular_file(beside, error) && !fs::equivalent(beside, origin_.file, error)) {
        note(fmt::format("{} is missing, so the file of that name beside the scene stands in for it.", path));
        place = beside;
      } else if (const fs::path font = is_font ? installed_font(name) : ""; !font.empty()) {
        place = font;
      }
    }
    // Only the name was saved, so a file with that name here may be a different one.
    const bool is_namesake = left_out_.contains(path) && !is_font && fs::exists(place, error);
    if (is_namesake)
      note(fmt::format("The scene has only the name {}, so the file of that name beside it stands in.", name));
    if (const fs::path real = real_path(place, error); !error) place = real;
    const bool own = origin_.remembered || (!origin_.folder.empty() && comes_with_folder(origin_.folder, place));
    return known->second = own && !is_namesake ? FileRef::on_disk(place.string()) : FileRef::foreign(place.string());
  }

  void read_events(const TomlNode& take, const ParamTable& params, Segment& segment) {
    for (const TomlNode& node : items_of(take, NodeKind::kTable, "a table")) {
      const std::string key = "take." + node.key;
      note_key(node, key);
      if (node.key == "ticks") {
        segment.ticks = whole_number(node, key, 0, kMaxTicks);
      } else if (node.key == "film_from") {
        segment.film_from = whole_number(node, key, 0, kMaxTicks);
      } else if (node.key == "hash") {
        segment.hash = read_hash(node);
      } else if (node.key == "caption") {
        segment.caption = text_of(node, key);
      } else if (node.key == "loop") {
        segment.loop_ticks = whole_number(node, key, 0, kMaxTicks);
      } else if (node.key == "blend" || node.key == "fade") {
        (node.key == "blend" ? segment.blend : segment.fade) = read_share(node, key);
      } else if (node.key == "pointer") {
        segment.pointer = parse_pointer_events(text_of(node, key), name_, node.line + 1);
      } else if (node.key == "sound") {
        segment.sound = read_sound(take, node);
      } else if (node.key == "song" || node.key == "song_bytes" || node.key == "song_from") {
        if (!take.find("sound"))
          refuse(node, key + " needs take.sound, the song's channels. To give a scene a song, use --sound");
      } else if (node.key == "changes") {
        segment.changes = read_changes(node, params);
      } else if (node.key == "aims") {
        segment.aims = read_changes(node, params);
        for (const ChangeEvent& aim : segment.aims) {
          if (params.at(aim.setting.key).info().effect != Param::Effect::kCamera)
            refuse(node, fmt::format("take.aims has {}, but may hold only the camera's keys", aim.setting.key));
        }
      } else {
        const std::vector<std::string> keys = {"take.ticks",   "take.film_from", "take.hash",  "take.caption",
                                               "take.loop",    "take.blend",     "take.fade",  "take.pointer",
                                               "take.changes", "take.aims",      "take.sound", "take.song"};
        refuse(node, "unknown key " + in_quotes(key) + suggestion(key, keys));
      }
    }
    if (segment.hash && !segment.ticks) refuse(take, "take.hash needs take.ticks, the tick at which it was taken");
    if (segment.ticks && segment.film_from > *segment.ticks) {
      refuse(take,
             fmt::format("take.film_from is {}, but must not pass take.ticks, {}", segment.film_from, *segment.ticks));
    }
  }

  [[nodiscard]] Soundtrack read_sound(const TomlNode& take, const TomlNode& node) const {
    const std::optional<std::string> bytes = parse_hex(text_of(node, "take.sound"));
    if (!bytes || bytes->size() % kChannels != 0)
      refuse(node, "take.sound is damaged: it must be 16 hexadecimal digits for each tick");
    Song song{.channels = std::vector<Sound>(bytes->size() / kChannels)};
    bytes->copy(reinterpret_cast<char*>(song.channels.data()), bytes->size());
    const TomlNode *name = take.find("song"), *size = take.find("song_bytes"), *from = take.find("song_from");
    if (name == nullptr) {
      Soundtrack heard;
      for (const Sound& sound : song.channels) heard.put(heard.ticks() + 1, sound);
      return heard;
    }
    const std::string path = text_of(*name, "take.song");
    song.name = path.substr(path.find_last_of("/\\") + 1);
    if (size) song.bytes = whole_number(*size, "take.song_bytes", 0, std::int64_t{1} << 50);
    if (from) song.first = whole_number(*from, "take.song_from", 0, kMaxTicks);
    // Someone else's take must not put just any sound of this user's into a film.
    const std::filesystem::path place = origin_.remembered ? std::filesystem::path(path) : origin_.folder / song.name;
    const bool own =
        origin_.remembered ? place.is_absolute() : !origin_.folder.empty() && comes_with_folder(origin_.folder, place);
    if (own && song.fits(place)) song.file = absolute_path(place);
    return Soundtrack(std::make_shared<const Song>(std::move(song)));
  }

  [[nodiscard]] float read_share(const TomlNode& node, const std::string& key) const {
    const float share = parse_float(text_of(node, key)).value_or(NAN);
    if (!(share >= 0 && share <= 1))
      refuse(node, fmt::format("{} is {}, but must be a number from 0 to 1", key, in_quotes(text_of(node, key))));
    return share;
  }

  [[nodiscard]] std::uint64_t read_hash(const TomlNode& node) const {
    const std::string text = text_of(node, "take.hash");
    std::uint64_t hash = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), hash, 16);
    if (error != std::errc() || end != text.data() + text.size()) {
      refuse(node, fmt::format("take.hash is {}, but must be 16 hexadecimal digits in quotes", in_quotes(text)));
    }
    return hash;
  }

  std::vector<ChangeEvent> read_changes(const TomlNode& list, const ParamTable& params) {
    constexpr std::string_view kShape = "a list of [tick, \"key\", value]";
    std::vector<ChangeEvent> changes;
    for (const TomlNode& row : items_of(list, NodeKind::kArray, kShape)) {
      if (row.kind != NodeKind::kArray || row.items.size() != 3)
        refuse(row, fmt::format("{} must be {}", list.key, kShape));
      const std::int64_t earliest = changes.empty() ? 0 : changes.back().tick;
      const std::int64_t tick = whole_number(row.items[0], "the change's tick", earliest, kMaxTicks);
      Setting setting = read_setting(row.items[2], text_of(row.items[1], "the change's key"), params);
      if (params.at(setting.key).info().restarts) {
        refuse(row, setting.key + " restarts the simulation, so it cannot change within a segment");
      }
      changes.push_back({tick, std::move(setting)});
    }
    return changes;
  }

  std::string name_;
  SceneOrigin origin_;
  std::string version_{version()};
  /// By the path that the text gives it.
  std::map<std::string, FileRef> files_;
  std::set<std::string> left_out_;
  /// The line of each key that the present segment has set.
  std::map<std::string, std::size_t> lines_;
};

}  // namespace

Take parse_take(std::string_view text, const std::string& name, const SceneOrigin& origin) {
  return SceneReader(name, origin).read(parse_toml(text, name));
}

FileRef file_inside(std::string_view text, const std::filesystem::path& take, const std::string& name) {
  return SceneReader(take.string(), {.file = take}).inner_file(parse_toml(text, take.string()), name);
}

}  // namespace whorl
