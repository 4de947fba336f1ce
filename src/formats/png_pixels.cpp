// Reading a PNG's pixels. libpng's simplified reader is no use here: it shifts the rows of an interlaced 16-bit file,
// ignores profiles, and bends a flow map's numbers by the file's gamma.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <new>

#include "core/error.h"
#include "formats/files.h"
#include "formats/photo.h"
#include "formats/png.h"

namespace whorl {
namespace {

class PngReader {
 public:
  /// Reads as far as the first pixel.
  PngReader(std::string_view bytes, const std::string& name) : rest_(bytes), name_(name) {
    require_png(bytes, name);
    if (library_.info == nullptr) throw std::bad_alloc();
    attempt([this] {
      png_set_read_fn(png(), this, give_bytes);
      // A picture that Whorl wrote may hold a long take, which is of no use here.
      png_set_chunk_malloc_max(png(), 2 * kMaxTextBytes);
      png_set_keep_unknown_chunks(png(), PNG_HANDLE_CHUNK_NEVER, reinterpret_cast<png_const_bytep>("iTXt\0tEXt\0zTXt"),
                                  3);
      png_read_info(png(), info());
    });
  }

  [[nodiscard]] Size size() const {
    return {static_cast<int>(png_get_image_width(png(), info())),
            static_cast<int>(png_get_image_height(png(), info()))};
  }

  [[nodiscard]] ColourProfile profile() const {
    ColourProfile profile;
    png_charp title = nullptr;
    png_bytep icc = nullptr;
    png_uint_32 length = 0;
    int compression = 0;
    if (png_get_iCCP(png(), info(), &title, &compression, &icc, &length) != 0) profile.icc.assign(icc, icc + length);
    if (double encoding = 0; png_get_gAMA(png(), info(), &encoding) != 0) profile.gamma = 1 / encoding;
    if (std::array<glm::dvec2, 4> xy{}; png_get_cHRM(png(), info(), &xy[0].x, &xy[0].y, &xy[1].x, &xy[1].y, &xy[2].x,
                                                     &xy[2].y, &xy[3].x, &xy[3].y) != 0) {
      profile.chromaticities = xy;
    }
    return profile;
  }

  /// Call it once.
  std::vector<std::uint16_t> rgba() {
    const auto [width, height] = size();
    std::vector<std::uint16_t> samples(std::size_t{4} * width * height);
    std::vector<png_bytep> rows(height);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = reinterpret_cast<png_bytep>(&samples[4 * y * width]);
    attempt([&] {
      png_set_expand_16(png());  // Palettes, depths under 16, and a tRNS chunk as alpha.
      png_set_gray_to_rgb(png());
      png_set_add_alpha(png(), 0xffff, PNG_FILLER_AFTER);
      if (std::endian::native == std::endian::little) png_set_swap(png());
      png_set_interlace_handling(png());
      png_read_update_info(png(), info());
      png_read_image(png(), rows.data());
    });
    return samples;
  }

  /// In place of rgba(). It holds one row at a time.
  Image shrunk() {
    const auto [width, height] = size();
    PhotoShrinker shrinker(size());
    std::vector<std::uint8_t> row(std::size_t{4} * width);
    attempt([this] {
      png_set_expand(png());
      png_set_scale_16(png());
      png_set_gray_to_rgb(png());
      png_set_add_alpha(png(), 0xff, PNG_FILLER_AFTER);
      png_read_update_info(png(), info());
    });
    const bool interlaced = png_get_interlace_type(png(), info()) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? 7 : 1); ++pass) {
      const glm::ivec2 first =
          interlaced ? glm::ivec2(PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)) : glm::ivec2(0);
      const glm::ivec2 step =
          interlaced ? glm::ivec2(PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)) : glm::ivec2(1);
      for (int y = first.y; y < height && first.x < width; y += step.y) {
        attempt([&] { png_read_row(png(), row.data(), nullptr); });
        shrinker.add(y, first.x, step.x, row.data());
      }
    }
    png_bytep exif = nullptr;
    png_uint_32 length = 0;
    png_get_eXIf_1(png(), info(), &length, &exif);
    return shrinker.finish(profile(), {reinterpret_cast<const char*>(exif), length});
  }

 private:
  struct Library {
    explicit Library(PngReader* reader)
        : png(png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, fail, [](png_structp, png_const_charp) {})),
          info(png_create_info_struct(png)) {}
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { png_destroy_read_struct(&png, &info, nullptr); }

    png_structp png;
    png_infop info;
  };

  [[nodiscard]] png_structp png() const { return library_.png; }
  [[nodiscard]] png_infop info() const { return library_.info; }

  static void give_bytes(png_structp png, png_bytep bytes, std::size_t length) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (length > rest.size()) png_error(png, "it is cut short");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), length));
  }

  [[noreturn]] static void fail(png_structp png, png_const_charp cause) {
    static_cast<PngReader*>(png_get_error_ptr(png))->failure_ = cause;
    png_longjmp(png, 1);
  }

  /// libpng reports a failure by longjmp, so nothing in `calls` may have a destructor.
  template <typename Calls>
  void attempt(const Calls& calls) {
    if (setjmp(png_jmpbuf(png())) != 0) throw InputError(name_, "the PNG is damaged: " + failure_);
    calls();
  }

  std::string_view rest_;
  const std::string& name_;
  std::string failure_;
  Library library_{this};
};

}  // namespace

Image decode_png(std::string_view bytes, const std::string& name, int longest_side) {
  PngReader reader(bytes, name);
  const Size size = reader.size();
  if (std::max(size.width, size.height) > longest_side) {
    throw InputError(
        name, fmt::format("it is {}x{} pixels, but the limit is {} a side", size.width, size.height, longest_side));
  }
  const ColourProfile profile = reader.profile();
  std::vector<std::uint16_t> samples = reader.rgba();
  convert_to_srgb(samples, profile);
  Image image(size);
  std::ranges::transform(samples, image.rgba.begin(),
                         [](std::uint16_t sample) { return static_cast<std::uint8_t>((sample + 128) / 257); });
  return image;
}

Image decode_png_photo(std::string_view bytes, const std::string& name) {
  PngReader reader(bytes, name);
  PhotoShrinker::check(reader.size(), name);
  return reader.shrunk();
}

Image read_png(const std::filesystem::path& path) { return decode_png(read_file(path, kMaxPngBytes), path.string()); }

PngData decode_data_png(std::string_view bytes, const std::string& name, std::size_t most_pixels) {
  PngReader reader(bytes, name);
  const Size size = reader.size();
  if (static_cast<std::size_t>(size.width) * size.height > most_pixels) {
    throw InputError(
        name, fmt::format("it is {}x{} pixels, but the limit is {} in all", size.width, size.height, most_pixels));
  }
  return {size, reader.rgba()};
}

}  // namespace whorl
