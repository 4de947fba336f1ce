#include "formats/colour_profile.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <memory>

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

InkMixer::InkMixer(std::string_view icc) : transform_(nullptr, cmsDeleteTransform) {
  if (icc.empty()) return;
  const CmsProfile own(cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())), cmsCloseProfile);
  const CmsProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!own) return;
  // As design programs show it: the paper is white, and the deepest mix of inks is black.
  transform_.reset(cmsCreateTransform(own.get(), TYPE_CMYK_8, srgb.get(), TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                                      cmsFLAGS_BLACKPOINTCOMPENSATION));
}

void InkMixer::mix(std::span<std::uint8_t> pixels) const {
  if (transform_)
    cmsDoTransform(transform_.get(), pixels.data(), pixels.data(), static_cast<cmsUInt32Number>(pixels.size() / 4));
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    for (std::size_t c = at; !transform_ && c < at + 3; ++c)
      pixels[c] = static_cast<std::uint8_t>(((255 - pixels[c]) * (255 - pixels[at + 3]) + 127) / 255);
    pixels[at + 3] = 255;
  }
}

}  // namespace whorl
