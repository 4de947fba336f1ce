#include "window/desktop.h"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "platform/browser.h"
#include "platform/desktop.h"
#include "platform/platform.h"
#include "render/context.h"

namespace whorl {
namespace {

constexpr Size kUsualWindow{1280, 720};

SDL_Rect all_displays() {
  SDL_Rect all{};
  for (int index = 0; index < SDL_GetNumVideoDisplays(); ++index) {
    SDL_Rect display{};
    SDL_GetDisplayBounds(index, &display);
    SDL_UnionRect(&all, &display, &all);
  }
  return all;
}

std::optional<double> chosen_scale() {
  const char* text = SDL_getenv("WHORL_SCALE");
  const auto own = parse_number(text ? text : "");
  return own && *own >= 0.5 && *own <= 4 ? own : std::nullopt;
}

}  // namespace

float display_scale() {
  const std::optional<double> own = chosen_scale();
  return static_cast<float>(own ? *own : scale_left_to_windows());
}

float panel_scale(float of_display, Size window) {
  // A window holds at most about this much of the layout. It grows in quarters, since each step remakes the fonts.
  constexpr int kLongSide = 1600, kShortSide = 900;
  const int quarters = std::min(4 * std::max(window.width, window.height) / kLongSide,
                                4 * std::min(window.width, window.height) / kShortSide);
  return quarters <= 4 || chosen_scale() ? of_display : std::max(of_display, static_cast<float>(quarters) / 4);
}

Size size_to_open(std::optional<Size> remembered, Messages& messages) {
  connect_to_display();
  if (remembered) {
    const SDL_Rect all = all_displays();
    if (remembered->width <= all.w && remembered->height <= all.h) return *remembered;
    messages.say(fmt::format("The remembered window of {} × {} does not fit this display, so it is set aside for now.",
                             remembered->width, remembered->height));
  }
  SDL_Rect room{};
  if (SDL_GetDisplayUsableBounds(0, &room) != 0) return kUsualWindow;
  const auto side = [scale = display_scale()](int usual, int most) {
    return std::min(static_cast<int>(static_cast<float>(usual) * scale), most);
  };
  return {side(kUsualWindow.width, room.w), side(kUsualWindow.height, room.h)};
}

Size size_of_display() {
  connect_to_display();
  SDL_Rect bounds{};
  return SDL_GetDisplayBounds(0, &bounds) == 0 ? Size{bounds.w, bounds.h} : kUsualWindow;
}

std::vector<BlankWindow> cover_other_displays(SDL_Window* window) {
  std::vector<BlankWindow> blanks;
  // Or SDL would make an OpenGL context for each.
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  for (int index = 0; index < SDL_GetNumVideoDisplays(); ++index) {
    SDL_Rect display{};
    if (index == SDL_GetWindowDisplayIndex(window) || SDL_GetDisplayBounds(index, &display) != 0) continue;
    SDL_Window* blank = SDL_CreateWindow("Whorl", display.x, display.y, display.w, display.h,
                                         SDL_WINDOW_BORDERLESS | SDL_WINDOW_ALWAYS_ON_TOP | SDL_WINDOW_SKIP_TASKBAR);
    if (blank == nullptr) continue;
    blanks.emplace_back(blank, SDL_DestroyWindow);
    if (SDL_Surface* surface = SDL_GetWindowSurface(blank); surface && SDL_FillRect(surface, nullptr, 0) == 0)
      SDL_UpdateWindowSurface(blank);
  }
  return blanks;
}

void keep_screen_awake(SDL_Window* window, bool unattended) {
  const Uint32 flags = SDL_GetWindowFlags(window);
  const bool watched = (unattended || (flags & SDL_WINDOW_FULLSCREEN)) && !(flags & SDL_WINDOW_MINIMIZED);
  if (watched) {
    SDL_DisableScreenSaver();
  } else if (!SDL_IsScreenSaverEnabled()) {
    SDL_EnableScreenSaver();
    resume_screen_saver(window);
  }
}

void WindowPlacement::follow(SDL_Window* window) {
  const Uint32 flags = SDL_GetWindowFlags(window);
  if (flags & SDL_WINDOW_MINIMIZED) return;
  Size size;
  SDL_GetWindowSize(window, &size.width, &size.height);
  const State in_window = flags & SDL_WINDOW_MAXIMIZED ? State::kMaximised : State::kOrdinary;
  note(size, flags & SDL_WINDOW_FULLSCREEN ? State::kFullScreen : in_window);
}

void WindowPlacement::note(Size size, State state) {
  if (state == State::kFullScreen) {
    when_full_ = size;
  } else if (state == State::kMaximised) {
    when_maximised_ = size;
    maximised_ = true;
  } else {
    if (size != ordinary_) earlier_ = std::exchange(ordinary_, size);
    when_maximised_ = when_full_ = std::nullopt;
    maximised_ = false;
  }
  if (!first_) first_ = ordinary_;
}

// A window manager may send the new size before the new state, so a maximised size may have been noted as ordinary.
Size WindowPlacement::size() const {
  return ordinary_ == when_maximised_ || ordinary_ == when_full_ ? earlier_ : ordinary_;
}

void copy_text(const std::string& text) {
  SDL_SetClipboardText(text.c_str());
  copy_in_browser(text);
}

std::string copied_text() { return std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get(); }

void open_folder(const std::filesystem::path& folder) {
  if (!show_in_file_manager(absolute_path(folder)))
    throw std::runtime_error("This desktop has no way to open a folder. The file is in " + folder.string());
}

}  // namespace whorl
