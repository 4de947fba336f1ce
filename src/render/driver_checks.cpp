#include "render/driver_checks.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "render/copying.h"

namespace whorl {

void try_program(const gl::ProgramSource& source) {
  const gl::Target target({1, 1}, gl::kHalves);
  const gl::Program program(source);
  const gl::Texture marks({1, 1}, gl::kWords);
  program.use().set("u_marks", marks);
  gl::FullScreenTriangle().draw();
  gl::check("drawing with the shader " + source.name);
}

std::string try_formats() {
  struct Trial {
    std::string_view name;
    gl::Format format;
    gl::Blend blend;
    /// What is drawn twice, and what that must leave.
    float drawn, left, tolerance;
  };
  // The sums of half floats pass 1, as light does, and are as faint as a trail's end.
  constexpr std::array<Trial, 5> kTrials{{{"RGBA8", gl::kBytes, gl::Blend::kOver, 0.4f, 0.64f, 2.0f / 255},
                                          {"RGBA16F", gl::kHalves, gl::Blend::kOver, 0.4f, 0.64f, 2e-3f},
                                          {"RGBA16F", gl::kHalves, gl::Blend::kSum, 300, 600, 1},
                                          {"RGBA16F", gl::kHalves, gl::Blend::kSum, 1e-4f, 2e-4f, 1e-6f},
                                          {"RGBA32F", gl::kFloats, gl::Blend::kReplace, 0.123456f, 0.123456f, 1e-6f}}};
  constexpr gl::Rect kPixel{0, 0, {1, 1}};
  Copier copier;
  const gl::Texture source(kPixel.size, gl::kFloats);
  const gl::Target result(kPixel.size, gl::kFloats);
  for (const Trial& trial : kTrials) {
    glm::vec4 value(trial.drawn);
    source.fill(&value);
    const gl::Target target(kPixel.size, trial.format);
    for (int time = 0; time < 2; ++time) copier.copy(source, kPixel, kPixel, trial.blend);
    result.bind();
    copier.copy(target.colour(), kPixel, kPixel);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, &value);
    gl::check(fmt::format("drawing into {}", trial.name));
    if (!(std::abs(value.r - trial.left) <= trial.tolerance))
      throw gl::Failure(fmt::format("drawing into {} left {}, not {}", trial.name, value.r, trial.left));
  }
  return "RGBA8, RGBA16F and RGBA32F hold what is drawn into them";
}

}  // namespace whorl
