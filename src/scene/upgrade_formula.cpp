// Format 2 read three things in a formula differently:
//   - log and atan took one argument, so log(2,5) was ln 2.5;
//   - cosec was not a function, so it meant cos(e c);
//   - a negative number had no odd roots, so x^y was what powr(x, y) is now.
#include <algorithm>
#include <array>
#include <numbers>
#include <vector>

#include "core/text.h"
#include "formula/reader.h"
#include "scene/upgrade.h"

namespace whorl {
namespace {

/// Whether both can be read, and compile to the same term.
bool same_formula(std::string_view one, std::string_view other) {
  try {
    formula::Builder builder;
    return formula::read(one, builder) == formula::read(other, builder);
  } catch (const InputError&) {
    return false;
  }
}

bool took_two_arguments(std::u32string_view before_bracket) {
  std::u32string_view name =
      before_bracket.substr(0, before_bracket.find_last_not_of(U" \t\r\n\u00a0\u2009\u202f⁰¹²³⁴⁵⁶⁷⁸⁹") + 1);
  if (name.size() >= 2 && name[name.size() - 2] == '^') name.remove_suffix(2);
  const std::string lower = lower_case(encode_utf8(name));
  return std::ranges::any_of(std::array{"atan2", "pow", "min", "max", "mod"},
                             [&](const char* function) { return lower.ends_with(function); });
}

/// A comma or a semicolon between digits was a decimal mark, except in the brackets of a function of two arguments.
std::string with_decimal_points(std::u32string text) {
  const auto digit_at = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  std::vector<bool> separates_arguments{false};
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto is = [&](std::u32string_view signs) { return signs.find(text[at]) != std::u32string_view::npos; };
    if (is(U"([{")) separates_arguments.push_back(took_two_arguments(std::u32string_view(text).substr(0, at)));
    if (is(U")]}") && separates_arguments.size() > 1) separates_arguments.pop_back();
    if (is(U",;") && !separates_arguments.back() && digit_at(at - 1) && digit_at(at + 1)) text[at] = '.';
  }
  return encode_utf8(text);
}

/// Writes a formula out again from its tokens, with powr for each power that would now have more values.
class PowerRewriter {
 public:
  explicit PowerRewriter(std::string_view typed) : tokens_(formula::tokenise(typed)) {}

  /// Up to the end, or to the bracket that closes it.
  std::string expression() {
    std::string text;
    while (!take(kEnd) && !take(kClose)) {
      if (take(kPlus)) {
        text += " + ";
      } else if (take(kMinus)) {
        text += text.empty() || text.ends_with(' ') || text.ends_with('*') || text.ends_with('/') ? "-" : " - ";
      } else if (take(kComma)) {
        text += ", ";
      } else {
        text += take(kTimes) ? "*" : take(kOver) ? "/" : power();
      }
    }
    return text;
  }

 private:
  using enum formula::Token::Kind;

  bool take(formula::Token::Kind kind) {
    if (tokens_[next_].kind != kind) return false;
    ++next_;
    return true;
  }

  /// The usual form will do for x^2, x^0.5 or 2^x.
  static std::string simpler_of(const std::string& usual, const std::string& with_powr) {
    return same_formula(usual, with_powr) ? usual : with_powr;
  }

  std::string power() {
    std::string base = operand();
    if (!take(kPower)) return base;
    std::string exponent = take(kMinus) ? "-" : "";
    exponent += power();
    return simpler_of(base + "^" + exponent, "powr(" + base + ", " + exponent + ")");
  }

  std::string operand() {
    const formula::Token& token = tokens_[next_++];
    if (token.kind == kNumber)
      return token.number == std::numbers::pi  ? "pi"
             : token.number == std::numbers::e ? "e"
                                               : number_text(token.number);
    const std::string name(token.name), brackets = token.kind == kOpen ? "(" + expression() + ")" : "";
    return name == "pow" ? simpler_of(name + brackets, "powr" + brackets) : name + brackets;
  }

  std::vector<formula::Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace

std::string upgraded_formula(std::string_view typed) {
  const std::optional<std::u32string> characters = decode_utf8(typed);
  if (!characters || characters->size() > formula::kMostCharacters) return std::string(typed);
  std::string text = with_decimal_points(*characters);
  for (std::size_t at = 0; (at = lower_case(text).find("cosec")) != std::string::npos;) text.insert(at + 3, " ");
  try {
    const std::string rewritten = PowerRewriter(text).expression();
    formula::check(rewritten);
    // As much of the author's own spelling is kept as can be.
    if (same_formula(typed, rewritten)) return std::string(typed);
    return same_formula(text, rewritten) ? text : rewritten;
  } catch (const InputError&) {
    return text;
  }
}

}  // namespace whorl
