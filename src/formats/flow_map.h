#pragma once

#include <string>
#include <string_view>

#include "core/image.h"
#include "core/vector_field.h"

// A field as a PNG. With one slice that is a flow map, and with several, an atlas of them row by row.
namespace whorl {

struct FlowMapStyle {
  /// 8 or 16.
  int bits = 8;
  bool flip_green = false;
  /// Zero velocity is level 128 of 255, so that it is exact. If false, zero is 127.5, which cannot be stored: that is
  /// for an engine that always decodes with 2 · colour − 1.
  bool exact_zero = true;

  /// How to decode it, like "(255 * colour - 128) / 127", which gives a share of the full speed.
  [[nodiscard]] std::string formula() const;
};

double top_speed(const VectorField& field);

/// Columns and rows, as nearly square as holds exactly this many slices: an importer makes a slice of every cell.
Size atlas_layout(int slices);

/// Red, green and blue are x, y and z: mid grey is still, and 1 is `full_speed`. A slice's top row has the lowest y. A
/// text chunk records the scale, the bounds, the slices and the sign of green.
std::string flow_map_png(const VectorField& field, double full_speed, const FlowMapStyle& style);

/// Reads that back. A PNG with no such record is one slice of red and green, with a full speed of 1 and pixels 1 apart.
/// Throws InputError, also for a picture that holds a take or has no colour.
VectorField parse_flow_map(std::string_view bytes, const std::string& name);

/// A PNG of only the channels and the record that parse_flow_map reads. It throws as that does.
std::string rewritten_flow_map(std::string_view bytes, const std::string& name);

/// Whether a PNG has that record. Throws InputError if it is damaged.
bool has_flow_map_record(std::string_view bytes, const std::string& name);

}  // namespace whorl
