#pragma once

#include <glad/gl.h>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/image.h"

// Owners of OpenGL objects. A pass sets the state that it needs, and leaves the depth test off.
namespace whorl::gl {

enum class Kind { kBuffer, kTexture, kFramebuffer, kVertexArray, kProgram, kShader };
GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind kKind>
class Object {
 public:
  Object() : name_(create(kKind)) {}
  explicit Object(GLuint name) : name_(name) {}
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object() { destroy(kKind, name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_;
};

using Buffer = Object<Kind::kBuffer>;
using VertexArray = Object<Kind::kVertexArray>;

/// Filtered linearly and clamped at its edges.
class Texture {
 public:
  /// `format` is a sized colour format, or GL_DEPTH_COMPONENT24. Throws std::runtime_error if memory runs out.
  Texture(Size size, GLenum format, const float* rgba = nullptr);
  explicit Texture(const Image& image, bool mipmapped = false);

  void bind(int unit) const;
  [[nodiscard]] GLuint name() const { return object_; }
  [[nodiscard]] Size size() const { return size_; }

 private:
  Object<Kind::kTexture> object_;
  Size size_;
};

/// In pixels from the bottom left.
struct Rect {
  int x = 0, y = 0;
  Size size;
  friend bool operator==(Rect, Rect) = default;
};

/// A texture to draw into. It starts clear.
class Target {
 public:
  Target(Size size, GLenum format, bool with_depth = false);

  /// For drawing, with the viewport on all of it or on a part.
  void bind() const { bind({0, 0, size()}); }
  void bind(Rect viewport) const;
  /// Binds it too.
  void clear() const;

  [[nodiscard]] const Texture& colour() const { return colour_; }
  [[nodiscard]] const Texture& depth() const { return *depth_; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
  [[nodiscard]] Size size() const { return colour_.size(); }

 private:
  Texture colour_;
  std::optional<Texture> depth_;
  Object<Kind::kFramebuffer> framebuffer_;
};

/// Makes the target anew unless it has this size.
Target& ensure(std::optional<Target>& target, Size size, GLenum format, bool with_depth = false);

/// Copies colour between framebuffers, stretching it smoothly. 0 is the window.
void blit(GLuint from, Rect source, GLuint to, Rect destination);

class Program {
 public:
  /// Names are relative to shaders/. Shaders leave out their #version, and may #include "another.glsl". `preamble`
  /// goes before both, for #defines; `epilogue` follows the fragment shader.
  Program(std::string_view vertex, std::string_view fragment, std::string_view preamble = "",
          std::string_view epilogue = "");

  const Program& use() const;
  // The program must be in use.
  const Program& set(const char* name, int value) const;
  const Program& set(const char* name, float value) const;
  const Program& set(const char* name, glm::vec2 value) const;
  const Program& set(const char* name, glm::vec3 value) const;
  const Program& set(const char* name, glm::vec4 value) const;
  const Program& set(const char* name, const glm::mat4& value) const;
  const Program& set(const char* name, const Texture& texture, int unit) const;

 private:
  Object<Kind::kProgram> object_;
};

/// One pair of shaders, compiled for each set of #defines when that is first used.
class Variants {
 public:
  Variants(std::string_view vertex, std::string_view fragment) : vertex_(vertex), fragment_(fragment) {}
  const Program& use(const std::string& preamble, const std::string& epilogue = "");

 private:
  std::string_view vertex_, fragment_;
  std::map<std::string, Program> programs_;
};

/// "#define NAME\n" if `on`.
std::string define(std::string_view name, bool on = true);

/// For premultiplied colour. Light leaves coverage as it is; kSum adds that up too.
enum class Blend { kReplace, kOver, kLight, kSum };
void blend(Blend how);

/// Draws what "cover.vert" makes: a triangle over the whole viewport, with v_uv from 0 to 1.
class Cover {
 public:
  void draw() const;

 private:
  VertexArray empty_;
};

}  // namespace whorl::gl
