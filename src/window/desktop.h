#pragma once

#include <SDL_video.h>

#include <filesystem>
#include <optional>

#include "core/image.h"
#include "live/messages.h"

// What the window takes from the desktop, and asks of it.
namespace whorl {

/// The factor by which the panels are enlarged. Where the window's units are not pixels, as on Windows and Wayland,
/// the desktop has applied its scale already, and this is 1. WHORL_SCALE overrides it.
float display_scale();
/// That, or more in a window so large that the panels would look tiny, unless WHORL_SCALE is set.
float panel_scale(float of_display, Size window);

/// The remembered size, or if there is none or it cannot fit, the usual one at the desktop's scale.
Size size_to_open(std::optional<Size> remembered, Messages& messages);

/// Of the first display.
Size size_of_display();
/// A screen saver draws on one display, and these windows black out the others.
using BlankWindow = std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)>;
std::vector<BlankWindow> cover_other_displays(SDL_Window* window);

/// Holds the screen saver off while the window is full screen, or shows something that runs with no input.
void keep_screen_awake(SDL_Window* window, bool unattended);

/// Follows whether the window is maximised, and the size that it goes back to from that or from full screen.
class WindowPlacement {
 public:
  enum class State { kOrdinary, kMaximised, kFullScreen };

  explicit WindowPlacement(Size asked) : ordinary_(asked), earlier_(asked) {}

  void follow(SDL_Window* window);
  void note(Size size, State state);

  [[nodiscard]] Size size() const;
  [[nodiscard]] bool maximised() const { return maximised_; }
  /// Its size is not the one that the desktop first gave it.
  [[nodiscard]] bool resized() const { return first_ && size() != *first_; }

 private:
  Size ordinary_, earlier_;
  std::optional<Size> first_, when_maximised_, when_full_;
  bool maximised_ = false;
};

void copy_text(const std::string& text);
std::string copied_text();

/// Shows it in the desktop's file manager. Throws std::runtime_error if there is none.
void open_folder(const std::filesystem::path& folder);

struct WindowOptions;
/// Hosts a Window on the desktop, with threads, until the user quits. A bare launch remembers its settings. Throws
/// std::runtime_error if there is no display, or no OpenGL 3.3.
void run_window(WindowOptions options);

}  // namespace whorl
