#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "core/units.h"
#include "formats/photo.h"
#include "shapes/cut_out.h"
#include "shapes/figure.h"
#include "shapes/outlines.h"
#include "support/errors.h"
#include "support/own_pictures.h"

namespace whorl {
namespace {

double covered_share(const Image& picture) {
  double sum = 0;
  for (std::size_t at = 3; at < picture.rgba.size(); at += 4) sum += picture.rgba[at];
  return sum / 255 / picture.size.width / picture.size.height;
}

TEST(CutOut, IsTheAlphaOrElseWhatDiffersFromTheBorder) {
  const Image clear = cut_out(three_squares()).value();
  EXPECT_EQ(clear.size, (Size{160, 40}));
  EXPECT_DOUBLE_EQ(covered_share(clear), 0.75);
  for (const Colour ground : {Colour{0xffffff}, Colour{0x000000}, Colour{0x10a884}}) {
    const Image keyed = cut_out(three_squares(ground, 255)).value();
    EXPECT_EQ(keyed.size, clear.size);
    EXPECT_DOUBLE_EQ(covered_share(keyed), 0.75);
  }
  const Image from_jpeg = cut_out(decode_photo(jpeg_of(three_squares({0xffffff}, 255)), "f")).value();
  EXPECT_NEAR(covered_share(from_jpeg) * from_jpeg.size.width * from_jpeg.size.height, 3 * 40 * 40, 150);
}

TEST(CutOut, KeepsAPhotoWholeAndFindsNothingInABlank) {
  EXPECT_EQ(cut_out(colour_ramps({60, 40})), colour_ramps({60, 40}));
  Image blank({9, 9});
  EXPECT_FALSE(cut_out(blank));
  std::ranges::fill(blank.rgba, 255);
  EXPECT_FALSE(cut_out(blank));
}

/// Two discs of radius 40, at (60, 60) and at (`second_x`, 60), with smooth edges.
Image two_discs(Colour ground, Colour first, Colour second, float second_x = 160) {
  Image picture({240, 120});
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 240; ++x) {
      const auto cover = [&](float middle) {
        return std::clamp(40.5f - glm::length(glm::vec2(x - middle, y - 60)), 0.0f, 1.0f);
      };
      picture.set(
          x, y,
          Colour::from_srgb(glm::mix(glm::mix(ground.srgb(), first.srgb(), cover(60)), second.srgb(), cover(second_x))),
          255);
    }
  }
  return picture;
}

float distance(Colour a, Colour b) { return glm::length(glm::vec3(a.levels() - b.levels())); }
Image through_jpeg(const Image& picture, int quality) {
  return decode_photo(jpeg_of(picture, {.quality = quality}), "f");
}

TEST(CutOut, OfAJpegHasNoSpecksAndNoFringe) {
  constexpr Colour kBlue{0x005aaa}, kRed{0xdc1e28};
  for (const int quality : {50, 75, 90}) {
    const Image jpeg = through_jpeg(two_discs({0xffffff}, kBlue, kRed), quality);
    const Image cut = cut_out(jpeg).value();
    ASSERT_EQ(cut.size, (Size{181, 81})) << quality;
    int wrong_alphas = 0, wrong_colours = 0;
    for (int y = 0; y < 81; ++y) {
      for (int x = 0; x < 181; ++x) {
        const float outside = glm::length(glm::vec2(x - (x < 90 ? 40 : 140), y - 40)) - 40;
        wrong_alphas += (outside > 1.5f && cut.alpha(x, y) > 0) || (outside < -1.5f && cut.alpha(x, y) < 230) ? 1 : 0;
        wrong_colours += cut.alpha(x, y) > 0 && distance(cut.colour(x, y), x < 90 ? kBlue : kRed) > 48 ? 1 : 0;
      }
    }
    EXPECT_EQ(wrong_alphas, 0) << quality;
    EXPECT_EQ(wrong_colours, 0) << quality;
    EXPECT_EQ(Figure(cut).colours.count, 2) << quality;
    EXPECT_EQ(palette_of(jpeg).count, 2) << quality;
  }
}

TEST(CutOut, OfAJpegKeepsAPalePartBesideADarkOne) {
  const Image cut = cut_out(through_jpeg(two_discs({0xffffff}, {0x101030}, {0xd8d8d8}, 130), 80)).value();
  EXPECT_NEAR(cut.size.width, 151, 2);
  for (int x = 4; x < 146; ++x) EXPECT_EQ(cut.alpha(x, 40), 255) << x;
}

TEST(CutOut, OfAPhotoWithABorderIsThePhotoWithItsWhiteParts) {
  Image framed({144, 104});
  const Image photo = colour_ramps({120, 80});
  for (int y = 0; y < 104; ++y) {
    for (int x = 0; x < 144; ++x) {
      const bool white = x < 12 || x >= 132 || y < 12 || y >= 92 || glm::length(glm::vec2(x - 50, y - 30)) < 14;
      framed.set(x, y, white ? Colour{0xffffff} : photo.colour(x - 12, y - 12), 255);
    }
  }
  for (const Image& picture : {framed, through_jpeg(framed, 75)}) {
    const Figure figure(cut_out(picture).value());
    EXPECT_TRUE(figure.is_photo());
    EXPECT_EQ(covered_share(figure.picture), 1);
    EXPECT_NEAR(figure.picture.size.width, 118, 2);
    EXPECT_NEAR(figure.picture.size.height, 78, 2);
  }
  // A box of flat colours with the same hole is a logo.
  for (int y = 12; y < 92; ++y) {
    for (int x = 12; x < 132; ++x) {
      if (framed.colour(x, y) != Colour{0xffffff}) framed.set(x, y, kBrandColours[(x - 12) / 40], 255);
    }
  }
  EXPECT_EQ(cut_out(through_jpeg(framed, 75)).value().alpha(38, 18), 0);
}

TEST(CutOut, KeepsNoColourUnderAClearPixel) {
  for (const Image& picture : {three_squares({0x123456}, 0), three_squares({0x123456}, 255)}) {
    const Image cut = cut_out(picture).value();
    EXPECT_EQ(cut.alpha(50, 20), 0);
    EXPECT_EQ(cut.colour(50, 20), Colour{0});
  }
}

TEST(PaletteOfAPicture, HasAColouredGroundButNoBlends) {
  constexpr Colour kNavy{0x14143c}, kYellow{0xffc400}, kWhite{0xffffff};
  const Image tile = two_discs(kYellow, kNavy, kWhite, 110);
  EXPECT_EQ(stops_text(palette_of(tile)), "#14143c,#ffc400,#ffffff");
  EXPECT_EQ(palette_of(through_jpeg(tile, 75)).count, 3);
  EXPECT_EQ(stops_text(palette_of(two_discs(kWhite, kNavy, kYellow, 110))), "#14143c,#ffc400");
}

TEST(Figure, HasTheFlatColoursExactlyAndSpotsInThem) {
  const Figure figure(cut_out(three_squares({0xffffff}, 255)).value());
  EXPECT_THAT(std::vector(figure.colours.items().begin(), figure.colours.items().end()),
              testing::ElementsAreArray(kBrandColours));
  EXPECT_NEAR(figure.area, 0.75 * 0.25, 0.002);
  EXPECT_EQ(figure.hue_at({0, 0}, kBrandColours[1]), 0.5f);
  std::array<int, 3> counts{};
  for (const auto& [place, colour] : std::span(figure.spots).first(600)) {
    const auto square = static_cast<int>((place.x + 0.5f) * 160) / 60;
    ASSERT_EQ(colour, kBrandColours[square]);
    ++counts[square];
  }
  EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Ge(192), testing::Le(208))));
}

TEST(DistanceField, OfADiscIsTheFormula) {
  const DistanceField field(disc_picture());
  for (int i = 0; i < 200; ++i) {
    const glm::vec2 out(std::cos(i), std::sin(i));
    const float radius = 0.35f + 0.0015f * static_cast<float>(i);
    const auto [distance, slope] = field.at(out * radius);
    EXPECT_NEAR(distance, radius - 0.5f, 0.004f) << radius;
    EXPECT_GT(glm::dot(glm::normalize(slope), out), 0.98f) << radius;
  }
}

TEST(DistanceField, SlopeIsTheGradientOfItsDistance) {
  const DistanceField field(cut_out(three_squares()).value());
  constexpr float kStep = 1e-4f;
  for (int i = 0; i < 300; ++i) {
    const glm::vec2 point(0.6f * std::sin(1.7 * i), 0.25f * std::sin(2.9 * i));
    for (const glm::vec2 step : {glm::vec2(kStep, 0), glm::vec2(0, kStep)}) {
      EXPECT_NEAR((field.at(point + step).distance - field.at(point - step).distance) / (2 * kStep),
                  glm::dot(field.at(point).slope, step) / kStep, 0.005f);
    }
  }
}

TEST(Outlines, HaveTheirAreas) {
  EXPECT_NEAR(covered_share(disc_picture()), kPi / 4, 1e-3);
  EXPECT_EQ(box_picture(0.25f).size, (Size{1024, 256}));
  EXPECT_EQ(covered_share(box_picture(0.25f)), 1);
  // The integral of the thickness formula is 0.6809 t.
  const Image wing = wing_picture(0.2f);
  EXPECT_NEAR(covered_share(wing) / wing.size.aspect(), 0.6809 * 0.2, 1e-3);
}

TEST(Outlines, DoodleIsFilledOnlyIfItsEndsMeet) {
  const std::vector<glm::vec2> loop = parse_points("0,0 100,0; 100,100 [0, 100] 0,10"),
                               cup = parse_points("0,0 0,100 100,100 100,0");
  EXPECT_EQ(Doodle(loop).picture().alpha(512, 512), 255);
  EXPECT_EQ(Doodle(cup).picture().alpha(512, 512), 0);
  EXPECT_EQ(Doodle(cup).picture().alpha(512, 990), 255);
  EXPECT_THAT(refusal([] { parse_points("0,0 1,x"); }), testing::HasSubstr("point 2"));
}

}  // namespace
}  // namespace whorl
