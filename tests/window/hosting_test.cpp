// What a host other than the desktop's needs of the window: one thread, and several fingers.
#include <glm/geometric.hpp>

#include "formats/png.h"
#include "support/run.h"
#include "window/driven_window.h"

namespace whorl {
namespace {

class LongOneThread : public LongDrivenWindow {
 protected:
  LongOneThread() {
    // Mesa would start threads to draw with, and to write its cache.
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  }

  bool frame() override {
    const bool open = LongDrivenWindow::frame();
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}), 1);
    ++frames_so_far_;
    return open;
  }

  const ThreadLimit one_thread_{1};
  int frames_so_far_ = 0;
};

TEST_F(LongOneThread, RunsTheWindowASeekARecordingAndAFilm) {
  constexpr Size kFilm{160, 90};
  open(shrunk(preset("silk/classic"), 100));
  run().capture_settings.size = kFilm;
  key(SDLK_h);
  drag_through({{200, 300}, {300, 320}, {400, 300}});
  run().seek(200);
  settle();
  run().seek(100);
  settle();
  key(SDLK_s);
  EXPECT_EQ(open_source(new_file(".png")).take.last().ticks, 100);

  key(SDLK_r);
  frames(10);
  key(SDLK_r);
  settle();
  const std::filesystem::path take = new_file(".toml");
  const Segment recorded = open_source(take).take.last();
  EXPECT_EQ(expect_replay_to_hash(take), 1);
  EXPECT_EQ(std::ssize(decoded_film(new_file(".mp4"), kFilm)), recorded.ticks.value() - recorded.film_from);

  // A format that is rendered from its take, which the frames share their time with.
  run().capture_settings.film_format = ".webm";
  key(SDLK_r);
  frames(30);
  const int stopped_at = frames_so_far_;
  key(SDLK_r);
  settle();
  const Segment rendered = open_source(new_file(".toml")).take.last();
  EXPECT_EQ(std::ssize(decoded_film(new_file(".webm"), kFilm)), rendered.ticks.value() - rendered.film_from);
  EXPECT_GT(frames_so_far_, stopped_at + 3);
  expect_to_quit();
}

class LongFingers : public LongDrivenWindow {
 protected:
  /// As SDL reports them: the first finger as the mouse, and then every finger as itself.
  void touch(Uint32 type, int finger, glm::ivec2 place) {
    if (finger == 0) {
      move_to(place, type == SDL_FINGERDOWN ? 0 : SDL_BUTTON_LMASK, SDL_TOUCH_MOUSEID);
      if (type != SDL_FINGERMOTION) button(type == SDL_FINGERDOWN, SDL_BUTTON_LEFT, SDL_TOUCH_MOUSEID);
    }
    const glm::vec2 share = glm::vec2(place) / glm::vec2(kSize.width, kSize.height);
    push({.tfinger = {.type = type, .touchId = 7, .fingerId = 40 + finger, .x = share.x, .y = share.y}});
    settle();
  }

  void two_fingers(const std::array<glm::ivec2, 2>& from, const std::array<glm::ivec2, 2>& to) {
    for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP}) {
      for (const int finger : {0, 1}) touch(type, finger, (type == SDL_FINGERDOWN ? from : to)[finger]);
      frames(2);
    }
  }
};

TEST_F(LongFingers, EachIsAPointerOfItsOwnInThePicturesTake) {
  // A unit of this stage is a pixel.
  open(scene_with("swirl", {{"stage.width", 900.0}, {"stage.height", 600.0}, {"particles.count", 50.0}}));
  const std::array<glm::ivec2, 2> ends{{{200, 400}, {500, 350}}};
  two_fingers({{{100, 400}, {450, 200}}}, ends);
  // A finger on a panel stirs nothing.
  for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) touch(type, 1, place_of("Divergence"));
  key(SDLK_s);
  const std::filesystem::path picture = new_file(".png");
  EXPECT_EQ(expect_replay_to_hash(picture), 1);
  std::map<int, PointerEvent> last;
  for (const PointerEvent& event : open_source(picture).take.last().pointer) last[event.pointer] = event;
  ASSERT_EQ(last.size(), 2U);
  for (const int finger : {0, 1}) {
    EXPECT_FALSE(last[finger].down);
    EXPECT_LT(glm::distance(last[finger].position, glm::vec2(ends[finger])), 0.1);
  }
}

TEST_F(LongFingers, TwoThatSpreadToTwiceTheirSpanHalveTheCamerasDistance) {
  open(shrunk(preset("silk/3d"), 50));
  const float before = run().bound().mode().staging.orbit.distance;
  two_fingers({{{350, 400}, {450, 400}}}, {{{300, 400}, {500, 400}}});
  EXPECT_NEAR(run().bound().mode().staging.orbit.distance, before / 2, 0.01 * before);
  key(SDLK_s);
  Player again(open_source(new_file(".png")).take.last());
  again.run_to(again.segment().ticks.value());
  EXPECT_EQ(again.bound().scene(), run().bound().scene());
}

TEST_F(LongFingers, APinchOrATapThatBringsTheBarsBackErasesNothing) {
  open(shrunk(preset("silk/3d"), 50));
  run().seek(90);
  settle();
  run().seek(30);
  settle();
  const float before = run().bound().mode().staging.orbit.distance;
  two_fingers({{{350, 300}, {450, 300}}}, {{{300, 300}, {500, 300}}});
  EXPECT_LT(run().bound().mode().staging.orbit.distance, before);
  key(SDLK_h);
  for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) touch(type, 0, {450, 8});
  frames(2);
  EXPECT_TRUE(panels().shown);
  EXPECT_EQ(run().clip().end, 90);
  EXPECT_THAT(run().clip().segment.pointer, testing::IsEmpty());
}

}  // namespace
}  // namespace whorl
