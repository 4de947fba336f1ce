#include "formats/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

constexpr std::string_view kSeparators = ",;\t| ";
constexpr std::size_t kMostTitleLines = 100;
constexpr std::size_t kMostCells = 16384;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string::npos) return;
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  text = result.append(text, done);
}

/// Splits a line into trimmed cells, as RFC 4180 has it. False if it ends inside quotes.
bool split_cells(std::string_view line, char separator, std::vector<std::string>& cells) {
  cells.assign(1, "");
  if (separator == ' ') line = trimmed(line);
  bool quoted = false;
  for (std::size_t at = 0; at < line.size() && cells.size() <= kMostCells; ++at) {
    const char letter = line[at];
    if (letter == '"' && quoted && line.substr(at + 1).starts_with('"')) {
      cells.back() += line[++at];
    } else if (letter == '"' && (quoted || cells.back().empty() || cells.back() == "=")) {
      // ="12" is how spreadsheets keep a number as text.
      if (!quoted) cells.back().clear();
      quoted = !quoted;
    } else if (letter == separator && !quoted) {
      if (separator != ' ' || line[at - 1] != ' ') cells.emplace_back();
    } else if (!cells.back().empty() || (letter != ' ' && letter != '\t')) {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  return !quoted;
}

/// "# X (px)" is the column x. ParaView's "U:0" keeps its number, which says which component it is.
std::string column_name(std::string_view cell) {
  if (cell.starts_with('#')) cell.remove_prefix(1);
  if (cell.ends_with(":0") || cell.ends_with(":1") || cell.ends_with(":2")) return lower_case(trimmed(cell));
  return lower_case(trimmed(cell.substr(0, cell.find_first_of("([:*"))));
}

/// A row that starts with a spreadsheet's error, like #DIV/0! or #N/A, is not a comment: skipping it would lose data.
bool is_comment(std::string_view line, char separator) {
  if (line.starts_with("```")) return true;
  if (!line.starts_with('#')) return false;
  const std::size_t end = line.find(separator);
  if (end == std::string_view::npos || separator == ' ') return true;
  const std::string_view word = line.substr(1, end - 1);
  const bool error = word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ#/0!?") == std::string_view::npos;
  return !error || word.empty() || word == "0";
}

bool groups_thousands(std::string_view digits, char mark) {
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  const std::size_t first = digits.find(mark);
  if (first < 1 || first > 3 || digits[0] == '0' || (digits.size() - first) % 4 != 0) return false;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    const bool mark_here = at >= first && (at - first) % 4 == 0;
    if (mark_here ? digits[at] != mark : digits[at] < '0' || digits[at] > '9') return false;
  }
  return true;
}

/// The number with `mark` as its decimal mark, or nothing if it cannot be read that way.
std::optional<std::string> respelled(std::string cell, char mark) {
  const std::string whole_part = cell.substr(0, cell.find(mark));
  for (const char group : {mark == '.' ? ',' : '.', ' ', '\''}) {
    if (groups_thousands(whole_part, group)) {
      const auto end = cell.begin() + static_cast<std::ptrdiff_t>(whole_part.size());
      cell.erase(std::remove(cell.begin(), end, group), end);
    }
  }
  if (mark == ',' && cell.find('.') != std::string::npos) return std::nullopt;
  std::replace(cell.begin(), cell.end(), mark, '.');
  if (!parse_number(cell)) return std::nullopt;
  return cell;
}

}  // namespace

std::string CsvColumns::bare_heading(std::string_view heading) {
  std::string bare = lower_case(heading);
  std::erase_if(bare,
                [](char letter) { return std::string_view(" _-.#()[]:*/").find(letter) != std::string_view::npos; });
  return bare;
}

std::size_t CsvRow::index_of(std::string_view column) const {
  return std::ranges::find(names_, column) - names_.begin();
}

std::string_view CsvRow::heading(std::string_view column) const {
  return index_of(column) < names_.size() ? std::string_view(headings_[index_of(column)]) : "";
}

std::string_view CsvRow::text(std::string_view column) const {
  const std::size_t index = index_of(column);
  if (index >= names_.size() || index >= cells_.size()) return {};
  const std::string_view cell = cells_[index];
  // A leading apostrophe is the other way to keep a number as text.
  return cell.starts_with('\'') ? cell.substr(1, cell.size() - (cell.ends_with('\'') ? 2 : 1)) : cell;
}

std::string CsvRow::number(std::string_view column) const {
  std::string cell(text(column));
  if (cell.empty())
    throw InputError("", fmt::format("{} is empty, but must be a number", column_name(heading(column))));
  if (cell.find_first_of(",. '") == std::string::npos) return cell;
  const auto with_point = respelled(cell, '.');
  const auto with_comma = respelled(cell, ',');
  if (!with_point || !with_comma || *with_point == *with_comma) return with_point.value_or(with_comma.value_or(cell));
  // "1,234" or "1.234": the file's other numbers decide, and failing those a point is a point.
  if (decimal_comma_ != decimal_point_) return decimal_comma_ ? *with_comma : *with_point;
  if (!decimal_comma_ && *with_point == cell) return cell;
  throw InputError("", fmt::format("{} is {}, which could mean {} or {}; write it with no thousands mark, or with "
                                   "another decimal place",
                                   column_name(heading(column)), in_quotes(cell), *with_point, *with_comma));
}

bool CsvRow::on(std::string_view column) const {
  const std::string word = lower_case(text(column));
  // Spreadsheets write TRUE and FALSE in their user's language.
  for (const char* yes : {"y", "t", "down", "pressed", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro"}) {
    if (word == yes) return true;
  }
  for (const char* no : {"n", "f", "up", "released", "falsch", "faux", "falso", "onwaar"}) {
    if (word == no) return false;
  }
  if (const auto on = parse_switch(word)) return *on;
  const double number = parse_number(respelled(word, ',').value_or(word)).value_or(-1);
  if (number == 0 || number == 1) return number == 1;
  throw InputError("", fmt::format("{} is {}, but must be 0 or 1, or true or false", column_name(heading(column)),
                                   in_quotes(text(column))));
}

class CsvReader {
 public:
  CsvReader(std::string_view bytes, std::string name, const CsvColumns& columns, std::vector<std::string>* notes)
      : name_(std::move(name)), columns_(columns), notes_(notes), text_(plain_text(bytes, name_, notes)) {
    // No-break and thin spaces, a true minus sign, and the byte order marks inside concatenated files.
    for (const char* space : {"\u00a0", "\u202f", "\u2009"}) replace_all(text_, space, " ");
    for (const char* nothing : {"\ufeff", "\u200b"}) replace_all(text_, nothing, "");
    replace_all(text_, "\u2212", "-");
    replace_all(text_, "\u2019", "'");
  }

  bool find_columns() { return find_header() || assume_header(); }

  void read(FunctionRef<void(const CsvRow&)> on_row) {
    if (!find_columns()) refuse_header();
    check_columns_differ();
    bool any = false;
    for_each_row([&] {
      any = true;
      find_decimal_marks();
    });
    if (!any) throw InputError(at_line(name_, header_line_), "there are no rows under the header");
    for_each_row([&] { on_row(row_); });
  }

 private:
  [[nodiscard]] std::vector<std::string> missing_from(const std::vector<std::string>& names) const {
    std::vector<std::string> missing;
    for (const std::string& name : columns_.required) {
      if (std::find(names.begin(), names.end(), name) == names.end()) missing.push_back(name);
    }
    return missing;
  }

  void name_columns() {
    row_.names_.clear();
    std::vector<std::string> bare;
    for (const std::string& heading : row_.headings_) {
      row_.names_.push_back(column_name(heading));
      bare.push_back(CsvColumns::bare_heading(row_.names_.back()));
    }
    for (const auto& [column, others] : columns_.stand_ins) {
      if (std::ranges::count(row_.names_, column) > 0) continue;
      const auto best = std::ranges::find_first_of(others, bare);
      if (best != others.end()) row_.names_[std::ranges::find(bare, *best) - bare.begin()] = column;
    }
  }

  /// The first line that names every column, with whichever separator makes it do so.
  bool find_header() {
    body_ = text_;
    for (header_line_ = 1; header_line_ <= kMostTitleLines && !body_.empty(); ++header_line_) {
      const std::string_view line = take_line(body_);
      for (const char separator : kSeparators) {
        // "# tick x y down" is a header, but a title that mentions the columns among other words is not.
        split_cells(line.starts_with("# ") ? line.substr(2) : line, separator, row_.headings_);
        name_columns();
        const std::vector<std::string> missing = missing_from(row_.names_);
        separator_ = separator;
        if (missing.empty() && is_header(separator)) return true;
        if (!missing.empty() && missing.size() < fewest_missing_.size()) {
          fewest_missing_ = missing;
          nearest_line_ = header_line_;
        }
      }
    }
    return false;
  }

  /// For a table that starts with a row of numbers, as numpy.savetxt writes by default.
  bool assume_header() {
    body_ = text_;
    std::string_view rest = body_;
    const std::string_view first = take_line(rest);
    header_line_ = 0;
    const auto is_number = [](const std::string& cell) { return parse_number(cell).has_value(); };
    for (const char separator : kSeparators) {
      split_cells(first, separator, row_.cells_);
      const auto layout =
          std::ranges::find(columns_.without_header, row_.cells_.size(), [](const auto& one) { return one.size(); });
      if (layout == columns_.without_header.end() || !std::ranges::all_of(row_.cells_, is_number)) continue;
      separator_ = separator;
      row_.headings_ = row_.names_ = *layout;
      if (notes_)
        notes_->push_back(
            fmt::format("{} has no header, so its columns were read as {}.", name_, fmt::join(*layout, ",")));
      return true;
    }
    return false;
  }

  [[noreturn]] void refuse_header() const {
    const std::string needed = fmt::format("the columns {}", fmt::join(columns_.required, ","));
    if (trimmed(text_).empty()) throw InputError(name_, "it is empty, but needs a header and rows with " + needed);
    if (fewest_missing_ == columns_.required) throw InputError(name_, "no line is a header that names " + needed);
    throw InputError(at_line(name_, nearest_line_),
                     fmt::format("the header has no column {}; it needs {}", either_of(fewest_missing_), needed));
  }

  /// Whether the line is a header and not a title. With spaces as separators, each word must be a known column, or the
  /// next line must have as many cells.
  [[nodiscard]] bool is_header(char separator) const {
    const auto is_known = [this](const std::string& name) {
      return std::ranges::count(columns_.required, name) + std::ranges::count(columns_.optional, name) > 0;
    };
    if (separator != ' ' || std::ranges::all_of(row_.names_, is_known)) return true;
    std::string_view rest = trimmed(body_);
    std::vector<std::string> cells;
    split_cells(take_line(rest), separator, cells);
    return cells.size() == row_.names_.size();
  }

  void check_columns_differ() {
    for (const auto* list : {&columns_.required, &columns_.optional}) {
      for (const std::string& name : *list) {
        if (std::count(row_.names_.begin(), row_.names_.end(), name) > 1) {
          throw InputError(at_line(name_, header_line_), fmt::format("two columns are called {}", name));
        }
        wanted_.push_back(name);
      }
    }
  }

  void for_each_row(FunctionRef<void()> visit) {
    std::string_view rest = body_;
    for (std::size_t next = header_line_ + 1; !rest.empty();) {
      row_.line_ = next++;
      std::string_view record = take_line(rest);
      if (is_comment(trimmed(record), separator_)) continue;
      try {
        // A note in quotes may run over a few lines.
        while (!split_cells(record, separator_, row_.cells_)) {
          if (rest.empty() || next++ > row_.line_ + 50) throw InputError("", "a quotation mark is never closed");
          const std::string_view more = take_line(rest);
          record = {record.data(), more.data() + more.size()};
        }
        if (!holds_data()) continue;
        check_width();
        visit();
      } catch (const InputError& error) {
        throw error.at(at_line(name_, row_.line_));
      }
    }
  }

  /// False for a row with nothing in our columns, for a rule under the header, and for the header again.
  [[nodiscard]] bool holds_data() const {
    const auto blank = [&](const std::string& name) {
      const std::string_view cell = row_.text(name);
      return cell.empty() || (cell.size() > 1 && cell.find_first_not_of("-=:") == std::string::npos);
    };
    const auto heading = [&](const std::string& name) {
      return column_name(row_.text(name)) == column_name(row_.heading(name));
    };
    return !std::all_of(wanted_.begin(), wanted_.end(), blank) &&
           !std::all_of(columns_.required.begin(), columns_.required.end(), heading);
  }

  void check_width() const {
    for (std::size_t i = row_.names_.size(); i < row_.cells_.size(); ++i) {
      if (row_.cells_[i].empty()) continue;
      throw InputError("", fmt::format("there are {} values under {} columns{}", row_.cells_.size(), row_.names_.size(),
                                       separator_ == ',' ? "; a decimal comma needs quotes, or ; between values" : ""));
    }
  }

  void find_decimal_marks() {
    for (const std::string& name : wanted_) {
      const std::string cell(row_.text(name));
      if (cell.find_first_of(",.") == std::string::npos) continue;
      const bool point = respelled(cell, '.').has_value();
      const bool comma = respelled(cell, ',').has_value();
      if (point != comma) (point ? row_.decimal_point_ : row_.decimal_comma_) = true;
    }
  }

  std::string name_;
  const CsvColumns& columns_;
  std::vector<std::string>* notes_;
  std::string text_;
  std::string_view body_;
  std::vector<std::string> wanted_;
  std::size_t header_line_ = 0;
  /// For the error message: the columns missing from the line that came nearest to being the header, and its number.
  std::vector<std::string> fewest_missing_ = columns_.required;
  std::size_t nearest_line_ = 1;
  char separator_ = ',';
  CsvRow row_;
};

bool has_columns(std::string_view bytes, const CsvColumns& columns) {
  return CsvReader(bytes, "", columns, nullptr).find_columns();
}

void read_csv(std::string_view bytes, const std::string& name, const CsvColumns& columns,
              FunctionRef<void(const CsvRow&)> on_row, std::vector<std::string>* notes) {
  CsvReader(bytes, name, columns, notes).read(on_row);
}

}  // namespace whorl
