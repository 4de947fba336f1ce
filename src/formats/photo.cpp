#include "formats/photo.h"

#include <fmt/format.h>
#include <libexif/exif-data.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/error.h"
#include "formats/file_kind.h"
#include "formats/png.h"

namespace whorl {
namespace {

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
