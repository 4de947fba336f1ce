#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "test_paths.h"

// What scripts/keep-release has kept of each release. If a test of it fails, change the program and leave the files be.
namespace whorl {

inline std::filesystem::path releases_folder() { return WHORL_SOURCE_DIR "/tests/releases"; }

/// Like "da3a0c9/takes/silk.toml": the files of every release that have this extension and are in this subfolder.
inline std::vector<std::string> released_files(const std::string& subfolder, const std::string& extension) {
  std::vector<std::string> names;
  for (const auto& release : std::filesystem::directory_iterator(releases_folder())) {
    if (!std::filesystem::is_directory(release.path() / subfolder)) continue;
    for (const auto& file : std::filesystem::directory_iterator(release.path() / subfolder)) {
      if (file.path().extension() == extension)
        names.push_back(file.path().lexically_relative(releases_folder()).generic_string());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

inline std::vector<std::string> split_at(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// The cells of each line of a released .tsv file.
inline std::vector<std::vector<std::string>> released_rows(const std::string& name) {
  std::vector<std::vector<std::string>> rows;
  std::ifstream file(releases_folder() / name);
  for (std::string line; std::getline(file, line);) rows.push_back(split_at('\t', line));
  return rows;
}

/// Whether the changelog has this name or command, in backquotes, as the whole first cell of a row of its breaks.
inline bool is_announced_break(const std::string& name) {
  std::ostringstream changelog;
  changelog << std::ifstream(WHORL_SOURCE_DIR "/CHANGELOG.md").rdbuf();
  return changelog.str().find("\n| `" + name + "` |") != std::string::npos;
}

/// Names a test after its file.
inline const auto kFileAsTestName = [](const auto& test) {
  std::string name = std::filesystem::path(test.param).replace_extension().string();
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return letter == '/' || letter == '-'; }, '_');
  return name;
};

}  // namespace whorl
