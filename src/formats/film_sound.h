#pragma once

#include <filesystem>
#include <list>
#include <span>

#include "core/function_ref.h"
#include "formats/files.h"

namespace whorl {

/// A stretch of a film's sound track.
struct SoundCut {
  /// Empty for silence. There is silence after a song's end, too.
  std::filesystem::path song;
  /// In seconds: where in the song it starts, and how long it lasts.
  double from = 0, seconds = 0;
};

/// Stereo floats with no header, in a working file.
struct SoundDraft {
  SoundDraft(const std::filesystem::path& film, int its_rate) : file(film, OutputFile::Working()), rate(its_rate) {}

  OutputFile file;
  int rate;
};

/// Decodes the cuts into drafts beside the film, with a new one wherever the sample rate changes. The decoder that
/// found the channels does it, so the sound is in step with them, and ffmpeg never opens a user's file.
std::list<SoundDraft> draft_sound(std::span<const SoundCut> cuts, const std::filesystem::path& film,
                                  FunctionRef<void()> check_for_cancel);

}  // namespace whorl
