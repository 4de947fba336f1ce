#include "modes/silk/strands.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.h"
#include "core/units.h"
#include "modes/silk/strand_kernels.h"
#include "particles/arrays.h"

namespace whorl::silk {
namespace {

constexpr std::uint32_t kGleamPurpose = 0;
constexpr int kPlacingTries = 8;
/// Lives are spread evenly this far to either side of their mean.
constexpr float kLifeSpread = 0.5f;
/// Tails get fewer segments before a view keeps more points than this.
constexpr std::size_t kMostTailPoints = 1'500'000;

/// The random numbers for placing a particle. It may be placed again at each tick of its life.
struct Dice {
  Random random;
  std::uint32_t purpose;

  Dice(Random of_life, std::int32_t age) : random(of_life), purpose(1 + static_cast<std::uint32_t>(age) * 32) {}
  float next() { return random.unit(purpose++); }
  glm::vec3 next_three() { return {next(), next(), next()}; }
};

glm::vec3 free_place(const Surroundings& around, Dice dice) {
  const Box& box = around.flow.scales().reach;
  glm::vec3 place;
  for (int tries = 0; tries < kPlacingTries; ++tries) {
    place = box.min + box.size() * dice.next_three();
    if (!around.world.in_obstacle(place)) break;
  }
  return place;
}

/// Particles that start at new places. They are gathered so that their dye is found in one go.
struct Arrivals {
  std::array<std::uint32_t, kBatch> slots;
  Vectors places;
  std::size_t count = 0;

  void add(std::size_t slot, glm::vec3 place) {
    for (int axis = 0; axis < 3; ++axis) places.parts[axis][count] = place[axis];
    slots[count++] = static_cast<std::uint32_t>(slot);
  }

  void settle(StrandColumns& columns, const Surroundings& around) {
    for (Scalars& part : places.parts) std::fill(part.begin() + count, part.begin() + padded(count), 0.0f);
    const int axes = around.world.dimensions();
    Scalars dyes, seams;
    around.dyer.dye(places.in(), count, dyes.data());
    if (axes == 3) around.curl.seam(places.in(), count, seams.data());
    for (std::size_t i = 0; i < count; ++i) {
      for (int axis = 0; axis < axes; ++axis) columns.position[axis][slots[i]] = places.parts[axis][i];
      columns.dye[slots[i]] = dyes[i];
      if (axes == 3) columns.seam[slots[i]] = seams[i];
    }
    count = 0;
  }
};

}  // namespace

std::int32_t longest_life(float lifetime) { return life_ticks(lifetime * (1 + kLifeSpread)); }

Inputs StrandColumns::positions_from(std::size_t slot) const {
  return {&position[0][slot], &position[1][slot], position[2].empty() ? nullptr : &position[2][slot]};
}

glm::vec3 StrandColumns::position_of(std::size_t slot) const {
  return {position[0][slot], position[1][slot], position[2].empty() ? 0 : position[2][slot]};
}

void Strands::resize(std::size_t count, int dimensions) {
  // A vector left to itself doubles, and never shrinks. Batches may start at any slot, hence the extra lanes.
  const auto fit = [size = padded(count) + kMaxLanes](auto& column) {
    column.reserve(size);
    column.resize(size);
    column.shrink_to_fit();
  };
  for (int axis = 0; axis < dimensions; ++axis) {
    fit(columns_.position[axis]);
    fit(columns_.motion[axis]);
  }
  if (dimensions == 3) fit(columns_.seam);
  fit(columns_.dye);
  fit(columns_.gleam);
  fit(columns_.age);
  fit(columns_.length);
  fit(columns_.generation);
  columns_.count = count;
}

Life Strands::first_life_of(std::size_t slot) const {
  return lifetime_ > 0 ? first_life(plan_, static_cast<std::uint32_t>(slot)) : Life{.length = kEndless};
}

void Strands::begin_life(std::size_t slot, const Life& life) {
  columns_.age[slot] = life.age;
  columns_.length[slot] = life.length;
  columns_.generation[slot] = life.generation;
  columns_.gleam[slot] = random_of(plan_, static_cast<std::uint32_t>(slot), life.generation).unit(kGleamPurpose);
}

void Strands::populate(std::size_t first, std::size_t count, const Surroundings& around) {
  Arrivals arrivals;
  for (std::size_t slot = first; slot < first + count; ++slot) {
    const Life life = first_life_of(slot);
    begin_life(slot, life);
    arrivals.add(slot,
                 free_place(around, Dice(random_of(plan_, static_cast<std::uint32_t>(slot), life.generation), 0)));
  }
  arrivals.settle(columns_, around);
  // As if they had been moving already, so that there is something to draw.
  Vectors velocities{};
  around.flow.velocity(columns_.positions_from(first), count, velocities.out());
  for (int axis = 0; axis < around.world.dimensions(); ++axis) {
    const auto step = [seconds = kTickSeconds * around.flow.scales().pace](float speed) { return speed * seconds; };
    std::ranges::transform(std::span(velocities.parts[axis]).first(count), &columns_.motion[axis][first], step);
  }
}

void Strands::retune(const StrandParams& params, const Start& start, const Surroundings& around) {
  const auto count = static_cast<std::size_t>(params.count);
  const std::size_t kept = std::min(columns_.count, count);
  plan_ = {.seed = start.seed,
           .slots = static_cast<std::uint32_t>(count),
           .shortest_ticks = life_ticks(params.lifetime * (1 - kLifeSpread)),
           .longest_ticks = longest_life(params.lifetime),
           .loop_ticks = start.loop_ticks};
  if (count != columns_.count) resize(count, around.world.dimensions());
  if (std::exchange(lifetime_, params.lifetime) != params.lifetime) {
    // Lives under way would hide the change for as long as they last.
    for (std::size_t slot = 0; slot < kept; ++slot) {
      const Life life = first_life_of(slot);
      columns_.age[slot] = life.age;
      columns_.length[slot] = life.length;
    }
  }
  // On one thread: a batch reads a few lanes past its end, where the next would be writing.
  for_each_batch(kept, count, [&](std::size_t first, std::size_t size) { populate(first, size, around); });
}

void Strands::keep_tails(float seconds) {
  History::Shape shape;
  if (seconds > 0) {
    const int ticks = life_ticks(seconds);
    const auto most = static_cast<int>(std::clamp<std::size_t>(kMostTailPoints / (columns_.count + 1), 15, 24));
    const int ticks_per_segment = (ticks + most - 1) / most;
    shape = {columns_.count, (ticks + ticks_per_segment / 2) / ticks_per_segment, ticks_per_segment};
  }
  if (std::exchange(tail_shape_, shape) != shape) tails_.reshape(shape);
}

void Strands::renew(std::size_t first, std::size_t count, const Surroundings& around) {
  Arrivals arrivals;
  for_each_batch(first, first + count, [&](std::size_t batch, std::size_t size) {
    std::array<std::uint32_t, kBatch> lost;
    const std::size_t found =
        age_and_find_lost(columns_, batch, size, around.flow.scales().reach, around.world.obstacles, lost.data());
    if (arrivals.count + found > kBatch) arrivals.settle(columns_, around);
    for (const std::uint32_t slot : std::span(lost).first(found)) {
      const bool reborn = columns_.age[slot] >= columns_.length[slot];
      if (reborn) begin_life(slot, next_life(plan_, slot, columns_.generation[slot]));
      Dice dice(random_of(plan_, slot, columns_.generation[slot]), columns_.age[slot]);
      std::optional<glm::vec3> entry;
      if (!reborn && !around.world.in_obstacle(columns_.position_of(slot))) {
        const float choice = dice.next();
        entry = inlets_.entry(choice, dice.next_three());
      }
      arrivals.add(slot, entry ? *entry : free_place(around, dice));
      tails_.cut(slot);
    }
  });
  arrivals.settle(columns_, around);
}

void Strands::advect(std::size_t first, std::size_t count, Integrator integrator, const Flow& flow) {
  const Inputs start = columns_.positions_from(first);
  const int axes = start[2] == nullptr ? 2 : 3;
  float seconds = kTickSeconds * flow.scales().pace;
  Vectors velocity, trial, stage;
  const auto sample_ahead = [&](const Vectors& along, float ahead, Vectors& found) {
    for (int axis = 0; axis < axes; ++axis) add_scaled(start[axis], ahead, along.in()[axis], count, trial.out()[axis]);
    flow.velocity(trial.in(), count, found.out());
  };
  const auto add_stage = [&](float weight) {
    for (int axis = 0; axis < axes; ++axis) {
      add_scaled(velocity.in()[axis], weight, stage.in()[axis], count, velocity.out()[axis]);
    }
  };

  flow.velocity(start, count, velocity.out());
  // Euler steps off the contour outward, which empties every eddy within a minute.
  if (integrator == Integrator::kMidpoint) sample_ahead(velocity, seconds / 2, velocity);
  if (integrator == Integrator::kRk4) {
    sample_ahead(velocity, seconds / 2, stage);
    add_stage(2);
    sample_ahead(stage, seconds / 2, stage);
    add_stage(2);
    sample_ahead(stage, seconds, stage);
    add_stage(1);
    seconds /= 6;
  }
  for (int axis = 0; axis < axes; ++axis) {
    move(velocity.in()[axis], seconds, count, &columns_.motion[axis][first], &columns_.position[axis][first]);
  }
}

void Strands::step(Integrator integrator, const Surroundings& around, std::int64_t tick) {
  inlets_.survey(around.flow);
  // Particles are renewed before they move, so that a stroke never joins an old place to a new one.
  parallel_for(columns_.count, 2 * kParticleBlock, [&](std::size_t begin, std::size_t end) {
    renew(begin, end - begin, around);
    for_each_batch(begin, end,
                   [&](std::size_t first, std::size_t size) { advect(first, size, integrator, around.flow); });
  });
  if (tail_shape_.particles > 0) tails_.record(tick, columns_.position[0], columns_.position[1], columns_.position[2]);
}

void Strands::read(std::size_t first, std::span<ParticleRecord> records, const Flow& flow) const {
  for_each_batch(0, records.size(), [&](std::size_t batch, std::size_t size) {
    Vectors velocities{};
    flow.velocity(columns_.positions_from(first + batch), size, velocities.out());
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t slot = first + batch + i;
      const std::int32_t length = columns_.length[slot];
      records[batch + i] = {.position = columns_.position_of(slot),
                            .velocity = {velocities.parts[0][i], velocities.parts[1][i], velocities.parts[2][i]},
                            .age = static_cast<float>(seconds_at(columns_.age[slot])),
                            .lifetime = length == kEndless ? 0 : static_cast<float>(seconds_at(length))};
    }
  });
}

}  // namespace whorl::silk
