#include "render/gl.h"

#include <SDL_video.h>
#include <fmt/format.h>

#include <array>
#include <glm/common.hpp>
#include <stdexcept>

#include "core/resources.h"

namespace whorl::gl {
namespace {

void allocate(GLuint texture, Size size, GLenum format, GLenum type, const void* pixels) {
  glBindTexture(GL_TEXTURE_2D, texture);
  if (format == GL_BGRA) {
    // The driver chooses the byte order. Mesa follows GL_BGRA only if the internal format is unsized.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
  } else {
    const GLenum channels = format == GL_DEPTH_COMPONENT32F ? GL_DEPTH_COMPONENT : GL_RGBA;
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.width, size.height, 0, channels, type, pixels);
  }
  if (glGetError() == GL_OUT_OF_MEMORY) {
    throw std::runtime_error(fmt::format("OpenGL has no memory left for a {}x{} picture", size.width, size.height));
  }
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

std::string include_line(std::string_view name) { return fmt::format("#include \"{}\"\n", name); }

std::string with_includes(std::string source) {
  constexpr std::string_view kInclude = "#include \"";
  for (std::size_t at = source.find(kInclude); at != std::string::npos; at = source.find(kInclude, at)) {
    const std::size_t first = at + kInclude.size();
    const std::size_t end = source.find('"', first);
    source.replace(at, end + 1 - at, resource("shaders/" + source.substr(first, end - first)));
  }
  return source;
}

void attach(GLuint program, GLenum stage, std::string_view name, std::string_view preamble, std::string_view epilogue) {
  const std::string source =
      with_includes(fmt::format("#version 330 core\n{}\n{}{}", preamble, include_line(name), epilogue));
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives on until the program is deleted.
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(fmt::format("the driver rejects the shader {} {}: {}", name, epilogue, log.data()));
  }
}

}  // namespace

Texture::Texture(Size size, GLenum format, const float* rgba) : size_(size) {
  allocate(object_, size, format, GL_FLOAT, rgba);
}

Texture::Texture(const Image& image, bool mipmapped, GLenum format) : size_(image.size) {
  allocate(object_, size_, format, GL_UNSIGNED_BYTE, image.rgba.data());
  if (!mipmapped) return;
  glGenerateMipmap(GL_TEXTURE_2D);
  blend_levels(true);
}

const Texture& Texture::blend_levels(bool blend) const {
  glBindTexture(GL_TEXTURE_2D, object_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, blend ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
  return *this;
}

void Texture::fill(const Image& bgra) const {
  glBindTexture(GL_TEXTURE_2D, object_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_BGRA, GL_UNSIGNED_BYTE, bgra.rgba.data());
}

void Texture::fill_depths(const float* depths, int row_length) const {
  glBindTexture(GL_TEXTURE_2D, object_);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::bind(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, object_);
  // No shader reads this unit, so making a texture never disturbs one that is bound.
  glActiveTexture(GL_TEXTURE15);
}

Target::Target(Size size, GLenum format, bool with_depth) : colour_(size, format) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.name(), 0);
  if (with_depth) {
    depth_.emplace(size, GL_DEPTH_COMPONENT32F);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_->name(), 0);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error(fmt::format("OpenGL cannot draw into a {}x{} picture", size.width, size.height));
  }
  clear();
}

void Target::bind(Rect viewport) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(viewport.x, viewport.y, viewport.size.width, viewport.size.height);
}

void Target::clear() const {
  bind();
  glDepthMask(GL_TRUE);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | (depth_ ? GL_DEPTH_BUFFER_BIT : 0));
}

Target& ensure(std::optional<Target>& target, Size size, GLenum format, bool with_depth) {
  if (!target || target->size() != size) target.emplace(size, format, with_depth);
  return *target;
}

void blit(GLuint from, Rect source, GLuint to, Rect destination) {
  const bool stretches = Size{source.size.width, std::abs(source.size.height)} != destination.size;
  if (to == 0 && !stretches) {
    // Mesa's software renderer takes 40 times as long over a copy that it has to clip itself.
    glm::ivec2 window;
    SDL_GL_GetDrawableSize(SDL_GL_GetCurrentWindow(), &window.x, &window.y);
    const glm::ivec2 corner(destination.x, destination.y), low = glm::max(corner, 0);
    const glm::ivec2 sides =
        glm::min(corner + glm::ivec2(destination.size.width, destination.size.height), window) - low;
    if (sides.x <= 0 || sides.y <= 0) return;
    const int upward = source.size.height < 0 ? -1 : 1;
    source = {source.x + low.x - corner.x, source.y + upward * (low.y - corner.y), {sides.x, upward * sides.y}};
    destination = {low.x, low.y, {sides.x, sides.y}};
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(source.x, source.y, source.x + source.size.width, source.y + source.size.height, destination.x,
                    destination.y, destination.x + destination.size.width, destination.y + destination.size.height,
                    GL_COLOR_BUFFER_BIT, stretches ? GL_LINEAR : GL_NEAREST);
}

void blend(Blend how) {
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  switch (how) {
    case Blend::kReplace: glDisable(GL_BLEND); break;
    case Blend::kOver: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::kLight: glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE); break;
    case Blend::kSum: glBlendFunc(GL_ONE, GL_ONE); break;
    case Blend::kMultiply: glBlendFunc(GL_ZERO, GL_SRC_COLOR); break;
  }
}

void FullScreenTriangle::draw() const {
  glBindVertexArray(empty_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view preamble,
                 std::string_view epilogue) {
  attach(object_, GL_VERTEX_SHADER, vertex, preamble, "");
  attach(object_, GL_FRAGMENT_SHADER, fragment, preamble, epilogue);
  glLinkProgram(object_);
  GLint linked = 0;
  glGetProgramiv(object_, GL_LINK_STATUS, &linked);
  if (!linked) {
    std::array<char, 2048> log{};
    glGetProgramInfoLog(object_, log.size(), nullptr, log.data());
    throw std::runtime_error(fmt::format("the driver cannot link {} and {}: {}", vertex, fragment, log.data()));
  }
}

const Program& Program::use() const {
  glUseProgram(object_);
  return *this;
}

const Program& Program::set(const char* name, const Texture& texture, int unit) const {
  texture.bind(unit);
  return set(name, unit);
}

const Program& Variants::use(const std::string& preamble, const std::string& epilogue) {
  return programs_.try_emplace(preamble + epilogue, vertex_, fragment_, preamble, epilogue).first->second.use();
}

std::string define(std::string_view name, bool on) { return on ? fmt::format("#define {}\n", name) : ""; }

}  // namespace whorl::gl
