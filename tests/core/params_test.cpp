#include "core/params.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "core/marks.h"
#include "core/parallel.h"
#include "core/readouts.h"
#include "core/text.h"
#include "support/errors.h"
#include "support/property.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

class Params : public testing::Test {
 protected:
  enum class Field { kCurl, kTwoChannels };
  struct Stone {
    float radius = 5;
  };

  Params() {
    table.add("noise.octaves", octaves).range(1, 8);
    table.add("noise.speed", speed).range(-2000, 2000);
    table.add("silk.field", field, {"curl", "two-channels"});
    table.add("silk.split", split);
    table.add("wind.force", wind).range(-10, 10);
    table.add("render.background", colour);
    table.add_text("text.words", words, 4);
    table.add_list("stones", stones,
                   [](ParamTable& fields, Stone& stone) { fields.add("radius", stone.radius).range(1, 9); });
  }

  std::string refused(std::string_view key, const Value& value) {
    const std::vector<Setting> before = table.settings();
    std::string message = refusal([&] { table.set(key, value); });
    EXPECT_EQ(table.settings(), before);
    return message;
  }

  int octaves = 4;
  float speed = 0.1f;
  Field field = Field::kCurl;
  bool split = false;
  glm::vec2 wind{0};
  Colour colour;
  std::string words;
  Records<Stone, 3> stones;
  ParamTable table;
};

TEST_F(Params, ReadTextAsPeopleTypeIt) {
  table.set(" Noise.Octaves", " 3.0 "s);
  table.set("noise.speed", "0,25"s);
  table.set("silk.field", "Two Channels"s);
  table.set("silk.split", "ON"s);
  table.set("wind.force", "[1,5; -2]"s);
  table.set("render.background", "#1aF"s);
  table.set("text.words", "café"s);
  EXPECT_EQ(octaves, 3);
  EXPECT_EQ(speed, 0.25f);
  EXPECT_EQ(field, Field::kTwoChannels);
  EXPECT_TRUE(split);
  EXPECT_EQ(wind, glm::vec2(1.5f, -2));
  EXPECT_EQ(colour.rgb, 0x11aaffU);
  EXPECT_EQ(words, "café");
}

TEST_F(Params, RefusalNamesTheKeyTheValueAndWhatIsAllowed) {
  EXPECT_EQ(refused("noise.octaves", 9.0), "noise.octaves is 9, but must be a whole number from 1 to 8");
  EXPECT_THAT(refused("noise.octaves", 2.5), HasSubstr("whole number"));
  EXPECT_THAT(refused("noise.speed", "nan"s), HasSubstr("is nan"));
  EXPECT_THAT(refused("noise.speed", "1,000"s), HasSubstr("as 1 or 1000"));
  EXPECT_THAT(refused("silk.field", "curly"s), AllOf(HasSubstr("curl or two-channels"), HasSubstr("mean \"curl\"")));
  EXPECT_THAT(refused("wind.force", "1,2,3"s), HasSubstr("2 numbers"));
  EXPECT_THAT(refused("text.words", "\xff{}%n"s), HasSubstr("\\xff{}%n"));
  EXPECT_THAT(refused("text.words", "abcde"s), HasSubstr("at most 4"));
  EXPECT_THAT(refused("noise.octavs", 3.0), HasSubstr("mean \"noise.octaves\""));
  EXPECT_THAT(refused("octaves", 3.0), HasSubstr("mean \"noise.octaves\""));
}

TEST_F(Params, ListGrowsToHoldARecordAndForgetsWhatIsCutOff) {
  table.set("stones.1.radius", 8.0);
  ASSERT_EQ(stones.count, 2);
  EXPECT_EQ(stones.slots[0].radius, 5);
  table.set("stones.count", 1.0);
  table.set("stones.count", 2.0);
  EXPECT_EQ(stones.slots[1].radius, 5);
  EXPECT_THAT(refused("stones.count", 4.0), HasSubstr("0 to 3"));
}

TEST_F(Params, AnyNumberInRangeReadsBackExactlyFromItsText) {
  EXPECT_EQ(value_text(table.at("noise.speed").get()), "0.1");
  expect_property("text keeps the bits", [&](std::int32_t digits) {
    const float wanted = static_cast<float>(digits) / 2e6f;
    speed = wanted;
    const std::string text = value_text(table.at("noise.speed").get());
    speed = 0;
    table.set("noise.speed", text);
    RC_ASSERT(speed == wanted);
  });
}

TEST_F(Params, AnyTextIsStoredInRangeOrRefused) {
  expect_property("no third way", [&](const std::string& text) {
    for (const Param& row : table.rows()) refusal([&] { table.set(row.info().key, text); });
    RC_ASSERT(octaves >= 1 && octaves <= 8 && std::abs(speed) <= 2000 && stones.count <= 3);
    RC_ASSERT(decode_utf8(words).has_value());
  });
}

TEST(HalfFloat, MatchesTheStandardsBitPatterns) {
  EXPECT_EQ(to_half(1), 0x3c00U);
  EXPECT_EQ(to_half(-2), 0xc000U);
  EXPECT_EQ(to_half(1.0f / 3), 0x3555U);
  EXPECT_EQ(to_half(1e9f), 0x7bffU);
  EXPECT_EQ(to_half(NAN), 0U);
  EXPECT_EQ(from_half(0x0400), 0x1p-14f);
}

TEST(ParallelSum, AddsEveryItemOnceInTheSameOrderOnAnyThreads) {
  const auto harmonic = [] {
    return parallel_sum(100'001, 64, [](std::size_t begin, std::size_t end) {
      double sum = 0;
      for (std::size_t i = begin; i < end; ++i) sum += 1.0 / static_cast<double>(i + 1);
      return sum;
    });
  };
  const double on_all = harmonic();
  EXPECT_NEAR(on_all, std::log(100'001.0) + 0.5772156649 + 0.5 / 100'001, 1e-9);
  const ThreadLimit one(1);
  EXPECT_EQ(harmonic(), on_all);
}

TEST(FigureText, HasAboutThreeDigits) {
  EXPECT_EQ(figure_text(0.41278, "1/s"), "0.413 /s");
  EXPECT_EQ(figure_text(12.345), "12.3");
  EXPECT_EQ(figure_text(-1234567.8), "-1 234 568");
  EXPECT_EQ(figure_text(3e-9), "3.0e-09");
}

TEST(Colours, BlendThroughPerceptualMiddleGrey) {
  // OKLab's lightness is the cube root of luminance on the grey axis.
  const std::array<Colour, 2> stops{{{0x000000}, {0xffffff}}};
  EXPECT_NEAR(blend_stops(stops, 0.5f).g, 0.125, 1e-4);
}

TEST(Errors, OfTheLibraryReachAUserInPlainWords) {
  EXPECT_THAT(in_plain_words(std::bad_alloc()), testing::StartsWith("out of memory"));
  EXPECT_THAT(in_plain_words(std::length_error("basic_string::_M_create")), testing::StartsWith("out of memory"));
  EXPECT_THAT(in_plain_words(std::out_of_range("map::at")), HasSubstr("a fault of its own"));
  EXPECT_THAT(in_plain_words(std::bad_optional_access()), HasSubstr("a fault of its own"));
  const auto denied = std::make_error_code(std::errc::permission_denied);
  EXPECT_EQ(in_plain_words(std::filesystem::filesystem_error("cannot rename", "a.png", denied)),
            "a.png: Permission denied");
  EXPECT_EQ(in_plain_words(InputError("a.toml", "it is wrong")), "a.toml: it is wrong");
}

}  // namespace
}  // namespace whorl
