#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/platform.h"

namespace whorl {

/// A stem in a folder that no file has, with any extension, and that no other process gets while this lives. A film and
/// its take share one. The claim is a hidden file, which only one process can create.
class ReservedName {
 public:
  /// STEM, or else STEM-2 and so on. Makes the folder, and throws std::runtime_error if it cannot write there.
  ReservedName(const std::filesystem::path& folder, const std::string& stem);
  ReservedName(const ReservedName&) = delete;
  ReservedName& operator=(const ReservedName&) = delete;
  ~ReservedName();

  /// `extension` has its dot.
  [[nodiscard]] std::filesystem::path path(std::string_view extension) const;
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// False once the folder has been deleted or renamed, even if it has been made again.
  [[nodiscard]] bool held() const;

 private:
  [[nodiscard]] std::filesystem::path claim() const { return folder_ / (".whorl-" + stem_ + ".reserved"); }

  std::filesystem::path folder_;
  std::string stem_;
  /// Written in the claim, to tell it from another's of the same name.
  std::string signature_;
  FileHandle mark_;
};

}  // namespace whorl
