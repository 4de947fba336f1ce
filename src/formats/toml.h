#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/params.h"

namespace whorl {

/// A TOML document as plain data, in the order of its text.
struct TomlNode {
  enum class Kind { kValue, kArray, kTable };

  Kind kind = Kind::kValue;
  /// In lower case. Empty for an item of an array.
  std::string key;
  std::size_t line = 0;
  /// A switch, a number or text; dates and times become text.
  Value value;
  std::vector<TomlNode> items;

  /// Null if this table has no such key.
  [[nodiscard]] const TomlNode* find(std::string_view wanted) const;
};

/// Throws InputError that quotes the line at fault.
TomlNode parse_toml(std::string_view bytes, const std::string& name);

/// As it would follow the "=", with just enough digits to read back exactly.
std::string toml_text(const Value& value);

}  // namespace whorl
