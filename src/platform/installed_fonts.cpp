#include "platform/installed_fonts.h"

#include <algorithm>

#include "core/text.h"

namespace whorl {

std::vector<InstalledFont> fonts_under(const std::vector<std::filesystem::path>& folders,
                                       const std::vector<std::string>& preferred) {
  std::vector<std::pair<std::ptrdiff_t, std::string>> ranked;
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end;
         at.increment(error)) {
      const std::string name = lower_case(at->path().filename().string());
      // macOS's LastResort has a box for every character, and its emoji have empty outlines.
      if (name.starts_with("lastresort") || name.starts_with("apple color")) continue;
      if (!name.ends_with(".ttf") && !name.ends_with(".otf") && !name.ends_with(".ttc")) continue;
      const auto rank =
          std::ranges::find_if(preferred, [&](const std::string& start) { return name.starts_with(start); });
      ranked.emplace_back(rank - preferred.begin(), at->path().string());
    }
  }
  std::ranges::sort(ranked);
  std::vector<InstalledFont> fonts;
  fonts.reserve(ranked.size());
  for (const auto& font : ranked) fonts.push_back({font.second});
  return fonts;
}

}  // namespace whorl
