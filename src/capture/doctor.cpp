#include "capture/doctor.h"

#include <SDL.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <sstream>

#include "capture/picture.h"
#include "core/parallel.h"
#include "core/resources.h"
#include "modes/registry.h"
#include "platform/browser.h"
#include "platform/child_process.h"
#include "render/context.h"
#include "render/driver_checks.h"
#include "scene/scene_file.h"

namespace whorl {
namespace {

constexpr Size kComparedSize{640, 360}, kTimedSize{1280, 720};

/// Names of devices often hold their owner's, so they are only counted.
std::string sound_devices() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return "none";
  std::string found = fmt::format("{} for playing and {} for recording, through {}", SDL_GetNumAudioDevices(0),
                                  SDL_GetNumAudioDevices(1), SDL_GetCurrentAudioDriver());
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return found;
}

Check check_opengl() {
  const int side = std::min(gl::integer(GL_MAX_TEXTURE_SIZE), gl::integer(GL_MAX_VIEWPORT_DIMS));
  return {.detail =
              fmt::format("{}, from {}; OpenGL {}; up to {} pixels a side and {} samples; {} by default",
                          Context::renderer(), gl::text(GL_VENDOR), gl::text(GL_VERSION), side,
                          gl::integer(GL_MAX_SAMPLES), Context::software() ? "--renderer cpu" : "--renderer gpu")};
}

/// Only films need it, so it may be missing. One that does not run is a fault.
Check check_ffmpeg() {
  const auto program = find_program("ffmpeg");
  if (!program)
    return {.detail = fmt::format("not found, so films can only be PNG frames. {}", how_to_install_ffmpeg())};
  ChildProcess::Exit exit;
  try {
    exit = ChildProcess(*program, {"-version"}).wait();
  } catch (const std::runtime_error&) {
    // The message would hold its path.
    exit.how = "an error";
  }
  if (!exit.success) return {.ok = false, .detail = "found, but it ends with " + exit.how};
  // It begins "ffmpeg version 5.1.6".
  std::string word;
  std::istringstream(exit.output) >> word >> word >> word;
  return {.detail = "version " + word.substr(0, 40)};
}

Image picture_of(const Segment& segment, Renderer::Passes passes) {
  PictureJob job(segment, segment.ticks.value(), {.size = kComparedSize, .passes = passes});
  while (job.advance()) continue;
  return job.image();
}

/// Of the player's next ticks: the time of a tick, and of drawing it until the driver has finished. The best counts.
std::string timings(Player& player) {
  using Clock = std::chrono::steady_clock;
  Renderer renderer(kTimedSize);
  DrawList list;
  std::chrono::duration<double, std::milli> tick(1e9), frame(1e9);
  for (int round = 0; round < 8; ++round) {
    const Clock::time_point start = Clock::now();
    player.step();
    player.describe(list);
    const Clock::time_point simulated = Clock::now();
    renderer.draw(list);
    glFinish();
    // A browser returns from that at once, but must finish to report errors.
    gl::check("drawing");
    tick = std::min<decltype(tick)>(tick, simulated - start);
    frame = std::min<decltype(frame)>(frame, Clock::now() - simulated);
  }
  return fmt::format("a tick takes {:.1f} ms, and a frame of {}x{} {:.1f} ms", tick.count(), kTimedSize.width,
                     kTimedSize.height, frame.count());
}

}  // namespace

std::vector<Check> system_checks() {
  const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  return {{"system", true,
           in_browser()
               ? fmt::format("Whorl {} in a browser", version())
               : fmt::format("Whorl {} on {}; {} cores with {}; {:.0f} GiB of memory", version(), SDL_GetPlatform(),
                             SDL_GetCPUCount(), hwy::TargetName(targets & -targets), SDL_GetSystemRAM() / 1024.0)},
          {"sound devices", true, sound_devices()}};
}

bool all_ok(std::span<const Check> checks) { return std::ranges::all_of(checks, &Check::ok); }

std::string report_text(std::span<const Check> checks) {
  std::string text;
  for (const Check& check : checks)
    text += fmt::format("{:<8}{:<17}{}\n", check.ok ? "ok" : "FAILED", check.name, check.detail);
  const auto failed = std::ranges::count(checks, false, &Check::ok);
  if (failed == 0) return text + "All is well.\n";
  return text +
         fmt::format("{} of {} checks failed. If the picture is wrong, try --renderer cpu.\n", failed, checks.size());
}

// Drivers differ in how they round, filter, and place their samples. That moves single pixels, and hardly the mean of a
// few. So the pictures are compared in blocks of 8 by 8 pixels.
Check compare_pictures(const Image& drawn, const Image& twin) {
  constexpr int kBlock = 8, kMostInAnyBlock = 12;
  constexpr double kMostShare = 0.05;
  const Size blocks{twin.size.width / kBlock, twin.size.height / kBlock};
  const Image ours = resized(drawn, blocks), expected = resized(twin, blocks);
  double apart = 0, contrast = 0;
  int most = 0;
  for (std::size_t at = 0; at < expected.rgba.size(); ++at) {
    const int difference = std::abs(ours.rgba[at] - expected.rgba[at]);
    most = std::max(most, difference);
    apart += difference;
    contrast += std::abs(expected.rgba[at] - expected.rgba[at % 4]);
  }
  if (contrast == 0) return {.ok = false, .detail = "the picture is blank"};
  return {.ok = apart <= kMostShare * contrast && most <= kMostInAnyBlock,
          .detail = fmt::format(
              "OpenGL's differs from the processor's by {:.1f}% ({:.0f}% may), and in a block by {} of 255 ({} may)",
              100 * apart / contrast, 100 * kMostShare, most, kMostInAnyBlock)};
}

Doctor::Doctor(std::vector<Check> first) : checks_(std::move(first)) {
  steps_ = {
      {"ffmpeg", check_ffmpeg}, {"OpenGL", check_opengl}, {"formats", [] { return Check{.detail = try_formats()}; }}};
  if (in_browser()) steps_.pop_front();
  const std::vector<gl::ProgramSource> programs = gl::every_program();
  for (const gl::ProgramSource& program : programs) {
    steps_.push_back({"shaders", [program, count = programs.size()] {
                        try_program(program);
                        return Check{.detail = fmt::format("all {} compile", count)};
                      }});
  }
  for (const std::string& mode : mode_names()) {
    for (const Resource& file : resources_under("assets/doctor/" + mode + ".toml"))
      add_mode(mode, parse_take(file.bytes, std::string(file.name)).last());
  }
  all_steps_ = static_cast<double>(steps_.size());
}

void Doctor::add_mode(const std::string& mode, const Segment& segment) {
  // WebGL cannot hand the twins the depths of what only it draws.
  if (!in_browser())
    steps_.push_back({mode + " picture", [segment] {
                        const Image drawn = picture_of(segment, Renderer::Passes::kOpenGl);
                        return compare_pictures(drawn, picture_of(segment, Renderer::Passes::kNative));
                      }});
  steps_.push_back({mode + " replay", [segment] {
                      Player player(segment);
                      player.run_to(segment.ticks.value());
                      player.settle();
                      const bool same = player.state_hash() == segment.hash;
                      return Check{.ok = same,
                                   .detail = (same ? "gives its hash; " : "gives another hash; ") + timings(player)};
                    }});
}

bool Doctor::advance() {
  const Step step = std::move(steps_.at(0));
  steps_.pop_front();
  Check result;
  try {
    result = step.run();
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    result = {.ok = false, .detail = error.what()};
    std::ranges::replace_if(
        result.detail, [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
  }
  result.name = step.name;
  if (checks_.empty() || checks_.back().name != step.name) checks_.push_back(result);
  if (checks_.back().ok) checks_.back() = result;
  return !steps_.empty();
}

}  // namespace whorl
