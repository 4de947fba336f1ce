#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace whorl {

struct InstalledFont {
  std::string file;
  /// Which face of the file, as FreeType counts them.
  long index = 0;
};

/// The system's fonts in which to look for a character, best first. Only Linux filters them by the character.
std::vector<InstalledFont> fonts_that_may_have(char32_t character, bool bold);

/// The first face of each font file under these folders. Those whose names start with one of `preferred` come first,
/// in that order.
std::vector<InstalledFont> fonts_under(const std::vector<std::filesystem::path>& folders,
                                       const std::vector<std::string>& preferred);

}  // namespace whorl
