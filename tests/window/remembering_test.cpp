// Undo and redo, and what one launch leaves for the next. Each Launch is a window without its display.
#include <gmock/gmock.h>

#include <thread>

#include "formats/png.h"
#include "scene/scene_file.h"
#include "scene/source.h"
#include "support/releases.h"
#include "support/run.h"
#include "support/temp_folder.h"
#include "window/editor.h"
#include "window/saved_settings.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

struct Launch {
  explicit Launch(const TempFolder& config)
      : folder(config.path()), opened(read_saved_settings(folder, messages)), now(opened) {
    editor.restore(opened.modes);
    settle();
  }

  void settle() {
    do {
      simulation.start({});
      const SnapshotBatch* batch = nullptr;
      while (!(batch = simulation.collect())) simulation.wait(1);
      for (const Message& message : batch->messages) messages.add(message);
      running = batch->scene;
      if (simulation.caught_up()) editor.follow(running, false);
    } while (!simulation.caught_up());
    editor.end_gesture();
  }

  void set(std::string_view key, const Value& value) {
    editor.set(key, value);
    settle();
  }

  void show(const std::string& name) {
    name.find('/') == std::string::npos ? editor.show_mode(name) : editor.show_preset(name);
    settle();
  }

  Value value(std::string_view key) const { return BoundMode(running).params().at(key).get(); }

  std::string said() {
    std::string all;
    for (const Message& message : messages.recent()) all += message.text + "\n";
    return all;
  }

  void quit() {
    // A simulation that is destroyed waits for the threads of all the others.
    simulation.stop();
    now.mode = editor.bound().name();
    now.modes = editor.kept();
    save_changed_settings(opened, now, folder, messages);
  }

  std::filesystem::path folder;
  Messages messages;
  SavedSettings opened, now;
  Scene running{.mode = opened.mode};
  Simulation simulation{running};
  Editor editor{simulation, messages, running};
};

class Remembering : public testing::Test {
 protected:
  Remembering() { config_.write("window.toml", "mode = \"swirl\"\n"); }

  void remember_swirl(const std::string& lines) { config_.write("swirl.toml", "mode = \"swirl\"\n" + lines + "\n"); }

  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const auto& file : std::filesystem::directory_iterator(config_.path()))
      all[file.path().filename()] = config_.read(file.path().filename());
    return all;
  }

  Value saved(const std::string& mode, std::string_view key) const {
    return BoundMode(open_source(config_ / (mode + ".toml")).take.last().scene).params().at(key).get();
  }

  TempFolder config_;
};

TEST_F(Remembering, RedoGoesForwardThroughWhatWasUndoneUntilANewChange) {
  Launch window(config_);
  std::vector<std::pair<Scene, std::string>> past;
  const auto state = [&] { return std::pair(window.running, window.editor.preset_name()); };
  past.push_back(state());
  for (const std::function<void()>& change : std::initializer_list<std::function<void()>>{
           [&] { window.set("swirl.push", 0.5); }, [&] { window.show("swirl/soap"); },
           [&] { window.set("swirl.spin", 0.25); }, [&] { window.editor.new_seed(); }, [&] { window.show("silk"); }}) {
    change();
    window.settle();
    past.push_back(state());
  }
  const auto step = [&](void (Editor::*way)()) {
    (window.editor.*way)();
    window.settle();
    return state();
  };
  for (std::size_t at = past.size() - 1; at-- > 0;) EXPECT_EQ(step(&Editor::undo), past[at]) << at;
  for (std::size_t at = 1; at < past.size(); ++at) EXPECT_EQ(step(&Editor::redo), past[at]) << at;

  step(&Editor::undo);
  window.set("swirl.push", 0.75);
  const auto changed = state();
  EXPECT_EQ(step(&Editor::redo), changed);
  EXPECT_THAT(window.said(), HasSubstr("nothing to redo"));
}

TEST_F(Remembering, ARelaunchHasTheCaptureSettingsAndTheLitPresetOfEachMode) {
  const CaptureSettings capture{Size{1080, 1920}, true, true, ".gif", 25};
  Launch first(config_);
  first.show("swirl/soap");
  first.set("swirl.push", 0.5);
  first.show("silk/ink");
  first.editor.new_seed();
  first.settle();
  first.now.capture = capture;
  first.quit();

  Launch second(config_);
  EXPECT_EQ(second.opened.capture, capture);
  EXPECT_EQ(second.running, first.running);
  EXPECT_EQ(second.editor.preset_name(), "silk/ink");
  EXPECT_FALSE(second.editor.can_undo());
  second.show("swirl");
  EXPECT_EQ(second.editor.preset_name(), "swirl/soap");
  EXPECT_EQ(second.value("swirl.push"), Value(0.5));
}

TEST_F(Remembering, ASpriteThatIsMissingOrBrokenForOneLaunchComesBack) {
  for (const bool broken : {false, true}) {
    const TempFolder art;
    const std::string sprite = std::filesystem::canonical(art.path()) / "leaf.png";
    if (broken) art.write("leaf.png", "half a download");
    remember_swirl("swirl.push = 0.5\nsprite.file = '" + sprite + "'");
    const auto before = files();
    Launch(config_).quit();
    EXPECT_EQ(files(), before);

    Launch without(config_);
    EXPECT_THAT(without.said(), testing::AllOf(HasSubstr("leaf.png"), HasSubstr("without sprite.file")));
    EXPECT_EQ(without.value("swirl.push"), Value(0.5));
    without.set("swirl.spin", 0.25);
    without.quit();

    art.write("leaf.png", encode_png(Image({4, 4}), ""));
    Launch with(config_);
    EXPECT_EQ(with.said(), "");
    EXPECT_TRUE(std::filesystem::equivalent(value_text(with.value("sprite.file")), sprite));
    EXPECT_EQ(with.value("swirl.spin"), Value(0.25));
  }
}

TEST_F(Remembering, AModeWhoseFileIsMissingCanStillBeShown) {
  config_.write("silk.toml", "mode = 'silk'\nsilk.field = 'file'\nfield.file = 'gone.fga'\nparticles.count = 77\n");
  Launch window(config_);
  window.show("silk");
  EXPECT_EQ(window.running.mode, "silk");
  EXPECT_EQ(window.value("particles.count"), Value(77.0));
  window.quit();
  EXPECT_THAT(value_text(saved("silk", "field.file")), testing::EndsWith("gone.fga"));
}

TEST_F(Remembering, ASceneThatFailsToOpenChangesNothing) {
  remember_swirl("swirl.push = 0.5");
  const auto before = files();
  for (const char* mode : {"swirl", "smoke"}) {
    Launch window(config_);
    window.editor.play({.scene = scene_with(mode, {{"sprite.file", "gone.png"s}})});
    window.settle();
    window.quit();
    EXPECT_EQ(files(), before) << mode;
  }
}

TEST_F(Remembering, ADamagedFileIsKeptAsideWhenReadAndBeforeItWouldBeWrittenOver) {
  config_.write("silk.toml", "mode = \"si");
  Launch window(config_);
  EXPECT_EQ(config_.read("silk-damaged.toml"), "mode = \"si");
  EXPECT_THAT(window.said(), HasSubstr("silk-damaged.toml"));

  config_.write("swirl.toml", "a hand edit, half done");
  config_.write("window.toml", "width = [");
  window.show("swirl/soap");
  window.quit();
  EXPECT_EQ(config_.read("swirl-damaged.toml"), "a hand edit, half done");
  EXPECT_EQ(config_.read("window-damaged.toml"), "width = [");
  EXPECT_EQ(Launch(config_).opened.modes.at("swirl").scene, preset("swirl/soap"));
}

TEST_F(Remembering, AWrongOrUnknownKeyCostsNoOtherAndIsKept) {
  config_.write("window.toml", "mode = 'swirl'\nfilm_fps = 'fast'\n'later key' = 3\nwidth = 800\nheight = 500\n");
  Launch window(config_);
  EXPECT_EQ(window.opened.window, (Size{800, 500}));
  EXPECT_THAT(window.said(), HasSubstr("film_fps"));
  window.now.maximised = true;
  window.quit();
  EXPECT_THAT(config_.read("window.toml"), testing::AllOf(HasSubstr("fast"), HasSubstr("later key")));
  EXPECT_TRUE(Launch(config_).opened.maximised);
}

TEST_F(Remembering, AWindowThatWasLeftAloneWritesNothing) {
  Launch tuned(config_), untouched(config_);
  tuned.set("swirl.push", 0.5);
  tuned.show("silk");
  tuned.quit();
  const auto after_the_first = files();
  untouched.show("smoke");
  untouched.show("swirl");
  untouched.quit();
  EXPECT_EQ(files(), after_the_first);
  EXPECT_EQ(saved("swirl", "swirl.push"), Value(0.5));
}

TEST_F(Remembering, TwoWindowsThatQuitAtOnceEachSaveTheirOwnKeys) {
  Launch one(config_), other(config_);
  one.set("swirl.push", 0.5);
  one.now.window = {800, 500};
  other.set("swirl.spin", 0.25);
  other.now.capture.fps = 30;
  std::thread quitting([&] { one.quit(); });
  other.quit();
  quitting.join();

  const Launch next(config_);
  EXPECT_EQ(next.value("swirl.push"), Value(0.5));
  EXPECT_EQ(next.value("swirl.spin"), Value(0.25));
  EXPECT_EQ(next.opened.window, (Size{800, 500}));
  EXPECT_EQ(next.opened.capture.fps, 30);
}

TEST_F(Remembering, WhatADragChangedIsSaved) {
  Launch window(config_);
  window.show("silk");
  const Scene dragged = completed(scene_with("silk", {{"obstacles.1.radius", 33.0}}));
  window.editor.follow(dragged, true);
  window.quit();
  EXPECT_EQ(Launch(config_).running, dragged);
}

TEST_F(Remembering, TwentyMillionSpritesAreSetAsideAndNotLost) {
  remember_swirl("particles.count = 20000000\nswirl.push = 0.5");
  Launch window(config_);
  EXPECT_EQ(window.value("particles.count"), BoundMode({.mode = "swirl"}).params().at("particles.count").get());
  EXPECT_EQ(window.value("swirl.push"), Value(0.5));
  EXPECT_THAT(window.said(), HasSubstr("20 000 000 particles are set aside"));
  window.set("swirl.spin", 0.25);
  window.quit();
  EXPECT_EQ(saved("swirl", "particles.count"), Value(2e7));
  EXPECT_EQ(saved("swirl", "swirl.spin"), Value(0.25));
}

TEST_F(Remembering, ResettingEveryModeForgetsWhatWasSetAsideToo) {
  remember_swirl("particles.count = 20000000");
  config_.write("smoke.toml", "mode = 'smoke'\nvortex.count = 3\n");
  Launch window(config_);
  window.editor.show_preset("swirl");
  window.editor.forget_kept();
  window.settle();
  window.quit();
  EXPECT_THAT(Launch(config_).opened.modes, testing::IsEmpty());
}

TEST_F(Remembering, EachReleasesSettingsOpenWhole) {
  for (const std::string release : {"da3a0c9", "dc9e409"}) {
    const std::filesystem::path released = releases_folder() / release / "settings";
    for (const std::string& name : names_in(config_)) std::filesystem::remove(config_ / name);
    std::filesystem::copy(released, config_.path());
    const auto before = files();
    Launch window(config_);
    EXPECT_EQ(window.opened.window, (Size{640, 360}));
    EXPECT_EQ(window.opened.modes.size(), release == "da3a0c9" ? 5 : 6);
    for (const std::string mode : {"smoke", "swirl", "globe", "surface", "dye", "silk"}) {
      if (!window.opened.modes.contains(mode)) continue;
      window.show(mode);
      const auto text = [&](const Scene& scene) { return TakeWriter(SavedAs::kRemembered, "-").text(take_of(scene)); };
      EXPECT_EQ(text(window.running), text(open_source(released / (mode + ".toml")).take.last().scene));
    }
    window.quit();
    EXPECT_EQ(window.said(), "");
    EXPECT_EQ(files(), before);
    if (release == "da3a0c9") continue;
    EXPECT_EQ(window.opened.capture.size, (Size{1080, 1920}));
    EXPECT_EQ(window.opened.capture.film_format, ".webm");
    EXPECT_EQ(window.opened.capture.fps.ratio(), "30000/1001");
    EXPECT_TRUE(window.opened.capture.transparent && window.opened.capture.readouts);
  }
}

TEST_F(Remembering, TakingOutOwnWordsStartsARunThatNeverHadThemAndUndoBringsThemBack) {
  remember_swirl("swirl.layout = 'text'\nparticles.count = 9");
  Launch window(config_);
  const auto run_has = [&](const std::string& words) {
    return TakeWriter(SavedAs::kRemembered, "-").text({{window.simulation.run().segment}}).find(words) !=
           std::string::npos;
  };
  window.set("text.words", "Draft"s);
  EXPECT_EQ(window.simulation.run().segment.changes.size(), 1);
  window.set("text.words", "Final"s);
  EXPECT_TRUE(run_has("Final") && !run_has("Draft"));
  window.editor.undo();
  window.settle();
  EXPECT_TRUE(run_has("Draft") && !run_has("Final"));

  // A recording is not cut. The scene starts again when it ends.
  window.simulation.start_film();
  window.set("text.words", "Filmed"s);
  window.editor.begin_frame();
  EXPECT_TRUE(run_has("Draft") && run_has("Filmed"));
  window.simulation.close_film();
  window.editor.begin_frame();
  window.settle();
  EXPECT_TRUE(run_has("Filmed") && !run_has("Draft"));
}

TEST_F(Remembering, ANewStageTakesTheShapesAlongAndIsRememberedWithThem) {
  remember_swirl("[[shapes]]\ncentre = [320, 360]\nsize = 100");
  {
    Launch window(config_);
    window.editor.set(std::vector<Setting>{{"stage.width", 720.0}, {"stage.height", 1280.0}});
    window.settle();
    window.quit();
  }
  EXPECT_EQ(value_text(saved("swirl", "shapes.0.centre")), "180,640");
}

}  // namespace
}  // namespace whorl
