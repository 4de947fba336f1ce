#include "formats/lettering.h"

#include <gmock/gmock.h>

#include "core/resources.h"
#include "formats/files.h"
#include "support/errors.h"
#include "support/own_pictures.h"
#include "support/png_by_hand.h"

namespace whorl {
namespace {

Image lettered(std::string_view words) { return set_lettering(words, read_file(kOtherFont), "font").picture; }

/// The widths of the stretches that have ink, from left to right, over the picture's height.
std::vector<float> inked_stretches(const Image& picture) {
  std::vector<float> widths;
  bool last = false;
  for (int x = 0; x < picture.size.width; ++x) {
    bool inked = false;
    for (int y = 0; y < picture.size.height && !inked; ++y) inked = picture.alpha(x, y) > 128;
    if (inked && !last) widths.push_back(0);
    if (inked) widths.back() += 1 / static_cast<float>(picture.size.height);
    last = inked;
  }
  return widths;
}

TEST(Lettering, ArabicLettersJoin) {
  EXPECT_EQ(inked_stretches(lettered("سسس")).size(), 1);
  EXPECT_EQ(inked_stretches(lettered("س س س")).size(), 3);
}

TEST(Lettering, RunsKeepTheirOwnDirections) {
  // Vav and I are narrow, and shin and W wide.
  const auto wide_ones = [](std::string_view words) {
    std::string pattern;
    for (const float width : inked_stretches(lettered(words))) pattern += width > 0.5f ? 'W' : 'i';
    return pattern;
  };
  EXPECT_EQ(wide_ones("ו ש"), "Wi");
  EXPECT_EQ(wide_ones("I W ו ש"), "iWWi");
  EXPECT_EQ(wide_ones("ו ש W I"), "WiWi");
}

TEST(Lettering, IsUprightAndBreaksLines) {
  const Image tee = lettered("T");
  EXPECT_GT(tee.alpha(tee.size.width / 10, tee.size.height / 20), 200);
  EXPECT_EQ(tee.alpha(tee.size.width / 10, tee.size.height * 19 / 20), 0);
  EXPECT_EQ(lettered("T\\nT"), lettered("T\r\nT"));
  EXPECT_LT(lettered("T\nT").size.aspect(), tee.size.aspect() / 2);
}

TEST(Lettering, WhatTheFontLacksComesFromAnInstalledOne) {
  const auto in_inter = [](std::string_view words) {
    return set_lettering(words, resource("fonts/Inter-SemiBold"), "");
  };
  EXPECT_EQ(in_inter("a שלום سلام").missing, U"");
  EXPECT_EQ(inked_stretches(in_inter("سسس").picture).size(), 1);
  // The I is Inter's. Vav is as narrow, and shin is wide.
  const std::vector<float> widths = inked_stretches(in_inter("I ו ש").picture);
  ASSERT_EQ(widths.size(), 3);
  EXPECT_GT(widths[1], 2 * std::max(widths[0], widths[2]));
  EXPECT_LT(widths[1], 1.5f);
}

std::uint32_t big_endian_at(const std::string& bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(at, 4)) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

/// A .ttc. Each font's tables are found from the start of the whole file.
std::string collection_of(const std::vector<std::string>& fonts) {
  std::string head = "ttcf" + big_endian_bytes(0x10000) + big_endian_bytes(fonts.size()), body;
  for (std::string font : fonts) {
    const std::size_t start = 12 + 4 * fonts.size() + body.size();
    head += big_endian_bytes(start);
    for (std::size_t table = 0; table < big_endian_at(font, 4) >> 16; ++table)
      font.replace(20 + 16 * table, 4, big_endian_bytes(big_endian_at(font, 20 + 16 * table) + start));
    body += font + std::string(-font.size() % 4, '\0');
  }
  return head + body;
}

TEST(Lettering, ACollectionGivesItsRegularFaceOrTheOneChosen) {
  const std::string regular = read_file(kOtherFont),
                    bold = read_file(std::filesystem::path(kOtherFont).replace_filename("DejaVuSans-Bold.ttf"));
  const std::string both = collection_of({bold, regular});
  const Lettering plain = set_lettering("Wh", both, "f");
  EXPECT_THAT(face_names(both, "f"), testing::ElementsAre("Book", "Bold"));
  EXPECT_TRUE(plain.picture == set_lettering("Wh", regular, "f").picture);
  EXPECT_TRUE(set_lettering("Wh", both, "f", "bold").picture == set_lettering("Wh", bold, "f").picture);
  EXPECT_THAT(face_names(regular, "f"), testing::SizeIs(1));
}

TEST(Lettering, AVariableFontIsRegularWhateverItsOwnDefault) {
  std::string font = read_file(kVariableFont);
  const auto stem = [&](std::string_view face) { return set_lettering("I", font, "f", face).picture.size.aspect(); };
  const float regular = set_lettering("I", resource("fonts/Inter-Regular"), "f").picture.size.aspect();
  EXPECT_NEAR(stem(""), regular, 0.005);
  EXPECT_LT(stem("Thin"), regular / 2);
  EXPECT_GT(stem("Black"), regular * 1.8);
  // The weight axis runs from 100 to 900. Its default moves from 400 to 100, where many fonts have it.
  const std::size_t axis = font.find("wght" + big_endian_bytes(100 << 16) + big_endian_bytes(400 << 16));
  font.replace(axis + 8, 4, big_endian_bytes(100 << 16));
  EXPECT_EQ(stem(""), stem("Regular"));
  EXPECT_GT(stem(""), 1.2 * stem("Thin"));
}

// The figures are from text.spacing in tests/releases/dc9e409/takes/swirl-words.toml.
TEST(Font, SpacesLettersAsTheReleaseDid) {
  EXPECT_EQ(Font::semibold().advance(U'A', 0, 1), 0.7237216f);
  EXPECT_EQ(Font::semibold().advance(U'A', U'V', 1), 0.640625f);
  EXPECT_EQ(Font::semibold().advance(U'T', U'o', 1), 0.5802557f);
  EXPECT_EQ(Font::semibold().advance(U'W', U'ö', 1), 0.95063925f);
}

TEST(Font, MovesAGlyphByAPartOfAPixel) {
  const auto centre = [](float shift) {
    const Glyph glyph = Font::regular().glyph(U'H', 20, shift);
    double ink = 0, moment = 0;
    for (int i = 0; i < std::ssize(glyph.coverage); ++i) {
      ink += glyph.coverage[i];
      moment += glyph.coverage[i] * (glyph.left + i % glyph.size.width);
    }
    return moment / ink;
  };
  EXPECT_NEAR(centre(0.5f) - centre(0), 0.5, 0.1);
}

TEST(Lettering, NamesWhatNoFontHas) {
  EXPECT_EQ(set_lettering("a\U00050001b\U00050001", resource("fonts/Inter-SemiBold"), "").missing, U"\U00050001");
  EXPECT_TRUE(lettered("   ").rgba.empty());
}

TEST(Lettering, BrokenFontIsRefusedWithTheCause) {
  const auto cause = [](const std::string& font) {
    return refusal([&] { set_lettering("Whorl", font, "brand.ttf"); });
  };
  EXPECT_THAT(cause(read_file(kOtherFont).substr(0, 3000)), testing::ContainsRegex("brand.ttf: .*damaged"));
  EXPECT_THAT(cause("<!DOCTYPE html>"), testing::HasSubstr("a web page, not a font"));
  EXPECT_THAT(cause("wOF2...."), testing::HasSubstr("web font"));
}

}  // namespace
}  // namespace whorl
