#include "scene/scene.h"

#include "modes/registry.h"

namespace whorl {

BoundMode::BoundMode(const Scene& scene) : params_(std::make_unique<ParamTable>()) {
  const ModeEntry& entry = mode_named(scene.mode);
  header_ = {.mode = std::string(entry.name), .seed = scene.seed, .about = scene.about};
  mode_ = entry.make();
  mode_->declare(*params_);
  declare_staging(*params_, mode_->staging, [mode = mode_.get()] { return mode->traits(); });
  // Overlays that lie on the ground have no slice to move.
  if (mode_->geometry().ground != nullptr) {
    for (const char* key : {"overlay.axis", "overlay.slice"}) params_->edit(key).shown_if([] { return false; });
  }
  for (const Setting& setting : scene.settings) params_->set(setting.key, setting.value);
  for (const Animation& animation : scene.animations) header_.animations.push_back(checked(animation, *params_));
  // A file lists them apart, and must read back as the same scene.
  std::stable_partition(header_.animations.begin(), header_.animations.end(),
                        [](const Animation& one) { return !one.follows; });
}

Scene BoundMode::scene() const {
  Scene scene = header_;
  scene.settings = params_->settings();
  return scene;
}

std::vector<Setting> changes_between(const Scene& from, const Scene& to) {
  BoundMode bound(from);
  std::vector<Setting> changes;
  for (const Setting& wanted : completed(to).settings) {
    if (bound.params().at(wanted.key).get() != wanted.value)
      changes.push_back(bound.params().set(wanted.key, wanted.value));
  }
  return changes;
}

}  // namespace whorl
