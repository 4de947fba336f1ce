#include "scene/shared_formula.h"

#include <algorithm>

#include "scene/own_material.h"
#include "scene/presets.h"

namespace whorl {
namespace {

using namespace std::string_literals;

bool belongs_to_formula(const std::string& key) { return key.starts_with("formula.") || key.starts_with("probe."); }

/// Dye gets rings, which push nothing, so that the field alone stretches them, and sparks that draw its paths.
Scene stage_for_formula(const std::string& mode) {
  if (mode == "silk") return preset("silk/pendulum");
  return {.mode = mode,
          .settings = {{"source.kind", "rings"s},
                       {"source.rate", 8.0},
                       {"source.size", 42.0},
                       {"dye.fade", 0.2},
                       {"dye.resolution", 540.0},
                       {"dye.warm_up", 3.0},
                       {"particles.count", 4000.0},
                       {"render.trail", 1.5}}};
}

bool is_untuned(const Scene& scene) {
  const auto matches = [&](const std::string& name) { return name.starts_with(scene.mode) && preset(name) == scene; };
  return matches(scene.mode) || std::ranges::any_of(preset_names(), matches);
}

}  // namespace

bool shows_flat_formula(const BoundMode& bound) {
  return bound.mode().traits().formula && !bound.mode().traits().is_3d;
}

std::optional<Scene> with_formula_of(const Scene& shown, const Scene& other) {
  const BoundMode from(shown), to(other);
  if (!shows_flat_formula(from) || to.params().find("formula.x") == nullptr) return std::nullopt;
  Scene scene = to.scene();
  if (!shows_flat_formula(to)) {
    if (is_untuned(scene)) {
      scene = stage_for_formula(scene.mode);
    } else if (to.mode().traits().is_3d || has_own_source(scene)) {
      return std::nullopt;
    }
    const std::string flow = scene.mode == "silk" ? "silk.field" : "dye.flow";
    scene.settings.push_back({flow, "formula"s});
    std::erase_if(scene.animations, [&](const Animation& animation) { return animation.key == flow; });
    // A fluid is flat whatever this says.
    if (scene.mode == "silk") scene.settings.push_back({"silk.space", "2d"s});
  }
  std::ranges::copy_if(from.params().settings(), std::back_inserter(scene.settings), belongs_to_formula, &Setting::key);
  std::erase_if(scene.animations, [](const Animation& animation) { return belongs_to_formula(animation.key); });
  std::ranges::copy_if(from.animations(), std::back_inserter(scene.animations), belongs_to_formula, &Animation::key);
  scene = completed(scene);
  if (scene == to.scene()) return std::nullopt;
  // It told of another field.
  scene.about.clear();
  return scene;
}

}  // namespace whorl
