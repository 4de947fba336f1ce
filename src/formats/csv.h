#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.h"

// Tables of numbers, as people and spreadsheets save them: any common separator, titles above the header, columns in
// any order and letter case, other columns, empty rows, comments, and either decimal mark.
namespace whorl {

/// The columns that a reader wants, with names in lower case.
struct CsvColumns {
  std::vector<std::string> required;
  std::vector<std::string> optional;
  /// For a column that the header lacks: other headings to accept, as bare_heading spells them, the best first.
  std::map<std::string, std::vector<std::string>> stand_ins;
  /// The columns of a table that has no header, told apart by their number.
  std::vector<std::vector<std::string>> without_header;

  /// "Mouse_X" is "mousex", and "time (ms)" is "timems".
  static std::string bare_heading(std::string_view heading);
};

/// The methods throw InputError, to which read_csv adds the line.
class CsvRow {
 public:
  [[nodiscard]] std::size_t line() const { return line_; }
  /// As the file has it. This and text() are empty if the file has no such column.
  [[nodiscard]] std::string_view heading(std::string_view column) const;
  [[nodiscard]] std::string_view text(std::string_view column) const;
  /// The cell, normalised for parse_number. Other text is returned as it is, for the caller to refuse.
  [[nodiscard]] std::string number(std::string_view column) const;
  [[nodiscard]] bool on(std::string_view column) const;

 private:
  friend class CsvReader;
  [[nodiscard]] std::size_t index_of(std::string_view column) const;

  std::size_t line_ = 0;
  std::vector<std::string> headings_, names_, cells_;
  /// Whether any number in the file has this as its decimal mark beyond doubt.
  bool decimal_point_ = false, decimal_comma_ = false;
};

/// Whether read_csv would find these columns. Throws InputError if it is not text.
bool has_columns(std::string_view bytes, const CsvColumns& columns);

/// Throws InputError, for a file with no rows too. `notes` get what had to be assumed.
void read_csv(std::string_view bytes, const std::string& name, const CsvColumns& columns,
              FunctionRef<void(const CsvRow&)> on_row, std::vector<std::string>* notes = nullptr);

}  // namespace whorl
