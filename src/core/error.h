#pragma once

#include <stdexcept>
#include <string>

namespace whorl {

/// Something that the user gave is wrong. The command line prints it and exits with 2; the window shows it and carries
/// on. Failures that are not the user's (a full disk, no OpenGL) are plain std::runtime_error, and exit with 1.
class InputError : public std::runtime_error {
 public:
  /// `place` is like "scene.toml, line 4" or "--set", and may be empty.
  InputError(const std::string& place, const std::string& cause)
      : std::runtime_error(place.empty() ? cause : place + ": " + cause) {}

  /// The same error, with an outer place in front of its message.
  [[nodiscard]] InputError at(const std::string& place) const { return {place, what()}; }
};

/// The cause, for a user. The standard library's errors, such as std::bad_alloc, are reworded.
std::string in_plain_words(const std::exception& error);

}  // namespace whorl
