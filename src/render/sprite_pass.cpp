#include "render/sprite_pass.h"

#include <algorithm>

#include "render/curves.h"

namespace whorl {
namespace {

std::string defines_of(Deposit deposit) {
  return gl::define("STAINS", deposit.kind == Deposit::Kind::kStains) +
         gl::define("COVERS", deposit.kind == Deposit::Kind::kCovers);
}

void prepare_to_deposit(const GlFrame& frame, const gl::Program& program, Deposit deposit) {
  frame.prepare(program);
  program.set("u_gain", deposit.gain).set("u_exposure", frame.look.exposure);
  gl::blend(deposit.blend);
}

}  // namespace

const gl::Texture& SpritePass::texture_of(const std::shared_ptr<const Image>& image, GLenum format) {
  const auto found = std::ranges::find(uploads_, image, &Upload::image);
  if (found != uploads_.end()) return found->texture;
  // One that is held here alone will never be asked for again.
  std::erase_if(uploads_, [](const Upload& upload) { return upload.image.use_count() == 1; });
  return uploads_.emplace_back(Upload{image, gl::Texture(*image, true, format)}).texture;
}

void SpritePass::draw(const GlFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                      Deposit deposit) {
  const std::string defines = defines_of(deposit) + gl::define("ONE_COLOUR", style.colour.has_value()) +
                              gl::define("OWN_COLOURS", style.own_colours);
  const bool ribbon = style.shape == "ribbon";
  const gl::Program& program =
      ribbon                         ? ribbons_.use(defines)
      : style.shape == kCapsuleShape ? capsules_.use(defines)
      : style.shape == "line"        ? lines_.use(defines)
                              : sprites_.use(defines, "#include \"sprites/" + std::string(style.shape) + ".glsl\"\n");
  prepare_to_deposit(frame, program, deposit);
  program.set("u_colour", style.colour.value_or(glm::vec3(1))).set("u_constants", style.constants);
  // A user's picture holds colours. The other shapes' textures hold slopes and distances.
  const GLenum format = style.shape == "image" || style.shape == "figure" ? GL_SRGB8_ALPHA8 : GL_RGBA8;
  if (style.texture) program.set("u_texture", texture_of(style.texture, format).blend_levels(frame.quality.finest), 2);
  if (style.second_texture) program.set("u_second_texture", texture_of(style.second_texture, GL_RGBA8), 3);
  if (deposit.tests_depth) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_FALSE);
  }
  stream_.draw(program, sprites);
  glDisable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
}

bool SpritePass::draw_strokes(const GlFrame& frame, std::span<const Stroke> strokes, Deposit deposit, glm::vec2 fade) {
  const gl::Program& program = lines_.use(gl::define("STROKES") + defines_of(deposit));
  prepare_to_deposit(frame, program, deposit);
  return stream_.draw(program.set("u_width", frame.view.stroke_width).set("u_fade", fade), strokes);
}

bool SpritePass::wipe(const GlFrame& frame) {
  const gl::Program& program = wipes_.use("");
  frame.prepare(program);
  gl::blend(gl::Blend::kMultiply);
  return stream_.draw(program.set("u_side", frame.view.wipe_side), std::span(frame.view.wipes));
}

void SpritePass::draw_sheet(const GlFrame& frame) {
  const Sheet& sheet = frame.view.sheet;
  const gl::Texture texture(sheet.image);
  const gl::Program& program = sheet_.use("");
  frame.prepare(program);
  program.set("u_texture", texture, 2)
      .set("u_corner", sheet.corner)
      .set("u_across", sheet.across)
      .set("u_down", sheet.down)
      .set("u_gain", frame.ink() ? 1.0f : 1 / frame.look.exposure);
  gl::blend(gl::Blend::kOver);
  glBindVertexArray(empty_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace whorl
