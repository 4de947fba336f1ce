// Songs as people have them. ffmpeg writes each kind.
#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/program.h"
#include "support/test_sounds.h"

namespace whorl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class LongSongFile : public testing::Test {
 protected:
  LongSongFile() { folder_.write("drums.wav", drums_.drums(120).wav()); }

  std::filesystem::path encoded(const std::string& name, const std::string& options = "") {
    std::vector<std::string> words{"ffmpeg", "-v", "error", "-i", "drums.wav"};
    std::istringstream typed(options);
    for (std::string word; typed >> word;) words.push_back(word);
    words.push_back(name);
    EXPECT_EQ(run_program(words, folder_.path()).err, "");
    return folder_ / name;
  }

  TestSound drums_{4};
  TempFolder folder_;
  std::vector<std::string> notes_;
};

TEST_F(LongSongFile, OfEachKindHasItsHitsInTime) {
  const std::string art =
      "-f lavfi -i testsrc=size=600x600:duration=0.04 -map 0 -map 1 -c:v png -disposition:v attached_pic -metadata "
      "title=渦 ";
  for (const auto& [name, options] :
       std::vector<std::pair<std::string, std::string>>{{"float.wav", "-c:a pcm_f32le -ar 96000 -ac 2"},
                                                        {"BYTES.WAV", "-c:a pcm_u8 -ar 22050"},
                                                        {"surround.wav", "-c:a pcm_s24le -ac 6"},
                                                        {"art.mp3", art + "-ac 2 -write_id3v1 1"},
                                                        {"varying.mp3", "-q:a 4 -ar 32000"},
                                                        {"art.flac", art + "-ar 88200 -ac 2"},
                                                        {"tags.ogg", "-metadata artist=Jürgen -ac 2"},
                                                        {"voice.opus", ""},
                                                        {"old.aiff", ""},
                                                        {"misnamed.wav", "-f mp3"}}) {
    const Song song = read_song(encoded(name, options), notes_);
    EXPECT_NEAR(song.ticks(), 4 * kTicksPerSecond, 1) << name;
    EXPECT_GE(f_measure(strikes_of(song, Channel::kHit), drums_.onsets[2]), 0.95) << name;
    EXPECT_THAT(notes_, testing::IsEmpty()) << name;
  }
}

TEST_F(LongSongFile, ThatIsCutShortIsUsedAsFarAsItGoesWithANote) {
  for (const std::string name : {"a.wav", "a.mp3", "a.flac", "a.ogg"}) {
    const std::filesystem::path file = encoded(name);
    std::filesystem::resize_file(file, std::filesystem::file_size(file) * 3 / 4);
    notes_.clear();
    EXPECT_THAT(read_song(file, notes_).ticks(), AllOf(testing::Gt(90), testing::Lt(200))) << name;
    EXPECT_THAT(notes_, ElementsAre(HasSubstr(name + " is damaged or cut short")));
  }
}

TEST_F(LongSongFile, ThatIsNoSongIsRefusedWithTheCause) {
  const auto cause = [&](const std::filesystem::path& file) { return refusal([&] { read_song(file, notes_); }); };
  EXPECT_THAT(cause(folder_.write("quiet.wav", TestSound(1).wav())),
              AllOf(HasSubstr("quiet.wav"), HasSubstr("silent")));
  EXPECT_THAT(cause(folder_.write("head.wav", TestSound(0).wav())), HasSubstr("holds no sound"));
  EXPECT_THAT(cause(folder_.write("empty.mp3", "")), HasSubstr("empty"));
  EXPECT_THAT(cause(folder_.write("page.mp3", "<!DOCTYPE html><html>Not found</html>")), HasSubstr("Whorl plays WAV"));
  EXPECT_THAT(cause(folder_.write("cut.flac", "fLaC....")), HasSubstr("damaged"));
  EXPECT_THAT(cause(encoded("phone.m4a")), HasSubstr("Whorl plays WAV"));
  EXPECT_THAT(cause(folder_ / "gone.mp3"), HasSubstr("no such file"));
  EXPECT_THAT(cause(folder_.write("slow.wav", TestSound(1, 10).hiss(0.1).wav())), HasSubstr("10 samples a second"));
}

}  // namespace
}  // namespace whorl
