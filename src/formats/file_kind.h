#pragma once

#include <string>
#include <string_view>

// People give Whorl the wrong file: a JPEG for a PNG, or a Git LFS pointer for what it points to. Every reader asks
// here first, so that the message says what the file is.
namespace whorl {

/// What a reader takes.
struct WantedFile {
  /// Like "a vector field".
  std::string_view name;
  /// Whether converting a picture to PNG would help.
  bool takes_png = false;
  /// A sentence on the formats that would do, with no full stop.
  std::string_view formats;
};

/// Throws InputError if the bytes start as some well-known format does. Call it once the reader's own formats are ruled
/// out. Plain text, TOML and CSV are never refused.
void refuse_known_kind(std::string_view bytes, const std::string& name, const WantedFile& wanted);

/// Whether the bytes start as a WAV, MP3, FLAC, Ogg or AIFF file does.
bool may_be_song(std::string_view bytes);

/// For a binary file of no known kind.
[[noreturn]] void refuse_unknown_kind(const std::string& name, const WantedFile& wanted);

}  // namespace whorl
