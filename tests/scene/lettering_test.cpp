// A take does not depend on the installed font.
#include <gmock/gmock.h>

#include <array>

#include "core/text.h"
#include "scene/replay.h"
#include "scene/scene_file.h"
#include "shapes/typeset.h"
#include "support/errors.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Scene lettered(const std::string& spacing) {
  return scene_with("swirl", {{"swirl.layout", "text"s},
                              {"particles.count", 3.0},
                              {"text.words", "AV"s},
                              {"text.size", 100.0},
                              {"text.spacing", spacing}});
}

TEST(Lettering, StandsWhereItsTakeSaysWhateverTheFont) {
  // A is 1 em wide and V 2, and V starts 0.5 em after A: 2.5 ems in all, about the stage's middle.
  Player player(lettered("65 0 1, 65 86 0.5, 86 0 2"));
  std::array<ParticleRecord, 2> letters;
  player.mode().read_particles(0, letters);
  EXPECT_EQ(letters[0].position.x, 640 - 125 + 50);
  EXPECT_EQ(letters[1].position.x, 640 - 125 + 150);
}

TEST(Lettering, IsRecordedForEveryWordThatItsFilmShows) {
  Player player(lettered("65 86 0.5"));
  player.run_to(2);
  player.set("text.words", "To 日"s);
  player.run_to(4);
  player.set("text.words", "V"s);
  player.run_to(6);
  const Take take = parse_take(take_text(player.take()), "a.toml");
  const std::string spacing = ", " + value_text(BoundMode(take.last().scene).params().at("text.spacing").get());
  for (const char* pair : {"32 0 ", "65 0 ", "65 86 0.5,", "84 0 ", "84 111 ", "86 0 ", "111 0 ", "26085 - "})
    EXPECT_THAT(spacing, HasSubstr(", "s + pair));
  Player again(take.last());
  again.run_to(6);
  EXPECT_EQ(replay_mismatch(again), std::nullopt);
}

TEST(Lettering, SecretWordsInAnyScriptTakeTheSamePlaces) {
  for (const bool any_script : {true, false}) {
    for (const std::string words : {"AV e\u0301 שלום 12 x", "سلام (V)\nक्षिति 日本"}) {
      SpacingRecorder recorder({}, any_script);
      const std::string secret = recorder.add(words, true);
      const std::u32string characters = decode_utf8(secret).value_or(U"not UTF-8");
      for (const char32_t c : characters) EXPECT_TRUE(c <= U' ' || c >= 0xf0000) << words;
      const Typeset plain = typeset(words, 100, {500, 500}, {}, any_script),
                    again = typeset(secret, 100, {500, 500}, LetterSpacing(recorder.needed().text()), any_script);
      EXPECT_TRUE(std::ranges::equal(plain.letters, again.letters, {}, &Letter::centre, &Letter::centre)) << words;
    }
  }
}

// The hash is that of release dc9e409, which set each of these letters as a box, from left to right.
TEST(Lettering, OfAReleasedTakeInAnotherScriptReplays) {
  Player player(parse_take(R"(
format = 2
mode = "swirl"
swirl.layout = "text"
particles.count = 6
text.words = "שלום עד"
text.spacing = "32 0 0.24822444, 1491 0 0.66, 1493 0 0.66, 1493 1501 0.66, 1500 0 0.66, 1500 1493 0.66, 1501 0 0.66, 1506 0 0.66, 1506 1491 0.66, 1513 0 0.66, 1513 1500 0.66"
take.ticks = 3
take.hash = "d144a9114078b7aa"
)",
                           "old.toml")
                    .last());
  player.run_to(3);
  EXPECT_EQ(replay_mismatch(player), std::nullopt);
}

TEST(Lettering, IsRefusedByItsKeyIfDamaged) {
  for (const char* spacing : {"65 0", "65 0 nan", "65 0 1e30", "A 0 1", "65 0 1 2"})
    EXPECT_THAT(refusal([&] { const Player player(lettered(spacing)); }), HasSubstr("text.spacing: ")) << spacing;
}

}  // namespace
}  // namespace whorl
