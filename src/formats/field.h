#pragma once

#include <filesystem>
#include <glm/ext/vector_int3_sized.hpp>
#include <string>
#include <string_view>

#include "core/vector_field.h"
#include "formats/file_kind.h"

// Vector field files: Unreal's .fga, Unity's .vf, tables, and the PNGs of flow_map.h. Values are read and written as
// they stand.
namespace whorl {

inline constexpr int kLongestFieldSide = 4096;
/// 64 characters a vector at the largest size.
inline constexpr std::size_t kMaxFieldBytes = 64 * kMaxFieldSamples;
inline constexpr WantedFile kWantedField{
    "a vector field", true,
    "Whorl reads a field from an .fga, a .vf, a PNG flow map, or a CSV file with the columns x,y,u,v"};

/// Whether it is an .fga or a .vf, by its extension, in any letter case.
bool is_field_file(const std::filesystem::path& path);

/// Every value of the result is finite, and no size is 0. These throw InputError; `name` is what messages call the
/// file.
VectorField read_field(const std::filesystem::path& path);
/// Any of the formats, told apart by content. `notes` get what had to be assumed.
VectorField parse_field(std::string_view bytes, const std::string& name, std::vector<std::string>* notes = nullptr);
VectorField parse_fga(std::string_view text, const std::string& name);
VectorField parse_vf(std::string_view bytes, const std::string& name);
/// Columns x, y, u and v, and perhaps z and w, under these or other usual headings.
VectorField parse_field_table(std::string_view text, const std::string& name,
                              std::vector<std::string>* notes = nullptr);
/// Whether it has those columns. Throws InputError if it is not text.
bool is_field_table(std::string_view text);
/// Whether it is a .csv, .tsv, .txt or .dat file with those columns. Throws InputError if such a file cannot be read.
bool is_field_table_file(const std::filesystem::path& path);

/// Negates y, for a flow map whose green points up the picture.
void flip_green(VectorField& field);

struct FieldFileBytes {
  /// Like ".fga".
  std::string extension;
  std::string bytes;
};

/// A file written afresh, from which parse_field reads the same field to the bit, and which keeps nothing else of the
/// original. A flow map stays a PNG, a .vf stays a .vf, and text becomes an .fga. Throws InputError as parse_field
/// does.
FieldFileBytes rewritten_field(std::string_view bytes, const std::string& name);

std::string fga_text(const VectorField& field);
std::string vf_bytes(const VectorField& field);

/// Throws InputError for a size below 1, or past the limits.
void check_field_size(glm::i64vec3 size);
/// Throws InputError unless the bounds rise by a finite amount.
void check_field_bounds(const VectorField& field);
/// For a message on a file of the wrong length: "27 vectors were promised (3x3x3)".
std::string promised_vectors(const VectorField& field);

}  // namespace whorl
