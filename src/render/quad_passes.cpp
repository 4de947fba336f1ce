// The passes that draw quads: marks, clouds and dye.
#include <algorithm>
#include <vector>

#include "render/curves.h"
#include "render/draw_limit.h"
#include "render/gl_passes.h"

namespace whorl {
namespace {

constexpr int kQuadsPerBatch = 256;
/// In texels of 16 bytes. shaders/marks.glsl has the width too.
constexpr Size kChunk{1024, 64};
constexpr std::size_t kTexelBytes = 16, kChunkBytes = kTexelBytes * kChunk.width * kChunk.height, kChunks = 4;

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

MarkStream::MarkStream() {
  std::vector<GLushort> corners;
  for (int quad = 0; quad < kQuadsPerBatch; ++quad) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) corners.push_back(static_cast<GLushort>(4 * quad + corner));
  }
  glBindVertexArray(quads_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners_);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(corners) * 2, corners.data(), GL_STATIC_DRAW);
}

const gl::Texture& MarkStream::upload(std::span<const std::byte> bytes) {
  while (chunks_.size() < kChunks) chunks_.emplace_back(kChunk, gl::kWords);
  const gl::Texture& chunk = chunks_[uploads_++ % kChunks];
  const auto texels = static_cast<int>(bytes.size() / kTexelBytes);
  const int rows = texels / kChunk.width, rest = texels % kChunk.width;
  if (rows > 0) chunk.fill(bytes.data(), {0, 0, {kChunk.width, rows}});
  if (rest > 0) chunk.fill(bytes.last(rest * kTexelBytes).data(), {0, rows, {rest, 1}});
  return chunk;
}

bool MarkStream::draw(const gl::Program& program, std::span<const std::byte> bytes, std::size_t mark_size) {
  glBindVertexArray(quads_);
  program.set("u_batch", kQuadsPerBatch);
  const auto draw_slice = [&](std::size_t first, std::size_t marks) {
    // With one mark more than is drawn, because a ribbon's quad reads the next mark too.
    const auto rest_of_run = bytes.subspan(first * mark_size);
    const auto chunk = rest_of_run.first(std::min((marks + 1) * mark_size, rest_of_run.size()));
    program.set("u_marks", upload(chunk)).set("u_last", static_cast<int>(chunk.size() / mark_size) - 1);
    const int count = static_cast<int>(marks);
    const int rest = count % kQuadsPerBatch;
    program.set("u_first", 0);
    glDrawElementsInstanced(GL_TRIANGLES, 6 * kQuadsPerBatch, GL_UNSIGNED_SHORT, nullptr, count / kQuadsPerBatch);
    program.set("u_first", count - rest);
    glDrawElements(GL_TRIANGLES, 6 * rest, GL_UNSIGNED_SHORT, nullptr);
  };
  return DrawLimit::in_slices(bytes.size() / mark_size, kChunkBytes / mark_size - 1, draw_slice);
}

const gl::Texture& ImageTextures::of(const std::shared_ptr<const Image>& image, gl::Format format, bool mipmapped) {
  const auto found = std::ranges::find(uploads_, image, &Upload::image);
  if (found != uploads_.end()) return found->texture;
  // Drop the textures of images that nothing else holds, since they cannot be asked for again.
  std::erase_if(uploads_, [](const Upload& upload) { return upload.image.use_count() == 1; });
  return uploads_.emplace_back(Upload{image, gl::Texture(*image, mipmapped, format)}).texture;
}

void SpritePass::draw(const GlFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                      Deposit deposit) {
  const std::string defines = defines_of(deposit) + gl::define("ONE_COLOUR", style.colour.has_value()) +
                              gl::define("OWN_COLOURS", style.own_colours);
  const bool ribbon = style.shape == "ribbon";
  const gl::Program& program = ribbon                         ? ribbons_.use(defines)
                               : style.shape == kCapsuleShape ? capsules_.use(defines)
                               : style.shape == "line"
                                   ? lines_.use(defines)
                                   : sprites_.use(defines, "sprites/" + std::string(style.shape) + ".glsl");
  prepare_to_deposit(frame, program, deposit);
  program.set("u_colour", style.colour.value_or(glm::vec3(1))).set("u_constants", style.constants);
  // A user's picture holds colours. The other shapes' textures hold slopes and distances.
  const gl::Format format = style.shape == "image" || style.shape == "figure" ? gl::kSrgbBytes : gl::kBytes;
  if (style.texture)
    program.set("u_texture", frame.images.of(style.texture, format).blend_levels(frame.quality.finest));
  if (style.second_texture) program.set("u_second_texture", frame.images.of(style.second_texture, gl::kBytes));
  if (deposit.tests_depth) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_FALSE);
  }
  frame.stream.draw(program, sprites);
  glDisable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
}

bool SpritePass::draw_strokes(const GlFrame& frame, std::span<const Stroke> strokes, Deposit deposit, glm::vec2 fade) {
  const gl::Program& program = lines_.use(gl::define("STROKES") + defines_of(deposit));
  prepare_to_deposit(frame, program, deposit);
  return frame.stream.draw(program.set("u_width", frame.view.stroke_width).set("u_fade", fade), strokes);
}

bool SpritePass::wipe(const GlFrame& frame) {
  const gl::Program& program = wipes_.use();
  frame.prepare(program);
  gl::blend(gl::Blend::kMultiply);
  return frame.stream.draw(program.set("u_side", frame.view.wipe_side), std::span(frame.view.wipes));
}

void SpritePass::draw_sheet(const GlFrame& frame) {
  const Sheet& sheet = frame.view.sheet;
  const gl::Texture& texture =
      gl::ensure(sheets_[frame.side()], sheet.image.size, gl::kBytes).fill(sheet.image.rgba.data());
  const gl::Program& program = sheet_.use();
  frame.prepare(program);
  program.set("u_texture", texture)
      .set("u_corner", sheet.corner)
      .set("u_across", sheet.across)
      .set("u_down", sheet.down)
      .set("u_gain", frame.ink() ? 1.0f : 1 / frame.look.exposure);
  gl::blend(gl::Blend::kOver);
  glBindVertexArray(empty_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void CloudPass::draw(const GlFrame& frame, const Layer& layer) {
  const std::string defines = gl::define("INK", frame.ink()) + gl::define("PERSPECTIVE", frame.camera.perspective);
  // A float texture, since some drivers filter bytes with only eight bits, and the lighting would show the steps.
  const gl::Texture& noise = frame.images.of(layer.style.texture, gl::kHalves).blend_levels(frame.quality.finest);
  const gl::Target& gathered = gl::ensure(gathered_, frame.target.size(), gl::kHalves);
  gathered.clear();
  const gl::Program& gather = gather_.use(defines);
  frame.prepare(gather);
  gather.set("u_constants", layer.style.constants)
      .set("u_texture", noise)
      .set("u_stage_units", frame.camera.stage.y / 2)
      .set("u_focus", glm::distance(frame.camera.eye, frame.camera.target));
  gathered.bind(frame.viewport);
  gl::blend(gl::Blend::kOver);
  frame.stream.draw(gather, std::span(layer.sprites));

  const auto [left, bottom, size] = frame.visible;
  const gl::Program& light = light_.use(defines);
  frame.prepare(light);
  light.set("u_constants", layer.style.constants)
      .set("u_gathered", gathered.colour())
      .set("u_visible", glm::vec4(left, bottom, left + size.width - 1, bottom + size.height - 1))
      .set("u_pixels_per_stage_unit", frame.pixels_per_stage_unit());
  triangle_.draw();
}

void DyePass::draw(const GlFrame& frame, const DyeSheet& dye) {
  const bool own_colours = !dye.colours.rgba.empty();
  const bool between_ticks = frame.blend < 1 && frame.quality.smooth_motion;
  // A fast display shows each tick several times.
  Upload& upload = uploads_[frame.side()];
  if (upload.edition != dye.edition || upload.cells.value().size() != dye.image.size) {
    const auto fill = [](std::optional<gl::Texture>& texture, const Image& image) {
      if (!image.rgba.empty()) gl::ensure(texture, image.size, gl::kBytes).fill(image.rgba.data());
    };
    fill(upload.cells, dye.image);
    fill(upload.colours, dye.colours);
    fill(upload.motion, dye.motion);
    upload.edition = dye.edition;
  }
  const gl::Program& program = programs_.use(gl::define("INK", frame.ink()) + gl::define("OWN_COLOURS", own_colours) +
                                             gl::define("BETWEEN_TICKS", between_ticks));
  frame.prepare(program);
  if (between_ticks) program.set("u_motion", upload.motion.value()).set("u_rewind", (1 - frame.blend) / 8 / dye.size);
  if (own_colours) program.set("u_colours", upload.colours.value());
  program.set("u_texture", upload.cells.value())
      .set("u_corner", glm::vec3(0))
      .set("u_across", glm::vec3(dye.size.x, 0, 0))
      .set("u_down", glm::vec3(0, dye.size.y, 0))
      .set("u_whiteness", frame.look.true_tone() ? 0.0f : 0.35f)
      .set("u_constants", dye.constants)
      .set("u_exposure", frame.look.exposure);
  gl::blend(gl::Blend::kReplace);
  glBindVertexArray(empty_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace whorl
