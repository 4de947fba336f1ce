#include "modes/smoke/vortices.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "core/portable_math.h"
#include "core/units.h"
#include "materials/lives.h"
#include "shapes/obstacles.h"

namespace whorl::smoke {
namespace {

enum VortexPurpose : std::uint32_t { kWidth = Nozzles::kFreePurpose, kSide, kTilt = kSide + 2 };

constexpr std::uint32_t kFirstLooseId = 2000;
/// A vortex bounces when its centre is this near a surface.
constexpr float kVortexMargin = 6;

/// The side of the jet that a vortex belongs to: a unit vector across it.
glm::vec3 flank_of(const Random& random, glm::vec3 heading, bool is_3d) {
  const glm::vec3 across(-heading.y, heading.x, 0);
  if (!is_3d) return random.unit(kSide) < 0.5f ? across : -across;
  const glm::vec3 around = random_direction(random, kSide, false);
  return across * around.x + glm::vec3(0, 0, around.y);
}

VortexSample sample_of(const Vortex& vortex, float grip) {
  VortexSample sample{vortex.position, vortex.velocity + vortex.drift, vortex.spin, vortex.scale,
                      std::max(grip, vortex.least_grip)};
  if (vortex.life.length == 0) return sample;
  const float lived = static_cast<float>(vortex.life.age) / static_cast<float>(vortex.life.length);
  const float width = 1 + (vortex.swell - 1) * lived;
  sample.spin /= width;
  sample.scale *= width * width;
  sample.gain *= 4 * lived * (1 - lived);
  return sample;
}

Param& add_vortex_speed(ParamTable& table, std::string_view key, float& speed) {
  return table.add(key, speed).label("Spin").range(-1, 1).slider(-0.2, 0.2).unit("rad/tick");
}

Param& add_vortex_scale(ParamTable& table, std::string_view key, float& scale) {
  return table.add(key, scale)
      .label("Reach squared")
      .range(1, 1e6)
      .slider(25, 40000)
      .logarithmic()
      .unit("units²")
      .help("The square of the distance at which a vortex's hold has halved.");
}

}  // namespace

std::array<Vortex, 2> vortex_pair(const VortexPair& pair) {
  const auto on_side = [&](float side) {
    return Vortex{.position = pair.centre + glm::cross(pair.facing, pair.heading) * (side * pair.radius),
                  .velocity = pair.heading * pair.speed,
                  .spin = pair.facing * (side * std::min(pair.rim_speed / pair.radius, kFastestSpin)),
                  .scale = pair.radius * pair.radius,
                  .swell = 1.6f,
                  .least_grip = pair.least_grip,
                  .life = {.length = pair.ticks}};
  };
  return {on_side(-1), on_side(1)};
}

void Vortices::reset(std::uint32_t seed, std::int64_t loop_ticks, bool is_3d) {
  plan_ = {.seed = seed, .loop_ticks = loop_ticks};
  is_3d_ = is_3d;
  const std::size_t most = kMostCarried + Eddies{}.slots.size() + kMostLoose;
  all_.reserve(most);
  samples_.reserve(most);
  looped_.reserve(most);
}

void Vortices::retune(const CarriedParams& carried, const Eddies& eddies, const VortexRules& rules,
                      const Nozzles& nozzles) {
  carried_ = carried;
  rules_ = rules;
  const std::uint32_t had = plan_.slots;
  const auto wanted = static_cast<std::uint32_t>(carried.count);
  const std::uint32_t kept = std::min(had, wanted);
  all_.erase(all_.begin() + kept, all_.begin() + static_cast<std::ptrdiff_t>(first_loose()));
  plan_.slots = wanted;
  plan_.shortest_ticks = plan_.longest_ticks = life_ticks(carried.lifetime);
  eddies_ = eddies.count;
  all_.insert(all_.begin() + kept, first_loose() - kept, Vortex{});

  for (std::uint32_t slot = 0; slot < wanted; ++slot) {
    Vortex& vortex = all_[slot];
    if (slot >= kept) vortex.life = first_life(plan_, slot);
    const Vortex before = vortex;
    launch(slot, nozzles);
    if (slot < kept) {
      vortex.position = before.position;
      vortex.velocity = before.velocity;
    } else {
      vortex.position += vortex.velocity * static_cast<float>(vortex.life.age);
    }
  }
  for (std::uint32_t i = 0; i < eddies_; ++i) {
    const Eddy& eddy = eddies.slots[i];
    all_[wanted + i] = {.position = {eddy.centre, 0},
                        .spin = {0, 0, eddy.speed},
                        .scale = eddy.scale,
                        .life = {.length = 0},
                        .id = wanted + i};
  }
  take_samples();
}

void Vortices::launch(std::uint32_t slot, const Nozzles& nozzles) {
  Vortex& vortex = all_[slot];
  const Random random = random_of(plan_, slot, vortex.life.generation);
  const std::optional<Launch> launch = nozzles.launch(random);
  vortex.id = slot;
  if (!launch) {
    vortex.spin = glm::vec3(0);
    return;
  }
  const float width = portable::exp(carried_.variety * random.between(kWidth, -1, 1));
  const glm::vec3 flank = flank_of(random, launch->heading, is_3d_);
  // The side nearer the jet's middle moves forward, as in the shear layer of a real jet.
  glm::vec3 axis = glm::cross(launch->heading, flank);
  if (is_3d_) axis = glm::normalize(axis + 0.7f * random_direction(random, kTilt, true));
  vortex.position = launch->position + flank * (carried_.flank * width * std::sqrt(carried_.scale));
  vortex.velocity = launch->velocity;
  vortex.spin = axis * (carried_.speed / width);
  vortex.scale = carried_.scale * width * width;
  vortex.swell = carried_.swell;
}

void Vortices::release(Vortex vortex) {
  if (all_.size() == first_loose() + kMostLoose) all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(first_loose()));
  vortex.id = kFirstLooseId + released_++;
  all_.push_back(vortex);
}

void Vortices::step(const Air& air, const Nozzles& nozzles) {
  move_one_another();
  move(air);
  age(nozzles);
  take_samples();
}

// Midpoint, not Euler: with Euler a like pair spirals apart.
void Vortices::move_one_another() {
  for (Vortex& vortex : all_) vortex.drift = glm::vec3(0);
  if (rules_.mutual == 0) return;
  samples_.resize(all_.size());
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t i = 0; i < all_.size(); ++i) {
      samples_[i] = sample_of(all_[i], 1);
      samples_[i].position += all_[i].drift / 2.0f;
    }
    for_each_batch(0, all_.size(), [&](std::size_t first, std::size_t count) {
      MoverBatch centres;
      for (std::size_t i = 0; i < count; ++i) centres.position.set(i, samples_[first + i].position);
      induce(samples_, rules_.blend.weighting, centres.block(count, is_3d_));
      for (std::size_t i = 0; i < count; ++i) {
        if (all_[first + i].life.length > 0) all_[first + i].drift = centres.velocity.get(i) * rules_.mutual;
      }
    });
  }
}

void Vortices::move(const Air& air) {
  for_each_batch(0, all_.size(), [&](std::size_t first, std::size_t count) {
    const std::span batch = std::span(all_).subspan(first, count);
    MoverBatch centres;
    for (std::size_t i = 0; i < count; ++i) {
      centres.position.set(i, batch[i].position + batch[i].drift);
      centres.velocity.set(i, batch[i].velocity);
    }
    blow(air, centres.block(count, is_3d_));
    travel(air, kVortexMargin, rules_.bounce, centres.block(count, is_3d_));
    for (std::size_t i = 0; i < count; ++i) {
      if (batch[i].life.length == 0) continue;
      batch[i].position = centres.position.get(i);
      batch[i].velocity = centres.velocity.get(i);
    }
  });
}

void Vortices::age(const Nozzles& nozzles) {
  for (Vortex& vortex : all_) vortex.life.age += vortex.life.length > 0 ? 1 : 0;
  const auto ended = [](const Vortex& vortex) { return vortex.life.age >= vortex.life.length; };
  for (std::uint32_t slot = 0; slot < plan_.slots; ++slot) {
    if (!ended(all_[slot])) continue;
    all_[slot].life = next_life(plan_, slot, all_[slot].life.generation);
    launch(slot, nozzles);
  }
  all_.erase(std::remove_if(all_.begin() + static_cast<std::ptrdiff_t>(first_loose()), all_.end(), ended), all_.end());
}

void Vortices::take_samples() {
  samples_.clear();
  for (const Vortex& vortex : all_) samples_.push_back(sample_of(vortex, rules_.grip));
  if (plan_.loop_ticks != 0) order_for_loop();
}

// In a loop, the same life returns in another slot, and the blend depends on the vortices' order. So they are sorted by
// a random number of their life, and not by slot.
void Vortices::order_for_loop() {
  const auto key = [this](std::uint32_t slot) {
    const Life& life = all_[slot].life;
    return std::pair(random_of(plan_, slot, life.generation).bits(kWidth), life.age);
  };
  std::array<std::uint32_t, kMostCarried> slots{};
  const std::span order = std::span(slots).first(plan_.slots);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, key);
  looped_ = samples_;
  for (std::size_t i = 0; i < order.size(); ++i) looped_[i] = samples_[order[i]];
}

void declare_carried(ParamTable& table, CarriedParams& carried) {
  table.add("vortex.count", carried.count)
      .label("Vortices")
      .range(0, Vortices::kMostCarried)
      .slider(0, 200)
      .primary()
      .help("Vortices that the emitters keep alive at once.");
  table.shown_if([&carried] { return carried.count > 0; },
                 [&] {
                   add_vortex_speed(table, "vortex.speed", carried.speed)
                       .label("Vortex spin")
                       .primary()
                       .help("How fast a vortex turns. About half of them turn each way.");
                   add_vortex_scale(table, "vortex.scale", carried.scale).label("Vortex size").primary();
                   table.add("vortex.lifetime", carried.lifetime)
                       .range(0.1, 30)
                       .slider(0.5, 12)
                       .unit("s")
                       .help("A vortex fades in over the first half of this, and out over the second.");
                   table.add("vortex.variety", carried.variety)
                       .label("Size spread")
                       .range(0, 1)
                       .help("How much vortices differ in size. Small ones turn faster.");
                   table.add("vortex.swell", carried.swell)
                       .label("Widening")
                       .range(1, 10)
                       .unit("×")
                       .help("How much wider, and slower, a vortex grows over its life.");
                   table.add("vortex.flank", carried.flank)
                       .label("Offset from jet")
                       .range(0, 3)
                       .unit("radii")
                       .help("Sets each vortex off to the side of the jet whose shear would turn it that way.");
                 });
}

void declare_rules(ParamTable& table, VortexRules& rules) {
  table.add("vortex.weighting", rules.blend.weighting, {"inverse-square", "inverse-fourth", "gaussian", "compact"})
      .label("Fall-off")
      .help("How a vortex's hold falls with distance, from the longest reach to the shortest.");
  table.add("vortex.grip", rules.grip)
      .label("Grip at centre")
      .range(0, 1)
      .help("The weight at a vortex's centre, at the height of its life. Drags and blasts keep some.");
  table.add("vortex.pull", rules.blend.pull)
      .label("Inward pull")
      .range(0, 1)
      .help("Draws puffs toward a vortex's axis, as its low pressure would. With none, it flings them out.");
  table.add("vortex.spin_blend", rules.blend.spin)
      .label("Spin given to puffs")
      .range(0, 1)
      .help("How readily a puff takes up a vortex's spin.");
  table.add("vortex.mutual", rules.mutual)
      .label("Move one another")
      .range(0, 2)
      .help("How much vortices carry one another: an opposite pair travels straight, and a like pair orbits.");
  table.add("vortex.bounce", rules.bounce)
      .range(0, 1)
      .help("The share of its speed that a vortex keeps when it bounces off the floor or an obstacle.");
}

Param& declare_eddies(ParamTable& table, Eddies& eddies) {
  const auto declare_one = [](ParamTable& fields, Eddy& eddy) {
    fields.add("centre", eddy.centre)
        .range(-kFarthestPoint, kFarthestPoint)
        .slider(0, 1280)
        .unit("units")
        .help("Where the eddy stands on the stage.");
    add_vortex_speed(fields, "speed", eddy.speed).help("How fast it turns, clockwise.");
    add_vortex_scale(fields, "scale", eddy.scale);
  };
  return table.add_list("eddies", eddies, declare_one).help("Vortices that stand still and never fade.");
}

}  // namespace whorl::smoke
