#include "formats/flow_map.h"

#include <gmock/gmock.h>

#include <glm/common.hpp>

#include "formats/field.h"
#include "formats/png.h"
#include "support/errors.h"
#include "support/png_by_hand.h"
#include "support/property.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(FlowMapReading, GivesBackTheGridTheBoundsAndEachVectorToHalfALevel) {
  expect_property("maps and atlases of either depth, with green either way", [] {
    VectorField field{.size = {*rc::gen::inRange(1, 6), *rc::gen::inRange(1, 6), *rc::gen::inRange(1, 13)},
                      .min = {-1.1f, 0, 3},
                      .max = {2, 720, 3.3f}};
    const auto component = [] { return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-900, 900))) / 7; };
    while (field.vectors.size() < field.count()) field.vectors.push_back({component(), component(), component()});
    const FlowMapStyle style{*rc::gen::element(8, 16), *rc::gen::arbitrary<bool>()};
    const double speed = top_speed(field);

    const VectorField read = parse_field(flow_map_png(field, speed, style), "f.png");
    RC_ASSERT(read.size == field.size && read.min == field.min && read.max == field.max);
    for (std::size_t i = 0; i < field.count(); ++i) {
      const glm::vec3 error = glm::abs(read.vectors[i] - field.vectors[i]);
      RC_ASSERT(std::max({error.x, error.y, error.z}) <= 1.01 * speed / ((1 << style.bits) - 1));
    }
  });
}

TEST(FlowMapReading, TakesAnotherProgramsAsRedAndGreenWhateverItsGammaAndBlue) {
  const std::string linear = png_chunk("gAMA" + big_endian_bytes(100000));
  const auto samples = [](int x, int y) { return std::vector{255 * x, 51 * y, 200}; };
  const VectorField field = parse_field(png_by_hand({2, 3}, {PngColour::kRgb, 8, true, linear}, samples), "f.png");
  ASSERT_EQ(field.size, glm::ivec3(2, 3, 1));
  EXPECT_EQ(field.spacing(), glm::vec3(1, 1, 0));
  EXPECT_EQ(field.at(0, 0, 0), glm::vec3(-1, -1, 0));
  EXPECT_EQ(field.at(1, 2, 0), glm::vec3(1, -0.2f, 0));
}

TEST(FlowMapReading, SaysWhenAPictureIsNoFlowMap) {
  const auto message = [](const std::string& bytes) { return refusal([&] { parse_field(bytes, "f.png"); }); };
  EXPECT_THAT(message(encode_png(Image({2, 2}), "mode = 'silk'")), HasSubstr("a picture that Whorl drew"));
  EXPECT_THAT(message(png_by_hand({2, 2}, {PngColour::kGrey}, [](int x, int) { return std::vector{x}; })),
              HasSubstr("a grey picture"));

  const auto recording = [&](const std::string& record) {
    return message(
        png_by_hand({5, 2}, {PngColour::kRgb, 8, false, png_chunk("tEXtwhorl-field\0"s + record)}, [](int, int) {
          return std::vector{1, 2, 3};
        }));
  };
  const std::string rest = "\nmin = [0, 0, 0]\nfull_speed = 1\nmax = ";
  EXPECT_THAT(recording("slices = 4" + rest + "[1, 1, 1]"),
              HasSubstr("f.png: its 5x2 pixels do not divide into 2 by 2"));
  EXPECT_THAT(recording("slices = 0" + rest + "[1, 1, 1]"), HasSubstr("slices must be a number from 1"));
  EXPECT_THAT(recording("slices = 1" + rest + "[0, 1, 1]"), HasSubstr("the bounds along x"));
  EXPECT_THAT(recording("slices = 1" + rest + "[1, nan, 1]"), HasSubstr("max must be a number"));
}

TEST(RewrittenField, ReadsTheSameAndKeepsNothingElse) {
  const VectorField field{.size = {2, 1, 2},
                          .min = {-1.1f, 0, 3},
                          .max = {2, 0.7f, 3.3f},
                          .vectors = {{0, -0.0f, 1e-30f}, {0.1f, 2, 3}, {-4, 5, 6}, {7, 8, -9.9f}}};
  const std::string note = png_chunk("tEXtAuthor\0secret"s);
  const auto noted = [&](std::string png) { return png.insert(png.size() - 12, note); };
  const auto foreign = [&](int bits, int blue, int alpha) {
    return png_by_hand({2, 3}, {PngColour::kRgba, bits, false, note}, [=](int x, int y) {
      return std::vector{255 * x, 51 * y, blue + x, alpha + y};
    });
  };
  const std::vector<FieldFileBytes> files = {
      {".fga", "A secret title\n# secret\n" + fga_text(field)},
      {".vf", vf_bytes(field)},
      {".png", noted(flow_map_png(field, 13.7, {}))},
      {".png", noted(flow_map_png(field, 13.7, {.bits = 16, .flip_green = true}))},
      {".png", foreign(8, 9, 9)},
      {".png", foreign(16, 9, 9)},
      {".png", png_by_hand({1, 1}, {PngColour::kRgb}, [](int, int) {
         return std::vector{0, 0, 9};
       })}};
  for (const auto& [extension, bytes] : files) {
    const FieldFileBytes fresh = rewritten_field(bytes, "misnamed.vf");
    EXPECT_EQ(fresh.extension, extension);
    EXPECT_THAT(fresh.bytes, testing::Not(HasSubstr("secret")));
    EXPECT_EQ(fga_text(parse_field(fresh.bytes, "f")), fga_text(parse_field(bytes, "f"))) << extension;
  }
  EXPECT_EQ(rewritten_field(foreign(8, 9, 9), "f").bytes, rewritten_field(foreign(8, 70, 200), "f").bytes);
  EXPECT_EQ(rewritten_field(files[2].bytes, "f").bytes, flow_map_png(field, 13.7, {}));
}

TEST(FlowMapReading, GivesStillAirBackExactly) {
  const VectorField field{.size = {3, 1, 1}, .vectors = {{0, 0, 0}, {7, 0, 0}, {0, -7, 0}}};
  for (const FlowMapStyle style : {FlowMapStyle{}, {.bits = 16, .flip_green = true}})
    EXPECT_EQ(parse_field(flow_map_png(field, 7, style), "f.png"), field);
  EXPECT_EQ(FlowMapStyle().formula(), "(255 * colour - 128) / 127");
}

TEST(FlowMapReading, PutsZeroInTheMiddleWhereTheRecordNamesNoStillColour) {
  const std::string record =
      png_chunk("tEXtwhorl-field\0slices = 1\nmin = [0, 0, 0]\nmax = [1, 1, 1]\nfull_speed = 255"s);
  const std::string bytes = png_by_hand({1, 1}, {PngColour::kRgb, 8, false, record}, [](int, int) {
    return std::vector{0, 128, 255};
  });
  EXPECT_EQ(parse_field(bytes, "f.png").at(0, 0, 0), glm::vec3(-255, 1, 255));
}

}  // namespace
}  // namespace whorl
