// OpenGL's own passes on every preset. scripts/test-drivers runs LongShaders on graphics cards' drivers too.
#include <gmock/gmock.h>

#include "core/resources.h"
#include "formats/files.h"
#include "formats/png.h"
#include "render/driver_checks.h"
#include "render/gl_backend.h"
#include "support/gl_hooks.h"
#include "support/picture_measures.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;

constexpr Size kTiny{64, 36};

/// A click and then a drag, with frames at ticks and between them. Returns the last, which is read, so that any error
/// of OpenGL's is thrown.
Image draw_gestures(Renderer& renderer, const Scene& scene) {
  Player player(warmed_for(0.5, shrunk(scene, 300)));
  DrawList list;
  Readouts readouts;
  for (const int reach : {0, 300}) {
    drag(player, {500, 400}, {500 + reach, 400}, 3);
    for (const float blend : {1.0f, 0.5f}) {
      player.step();
      player.describe(list);
      renderer.draw(list, {.blend = blend});
    }
    player.release_pointer();
  }
  player.step();
  player.describe(list);
  player.measure(readouts);
  renderer.draw(list, {.readouts = &readouts});
  Image image;
  renderer.read(image);
  return image;
}

class LongShaders : public testing::Test {
 protected:
  // Without its shim, Mesa falls back to software, and says nothing.
  void SetUp() override {
    const char* wanted = std::getenv("WHORL_TEST_RENDERER");
    ASSERT_THAT(Context::renderer(), testing::HasSubstr(wanted ? wanted : ""));
  }

  Context context_;
};

TEST_F(LongShaders, AllCompileAndNoFileIsLeftOut) {
  std::string compiled;
  GlHooks hooks;
  hooks.watch<glShaderSource>([&](GLuint, GLsizei, const GLchar* const* texts, const GLint*) { compiled += texts[0]; });
  for (const gl::ProgramSource& program : gl::every_program()) try_program(program);
  const std::vector<Resource> files = resources_under("shaders/");
  ASSERT_GT(files.size(), 30);
  for (const auto& [name, text] : files) {
    // Includes are expanded on the way, so this looks for what follows the file's last.
    const std::size_t include = text.rfind("#include");
    EXPECT_NE(compiled.find(include == std::string_view::npos ? text : text.substr(text.find('\n', include))),
              std::string::npos)
        << name << " was never compiled";
  }
}

TEST_F(LongShaders, DrawEveryPresetWithNoError) {
  const TempFolder folder;
  write_file(folder / "sprite.png", encode_png(Image({4, 4}), ""));
  Renderer renderer(kTiny, Renderer::Passes::kOpenGl);
  for (const std::string& name : all_sources()) EXPECT_NO_THROW(draw_gestures(renderer, preset(name))) << name;
  // What no preset shows.
  draw_gestures(renderer, scene_with("smoke", {{"sprite.file", (folder / "sprite.png").string()}}));
  draw_gestures(renderer, scene_with("smoke", {{"picture.shading", "sprites"s}}));
  draw_gestures(renderer, scene_with("silk", {{"overlay.map", "speed"s}}));
}

TEST_F(LongShaders, FailForASyntaxErrorTooManyUniformsOrAnErrorOfOpenGl) {
  for (const char* fault : {"uniform float u_opacity",
                            "uniform vec4 u_many[9000];\nuniform int u_one;\n#define u_opacity u_many[u_one].x"}) {
    GlHooks hooks;
    hooks.edit_shaders("uniform float u_opacity;", fault);
    EXPECT_THROW(try_program({"card"}), gl::Failure) << fault;
  }
  Renderer renderer(kTiny, Renderer::Passes::kOpenGl);
  GlHooks hooks;
  hooks.replace<glBlendFunc>([](auto driver, GLenum from, GLenum /*to*/) { driver(from, GL_TEXTURE_2D); });
  EXPECT_THROW(draw_gestures(renderer, preset("silk")), gl::Failure);
}

/// Looks through the target after every draw.
class NanWatch {
 public:
  NanWatch() {
    hooks.around_draws([this](const auto& draw) {
      draw();
      look();
    });
    hooks.replace<glBlitFramebuffer>([this](auto driver, auto... arguments) {
      driver(arguments...);
      look();
    });
  }

  GlHooks hooks;
  int targets = 0, nans = 0;

 private:
  void look() {
    if (float_bits_of_target() == 0 || gl::integer(GL_SAMPLE_BUFFERS) > 0) return;
    const GLint read = gl::integer(GL_READ_FRAMEBUFFER_BINDING);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gl::integer(GL_DRAW_FRAMEBUFFER_BINDING));
    std::array<std::uint16_t, std::size_t{4} * kTiny.width * kTiny.height> halves{};
    glReadPixels(0, 0, kTiny.width, kTiny.height, GL_RGBA, GL_HALF_FLOAT, halves.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    ++targets;
    for (const std::uint16_t* half = halves.data(); half != halves.data() + halves.size(); ++half)
      nans += (*half & 0x7fff) > 0x7c00 ? 1 : 0;
  }
};

class LongNoNan : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, LongNoNan, testing::ValuesIn(mode_names()), test_name);

TEST_P(LongNoNan, InAnyPresetUnderExtremePalettesAndExposures) {
  const Context context;
  // A deep picture is of floats too, so a NaN of the last pass shows.
  Renderer renderer(kTiny, Renderer::Passes::kOpenGl, 16);
  const NanWatch watch;
  const Param::Info exposure = BoundMode(preset(GetParam())).params().at("render.exposure").info();
  const std::vector<std::vector<Setting>> looks = {
      {{"render.colours", "#000000 #000000"s}, {"render.background", "#000000"s}, {"render.exposure", exposure.max}},
      {{"render.colours", "#ffffff #ffffff"s}, {"render.background", "#ffffff"s}, {"render.exposure", exposure.min}},
      {{"render.colours", "#000000 #ff0000"s}, {"render.background", "#ffffff"s}, {"render.exposure", exposure.max}},
      {{"render.colours", "#ffffff #0000ff"s}, {"render.tone", "film"s}, {"render.exposure", exposure.min}}};
  for (const std::string& name : all_sources()) {
    for (std::size_t look = 0; look < looks.size() && preset(name).mode == GetParam(); ++look) {
      draw_gestures(renderer, scene_with(name, looks[look]));
      ASSERT_EQ(watch.nans, 0) << name << ", look " << look;
    }
  }
  EXPECT_GT(watch.targets, 100);
}

TEST(LongNanWatch, FindsADivisionOfZeroByZero) {
  const Context context;
  Renderer renderer(kTiny, Renderer::Passes::kOpenGl, 16);
  NanWatch watch;
  watch.hooks.edit_shaders("palette(along) + 1e-6", "palette(along)");
  draw_gestures(renderer, scene_with("globe", {{"render.colours", "#000000 #000000"s}}));
  EXPECT_GT(watch.nans, 0);
}

// llvmpipe stores the largest half float where a card stores infinity, so this puts those there itself.
TEST(OverflowedLight, ShowsAsTheBrightestAndNeverAsNan) {
  const Context context;
  const Look look{.bloom = 0};
  const auto picture_of = [&](float stored, bool summed) {
    GlBackend backend;
    const std::vector<glm::vec4> light(std::size_t{kTiny.width} * kTiny.height, {stored, 0, 0, stored});
    for (const Buffer buffer : {Buffer::kEvenTrails, Buffer::kSharp}) {
      backend.clear(buffer, {kTiny});
      backend.target(buffer).colour().fill(light.data());
    }
    const NanWatch watch;
    std::array<FadedTrails, 2> trails{{{Buffer::kEvenTrails, 1}}};
    if (summed) backend.add_up(trails, Buffer::kWipedTrails, nullptr);
    if (summed) trails[0].buffer = Buffer::kWipedTrails;
    backend.finish({{.trails = trails, .sharp = !summed}, look, {}, 0, {kTiny}});
    EXPECT_EQ(watch.nans, 0);
    Image image;
    backend.read(image);
    return image;
  };
  for (const bool summed : {false, true}) {
    EXPECT_TRUE(picture_of(INFINITY, summed) == picture_of(65504, summed));
    EXPECT_TRUE(picture_of(NAN, summed) == picture_of(65504, summed));
  }
  EXPECT_EQ(picture_of(INFINITY, true).pixel(5, 5)[0], 255);
}

TEST(LongOneOpenGlPath, DrawsEveryPresetAlikeInOpenGlEs) {
  setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
  const Context context;
  const auto pictures = [] {
    Renderer renderer({128, 72}, Renderer::Passes::kOpenGl);
    std::vector<Image> drawn;
    for (const std::string& name : all_sources()) drawn.push_back(draw_gestures(renderer, preset(name)));
    return drawn;
  };
  const std::vector<Image> on_desktop = pictures();
  const EsContext es(context);
  for (const gl::ProgramSource& program : gl::every_program()) try_program(program);
  const std::vector<Image> in_es = pictures();
  for (std::size_t i = 0; i < in_es.size(); ++i)
    EXPECT_LT(mean_difference(in_es[i], on_desktop[i]), 0.02) << all_sources()[i];
}

}  // namespace
}  // namespace whorl
