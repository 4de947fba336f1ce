#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// Keeps the files of an earlier sequence out of a new one with the same numbered name, since whatever reads the
/// pattern would play them as one film. They move to a folder beside it.
class OldFrames {
 public:
  /// Moves all of them. Throws if one cannot be moved.
  explicit OldFrames(const std::filesystem::path& pattern) : OldFrames(pattern, std::nullopt) {}

  /// The frames from `first` up to `end` of a film of `frames`, whose other parts are rendered by other runs.
  struct Part {
    std::int64_t first = 0, end = 0, frames = 0;
    /// What the take in each PNG of this film ends with.
    std::string mark;
  };
  /// Leaves the frames of the same film.
  OldFrames(const std::filesystem::path& pattern, const std::optional<Part>& part);

  /// Once the new sequence is whole: deletes the old frames that it has replaced, unless they are PNGs that Whorl did
  /// not make. Returns a sentence on where any others are.
  std::optional<std::string> finish();

 private:
  /// The pattern, and the same in their new folder.
  std::filesystem::path pattern_, moved_to_;
  std::vector<std::int64_t> numbers_;
};

}  // namespace whorl
