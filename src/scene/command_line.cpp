#include "scene/command_line.h"

#include <algorithm>

#include "core/error.h"
#include "formats/toml.h"
#include "platform/platform.h"
#include "scene/overrides.h"
#include "scene/presets.h"

namespace whorl {
namespace {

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
  const BoundMode bound(scene);
  for (const Setting& change : settings_to_type(start, scene)) {
    if (animation_of(scene.animations, change.key) || change.key == "text.spacing") continue;
    // Words that a picture has replaced stay out of it. So does an unused foreign file, which pasting it would choose.
    const auto* file = std::get_if<FileRef>(&change.value);
    if ((change.key.ends_with(".text") || (file && file->is_foreign())) && !bound.params().at(change.key).shown())
      continue;
    const std::string text = value_text(change.value);
    command += " --set " + shell_word(change.key + "=" + (has_quotes_around(text) ? toml_text(text) : text));
  }
  const bool all_smooth =
      std::ranges::all_of(scene.animations, [](const Animation& one) { return one.ease == Ease::kSmooth; });
  for (const Animation& animation : scene.animations) {
    for (const Keyframe& keyframe : animation.keyframes) {
      command +=
          " --set " + shell_word(animation.key + "@" + value_text(keyframe.seconds) + "=" + value_text(keyframe.value));
    }
    if (!all_smooth) command += " --ease " + ease_names()[static_cast<std::size_t>(animation.ease)];
  }
  return command;
}

}  // namespace

std::string unquoted(std::string_view typed) {
  if (!has_quotes_around(typed)) return std::string(typed);
  const std::string_view inside = typed.substr(1, typed.size() - 2);
  // With no quotes inside, a backslash is just a backslash, as in "C:\new".
  if (inside.find('"') == std::string_view::npos) return std::string(inside);
  try {
    const Value value = parse_toml("value = " + std::string(typed), "").items.front().value;
    if (toml_text(value) == typed) return value_text(value);
  } catch (const InputError&) {
    // Words like "yes" or "no" are no string of TOML, and are taken as they stand.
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
