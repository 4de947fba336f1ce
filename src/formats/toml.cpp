#include "formats/toml.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

constexpr int kDeepestToml = 16;
constexpr int kMostTomlValues = 4'000'000;
constexpr int kMostDottedKeys = 50'000;
constexpr std::size_t kMostTomlHeadings = 20'000;

/// The place just past the string that opens at `start`.
std::size_t string_end(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool many_lines = text.substr(start, 3) == std::string(3, quote);
  const std::string closer(many_lines ? 3 : 1, quote);
  for (std::size_t at = start + closer.size(); at < text.size(); ++at) {
    if (text[at] == '\n' && !many_lines) return at;
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (text.substr(at).starts_with(closer)) {
      return many_lines ? text.find_first_not_of(quote, at) : at + 1;
    }
  }
  return text.size();
}

/// Refuses text that would overwhelm the parser.
/// toml++ recurses once for each part of a dotted key, so a long enough key overflows the stack. It takes a hundred
/// bytes for a value that took two in the text. And it searches all earlier dotted keys, or [[lists]], for each new
/// one.
void check_extent(std::string_view text, const std::string& name) {
  int dots = 0, brackets = 0, values = 0, dotted_keys = 0;
  std::set<std::string_view> headings;
  const auto limit = [&](auto count, auto most, std::string_view what) {
    if (count > most) throw InputError(name, fmt::format("it holds over {} {}, the limit", most, what));
  };
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (letter == '.') ++dots;
    if (letter == '=') limit(dotted_keys += dots, kMostDottedKeys, "dots in its keys");
    if (brackets == 0 && text.substr(at).starts_with("[[")) {
      headings.insert(text.substr(at, text.find_first_of("]\n", at) - at));
      limit(headings.size(), kMostTomlHeadings, "different [[headings]]");
    }
    if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') --brackets;
    if (letter == ',' || letter == '=' || letter == '[') limit(++values, kMostTomlValues, "values");
    if (dots > kDeepestToml || brackets > kDeepestToml) {
      throw InputError(at_end_of(name, text.substr(0, at)),
                       fmt::format("keys or lists are nested more than {} deep", kDeepestToml));
    }
    if (letter == '#') {
      at = text.find('\n', at);
    } else {
      at = letter == '"' || letter == '\'' ? string_end(text, at) : at + 1;
    }
  }
}

/// Names the slips that people make most, which the parser's own message does not.
std::string_view typing_hint(std::string_view line) {
  const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has("“") || has("”") || has("‘") || has("’") || has("„")) return "; use straight quotes";
  if (has("\u00a0")) return "; it holds a no-break space";
  if (has("−") || has("–")) return "; use a plain minus sign";
  if (!has("="))
    return trimmed(line).starts_with('[') ? "" : "; a line is like key = value, and a comment starts with #";
  const std::string_view value = trimmed(line.substr(line.find('=') + 1));
  if (value.starts_with('"')) return has("\\") ? "; write a path with / or in single quotes" : "";
  if (value.starts_with('[') || value.starts_with('{') || value.starts_with('\'') || parse_number(value)) return "";
  if (value.find_first_of("+-0123456789") == 0) return "; write a number like 1234.5, with a point and no unit";
  return "; text and colours go in quotes, and true and false in lower case";
}

Value scalar_of(const toml::node& node) {
  if (const auto* on = node.as_boolean()) return on->get();
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* number = node.as_floating_point()) return number->get();
  if (const auto* text = node.as_string()) return text->get();
  return (std::ostringstream() << toml::node_view(node)).str();
}

TomlNode converted(const toml::node& source, std::string_view key) {
  TomlNode node{.key = lower_case(trimmed(key)), .line = source.source().begin.line};
  if (const toml::table* table = source.as_table()) {
    node.kind = TomlNode::Kind::kTable;
    for (const auto& [name, item] : *table) node.items.push_back(converted(item, name.str()));
    std::stable_sort(node.items.begin(), node.items.end(),
                     [](const TomlNode& a, const TomlNode& b) { return a.line < b.line; });
  } else if (const toml::array* array = source.as_array()) {
    node.kind = TomlNode::Kind::kArray;
    node.items.reserve(array->size());
    for (const toml::node& item : *array) node.items.push_back(converted(item, {}));
  } else {
    node.value = scalar_of(source);
  }
  return node;
}

}  // namespace

const TomlNode* TomlNode::find(std::string_view wanted) const {
  const auto found = std::find_if(items.begin(), items.end(), [&](const TomlNode& item) { return item.key == wanted; });
  return found == items.end() ? nullptr : &*found;
}

TomlNode parse_toml(std::string_view bytes, const std::string& name) {
  const std::string text = plain_text(bytes, name);
  check_extent(text, name);
  try {
    return converted(toml::parse(text), {});
  } catch (const toml::parse_error& error) {
    const std::size_t number = std::max<std::size_t>(error.source().begin.line, 1);
    std::string_view rest = text, line;
    for (std::size_t i = 0; i < number; ++i) line = take_line(rest);
    throw InputError(at_line(name, number), fmt::format("{} is not valid TOML ({}){}", in_quotes(trimmed(line)),
                                                        error.description(), typing_hint(line)));
  }
}

std::string toml_text(const Value& value) {
  if (const auto* components = std::get_if<std::vector<double>>(&value)) {
    std::vector<std::string> texts;
    for (const double component : *components) texts.push_back(toml_text(component));
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }
  const auto* text = std::get_if<std::string>(&value);
  // As a whole number, -0 would lose its sign.
  if (text == nullptr) return value_text(value) == "-0" ? "-0.0" : value_text(value);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(*text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace whorl
