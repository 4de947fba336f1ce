// Music videos, and sound on the command line.
#include <fmt/format.h>

#include <cstring>

#include "formats/png.h"
#include "support/test_sounds.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class LongMusicVideo : public WhorlProgram {
 protected:
  /// The background follows the hits, and nothing else does.
  static constexpr const char* kFlashes =
      "render swirl/classic --set particles.count=1 --set sound.amount=0 --size 64x36 "
      "--follow render.background=hit:000000..ffffff ";

  std::vector<float> samples_of(const std::string& film) {
    // Gaps and the track's own start count, as they would in a player.
    const std::string bytes = run_program({"ffmpeg", "-v", "error", "-i", film, "-af", "aresample=8000:first_pts=0",
                                           "-ac", "1", "-f", "f32le", "-"},
                                          folder_.path())
                                  .out;
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }

  void expect_hit_at(double seconds, const std::string& film, double fps) {
    const std::vector<float> samples = samples_of(film);
    const auto heard = std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.1f; });
    EXPECT_NEAR(static_cast<double>(heard - samples.begin()) / 8000, seconds, 0.008) << film;
    const std::vector<Image> frames = decoded_film(folder_ / film, {64, 36});
    const auto seen = std::ranges::find_if(frames, [](const Image& frame) { return frame.pixel(2, 2)[1] > 100; });
    EXPECT_NEAR(static_cast<double>(seen - frames.begin()), seconds * fps, 1) << film;
    EXPECT_NEAR(static_cast<double>(samples.size()) / 8000, static_cast<double>(frames.size()) / fps, 0.05) << film;
  }
};

TEST_F(LongMusicVideo, IsAsLongAsItsSongAndInStepAtAnyFrameRate) {
  folder_.write("a.wav", TestSound(1.5).hit(Drum::kKick, 0.71).wav());
  for (const auto& [film, fps] : {std::pair("a.mp4", 60.0), {"b.mp4", 23.976}, {"c.webm", 50}, {"d.mov", 12}}) {
    output_of(fmt::format("{} --sound a.wav --fps {} -o {}", kFlashes, fps, film));
    expect_hit_at(0.71, film, fps);
    EXPECT_NEAR(static_cast<double>(samples_of(film).size()) / 8000, 1.5, 0.06);
  }
}

TEST_F(LongMusicVideo, IsInStepTenMinutesIntoAnMp3) {
  folder_.write("a.wav", TestSound(602, 8000).hit(Drum::kKick, 601.2).wav());
  run_program({"ffmpeg", "-i", "a.wav", "-q:a", "5", "a.mp3"}, folder_.path());
  output_of(fmt::format("{} --sound a.mp3 --fps 29.97 --start 600.5 -o a.mp4", kFlashes));
  expect_hit_at(0.7, "a.mp4", 29.97);
}

TEST_F(LongMusicVideo, APictureHoldsTheChannelsAndNothingOfTheSong) {
  folder_.write("private.wav", TestSound(20).drums(120).wav());
  output_of("render swirl --set particles.count=20 --sound private.wav --time 1 --size 64x36 -o a.png");
  std::filesystem::remove(folder_ / "private.wav");
  const Outcome again = whorl("render a.png --size 64x36 -o b.png");
  EXPECT_THAT(again.err, Not(HasSubstr("differs")));
  EXPECT_EQ(read_png(folder_ / "b.png").rgba, read_png(folder_ / "a.png").rgba);
  output_of("export scene a.png -o a.toml");
  EXPECT_THAT(folder_.read("a.toml"), AllOf(HasSubstr("sound ="), Not(HasSubstr("private"))));
  EXPECT_LT(folder_.read("a.toml").size(), 8000U);
}

using SoundOptions = WhorlProgram;

TEST_F(SoundOptions, MeasureGivesTheChannels) {
  folder_.write("a.wav", TestSound(1).tone(60, 0.5).wav());
  const std::string json = output_of("measure swirl --sound a.wav --time 0.8 --json");
  EXPECT_GT(json_number(json, "sound_bass"), 0.85);
  EXPECT_LT(json_number(json, "sound_high"), 0.05);
}

TEST_F(SoundOptions, ThatAreWrongAreRefusedWithTheCause) {
  folder_.write("a.wav", TestSound(1).tone(60, 0.5).wav());
  folder_.write("quiet.wav", TestSound(1).wav());
  expect_refusal("render silk --sound quiet.wav -o a.mp4", "quiet.wav: it is silent");
  expect_refusal("measure silk --follow silk.speed=boom:1..2", R"(the channel is "boom")");
  expect_refusal("measure silk --follow silk.speed=bass", "KEY=CHANNEL:LOW..HIGH");
  expect_refusal("measure silk --follow silk.field=bass:curl..channels", "silk.field");
  expect_refusal("--sound a.wav --listen", "one or the other");
  expect_refusal("--show silk --set silk.speed=3", "does not go with a show");
}

}  // namespace
}  // namespace whorl
