#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "core/function_ref.h"

struct SDL_Window;

// What SDL 2 leaves to each desktop.
namespace whorl {

/// The scale that the desktop expects a window to apply itself. It is 1 where SDL's units are points and not pixels.
double scale_left_to_windows();

/// Whether the window gets its icon from the executable, as on Windows.
bool icon_is_in_program();

bool has_mac_keyboard();

/// On Windows, asking for events does not return while the user holds the title bar or a border. `frame` is then called
/// about 60 times a second from within that call, and must not throw. It is kept until the window is destroyed.
void keep_running_while_held(SDL_Window* window, std::function<void()> frame);

/// Brings a new window, with its frame, clear of the screen's edges and the taskbar, where the desktop does not.
void keep_on_screen(SDL_Window* window);

/// Call it after SDL_SetWindowTitle.
void mend_title(SDL_Window* window, const std::string& title);

/// Call it after SDL_EnableScreenSaver.
void resume_screen_saver(SDL_Window* window);

/// Gives a hidden window to another program's, as a screen saver's host asks. False if there is no such window.
bool put_inside(SDL_Window* window, std::uint64_t parent);
/// Call once a frame, to keep it as large as that one. False once that has gone.
bool fill_parent(SDL_Window* window, std::uint64_t parent);

/// Hands over the mono samples that the computer has played since the last call. False if its loudspeaker has gone.
using ReadLoopback = std::function<bool(FunctionRef<void(std::span<const float> mono, int rate)>)>;
/// Only Windows needs this; elsewhere SDL lists what the computer plays among the microphones. It throws
/// std::runtime_error.
bool has_loopback();
ReadLoopback open_loopback();

/// Shows an absolute folder in the desktop's file manager. False if there is none.
bool show_in_file_manager(const std::filesystem::path& folder);

}  // namespace whorl
