#include "materials/source_strokes.h"

#include <algorithm>

namespace whorl {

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
