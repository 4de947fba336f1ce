#pragma once

#include <optional>
#include <string>

#include "core/image.h"

struct SDL_Window;

namespace whorl {

/// Starts SDL, so that displays can be asked about before a Context is made. Throws std::runtime_error if there is
/// none.
void connect_to_display();

/// SDL, a window and a current OpenGL 3.3 core context. At most one lives at a time.
class Context {
 public:
  /// With no size it is headless, and needs no display. `flags` are added to those of SDL_CreateWindow. Throws
  /// std::runtime_error that names what is missing.
  explicit Context(std::optional<Size> window_size = std::nullopt, unsigned flags = 0);
  /// Hidden, on the driver that a window would get, which need not be the headless one. With no display it is headless.
  struct AsAWindowWould {};
  explicit Context(AsAWindowWould /*tag*/);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] SDL_Window* window() const { return window_; }
  [[nodiscard]] void* handle() const { return handle_; }
  /// Replaces a context that the driver has lost. No OpenGL object may be alive. Throws std::runtime_error if the
  /// driver gives no new one within a few seconds.
  void renew();

  /// The driver's name for what draws, and whether that is the processor.
  [[nodiscard]] static const std::string& renderer();
  [[nodiscard]] static bool software();
  /// Whether the driver has reset this thread's context. `error` is what glGetError has just returned.
  [[nodiscard]] static bool is_lost(unsigned error);

 private:
  /// On the usual driver, or the one that needs no display. If the first choice fails, the other serves.
  void open_hidden(bool headless_first);
  void open(std::optional<Size> window_size, unsigned more_flags = 0);
  /// False if there is no OpenGL 3.3.
  bool start_opengl();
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
