#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/image.h"

namespace whorl {

/// Of a picture that is read for its pixels.
inline constexpr int kMaxPngSide = 8192;
inline constexpr std::size_t kMaxPngBytes = std::size_t{1} << 30;

bool is_png(std::string_view bytes);

/// Any kind of PNG, as eight-bit RGBA. `name` is what messages call it. Both throw InputError.
Image decode_png(std::string_view bytes, const std::string& name);
Image read_png(const std::filesystem::path& path);

/// The text that encode_png stored, if it is still there. Throws InputError for a damaged file, or for text that is
/// longer than kMaxTextBytes.
std::optional<std::string> png_take(std::string_view bytes, const std::string& name);

/// An sRGB picture, with `take` in an iTXt chunk unless it is empty. An opaque picture gets no alpha channel.
std::string encode_png(const Image& image, std::string_view take = {});

/// Numbers rather than colours, so with no gamma: RGB samples, top row first, each below 2^bits. `bits` is 8 or 16.
std::string encode_data_png(Size size, std::span<const std::uint16_t> rgb, int bits);

}  // namespace whorl
