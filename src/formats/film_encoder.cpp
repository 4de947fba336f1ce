#include "formats/film_encoder.h"

#include <fmt/format.h>

#include <sstream>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

// Tags alone are not enough: left to itself ffmpeg converts with the BT.601 matrix, which shifts colours visibly.
constexpr std::string_view kToBt709 =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709";

std::string mp4_arguments(const FilmEncoding& encoding, bool seekable) {
  // H.264 in 4:2:0 needs even sizes. The extra row or column repeats its neighbour, so that no line shows.
  const int right = encoding.size.width % 2, bottom = encoding.size.height % 2;
  std::string pad;
  if (right + bottom > 0) {
    pad = fmt::format("format=gbrp,pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right, bottom);
  }
  // Live or not, the encoder's settings are the same, so a take renders again to the very same frames.
  return fmt::format(
      "-vf {}{},format=yuv420p -c:v libx264 -preset veryfast -crf 17 -g 60 -movflags {} -f mp4", pad, kToBt709,
      seekable && !encoding.live ? "+faststart" : "+frag_keyframe+empty_moov+default_base_moof -flush_packets 1");
}

std::string format_arguments(const std::string& extension, const FilmEncoding& encoding, bool seekable) {
  if (extension == ".mp4") return mp4_arguments(encoding, seekable);
  if (extension == ".webm") {
    return fmt::format("-vf {},format={} -c:v libvpx-vp9 -crf 20 -b:v 0 -deadline good -cpu-used 4 -row-mt 1 -f webm",
                       kToBt709, encoding.transparent ? "yuva420p" : "yuv420p");
  }
  if (extension == ".mov") {
    return fmt::format("-vf {},format={} -c:v prores_ks -profile:v 4444 -f mov", kToBt709,
                       encoding.transparent ? "yuva444p10le" : "yuv444p10le");
  }
  // A palette for each frame: for a single palette, ffmpeg would hold the whole film in memory.
  return "-vf split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
         "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -loop 0 -f gif";
}

std::vector<std::string> ffmpeg_arguments(const std::string& extension, const FilmEncoding& encoding,
                                          const fs::path& output) {
  std::istringstream words(
      fmt::format("-hide_banner -nostdin -loglevel error -y -f rawvideo -pixel_format rgba -video_size {}x{} "
                  "-framerate {} -i pipe:0 {}",
                  encoding.size.width, encoding.size.height, encoding.fps,
                  format_arguments(extension, encoding, !is_stream(output))));
  std::vector<std::string> arguments;
  for (std::string word; words >> word;) arguments.push_back(word);
  // The prefix keeps a leading "-" from being an option, and a ":" from naming a protocol.
  arguments.push_back("file:" + output.string());
  return arguments;
}

void check_encoding(const fs::path& path, const FilmEncoding& encoding) {
  const std::string extension = extension_of(path);
  if (!is_film_file(path) || (encoding.live && extension != ".mp4")) {
    throw InputError(path.string(),
                     encoding.live ? "a live film must be .mp4" : "a film must be .mp4, .webm, .mov or .gif");
  }
  if (encoding.transparent && (extension == ".mp4" || extension == ".gif")) {
    throw InputError(path.string(), "this format has no alpha; a transparent film must be .webm, .mov or PNG frames");
  }
  if (extension == ".gif" && encoding.fps > kFastestGif) {
    throw InputError(path.string(),
                     fmt::format("the rate is {} fps, but a GIF's must be at most {}, or players slow it down",
                                 encoding.fps, kFastestGif));
  }
}

}  // namespace

bool is_film_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".mp4" || extension == ".webm" || extension == ".mov" || extension == ".gif";
}

std::optional<std::string> missing_ffmpeg() {
  if (find_program("ffmpeg")) return std::nullopt;
  return "films need the program ffmpeg, which is not on the PATH. Install it with `sudo apt install ffmpeg`, or from "
         "ffmpeg.org. PNG frames need no ffmpeg: -o 'frame-%04d.png'";
}

FilmEncoder::FilmEncoder(const fs::path& path, const FilmEncoding& encoding) : path_(path), file_(path) {
  check_encoding(path, encoding);
  if (const auto advice = missing_ffmpeg()) throw std::runtime_error(*advice);
  if (encoding.live) {
    part_ = fs::path(path).replace_extension(".part.mp4");
    // Opening it showed that the place can be written to; a killed recording should leave no stray draft.
    file_.discard();
  }
  ffmpeg_.emplace(find_program("ffmpeg").value_or("ffmpeg"),
                  ffmpeg_arguments(extension_of(path), encoding, encoding.live ? part_ : file_.draft()));
}

void FilmEncoder::write(const Image& frame) {
  if (!ffmpeg_->write({reinterpret_cast<const char*>(frame.rgba.data()), frame.rgba.size()})) fail(ffmpeg_->wait());
}

void FilmEncoder::finish() {
  const ChildProcess::Exit exit = ffmpeg_->wait();
  // Some versions of ffmpeg report success after failing to write the film's end.
  const bool complained =
      exit.output.find("Error writing") != std::string::npos || exit.output.find("Error closing") != std::string::npos;
  if (!exit.success || complained) fail(exit);
  if (part_.empty()) {
    file_.commit();
  } else {
    fs::rename(part_, path_);
  }
}

void FilmEncoder::fail(const ChildProcess::Exit& exit) const {
  std::string message = fmt::format("{}: ffmpeg stopped before the film was finished ({})", path_.string(), exit.how);
  std::string_view output = trimmed(exit.output);
  for (int lines = 0; lines < 3 && !output.empty(); ++lines) message.append("\n  ").append(take_line(output));
  std::error_code ignored;
  if (fs::exists(part_, ignored)) message += "\nWhat was recorded is in " + part_.string();
  throw std::runtime_error(message);
}

}  // namespace whorl
