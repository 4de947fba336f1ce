#include "render/gl_passes.h"

namespace whorl {
namespace {

/// Uses the variant of a program that includes shaders/foreground.glsl, and binds the parts that there are.
const gl::Program& use_on(gl::Variants& variants, const Foreground& foreground, const FinishPass::Textures& textures,
                          const Look& look, std::string defines) {
  const auto& [trails, more_trails, soft, sharp] = textures;
  defines += gl::define("TRAILS", trails) + gl::define("MORE_TRAILS", more_trails) + gl::define("SOFT", soft) +
             gl::define("SHARP", sharp) + gl::define("INK", look.ink()) +
             gl::define("TRAILS_SATURATE", look.trails_saturate());
  const gl::Program& program = variants.use(defines);
  if (trails) program.set("u_trails", *trails, 0);
  if (more_trails) program.set("u_more_trails", *more_trails, 1);
  if (soft) program.set("u_soft", *soft, 2);
  if (sharp) program.set("u_sharp", *sharp, 3);
  return program.set("u_trail_weights", glm::vec2(foreground.trails[0].weight, foreground.trails[1].weight))
      .set("u_exposure", look.exposure);
}

glm::vec2 texel_of(const gl::Target& target) { return 1.0f / glm::vec2(target.size().width, target.size().height); }

}  // namespace

const gl::Texture& FinishPass::bloom(const Foreground& foreground, const Textures& textures, const Look& look,
                                     const BloomPlan& plan) {
  for (std::size_t i = 0; i < levels_.size(); ++i) gl::ensure(levels_[i], plan.sizes[i], GL_RGBA16F);
  gl::blend(gl::Blend::kReplace);
  levels_[0]->bind();
  use_on(gather_, foreground, textures, look,
         "#define TAPS " + std::to_string(plan.taps) + "\n" + gl::define("ONLY_FIRE", foreground.soft_is_cloud))
      .set("u_texel", texel_of(*levels_[0]));
  triangle_.draw();

  const gl::Program& blur = blur_.use("");
  const auto blur_into = [&](const gl::Target& from, const gl::Target& to, float reach, float weight) {
    to.bind();
    blur.set("u_source", from.colour(), 0).set("u_offset", texel_of(from) * reach).set("u_weight", weight);
    triangle_.draw();
  };
  for (std::size_t i = 1; i < levels_.size(); ++i) blur_into(*levels_[i - 1], *levels_[i], BloomPlan::kReachDown, 1);
  gl::blend(gl::Blend::kSum);
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    blur_into(*levels_[i], *levels_[i - 1], BloomPlan::kReachUp, BloomPlan::kWeights[i]);
  }
  return levels_[0]->colour();
}

void FinishPass::draw(const Foreground& foreground, const Textures& textures, const Look& look, const Frame& frame,
                      const gl::Target& picture, bool deep) {
  const BloomPlan plan(foreground, look, picture.size());
  const gl::Texture* glow = BloomPlan::wanted(look, frame) ? &bloom(foreground, textures, look, plan) : nullptr;
  const bool trails_fit = textures.trails && textures.trails->size() == picture.size();
  const gl::Program& program = use_on(finish_, foreground, textures, look,
                                      gl::define("BLOOM", glow) + gl::define("TRUE_TONE", look.true_tone()) +
                                          gl::define("SHARP_FITS") + gl::define("TRAILS_FIT", trails_fit));
  if (glow) program.set("u_bloom", *glow, 4).set("u_bloom_strength", plan.strength);
  program.set("u_background", frame.background(look))
      .set("u_fade", frame.fade)
      .set("u_levels", deep ? 65535.0f : 255.0f);
  gl::blend(gl::Blend::kReplace);
  picture.bind();
  triangle_.draw();
}

}  // namespace whorl
