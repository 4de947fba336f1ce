#include "materials/source_particles.h"

#include <algorithm>

#include "core/parallel.h"
#include "materials/lives.h"

namespace whorl {

void SourceParticles::retune(const Plan& plan, std::span<const ShapeSource> sources) {
  plan_ = plan;
  particles_.resize(sources.empty() ? 0 : plan.count);
  position_.resize(particles_.size(), plan.dimensions);
  motion_.resize(particles_.size(), plan.dimensions);
  for (std::uint32_t slot = 0; slot < particles_.size(); ++slot) {
    Particle& particle = particles_[slot];
    if (particle.source != slot % sources.size()) particle.forming = 0;
    if (particle.forming != sources[slot % sources.size()].forming) be_born(slot, sources);
  }
}

void SourceParticles::be_born(std::uint32_t slot, std::span<const ShapeSource> sources) {
  enum Purpose : std::uint32_t { kSpot, kLength, kTraits, kFirstLife };
  Particle& particle = particles_[slot];
  particle.source = static_cast<std::uint8_t>(slot % sources.size());
  const ShapeSource& source = sources[particle.source];
  const bool first = particle.forming != source.forming;
  particle.forming = source.forming;
  particle.generation = first ? 0 : particle.generation + 1;
  const Random random(plan_.seed, slot, particle.generation);
  const std::vector<Figure::Spot>& spots = source.shape.figure->spots;
  particle.spot = spots[(first ? slot / sources.size() : random.bits(kSpot)) % spots.size()];
  particle.traits = random.bits(kTraits);
  particle.phase = Particle::Phase::kHeld;
  particle.age = 0;
  // An endless source's first lives are cut short at random, or its births would come in waves.
  const float share = random.between(kLength, 0.5f, 1.5f) * (first && source.endless() ? random.unit(kFirstLife) : 1);
  particle.length = plan_.lifetime > 0 ? life_ticks(plan_.lifetime * share) : 1 << 30;
  position_.set(slot, {source.shape.on_stage(particle.spot.place), 0});
  motion_.set(slot, glm::vec3(0));
}

bool SourceParticles::renew(std::uint32_t slot, std::span<const ShapeSource> sources, const Obstacles& obstacles) {
  Particle& particle = particles_[slot];
  const ShapeSource& source = sources[particle.source];
  if (particle.free() &&
      (++particle.age >= particle.length || (obstacles.count > 0 && in_obstacle(obstacles, position_.get(slot))))) {
    particle.phase = Particle::Phase::kSpent;
  }
  if (particle.forming != source.forming || (particle.phase == Particle::Phase::kSpent && source.endless()))
    be_born(slot, sources);
  // A few hang back, so that the material is drawn out in streamers from where the shape was.
  const float own = static_cast<float>(particle.traits >> 24) / 255,
              lag = source.front() > ShapeSource::kFrontAtRest ? 0.9f * own * own * own : 0;
  if (particle.phase == Particle::Phase::kHeld && !source.untouched() &&
      source.level_at(particle.spot.place) + lag <= source.front() + 0.04f) {
    particle.phase = Particle::Phase::kFree;
    particle.length = static_cast<std::int32_t>(std::min<std::int64_t>(particle.length, source.ticks_left()));
  }
  return particle.free();
}

void SourceParticles::step(std::span<const ShapeSource> sources, const Obstacles& obstacles, Move move) {
  if (std::ranges::all_of(sources, [](const ShapeSource& source) { return source.untouched() && source.age > 0; }))
    return;
  parallel_for(particles_.size(), kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for_each_batch(begin, end, [&](std::size_t first, std::size_t count) {
      std::size_t free = 0;
      for (std::size_t slot = first; slot < first + count; ++slot)
        free += renew(static_cast<std::uint32_t>(slot), sources, obstacles) ? 1 : 0;
      if (free > 0) move(position_.from(first), motion_.from(first), count);
      for (std::size_t slot = first; free < count && slot < first + count; ++slot) {
        const Particle& particle = particles_[slot];
        if (particle.free()) continue;
        position_.set(slot, {sources[particle.source].shape.on_stage(particle.spot.place), 0});
        motion_.set(slot, glm::vec3(0));
      }
    });
  });
}

void paint_source_strokes(const SourceParticles& particles, std::span<const ShapeSource> sources, const Look& look,
                          View& view) {
  constexpr float kSlowestLit = 8, kFaintestLine = 0.14f, kBrightestLine = 1.3f;
  std::array<float, kMostShapes> gains{};
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Shape& shape = sources[i].shape;
    const float density = static_cast<float>(particles.all().size()) / static_cast<float>(sources.size()) /
                          (shape.figure->area * shape.size * shape.size);
    // A trail holds as much light as a third of its length would at full brightness. Strands that go once and for all
    // spread far beyond their shape.
    gains[i] = (sources[i].endless() ? 1.4f : 3) * (look.ink() ? 3.0f : 1) /
               (density * view.stroke_width * look.trail_seconds / 3);
  }
  view.strokes.reserve(view.strokes.size() + particles.all().size());
  for (std::size_t slot = 0; slot < particles.all().size(); ++slot) {
    const SourceParticles::Particle& particle = particles.all()[slot];
    if (!particle.free()) continue;
    const ShapeSource& source = sources[particle.source];
    const glm::vec2 place = particles.position(slot), motion = particles.motion(slot);
    // A few are bright, and most are faint.
    const float own = from_byte(particle.traits), gleam = 0.35f + 3.2f * own * own * own * own;
    const float speed = std::max(glm::length(motion) * kTicksPerSecond, kSlowestLit);
    const float light =
        std::clamp(gains[particle.source] / speed, source.endless() ? 0 : kFaintestLine, kBrightestLine) * gleam *
        std::min(2.5f * particle.left(), 1.0f);
    if (source.own_colours) {
      view.strokes.emplace_back(place, motion, light, particle.spot.colour);
    } else {
      view.strokes.emplace_back(place, motion, light,
                                source.shape.figure->hue_at(particle.spot.place, particle.spot.colour));
    }
  }
}

ParticleRecord record_of(const SourceParticles& particles, std::size_t slot) {
  const SourceParticles::Particle& particle = particles.all()[slot];
  return {.position = particles.position(slot),
          .velocity = particles.motion(slot) * float{kTicksPerSecond},
          .age = static_cast<float>(seconds_at(particle.age)),
          .lifetime = static_cast<float>(seconds_at(particle.length)),
          .alpha = particle.phase == SourceParticles::Particle::Phase::kSpent ? 0 : particle.left()};
}

}  // namespace whorl
