#include "modes/silk/strands.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "core/parallel.h"
#include "core/units.h"
#include "flows/arrays.h"

namespace whorl::silk {
namespace {

constexpr std::uint32_t kGleamPurpose = 0;
constexpr int kPlacingTries = 8;
constexpr std::size_t kStrandBlock = 2 * kParticleBlock;
/// Lives are spread evenly this far to either side of their mean.
constexpr float kLifeSpread = 0.5f;

/// The random numbers for placing a particle. It may be placed again at each tick of its life.
struct RandomSequence {
  Random random;
  std::uint32_t purpose;

  RandomSequence(Random of_life, std::int32_t age)
      : random(of_life), purpose(1 + static_cast<std::uint32_t>(age) * 32) {}
  float next() { return random.unit(purpose++); }
  glm::vec3 next_three() { return {next(), next(), next()}; }
};

glm::vec3 free_place(const Medium& medium, RandomSequence draws) {
  const Box& box = medium.flow.scales().reach;
  glm::vec3 place;
  for (int tries = 0; tries < kPlacingTries; ++tries) {
    place = box.min + box.size() * draws.next_three();
    if (!in_obstacle(medium.world.obstacles, place) && medium.flow.has_value(place)) break;
  }
  return place;
}

/// See StrandColumns::seam.
void find_seams(const Medium& medium, ConstVectors points, std::size_t count, float* seams) {
  Scalars other;
  medium.seams[0].sample(points, count, {.value = seams});
  medium.seams[1].sample(points, count, {.value = other.data()});
  const float mean_square = 2 * medium.seams[0].rms_value() * medium.seams[0].rms_value();
  for (std::size_t i = 0; i < count; ++i) {
    // For two Gaussian noises, the share of space that is nearer to a seam is 1 − e⁻ˣ, about x / (x + 1) for small x.
    const float x = (seams[i] * seams[i] + other[i] * other[i]) / mean_square;
    // A trail that began at a side of the box would look cut off.
    seams[i] = (x + 1e-6f) / (x + 1e-6f + inwardness(medium.world, points.get(i)));
  }
}

/// renew() is limited by memory, so the next block is prefetched while this one moves.
void prefetch(const StrandColumns& columns, std::size_t first) {
  constexpr std::size_t kLine = 16;
  for (std::size_t i = first; i < std::min(first + kBatch, columns.count); i += kLine) {
    for (const VectorColumns* vectors : {&columns.position, &columns.motion}) {
      hwy::Prefetch(&vectors->x[i]);
      hwy::Prefetch(&vectors->y[i]);
    }
    for (const std::int32_t* column : {&columns.age[i], &columns.length[i]}) hwy::Prefetch(column);
  }
}

/// Particles that start at new places. They are gathered so that the noises there are sampled in one go.
struct Arrivals {
  std::array<std::uint32_t, kBatch> slots;
  Batch places;
  std::size_t count = 0;

  void add(std::size_t slot, glm::vec3 place) {
    places.set(count, place);
    slots[count++] = static_cast<std::uint32_t>(slot);
  }

  void settle(StrandColumns& columns, const Medium& medium) {
    for (std::size_t i = count; i < padded(count); ++i) places.set(i, glm::vec3(0));
    const bool is_3d = medium.world.dimensions() == 3;
    Scalars psi, seams;
    medium.streamlines.stream_function(places, count, psi.data());
    if (is_3d) find_seams(medium, places, count, seams.data());
    for (std::size_t i = 0; i < count; ++i) {
      columns.position.set(slots[i], places.get(i));
      columns.psi[slots[i]] = psi[i];
      if (is_3d) columns.seam[slots[i]] = seams[i];
    }
    count = 0;
  }
};

}  // namespace

std::int32_t longest_life(float lifetime) { return life_ticks(lifetime * (1 + kLifeSpread)); }

float inwardness(const World& world, glm::vec3 point) {
  const glm::vec3 size = world.bounds.size();
  glm::vec3 out = (point - world.bounds.min) / size * 2.0f - 1.0f;
  // Ignore an axis along which the box is thin, or every point would count as near a side.
  out *= glm::step(0.2f * kBoxUnits * world.unit, size);
  return glm::smoothstep(0.0f, 0.6f, 1 - glm::dot(out * out, out * out));
}

void Strands::resize(std::size_t count, int dimensions) {
  // Reserve exactly, since a vector would double its capacity and never shrink. Batches may start at any slot, hence
  // the extra lanes.
  const auto fit = [size = padded(count) + kMaxLanes](auto& column) {
    column.reserve(size);
    column.resize(size);
    column.shrink_to_fit();
  };
  for (VectorColumns* vectors : {&columns_.position, &columns_.motion}) {
    fit(vectors->x);
    fit(vectors->y);
    if (dimensions == 3) fit(vectors->z);
  }
  if (dimensions == 3) fit(columns_.seam);
  fit(columns_.psi);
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

void Strands::populate(std::size_t first, std::size_t count, const Medium& medium) {
  Arrivals arrivals;
  for (std::size_t slot = first; slot < first + count; ++slot) {
    const Life life = first_life_of(slot);
    begin_life(slot, life);
    arrivals.add(slot, free_place(medium, RandomSequence(
                                              random_of(plan_, static_cast<std::uint32_t>(slot), life.generation), 0)));
  }
  arrivals.settle(columns_, medium);
  // As if they had been moving already, so that there is something to draw.
  Batch velocities{};
  medium.flow.velocity(columns_.position.from(first), count, velocities);
  const float seconds = kTickSeconds * medium.flow.scales().pace;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec3 motion = velocities.get(i) * seconds;
    const bool streaks = medium.flow.scales().has_gaps && glm::length(motion) > kLongestStride / 4 * medium.world.unit;
    columns_.motion.set(first + i, streaks ? glm::vec3(0) : motion);
  }
}

void Strands::retune(const StrandParams& params, const Start& start, const Medium& medium) {
  const auto count = static_cast<std::size_t>(params.count);
  const std::size_t kept = std::min(columns_.count, count);
  plan_ = {.seed = start.seed,
           .slots = static_cast<std::uint32_t>(count),
           .shortest_ticks = life_ticks(params.lifetime * (1 - kLifeSpread)),
           .longest_ticks = longest_life(params.lifetime),
           .loop_ticks = start.loop_ticks};
  if (count != columns_.count) resize(count, medium.world.dimensions());
  if (std::exchange(lifetime_, params.lifetime) != params.lifetime) {
    // Give every particle a life of the new length now, or the change would not show until the old lives ended.
    for (std::size_t slot = 0; slot < kept; ++slot) {
      const Life life = first_life_of(slot);
      columns_.age[slot] = life.age;
      columns_.length[slot] = life.length;
    }
  }
  // On one thread: a batch reads a few lanes past its end, where the next would be writing.
  for_each_batch(kept, count, [&](std::size_t first, std::size_t size) { populate(first, size, medium); });
}

void Strands::renew(std::size_t first, std::size_t count, const Medium& medium) {
  std::array<std::uint32_t, kStrandBlock> lost;
  std::size_t found = 0;
  for_each_batch(first, first + count, [&](std::size_t batch, std::size_t size) {
    const std::size_t more =
        age_and_find_lost(columns_, batch, size, medium.flow.scales().reach, medium.world.obstacles, &lost[found]);
    for (const std::uint32_t slot : std::span(lost).subspan(found, more)) {
      hwy::Prefetch(&columns_.generation[slot]);
      for (const float* value : {&columns_.gleam[slot], &columns_.psi[slot]}) hwy::Prefetch(value);
    }
    found += more;
  });
  Arrivals arrivals;
  for (const std::uint32_t slot : std::span(lost).first(found)) {
    if (arrivals.count == kBatch) arrivals.settle(columns_, medium);
    const bool reborn = columns_.age[slot] >= columns_.length[slot];
    if (reborn) begin_life(slot, next_life(plan_, slot, columns_.generation[slot]));
    RandomSequence draws(random_of(plan_, slot, columns_.generation[slot]), columns_.age[slot]);
    std::optional<glm::vec3> entry;
    if (!reborn && !in_obstacle(medium.world.obstacles, columns_.position.get(slot))) {
      const float choice = draws.next();
      entry = inlets_.entry(choice, draws.next_three());
    }
    arrivals.add(slot, entry ? *entry : free_place(medium, draws));
    trails_.cut(slot);
  }
  arrivals.settle(columns_, medium);
}

// A step that has no value, is too long, or bends too sharply to have been followed would draw a streak. Its particle
// starts elsewhere instead.
void Strands::move_among_gaps(Integrator integrator, std::size_t first, std::size_t count, const Medium& medium) {
  constexpr float kMostBend = 0.25f, kUnseenBend = 0.4f;
  const float seconds = kTickSeconds * medium.flow.scales().pace, unit = medium.world.unit;
  Batch straight{};
  bool started = false;
  const auto field = [&](ConstVectors at, std::size_t size, Vectors out) {
    medium.flow.exact_velocity(at, size, out);
    if (std::exchange(started, true)) return;
    for (int axis = 0; axis < medium.world.dimensions(); ++axis) rescale(0, seconds, out[axis], size, straight[axis]);
  };
  advect(integrator, field, columns_.position.from(first), count, seconds, columns_.motion.from(first));
  Arrivals arrivals;
  for (std::size_t i = 0; i < count; ++i) {
    const auto slot = static_cast<std::uint32_t>(first + i);
    const float length = glm::length(straight.get(i)), bend = glm::distance(columns_.motion.get(slot), straight.get(i));
    if (length <= kLongestStride * unit && bend <= kMostBend * length + kUnseenBend * unit) continue;
    // Other random numbers than those that renew() may have used for it in this tick.
    const Random random(random_of(plan_, slot, columns_.generation[slot]).bits(kGleamPurpose));
    arrivals.add(slot, free_place(medium, RandomSequence(random, columns_.age[slot])));
    columns_.motion.set(slot, glm::vec3(0));
    trails_.cut(slot);
  }
  arrivals.settle(columns_, medium);
}

void Strands::shift(const StageShift& shift, const Medium& medium, std::int64_t tick) {
  Arrivals arrivals;
  for (std::uint32_t slot = 0; slot < columns_.count; ++slot) {
    const Random random(~plan_.seed, slot, static_cast<std::uint32_t>(tick));
    const auto [place, afresh] = shifted_place(shift, medium.world.bounds.size(), columns_.position.get(slot), random);
    columns_.position.set(slot, {place, 0});
    if (afresh) arrivals.add(slot, {place, 0});
    if (arrivals.count == kBatch) arrivals.settle(columns_, medium);
  }
  arrivals.settle(columns_, medium);
}

void Strands::step(Integrator integrator, const Medium& medium, std::int64_t tick) {
  inlets_.sample_inflow(medium.flow);
  const float seconds = kTickSeconds * medium.flow.scales().pace;
  // Particles are renewed before they move, so that a stroke never joins an old place to a new one.
  parallel_for(columns_.count, kStrandBlock, [&](std::size_t begin, std::size_t end) {
    renew(begin, end - begin, medium);
    for_each_batch(begin, end, [&](std::size_t first, std::size_t size) {
      prefetch(columns_, first + (end - begin));
      if (medium.flow.scales().has_gaps) return move_among_gaps(integrator, first, size, medium);
      advect(integrator, medium.flow, columns_.position.from(first), size, seconds, columns_.motion.from(first));
    });
  });
  trails_.record(tick, columns_.position);
}

void Strands::read(std::size_t first, std::span<ParticleRecord> records, const Flow& flow) const {
  for_each_batch(0, records.size(), [&](std::size_t batch, std::size_t size) {
    Batch velocities{};
    flow.exact_velocity(columns_.position.from(first + batch), size, velocities);
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t slot = first + batch + i;
      const std::int32_t length = columns_.length[slot];
      records[batch + i] = {.position = columns_.position.get(slot),
                            .velocity = std::isnan(velocities.x[i]) ? glm::vec3(0) : velocities.get(i),
                            .age = static_cast<float>(seconds_at(columns_.age[slot])),
                            .lifetime = length == kEndless ? 0 : static_cast<float>(seconds_at(length))};
    }
  });
}

void Inlets::lay_patches(const Box& box) {
  box_ = box;
  patches_.clear();
  centres_.clear();
  const bool flat = box.dimensions() == 2;
  for (int axis = 0; axis < box.dimensions(); ++axis) {
    glm::ivec3 cells = flat ? glm::ivec3(96, 96, 1) : glm::ivec3(12);
    cells[axis] = 1;
    glm::vec3 size = box.size() / glm::vec3(cells);
    size[axis] = 0;
    for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
      glm::vec3 centre = box.min + size * (glm::vec3(i % cells.x, i / cells.x % cells.y, i / cells.x / cells.y) + 0.5f);
      for (const float inward : {1.0f, -1.0f}) {
        centre[axis] = inward > 0 ? box.min[axis] : box.max[axis];
        centres_.push_back(centre);
        patches_.push_back({size, axis, inward});
      }
    }
  }
  velocities_.resize(centres_.size());
  inflow_.reserve(centres_.size());
}

void Inlets::sample_inflow(const Flow& flow) {
  const Box& box = flow.scales().reach;
  inflow_.clear();
  // A box that has just shrunk leaves many particles outside. They would come back as one dense front, so there is no
  // inflow in this tick.
  if (box.min != box_.min || box.max != box_.max) return lay_patches(box);
  flow.sample(centres_, velocities_);
  seconds_ = flow.scales().pace * kTickSeconds;
  float inflow = 0, passing = 0;
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    const Patch& patch = patches_[i];
    // For a box of one volume, a side's area goes as one over the box's depth behind it.
    const float area = 1 / box.size()[patch.axis];
    inflow += area * std::max(0.0f, velocities_[i][patch.axis] * patch.inward);
    passing += area * glm::length(velocities_[i]);
    inflow_.push_back(inflow);
  }
  // A wall leaks by its rounding errors.
  if (inflow <= 1e-3f * passing) inflow_.clear();
}

std::optional<glm::vec3> Inlets::entry(float choice, glm::vec3 jitter) const {
  if (inflow_.empty()) return std::nullopt;
  const auto chosen = std::upper_bound(inflow_.begin(), inflow_.end() - 1, choice * inflow_.back());
  const auto index = static_cast<std::size_t>(chosen - inflow_.begin());
  const Patch& patch = patches_[index];
  // Particles cross at any time in the tick; if all started at once, they would arrive in rows.
  return centres_[index] + patch.size * (jitter - 0.5f) - velocities_[index] * (seconds_ * jitter[patch.axis]);
}

}  // namespace whorl::silk
