#include "render/gl_passes.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <stdexcept>

namespace whorl {
namespace {

/// A larger picture is drawn in tiles, so that its samples do not take gigabytes.
constexpr int kLargestTile = 2048;

void set_camera(const gl::Program& program, const Camera& camera) {
  program.set("u_eye", camera.eye).set("u_right", camera.right()).set("u_up", camera.up());
}

void copy_colour_and_depth(GLuint from, gl::Rect source, GLuint to, int x, int y) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  const auto [width, height] = source.size;
  glBlitFramebuffer(source.x, source.y, source.x + width, source.y + height, x, y, x + width, y + height,
                    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

SolidPass::Samples::Samples(Size tile) : size(tile) {
  GLint for_colour = 1, for_depth = 1;
  glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &for_colour);
  glGetIntegerv(GL_MAX_DEPTH_TEXTURE_SAMPLES, &for_depth);
  const GLint count = std::min({for_colour, for_depth, 4});
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  const auto attach = [&](GLuint texture, GLenum format, GLenum attachment) {
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, count, format, size.width, size.height, GL_TRUE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D_MULTISAMPLE, texture, 0);
  };
  attach(colour, GL_RGBA16F, GL_COLOR_ATTACHMENT0);
  attach(depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("OpenGL cannot draw meshes with smooth edges at this size");
  }
}

const SolidPass::Upload& SolidPass::upload(const std::shared_ptr<const Mesh>& mesh) {
  const auto known = std::ranges::find(uploads_, mesh, &Upload::mesh);
  if (known != uploads_.end()) return *known;

  const Upload& added = uploads_.emplace_back(Upload{.mesh = mesh});
  const auto fill = [](GLenum target, GLuint buffer, const auto& items) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(items[0])), items.data(), GL_STATIC_DRAW);
  };
  const auto attribute = [](GLuint index, GLint floats, std::size_t offset) {
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    glVertexAttribPointer(index, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<const void*>(offset));
  };
  glBindVertexArray(added.layout);
  fill(GL_ARRAY_BUFFER, added.vertices, mesh->vertices);
  fill(GL_ELEMENT_ARRAY_BUFFER, added.indices, mesh->indices);
  attribute(0, 3, offsetof(Vertex, position));
  attribute(1, 3, offsetof(Vertex, normal));
  attribute(2, 4, offsetof(Vertex, paint));
  attribute(3, 3, offsetof(Vertex, glow));
  return added;
}

void SolidPass::draw_meshes(const GlFrame& frame, GLuint framebuffer, gl::Rect viewport) {
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LESS);
  glEnable(GL_CULL_FACE);
  for (const Solid& part : frame.view.solids.meshes) {
    const glm::mat4 placement = part.placement.between_ticks(frame.blend);
    const gl::Program& program = materials_.use(gl::define("INK", frame.ink()),
                                                "#include \"solids/" + std::string(part.material.name) + ".glsl\"\n");
    frame.prepare(program);
    set_camera(program, frame.camera);
    program.set("u_placement", placement).set("u_constants", part.material.constants);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(viewport.x, viewport.y, viewport.size.width, viewport.size.height);
    gl::blend(part.material.translucent ? gl::Blend::kOver : gl::Blend::kReplace);
    glDepthMask(part.material.translucent ? GL_FALSE : GL_TRUE);
    // A mirror image winds the other way.
    glFrontFace(glm::determinant(placement) < 0 ? GL_CW : GL_CCW);
    glBindVertexArray(upload(part.mesh).layout);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(part.mesh->indices.size()), GL_UNSIGNED_INT, nullptr);
  }
  glDepthMask(GL_TRUE);
  glFrontFace(GL_CCW);
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
}

void SolidPass::take_still(const GlFrame& frame) {
  const Size size = frame.viewport.size;
  const Size largest{std::min(size.width, kLargestTile), std::min(size.height, kLargestTile)};
  if (!samples_ || samples_->size != largest) samples_.emplace(largest);
  const gl::Target& still = gl::ensure(still_, size, GL_RGBA16F, true);
  glClearColor(0, 0, 0, 0);
  for (int y = 0; y < size.height; y += kLargestTile) {
    for (int x = 0; x < size.width; x += kLargestTile) {
      const Size tile{std::min(size.width - x, kLargestTile), std::min(size.height - y, kLargestTile)};
      glBindFramebuffer(GL_FRAMEBUFFER, samples_->framebuffer);
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      draw_meshes(frame, samples_->framebuffer, {-x, -y, size});
      copy_colour_and_depth(samples_->framebuffer, {0, 0, tile}, still.framebuffer(), x, y);
    }
  }
}

void SolidPass::draw_behind(const GlFrame& frame, MeshEdges edges) {
  const std::vector<Solid>& meshes = frame.view.solids.meshes;
  std::erase_if(uploads_,
                [&](const Upload& old) { return std::ranges::find(meshes, old.mesh, &Solid::mesh) == meshes.end(); });
  if (edges == MeshEdges::kRough) return draw_meshes(frame, frame.target.framebuffer(), frame.viewport);
  if (edges == MeshEdges::kSmooth) take_still(frame);
  copy_colour_and_depth(still_.value().framebuffer(), {0, 0, frame.viewport.size}, frame.target.framebuffer(),
                        frame.viewport.x, frame.viewport.y);
}

void SolidPass::draw_in_front(const GlFrame& frame) {
  const Glass& glass = frame.view.solids.glass.value();
  const glm::mat4 placement = glass.placement.between_ticks(frame.blend);
  const glm::vec3 centre(placement[3]);
  const gl::Target& behind = gl::ensure(behind_glass_, frame.viewport.size, GL_RGBA16F);
  gl::blit(frame.target.framebuffer(), frame.viewport, behind.framebuffer(), {0, 0, behind.size()});

  const gl::Program& program = glass_.use(gl::define("INK", frame.ink()));
  frame.prepare(program);
  set_camera(program, frame.camera);
  program.set("u_behind", behind.colour(), 2)
      .set("u_centre", centre)
      .set("u_axis", glm::vec3(placement[1]))
      .set("u_ball", glm::vec3(glass.inner_radius, glass.outer_radius, glass.foot));
  gl::blend(gl::Blend::kReplace);
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_FALSE);
  glBindVertexArray(empty_);
  constexpr int kSides = 24;  // As in glass.vert.
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 2 * (kSides + 1));
  glDisable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
}

}  // namespace whorl
