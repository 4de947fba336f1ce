#include "formats/photo.h"

#include <gmock/gmock.h>
#include <lcms2.h>

#include <glm/geometric.hpp>

#include "formats/png.h"
#include "support/errors.h"
#include "support/own_pictures.h"
#include "support/png_by_hand.h"
#include "support/property.h"

namespace whorl {
namespace {

using testing::HasSubstr;

/// Where a pixel of colour_ramps came from: 0 or 1 across, and down.
glm::ivec2 corner_shown(const Image& picture, int x, int y) { return glm::ivec2(picture.colour(x, y).levels()) / 128; }

// Exif says, for each orientation, on which sides of the scene the file's first row and first column lie.
TEST(Photo, StandsAsTheCameraMeant) {
  // The stored corners that must show at the top left and at the top right.
  const std::array<std::pair<glm::ivec2, glm::ivec2>, 8> shown{{{{0, 0}, {1, 0}},
                                                                {{1, 0}, {0, 0}},
                                                                {{1, 1}, {0, 1}},
                                                                {{0, 1}, {1, 1}},
                                                                {{0, 0}, {0, 1}},
                                                                {{0, 1}, {0, 0}},
                                                                {{1, 1}, {1, 0}},
                                                                {{1, 0}, {1, 1}}}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Image stored = colour_ramps({48, 32});
    const std::string png =
        png_by_hand(stored.size, {.chunks = png_chunk("eXIf" + exif_block(orientation, true))},
                    [&](int x, int y) { return std::vector<int>(stored.pixel(x, y), stored.pixel(x, y) + 4); });
    for (const std::string& file : {jpeg_of(stored, {exif_block(orientation, true)}),
                                    jpeg_of(stored, {exif_block(orientation, false), true}), png}) {
      const Image photo = decode_photo(file, "f");
      EXPECT_EQ(photo.size, (orientation < 5 ? Size{48, 32} : Size{32, 48})) << orientation;
      EXPECT_EQ(std::pair(corner_shown(photo, 0, 0), corner_shown(photo, photo.size.width - 1, 0)),
                shown[orientation - 1])
          << orientation;
    }
  }
}

TEST(Photo, GreyAndPrintJpegsHaveTheirColours) {
  Image flat({16, 16});
  for (int i = 0; i < 256; ++i) flat.set(i % 16, i / 16, {0xc86432}, 128);
  const auto middle = [&](J_COLOR_SPACE stored) {
    return decode_photo(jpeg_of(flat, {.stored = stored}), "f").colour(8, 8).levels();
  };
  EXPECT_NEAR(middle(JCS_GRAYSCALE).b, 0.299 * 200 + 0.587 * 100 + 0.114 * 50, 2);
  EXPECT_LE(glm::length(glm::vec3(middle(JCS_CMYK) - glm::ivec3(100, 50, 25))), 3);
}

/// A press whose magenta is #ec008c, and whose other inks are all black.
std::string press_profile() {
  const auto sample = [](const cmsUInt16Number* inks, cmsUInt16Number* lab, void* /*user*/) {
    const bool others = inks[0] + inks[2] + inks[3] > 0;
    // The magenta in CIELAB, for D50.
    const cmsCIELab colour = others        ? cmsCIELab{0, 0, 0}
                             : inks[1] > 0 ? cmsCIELab{52.4, 79.5, -7.4}
                                           : cmsCIELab{100, 0, 0};
    cmsFloat2LabEncoded(lab, &colour);
    return 1;
  };
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 4.3);
  cmsSetDeviceClass(profile, cmsSigInputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  cmsStage* table = cmsStageAllocCLut16bit(nullptr, 2, 4, 3, nullptr);
  cmsStageSampleCLut16bit(table, sample, nullptr, 0);
  cmsPipeline* steps = cmsPipelineAlloc(nullptr, 4, 3);
  for (cmsStage* step :
       {cmsStageAllocToneCurves(nullptr, 4, nullptr), table, cmsStageAllocToneCurves(nullptr, 3, nullptr)})
    cmsPipelineInsertStage(steps, cmsAT_END, step);
  cmsWriteTag(profile, cmsSigAToB0Tag, steps);
  std::string bytes(4096, '\0');
  auto length = static_cast<cmsUInt32Number>(bytes.size());
  cmsSaveProfileToMem(profile, bytes.data(), &length);
  cmsPipelineFree(steps);
  cmsCloseProfile(profile);
  return bytes.substr(0, length);
}

TEST(Photo, PrintJpegFollowsItsProfile) {
  // Adobe's files store 255 for no ink, so the left half is magenta and the right half is paper.
  Image inks({32, 16});
  for (int i = 0; i < 512; ++i) inks.set(i % 32, i / 32, {i % 32 < 16 ? 0xff00ffU : 0xffffffU}, 255);
  const Image photo = decode_photo(jpeg_of(inks, {.stored = JCS_CMYK, .icc = press_profile()}), "f");
  EXPECT_LE(glm::length(glm::vec3(photo.colour(4, 8).levels() - Colour{0xec008c}.levels())), 15)
      << photo.colour(4, 8).text();
  EXPECT_EQ(photo.colour(28, 8), Colour{0xffffff});
  EXPECT_EQ(photo.alpha(4, 8), 255);
  EXPECT_EQ(decode_photo(jpeg_of(inks, {.stored = JCS_CMYK, .icc = "damaged"}), "f").colour(4, 8), Colour{0xff00ff});
}

TEST(Photo, InterlacedPngIsThePlainOne) {
  const Image stored = three_squares();
  const auto samples = [&](int x, int y) { return std::vector<int>(stored.pixel(x, y), stored.pixel(x, y) + 4); };
  for (const bool interlaced : {false, true})
    EXPECT_EQ(decode_photo(png_by_hand(stored.size, {.interlaced = interlaced}, samples), "f"), stored);
}

TEST(Photo, LongOneIsScaledDownByItsMeans) {
  const Image photo = decode_photo(
      png_by_hand({16384, 2}, {PngColour::kGrey}, [](int x, int /*y*/) { return std::vector{x % 2 * 200}; }), "f");
  EXPECT_EQ(photo.size, (Size{8192, 1}));
  EXPECT_EQ(photo.colour(4000, 0), Colour{0x646464});
}

TEST(LongPhoto, HundredMegapixelsAreTaken) {
  const std::string rows(std::size_t{10'000} * (1 + 10'000 / 8), '\0');
  const std::string header =
      png_chunk("IHDR" + big_endian_bytes(10'000) + big_endian_bytes(10'000) + std::string{1, 0, 0, 0, 0});
  const Image photo =
      decode_photo("\x89PNG\r\n\x1a\n" + header + png_chunk("IDAT" + deflated(rows)) + png_chunk("IEND"), "f");
  EXPECT_EQ(photo.size, (Size{2000, 2000}));
}

TEST(Photo, LargerIsRefusedFromItsHeader) {
  const std::string header =
      png_chunk("IHDR" + big_endian_bytes(10'001) + big_endian_bytes(10'000) + std::string{8, 6, 0, 0, 0});
  EXPECT_THAT(refusal([&] { decode_photo("\x89PNG\r\n\x1a\n" + header + png_chunk("IDATx"), "big.png"); }),
              HasSubstr("big.png: it is 10001x10000 pixels, but the limit is 100 megapixels"));
  std::string jpeg = jpeg_of(three_squares());
  jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\x4e\x20\x4e\x20");
  EXPECT_THAT(refusal([&] { decode_photo(jpeg, "big.jpg"); }), HasSubstr("20000x20000 pixels"));
}

TEST(Photo, WrongFilesAreNamed) {
  const std::string jpeg = jpeg_of(colour_ramps({64, 64}));
  EXPECT_THAT(refusal([&] { decode_photo(jpeg.substr(0, jpeg.size() - 80), "cut.jpg"); }),
              HasSubstr("cut.jpg: the JPEG cannot be read"));
  EXPECT_THAT(refusal([&] { decode_photo("RIFF1234WEBPVP8 ", "logo.png"); }),
              HasSubstr("a WebP picture, not a PNG, a JPEG or an SVG; convert"));
  EXPECT_THAT(refusal([&] { decode_photo("", "logo.png"); }), HasSubstr("empty"));
}

TEST(Photo, DamagedJpegIsReadOrRefused) {
  const std::string whole = jpeg_of(colour_ramps({24, 16}), {exif_block(6, false)});
  expect_property("one wrong byte", [&](std::uint16_t place, char wrong) {
    std::string file = whole;
    file[place % file.size()] = wrong;
    Image photo;
    const std::string message = refusal([&] { photo = decode_photo(file, "f"); });
    RC_ASSERT(!photo.rgba.empty() || message.starts_with("f: "));
  });
}

}  // namespace
}  // namespace whorl
