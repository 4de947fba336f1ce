// Reading a JPEG's pixels.
#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "core/error.h"
#include "formats/photo.h"

// jpeglib.h needs <cstdio> first, and jerror.h needs jpeglib.h.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace whorl {
namespace {

class JpegReader {
 public:
  JpegReader(std::string_view bytes, const std::string& name) : bytes_(bytes), name_(name) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    // The library would fill a missing end with grey, and only warn.
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF) fail(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Image read() {
    attempt([this] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()), static_cast<unsigned>(bytes_.size()));
      for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2}) jpeg_save_markers(&jpeg_, marker, 0xffff);
      jpeg_read_header(&jpeg_, TRUE);
    });
    const Size whole{static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
    PhotoShrinker::check(whole, name_);
    const bool for_print = jpeg_.num_components == 4;
    jpeg_.out_color_space = for_print ? JCS_CMYK : JCS_EXT_RGBA;
    while (jpeg_.scale_denom < 8 && std::cmp_less(jpeg_.scale_denom, PhotoShrinker::factor_for(whole)))
      jpeg_.scale_denom *= 2;
    attempt([this] { jpeg_start_decompress(&jpeg_); });

    const Size size{static_cast<int>(jpeg_.output_width), static_cast<int>(jpeg_.output_height)};
    const ColourProfile own = profile();
    const CmykConverter inks(for_print ? own.icc : "");
    PhotoShrinker shrinker(size);
    std::vector<std::uint8_t> row(std::size_t{4} * size.width);
    for (int y = 0; y < size.height; ++y) {
      attempt([this, first = row.data()]() mutable { jpeg_read_scanlines(&jpeg_, &first, 1); });
      if (for_print) mix(inks, row);
      shrinker.add(y, 0, 1, row.data());
    }
    return shrinker.finish(for_print ? ColourProfile{} : own, exif());
  }

 private:
  void mix(const CmykConverter& inks, std::vector<std::uint8_t>& row) const {
    // Files with Adobe's marker, which is nearly all of them, store 255 for no ink.
    if (jpeg_.saw_Adobe_marker != 0) {
      for (std::uint8_t& ink : row) ink = static_cast<std::uint8_t>(255 - ink);
    }
    inks.mix(row);
  }

  ColourProfile profile() {
    JOCTET* icc = nullptr;
    unsigned length = 0;
    attempt([&] { jpeg_read_icc_profile(&jpeg_, &icc, &length); });
    ColourProfile found{.icc = std::string(icc, icc + length)};
    std::free(icc);
    return found;
  }

  [[nodiscard]] std::string_view exif() const {
    constexpr std::string_view kStart("Exif\0\0", 6);
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(kStart)) return data.substr(kStart.size());
    }
    return {};
  }

  [[noreturn]] static void fail(j_common_ptr jpeg) {
    auto& reader = *static_cast<JpegReader*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, reader.failure_.data());
    std::longjmp(reader.jump_, 1);
  }

  /// libjpeg reports a failure by longjmp, so nothing in `calls` may have a destructor.
  template <typename Calls>
  void attempt(Calls calls) {
    if (setjmp(jump_) != 0) throw InputError(name_, std::string("the JPEG cannot be read: ") + failure_.data());
    calls();
  }

  std::string_view bytes_;
  const std::string& name_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf jump_{};
  std::array<char, JMSG_LENGTH_MAX> failure_{};
};

}  // namespace

Image decode_jpeg_photo(std::string_view bytes, const std::string& name) { return JpegReader(bytes, name).read(); }

}  // namespace whorl
