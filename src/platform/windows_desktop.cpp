#include <algorithm>
#include <utility>

#include "platform/desktop.h"
#include "platform/win32.h"

#include <SDL_syswm.h>
#include <shellapi.h>

// On a laptop with two graphics cards, NVIDIA's and AMD's drivers give the fast one to a program that exports these.
extern "C" {
// NOLINTBEGIN(readability-identifier-naming)
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
// NOLINTEND(readability-identifier-naming)
}

namespace whorl {
namespace {

WNDPROC sdl_procedure = nullptr;
std::function<void()> frame_while_held;

/// Null if SDL does not say.
HWND handle_of(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  return SDL_GetWindowWMInfo(window, &system) ? system.info.win.window : nullptr;
}

/// Windows answers these messages with a loop of its own, which still delivers timers (SDL issue 1059).
LRESULT CALLBACK run_frames_while_held(HWND window, UINT message, WPARAM word, LPARAM value) {
  constexpr UINT_PTR kTimer = 0x7768;
  static int depth = 0;
  if (message == WM_TIMER && word == kTimer) {
    if (depth > 0) frame_while_held();
    return 0;
  }
  const bool holds = message == WM_NCLBUTTONDOWN || message == WM_NCRBUTTONDOWN || message == WM_SYSCOMMAND ||
                     message == WM_CONTEXTMENU;
  if (holds && depth++ == 0) SetTimer(window, kTimer, 15, nullptr);
  const LRESULT result = CallWindowProcW(sdl_procedure, window, message, word, value);
  if (holds && --depth == 0) KillTimer(window, kTimer);
  return result;
}

}  // namespace

bool has_mac_keyboard() { return false; }

void keep_running_while_held(SDL_Window* window, std::function<void()> frame) {
  frame_while_held = std::move(frame);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows keeps the procedure as a number.
  sdl_procedure = reinterpret_cast<WNDPROC>(
      SetWindowLongPtrW(handle_of(window), GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(run_frames_while_held)));
}

bool icon_is_in_program() { return true; }

double scale_left_to_windows() { return 1; }

void keep_on_screen(SDL_Window* window) {
  HWND handle = handle_of(window);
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

// NOLINTBEGIN(performance-no-int-to-ptr): a command line gives the window as a number.
bool put_inside(SDL_Window* window, std::uint64_t parent) {
  HWND own = handle_of(window);
  if (!IsWindow(reinterpret_cast<HWND>(parent))) return false;
  SetWindowLongPtrW(own, GWL_STYLE, WS_CHILD | WS_CLIPCHILDREN | WS_CLIPSIBLINGS);
  SetParent(own, reinterpret_cast<HWND>(parent));
  fill_parent(window, parent);
  ShowWindow(own, SW_SHOWNOACTIVATE);
  return true;
}

bool fill_parent(SDL_Window* window, std::uint64_t parent) {
  HWND own = handle_of(window);
  RECT outer{}, inner{};
  if (!GetClientRect(reinterpret_cast<HWND>(parent), &outer) || !GetClientRect(own, &inner)) return false;
  if (!EqualRect(&outer, &inner))
    SetWindowPos(own, nullptr, 0, 0, outer.right, outer.bottom, SWP_NOZORDER | SWP_NOACTIVATE);
  return true;
}
// NOLINTEND(performance-no-int-to-ptr)

bool show_in_file_manager(const std::filesystem::path& folder) {
  // With the closing backslash, the name cannot be taken for a program's.
  const std::filesystem::path name = folder / "";
  return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", name.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > 32;
}

}  // namespace whorl
