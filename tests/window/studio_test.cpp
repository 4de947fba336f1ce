// The timeline and the Capture tab, used in a window of 900 by 600.
#include <fmt/format.h>

#include "formats/files.h"
#include "formats/png.h"
#include "support/run.h"
#include "window/driven_window.h"

namespace whorl {
namespace {

class LongStudio : public LongDrivenWindow {
 protected:
  void type_at(int x, int y, const std::string& word) {
    click_at(x, y);
    enter(word);
  }
  void go_to(double seconds) { type_at(80, 571, fmt::format("{}", seconds)); }
  void open_capture(int kind_x) {
    click_at(817, 79);
    click_at(kind_x, 118);
  }

  void stir() { drag_through({{200, 400}, {260, 400}, {320, 400}, {380, 400}, {440, 400}, {500, 400}}); }

  struct Shown {
    Image pixels;
    Segment segment;
  };
  /// The window's own pixels, as they stand once any seek has ended.
  Shown shown() {
    key(SDLK_s, KMOD_LSHIFT);
    const std::filesystem::path file = new_file(".png");
    // Notices stay out of the top half.
    return {cropped(read_png(file), 0, 0, {900, 300}), open_source(file).take.last()};
  }
};

class LongRewind : public LongStudio, public testing::WithParamInterface<std::string> {};

TEST_P(LongRewind, GivesIdenticalPixels) {
  open(preset(GetParam()));
  key(SDLK_h);
  stir();
  key(SDLK_SPACE);
  const Shown first = shown();
  const std::int64_t tick = first.segment.ticks.value();
  ASSERT_FALSE(first.segment.pointer.empty());
  key(SDLK_SPACE);
  stir();
  key(SDLK_SPACE);
  key(SDLK_RIGHT);
  const Shown later = shown();
  ASSERT_FALSE(later.pixels == first.pixels);

  // Back by seconds and by ticks.
  const std::int64_t back = later.segment.ticks.value() - tick;
  key(SDLK_LEFT, 0, static_cast<int>(back / 60));
  key(SDLK_COMMA, 0, static_cast<int>(back % 60));
  const Shown again = shown();
  EXPECT_EQ(again.segment, first.segment);
  EXPECT_TRUE(again.pixels == first.pixels);

  key(GetParam() == "swirl" ? SDLK_1 : SDLK_3);
  ASSERT_EQ(run().shown_mode(), GetParam() == "swirl" ? "silk" : "swirl");
  key(SDLK_z, KMOD_LCTRL);
  EXPECT_TRUE(shown().pixels == first.pixels);
  key(SDLK_END);
  EXPECT_TRUE(shown().pixels == later.pixels);
  expect_to_quit();
}
INSTANTIATE_TEST_SUITE_P(LongEveryMode, LongRewind, testing::ValuesIn(mode_names()), test_name);

TEST_F(LongStudio, MakesAPortraitFilmWithARamp) {
  open(scene_with("silk", {{"particles.count", 300.0}}));
  go_to(0);
  click_at(791, 507);
  go_to(1);
  type_at(835, 507, "600");
  key(SDLK_o);
  open_capture(764);
  type_at(830, 186, "160");
  type_at(750, 186, "90");
  type_at(800, 298, "29.97");
  click_at(668, 484);
  const Segment take = open_source(new_file(".toml")).take.last();
  EXPECT_EQ(take.scene.animations, (std::vector<Animation>{{"silk.speed", {{0, 120.0}, {1, 600.0}}}}));
  EXPECT_EQ(take.ticks, 60);
  EXPECT_EQ(decoded_film(new_file(".mp4"), {90, 160}).size(), 30U);
  expect_to_quit();
}

TEST_F(LongStudio, PrintsAMomentThatHasPassedAndTracesIt) {
  open(scene_with("silk", {{"particles.count", 300.0}}));
  go_to(3);
  go_to(1.5);
  open_capture(705);
  type_at(800, 216, "20");
  click_at(668, 424);
  const std::filesystem::path print = new_file(".png");
  EXPECT_EQ(read_png(print).size, (Size{472, 315}));
  EXPECT_EQ(open_source(print).take.last().ticks, 90);
  EXPECT_EQ(expect_replay_to_hash(print), 1);
  click_at(810, 424);
  EXPECT_THAT(read_file(new_file(".svg")), testing::HasSubstr("width=\"599.44mm\""));
  expect_to_quit();
}

TEST_F(LongStudio, SavesALoopingFlipbook) {
  open(preset("smoke/flame"));
  key(SDLK_SPACE);
  open_capture(833);
  type_at(750, 186, "32");
  type_at(830, 186, "32");
  click_at(860, 276);
  click_at(740, 433);
  EXPECT_EQ(read_png(new_file(".png")).size, (Size{256, 256}));
  EXPECT_TRUE(has_said("The loop is periodic"));
  expect_to_quit();
}

}  // namespace
}  // namespace whorl
