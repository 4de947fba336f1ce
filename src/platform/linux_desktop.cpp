#include "platform/desktop.h"

#include <algorithm>

#include "core/text.h"
#include "platform/child_process.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <X11/extensions/scrnsaver.h>

namespace whorl {
namespace {

/// The resource Xft.dpi, in which an X11 desktop publishes its scale, with 96 for none.
double x11_dots_per_inch() {
  std::optional<double> dots_per_inch;
  // Xlib reads the resources only as it connects, so a new connection is what sees a change.
  if (Display* display = XOpenDisplay(nullptr)) {
    if (const char* text = XGetDefault(display, "Xft", "dpi")) dots_per_inch = parse_number(text);
    XCloseDisplay(display);
  }
  return dots_per_inch.value_or(96);
}

/// The display is null on Wayland.
std::pair<Display*, Window> x11_window(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_X11) return {};
  return {system.info.x11.display, system.info.x11.window};
}

}  // namespace

bool icon_is_in_program() { return false; }

bool has_mac_keyboard() { return false; }

// NOLINTNEXTLINE(performance-unnecessary-value-param): Windows keeps it.
void keep_running_while_held(SDL_Window* /*window*/, std::function<void()> /*frame*/) {}

void keep_on_screen(SDL_Window* /*window*/) {}

double scale_left_to_windows() {
  if (SDL_GetCurrentVideoDriver() != std::string_view("x11")) return 1;
  // A Wayland desktop that wants its X11 windows to scale themselves says so in Xft.dpi. Otherwise it enlarges them,
  // and GDK_SCALE would count twice.
  const char* text = SDL_getenv("WAYLAND_DISPLAY") ? nullptr : SDL_getenv("GDK_SCALE");
  const double gdk = parse_number(text ? text : "").value_or(1);
  return std::clamp(std::max(x11_dots_per_inch() / 96, gdk <= 4 ? gdk : 1), 1.0, 4.0);
}

// On X11, SDL 2.26 garbles a title that is not ASCII.
void mend_title(SDL_Window* window, const std::string& title) {
  const auto [display, own] = x11_window(window);
  if (display == nullptr) return;
  for (const char* property : {"WM_NAME", "_NET_WM_NAME"}) {
    XChangeProperty(display, own, XInternAtom(display, property, False), XInternAtom(display, "UTF8_STRING", False), 8,
                    PropModeReplace, reinterpret_cast<const unsigned char*>(title.data()),
                    static_cast<int>(title.size()));
  }
  XFlush(display);
}

// Where no screen saver answers on D-Bus, SDL suspends the X server's own, and never resumes it.
void resume_screen_saver(SDL_Window* window) {
  const auto [display, own] = x11_window(window);
  if (display == nullptr) return;
  int first_event = 0, first_error = 0;
  if (XScreenSaverQueryExtension(display, &first_event, &first_error)) XScreenSaverSuspend(display, False);
}

bool put_inside(SDL_Window* window, std::uint64_t parent) {
  const auto [display, own] = x11_window(window);
  if (display == nullptr) return false;
  // The host may destroy its window at any moment, and Xlib ends the program on any error.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  if (!fill_parent(window, parent)) return false;
  XReparentWindow(display, own, parent, 0, 0);
  XMapWindow(display, own);
  return true;
}

bool fill_parent(SDL_Window* window, std::uint64_t parent) {
  const auto [display, own] = x11_window(window);
  XWindowAttributes outer{}, inner{};
  if (!XGetWindowAttributes(display, parent, &outer) || !XGetWindowAttributes(display, own, &inner)) return false;
  if (outer.width != inner.width || outer.height != inner.height)
    XResizeWindow(display, own, outer.width, outer.height);
  return true;
}

bool has_loopback() { return false; }
ReadLoopback open_loopback() { return nullptr; }

// SDL runs xdg-open, and does not notice if it is missing.
bool show_in_file_manager(const std::filesystem::path& folder) {
  return find_program("xdg-open") && SDL_OpenURL(folder.c_str()) == 0;
}

}  // namespace whorl
