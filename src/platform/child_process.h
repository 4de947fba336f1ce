#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whorl {

/// Searches the PATH. On Windows it looks for NAME.exe, and first beside this program.
std::optional<std::filesystem::path> find_program(const std::string& name);
/// A sentence, with no full stop, on how to install ffmpeg on this system.
std::string_view how_to_install_ffmpeg();

/// A program that is fed through its standard input. It is started with no shell, and never outlives this object.
class ChildProcess {
 public:
  struct Exit {
    bool success = false;
    /// Like "exit status 1".
    std::string how;
    /// The start of what it printed.
    std::string output;
  };

  ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if it has stopped reading.
  bool write(std::string_view bytes) const;
  /// Ends its input and waits for it. Call it once.
  Exit wait();
  /// Any thread may call this, to release another from write or wait.
  void kill();

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

/// POSIX only. Enlarges a pipe's buffer where the system allows, which saves context switches.
void widen_pipe(int end);

}  // namespace whorl
