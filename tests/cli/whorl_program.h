#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "support/program.h"
#include "test_paths.h"

namespace whorl {

/// Runs the real program in an empty folder.
class WhorlProgram : public testing::Test {
 protected:
  /// The words of `line`, which has no quoting, after those of `launcher`.
  static std::vector<std::string> words_of(const std::string& line, std::vector<std::string> launcher = {}) {
    // scripts/test-windows names a script that runs whorl.exe.
    const char* other = std::getenv("WHORL_PROGRAM");
    launcher.emplace_back(other != nullptr ? other : WHORL_BINARY);
    std::istringstream words(line);
    for (std::string word; words >> word;) launcher.push_back(word);
    return launcher;
  }

  Outcome whorl(const std::string& line, const std::vector<std::string>& launcher = {}) {
    return run_program(words_of(line, launcher), folder_.path());
  }

  /// Runs lines of bash, with this build of the program on the PATH, until one fails.
  Outcome run_as_typed(const std::string& script) {
    const std::string path = std::filesystem::path(WHORL_BINARY).parent_path().string() + ":" + std::getenv("PATH");
    return run_program({"env", "PATH=" + path, "bash", "-exo", "pipefail", "-c", script}, folder_.path());
  }

  /// What it printed, having succeeded.
  std::string output_of(const std::string& line) {
    const Outcome outcome = whorl(line);
    EXPECT_EQ(outcome.status, 0) << line << ": " << outcome.err;
    return outcome.out;
  }

  void expect_refusal(const std::string& line, const std::string& cause) {
    const Outcome outcome = whorl(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_EQ(outcome.out, "") << line;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << line;
  }

  TempFolder folder_;
};

/// The number after "key": in JSON, or nan for anything else.
inline double json_number(const std::string& json, const std::string& key) {
  const std::size_t at = json.find('"' + key + "\":");
  if (at == std::string::npos) return NAN;
  char* end = nullptr;
  const char* start = json.c_str() + at + key.size() + 3;
  const double number = std::strtod(start, &end);
  return end == start ? NAN : number;
}

inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace whorl
