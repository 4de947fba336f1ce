#include "formats/platform.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <sstream>
#include <system_error>

#include "core/text.h"

extern "C" char** environ;

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// When the first interrupt came, in milliseconds, or 0.
std::atomic<std::int64_t> interrupted_at = 0;

void on_interrupt(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = 1 + std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  // `timeout` and GNU parallel signal twice in quick succession, which is one request.
  if (interrupted_at == 0) interrupted_at = now;
  if (now - interrupted_at < 1000) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::optional<fs::path> folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || !fs::path(value).is_absolute()) return std::nullopt;
  return value;
}

fs::path home_folder() {
  if (const auto home = folder_in("HOME")) return *home;
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_dir : ".";
}

fs::path config_home() { return folder_in("XDG_CONFIG_HOME").value_or(home_folder() / ".config"); }

[[noreturn]] void fail_to_start(const fs::path& program, int error) {
  throw std::system_error(error, std::generic_category(), "cannot start " + program.string());
}

}  // namespace

fs::path pictures_folder() {
  if (const auto folder = folder_in("XDG_PICTURES_DIR")) return *folder;
  // The folder's name is in the user's language: xdg-user-dirs lists it as XDG_PICTURES_DIR="$HOME/Bilder".
  constexpr std::string_view kKey = "XDG_PICTURES_DIR=\"";
  constexpr std::string_view kHome = "$HOME/";
  std::ifstream listing(config_home() / "user-dirs.dirs");
  for (std::string line; std::getline(listing, line);) {
    std::string_view folder = trimmed(line);
    if (!folder.starts_with(kKey)) continue;
    folder.remove_prefix(kKey.size());
    folder = folder.substr(0, folder.rfind('"'));
    if (folder.starts_with(kHome)) return home_folder() / folder.substr(kHome.size());
    if (folder.starts_with('/')) return folder;
  }
  return home_folder() / "Pictures";
}

fs::path config_folder() { return config_home() / "whorl"; }

bool messages_reach_terminal() { return isatty(STDERR_FILENO) != 0; }

bool names_open_stream(const fs::path& path) {
  return path == "/dev/stdin" || path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
         path.parent_path() == "/proc/self/fd";
}

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

void catch_interrupts() {
  // No SA_RESTART: a read from a silent pipe should end too.
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // nohup asks for a hang-up to be ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A limit on file sizes then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

void stop_if_interrupted() {
  if (interrupted_at != 0) throw Interrupted();
}

std::optional<fs::path> find_program(const std::string& name) {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path program = fs::path(folder) / name;
    std::error_code ignored;
    if (!folder.empty() && fs::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

// Its output goes to a file, not a pipe, so that it never waits for us to read.
ChildProcess::ChildProcess(const fs::path& program, const std::vector<std::string>& arguments)
    : output_(std::tmpfile()) {
  // Otherwise its death would end this program too, at the next write.
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) fail_to_start(program, errno);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  if (output_) {
    posix_spawn_file_actions_adddup2(&files, fileno(output_.get()), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output_.get()), STDERR_FILENO);
  }
  // In a process group of its own, Ctrl+C reaches us alone, and we decide what becomes of its work.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> words = {const_cast<char*>(program.c_str())};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  pid_t id = 0;
  const int error = posix_spawn(&id, program.c_str(), &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    fail_to_start(program, error);
  }
  id_ = id;
  input_ = ends[1];
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill();
  close(input_);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool ChildProcess::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(input_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

ChildProcess::Exit ChildProcess::wait() {
  close(input_);
  // Its id stays ours until it is reaped, so kill() cannot reach a stranger.
  siginfo_t end{};
  while (waitid(P_PID, id_, &end, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
  }
  waitpid(id_.exchange(0), nullptr, 0);

  const bool exited = end.si_code == CLD_EXITED;
  Exit exit{.success = exited && end.si_status == 0,
            .how = exited ? fmt::format("exit status {}", end.si_status)
                          : fmt::format("signal {}, {}", end.si_status, strsignal(end.si_status))};
  if (output_) {
    exit.output.resize(1000);
    std::rewind(output_.get());
    exit.output.resize(std::fread(exit.output.data(), 1, exit.output.size(), output_.get()));
  }
  return exit;
}

void ChildProcess::kill() {
  // The whole group, in case the program is a script that wraps the real one.
  if (const int id = id_; id != 0) ::kill(-id, SIGKILL);
}

}  // namespace whorl
