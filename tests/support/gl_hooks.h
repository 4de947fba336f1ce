#pragma once

#include <SDL.h>
#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "render/context.h"
#include "render/gl.h"

// Stand-ins for the driver's functions, to watch what is asked of it or to play a driver that is not here.
namespace whorl {

/// It replaces functions while it lives. Make it after the Context, which loads the driver's own.
class GlHooks {
 public:
  GlHooks() = default;
  GlHooks(const GlHooks&) = delete;
  GlHooks& operator=(const GlHooks&) = delete;
  ~GlHooks() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
  }

  /// stand_in(driver, arguments...) is called in place of the function. A function can have only one.
  template <auto& kFunction, typename StandIn>
  void replace(StandIn stand_in) {
    install<kFunction>(kFunction, stand_in);
  }
  /// see(arguments...) is called first.
  template <auto&... kFunctions, typename See>
  void watch(See see) {
    const auto stand_in = [see](auto driver, auto... arguments) {
      see(arguments...);
      return driver(arguments...);
    };
    (replace<kFunctions>(stand_in), ...);
  }
  /// around(draw) is called for each call that draws, and may leave it out.
  template <typename Around>
  void around_draws(Around around) {
    const auto stand_in = [around](auto driver, auto... arguments) { around([&] { driver(arguments...); }); };
    replace<glDrawArrays>(stand_in);
    replace<glDrawElements>(stand_in);
    replace<glDrawElementsInstanced>(stand_in);
  }
  /// Shaders are compiled with this text in place of that.
  void edit_shaders(const std::string& from, const std::string& to) {
    replace<glShaderSource>(
        [=](auto driver, GLuint shader, GLsizei count, const GLchar* const* texts, const GLint* sizes) {
          std::string source = texts[0];
          if (const std::size_t at = source.find(from); at != std::string::npos) source.replace(at, from.size(), to);
          const char* edited = source.c_str();
          driver(shader, count, &edited, sizes);
        });
  }

 private:
  template <auto& kFunction, typename Result, typename... Arguments, typename StandIn>
  void install(Result (*driver)(Arguments...), StandIn stand_in) {
    static std::function<Result(Arguments...)> current;
    current = [=](Arguments... arguments) { return stand_in(driver, arguments...); };
    kFunction = [](Arguments... arguments) { return current(arguments...); };
    undo_.push_back([driver] { kFunction = driver; });
  }

  std::vector<std::function<void()>> undo_;
};

/// The bits of a channel of the framebuffer that is being drawn in, if they are a float's. Otherwise 0.
inline int float_bits_of_target() {
  if (gl::integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0) return 0;
  GLint type = 0, bits = 0;
  glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                        GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
  glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE,
                                        &bits);
  return type == GL_FLOAT ? bits : 0;
}

/// While it lives, the window draws with OpenGL ES 3.0, which is WebGL 2 but for glGetBufferSubData. Mesa refuses there
/// whatever only the desktop's OpenGL has. MESA_GLES_VERSION_OVERRIDE=3.0 must have been set before the Context was
/// made.
class EsContext {
 public:
  explicit EsContext(const Context& context) : desktop_(context) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, 0);
    handle_ = SDL_GL_CreateContext(context.window());
    if (!gl::text(GL_VERSION).starts_with("OpenGL ES 3.0")) throw std::runtime_error("there is no OpenGL ES 3.0");
    glActiveTexture(GL_TEXTURE15);
    hooks_.replace<glGetBufferSubData>([](auto /*driver*/, GLenum target, GLintptr from, GLsizeiptr size, void* to) {
      std::memcpy(to, glMapBufferRange(target, from, size, GL_MAP_READ_BIT), size);
      glUnmapBuffer(target);
    });
  }
  EsContext(const EsContext&) = delete;
  EsContext& operator=(const EsContext&) = delete;
  ~EsContext() {
    SDL_GL_MakeCurrent(desktop_.window(), desktop_.handle());
    SDL_GL_DeleteContext(handle_);
  }

 private:
  const Context& desktop_;
  SDL_GLContext handle_ = nullptr;
  GlHooks hooks_;
};

}  // namespace whorl
