#include "render/gl_passes.h"

namespace whorl {
namespace {

/// The scale and the offset that take a height in the picture, from 0 to 1, to the same in the strip.
glm::vec2 into(const Strip& strip) {
  return glm::vec2(strip.whole.height, -strip.first) / static_cast<float>(std::max(strip.rows, 1));
}

/// Uses the variant of a program that includes shaders/foreground.glsl, and binds the parts that there are.
const gl::Program& use_on(gl::Variants& variants, const Composition& composition, const FinishPass::Parts& parts,
                          std::string defines) {
  const auto& [trails, more_trails, soft, sharp] = parts;
  const Look& look = composition.look;
  defines += gl::define("TRAILS", trails.texture) + gl::define("MORE_TRAILS", more_trails.texture) +
             gl::define("SOFT", soft.texture) + gl::define("SHARP", sharp.texture) + gl::define("INK", look.ink()) +
             gl::define("TRAILS_SATURATE", look.trails_saturate());
  const gl::Program& program = variants.use(defines);
  if (trails.texture) program.set("u_trails", *trails.texture).set("u_trail_rows", into(trails.strip));
  if (more_trails.texture) program.set("u_more_trails", *more_trails.texture);
  if (soft.texture) program.set("u_soft", *soft.texture).set("u_soft_rows", into(soft.strip));
  if (sharp.texture) program.set("u_sharp", *sharp.texture).set("u_sharp_rows", into(sharp.strip));
  const auto& [first, second] = composition.foreground.trails;
  return program.set("u_trail_weights", glm::vec2(first.weight, second.weight)).set("u_exposure", look.exposure);
}

glm::vec2 texel_of(const gl::Target& target) { return 1.0f / glm::vec2(target.size().width, target.size().height); }

}  // namespace

void FinishPass::gather_glow(const Composition& composition, const Parts& parts) {
  const BloomPlan plan(composition);
  for (std::size_t i = 0; i < levels_.size(); ++i) gl::ensure(levels_[i], plan.sizes[i], gl::kHalves);
  use_on(gather_, composition, parts, gl::define("ONLY_FIRE", composition.foreground.soft_is_cloud))
      .set("u_taps", plan.taps)
      .set("u_texel", texel_of(*levels_[0]));
  levels_[0]->bind();
  gl::blend(gl::Blend::kReplace);
  {
    const gl::Scissor scissor({0, plan.gathered.first, plan.gathered.size()});
    triangle_.draw();
  }
  if (plan.spreads) spread_glow();
}

void FinishPass::spread_glow() {
  const gl::Program& blur = blur_.use();
  const auto blur_into = [&](const gl::Target& from, const gl::Target& to, float reach, float weight) {
    to.bind();
    blur.set("u_source", from.colour()).set("u_offset", texel_of(from) * reach).set("u_weight", weight);
    triangle_.draw();
  };
  for (std::size_t i = 1; i < levels_.size(); ++i) blur_into(*levels_[i - 1], *levels_[i], BloomPlan::kReachDown, 1);
  gl::blend(gl::Blend::kSum);
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    blur_into(*levels_[i], *levels_[i - 1], BloomPlan::kReachUp, BloomPlan::kWeights[i]);
  }
}

void FinishPass::draw(const Composition& composition, const Parts& parts, const gl::Target& picture, bool deep) {
  const Look& look = composition.look;
  const Strip& rows = composition.rows;
  const bool glows = BloomPlan::wanted(look, composition.frame);
  const gl::Program& program =
      use_on(finish_, composition, parts,
             gl::define("BLOOM", glows) + gl::define("TRUE_TONE", look.true_tone()) + gl::define("SHARP_FITS") +
                 gl::define("TRAILS_FIT", parts.trails.strip.whole == rows.whole));
  if (glows)
    program.set("u_bloom", levels_[0].value().colour()).set("u_bloom_strength", BloomPlan(composition).strength);
  program.set("u_picture", glm::vec3(rows.whole.width, rows.whole.height, rows.first))
      .set("u_background", composition.frame.background(look))
      .set("u_fade", composition.frame.fade)
      .set("u_levels", deep ? 65535.0f : 255.0f);
  gl::blend(gl::Blend::kReplace);
  picture.bind();
  triangle_.draw();
}

}  // namespace whorl
