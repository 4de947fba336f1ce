// Random commands, given both to a live run and to a plain model of what the manual says that they do.
#include <random>

#include "live/driven_run.h"
#include "live/saved_settings.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

/// Every play, drag and seek is a multiple of this many ticks, so the playhead never stands inside a drag.
constexpr int kStride = 4;
constexpr const char* kLook = "render.exposure";

Scene small(const std::string& mode) {
  return shrunk(scene_with(mode + "/classic", {{"render.trail", mode == "silk" ? 0.3 : 0.05}}), 20);
}

std::uint64_t hash_of(const Segment& segment, std::int64_t tick) {
  Player player(segment);
  player.run_to(tick);
  return player.take().last().hash.value();
}

/// It has no snapshots, phases or queue. A moment is found by playing from tick 0.
class Model {
 public:
  Clip clip{{.scene = small("swirl")}};

  [[nodiscard]] Scene scene() const {
    Segment played = clip.segment;
    std::erase_if(played.changes, [&](const ChangeEvent& change) { return change.tick > clip.tick; });
    return final_scene(played);
  }
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }

  void seek(std::int64_t tick) {
    clip.tick = tick;
    clip.end = std::max(clip.end, tick);
  }
  void drag(const std::vector<PointerEvent>& events) {
    remember(clip.has_future() ? Goes::kBack : Goes::kNowhere);
    std::erase_if(clip.segment.changes, [&](const ChangeEvent& change) { return change.tick > clip.tick; });
    std::erase_if(clip.segment.pointer, [&](const PointerEvent& event) { return event.tick > clip.tick; });
    clip.end = clip.tick;
    for (PointerEvent event : events) {
      seek(event.tick = clip.tick + 1);
      clip.segment.pointer.push_back(event);
    }
  }
  void set(const Setting& setting, bool playing) {
    const BoundMode bound(scene());
    const Param* row = bound.params().find(setting.key);
    if (row == nullptr || row->get() == setting.value) return;
    const bool is_look = setting.key == kLook;
    remember(is_look ? Goes::kOn : Goes::kNowhere);
    if (playing && !is_look && !clip.has_future()) return clip.segment.changes.push_back({clip.tick, setting});
    std::erase_if(clip.segment.changes, [&](const ChangeEvent& change) { return change.setting.key == setting.key; });
    hold(setting);
  }
  void remove(const Mark& mark) {
    remember(Goes::kNowhere);
    const auto within = [&](const auto& event) { return event.tick >= mark.from && event.tick <= mark.to; };
    mark.kind == Mark::Kind::kChange ? std::erase_if(clip.segment.changes, within)
                                     : std::erase_if(clip.segment.pointer, within);
  }
  void restart() { show(Clip{{.scene = remember(Goes::kBack)}}); }
  void show_other_mode() {
    const std::string other = remember(Goes::kBack).mode == "silk" ? "swirl" : "silk";
    show(Clip{{.scene = kept_.at(other)}, 180, 180});
  }
  void fail_to_open() { remember(Goes::kBack); }
  void undo() { step_through(undo_, redo_); }
  void redo() { step_through(redo_, undo_); }

 private:
  /// What undo does: the run goes on in the old look; or the old clip comes back, with the playhead or without.
  enum class Goes { kOn, kNowhere, kBack };
  struct Step {
    Clip clip;
    Goes goes;
  };

  Scene remember(Goes goes) {
    undo_.push_back({clip, goes});
    redo_.clear();
    return scene();
  }
  void show(const Clip& next) {
    kept_[scene().mode] = scene();
    clip = next;
  }
  void hold(const Setting& setting) {
    std::ranges::find(clip.segment.scene.settings, setting.key, &Setting::key)->value = setting.value;
  }
  void step_through(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return;
    Step step = from.back();
    from.pop_back();
    to.push_back({clip, step.goes});
    if (step.goes == Goes::kOn) return hold(*std::ranges::find(step.clip.segment.scene.settings, kLook, &Setting::key));
    if (step.goes == Goes::kNowhere) step.clip = {step.clip.segment, clip.tick, std::max(clip.end, step.clip.end)};
    show(step.clip);
  }

  std::map<std::string, Scene> kept_{{"silk", small("silk")}};
  std::vector<Step> undo_, redo_;
};

class RandomCommands : public testing::TestWithParam<int> {
 protected:
  RandomCommands() {
    run_.transport.paused = false;
    run_.restore({{"silk", {small("silk")}}, {"swirl", {small("swirl")}}});
    run_.transport.paused = true;
  }

  int below(std::int64_t limit) { return static_cast<int>(random_() % limit); }

  Setting random_setting() {
    const double share = (1 + below(4)) / 4.0;
    if (below(3) == 0) return {kLook, share};
    return run_.bound().name() == "silk" ? Setting{"silk.speed", 100 * share} : Setting{"swirl.push", share};
  }

  std::vector<PointerEvent> random_drag() {
    const int pointer = below(3);
    const glm::vec2 from{below(1200), below(700)}, motion(20, -10);
    return {{.position = from, .down = true, .jumps = true, .pointer = pointer},
            {.position = from + motion, .down = true, .pointer = pointer},
            {.position = from + 2.0f * motion, .down = true, .pointer = pointer},
            {.position = from + 2.0f * motion, .pointer = pointer}};
  }

  /// Gives one command to both.
  void command() {
    switch (below(16)) {
      case 0:
        for (int tick = 0; tick < kStride; ++tick) run_.step();
        return model_.seek(model_.clip.tick + kStride);
      case 1:
      case 2: {
        const std::vector<PointerEvent> events = random_drag();
        for (const PointerEvent& event : events) {
          run_.point(event);
          run_.step();
        }
        return model_.drag(events);
      }
      case 3:
      case 4:
      case 5: {
        const std::int64_t tick = std::int64_t{kStride} * below(model_.clip.end / kStride + 12);
        run_.seek(tick);
        return model_.seek(tick);
      }
      case 13: {
        const std::vector<Mark> marks = marks_of(model_.clip.segment, model_.clip.end, false);
        if (marks.empty()) return;
        const Mark& mark = marks[below(std::ssize(marks))];
        run_.remove_mark(mark);
        return model_.remove(mark);
      }
      case 6:
      case 7:
      case 14: {
        const Setting setting = random_setting();
        const bool playing = below(2) == 0;
        EXPECT_TRUE(playing ? run_.perform(setting.key, setting.value) : run_.set(setting.key, setting.value));
        return model_.set(setting, playing);
      }
      case 8:
      case 9: run_.undo(); return model_.undo();
      case 10: run_.redo(); return model_.redo();
      case 11: run_.show_mode(run_.bound().name() == "silk" ? "swirl" : "silk"); return model_.show_other_mode();
      case 12:
        EXPECT_FALSE(run_.set("render.exposure", -1.0));
        run_.restart();
        return model_.restart();
      default:
        run_.show_segment({{.scene = scene_with("swirl", {{"sprite.file", std::string("gone.png")}})}});
        return model_.fail_to_open();
    }
  }

  std::mt19937 random_{static_cast<std::uint32_t>(GetParam())};
  DrivenRun run_{small("swirl")};
  Model model_;
};
INSTANTIATE_TEST_SUITE_P(Seed, RandomCommands, testing::Range(1, 5));

TEST_P(RandomCommands, LeaveTheRunWhereTheModelSays) {
  run_.settle();
  for (int step = 0; step < 120; ++step) {
    SCOPED_TRACE(step);
    command();
    const Segment played = run_.take().last();
    ASSERT_EQ(run_.clip().tick, model_.clip.tick);
    ASSERT_EQ(run_.clip().end, model_.clip.end);
    ASSERT_EQ(run_.bound().scene(), model_.scene());
    ASSERT_EQ(run_.clip().segment.changes, model_.clip.segment.changes);
    ASSERT_EQ(run_.can_undo(), model_.can_undo());
    ASSERT_EQ(played.hash, hash_of(model_.clip.segment, model_.clip.tick));
  }
}

// The model is no guide here: what a command does depends on whether the last one has had its outcome.
TEST_P(RandomCommands, ThatOvertakeEachOtherLeaveAClipThatReplaysAndSettingsThatComeBack) {
  const TempFolder config;
  for (int burst = 0; burst < 25; ++burst) {
    SCOPED_TRACE(burst);
    for (int step = 0; step < 6; ++step) {
      below(6) == 0 ? run_.toggle_keyframe("render.bloom") : command();
      run_.end_gesture();
      for (int frames = below(3); frames > 0; --frames) run_.frame();
    }
    const Segment played = run_.take().last();
    ASSERT_EQ(run_.bound().scene(), run_.report.scene);
    ASSERT_EQ(played.ticks, run_.clip().tick);
    ASSERT_EQ(played.hash, hash_of(run_.clip().segment, run_.clip().tick));
  }
  SavedSettings now{.modes = run_.settings_by_mode()};
  for (auto& mode : now.modes) mode.second.provenance.replaced = true;
  save_changed_settings({}, now, config.path(), run_.messages);
  for (const auto& mode : read_saved_settings(config.path(), run_.messages).modes)
    EXPECT_EQ(completed(mode.second.scene), completed(now.modes.at(mode.first).scene));
  EXPECT_EQ(names_in(config).size(), 3U);
}

}  // namespace
}  // namespace whorl
