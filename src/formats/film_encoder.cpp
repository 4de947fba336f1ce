#include "formats/film_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

using FfmpegArguments = std::vector<std::string>;

struct FilmCodec {
  /// Like "H.264".
  std::string name;
  /// ffmpeg's encoders for it, the best first. A build of ffmpeg may lack any of them.
  std::vector<std::string> encoders;
};

/// A GIF has one palette, or else still pixels would flicker, and that is known only after the last frame. So a first
/// pass keeps the frames, losslessly and on disk, while it counts their colours; a second maps them to the palette.
struct GifDrafts {
  std::filesystem::path frames, palette;
};

// Tags alone are not enough: left to itself ffmpeg converts with the BT.601 matrix, which shifts colours visibly. The
// pixels keep sRGB's transfer curve, whose shadows differ from BT.709's.
constexpr std::string_view kToTaggedYuv =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// Builds up ffmpeg's arguments, keeping our own words apart from the user's paths.
class FfmpegCommand {
 public:
  FfmpegCommand() { options("-hide_banner -nostdin -loglevel error -y"); }

  FfmpegCommand& options(const std::string& line) {
    std::istringstream words(line);
    for (std::string word; words >> word;) arguments_.push_back(word);
    return *this;
  }

  /// The prefix keeps a leading "-" from being an option, and a ":" from naming a protocol.
  FfmpegCommand& file(const std::filesystem::path& path) {
    arguments_.push_back("file:" + path.string());
    return *this;
  }

  FfmpegCommand& piped_frames(const FilmEncoding& encoding) {
    return options(fmt::format("-f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0",
                               encoding.size.width, encoding.size.height, encoding.fps.ratio()));
  }

  [[nodiscard]] const FfmpegArguments& arguments() const { return arguments_; }

 private:
  FfmpegArguments arguments_;
};

std::string h264_quality(const std::string& encoder, const FilmEncoding& encoding) {
  if (encoder == "libx264") return "-preset veryfast -crf 17";
  // The others share no measure of quality but the bit rate. Fine strands need about a third of a bit a pixel.
  const double bits = static_cast<double>(encoding.size.width) * encoding.size.height * encoding.fps.value() / 3;
  return fmt::format("-b:v {:.0f}", std::clamp(bits, 1e6, 2e8));
}

std::string mp4_options(const std::string& encoder, const FilmEncoding& encoding, bool seekable) {
  // H.264 in 4:2:0 needs even sizes. The extra row or column repeats its neighbour, so that no line shows.
  const int right = encoding.size.width % 2, bottom = encoding.size.height % 2;
  std::string pad;
  if (right + bottom > 0) {
    pad = fmt::format("format=gbrp,pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right, bottom);
  }
  // Live or not, the encoder's settings are the same, so a take renders again to the very same frames.
  return fmt::format(
      "-vf {}{},format=yuv420p -c:v {} {} -g 60 -movflags {} -f mp4", pad, kToTaggedYuv, encoder,
      h264_quality(encoder, encoding),
      seekable && !encoding.live ? "+faststart" : "+frag_keyframe+empty_moov+default_base_moof -flush_packets 1");
}

std::string format_options(const std::string& extension, const std::string& encoder, const FilmEncoding& encoding,
                           bool seekable) {
  if (extension == ".mp4") return mp4_options(encoder, encoding, seekable);
  if (extension == ".webm") {
    return fmt::format("-vf {},format={} -c:v {} -crf 20 -b:v 0 -deadline good -cpu-used 4 -row-mt 1 -f webm",
                       kToTaggedYuv, encoding.transparent ? "yuva420p" : "yuv420p", encoder);
  }
  // Profile 4 is ProRes 4444.
  return fmt::format("-vf {},format={} -c:v {} -profile:v 4 -f mov", kToTaggedYuv,
                     encoding.transparent ? "yuva444p10le" : "yuv444p10le", encoder);
}

/// `extension` is .mp4, .webm, .mov or .gif.
FilmCodec codec_for(const std::string& extension) {
  if (extension == ".mp4") return {"H.264", {"libx264", "libopenh264", "h264_videotoolbox", "h264_nvenc", "h264_mf"}};
  if (extension == ".webm") return {"VP9", {"libvpx-vp9"}};
  if (extension == ".mov") return {"ProRes", {"prores_ks", "prores_aw"}};
  return {"GIF", {"gif"}};
}

/// Encodes one RGBA frame of this size from standard input, and writes nothing.
FfmpegArguments trial_arguments(const std::string& encoder, Size size) {
  return FfmpegCommand().piped_frames({.size = size}).options("-c:v " + encoder + " -f null -").arguments();
}

/// From RGBA frames on standard input to an .mp4, .webm or .mov.
FfmpegArguments film_arguments(const std::string& extension, const std::string& encoder, const FilmEncoding& encoding,
                               const std::list<SoundDraft>& sound, const std::filesystem::path& output) {
  FfmpegCommand command;
  command.piped_frames(encoding);
  std::string inputs;
  for (int input = 1; const SoundDraft& draft : sound) {
    command.options(fmt::format("-f f32le -ar {} -ac 2 -i", draft.rate)).file(draft.file.draft());
    inputs += fmt::format("[{}:a]", input++);
  }
  if (!sound.empty()) {
    command.options(fmt::format("-filter_complex {}concat=n={}:v=0:a=1[sound] -map 0:v -map [sound] -ar 48000 -c:a {}",
                                inputs, sound.size(),
                                extension == ".mp4"    ? "aac -b:a 256k"
                                : extension == ".webm" ? "libopus -b:a 192k"
                                                       : "pcm_s24le"));
  }
  command.options(format_options(extension, encoder, encoding, !is_stream(output))).file(output);
  return command.arguments();
}

FfmpegArguments gif_first_pass(const FilmEncoding& encoding, const GifDrafts& drafts) {
  FfmpegCommand command;
  command.piped_frames(encoding).options("-c:v ffv1 -pix_fmt bgr0 -f nut").file(drafts.frames);
  // One entry is left clear, for the pixels that a frame does not change.
  command.options("-vf palettegen=reserve_transparent=1 -c:v rawvideo -f nut").file(drafts.palette);
  return command.arguments();
}

FfmpegArguments gif_second_pass(const GifDrafts& drafts, const std::filesystem::path& output) {
  FfmpegCommand command;
  command.options("-f nut -i").file(drafts.frames).options("-f nut -i").file(drafts.palette);
  // An ordered dither depends on a pixel's place alone. Error diffusion would spread each movement over the picture.
  command.options("-filter_complex paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif").file(output);
  return command.arguments();
}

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
  if (encoding.transparent && !format_has_alpha(extension)) {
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

bool format_has_alpha(const std::string& extension) { return extension != ".mp4" && extension != ".gif"; }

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
    gif_frames_.emplace(path, OutputFile::Working());
    gif_palette_.emplace(path, OutputFile::Working());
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
      // Any other failure will happen again when the film is encoded, and is reported then.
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
  if (ffmpeg_) return;
  const std::string encoder = working_encoder();
  sound_ = draft_sound(encoding_.sound, path_, [this] {
    const std::lock_guard lock(mutex_);
    if (aborted_) throw Cancelled();
  });
  run(gif_frames_ && gif_palette_
          ? gif_first_pass(encoding_, {gif_frames_->draft(), gif_palette_->draft()})
          : film_arguments(extension_of(path_), encoder, encoding_, sound_, encoding_.live ? part_ : file_.draft()));
}

void FilmEncoder::write(const Image& frame) {
  start();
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
  sound_.clear();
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
