#include "render/gl_passes.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "platform/browser.h"

namespace whorl {
namespace {

/// Larger meshes are smoothed in squares of this side, so that their samples do not take gigabytes, or most of what a
/// phone has.
int largest_square() { return in_browser() ? 1024 : 2048; }

void set_camera(const gl::Program& program, const Camera& camera) {
  program.set("u_eye", camera.eye).set("u_right", camera.right()).set("u_up", camera.up());
}

constexpr GLbitfield kColourAndDepth = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT;

}  // namespace

SolidPass::Samples::Samples(Size pixels) : size(pixels) {
  const int count = std::min(gl::integer(GL_MAX_SAMPLES), 4);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  const auto attach = [&](GLuint renderbuffer, gl::Format format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, format.stored, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
  };
  attach(colour, gl::kHalves, GL_COLOR_ATTACHMENT0);
  attach(depth, gl::kDepths, GL_DEPTH_ATTACHMENT);
  gl::check("making room for smooth edges");
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw gl::Failure("OpenGL cannot draw meshes with smooth edges at this size");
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
    const gl::Program& program =
        materials_.use(gl::define("INK", frame.ink()), "solids/" + std::string(part.material.name) + ".glsl");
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
  const auto [left, bottom, size] = frame.visible;
  const Size square{std::min(size.width, largest_square()), std::min(size.height, largest_square())};
  if (!samples_ || samples_->size != square) samples_.emplace(square);
  const gl::Target& still = gl::ensure(still_, size, gl::kHalves, true);
  // WebGL 2 resolves samples only to the same place in another framebuffer.
  const gl::Target& resolved = square == size ? still : gl::ensure(resolved_, square, gl::kHalves, true);
  for (int y = 0; y < size.height; y += square.height) {
    for (int x = 0; x < size.width; x += square.width) {
      glBindFramebuffer(GL_FRAMEBUFFER, samples_->framebuffer);
      glClearColor(0, 0, 0, 0);
      glClear(kColourAndDepth);
      draw_meshes(frame, samples_->framebuffer,
                  {frame.viewport.x - left - x, frame.viewport.y - bottom - y, frame.viewport.size});
      gl::blit(samples_->framebuffer, {0, 0, square}, resolved.framebuffer(), 0, 0, kColourAndDepth);
      const Size part{std::min(size.width - x, square.width), std::min(size.height - y, square.height)};
      if (square != size) gl::blit(resolved.framebuffer(), {0, 0, part}, still.framebuffer(), x, y, kColourAndDepth);
    }
  }
}

void SolidPass::draw_behind(const GlFrame& frame, MeshEdges edges) {
  const std::vector<Solid>& meshes = frame.view.solids.meshes;
  std::erase_if(uploads_,
                [&](const Upload& old) { return std::ranges::find(meshes, old.mesh, &Solid::mesh) == meshes.end(); });
  if (edges == MeshEdges::kRough) return draw_meshes(frame, frame.target.framebuffer(), frame.viewport);
  if (edges == MeshEdges::kSmooth) take_still(frame);
  gl::blit(still_.value().framebuffer(), {0, 0, frame.visible.size}, frame.target.framebuffer(), frame.visible.x,
           frame.visible.y, kColourAndDepth);
}

void SolidPass::draw_in_front(const GlFrame& frame) {
  const Glass& glass = frame.view.solids.glass.value();
  const glm::mat4 placement = glass.placement.between_ticks(frame.blend);
  const glm::vec3 centre(placement[3]);
  const gl::Target& behind = gl::ensure(behind_glass_, frame.visible.size, gl::kHalves);
  gl::blit(frame.target.framebuffer(), frame.visible, behind.framebuffer(), 0, 0);
  const glm::vec2 rows(frame.viewport.size.height, frame.viewport.y - frame.visible.y);

  const gl::Program& program = glass_.use(gl::define("INK", frame.ink()));
  frame.prepare(program);
  set_camera(program, frame.camera);
  program.set("u_behind", behind.colour())
      .set("u_behind_rows", rows / static_cast<float>(frame.visible.size.height))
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
