#include "live/kept_modes.h"

#include <fmt/format.h>

#include <algorithm>

#include "scene/presets.h"

namespace whorl {
namespace {

/// More than this take seconds to start, and gigabytes, which a launch should not spend unasked.
constexpr double kMostRestoredParticles = 2'000'000;

bool is_preset_of(const std::string& mode, const std::string& name) {
  return name == mode ||
         (name.starts_with(mode + "/") && (std::ranges::count(preset_names(), name) > 0 || is_own_preset(name)));
}

}  // namespace

std::string preset_matching(const Scene& scene) {
  if (!scene.animations.empty()) return "";
  const std::vector<Setting> settings = completed(scene).settings;
  if (completed({.mode = scene.mode}).settings == settings) return scene.mode;
  for (const std::string& name : preset_names()) {
    if (name.starts_with(scene.mode + "/") && preset(name).settings == settings) return name;
  }
  return "";
}

KeptModes KeptModes::remembered(std::map<std::string, ModeSettings> saved) {
  KeptModes kept{std::move(saved)};
  for (auto& [mode, settings] : kept.settings) {
    std::string& name = settings.provenance.preset;
    if (!is_preset_of(mode, name)) name = preset_matching(settings.scene);
    const auto count = std::ranges::find(settings.scene.settings, "particles.count", &Setting::key);
    if (count == settings.scene.settings.end() || std::get<double>(count->value) <= kMostRestoredParticles) continue;
    kept.notices[mode] = fmt::format(
        "The remembered {} particles are set aside for now, since so many are slow to start. Type the number in to "
        "have them back.",
        figure_text(std::get<double>(count->value)));
    count->value = BoundMode(preset(name.empty() || is_own_preset(name) ? mode : name)).params().at(count->key).get();
  }
  return kept;
}

std::optional<ModeSettings> simpler_settings(const ModeSettings& failed, Messages& messages) {
  const std::string& mode = failed.scene.mode;
  ModeSettings simpler = failed;
  for (Setting& setting : simpler.scene.settings) {
    auto* file = std::get_if<FileRef>(&setting.value);
    if (file == nullptr || file->empty()) continue;
    messages.fail(fmt::format(
        "Opened without {} for now. It stays remembered until you choose another file or a preset.", setting.key));
    *file = FileRef();
    simpler.provenance.edited.erase(setting.key);
  }
  if (simpler.scene != failed.scene) return simpler;
  if (failed.scene == completed({.mode = mode})) return std::nullopt;
  messages.fail("Opened with the defaults for now. Your settings stay remembered until you choose a preset.");
  return ModeSettings{{.mode = mode}, {.preset = mode}};
}

}  // namespace whorl
