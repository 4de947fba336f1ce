#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

// What differs when Whorl is a web page. native_browser.cpp answers for every other system.
namespace whorl {

bool in_browser();

/// In a browser, a file that is saved here is downloaded.
inline constexpr const char* kDownloadsFolder = "/Downloads";

/// For a notice that a file was saved. A browser chooses the folder itself.
inline std::string shown_path(const std::filesystem::path& path) {
  return (in_browser() ? path.filename() : path).string();
}

/// The address that links begin with: the page's own, or else that of the page which scripts/web serves.
std::string site_address();

/// Opens the browser's own dialogue. `use` is called in a later frame with a copy of the file, unless none is chosen.
void pick_file(const std::vector<std::string>& extensions, std::function<void(const std::filesystem::path&)> use);

/// SDL's clipboard does not reach the browser's.
void copy_in_browser(const std::string& text);

/// Whether the browser has taken the WebGL context away, and not yet given it back.
bool browser_withholds_context();

}  // namespace whorl
