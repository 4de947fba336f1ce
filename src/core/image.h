#pragma once

#include <cstdint>
#include <vector>

namespace whorl {

/// In pixels.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
  friend bool operator==(Size, Size) = default;
};

/// Eight-bit RGBA with straight alpha, top row first.
struct Image {
  Size size;
  std::vector<std::uint8_t> rgba;

  Image() = default;
  explicit Image(Size pixels) { resize(pixels); }

  void resize(Size pixels) {
    size = pixels;
    rgba.resize(std::size_t{4} * pixels.width * pixels.height);
  }
  std::uint8_t* pixel(int x, int y) { return &rgba[offset(x, y)]; }
  [[nodiscard]] const std::uint8_t* pixel(int x, int y) const { return &rgba[offset(x, y)]; }
  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const { return 4 * (static_cast<std::size_t>(y) * size.width + x); }
};

}  // namespace whorl
