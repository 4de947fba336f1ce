#include "scene/overrides.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "formats/toml.h"
#include "platform/platform.h"
#include "scene/own_material.h"
#include "scene/player.h"
#include "scene/presets.h"
#include "scene/restaging.h"
#include "shapes/shape_list.h"

namespace whorl {
namespace {

/// If the path leads to the file that the scene already has, that file is kept, and marked as chosen by the user.
Value file_for(const Param& row, const Value& given) {
  if (!std::holds_alternative<std::string>(given)) return given;
  const FileRef present = std::get<FileRef>(row.get()), named = chosen_file(value_text(row.checked(given)));
  std::error_code ignored;
  if (!std::filesystem::equivalent(present.path(), named.path(), ignored)) return named;
  present.choose();
  return present;
}

bool simulates(const Param::Info& info) { return info.effect == Param::Effect::kSimulation; }

int count_of(const std::string& list, const ParamTable& params) {
  return static_cast<int>(std::get<double>(params.at(list + ".count").get()));
}

/// A new shape or stone stands in the middle of the stage, whatever its size.
void centre_new_records(const std::string& list, int first, ParamTable& params) {
  const auto half = [&](const char* side) { return std::get<double>(params.at(side).get()) / 2; };
  for (int record = first; record < count_of(list, params); ++record) {
    const std::string key = list + "." + std::to_string(record) + ".centre";
    if (params.find(key) != nullptr) params.set(key, std::vector{half("stage.width"), half("stage.height")});
  }
}

void override_setting(const Setting& given, ParamTable& params, Segment& segment, std::vector<std::string>& notes) {
  const Param& row = params.at(given.key);
  const Param::Info& info = row.info();
  const Value value = info.kind == Param::Kind::kPath ? file_for(row, given.value) : row.checked(given.value);
  const bool same = row.exists() && row.get() == value;
  if (info.effect == Param::Effect::kCamera) Player::fix_aims(segment, segment.ticks.value_or(0));
  const int records_before = info.list.empty() ? 0 : count_of(info.list, params);
  params.set(given.key, value);
  if (!info.list.empty()) centre_new_records(info.list, records_before, params);
  params.set(given.key, value);
  // Setting a list's count also drops the recorded changes to its records, which would lengthen it again.
  const std::string records = !info.list.empty() && info.record < 0 ? info.list + "." : "";
  const auto changes = std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    return change.setting.key == info.key || (!records.empty() && change.setting.key.starts_with(records));
  });
  const auto replaced =
      changes + std::erase_if(segment.scene.animations, [&](const Animation& one) { return one.key == info.key; });
  const std::string note = "--set " + info.key + " replaces " +
                           (changes > 0 ? "the changes to it that the take recorded." : "its keyframes.");
  if (replaced > 0 && std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
  if ((!same || replaced > 0) && simulates(info)) segment.hash.reset();
}

void override_animation(const Animation& given, ParamTable& params, Segment& segment, std::vector<std::string>& notes) {
  Animation animation = checked(given, params);
  override_setting({animation.key, animation.keyframes.front().value}, params, segment, notes);
  if (simulates(params.at(animation.key).info())) segment.hash.reset();
  segment.scene.animations.push_back(std::move(animation));
}

/// A picture that is given to a shape is meant to be seen. Keys that the user gave or animates stay as they are.
void show_new_pictures(const Overrides& overrides, ParamTable& params, Segment& segment) {
  const auto is_given = [&](const std::string& key) {
    const auto names_it = [&](const auto& one) { return params.find(one.key) == params.find(key); };
    return std::ranges::any_of(overrides.settings, names_it) || animation_of(segment.scene.animations, key) != nullptr;
  };
  const auto suggest = [&](const Setting& setting) {
    const Param& row = params.at(setting.key);
    // The suggested palette goes with the suggested background, so skip it if the user gave a background.
    if (setting.key == "render.palette" && is_given("render.background")) return;
    if (is_given(setting.key) || row.get() == row.checked(setting.value)) return;
    params.set(setting.key, setting.value);
    if (simulates(row.info())) segment.hash.reset();
  };
  for (int shape = 0; params.find("shapes.count") != nullptr && shape < count_of("shapes", params); ++shape) {
    const std::string key = shape_key(shape, "file");
    if (!is_given(key) || !Recipe{.file = std::get<FileRef>(params.at(key).get())}.has_picture()) continue;
    const FileRef before = std::get<FileRef>(BoundMode(segment.scene).params().at(key).get());
    if (before.name() != std::get<FileRef>(params.at(key).get()).name())
      suggest({shape_key(shape, "kind"), std::string("picture")});
    std::ranges::for_each(settings_to_show_picture(params, shape, before), suggest);
  }
}

/// False if the settings leave the stage as it is.
bool resize_stage(Segment& segment, const Overrides& overrides) {
  BoundMode bound(segment.scene);
  const glm::vec2 before = bound.mode().staging.stage;
  for (const Setting& setting : overrides.settings) {
    const Param* row = bound.params().find(setting.key);
    try {
      if (row != nullptr && is_stage_side(row->info().key)) bound.params().set(setting.key, setting.value);
    } catch (const InputError& error) {
      throw error.at(overrides.place);
    }
  }
  if (bound.mode().staging.stage == before) return false;
  segment = on_stage(std::move(segment), bound.mode().staging.stage);
  return true;
}

/// A take that was made to this song keeps its channels, its length and its place in the song. Any other gets it from
/// the start, through all its segments, and lasts as long.
void give_song(const std::shared_ptr<const Song>& song, Source& source) {
  std::vector<Segment>& segments = source.take.segments;
  if (was_made_to(source.take, *song)) {
    for (Segment& segment : segments) segment.sound = segment.sound.found_as(song);
    return;
  }
  if (source.take.is_cross_faded()) segments.erase(segments.begin(), segments.end() - 1);
  source.take.last().fade = 1;
  if (source.take.workspace) source.take.workspace->in = source.take.workspace->out = std::nullopt;
  std::int64_t played = 0;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    Segment& segment = segments[i];
    if (i == 0) segment.film_from = 0;
    const Soundtrack before = std::exchange(segment.sound, Soundtrack(song, played - segment.film_from));
    const std::int64_t length = std::max(segment.sound.ticks(), segment.film_from);
    if (segment.ticks >= length) segments.resize(i + 1);
    if (!before.agrees_with(segment.sound, segment.ticks.value_or(0))) segment.hash.reset();
    if (i + 1 == segments.size() && std::exchange(segment.ticks, length) != length) segment.hash.reset();
    played = segment.sound.song_from() + segment.ticks.value_or(0) + 1;
  }
}

bool has_quotes_around(std::string_view text) {
  return text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
}

/// A new stage or a new shape moves things by itself, so their places may have to be given too.
std::vector<Setting> settings_to_type(const Scene& start, const Scene& scene) {
  std::vector<Setting> settings = changes_between(start, scene);
  Source typed{take_of(start)};
  apply_overrides({.settings = settings}, typed);
  std::ranges::copy(changes_between(typed.take.last().scene, scene), std::back_inserter(settings));
  return settings;
}

std::string command_from(const std::string& source, const Scene& scene) {
  const Scene start = preset(source);
  std::string command = "whorl " + source + (scene.seed == start.seed ? "" : " --seed " + std::to_string(scene.seed));
  for (const Setting& change : settings_from(source, scene)) {
    const std::string text = value_text(change.value);
    command += " --set " + shell_word(change.key + "=" + (has_quotes_around(text) ? toml_text(text) : text));
  }
  const bool all_smooth = std::ranges::all_of(
      scene.animations, [](const Animation& one) { return one.follows || one.ease == Ease::kSmooth; });
  for (const Animation& animation : scene.animations) {
    if (animation.follows) {
      command += " --follow " +
                 shell_word(animation.key + "=" + channel_names()[static_cast<std::size_t>(*animation.follows)] + ":" +
                            value_text(animation.keyframes[0].value) + ".." + value_text(animation.keyframes[1].value));
      continue;
    }
    for (const Keyframe& keyframe : animation.keyframes) {
      command +=
          " --set " + shell_word(animation.key + "@" + value_text(keyframe.seconds) + "=" + value_text(keyframe.value));
    }
    if (!all_smooth) command += " --ease " + ease_names()[static_cast<std::size_t>(animation.ease)];
  }
  return command;
}

}  // namespace

std::vector<Setting> settings_from(const std::string& source, const Scene& scene) {
  const BoundMode bound(scene);
  std::vector<Setting> settings = settings_to_type(preset(source), scene);
  std::erase_if(settings, [&](const Setting& change) {
    if (animation_of(scene.animations, change.key) || change.key == "text.spacing") return true;
    // Leave out words that the scene does not use. Leave out an unused foreign file too: --set would mark it as chosen.
    const auto* file = std::get_if<FileRef>(&change.value);
    const Param& row = bound.params().at(change.key);
    return (row.info().kind == Param::Kind::kText || (file && file->is_foreign())) && !row.shown();
  });
  return settings;
}

void apply_overrides(const Overrides& overrides, Source& source) {
  std::vector<Segment>& segments = source.take.segments;
  const auto hashes = [&] {
    return std::count_if(segments.begin(), segments.end(), [](const Segment& one) { return one.hash.has_value(); });
  };
  const auto hashes_before = hashes();
  source.overridden = overrides.seed || overrides.pointer || overrides.song || !overrides.settings.empty() ||
                      !overrides.animations.empty();

  std::vector<bool> used(overrides.settings.size() + overrides.animations.size());
  for (Segment& segment : segments) {
    if (overrides.seed && *overrides.seed != segment.scene.seed) {
      segment.scene.seed = *overrides.seed;
      segment.hash.reset();
    }
    // The stage comes first, so that a place which is given with it is a place on the new stage.
    const auto is_side = [](const Setting& one) { return is_stage_side(lower_case(trimmed(one.key))); };
    if (std::ranges::any_of(overrides.settings, is_side) && resize_stage(segment, overrides)) segment.hash.reset();
    BoundMode bound(segment.scene);
    for (std::size_t i = 0; i < used.size(); ++i) {
      const bool plain = i < overrides.settings.size();
      const std::size_t animated = i - overrides.settings.size();
      const std::string& key = plain ? overrides.settings[i].key : overrides.animations[animated].key;
      const bool last_chance = &segment == &segments.back() && !used[i];
      if (!last_chance && bound.params().find(key) == nullptr) continue;
      try {
        if (plain) override_setting(overrides.settings[i], bound.params(), segment, source.notes);
        if (!plain) override_animation(overrides.animations[animated], bound.params(), segment, source.notes);
      } catch (const InputError& error) {
        throw error.at(!plain && overrides.animations[animated].follows ? "--follow" : overrides.place);
      }
      used[i] = true;
    }
    show_new_pictures(overrides, bound.params(), segment);
    segment.scene.settings = bound.params().settings();
  }

  if (Segment& last = segments.back(); overrides.pointer && *overrides.pointer != last.pointer) {
    if (!last.pointer.empty()) source.notes.emplace_back("--pointer replaces the pointer that the take recorded.");
    last.pointer = *overrides.pointer;
    last.aims.clear();
    last.hash.reset();
  }
  if (overrides.song) give_song(overrides.song, source);
  if (hashes() < hashes_before) {
    source.notes.emplace_back(
        "The options change the take's simulation, so the replay is not checked against its hash.");
  }
}

bool was_made_to(const Take& take, const Song& song) {
  const std::shared_ptr<const Song>& own = take.last().sound.song();
  return own && own->is_same_as(song);
}

std::string unquoted(std::string_view typed) {
  if (!has_quotes_around(typed)) return std::string(typed);
  const std::string_view inside = typed.substr(1, typed.size() - 2);
  // With no quotes inside, a backslash is just a backslash, as in "C:\new".
  if (inside.find('"') == std::string_view::npos) return std::string(inside);
  try {
    const Value value = parse_toml("value = " + std::string(typed), "").items.front().value;
    if (toml_text(value) == typed) return value_text(value);
  } catch (const InputError&) {
    // Words like "yes" or "no" are not one TOML string, and are taken as they stand.
  }
  return std::string(typed);
}

std::string shortest_command(const Scene& scene) {
  std::string best = command_from(scene.mode, scene);
  for (const std::string& name : preset_names()) {
    if (name.starts_with(scene.mode + "/"))
      best = std::ranges::min(best, command_from(name, scene), {}, std::ranges::size);
  }
  return best;
}

}  // namespace whorl
