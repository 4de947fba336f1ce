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
  /// Moves those from this number on. Throws if one cannot be moved.
  OldFrames(const std::filesystem::path& pattern, std::int64_t first);

  /// Once the new sequence is whole: lets go of those that it has replaced, which are the numbers under `count`.
  /// Returns a sentence on where any others are.
  std::optional<std::string> finish(std::int64_t count);

 private:
  /// The pattern in their new folder.
  std::filesystem::path moved_to_;
  std::vector<std::int64_t> numbers_;
};

}  // namespace whorl
