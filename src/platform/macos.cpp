#include "platform/child_process.h"
#include "platform/desktop.h"
#include "platform/installed_fonts.h"
#include "platform/platform.h"

namespace whorl {

// macOS has no setting for either.
void keep_freed_memory() {}
void widen_pipe(int /*end*/) {}

std::filesystem::path fonts_folder() { return "/System/Library/Fonts"; }

std::vector<InstalledFont> fonts_that_may_have(char32_t /*character*/, bool /*bold*/) {
  static const std::vector<InstalledFont> fonts = fonts_under(
      {fonts_folder(), "/Library/Fonts", home_folder() / "Library/Fonts"}, {"pingfang", "hiragino", "arial unicode"});
  return fonts;
}

std::string_view how_to_install_ffmpeg() {
  return "Install a full build, with `brew install ffmpeg` or from ffmpeg.org";
}

bool icon_is_in_program() { return false; }

bool has_mac_keyboard() { return true; }

// NOLINTNEXTLINE(performance-unnecessary-value-param): Windows keeps it.
void keep_running_while_held(SDL_Window* /*window*/, std::function<void()> /*frame*/) {}

void keep_on_screen(SDL_Window* /*window*/) {}

double scale_left_to_windows() { return 1; }

void mend_title(SDL_Window* /*window*/, const std::string& /*title*/) {}

void resume_screen_saver(SDL_Window* /*window*/) {}

bool put_inside(SDL_Window* /*window*/, std::uint64_t /*parent*/) { return false; }
bool fill_parent(SDL_Window* /*window*/, std::uint64_t /*parent*/) { return false; }

bool has_loopback() { return false; }
ReadLoopback open_loopback() { return nullptr; }

bool show_in_file_manager(const std::filesystem::path& folder) {
  return ChildProcess("/usr/bin/open", {folder.string()}).wait().success;
}

}  // namespace whorl
