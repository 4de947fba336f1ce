// Undo and redo, and what one launch leaves for the next. Each Launch is a window without its display.
#include <thread>

#include "formats/png.h"
#include "live/driven_run.h"
#include "live/saved_settings.h"
#include "scene/scene_file.h"
#include "scene/source.h"
#include "support/releases.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

struct Opened {
  explicit Opened(const TempFolder& config) : folder(config.path()), opened(read_saved_settings(folder, early)) {}

  std::filesystem::path folder;
  Messages early;
  SavedSettings opened, now = opened;
};

struct Launch : Opened, DrivenRun {
  explicit Launch(const TempFolder& config) : Opened(config), DrivenRun({.mode = opened.mode}) {
    messages = early;
    restore(opened.modes);
    settle();
  }

  void tune(std::string_view key, const Value& value) {
    set(key, value);
    settle();
  }

  void show(const std::string& name) {
    transport.paused = false;
    name.find('/') == std::string::npos ? show_mode(name) : show_preset(name);
    settle();
  }

  void close() {
    now.mode = bound().name();
    now.modes = settings_by_mode();
    save_changed_settings(opened, now, folder, messages);
  }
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
  const auto state = [&] { return std::pair(window.report.scene, window.preset_name()); };
  past.push_back(state());
  for (const std::function<void()>& change : std::initializer_list<std::function<void()>>{
           [&] { window.tune("swirl.push", 0.5); }, [&] { window.show("swirl/soap"); },
           [&] { window.tune("swirl.spin", 0.25); }, [&] { window.new_seed(); }, [&] { window.show("silk"); }}) {
    change();
    window.settle();
    past.push_back(state());
  }
  const auto step = [&](void (Editor::*way)()) {
    (window.*way)();
    window.settle();
    return state();
  };
  for (std::size_t at = past.size() - 1; at-- > 0;) EXPECT_EQ(step(&Editor::undo), past[at]) << at;
  for (std::size_t at = 1; at < past.size(); ++at) EXPECT_EQ(step(&Editor::redo), past[at]) << at;

  step(&Editor::undo);
  window.tune("swirl.push", 0.75);
  const auto changed = state();
  EXPECT_EQ(step(&Editor::redo), changed);
  EXPECT_THAT(window.said(), HasSubstr("nothing to redo"));
}

TEST_F(Remembering, ARelaunchHasTheCaptureSettingsAndTheLitPresetOfEachMode) {
  const CaptureSettings capture{Size{1080, 1920}, true, true, ".gif", 25};
  Launch first(config_);
  first.show("swirl/soap");
  first.tune("swirl.push", 0.5);
  first.show("silk/ink");
  first.new_seed();
  first.settle();
  first.now.capture = capture;
  first.close();

  Launch second(config_);
  EXPECT_EQ(second.opened.capture, capture);
  EXPECT_EQ(second.report.scene, first.report.scene);
  EXPECT_EQ(second.preset_name(), "silk/ink");
  EXPECT_FALSE(second.can_undo());
  second.show("swirl");
  EXPECT_EQ(second.preset_name(), "swirl/soap");
  EXPECT_EQ(second.value("swirl.push"), Value(0.5));
}

TEST_F(Remembering, ASpriteThatIsMissingOrBrokenForOneLaunchComesBack) {
  for (const bool broken : {false, true}) {
    const TempFolder art;
    const std::string sprite = std::filesystem::canonical(art.path()) / "leaf.png";
    if (broken) art.write("leaf.png", "half a download");
    remember_swirl("swirl.push = 0.5\nsprite.file = '" + sprite + "'");
    const auto before = files();
    Launch(config_).close();
    EXPECT_EQ(files(), before);

    Launch without(config_);
    EXPECT_THAT(without.said(), testing::AllOf(HasSubstr("leaf.png"), HasSubstr("without sprite.file")));
    EXPECT_EQ(without.value("swirl.push"), Value(0.5));
    without.tune("swirl.spin", 0.25);
    without.close();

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
  EXPECT_EQ(window.report.scene.mode, "silk");
  EXPECT_EQ(window.value("particles.count"), Value(77.0));
  window.close();
  EXPECT_THAT(value_text(saved("silk", "field.file")), testing::EndsWith("gone.fga"));
}

TEST_F(Remembering, SettingsThatFailWhileAnotherModeIsOnItsWayAreTriedAgain) {
  remember_swirl("swirl.push = 0.5\nsprite.file = 'gone.png'");
  Opened saved(config_);
  DrivenRun run({.mode = "swirl"});
  run.restore(saved.opened.modes);
  run.show_mode("silk");
  run.settle();
  run.show_mode("swirl");
  EXPECT_EQ(run.value("swirl.push"), Value(0.5));
  EXPECT_THAT(run.said(), HasSubstr("without sprite.file"));
}

TEST_F(Remembering, ASceneThatFailsToOpenChangesNothing) {
  remember_swirl("swirl.push = 0.5");
  const auto before = files();
  for (const char* mode : {"swirl", "smoke"}) {
    Launch window(config_);
    window.show_segment({{.scene = scene_with(mode, {{"sprite.file", "gone.png"s}})}});
    window.settle();
    window.close();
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
  window.close();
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
  window.close();
  EXPECT_THAT(config_.read("window.toml"), testing::AllOf(HasSubstr("fast"), HasSubstr("later key")));
  EXPECT_TRUE(Launch(config_).opened.maximised);
}

TEST_F(Remembering, AWindowThatWasLeftAloneWritesNothing) {
  Launch tuned(config_), untouched(config_);
  tuned.tune("swirl.push", 0.5);
  tuned.show("silk");
  tuned.close();
  const auto after_the_first = files();
  untouched.show("smoke");
  untouched.show("swirl");
  untouched.close();
  EXPECT_EQ(files(), after_the_first);
  EXPECT_EQ(saved("swirl", "swirl.push"), Value(0.5));
}

TEST_F(Remembering, TwoWindowsThatQuitAtOnceEachSaveTheirOwnKeys) {
  Launch one(config_), other(config_);
  one.tune("swirl.push", 0.5);
  one.now.window = {800, 500};
  other.tune("swirl.spin", 0.25);
  other.now.capture.fps = 30;
  std::thread quitting([&] { one.close(); });
  other.close();
  quitting.join();

  Launch next(config_);
  EXPECT_EQ(next.value("swirl.push"), Value(0.5));
  EXPECT_EQ(next.value("swirl.spin"), Value(0.25));
  EXPECT_EQ(next.opened.window, (Size{800, 500}));
  EXPECT_EQ(next.opened.capture.fps, 30);
}

TEST_F(Remembering, WhatThePointerChangedIsSaved) {
  Launch window(config_);
  window.show("silk");
  window.point({.position = {300, 300}, .right_click = true});
  window.step();
  const Scene clicked = window.report.scene;
  ASSERT_EQ(value_text(window.value("obstacles.0.centre")), "300,300");
  EXPECT_THAT(window.settings_by_mode().at("silk").provenance.edited, testing::Each(testing::StartsWith("obstacles.")));
  window.close();
  EXPECT_EQ(Launch(config_).report.scene, clicked);
}

TEST_F(Remembering, TwentyMillionSpritesAreSetAsideAndNotLost) {
  remember_swirl("particles.count = 20000000\nswirl.push = 0.5");
  Launch window(config_);
  EXPECT_EQ(window.value("particles.count"), BoundMode({.mode = "swirl"}).params().at("particles.count").get());
  EXPECT_EQ(window.value("swirl.push"), Value(0.5));
  EXPECT_THAT(window.said(), HasSubstr("20 000 000 particles are set aside"));
  window.tune("swirl.spin", 0.25);
  window.close();
  EXPECT_EQ(saved("swirl", "particles.count"), Value(2e7));
  EXPECT_EQ(saved("swirl", "swirl.spin"), Value(0.25));
}

TEST_F(Remembering, ResettingEveryModeForgetsWhatWasSetAsideToo) {
  remember_swirl("particles.count = 20000000");
  config_.write("smoke.toml", "mode = 'smoke'\nvortex.count = 3\n");
  Launch window(config_);
  window.reset_every_mode();
  window.settle();
  window.close();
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
      EXPECT_EQ(text(window.report.scene), text(open_source(released / (mode + ".toml")).take.last().scene));
    }
    window.close();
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
    return TakeWriter(SavedAs::kRemembered, "-").text({{window.clip().segment}}).find(words) != std::string::npos;
  };
  window.perform("text.words", "Draft"s);
  window.settle();
  EXPECT_EQ(window.clip().segment.changes.size(), 1);
  for (const bool paused : {false, true}) {
    paused ? window.set("text.words", "Final"s) : window.perform("text.words", "Final"s);
    window.settle();
    EXPECT_TRUE(run_has("Final") && !run_has("Draft"));
    window.undo();
    window.settle();
    EXPECT_TRUE(run_has("Draft") && !run_has("Final"));
  }

  // A recording is not cut. The scene starts again when it ends.
  window.simulation().start_film();
  window.tune("text.words", "Filmed"s);
  window.frame();
  EXPECT_TRUE(run_has("Draft") && run_has("Filmed"));
  window.simulation().close_film();
  window.frame();
  window.settle();
  EXPECT_TRUE(run_has("Filmed") && !run_has("Draft"));
}

TEST_F(Remembering, ANewStageTakesTheShapesAlongAndIsRememberedWithThem) {
  remember_swirl("[[shapes]]\ncentre = [320, 360]\nsize = 100");
  {
    Launch window(config_);
    window.set(std::vector<Setting>{{"stage.width", 720.0}, {"stage.height", 1280.0}});
    window.settle();
    window.close();
  }
  EXPECT_EQ(value_text(saved("swirl", "shapes.0.centre")), "180,640");
}

}  // namespace
}  // namespace whorl
