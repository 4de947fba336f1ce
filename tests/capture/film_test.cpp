#include <gmock/gmock.h>

#include "capture/blending.h"
#include "capture/film_job.h"
#include "capture/flipbook.h"
#include "capture/waiting_writer.h"
#include "formats/png.h"
#include "render/context.h"
#include "scene/scene_file.h"
#include "scene/source.h"
#include "support/errors.h"
#include "support/picture_measures.h"
#include "support/program.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Size kSmall{64, 36};

/// Per channel, in levels, with both laid over black.

Image filled(Size size, std::array<std::uint8_t, 4> colour) {
  Image image(size);
  for (std::size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = colour[i % 4];
  return image;
}

Scene small_silk(std::vector<Setting> settings = {}) {
  settings.insert(settings.begin(), {{"particles.count", 300.0}, {"render.trail", 0.1}, {"particles.lifetime", 0.5}});
  return scene_with("silk", settings);
}

Take stirred_silk(int ticks) {
  Player player(small_silk());
  drag(player, {200, 200}, {900, 500}, ticks / 2);
  player.set("render.exposure", 2.0);
  player.run_to(ticks);
  return player.take();
}

TEST(FilmPlan, HasTimeTimesRateFrames) {
  const Take plain = take_of(small_silk());
  EXPECT_EQ(plan_film(plain, {}, "a.mp4").frames, 8 * 60);
  EXPECT_EQ(plan_film(plain, {}, "a.gif").frames, 8 * 25);
  EXPECT_EQ(plan_film(plain, {.fps = 100, .seconds = 0.51}, "a.mp4").frames, 51);
  const FilmPlan plan = plan_film(plain, {.fps = 24, .start = 30, .seconds = 2}, "a.mp4");
  EXPECT_EQ(plan.frames, 48);
  EXPECT_EQ(plan.time_of(1).tick, 33);
  EXPECT_EQ(plan.time_of(1).blend, 0.5f);

  const Take two{
      .segments = {{.scene = small_silk(), .ticks = 100, .film_from = 40}, {.scene = small_silk(), .ticks = 59}}};
  EXPECT_EQ(plan_film(two, {}, "a.mp4").frames, 120);
  EXPECT_EQ(plan_film(two, {.start = 20}, "a.mp4").frames, 100);
}

TEST(FilmPlan, SpreadsASheetOverItsTimeUnlessGivenARate) {
  const Take plain = take_of(small_silk());
  EXPECT_EQ(plan_film(plain, {.seconds = 2, .sheet = Size{4, 2}}, "a.png").time_of(7).tick, 105);
  EXPECT_EQ(plan_film(plain, {.fps = 30, .sheet = Size{4, 2}}, "a.png").time_of(7).tick, 14);
}

TEST(FilmPlan, RefusesOptionsThatLeaveNoFrameOrDisagree) {
  const auto message = [](const FilmOptions& options) {
    return refusal([&] { plan_film({.segments = {{.scene = small_silk(), .ticks = 60}}}, options, "a.png"); });
  };
  EXPECT_THAT(message({.seconds = 0}), HasSubstr("has no frame"));
  EXPECT_THAT(message({.start = 60}), HasSubstr("lasts 1 s"));
  EXPECT_THAT(message({.frames = std::pair{60, 70}}), HasSubstr("from 0 to 59"));
  EXPECT_THAT(message({.fps = 30, .seconds = 1, .sheet = Size{8, 8}}), HasSubstr("64 cells"));
}

TEST(Fades, TakeThreeQuartersOfASecondAndOnlyWithACaption) {
  Segment segment{.ticks = 300, .film_from = 60};
  EXPECT_EQ(segment_fade(segment, {60, 1}), 1);
  segment.caption = "Silk";
  EXPECT_EQ(segment_fade(segment, {60, 1}), 0);
  EXPECT_EQ(segment_fade(segment, {83, 0.5f}), 0.5f);
  EXPECT_EQ(segment_fade(segment, {105, 1}), 1);
  EXPECT_EQ(segment_fade(segment, {300, 1}), 0);
}

TEST(Fades, GiveEmptyPixelsNoSayInTheColour) {
  Image picture = filled({1, 1}, {200, 100, 0, 200});
  cross_fade(picture, filled({1, 1}, {0, 0, 0, 0}), 0.25f);
  EXPECT_THAT(picture.rgba, ElementsAre(200, 100, 0, 50));
}

TEST(LongFilmWriter, KeepsFramesColoursAndAlphaInEveryFormatAtOddSizesUnderOddNames) {
  const TempFolder folder;
  const Size odd{33, 17};
  for (const std::string extension : {".mp4", ".webm", ".mov", ".gif"}) {
    const bool transparent = extension == ".webm" || extension == ".mov";
    const std::uint8_t alpha = transparent ? 100 : 255;
    const std::vector<std::array<std::uint8_t, 4>> colours = {
        {220, 30, 40, alpha}, {20, 200, 60, 255}, {20, 200, 60, 255}, {40, 50, 230, alpha}};
    const auto path = folder / ("-it's \"$é\" a:b%d" + extension);
    WaitingWriter writer(path, {.encoding = {.size = odd, .fps = 25, .transparent = transparent}});
    for (const auto& colour : colours) writer.add(filled(odd, colour));
    writer.finish();

    const std::vector<Image> frames = decoded_film(path, extension == ".mp4" ? Size{34, 18} : odd);
    ASSERT_EQ(frames.size(), colours.size()) << extension;
    for (std::size_t k = 0; k < frames.size(); ++k) {
      // In an MP4, this is in the added column.
      const std::uint8_t* pixel = frames[k].pixel(frames[k].size.width - 1, 4);
      for (int channel = 0; channel < 4; ++channel)
        EXPECT_NEAR(pixel[channel], colours[k][channel], 4) << extension << k;
    }
  }
  EXPECT_EQ(names_in(folder).size(), 4);
}

TEST(LongFilmWriter, AbandonedKeepsTheEarlierFileAndLeavesNoChild) {
  const TempFolder folder;
  WaitingWriter(folder.write("a.mp4", "earlier"), {.encoding = {.size = kSmall}}).add(Image(kSmall));
  EXPECT_EQ(folder.read("a.mp4"), "earlier");
  EXPECT_THAT(names_in(folder), ElementsAre("a.mp4"));
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST(LongFilmWriter, LiveIsPlayableWhileItGrowsAndRenamedAtTheEnd) {
  const TempFolder folder;
  WaitingWriter writer(folder / "a.mp4", {.encoding = {.size = kSmall, .live = true}});
  for (int k = 0; k < 400; ++k) writer.add(filled(kSmall, {static_cast<std::uint8_t>(k), 0, 0, 255}));
  EXPECT_TRUE(eventually([&] { return decoded_film(folder / "a.part.mp4", kSmall).size() >= 240; }));
  EXPECT_THAT(names_in(folder), ElementsAre("a.part.mp4"));
  writer.finish();
  EXPECT_THAT(names_in(folder), ElementsAre("a.mp4"));
  EXPECT_EQ(decoded_film(folder / "a.mp4", kSmall).size(), 400);
}

TEST(FilmWriter, RefusesWhatAFormatCannotHold) {
  const TempFolder folder;
  const auto message = [&](const char* name, const FilmTarget& target) {
    return refusal([&] { const WaitingWriter writer(folder / name, target); });
  };
  EXPECT_THAT(message("a.mp4", {.encoding = {.size = kSmall, .transparent = true}}), HasSubstr("no alpha"));
  EXPECT_THAT(message("a.gif", {.encoding = {.size = kSmall, .fps = 60}}), HasSubstr("at most 50"));
  EXPECT_THAT(message("a.png", {.encoding = {.size = kSmall}, .sheet = Size{300, 1}}), HasSubstr("limit is 16384"));
  EXPECT_THAT(names_in(folder), ElementsAre());
}

class LongFilm : public testing::Test {
 protected:
  FilmPlan render(const Take& take, FilmOptions options, const std::string& name) {
    options.picture.size = size_;
    Executor executor;
    FilmJob job(executor, take, options, folder_ / name);
    double progress = 0;
    while (job.advance()) EXPECT_GE(job.progress(), std::exchange(progress, job.progress()));
    EXPECT_GT(job.progress(), 0.95);
    notes_ = job.notes();
    return job.plan();
  }

  std::vector<Image> frames_of(const Take& take, const FilmOptions& options) {
    plan_ = render(take, options, "%d.png");
    std::vector<Image> frames;
    for (std::int64_t k = plan_.first; k < plan_.end; ++k) frames.push_back(read_png(numbered(folder_ / "%d.png", k)));
    return frames;
  }

  Image picture_of(const Segment& segment, std::int64_t tick) {
    PictureJob job(segment, tick, {.size = size_});
    while (job.advance()) {
    }
    return job.image();
  }

  /// The step from the last frame to the first, over the largest step within the film.
  static double seam_of(const std::vector<Image>& frames) {
    double largest = 0;
    for (std::size_t k = 1; k < frames.size(); ++k)
      largest = std::max(largest, mean_difference(frames[k - 1], frames[k]));
    return mean_difference(frames.back(), frames.front()) / largest;
  }

  Context context_;
  TempFolder folder_;
  Size size_ = kSmall;
  FilmPlan plan_;
  std::vector<std::string> notes_;
};

TEST_F(LongFilm, ShowsTheSamePictureAtTheSameTimeAtAnyRate) {
  const Take take = stirred_silk(40);
  const Image still = picture_of(take.last(), 30);
  ASSERT_GT(mean_difference(still, picture_of(take.last(), 29)), 0);
  for (const int fps : {24, 60, 144}) EXPECT_TRUE(frames_of(take, {.fps = fps}).at(fps / 2) == still) << fps;
  EXPECT_TRUE(frames_of(take, {.start = 30}).at(0) == still);
}

TEST_F(LongFilm, InPartsHasTheSameFramesAsWhole) {
  size_ = {192, 108};
  Take take = stirred_silk(50);
  take.segments.push_back({.scene = scene_with("swirl", {{"particles.count", 20.0}}), .ticks = 19});
  for (const bool loop : {false, true}) {
    FilmOptions options{.picture = {.readouts = true}, .fps = 25, .start = 1, .loop = loop};
    const std::vector<Image> whole = frames_of(take, options);
    ASSERT_EQ(whole.size(), 29);
    for (const auto& [first, end] : {std::pair{1, 3}, {13, 16}, {19, 23}, {27, 29}}) {
      options.frames = {first, end};
      EXPECT_TRUE(frames_of(take, options) == std::vector(whole.begin() + first, whole.begin() + end)) << loop << first;
    }
  }
}

TEST_F(LongFilm, ReversedHasTheSameFilesUnderOppositeNumbersWholeOrInParts) {
  Take take = stirred_silk(30);
  take.segments.push_back({.scene = scene_with("swirl", {{"particles.count", 20.0}}), .ticks = 19});
  for (const bool loop : {false, true}) {
    FilmOptions options{.picture = {.transparent = loop, .readouts = true, .shutter = loop ? 0 : 0.2},
                        .fps = 7,
                        .start = 1,
                        .loop = loop};
    const std::vector<Image> plain = frames_of(take, options);
    ASSERT_EQ(plain.size(), 6);
    options.reverse = true;
    for (const auto& part : {std::pair{1, 3}, {0, 1}, {3, 99}}) {
      options.frames = part;
      render(take, options, "r%d.png");
      EXPECT_THAT(notes_, ElementsAre());
    }
    for (int k = 0; k < 6; ++k) {
      const auto reversed = numbered(folder_ / "r%d.png", k);
      EXPECT_TRUE(read_png(reversed) == plain[5 - k]) << loop << k;
      EXPECT_EQ(take_text(open_source(reversed).take),
                take_text(open_source(numbered(folder_ / "%d.png", 5 - k)).take));
    }
    for (int k = 0; k < 6; ++k) std::filesystem::remove(numbered(folder_ / "r%d.png", k));
  }
}

// Each frame of ProRes is encoded by itself, so the same pixels give the same frame.
TEST_F(LongFilm, ReversedGivesAnEncoderTheSameFramesLastFirst) {
  FilmOptions options{.picture = {.transparent = true}, .fps = 12};
  render(stirred_silk(30), options, "plain.mov");
  options.reverse = true;
  options.frames = {1, 5};
  render(stirred_silk(30), options, "reversed.mov");
  const std::vector<Image> plain = decoded_film(folder_ / "plain.mov", size_);
  ASSERT_EQ(plain.size(), 6);
  EXPECT_TRUE(decoded_film(folder_ / "reversed.mov", size_) == std::vector(plain.rbegin() + 1, plain.rbegin() + 5));
  EXPECT_THAT(names_in(folder_), ElementsAre("plain.mov", "reversed.mov"));
}

TEST_F(LongFilm, ReversedAndCancelledInEitherHalfLeavesNothing) {
  for (const double reached : {0.3, 0.8}) {
    {
      Executor executor(Executor::Kind::kInline);
      FilmJob job(executor, stirred_silk(20), {.picture = {.size = size_}, .reverse = true}, folder_ / "a.mp4");
      while (job.progress() < reached) ASSERT_TRUE(job.advance());
      EXPECT_LT(job.progress(), reached + 0.1);
    }
    EXPECT_THAT(names_in(folder_), ElementsAre());
  }
}

TEST_F(LongFilm, PlaysSegmentsInTurnOneTickApart) {
  const Segment first{.scene = small_silk(), .ticks = 12, .film_from = 10};
  const Segment second{.scene = small_silk({{"render.palette", "ember"s}}), .ticks = 2};
  const std::vector<Image> frames = frames_of({.segments = {first, second}}, {});
  EXPECT_TRUE(frames == (std::vector{picture_of(first, 10), picture_of(first, 11), picture_of(first, 12),
                                     picture_of(second, 0), picture_of(second, 1)}));
}

TEST_F(LongFilm, SaysWhenItsReplayDiffers) {
  Take take = stirred_silk(20);
  frames_of(take, {.fps = 6});
  EXPECT_THAT(notes_, ElementsAre());
  take.last().hash = 1;
  frames_of(take, {.fps = 6});
  EXPECT_THAT(notes_, ElementsAre(HasSubstr("differs")));
}

TEST_F(LongFilm, FramesReopenAsTheirMoment) {
  const std::vector<Image> frames = frames_of(stirred_silk(30), {.fps = 10});
  const Segment held = open_source(folder_ / "4.png").take.last();
  ASSERT_EQ(held.ticks, 24);
  EXPECT_TRUE(picture_of(held, 24) == frames.at(4));
}

TEST_F(LongFilm, OfNoiseLoopsByRepeatingItself) {
  const Take take = take_of(small_silk());
  const std::vector<Image> frames = frames_of(take, {.fps = 20, .seconds = 1, .loop = true});
  EXPECT_THAT(plan_.loop_note, HasSubstr("periodic"));
  EXPECT_LT(seam_of(frames), 1.1);
  const std::vector<Image> next =
      frames_of(take, {.fps = 20, .start = plan_.start + 60, .seconds = 1, .frames = std::pair{0, 1}, .loop = true});
  EXPECT_LT(mean_difference(next[0], frames[0]), 0.1 * mean_difference(frames[1], frames[0]));
}

TEST_F(LongFilm, WithInputLoopsByACrossFade) {
  const Take take = stirred_silk(60);
  const std::vector<Image> plain = frames_of(take, {.fps = 20, .seconds = 1.05});
  const std::vector<Image> frames = frames_of(take, {.fps = 20, .loop = true});
  EXPECT_THAT(plan_.loop_note, HasSubstr("cross-faded"));
  ASSERT_EQ(frames.size(), 20);
  EXPECT_TRUE(frames.back() == plain[19]);
  EXPECT_TRUE(frames.front() == plain[20]);
}

TEST_F(LongFilm, TransparentOverBlackMatchesTheFilmOnBlack) {
  const Take take = take_of(
      scene_with("smoke", {{"render.background", "#000000"s}, {"render.exposure", 4.0}, {"particles.count", 1000.0}}));
  FilmOptions options{.fps = 10, .start = 20, .seconds = 0.4, .loop = true};
  const std::vector<Image> on_black = frames_of(take, options);
  options.picture.transparent = true;
  const std::vector<Image> clear = frames_of(take, options);
  render(take, options, "a.mov");
  render(take, options, "a.webm");
  const auto prores = decoded_film(folder_ / "a.mov", size_), vp9 = decoded_film(folder_ / "a.webm", size_);
  for (std::size_t k = 0; k < 4; ++k) {
    const double light = mean_difference(on_black[k], Image(size_));
    EXPECT_GT(light, 5);
    EXPECT_LT(mean_difference(clear.at(k), on_black[k]), 0.5);
    EXPECT_LT(mean_difference(prores.at(k), on_black[k]), 1);
    EXPECT_LT(mean_difference(vp9.at(k), on_black[k]), 0.2 * light);
  }
}

TEST_F(LongFilm, AsASheetRunsLeftToRightAndTopToBottom) {
  FilmOptions options{.picture = {.transparent = true}, .fps = 12, .seconds = 0.5, .loop = true};
  std::vector<Image> frames = frames_of(take_of(small_silk()), options);
  for (Image& frame : frames) spread_colour(frame);
  options.sheet = Size{3, 2};
  for (const bool reverse : {false, true}) {
    options.reverse = reverse;
    render(take_of(small_silk()), options, "sheet.png");
    const Image sheet = read_png(folder_ / "sheet.png");
    ASSERT_EQ(sheet.size, (Size{3 * 64, 2 * 36}));
    for (int k = 0; k < 6; ++k) {
      Image cell(kSmall);
      for (int y = 0; y < 36; ++y) std::copy_n(sheet.pixel(k % 3 * 64, k / 3 * 36 + y), 4 * 64, cell.pixel(0, y));
      EXPECT_TRUE(cell == frames[reverse ? 5 - k : k]) << k;
    }
  }
}

}  // namespace
}  // namespace whorl
