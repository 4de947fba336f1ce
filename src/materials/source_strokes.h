#pragma once

#include "core/draw_list.h"
#include "core/readouts.h"
#include "materials/source_particles.h"

// What the modes do alike with the particles of their sources.
namespace whorl {

/// Adds a stroke for each that is free. They are lit so that together they are about as bright as their picture.
void paint_source_strokes(const SourceParticles& particles, std::span<const ShapeSource> sources, const Look& look,
                          View& view);

ParticleRecord record_of(const SourceParticles& particles, std::size_t slot);

}  // namespace whorl
