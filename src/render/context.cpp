#include "render/context.h"

#include <SDL.h>
#include <fmt/format.h>

#include <mutex>
#include <stdexcept>
#include <string_view>

#include "platform/browser.h"
#include "render/gl.h"

namespace whorl {
namespace {

/// On X11, SDL swaps a global error handler whenever a context is made, made current or deleted.
std::mutex context_change;

bool shows_nothing(std::string_view driver) { return driver == "offscreen" || driver == "dummy" || driver == "evdev"; }

std::string renderer_name;
/// Null unless the driver has ARB_robustness.
decltype(+glGetError) reset_status = nullptr;

/// Without being asked, a driver says nothing of a reset, and the window just freezes. Some refuse the request.
SDL_GLContext make_context(SDL_Window* window) {
  for (const int on_reset : {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION}) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, on_reset);
    if (SDL_GLContext made = SDL_GL_CreateContext(window)) return made;
  }
  return nullptr;
}

bool start_video() {
  // By default SDL behaves as a game: it holds the screen saver off, and asks the compositor to stop.
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // On Windows, SDL's units are then points, and the pixels follow the scale of the monitor that the window is on.
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  return SDL_Init(SDL_INIT_VIDEO) == 0;
}

}  // namespace

void connect_to_display() {
  // With no display, SDL falls back to a driver that draws nowhere, and says nothing.
  if (start_video() && !shows_nothing(SDL_GetCurrentVideoDriver())) return;
  SDL_Quit();
  throw std::runtime_error(
      "there is no display to open a window on. `whorl render silk -o picture.png` draws without one");
}

Context::Context(std::optional<Size> window_size, unsigned flags) {
  window_size ? open(window_size, flags) : open_hidden(true);
}

Context::Context(AsAWindowWould /*tag*/) { open_hidden(false); }

void Context::open_hidden(bool headless_first) {
  for (const bool headless : {headless_first, !headless_first}) {
    // Surfaceless EGL needs no display.
    if (headless) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    try {
      return open(std::nullopt);
    } catch (const std::runtime_error&) {
      SDL_ResetHint(SDL_HINT_VIDEODRIVER);
      if (headless != headless_first) throw;
    }
  }
}

void Context::open(std::optional<Size> window_size, unsigned more_flags) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (window_size) connect_to_display();
  if (!start_video()) throw std::runtime_error(fmt::format("SDL cannot start: {}", SDL_GetError()));

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  if (in_browser()) {
    // WebGL 2, with alpha for a transparent page.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
  } else {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  const Size size = window_size.value_or(Size{16, 16});
  const Uint32 flags = window_size ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
  window_ = SDL_CreateWindow("Whorl", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                             SDL_WINDOW_OPENGL | flags | more_flags);
  if (window_ && start_opengl()) return;
  const std::string found(handle_ && +glGetString != nullptr ? gl::text(GL_VERSION) : SDL_GetError());
  close();
  throw std::runtime_error(fmt::format(
      "Whorl needs OpenGL 3.3, and this system's is older or missing ({}). Update the graphics driver, or install "
      "Mesa's software renderer (libgl1-mesa-dri and libegl1 on Debian, or Mesa's opengl32.dll beside whorl.exe)",
      found));
}

bool Context::start_opengl() {
  handle_ = make_context(window_);
  if (!handle_ || gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) < GLAD_MAKE_VERSION(3, 3))
    return false;
  gl::tolerate_errors(false);
  renderer_name = gl::text(GL_RENDERER);
  reset_status = SDL_GL_ExtensionSupported("GL_ARB_robustness")
                     ? reinterpret_cast<decltype(reset_status)>(SDL_GL_GetProcAddress("glGetGraphicsResetStatusARB"))
                     : nullptr;
  glActiveTexture(GL_TEXTURE15);
  return true;
}

void Context::renew() {
  // A browser gives the same context back, empty.
  if (in_browser()) return glActiveTexture(GL_TEXTURE15);
  const std::lock_guard lock(context_change);
  const int swap_interval = SDL_GL_GetSwapInterval();
  // A card may take a few seconds to come back.
  for (int tries = 0; tries < 50; ++tries, SDL_Delay(100)) {
    if (handle_) SDL_GL_DeleteContext(handle_);
    // The driver's functions stay as they were loaded, since other threads may be calling them.
    handle_ = make_context(window_);
    if (!handle_) continue;
    glActiveTexture(GL_TEXTURE15);
    SDL_GL_SetSwapInterval(swap_interval);
    return;
  }
  throw std::runtime_error("the graphics driver was reset, and has not come back");
}

void Context::close() {
  if (handle_) SDL_GL_DeleteContext(handle_);
  if (window_) SDL_DestroyWindow(window_);
  handle_ = nullptr;
  window_ = nullptr;
  SDL_Quit();
}

Context::~Context() { close(); }

BackgroundContext::BackgroundContext(const Context& main) {
  const std::lock_guard lock(context_change);
  window_ = SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  const int swap_interval = SDL_GL_GetSwapInterval();
  if (window_) handle_ = make_context(window_);
  const std::string error = SDL_GetError();
  SDL_GL_MakeCurrent(main.window(), main.handle());
  // With EGL, as on Wayland, SDL keeps one interval for all contexts, and a new context sets it to 0.
  SDL_GL_SetSwapInterval(swap_interval);
  if (handle_) return;
  if (window_) SDL_DestroyWindow(window_);
  throw std::runtime_error("OpenGL gives no second context to draw in: " + error);
}

BackgroundContext::~BackgroundContext() {
  const std::lock_guard lock(context_change);
  SDL_GL_DeleteContext(handle_);
  SDL_DestroyWindow(window_);
}

BackgroundContext::Current::Current(const BackgroundContext& context) : window_(context.window_) {
  const std::lock_guard lock(context_change);
  if (SDL_GL_MakeCurrent(window_, context.handle_) != 0) {
    throw std::runtime_error(fmt::format("OpenGL cannot draw on another thread: {}", SDL_GetError()));
  }
  glActiveTexture(GL_TEXTURE15);
}

BackgroundContext::Current::~Current() {
  const std::lock_guard lock(context_change);
  SDL_GL_MakeCurrent(window_, nullptr);
}

const std::string& Context::renderer() { return renderer_name; }

bool Context::is_lost(unsigned error) {
  constexpr GLenum kContextLost = 0x0507;  // From KHR_robustness.
  return error == kContextLost || browser_withholds_context() ||
         (reset_status != nullptr && reset_status() != GL_NO_ERROR);
}

bool Context::software() {
  // Firefox names a software renderer, but the native passes need more of it than WebGL has.
  if (in_browser()) return false;
  for (const std::string_view sign : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"}) {
    if (renderer_name.find(sign) != std::string::npos) return true;
  }
  return false;
}

}  // namespace whorl
