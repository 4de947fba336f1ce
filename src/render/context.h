#pragma once

#include <optional>

#include "core/image.h"

struct SDL_Window;

namespace whorl {

/// Starts SDL, so that displays can be asked about before a Context is made. Throws std::runtime_error if there is
/// none.
void connect_to_display();

/// SDL, a window and a current OpenGL 3.3 core context. At most one lives at a time.
class Context {
 public:
  /// With no size it is headless, and needs no display. Throws std::runtime_error that names what is missing.
  explicit Context(std::optional<Size> window_size = std::nullopt);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] SDL_Window* window() const { return window_; }
  [[nodiscard]] void* handle() const { return handle_; }
  /// Whether this thread's OpenGL is a software renderer.
  [[nodiscard]] static bool software();

 private:
  void open(std::optional<Size> window_size);
  void close();

  SDL_Window* window_ = nullptr;
  void* handle_ = nullptr;
};

/// A second context, for another thread to draw in. The main thread makes and destroys it.
class BackgroundContext {
 public:
  explicit BackgroundContext(const Context& main);
  BackgroundContext(const BackgroundContext&) = delete;
  BackgroundContext& operator=(const BackgroundContext&) = delete;
  ~BackgroundContext();

  /// While one lives, this thread draws in the context.
  class Current {
   public:
    explicit Current(const BackgroundContext& context);
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

   private:
    SDL_Window* window_;
  };

 private:
  SDL_Window* window_ = nullptr;
  void* handle_ = nullptr;
};

}  // namespace whorl
