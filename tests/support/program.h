#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <string>
#include <thread>
#include <vector>

#include "core/image.h"
#include "support/temp_folder.h"

namespace whorl {

struct Outcome {
  /// 128 plus the signal, if one ended it.
  int status = 0;
  std::string out, err;
  long peak_kibibytes = 0;
};

/// A program started with no shell in a folder. It is killed if the test ends first.
class RunningProgram {
 public:
  RunningProgram(const std::vector<std::string>& words, const std::filesystem::path& folder) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    const std::string out = logs_ / "out", err = logs_ / "err";
    id_ = fork();
    if (id_ != 0) return;
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(creat(out.c_str(), 0600), STDOUT_FILENO);
    dup2(creat(err.c_str(), 0600), STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
    _exit(127);
  }
  RunningProgram(const RunningProgram&) = delete;
  RunningProgram& operator=(const RunningProgram&) = delete;
  ~RunningProgram() {
    if (id_ <= 0) return;
    send(SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  void send(int signal) const { kill(id_, signal); }

  /// Its standard error so far.
  [[nodiscard]] std::string err() const { return logs_.read("err"); }

  [[nodiscard]] bool has_ended() const {
    siginfo_t end{};
    return waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0;
  }

  Outcome wait() {
    int status = 0;
    rusage usage{};
    wait4(id_, &status, 0, &usage);
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), logs_.read("out"), logs_.read("err"),
            usage.ru_maxrss};
  }

 private:
  TempFolder logs_;
  pid_t id_ = 0;
};

inline Outcome run_program(const std::vector<std::string>& words, const std::filesystem::path& folder = ".") {
  return RunningProgram(words, folder).wait();
}

/// Polls for up to two minutes.
template <typename Condition>
bool eventually(const Condition& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!holds() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return holds();
}

/// Every frame of a film, as ffmpeg decodes it.
inline std::vector<Image> decoded_film(const std::filesystem::path& film, Size size) {
  std::vector<std::string> words = {"ffmpeg", "-v", "error"};
  // ffmpeg's own VP9 decoder ignores alpha.
  if (film.extension() == ".webm") words.insert(words.end(), {"-c:v", "libvpx-vp9"});
  words.insert(words.end(), {"-i", "file:" + film.string(), "-sws_flags", "accurate_rnd+full_chroma_int", "-vsync",
                             "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
  const std::string bytes = run_program(words).out;
  std::vector<Image> frames;
  Image frame(size);
  for (std::size_t at = 0; at + frame.rgba.size() <= bytes.size(); at += frame.rgba.size()) {
    bytes.copy(reinterpret_cast<char*>(frame.rgba.data()), frame.rgba.size(), at);
    frames.push_back(frame);
  }
  return frames;
}

}  // namespace whorl
