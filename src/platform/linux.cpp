#include <fcntl.h>
#include <malloc.h>

#include "platform/child_process.h"
#include "platform/platform.h"

namespace whorl {

void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

std::filesystem::path fonts_folder() { return "/usr/share/fonts"; }

void widen_pipe(int end) { fcntl(end, F_SETPIPE_SZ, 1 << 20); }

std::string_view how_to_install_ffmpeg() {
  return "Install a full build, with `sudo apt install ffmpeg` or from ffmpeg.org";
}

}  // namespace whorl
