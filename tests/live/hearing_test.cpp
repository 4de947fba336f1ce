// Songs and microphones in a live run, with devices that the test plays.
#include "driven_run.h"
#include "scene/link.h"
#include "support/temp_folder.h"
#include "support/test_sounds.h"

namespace whorl {
namespace {

using testing::HasSubstr;

struct TestDevices final : SoundDevices {
  struct Speaker final : Playing {
    explicit Speaker(TestDevices& its) : devices(its) { ++devices.sounding; }
    ~Speaker() override { --devices.sounding; }
    std::optional<double> advance() override { return devices.heard += devices.pace * kTickSeconds; }
    TestDevices& devices;
  };
  struct Input final : Listening {
    explicit Input(TestDevices& its) : devices(its) {}
    void advance() override {
      if (devices.unplugged) throw std::runtime_error("It has gone.");
    }
    TestDevices& devices;
  };

  std::unique_ptr<Playing> play(const Song& /*song*/, double seconds) override {
    if (unplugged) throw std::runtime_error("no loudspeaker");
    starts.push_back(heard = seconds);
    return std::make_unique<Speaker>(*this);
  }
  std::vector<std::string> inputs() override { return {"Test"}; }
  std::unique_ptr<Listening> listen(const std::string& /*input*/, std::shared_ptr<Ear> its_ear) override {
    ear = std::move(its_ear);
    return std::make_unique<Input>(*this);
  }

  double heard = 0, pace = 1;
  int sounding = 0;
  bool unplugged = false;
  std::vector<double> starts;
  std::shared_ptr<Ear> ear;
};

class Hearing : public testing::Test {
 protected:
  void play(int frames) {
    for (run_.transport.paused = false; frames > 0; --frames) run_.frame();
  }
  void open_song() {
    run_.open(folder_.write("a.wav", TestSound(6, 8000).drums(120).wav()).string());
    // It starts to play by itself.
    while (run_.transport.paused) run_.frame();
    run_.settle();
    run_.seek(0);
    run_.settle();
  }
  /// A tick's samples come before each frame.
  void hear(const TestSound& sound) {
    const std::size_t count = sound.rate / kTicksPerSecond;
    for (std::size_t at = 0; at + count <= sound.samples.size(); at += count, play(1))
      devices_.ear->hear(std::span(sound.samples).subspan(at, count), sound.rate);
  }

  TempFolder folder_;
  TestDevices devices_;
  DrivenRun run_{scene_with("swirl/classic", {{"particles.count", 5.0}}), {.devices = &devices_}};
};

TEST_F(Hearing, ASongPlaysPausesAndSeeksWithTheScene) {
  open_song();
  play(30);
  EXPECT_EQ(devices_.sounding, 1);
  run_.seek(180);
  run_.settle();
  EXPECT_EQ(devices_.sounding, 0);
  play(5);
  EXPECT_NEAR(devices_.starts.back(), 3, 0.02);
  EXPECT_EQ(run_.take().last().sound.song()->name, "a.wav");
}

TEST_F(Hearing, TheSceneKeepsInStepWithALoudspeakerWhoseClockDiffers) {
  open_song();
  for (const double pace : {1.05, 0.95}) {
    devices_.pace = pace;
    play(120);
    EXPECT_NEAR(seconds_at(run_.clip().tick), devices_.heard, 0.05) << pace;
  }
  EXPECT_EQ(devices_.starts.size(), 1U);
}

TEST_F(Hearing, WithNoLoudspeakerTheSceneStillMovesToTheSong) {
  devices_.unplugged = true;
  open_song();
  play(18);
  EXPECT_THAT(run_.said(), HasSubstr("cannot be played"));
  EXPECT_GT(run_.sound_now()[Channel::kBass], 0.3);
}

TEST_F(Hearing, WhatIsHeardReplaysAndOpeningItDoesNotListen) {
  run_.listen("");
  hear(TestSound(0.5, 12'000).hit(Drum::kKick, 0.2));
  const Take take = run_.take();
  int hits = 0;
  for (std::int64_t tick = 1; tick <= 30; ++tick) hits += take.last().sound.at(tick).strikes(Channel::kBassHit) ? 1 : 0;
  EXPECT_EQ(hits, 1);

  run_.stop_listening();
  devices_.ear.reset();
  run_.open(make_link(take, ""));
  play(1);
  EXPECT_EQ(run_.take().last().hash, take.last().hash);
  play(3);
  EXPECT_FALSE(run_.listening());
  EXPECT_EQ(devices_.ear, nullptr);
}

TEST_F(Hearing, AnUnpluggedDeviceIsANoticeAndTheSceneGoesOn) {
  run_.listen("");
  hear(TestSound(0.2, 12'000).tone(440, 0.3));
  EXPECT_GT(run_.sound_now()[Channel::kLevel], 0.9);
  devices_.unplugged = true;
  const std::int64_t tick = run_.clip().tick;
  play(10);
  EXPECT_THAT(run_.said(), HasSubstr("It has gone."));
  EXPECT_FALSE(run_.listening());
  EXPECT_EQ(run_.clip().tick, tick + 10);
  EXPECT_EQ(run_.sound_now(), Sound());
}

TEST_F(Hearing, ASongGoesOnThroughAChangeOfModeAndOneUndoTakesItAway) {
  open_song();
  run_.undo();
  EXPECT_TRUE(run_.take().last().sound.empty());
  run_.redo();
  run_.play_to(60);
  run_.transport.paused = false;
  run_.open(folder_.write("b.toml", "format = 1\nmode = \"silk\"\n[particles]\ncount = 10\n").string());
  while (run_.bound().name() != "silk") run_.frame();
  run_.settle();
  EXPECT_NEAR(run_.clip().segment.sound.song_from(), 60, 2);
}

}  // namespace
}  // namespace whorl
