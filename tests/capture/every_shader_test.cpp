#include <gtest/gtest.h>

#include "core/resources.h"
#include "formats/files.h"
#include "formats/png.h"
#include "render/context.h"
#include "render/gl.h"
#include "render/renderer.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

/// Keeps all the source that is handed to the driver while it lives.
class ShaderLog {
 public:
  ShaderLog() {
    driver_ = glad_glShaderSource;
    glad_glShaderSource = [](GLuint shader, GLsizei count, const GLchar* const* texts, const GLint* lengths) {
      source_ += texts[0];
      driver_(shader, count, texts, lengths);
    };
  }
  ~ShaderLog() { glad_glShaderSource = driver_; }

  /// Includes are expanded on the way, so this looks for what follows the file's last.
  static bool holds(std::string_view file) {
    const std::size_t include = file.rfind("#include");
    return source_.find(include == std::string_view::npos ? file : file.substr(file.find('\n', include))) !=
           std::string::npos;
  }

 private:
  static inline PFNGLSHADERSOURCEPROC driver_ = nullptr;
  static inline std::string source_;
};

TEST(LongShaders, DrawingEveryPresetCompilesThemAll) {
  using namespace std::string_literals;
  const TempFolder folder;
  write_file(folder / "sprite.png", encode_png(Image({4, 4}), ""));
  std::vector<std::pair<std::string, Scene>> scenes;
  for (const std::string& name : all_sources()) scenes.emplace_back(name, preset(name));
  // What no preset shows.
  scenes.emplace_back("a sprite from a file", scene_with("smoke", {{"sprite.file", (folder / "sprite.png").string()}}));
  scenes.emplace_back("puffs lit one by one", scene_with("smoke", {{"picture.shading", "sprites"s}}));
  scenes.emplace_back("overlays", scene_with("silk", {{"overlay.map", "speed"s}}));

  const Context context;
  const ShaderLog log;
  Renderer renderer({96, 54}, Renderer::Passes::kOpenGl);
  DrawList list;
  Readouts readouts;
  for (const auto& [name, scene] : scenes) {
    Player player(shrunk(scene, 300));
    // A click, and then a drag.
    for (const int reach : {0, 300}) {
      drag(player, {500, 400}, {500 + reach, 400}, 3);
      for (const float blend : {1.0f, 0.5f}) {
        player.step();
        player.describe(list);
        renderer.draw(list, {.blend = blend});
      }
      player.release_pointer();
      player.step();
      player.describe(list);
      player.measure(readouts);
      renderer.draw(list, {.readouts = &readouts});
    }
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}) << name;
  }
  // Only a large picture has curves.
  Player strands(shrunk(preset("silk"), 300));
  strands.step();
  strands.describe(list);
  Renderer({2560, 1440}, Renderer::Passes::kOpenGl).lay_trails(list);
  const std::vector<Resource> shaders = resources_under("shaders/");
  ASSERT_FALSE(shaders.empty());
  for (const Resource& shader : shaders) {
    // Every test of the window draws its panels.
    if (shader.name.ends_with("panels.frag")) continue;
    EXPECT_TRUE(ShaderLog::holds(shader.bytes)) << shader.name << " was never compiled";
  }
}

}  // namespace
}  // namespace whorl
