#include "platform/child_process.h"
#include "platform/desktop.h"
#include "platform/platform.h"
#include "platform/posix.h"

namespace whorl {

// macOS has no setting for either.
void keep_freed_memory() {}
void widen_pipe(int /*end*/) {}

std::filesystem::path fonts_folder() { return "/System/Library/Fonts"; }

std::string_view how_to_install_ffmpeg() {
  return "Install a full build, with `brew install ffmpeg` or from ffmpeg.org";
}

bool icon_is_in_program() { return false; }

void keep_on_screen(SDL_Window* /*window*/) {}

double scale_left_to_windows() { return 1; }

void resume_screen_saver(SDL_Window* /*window*/) {}

bool show_in_file_manager(const std::filesystem::path& folder) {
  return ChildProcess("/usr/bin/open", {folder.string()}).wait().success;
}

}  // namespace whorl
