#include <gmock/gmock.h>

#include <set>

#include "capture/waiting_writer.h"
#include "support/program.h"

namespace whorl {
namespace {

TEST(LongFilmColours, AreTaggedWithSrgbsCurveAndBt709sPrimariesAndMatrix) {
  const TempFolder folder;
  for (const std::string name : {"a.mp4", "live.mp4", "a.webm", "a.mov"}) {
    WaitingWriter writer(folder / name, {.encoding = {.size = {32, 18}, .live = name == "live.mp4"}});
    writer.add(Image({32, 18}));
    writer.finish();
    const Outcome probed = run_program({"ffprobe", "-v", "error", "-show_entries",
                                        "stream=color_space,color_transfer,color_primaries", "-of", "csv=p=0", name},
                                       folder.path());
    EXPECT_THAT(probed.out, testing::StartsWith("bt709,iec61966-2-1,bt709")) << name;
  }
}

TEST(LongFilmColours, OfAGifComeFromOnePaletteSoThatStillPixelsStayStill) {
  // Thousands of colours stand still, beside a band that changes its own from frame to frame.
  constexpr Size kSize{96, 64};
  constexpr int kBand = 32, kFrames = 6;
  const auto frame_at = [&](int k) {
    Image frame(kSize);
    for (int y = 0; y < kSize.height; ++y) {
      for (int x = 0; x < kSize.width; ++x) {
        std::ranges::copy(std::array{2 * x, 3 * y, x < kBand ? 50 * k : 60, 255}, frame.pixel(x, y));
      }
    }
    return frame;
  };
  const TempFolder folder;
  WaitingWriter writer(folder / "a.gif", {.encoding = {.size = kSize, .fps = 12}});
  for (int k = 0; k < kFrames; ++k) writer.add(frame_at(k));
  writer.finish();
  EXPECT_THAT(names_in(folder), testing::ElementsAre("a.gif"));

  const std::vector<Image> frames = decoded_film(folder / "a.gif", kSize);
  ASSERT_EQ(frames.size(), kFrames);
  std::set<std::vector<int>> colours;
  int flickers = 0;
  for (int k = 0; k < kFrames; ++k) {
    for (int at = 0; at < kSize.width * kSize.height; ++at) {
      const int x = at % kSize.width, y = at / kSize.width;
      const std::uint8_t* pixel = frames[k].pixel(x, y);
      colours.emplace(pixel, pixel + 4);
      if (x >= kBand && !std::equal(pixel, pixel + 4, frames[0].pixel(x, y))) ++flickers;
    }
    // The last frame's colours count for the palette as the first's do.
    EXPECT_NEAR(frames[k].pixel(9, 9)[2], 50 * k, 10);
  }
  EXPECT_EQ(flickers, 0);
  EXPECT_LE(colours.size(), 256);
}

TEST(FilmWriter, WithNoFrameLeavesNoFile) {
  const TempFolder folder;
  for (const bool live : {false, true}) {
    WaitingWriter writer(folder / "a.mp4", {.encoding = {.size = {32, 18}, .live = live}});
    EXPECT_THROW(writer.finish(), std::runtime_error);
  }
  EXPECT_THAT(names_in(folder), testing::IsEmpty());
}

}  // namespace
}  // namespace whorl
