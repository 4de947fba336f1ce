#include "formats/field.h"

#include <gmock/gmock.h>

#include <bit>

#include "formats/engine.h"
#include "formats/flow_map.h"
#include "formats/png.h"
#include "support/errors.h"
#include "support/program.h"
#include "support/property.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

template <typename Flow>
VectorField field_from(glm::ivec3 size, glm::vec3 min, glm::vec3 max, const Flow& flow) {
  VectorField field{.size = size, .min = min, .max = max};
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) field.vectors.push_back(flow(field.position(x, y, z)));
    }
  }
  return field;
}

/// Unlike itself under any swap or mirroring of axes.
glm::vec3 lopsided(glm::vec3 p) { return {1 + p.x + 10 * p.y, -2 * p.y + 100 * p.z, 3 * p.z - p.x}; }

// 2x1x3 samples, written out by hand from the formats' descriptions. Vector n is (n, -n/2, 2^n).
const std::string kHandWrittenFga =
    "2,1,3,\n-0.5,-0.5,-0.5,\n0.5,0.5,0.5,\n1,-0.5,2,\n2,-1,4,\n3,-1.5,8,\n4,-2,16,\n5,-2.5,32,\n6,-3,64,\n";
const std::string kHandWrittenVf =
    "VF_V\2\0\1\0\3\0"
    "\0\0\x80\x3f\0\0\x00\xbf\0\0\x00\x40\0\0\x00\x40\0\0\x80\xbf\0\0\x80\x40"
    "\0\0\x40\x40\0\0\xc0\xbf\0\0\x00\x41\0\0\x80\x40\0\0\x00\xc0\0\0\x80\x41"
    "\0\0\xa0\x40\0\0\x20\xc0\0\0\x00\x42\0\0\xc0\x40\0\0\x40\xc0\0\0\x80\x42"s;

TEST(FieldFiles, MatchBytesWrittenByHand) {
  for (const VectorField& field : {parse_fga(kHandWrittenFga, "f"), parse_vf(kHandWrittenVf, "f")}) {
    EXPECT_EQ(field.size, glm::ivec3(2, 1, 3));
    EXPECT_EQ(field.at(1, 0, 0), glm::vec3(2, -1, 4));
    EXPECT_EQ(field.at(0, 0, 2), glm::vec3(5, -2.5, 32));
    EXPECT_EQ(field.position(0, 0, 2), glm::vec3(-0.5, 0, 0.5));
    EXPECT_EQ(fga_text(field), kHandWrittenFga);
    EXPECT_EQ(vf_bytes(field), kHandWrittenVf);
  }
}

TEST(FieldFiles, RunXFastestAndZSlowest) {
  std::string text = "2,3,4, 0,0,0, 1,2,3,";
  for (int i = 0; i < 24; ++i)
    text += std::to_string(i % 2) + "," + std::to_string(i / 2 % 3) + "," + std::to_string(i / 6) + ",";
  EXPECT_EQ(parse_fga(text, "f"), field_from({2, 3, 4}, {0, 0, 0}, {1, 2, 3}, [](glm::vec3 p) { return p; }));
}

TEST(Fga, ReadsTheSameHoweverItIsLaidOut) {
  const VectorField plain = parse_fga("1,1,2,\n0,0,0,\n1,1,1,\n1,2,3,\n-4,0.5,6,\n", "f");
  for (const char* text : {"1,1,2,0,0,0,1,1,1,1,2,3,-4,.5,6", "1, 1, 2\n0, 0, 0\n1, 1, 1\n1, 2, 3\n-4, 0.5, 6\n\n",
                           "\xef\xbb\xbf"
                           "1.000000,1.000000,2.000000,\r\n0,0,0,\r\n1,1,1,\r\n+1,2e0,3,\r\n-4,5E-01,6,\r\n",
                           "# wind\n1\t1\t2\r0 0 0\r1 1 1\r1;2;3\r\"-4\",0.5,6,,,\r"}) {
    EXPECT_EQ(parse_fga(text, "f"), plain) << text;
  }
}

TEST(Fga, ReadsTheSameAfterASpreadsheet) {
  const VectorField plain = parse_fga("1,1,2,\n0,0,0,\n1,1,1,\n1,2,3,\n-4,0.5,6.125,\n", "f");
  for (const char* text : {"Wind, take 2\n\nx,y,z\n1,1,2\n0,0,0\n1,1,1\n1,2,3\n-4,0.5,6.125\n",
                           "sep=;\r\n1;1;2;\r\n0;0;0;\r\n1;1;1;\r\n1;2;3;\r\n-4;0,5;6,125;\r\n",
                           "Wind v1.0\n1,00;1,00;2,00\n0;0;0\n1;1;1\n1;2;3\n-4;5,0E-01;\"6,125\"\n",
                           "1,1,2; 0,0,0; 1,1,1; 1,2,3; -4,5e-1,6125e-3"}) {
    EXPECT_EQ(parse_fga(text, "f"), plain) << text;
  }
  const auto message = [](const std::string& text) { return refusal([&] { parse_field(text, "f.fga"); }); };
  EXPECT_THAT(message("Wind\n1,1,1\n0,0,0\n1,1,1\n1,#DIV/0!,3\n"), HasSubstr("line 5: y of vector 1 is \"#DIV/0!\""));
  EXPECT_THAT(message("n/a,1,1\n1,1,1\n"), HasSubstr("line 1: the size along x is \"n/a\""));
  EXPECT_THAT(message("1\t1\t1\n0\t0\t0\n1\t1\t1\n1,000\t2\t3\n"), HasSubstr("no number has a comma in it"));
  EXPECT_THAT(message(""), HasSubstr("it is empty"));
}

TEST(Fga, NamesTheCauseAndThePlace) {
  const auto message = [](const std::string& text) { return refusal([&] { parse_fga(text, "f.fga"); }); };
  const std::string header = "2,1,1,\n0,0,0,\n1,1,1,\n";
  EXPECT_THAT(message(header + "1,2,3,\n"),
              AllOf(HasSubstr("cut short"), HasSubstr("2 vectors were promised"), HasSubstr("1 found")));
  EXPECT_THAT(message(header + "1,2,3,\n1,2,3,\n1,2,3,\n"),
              AllOf(HasSubstr("line 6: it is too long"), HasSubstr("3 found")));
  EXPECT_THAT(message(header + "1,2,3,\n1,abc,3,\n"), HasSubstr("line 5: y of vector 2 is \"abc\""));
  EXPECT_THAT(message(header + "1,2,nan,\n1,2,3,\n"), HasSubstr("line 4: z of vector 1 is \"nan\""));
  EXPECT_THAT(message(header + "1,2,1e39,\n1,2,3,\n"), HasSubstr("finite"));
  EXPECT_THAT(message(header + "1,,2,3,\n1,2,3,\n"), HasSubstr("line 4: a value is missing"));
  EXPECT_THAT(message("2,1,1,\n1,0,0,\n1,1,1,\n"), HasSubstr("the bounds along x are 1 to 1"));
  EXPECT_THAT(message("2.5,1,1,"), HasSubstr("whole number"));
  EXPECT_THAT(message("0,1,1,"), HasSubstr("at least 1"));
  EXPECT_THAT(message("257,256,256,"), HasSubstr("the limit is 256x256x256"));
  EXPECT_THAT(message("4000000000,4000000000,4000000000,"), HasSubstr("the limit is"));
  EXPECT_THAT(message(""), HasSubstr("cut short"));
}

TEST(Vf, NamesTheCauseAndThePlace) {
  const auto message = [](const std::string& bytes) { return refusal([&] { parse_vf(bytes, "f.vf"); }); };
  EXPECT_THAT(message("VF_F\1\0\1\0\1\0\0\0\0\0"s),
              AllOf(HasSubstr("not a vector field"), HasSubstr("distance field")));
  EXPECT_THAT(message("GIF89a......"), HasSubstr("not a vector field"));
  EXPECT_THAT(message(kHandWrittenVf.substr(0, 7)), HasSubstr("cut short at byte 7"));
  EXPECT_THAT(message(kHandWrittenVf.substr(0, 40)), AllOf(HasSubstr("6 vectors were promised"), HasSubstr("2 found")));
  EXPECT_THAT(message(kHandWrittenVf + "x"), HasSubstr("too long"));
  EXPECT_THAT(message("VF_V\xff\xff\xff\xff\xff\xff"), HasSubstr("the limit is 256x256x256"));
  EXPECT_THAT(message(std::string(kHandWrittenVf).replace(26, 4, "\0\0\xc0\x7f"s)),
              HasSubstr("byte 26: y of vector 2 is nan"));
}

TEST(FieldFiles, ConvertWithNoBitChanged) {
  expect_property("any finite floats survive .fga and .vf", [] {
    const glm::ivec3 size{*rc::gen::inRange(1, 5), *rc::gen::inRange(1, 5), *rc::gen::inRange(1, 5)};
    const auto any_float = [] {
      const auto value = std::bit_cast<float>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
      return std::isfinite(value) ? value : -0.0f;
    };
    const VectorField field = field_from(size, glm::vec3(-0.5), glm::vec3(0.5), [&](glm::vec3 /*point*/) {
      return glm::vec3{any_float(), any_float(), any_float()};
    });
    const std::string binary = vf_bytes(field);
    RC_ASSERT(binary.size() == 10 + 12 * field.count());
    RC_ASSERT(vf_bytes(parse_fga(fga_text(parse_vf(binary, "f")), "f")) == binary);
    RC_ASSERT_THROWS_AS(parse_vf(binary.substr(0, *rc::gen::inRange<std::size_t>(0, binary.size())), "f"), InputError);
  });
}

TEST(FieldAxes, MovePositionsAndComponentsTogether) {
  const VectorField ours = field_from({2, 3, 5}, {0, 1, 2}, {1, 3, 6}, lopsided);
  EXPECT_EQ(in_axes(ours, Engine::kGodot), ours);
  EXPECT_EQ(in_axes(ours, Engine::kUnity), field_from({2, 3, 5}, {0, 1, -6}, {1, 3, -2}, [](glm::vec3 p) {
              return lopsided({p.x, p.y, -p.z}) * glm::vec3(1, 1, -1);
            }));
  EXPECT_EQ(in_axes(ours, Engine::kUnreal), field_from({2, 5, 3}, {0, 2, 1}, {1, 6, 3}, [](glm::vec3 p) {
              const glm::vec3 v = lopsided({p.x, p.z, p.y});
              return glm::vec3(v.x, v.z, v.y);
            }));
  for (const Engine axes : {Engine::kUnity, Engine::kUnreal}) EXPECT_EQ(in_axes(in_axes(ours, axes), axes), ours);
}

std::vector<int> colour_at(const Image& image, int x, int y) { return {image.pixel(x, y), image.pixel(x, y) + 3}; }

TEST(FlowMap, IsLinearDataAroundMidGrey) {
  const VectorField field{.size = {2, 2, 1}, .vectors = {{0, 0, 0}, {10, 0, 0}, {-5, 0, 0}, {6, -8, 0}}};
  ASSERT_EQ(top_speed(field), 10);
  const std::string bytes = flow_map_png(field, 10, {});
  for (const char* chunk : {"gAMA", "sRGB", "iCCP"}) EXPECT_THAT(bytes, testing::Not(HasSubstr(chunk)));
  const Image image = decode_png(bytes, "f");
  EXPECT_THAT(colour_at(image, 0, 0), ElementsAre(128, 128, 128));
  EXPECT_THAT(colour_at(image, 1, 0), ElementsAre(255, 128, 128));
  EXPECT_THAT(colour_at(image, 0, 1), ElementsAre(65, 128, 128));
  EXPECT_THAT(colour_at(decode_png(flow_map_png(field, 20, {.flip_green = true}), "f"), 1, 1),
              ElementsAre(166, 179, 128));
}

TEST(LongFlowMap, HasSixteenBitsIfAsked) {
  const TempFolder folder;
  folder.write("a.png", flow_map_png({.size = {1, 1, 1}, .vectors = {{-1, 0.5f, 0}}}, 1, {.bits = 16}));
  const Outcome decoded =
      run_program({"ffmpeg", "-i", "a.png", "-f", "rawvideo", "-pix_fmt", "rgb48be", "-"}, folder.path());
  EXPECT_EQ(decoded.out, "\0\1\xc0\0\x80\0"s);
}

TEST(SliceAtlas, LaysSlicesRowByRowWithNoSpareCell) {
  EXPECT_EQ(atlas_layout(64), (Size{8, 8}));
  EXPECT_EQ(atlas_layout(32), (Size{8, 4}));
  EXPECT_EQ(atlas_layout(7), (Size{7, 1}));
  const VectorField field = field_from({2, 3, 6}, {0, 0, 0}, {1, 2, 5}, [](glm::vec3 p) { return 10.0f * p; });
  const Image atlas = decode_png(flow_map_png(field, 127, {}), "f");
  ASSERT_EQ(atlas.size, (Size{6, 6}));
  EXPECT_THAT(colour_at(atlas, 5, 1), ElementsAre(138, 138, 148));
  EXPECT_THAT(colour_at(atlas, 2, 5), ElementsAre(128, 148, 168));
}

}  // namespace
}  // namespace whorl
