#pragma once

#include <optional>

#include "formats/csv.h"

namespace whorl {

/// Reads the mouse's buttons from a pointer track. A log either has their state in each row, as in the columns down,
/// right and buttons, or names what happened, as in "Left, Pressed" or "mouseup".
class TrackButtons {
 public:
  static void add_columns(CsvColumns& columns);

  struct Change {
    /// Nothing if the left button stays as it was.
    std::optional<bool> down;
    bool right_click = false;
    /// A turn of the wheel, whose row may have no true place.
    bool scroll = false;
  };

  /// Rows come in the file's order. Throws InputError.
  Change read(const CsvRow& row);

 private:
  Change read_event(const CsvRow& row);
  Change read_held(const CsvRow& row);

  bool right_held_ = false;
};

}  // namespace whorl
