#include "scene/link_limits.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/photo.h"
#include "formats/png.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

/// In seconds of a page on a laptop, by the rough costs below.
constexpr double kLongestTick = 0.25, kLongestWarmUp = 5;
constexpr std::int64_t kMostTicks = 3600 * std::int64_t{kTicksPerSecond};
constexpr std::size_t kMostSegments = 32, kMostChangesAtOnce = 100, kMostRebuilds = 20;
constexpr double kMostPixels = 2048 * 2048, kMostTrailPoints = 4e6;

/// The largest number that each key ever has in a segment, and each word that it ever has.
class Extremes {
 public:
  explicit Extremes(const Segment& segment) {
    for (const Setting& setting : BoundMode(segment.scene).params().settings()) add(setting.key, setting.value);
    for (const ChangeEvent& change : segment.changes) add(change.setting.key, change.setting.value);
    for (const Animation& animation : segment.scene.animations) {
      for (const Keyframe& keyframe : animation.keyframes) add(animation.key, keyframe.value);
    }
  }

  /// 0 for a key that the mode lacks.
  [[nodiscard]] double most(const std::string& key) const { return numbers_.contains(key) ? numbers_.at(key) : 0; }
  [[nodiscard]] bool ever(const std::string& key, const std::string& word) const {
    return words_.contains(key + "=" + word);
  }

 private:
  void add(const std::string& key, const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
      numbers_[key] = std::max(most(key), *number);
    } else {
      words_.insert(key + "=" + value_text(value));
    }
  }

  std::map<std::string, double> numbers_;
  std::set<std::string> words_;
};

/// Seconds of a tick, by the key that decides them.
std::map<std::string, double> tick_costs(const Segment& segment, const Extremes& keys) {
  const std::string& mode = segment.scene.mode;
  const Framing stage = BoundMode(segment.scene).mode().staging;
  const double width = std::max(stage.stage.x / stage.stage.y, stage.stage.y / stage.stage.x);
  const bool in_3d = mode == "globe" || keys.ever("silk.space", "3d") || keys.ever("smoke.space", "3d");
  const bool has_formula = keys.ever("silk.field", "formula") || keys.ever("dye.flow", "formula");
  const double per_particle = 25e-9 *
                                  (has_formula               ? 20
                                   : in_3d || mode != "silk" ? 6
                                                             : 1) *
                                  std::max(keys.most("noise.octaves") / 4, 1.0) *
                                  (1 + keys.most("shapes.count") + keys.most("obstacles.count")) +
                              1e-9 * keys.most("vortex.count") * (mode == "smoke" ? 1 : 0);
  const double fluid_rows = keys.most("fluid.resolution"), dye_rows = keys.most("dye.resolution");
  const bool has_dye = mode == "dye" || keys.ever("dye.on", "true");
  const double cells = fluid_rows * fluid_rows * (mode == "globe" ? fluid_rows : width);
  return {{"particles.count", per_particle * keys.most("particles.count")},
          {"streaks.points", 100e-9 * keys.most("streaks.points")},
          {"fluid.resolution", 100e-9 * cells * std::max(keys.most("fluid.sweeps") / 40, 1.0)},
          {"dye.resolution", has_dye ? 10e-9 * dye_rows * std::min(dye_rows * width, 4096.0) : 0}};
}

[[noreturn]] void refuse_heavy(const std::string& what) {
  throw InputError("", what + ", which is more than a link may ask of a browser. Share it as a file");
}

void check_work(const Segment& segment) {
  const Extremes keys(segment);
  const std::map<std::string, double> costs = tick_costs(segment, keys);
  double tick = 0;
  for (const auto& [key, seconds] : costs) tick += seconds;
  const auto refuse = [&](const std::string& key) {
    refuse_heavy(fmt::format("{} is {}", key, value_text(keys.most(key))));
  };
  if (tick > kLongestTick)
    refuse(std::ranges::max_element(costs, {}, [](const auto& cost) { return cost.second; })->first);
  // Dye warms up in long steps.
  const std::string warm_up = segment.scene.mode + ".warm_up";
  if (tick * keys.most(warm_up) * kTicksPerSecond / (segment.scene.mode == "dye" ? 4 : 1) > kLongestWarmUp)
    refuse(warm_up);
  const double trails = segment.scene.mode == "surface" ? keys.most("particles.count") : keys.most("trail.count");
  if (trails * keys.most("trail.length") * kTicksPerSecond > kMostTrailPoints) refuse("trail.length");
}

void check_events(const Segment& segment) {
  if (std::max(segment.ticks.value_or(0), segment.loop_ticks) > kMostTicks) refuse_heavy("it lasts over an hour");
  const BoundMode bound(segment.scene);
  std::map<std::int64_t, std::size_t> changes;
  std::size_t rebuilds = 0;
  for (const auto& [tick, setting] : segment.changes) {
    if (++changes[tick] > kMostChangesAtOnce)
      refuse_heavy(fmt::format("it has over {} changes in one tick", kMostChangesAtOnce));
    if (changes[tick] == 1) rebuilds = 0;
    // These make a grid, a mesh or a figure afresh.
    const bool rebuilds_something = setting.key.ends_with("resolution") || setting.key.ends_with(".count") ||
                                    std::holds_alternative<FileRef>(setting.value) || setting.key.ends_with(".text");
    if (rebuilds_something && ++rebuilds > kMostRebuilds)
      refuse_heavy("it rebuilds the scene again and again in one tick");
  }
}

// Whorl saves every picture as a PNG, whose size stands at its start.
void check_picture(const UsedFile& used) {
  if (!used.file.is_in_memory()) return;
  const std::string& bytes = *bytes_of(used.file, SIZE_MAX);
  const auto side = [&](std::size_t at) {
    double length = 0;
    for (const char byte : bytes.substr(at, 4)) length = 256 * length + static_cast<unsigned char>(byte);
    return length;
  };
  constexpr std::size_t kWidthAt = 16, kHeightAt = 20;
  if (is_jpeg(bytes) || (is_png(bytes) && bytes.size() > kHeightAt && side(kWidthAt) * side(kHeightAt) > kMostPixels))
    refuse_heavy(used.key + " is a large picture");
}

}  // namespace

void refuse_if_too_heavy(const Take& take) {
  if (take.segments.size() > kMostSegments) refuse_heavy(fmt::format("it has {} segments", take.segments.size()));
  if (take.workspace && take.workspace->playhead > kMostTicks) refuse_heavy("it lasts over an hour");
  for (const Segment& segment : take.segments) {
    check_events(segment);
    check_work(segment);
  }
  std::ranges::for_each(named_files(take), check_picture);
}

}  // namespace whorl
