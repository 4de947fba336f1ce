#include "flows/tunnel_balance.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace whorl {
namespace {

/// The curve waits this long for the stream to settle, and then is a mean over at most the second.
constexpr std::int32_t kSettlingTicks = 5 * kTicksPerSecond, kMeanTicks = 3 * kTicksPerSecond;

}  // namespace

void TunnelBalance::weigh(const Fluid& fluid, const FluidParams& params, float speed, std::span<const Shape> obstacles,
                          int ticks) {
  const Records<Load, kMostObstacles> before = std::exchange(loads_, {});
  if (speed == 0) return;
  const float margin = (Fluid::kShellCells + 2) * fluid.cell_size(), seconds = static_cast<float>(ticks) * kTickSeconds;
  for (const Shape& shape : obstacles) {
    const glm::vec3 centre(shape.centre, 0), reach(shape.extent({1, 0}) + margin, shape.extent({0, 1}) + margin, 0);
    const Fluid::Shell shell = fluid.weigh_shell(Zone::box(centre - reach, centre + reach), params, seconds,
                                                 [&](glm::vec3 point) { return shape.distance(point); });
    const float length = shape.figure ? shape.size : 2 * shape.radius;
    // A shell that has jumped to other fluid has no past.
    const Load& last = before.slots[loads_.count];
    const bool stayed = last.centre == shape.centre && last.heading == shape.heading && last.length == length;
    const glm::vec3 gained = stayed ? (shell.momentum - last.momentum) / seconds : glm::vec3(0);
    const glm::vec3 force = (shell.force - gained) / (speed * speed * length / 2);
    loads_.add({shape.centre, shape.heading, length, force.x, -force.y, shell.momentum});
  }

  const std::shared_ptr<const Figure> figure = obstacles.empty() ? nullptr : obstacles[0].figure;
  if (std::exchange(figure_, figure) != figure) {
    curve_ = {};
    ticks_ = 0;
  }
  ticks_ += ticks;
  if (!figure || ticks_ < kSettlingTicks) return;
  angle_ = std::atan2(obstacles[0].heading.y, obstacles[0].heading.x) / kDegree;
  if (std::abs(angle_) > kSteepest) return;
  Reading& reading = curve_[std::lround(angle_) + kSteepest];
  reading.ticks = std::min(reading.ticks + ticks, kMeanTicks);
  const float share = static_cast<float>(ticks) / static_cast<float>(reading.ticks);
  const Load& load = loads_.slots[0];
  reading.lift += (load.lift - reading.lift) * share;
  reading.swing += (std::abs(load.lift - reading.lift) - reading.swing) * share;
  reading.drag += (load.drag - reading.drag) * share;
}

void TunnelBalance::measure(Readouts& readouts, int view) const {
  const auto of_first = [&](float Load::*part) {
    return loads_.count > 0 ? std::optional<double>(loads_.slots[0].*part) : std::nullopt;
  };
  readouts.add({.key = "drag_coefficient",
                .label = "Drag coefficient",
                .meaning =
                    "The pressure and viscous stress on the first obstacle, along the stream, over ½ U² times its "
                    "length.",
                .value = of_first(&Load::drag),
                .view = view});
  readouts.add({.key = "lift_coefficient",
                .label = "Lift coefficient",
                .meaning = "The same force across the stream, and positive up the picture.",
                .value = of_first(&Load::lift),
                .view = view});
}

}  // namespace whorl
