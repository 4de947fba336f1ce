#include "modes/smoke/emitters.h"

#include <cmath>

#include "core/portable_math.h"
#include "core/units.h"

namespace whorl::smoke {
namespace {

enum LaunchPurpose : std::uint32_t { kWhich, kWhen, kAcross, kDown, kInto, kAhead, kAside, kAway = kAside + 3 };
static_assert(kAway + 3 <= Nozzles::kFreePurpose);

/// A bell from -1 to 1: the sum of three even draws.
float bell(const Random& random, std::uint32_t purpose) {
  return (random.unit(purpose) + random.unit(purpose + 1) + random.unit(purpose + 2) - 1.5f) / 1.5f;
}

void declare_emitter(ParamTable& fields, Emitter& emitter) {
  fields.add("position", emitter.position)
      .range(-kFarthestEmitter, 1 + kFarthestEmitter)
      .slider(-0.2, 1.2)
      .help("Its middle, as shares of the stage's width and height.");
  fields.add("size", emitter.size).range(0, 2).slider(0, 1).help("Its width and height, as shares of the stage's.");
  fields.add("direction", emitter.direction).angle().help("0 is to the right, and 90 is up.");
  fields.add("speed", emitter.speed).range(0, 50).slider(0, 10).unit("units/tick").help("The mean speed at birth.");
  fields.add("speed_spread", emitter.speed_spread)
      .range(0, 20)
      .slider(0, 5)
      .unit("units/tick")
      .help("Speeds are spread evenly, this far to either side of the mean.");
  fields.add("side_spread", emitter.side_spread)
      .range(0, 20)
      .slider(0, 5)
      .unit("units/tick")
      .help("The most sideways speed. Most births have far less.");
  fields.add("strands", emitter.strands)
      .label("Birth points")
      .range(0, 100)
      .help("Gathers births at this many points along its longer side, like a wind tunnel's rake; 0 spreads them.");
  fields.add("share", emitter.share)
      .label("Share of births")
      .range(0, 10)
      .help("Its part of all births, beside the other emitters' shares.");
  fields.add("hue", emitter.hue).draws_only().range(0, 1).help("The middle of its colours along the palette.");
  fields.add("glow", emitter.glow).draws_only().range(0, 1).help("How fiercely its puffs burn when they are new.");
  fields.add("chimney", emitter.chimney)
      .label("Chimney width")
      .draws_only()
      .range(0, 200)
      .slider(0, 60)
      .unit("units")
      .help("The width of a chimney drawn under it on a flat stage; 0 draws none.");
}

}  // namespace

Param& declare_emitters(ParamTable& table, Emitters& emitters) {
  return table.add_list("emitters", emitters, declare_emitter).help("Where particles and vortices are born.");
}

void Nozzles::aim(const Emitters& emitters, glm::vec2 stage, bool is_3d, float vigour) {
  const bool same_emitters = emitters.count == nozzles_.count;
  nozzles_.count = emitters.count;
  is_3d_ = is_3d;
  shares_ = 0;
  for (int i = 0; i < emitters.count; ++i) {
    Emitter emitter = emitters.slots[i];
    emitter.speed *= vigour;
    const glm::vec3 centre(emitter.position * stage, 0);
    const glm::vec2 size = emitter.size * stage;
    const float angle = emitter.direction * kDegree;
    nozzles_.slots[i] = {.emitter = emitter,
                         .centre = centre,
                         .size = {size, is_3d ? size.x : 0},
                         .heading = {portable::cos(angle), -portable::sin(angle), 0},
                         .motion = same_emitters ? centre - nozzles_.slots[i].centre : glm::vec3(0)};
    shares_ += emitter.share;
  }
}

std::optional<Launch> Nozzles::launch(const Random& random) const {
  if (shares_ <= 0) return std::nullopt;
  int index = 0;
  float ticket = random.unit(kWhich) * shares_;
  while (index + 1 < nozzles_.count && ticket >= nozzles_.slots[index].emitter.share) {
    ticket -= nozzles_.slots[index++].emitter.share;
  }
  const auto& [emitter, centre, size, heading, motion] = nozzles_.slots[index];
  glm::vec3 within(random.unit(kAcross), random.unit(kDown), random.unit(kInto));
  float& origin = within[size.x > size.y ? 0 : 1];
  if (const auto strands = static_cast<float>(emitter.strands); strands > 0) {
    origin = (std::floor(origin * strands) + 0.5f) / strands;
  }
  const glm::vec3 sideways =
      glm::vec3(-heading.y, heading.x, 0) * bell(random, kAside) + glm::vec3(0, 0, is_3d_ ? bell(random, kAway) : 0);
  const float speed = emitter.speed + emitter.speed_spread * random.between(kAhead, -1, 1);
  // Births are spread along the way that it came, or a dragged emitter would leave beads.
  return Launch{.emitter = index,
                .position = centre - motion * random.unit(kWhen) + size * (within - 0.5f),
                .velocity = heading * speed + sideways * emitter.side_spread,
                .heading = heading,
                .origin = origin};
}

}  // namespace whorl::smoke
