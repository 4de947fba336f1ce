#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/vector_field.h"
#include "formats/files.h"
#include "modes/mode.h"

// The state of one tick as rows of CSV, with just enough digits to read back exactly.
namespace whorl {

inline constexpr std::string_view kParticleColumns = "tick,id,x,y,z,vx,vy,vz,age,lifetime,size,alpha,angle\n";
inline constexpr std::string_view kVortexColumns = "tick,id,x,y,z,vx,vy,vz,speed,scale,age,lifetime\n";
inline constexpr std::string_view kSampleColumns = "tick,x,y,z,vx,vy,vz\n";

void write_particles(Mode& mode, std::int64_t tick, OutputFile& file);
void write_vortices(const Mode& mode, std::int64_t tick, OutputFile& file);
void write_samples(Mode& mode, std::int64_t tick, std::span<const glm::vec3> points, OutputFile& file);
/// Rows of the same kind, in the order of the field's samples.
void write_grid(const VectorField& field, std::int64_t tick, OutputFile& file);

/// Columns x, y and z; a flat mode does not need z. Throws InputError.
std::vector<glm::vec3> parse_points(std::string_view bytes, const std::string& name, int dimensions);

}  // namespace whorl
