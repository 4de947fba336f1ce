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

/// Made and deleted by a pair of functions like glGenBuffers and glDeleteBuffers.
template <auto& kGenerate, auto& kDelete>
class Object {
 public:
  Object() { kGenerate(1, &name_); }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object() { kDelete(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

inline void generate_program(GLsizei /*one*/, GLuint* name) { *name = glCreateProgram(); }
inline void delete_program(GLsizei /*one*/, const GLuint* name) { glDeleteProgram(*name); }

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using TextureName = Object<glGenTextures, glDeleteTextures>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

/// Filtered linearly and clamped at its edges.
class Texture {
 public:
  /// `format` is a sized colour format, GL_BGRA or GL_DEPTH_COMPONENT32F. Throws std::runtime_error if memory runs out.
  Texture(Size size, GLenum format, const float* rgba = nullptr);
  /// With GL_SRGB8_ALPHA8 as the format, shaders read linear light, and it is filtered as such.
  explicit Texture(const Image& image, bool mipmapped = false, GLenum format = GL_RGBA8);

  /// For a mipmapped texture. Without the blend, which is slow in software, the nearest level is read.
  const Texture& blend_levels(bool blend) const;
  /// Uploads a BGRA image of the texture's size.
  void fill(const Image& bgra) const;
  /// Uploads depths, from rows of `row_length` floats.
  void fill_depths(const float* depths, int row_length) const;
  void bind(int unit) const;
  [[nodiscard]] GLuint name() const { return object_; }
  [[nodiscard]] Size size() const { return size_; }

 private:
  TextureName object_;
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
  Framebuffer framebuffer_;
};

/// Makes the target anew unless it has this size.
Target& ensure(std::optional<Target>& target, Size size, GLenum format, bool with_depth = false);

/// Copies colour between framebuffers, stretching it smoothly. 0 is the window. A source of negative height is turned
/// over.
void blit(GLuint from, Rect source, GLuint to, Rect destination);

class Program {
 public:
  /// Names are relative to shaders/. Shaders leave out their #version, and may #include "another.glsl". `preamble`
  /// goes before both, for #defines; `epilogue` follows the fragment shader.
  Program(std::string_view vertex, std::string_view fragment, std::string_view preamble = "",
          std::string_view epilogue = "");

  const Program& use() const;
  /// The program must be in use.
  template <typename T>
  const Program& set(const char* name, const T& value) const {
    upload(glGetUniformLocation(object_, name), value);
    return *this;
  }
  const Program& set(const char* name, const Texture& texture, int unit) const;

 private:
  static void upload(GLint at, int value) { glUniform1i(at, value); }
  static void upload(GLint at, float value) { glUniform1f(at, value); }
  static void upload(GLint at, glm::vec2 value) { glUniform2fv(at, 1, &value[0]); }
  static void upload(GLint at, glm::vec3 value) { glUniform3fv(at, 1, &value[0]); }
  static void upload(GLint at, glm::vec4 value) { glUniform4fv(at, 1, &value[0]); }
  static void upload(GLint at, const glm::mat4& value) { glUniformMatrix4fv(at, 1, GL_FALSE, &value[0][0]); }

  Object<generate_program, delete_program> object_;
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

/// For premultiplied colour. Light leaves coverage as it is; kSum adds that up too. kMultiply dims all four.
enum class Blend { kReplace, kOver, kLight, kSum, kMultiply };
void blend(Blend how);

/// Draws what "full_screen.vert" makes: a triangle over the whole viewport, with v_uv from 0 to 1.
class FullScreenTriangle {
 public:
  void draw() const;

 private:
  VertexArray empty_;
};

}  // namespace whorl::gl
