#pragma once

#include <filesystem>
#include <glm/ext/vector_int3_sized.hpp>
#include <string>
#include <string_view>

#include "core/vector_field.h"

// Vector field files: Unreal's .fga and Unity's .vf. Values are read and written as they stand.
namespace whorl {

/// By its extension, in any letter case.
bool is_field_file(const std::filesystem::path& path);

/// Every value of the result is finite, and no size is 0. These throw InputError; `name` is what messages call the
/// file.
VectorField read_field(const std::filesystem::path& path);
VectorField parse_fga(std::string_view text, const std::string& name);
VectorField parse_vf(std::string_view bytes, const std::string& name);

std::string fga_text(const VectorField& field);
std::string vf_bytes(const VectorField& field);

/// Throws InputError for a size below 1, or past the limits.
void check_field_size(glm::i64vec3 size);

}  // namespace whorl
