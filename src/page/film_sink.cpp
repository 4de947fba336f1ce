#include "page/film_sink.h"

#include "core/error.h"
#include "platform/web.h"

namespace whorl {
namespace {

emscripten::val cuts_of(const FilmEncoding& encoding) {
  emscripten::val cuts = emscripten::val::array();
  for (const SoundCut& cut : encoding.sound) {
    emscripten::val one = emscripten::val::object();
    one.set("song", cut.song.string());
    one.set("from", cut.from);
    one.set("seconds", cut.seconds);
    cuts.call<void>("push", one);
  }
  return cuts;
}

class PageEncoder final : public FrameSink {
 public:
  PageEncoder(const std::filesystem::path& path, const FilmEncoding& encoding)
      : film_(host().call<emscripten::val>("startFilm", path.filename().string(), encoding.size.width,
                                           encoding.size.height, encoding.fps.value(), cuts_of(encoding))) {}

  void write(const FilmFrame& frame) override {
    film_.call<void>("add", emscripten::typed_memory_view(frame.image.rgba.size(), frame.image.rgba.data()));
  }
  void finish() override { film_.call<void>("finish"); }
  void abort() override { film_.call<void>("cancel"); }
  bool busy() override {
    if (const auto failure = film_["failure"].as<std::string>(); !failure.empty()) throw std::runtime_error(failure);
    return film_["busy"].as<bool>();
  }

 private:
  emscripten::val film_;
};

}  // namespace

std::unique_ptr<FrameSink> open_page_encoder(const std::filesystem::path& path, const FilmEncoding& encoding) {
  if (const std::string extension = extension_of(path); extension != ".mp4" && extension != ".webm")
    throw InputError("", "a browser makes only MP4 and WebM films. Choose one of those as the Format in Capture");
  return std::make_unique<PageEncoder>(path, encoding);
}

}  // namespace whorl
