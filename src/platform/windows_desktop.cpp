#include <algorithm>

#include "platform/desktop.h"
#include "platform/win32.h"

#include <SDL_syswm.h>
#include <shellapi.h>

namespace whorl {

bool icon_is_in_program() { return true; }

double scale_left_to_windows() { return 1; }

void keep_on_screen(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  if (!SDL_GetWindowWMInfo(window, &system)) return;
  HWND handle = system.info.win.window;
  MONITORINFO monitor{.cbSize = sizeof monitor};
  RECT frame{};
  if (!GetMonitorInfoW(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST), &monitor) || !GetWindowRect(handle, &frame))
    return;
  const RECT room = monitor.rcWork;
  const LONG width = std::min(frame.right - frame.left, room.right - room.left);
  const LONG height = std::min(frame.bottom - frame.top, room.bottom - room.top);
  SetWindowPos(handle, nullptr, (room.left + room.right - width) / 2, (room.top + room.bottom - height) / 2, width,
               height, SWP_NOZORDER | SWP_NOACTIVATE);
}

// SDL does it all.
void mend_title(SDL_Window* /*window*/, const std::string& /*title*/) {}

void resume_screen_saver(SDL_Window* /*window*/) {}

bool show_in_file_manager(const std::filesystem::path& folder) {
  // With the closing backslash, the name cannot be taken for a program's.
  const std::filesystem::path name = folder / "";
  return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", name.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > 32;
}

}  // namespace whorl
