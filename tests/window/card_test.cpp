// The window on a graphics card, which is played by Mesa under another name and by hooks.
#include <gmock/gmock.h>

#include <numeric>

#include "formats/png.h"
#include "support/gl_hooks.h"
#include "support/picture_measures.h"
#include "support/run.h"
#include "window/driven_window.h"

namespace {
SDL_Rect caret;
}  // namespace

// It takes the place of SDL's in this program.
extern "C" void SDL_SetTextInputRect(const SDL_Rect* rect) { caret = *rect; }

namespace whorl {
namespace {

using Passes = Renderer::Passes;

class LongCardWindow : public LongDrivenWindow {
 protected:
  void before_context() override {
    setenv("force_gl_renderer", "card", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    if (!multisampled_) return;
    connect_to_display();
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
  }
  void after_context(const Context& context) override {
    if (in_es_) es_.emplace(context);
  }
  void after_window() override { es_.reset(); }

  void stir(int steps) {
    for (int step = 0; step < steps; ++step, ++stirred_) {
      push({.motion = {SDL_MOUSEMOTION, 0, id(), 0, SDL_BUTTON_LMASK, 300 + 9 * (stirred_ % 30),
                       250 + 4 * (stirred_ % 7)}});
      if (stirred_ == 0) push({.button = {SDL_MOUSEBUTTONDOWN, 0, id(), 0, SDL_BUTTON_LEFT, 1, 1, 0, 300, 250}});
      frames(1);
    }
  }
  /// All that the window shows.
  Image shown() {
    key(SDLK_s, KMOD_LSHIFT);
    return read_png(new_file(".png"));
  }
  Passes passes() { return window().screen().passes(); }

  bool multisampled_ = false, in_es_ = false;
  std::optional<EsContext> es_;
  int stirred_ = 0;
};

class LongSteadyFrame : public LongCardWindow, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, LongSteadyFrame, testing::ValuesIn(mode_names()), test_name);

TEST_P(LongSteadyFrame, MakesNothingAsksNothingAndSendsOnlyItsMarks) {
  constexpr int kFrames = 12;
  open(preset(GetParam()));
  ASSERT_EQ(passes(), Passes::kOpenGl);
  key(SDLK_F1);
  stir(20);
  checks_opengl_ = false;

  int made = 0, asked = 0, errors_asked = 0;
  double uploaded = 0, marks = 0, blended = 0, blended_in_floats = 0;
  bool own_call = false;
  GLuint query = 0;
  glGenQueries(1, &query);
  GlHooks hooks;
  hooks.watch<glGenTextures, glGenBuffers, glGenFramebuffers, glGenRenderbuffers, glGenVertexArrays, glGenQueries,
              glGenSamplers, glCreateProgram, glCreateShader, glFenceSync, glTexImage2D,
              glRenderbufferStorageMultisample>([&](auto... /*arguments*/) { ++made; });
  hooks.watch<glGetIntegerv, glGetFloatv, glGetBooleanv, glGetString, glIsEnabled, glGetUniformLocation, glGetProgramiv,
              glGetQueryObjectiv, glGetQueryObjectuiv, glGetQueryObjectui64v, glCheckFramebufferStatus, glReadPixels,
              glGetBufferSubData, glMapBufferRange, glClientWaitSync>(
      [&](auto... /*arguments*/) { asked += own_call ? 0 : 1; });
  hooks.watch<glGetError>([&] { ++errors_asked; });
  hooks.watch<glBufferData>(
      [&](GLenum, GLsizeiptr bytes, const void*, GLenum) { uploaded += static_cast<double>(bytes); });
  hooks.watch<glTexSubImage2D>([&](GLenum, int, int, int, int width, int height, GLenum, GLenum type, const void*) {
    uploaded += 4.0 * width * height * (type == GL_UNSIGNED_BYTE ? 1 : 4);
  });
  hooks.around_draws([&](const auto& draw) {
    own_call = true;
    GLuint samples = 0;
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    const double fragments = glIsEnabled(GL_BLEND) ? 1.0 * samples / std::max(gl::integer(GL_SAMPLES), 1) : 0;
    blended += fragments;
    if (float_bits_of_target() == 32) blended_in_floats += fragments;
    own_call = false;
  });
  for (int frame = 0; frame < kFrames; ++frame) {
    stir(1);
    for (const View& view : window().screen().list().views) {
      // A frame between two ticks draws the strokes as far as it has got, before they are laid.
      std::size_t bytes = 2 * view.strokes.size() * sizeof(Stroke) + 3 * view.wipes.size() * sizeof(Wipe);
      for (const Layer& layer : view.layers) bytes += layer.sprites.size() * sizeof(PackedSprite);
      marks += static_cast<double>(bytes + view.dye.image.rgba.size() + view.dye.motion.rgba.size());
    }
  }
  const double screens = blended / kFrames / kSize.width / kSize.height;
  std::printf("%s: %.0f kB uploaded and %.1f screens blended a frame\n", GetParam().c_str(), uploaded / kFrames / 1e3,
              screens);
  EXPECT_EQ(made, 0);
  EXPECT_EQ(asked, 0);
  // Once a second, and only when the driver has finished.
  EXPECT_LE(errors_asked, 1);
  constexpr double kForPanels = 100e3;
  EXPECT_GT(uploaded, marks / 4);
  EXPECT_LT(uploaded, 1.1 * marks + kFrames * kForPanels);
  EXPECT_EQ(blended_in_floats, 0);
  // At 1080p and 60 frames a second, this many screens of half floats are 24 GB/s, which built-in graphics have.
  EXPECT_GT(screens, 0.02);
  EXPECT_LT(screens, 12);
}

TEST_F(LongCardWindow, ShowsTheSameUnderForcedMultisamplingAndInOpenGlEs) {
  const auto picture = [&] {
    open(shrunk(preset("dye")));
    key(SDLK_SPACE);
    // An open panel hides a strip, and beside Capture the picture is stretched.
    press("Capture");
    frames(30);
    EXPECT_EQ(gl::integer(GL_SAMPLE_BUFFERS), multisampled_ ? 1 : 0);
    const Image image = shown();
    return cropped(image, 0, 0, {kSize.width, 400});
  };
  const Image plain = picture();
  EXPECT_GT(fine_detail(plain), 0.1);
  multisampled_ = true;
  EXPECT_LT(mean_difference(picture(), plain), 0.5);
  options_.passes = Passes::kNative;
  EXPECT_LT(mean_difference(picture(), plain), 1);
  options_.passes = Passes::kFastest;
  multisampled_ = false;
  in_es_ = true;
  EXPECT_LT(mean_difference(picture(), plain), 0.5);
}

TEST_F(LongCardWindow, PresentsALoweredResolutionUnderForcedMultisampling) {
  multisampled_ = true;
  open(shrunk(preset("silk")));
  DrawList list;
  list.look.background = Colour{0x20c040};
  list.views.add();
  for (const Passes which : {Passes::kOpenGl, Passes::kNative}) {
    Renderer renderer(kSize, which);
    renderer.draw(list, {.quality = {.scale = 0.5f}});
    renderer.present(0, 0, kSize);
    EXPECT_EQ(window().screen().window_pixels().colour(700, 500), list.look.background);
    list.look.background = Colour{0xc02040};
  }
}

TEST_F(LongCardWindow, CarriesOnWithTheProcessorIfAShaderIsRefused) {
  open(shrunk(preset("silk")));
  checks_opengl_ = false;
  stir(10);
  GlHooks hooks;
  hooks.edit_shaders("vec4 cell = textureLod", "vec4 cell = nonsense");
  key(SDLK_6);
  frames(5);
  EXPECT_TRUE(has_said("The driver rejects the shader dye"));
  EXPECT_TRUE(has_said("The processor draws from now on"));
  EXPECT_EQ(passes(), Passes::kNative);
  key(SDLK_s);
  EXPECT_GT(fine_detail(read_png(new_file(".png"))), 0.1);
}

TEST_F(LongCardWindow, NoticesFailedUploadsAndNeverGivesUp) {
  open(shrunk(preset("surface")));
  checks_opengl_ = false;
  GlHooks hooks;
  hooks.replace<glTexSubImage2D>([](auto driver, auto... arguments) {
    driver(arguments...);
    glEnable(GL_TEXTURE_WRAP_S);
  });
  frames(200);
  EXPECT_TRUE(has_said("OpenGL reported error 0x0500"));
  EXPECT_TRUE(has_said("What only OpenGL can draw is left out"));
  EXPECT_GE(run().clip().tick, 200);
}

TEST_F(LongCardWindow, IgnoresErrorsThatAnOverlayLeavesAtTheSwap) {
  open(shrunk(preset("silk"), 100));
  checks_opengl_ = false;
  GlHooks hooks;
  hooks.watch<glFinish>([] { glEnable(GL_TEXTURE_WRAP_S); });
  frames(200);
  EXPECT_EQ(passes(), Passes::kOpenGl);
}

TEST_F(LongCardWindow, KeepsTheRunAndItsPictureThroughALostContext) {
  open(shrunk(preset("silk")));
  checks_opengl_ = false;
  stir(20);
  button(false);
  key(SDLK_SPACE);
  press("Presets");
  frames(30);
  const Image before = shown();
  const Take take = run().unhashed_take();
  for (const Passes after : {Passes::kOpenGl, Passes::kNative}) {
    // It is lost until the window lets go of what it had made there.
    bool lost = true;
    GlHooks hooks;
    hooks.watch<glDeleteProgram>([&](GLuint /*name*/) { lost = false; });
    hooks.replace<glGetError>([&](auto driver) { return lost ? GLenum{0x0507} : driver(); });
    frames(65);
    settle();
    EXPECT_TRUE(has_said("The graphics driver was reset"));
    EXPECT_EQ(passes(), after);
    EXPECT_TRUE(run().unhashed_take() == take);
    // Above the notices, with the panel's thumbnails.
    const auto top = [](const Image& image) { return cropped(image, 0, 0, {kSize.width, 280}); };
    EXPECT_LT(mean_difference(top(shown()), top(before)), 1);
  }
}

TEST_F(LongCardWindow, HelpNamesTheRendererAndCopiesTheDoctorsReport) {
  open(shrunk(preset("swirl"), 100));
  key(SDLK_SPACE);
  key(SDLK_F1);
  press("Check this computer");
  while (!control("Copy the report")) frames(1);
  press("Copy the report");
  const std::unique_ptr<char, decltype(&SDL_free)> copied(SDL_GetClipboardText(), SDL_free);
  EXPECT_THAT(copied.get(), testing::ContainsRegex("ok +OpenGL +card.*ok +dye replay.*All is well"));
}

TEST_F(LongCardWindow, KeepsVsyncAfterABackgroundContextOnEgl) {
  setenv("SDL_VIDEO_X11_FORCE_EGL", "1", 1);
  const Context context;
  ASSERT_EQ(SDL_GL_SetSwapInterval(1), 0);
  const BackgroundContext background(context);
  EXPECT_EQ(SDL_GL_GetSwapInterval(), 1);
}

TEST_F(LongDrivenWindow, TellsAnInputMethodWhereTheCaretIs) {
  open(shrunk(preset("silk"), 100));
  key(SDLK_f, KMOD_LCTRL);
  type("speed");
  frames(3);
  const std::optional<ui::Target> box = control("Find");
  ASSERT_TRUE(box);
  EXPECT_GT(caret.x, box->low.x + 20);
  EXPECT_LT(caret.x, box->high.x);
  EXPECT_NEAR(caret.y, box->low.y, 10);
}

TEST_F(LongDrivenWindow, OnAMacDeleteRemovesAndNeverRestarts) {
  options_.mac_keys = true;
  open(shrunk(preset("silk"), 100));
  frames(20);
  key(SDLK_SPACE);
  const std::int64_t tick = run().clip().tick;
  key(SDLK_BACKSPACE);
  EXPECT_EQ(run().clip().tick, tick);
  key(SDLK_LEFT, KMOD_LGUI);
  EXPECT_EQ(run().clip().tick, 0);
  key(SDLK_RIGHT, KMOD_LGUI);
  EXPECT_EQ(run().clip().tick, tick);
  key(SDLK_r, KMOD_LGUI);
  EXPECT_LT(run().clip().end, tick);
  key(SDLK_f, KMOD_LGUI | KMOD_LCTRL);
  key(SDLK_SLASH, KMOD_LGUI);
  frames(2);
  EXPECT_TRUE(control("Check this computer"));
  EXPECT_EQ(key_words("F11"), "Cmd+Return");
  EXPECT_EQ(key_words("Ctrl+Z brings it back."), "Cmd+Z brings it back.");

  open(shrunk(preset("silk/logo"), 100));
  key(SDLK_SPACE);
  press({"Menu", "Your logo"});
  click_at(static_cast<int>(fit().in_window({0.5f, 0.5f}).x), static_cast<int>(fit().in_window({0.5f, 0.5f}).y));
  key(SDLK_BACKSPACE);
  EXPECT_FALSE(run().bound().params().at("shapes.0.kind").exists());
}

}  // namespace
}  // namespace whorl
