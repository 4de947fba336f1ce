#include "capture/doctor.h"

#include <gmock/gmock.h>

#include "capture/picture.h"
#include "core/resources.h"
#include "render/driver_checks.h"
#include "scene/scene_file.h"
#include "support/gl_hooks.h"
#include "support/run.h"

namespace whorl {
namespace {

Image built_in_picture(const std::string& mode, Renderer::Passes passes) {
  const Take take = parse_take(resource("assets/doctor/" + mode + ".toml"), mode);
  PictureJob job(take, take.last().ticks.value(), {.size = {640, 360}, .passes = passes});
  while (job.advance()) continue;
  return job.image();
}

TEST(LongDoctor, TellsABrokenShaderOfEachModeFromASoundOne) {
  struct Fault {
    std::string mode, from, to;
  };
  const std::vector<Fault> faults = {{"silk", "(ends.x - ends.y)", "(ends.x - 0.8 * ends.y)"},
                                     {"smoke", "-sin(u_constants.x)", "sin(u_constants.x)"},
                                     {"swirl", "light.rgb * u_exposure)", "light.bgr * u_exposure)"},
                                     {"globe", "0.075 * rim * rim * rim", "0.0"},
                                     {"surface", "u_pixels_per_unit / to.w", "u_pixels_per_unit"},
                                     {"dye", "palette(cell.g)", "palette(cell.a)"}};
  const Context context;
  for (const auto& [mode, from, to] : faults) {
    const Image twin = built_in_picture(mode, Renderer::Passes::kNative);
    GlHooks hooks;
    hooks.edit_shaders(from, to);
    const Check check = compare_pictures(built_in_picture(mode, Renderer::Passes::kOpenGl), twin);
    EXPECT_FALSE(check.ok) << mode << ": " << check.detail;
  }
}

TEST(Doctor, FailsTwoBlankPictures) { EXPECT_FALSE(compare_pictures(Image({64, 64}), Image({64, 64})).ok); }

TEST(Doctor, FindsADriverThatClampsOrCannotBlend) {
  const Context context;
  EXPECT_NO_THROW(try_formats());
  {
    GlHooks hooks;
    hooks.replace<glBlendFunc>([](auto driver, GLenum /*from*/, GLenum /*to*/) { driver(GL_ONE, GL_ZERO); });
    EXPECT_THROW(try_formats(), gl::Failure);
  }
  GlHooks hooks;
  hooks.replace<glTexImage2D>([](auto driver, GLenum target, GLint level, GLint format, auto... rest) {
    driver(target, level, format == GL_RGBA16F ? GL_RGBA16 : format, rest...);
  });
  EXPECT_THROW(try_formats(), gl::Failure);
}

TEST(LongDoctor, NamesAShaderThatIsRefusedAndCarriesOn) {
  const Context context;
  GlHooks hooks;
  hooks.edit_shaders("void main() {\n  vec2 uv = v_uv;", "void main( {");
  hooks.around_draws([](const auto& /*draw*/) {});
  Doctor doctor({});
  while (doctor.checks().size() < 5) doctor.advance();
  EXPECT_FALSE(all_ok(doctor.checks()));
  EXPECT_THAT(report_text(doctor.checks()),
              testing::ContainsRegex("FAILED +shaders +the driver rejects the shader dye"));
}

}  // namespace
}  // namespace whorl
