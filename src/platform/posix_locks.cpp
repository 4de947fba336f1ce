// How programs that share a folder keep out of each other's way.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "platform/platform.h"

namespace whorl {

namespace fs = std::filesystem;

FileHandle lock_folder(const fs::path& folder) {
  FileHandle handle = open_file(folder, FileUse::kRead);
  for (int tries = 0; handle && tries < 100; ++tries) {
    if (flock(fileno(handle.get()), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    usleep(10'000);
  }
  return handle;
}

FileHandle mark_in_use(const fs::path& path) {
  FileHandle handle = open_file(path, FileUse::kRead);
  if (handle) flock(fileno(handle.get()), LOCK_SH);
  return handle;
}

void remove_if_abandoned(const fs::path& path) {
  const int file = open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return;
  if (flock(file, LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
  close(file);
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

}  // namespace whorl
