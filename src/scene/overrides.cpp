#include "scene/overrides.h"

#include <algorithm>

#include "core/error.h"
#include "formats/held_files.h"

namespace whorl {
namespace {

/// A path like shot.png/leaf.png, as in a copied command, names a file inside a take. Opening the take holds it.
std::string named_file(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path plain = normal_path(path);
  if (!is_missing(path.string()) || !std::filesystem::is_regular_file(plain.parent_path(), ignored))
    return path.string();
  open_source(plain.parent_path().string());
  return plain.string();
}

/// In 3D the camera turns a drag into a direction, so it is more than a look once there is a pointer.
bool simulates(const Param::Info& info, const Segment& segment) {
  return info.effect == Param::Effect::kSimulation ||
         (info.effect == Param::Effect::kCamera && !segment.pointer.empty());
}

void override_setting(const Setting& given, ParamTable& params, Segment& segment, std::vector<std::string>& notes) {
  const Param& row = params.at(given.key);
  const Param::Info& info = row.info();
  const bool same = row.exists() && row.get() == row.checked(given.value);
  params.set(given.key, given.value);
  if (info.kind == Param::Kind::kPath) params.set(given.key, named_file(value_text(given.value)));
  // A recorded change to a record would lengthen its list again.
  const std::string records = !info.list.empty() && info.record < 0 ? info.list + "." : "";
  const auto changes = std::erase_if(segment.changes, [&](const ChangeEvent& change) {
    return change.setting.key == info.key || (!records.empty() && change.setting.key.starts_with(records));
  });
  const auto replaced =
      changes + std::erase_if(segment.scene.animations, [&](const Animation& one) { return one.key == info.key; });
  const std::string note = "--set " + info.key + " replaces " +
                           (changes > 0 ? "the changes to it that the take recorded." : "its keyframes.");
  if (replaced > 0 && std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
  if ((!same || replaced > 0) && simulates(info, segment)) segment.hash.reset();
}

void override_animation(const Animation& given, ParamTable& params, Segment& segment, std::vector<std::string>& notes) {
  Animation animation = checked(given, params);
  override_setting({animation.key, animation.keyframes.front().value}, params, segment, notes);
  if (simulates(params.at(animation.key).info(), segment)) segment.hash.reset();
  segment.scene.animations.push_back(std::move(animation));
}

}  // namespace

void apply_overrides(const Overrides& overrides, Source& source) {
  std::vector<Segment>& segments = source.take.segments;
  const auto hashes = [&] {
    return std::count_if(segments.begin(), segments.end(), [](const Segment& one) { return one.hash.has_value(); });
  };
  const auto hashes_before = hashes();

  std::vector<bool> used(overrides.settings.size() + overrides.animations.size());
  for (Segment& segment : segments) {
    if (overrides.seed && *overrides.seed != segment.scene.seed) {
      segment.scene.seed = *overrides.seed;
      segment.hash.reset();
    }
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
        throw error.at("--set");
      }
      used[i] = true;
    }
    segment.scene.settings = bound.params().settings();
  }

  if (Segment& last = segments.back(); overrides.pointer && *overrides.pointer != last.pointer) {
    if (!last.pointer.empty()) source.notes.emplace_back("--pointer replaces the pointer that the take recorded.");
    last.pointer = *overrides.pointer;
    last.hash.reset();
  }
  if (hashes() < hashes_before) {
    source.notes.emplace_back(
        "The options change the take's simulation, so the replay is not checked against its hash.");
  }
}

}  // namespace whorl
