#include "render/context.h"

#include <SDL.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <mutex>
#include <stdexcept>
#include <string_view>

namespace whorl {
namespace {

/// On X11, SDL swaps a global error handler whenever a context is made, made current or deleted.
std::mutex context_change;

bool shows_nothing(std::string_view driver) { return driver == "offscreen" || driver == "dummy" || driver == "evdev"; }

std::string_view gl_text(GLenum name) {
  const GLubyte* text = glGetString(name);
  return text ? reinterpret_cast<const char*>(text) : "";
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

Context::Context(std::optional<Size> window_size) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!window_size) {
    // Surfaceless EGL needs no display. Where SDL lacks it, a hidden window on the usual driver serves.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    try {
      open(std::nullopt);
      return;
    } catch (const std::runtime_error&) {
      close();
      SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    }
  }
  try {
    open(window_size);
  } catch (const std::runtime_error&) {
    close();
    throw;
  }
}

void Context::open(std::optional<Size> window_size) {
  if (window_size) connect_to_display();
  if (!start_video()) throw std::runtime_error(fmt::format("SDL cannot start: {}", SDL_GetError()));

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  const Size size = window_size.value_or(Size{16, 16});
  const Uint32 flags = window_size ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
  window_ = SDL_CreateWindow("Whorl", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                             SDL_WINDOW_OPENGL | flags);
  if (window_) handle_ = SDL_GL_CreateContext(window_);
  const int version = handle_ ? gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) : 0;
  if (version < GLAD_MAKE_VERSION(3, 3)) {
    throw std::runtime_error(fmt::format(
        "Whorl needs OpenGL 3.3, and this system's is older or missing ({}). Update the graphics driver, or install "
        "Mesa's software renderer (libgl1-mesa-dri and libegl1 on Debian, or Mesa's opengl32.dll beside whorl.exe)",
        version ? gl_text(GL_VERSION) : SDL_GetError()));
  }
  glActiveTexture(GL_TEXTURE15);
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
  if (window_) handle_ = SDL_GL_CreateContext(window_);
  const std::string error = SDL_GetError();
  SDL_GL_MakeCurrent(main.window(), main.handle());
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

bool Context::software() {
  const std::string_view renderer = gl_text(GL_RENDERER);
  for (const std::string_view sign : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"}) {
    if (renderer.find(sign) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace whorl
