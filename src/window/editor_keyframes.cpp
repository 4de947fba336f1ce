// The part of Editor that edits keyframes. An edit rewrites the past, so the run is simulated again up to the playhead.
#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "window/editor.h"

namespace whorl {
namespace {

auto at_tick(std::int64_t tick) {
  return [tick](const Keyframe& keyframe) { return std::llround(keyframe.seconds * kTicksPerSecond) == tick; };
}

}  // namespace

void Editor::set_keyframes(Animation animation) {
  messages_.attempt([&] {
    if (simulation_.filming()) throw InputError("", "Stop recording first: a keyframe changes what has been recorded.");
    if (!simulation_.loaded()) return;
    Scene scene = bound_.scene();
    const std::string key = animation.key;
    auto place = std::ranges::find(scene.animations, key, &Animation::key);
    if (place != scene.animations.end()) place = scene.animations.erase(place);
    if (!animation.keyframes.empty()) scene.animations.insert(place, std::move(animation));
    BoundMode edited(scene);
    if (edited.animations() == bound_.animations()) return;
    animate(edited.animations(), seconds_at(simulation_.run().tick), edited.params());
    if (!std::exchange(in_gesture_, true)) remember_for_undo();
    rebind(std::move(edited));
    touring_ = false;
    keyframes_edited_ = true;
    provenance_.edited.insert({key, "keyframes"});
    simulation_.animate(bound_.animations());
  });
}

void Editor::put_keyframe(const std::string& key, Value value) {
  const Animation* old = animation_of(bound_.animations(), key);
  Animation animation = old ? *old : Animation{key};
  std::erase_if(animation.keyframes, at_tick(simulation_.run().tick));
  animation.put({seconds_at(simulation_.run().tick), std::move(value)});
  set_keyframes(std::move(animation));
}

bool Editor::has_keyframe_here(const std::string& key) const {
  const Animation* animation = animation_of(bound_.animations(), key);
  return animation != nullptr && std::ranges::any_of(animation->keyframes, at_tick(simulation_.run().tick));
}

void Editor::toggle_keyframe(const std::string& key) {
  if (!has_keyframe_here(key)) return put_keyframe(key, bound_.params().at(key).get());
  Animation animation = *animation_of(bound_.animations(), key);
  std::erase_if(animation.keyframes, at_tick(simulation_.run().tick));
  set_keyframes(std::move(animation));
}

}  // namespace whorl
