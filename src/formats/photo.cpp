#include "formats/photo.h"

#include <fmt/format.h>
#include <lcms2.h>
#include <libexif/exif-data.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <memory>

#include "core/error.h"
#include "formats/file_kind.h"
#include "formats/png.h"

namespace whorl {
namespace {

using CmsProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

const std::array<glm::dvec2, 4> kSrgbChromaticities = {{{0.3127, 0.3290}, {0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}}};
/// IEC 61966-2-1, as the exponent, a, b, c and d of ICC's parametric curve.
constexpr std::array<double, 5> kSrgbCurve = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};

/// Null if the gamma and chromaticities are those of sRGB, or make no sense.
cmsHPROFILE described_profile(const ColourProfile& profile) {
  // Programs write a gamma of 2.2, alone or with sRGB's chromaticities, to mean sRGB.
  const bool srgb_curve = !profile.gamma || std::abs(*profile.gamma - 2.2) < 0.05;
  const std::array<glm::dvec2, 4> xy = profile.chromaticities.value_or(kSrgbChromaticities);
  const auto near = [](glm::dvec2 a, glm::dvec2 b) { return glm::distance(a, b) < 0.002; };
  if (srgb_curve && std::ranges::equal(xy, kSrgbChromaticities, near)) return nullptr;

  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      profile.gamma ? cmsBuildGamma(nullptr, *profile.gamma)
                    : cmsBuildParametricToneCurve(nullptr, 4, kSrgbCurve.data()),
      cmsFreeToneCurve);
  const std::array<cmsToneCurve*, 3> curves = {curve.get(), curve.get(), curve.get()};
  const cmsCIExyY white{xy[0].x, xy[0].y, 1};
  const cmsCIExyYTRIPLE primaries{{xy[1].x, xy[1].y, 1}, {xy[2].x, xy[2].y, 1}, {xy[3].x, xy[3].y, 1}};
  return curve ? cmsCreateRGBProfile(&white, &primaries, curves.data()) : nullptr;
}

/// From 1, for a picture that is stored upright, to 8.
int orientation_in(std::string_view exif) {
  const std::string block = std::string("Exif\0\0", 6) + std::string(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                              static_cast<unsigned>(block.size())),
      exif_data_unref);
  const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

int blocks_in(int pixels, int factor) { return (pixels + factor - 1) / factor; }

}  // namespace

void convert_to_srgb(std::span<std::uint16_t> rgba, const ColourProfile& profile) {
  const CmsProfile own(
      profile.icc.empty() ? described_profile(profile)
                          : cmsOpenProfileFromMem(profile.icc.data(), static_cast<cmsUInt32Number>(profile.icc.size())),
      cmsCloseProfile);
  if (!own) return;
  const CmsProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // A grey profile reads the red channel, and skips the other three.
  constexpr cmsUInt32Number kGreyInRgba = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(2);
  const cmsUInt32Number layout = cmsGetColorSpace(own.get()) == cmsSigGrayData ? kGreyInRgba : TYPE_RGBA_16;
  // Optimising would replace the curves by a coarse table, which is several levels out in the shadows.
  const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
      cmsCreateTransform(own.get(), layout, srgb.get(), TYPE_RGBA_16, INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_NOOPTIMIZE),
      cmsDeleteTransform);
  if (transform)
    cmsDoTransform(transform.get(), rgba.data(), rgba.data(), static_cast<cmsUInt32Number>(rgba.size() / 4));
}

CmykConverter::CmykConverter(std::string_view icc) : transform_(nullptr, cmsDeleteTransform) {
  if (icc.empty()) return;
  const CmsProfile own(cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())), cmsCloseProfile);
  const CmsProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!own) return;
  // As design programs show it: the paper is white, and the deepest mix of inks is black.
  transform_.reset(cmsCreateTransform(own.get(), TYPE_CMYK_8, srgb.get(), TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                                      cmsFLAGS_BLACKPOINTCOMPENSATION));
}

void CmykConverter::mix(std::span<std::uint8_t> pixels) const {
  if (transform_)
    cmsDoTransform(transform_.get(), pixels.data(), pixels.data(), static_cast<cmsUInt32Number>(pixels.size() / 4));
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    for (std::size_t c = at; !transform_ && c < at + 3; ++c)
      pixels[c] = static_cast<std::uint8_t>(((255 - pixels[c]) * (255 - pixels[at + 3]) + 127) / 255);
    pixels[at + 3] = 255;
  }
}

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xff\xd8\xff"); }

Image decode_photo(std::string_view bytes, const std::string& name) {
  if (is_png(bytes)) return decode_png_photo(bytes, name);
  if (is_jpeg(bytes)) return decode_jpeg_photo(bytes, name);
  if (is_svg(bytes)) return decode_svg(bytes, name);
  refuse_known_kind(bytes, name, {"a PNG, a JPEG or an SVG", true});
  throw InputError(name,
                   bytes.empty() ? "the file is empty" : "it is not a PNG, a JPEG or an SVG, or its start is damaged");
}

void PhotoShrinker::check(Size size, const std::string& name) {
  if (std::int64_t{size.width} * size.height <= kMaxPhotoPixels) return;
  throw InputError(name, fmt::format("it is {}x{} pixels, but the limit is {} megapixels; scale it down first",
                                     size.width, size.height, kMaxPhotoPixels / 1'000'000));
}

int PhotoShrinker::factor_for(Size size) {
  constexpr double kMostPixels = 2048 * 2048, kLongestSide = 8192;
  return static_cast<int>(std::ceil(
      std::max(std::sqrt(size.width / kMostPixels * size.height), std::max(size.width, size.height) / kLongestSide)));
}

PhotoShrinker::PhotoShrinker(Size size) : whole_(size), factor_(factor_for(size)) {
  size_ = {blocks_in(size.width, factor_), blocks_in(size.height, factor_)};
  sums_.resize(static_cast<std::size_t>(size_.width) * size_.height, glm::vec4(0));
}

void PhotoShrinker::add(int y, int first_x, int step, const std::uint8_t* rgba) {
  glm::vec4* sum = &sums_[static_cast<std::size_t>(y / factor_) * size_.width];
  for (int x = first_x, end = factor_; x < whole_.width; x += step, rgba += 4) {
    for (; x >= end; end += factor_) ++sum;
    *sum += glm::vec4(rgba[0], rgba[1], rgba[2], 1) * static_cast<float>(rgba[3]);
  }
}

Image PhotoShrinker::finish(const ColourProfile& profile, std::string_view exif) const {
  std::vector<std::uint16_t> samples(4 * sums_.size());
  for (int y = 0, i = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x, ++i) {
      const int pixels = std::min(factor_, whole_.width - x * factor_) * std::min(factor_, whole_.height - y * factor_);
      const glm::vec4 mean(glm::vec3(sums_[i]) / std::max(sums_[i].a, 1.0f), sums_[i].a / static_cast<float>(pixels));
      for (int c = 0; c < 4; ++c) samples[4 * i + c] = static_cast<std::uint16_t>(std::min(257 * mean[c], 65535.0f));
    }
  }
  convert_to_srgb(samples, profile);

  const int orientation = exif.empty() ? 1 : orientation_in(exif);
  const bool transposed = orientation >= 5;
  const bool mirrors_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirrors_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image image(transposed ? Size{size_.height, size_.width} : size_);
  const std::uint16_t* sample = samples.data();
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      const int across = mirrors_x ? size_.width - 1 - x : x, down = mirrors_y ? size_.height - 1 - y : y;
      std::uint8_t* pixel = image.pixel(transposed ? down : across, transposed ? across : down);
      for (int c = 0; c < 4; ++c) pixel[c] = static_cast<std::uint8_t>((*sample++ + 128) / 257);
    }
  }
  return image;
}

}  // namespace whorl
