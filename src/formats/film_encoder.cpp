#include "formats/film_encoder.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/text.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// Large enough for hardware encoders.
constexpr Size kTrialSize{256, 256};

std::string_view bytes_of(const Image& frame) {
  return {reinterpret_cast<const char*>(frame.rgba.data()), frame.rgba.size()};
}

std::string first_words(const ChildProcess::Exit& exit) {
  std::string words;
  std::string_view output = trimmed(exit.output);
  for (int lines = 0; lines < 3 && !output.empty(); ++lines) words.append("\n  ").append(take_line(output));
  return words;
}

bool lacks_encoder(const ChildProcess::Exit& exit) {
  return exit.output.find("Unknown encoder") != std::string::npos ||
         exit.output.find("Encoder not found") != std::string::npos;
}

std::string other_formats(const fs::path& path) {
  std::vector<std::string> formats = {".mp4", ".webm", ".mov", ".gif"};
  std::erase(formats, extension_of(path));
  return either_of(formats);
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
  if (extension == ".gif" && encoding.fps.value() > kFastestGif) {
    throw InputError(path.string(),
                     fmt::format("the rate is {} fps, but a GIF's must be at most {}, or players slow it down",
                                 encoding.fps.text(), kFastestGif));
  }
}

}  // namespace

bool is_film_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".mp4" || extension == ".webm" || extension == ".mov" || extension == ".gif";
}

std::optional<std::string> missing_ffmpeg() {
  if (find_program("ffmpeg")) return std::nullopt;
  return fmt::format(
      "films need the program ffmpeg, which was not found. {}. PNG frames need no ffmpeg: -o frame-%04d.png",
      how_to_install_ffmpeg());
}

FilmEncoder::FilmEncoder(const fs::path& path, const FilmEncoding& encoding)
    : path_(path), encoding_(encoding), file_(path) {
  check_encoding(path, encoding);
  if (const auto advice = missing_ffmpeg()) throw std::runtime_error(*advice);
  if (encoding.live) {
    part_ = fs::path(path).replace_extension(".part.mp4");
    // Opening it showed that the place can be written to; a killed recording should leave no stray draft.
    file_.discard();
  }
  if (extension_of(path) == ".gif") {
    // Beside the film, since the temporary folder may be in memory.
    const fs::path place = is_stream(path) ? fs::temp_directory_path() / path.filename() : path;
    gif_frames_.emplace(place);
    gif_palette_.emplace(place);
  }
}

void FilmEncoder::run(const FfmpegArguments& arguments) {
  const std::lock_guard lock(mutex_);
  if (aborted_) throw std::runtime_error(path_.string() + ": the film was cancelled");
  ffmpeg_.emplace(find_program("ffmpeg").value_or("ffmpeg"), arguments);
}

void FilmEncoder::abort() {
  const std::lock_guard lock(mutex_);
  aborted_ = true;
  if (ffmpeg_) ffmpeg_->kill();
}

// Each is tried on a frame, because ffmpeg also lists the encoders whose hardware or library is missing.
std::string FilmEncoder::working_encoder() {
  const FilmCodec codec = codec_for(extension_of(path_));
  const std::string& best = codec.encoders.front();
  std::string refusal;
  for (const std::string& encoder : codec.encoders) {
    run(trial_arguments(encoder, kTrialSize));
    ffmpeg_->write(bytes_of(Image(kTrialSize)));
    const ChildProcess::Exit exit = ffmpeg_->wait();
    if (encoder == best) {
      // Any other failure is not for want of an encoder, and the film itself will report it.
      if (!lacks_encoder(exit)) return best;
      refusal = first_words(exit);
    } else if (exit.success) {
      notes_.push_back(fmt::format("This ffmpeg has no {}, so {} encoded the film.", best, encoder));
      return encoder;
    }
  }
  throw std::runtime_error(fmt::format(
      "{}: this ffmpeg has no working {} encoder ({}). {}, or choose another format: {}. PNG frames need no ffmpeg: -o "
      "frame-%04d.png{}",
      path_.string(), codec.name, either_of(codec.encoders), how_to_install_ffmpeg(), other_formats(path_), refusal));
}

void FilmEncoder::start() {
  const std::string encoder = working_encoder();
  run(gif_frames_ && gif_palette_
          ? gif_first_pass(encoding_, {gif_frames_->draft(), gif_palette_->draft()})
          : film_arguments(extension_of(path_), encoder, encoding_, encoding_.live ? part_ : file_.draft()));
}

void FilmEncoder::write(const Image& frame) {
  if (!ffmpeg_) start();
  if (!ffmpeg_->write(bytes_of(frame))) fail(ffmpeg_->wait());
}

void FilmEncoder::wait() {
  const ChildProcess::Exit exit = ffmpeg_->wait();
  // Some versions of ffmpeg report success after failing to write the film's end.
  const bool complained =
      exit.output.find("Error writing") != std::string::npos || exit.output.find("Error closing") != std::string::npos;
  if (!exit.success || complained) fail(exit);
}

void FilmEncoder::finish() {
  if (!ffmpeg_) throw std::runtime_error(path_.string() + ": there was no frame, so there is no film");
  wait();
  if (gif_frames_ && gif_palette_) {
    run(gif_second_pass({gif_frames_->draft(), gif_palette_->draft()}, file_.draft()));
    wait();
    gif_frames_.reset();
    gif_palette_.reset();
  }
  if (part_.empty()) {
    file_.commit();
  } else {
    flush_to_disk(part_);
    if (const std::error_code error = replace_file(part_, path_))
      throw fs::filesystem_error("cannot rename", part_, path_, error);
  }
}

void FilmEncoder::fail(const ChildProcess::Exit& exit) const {
  std::string message = fmt::format("{}: ffmpeg stopped before the film was finished ({})", path_.string(), exit.how);
  message += first_words(exit);
  std::error_code ignored;
  if (fs::exists(part_, ignored)) message += "\nWhat was recorded is in " + part_.string();
  throw std::runtime_error(message);
}

}  // namespace whorl
