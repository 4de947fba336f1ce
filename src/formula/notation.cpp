#include "formula/notation.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "core/text.h"
#include "formula/functions.h"

namespace whorl::formula {
namespace {

constexpr std::u32string_view kRaisedDigits = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
bool is_letter(char32_t c) { return c >= 'a' && c <= 'z'; }
bool among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }
std::string utf8_of(std::u32string_view text) { return utf8::utf32to8(std::u32string(text)); }

bool takes(const Function& function, int arguments) { return function_named(function.name, arguments) != nullptr; }

/// One spelling for each sign, and lower case.
char32_t usual(char32_t c) {
  if (c >= 'A' && c <= 'Z') return c - 'A' + 'a';
  for (const auto& [others, plain] : {std::pair<std::u32string_view, char32_t>(U"−–—‐‑", '-'),
                                      {U"×·⋅∗•", '*'},
                                      {U"÷∕⁄", '/'},
                                      {U"[{", '('},
                                      {U"]}", ')'},
                                      {U"\t\n\r\u00a0\u2009\u202f", ' '},
                                      {U"Π", U'π'},
                                      {U"Θϑ", U'θ'},
                                      {U";", ','}}) {
    if (among(c, others)) return plain;
  }
  return c;
}

class Rewriter {
 public:
  explicit Rewriter(std::u32string typed) : out_{std::move(typed)}, text_(out_.typed) {
    std::ranges::transform(text_, text_.begin(), usual);
  }

  PlainFormula rewrite() {
    while (skip_spaces(), at_ < text_.size()) {
      start_ = at_;
      read_token();
    }
    start_ = at_;
    if (out_.text.empty() && !negative_) number(0);
    end_term("something is missing at the end");
    if (!open_.empty()) refuse(open_.back().place, 1, "this bracket is never closed");
    return std::move(out_);
  }

 private:
  struct Bracket {
    /// A function with no brackets, as in "sin 2x", takes the product that follows it.
    enum class Kind { kRound, kBar, kUnwritten };

    Kind kind = Kind::kRound;
    std::size_t place = 0;
    const Function* function = nullptr;
    int commas = 0;
    /// As in sin²(x).
    std::optional<double> power;
  };
  using enum Bracket::Kind;

  [[noreturn]] void refuse(std::size_t place, std::size_t length, const std::string& cause) const {
    throw Mistake(out_.typed, place, length, cause);
  }
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0;
  }
  void skip_spaces() {
    while (peek() == ' ') ++at_;
  }
  void emit(std::string_view text) {
    out_.text += text;
    out_.places.resize(out_.text.size(), start_);
  }

  void begin_operand() {
    if (!wants_operand_) emit("*");
    if (std::exchange(negative_, false)) emit("-");
    wants_operand_ = false;
  }
  void number(double value) {
    begin_operand();
    emit(fmt::format("n{}", out_.numbers.size()));
    out_.numbers.push_back(value);
  }
  void raise_to(double power) {
    emit("^");
    wants_operand_ = true;
    number(power);
  }

  void open(const Bracket& bracket) {
    if (open_.size() == kDeepestNesting)
      refuse(start_, 1, fmt::format("brackets may be nested only {} deep", kDeepestNesting));
    begin_operand();
    if (bracket.power) emit("(");
    emit(std::string(bracket.function ? bracket.function->name : "") + "(");
    open_.push_back(bracket);
    wants_operand_ = true;
  }
  void close() {
    const auto [kind, place, function, commas, power] = open_.back();
    if (function != nullptr && function_named(function->name, commas + 1) == nullptr) {
      const char* wanted = !takes(*function, 2)  ? "one argument"
                           : takes(*function, 1) ? "one argument or two"
                                                 : "two arguments, with a comma between them";
      const char* hint = commas > 1 ? "; between its brackets, a decimal needs a point" : "";
      refuse(place, at_ - place, fmt::format("{} takes {}{}", function->name, wanted, hint));
    }
    open_.pop_back();
    emit(")");
    if (!power) return;
    raise_to(*power);
    emit(")");
  }
  void end_term(const std::string& missing) {
    if (wants_operand_) refuse(start_, 1, missing);
    while (!open_.empty() && open_.back().kind == kUnwritten) close();
  }
  void end_term() { end_term("something is missing before " + in_quotes(utf8_of(out_.typed.substr(start_, 1)))); }

  void read_token() {
    const char32_t c = peek();
    if (is_digit(c) || c == '.') return read_number();
    if (is_letter(c)) return read_word();
    if (among(c, kRaisedDigits) || c == U'⁻') {
      if (wants_operand_) end_term();
      return raise_to(read_raised());
    }
    ++at_;
    if (c == U'π') return number(std::numbers::pi);
    if (c == U'θ') return variable("theta");
    if (c == U'√') return call(*function_named("sqrt"));
    if (c == '(') return open({.place = start_});
    if (among(c, U")|,")) return read_closer(c);
    if (!among(c, U"+-*/^")) {
      refuse(start_, 1,
             c == '=' ? "write only what follows the \"=\""
                      : in_quotes(utf8_of(out_.typed.substr(start_, 1))) + " has no meaning in a formula");
    }
    if (wants_operand_ && among(c, U"+-")) {
      negative_ = negative_ != (c == '-');
      return;
    }
    const bool power = c == '^' || (c == '*' && peek() == '*');
    if (power && c == '*') ++at_;
    if (!power || wants_operand_) end_term();
    emit(std::string(1, power ? '^' : static_cast<char>(c)));
    wants_operand_ = true;
  }

  [[nodiscard]] const Bracket* innermost() const {
    const auto found =
        std::find_if(open_.rbegin(), open_.rend(), [](const Bracket& one) { return one.kind != kUnwritten; });
    return found == open_.rend() ? nullptr : &*found;
  }

  void read_closer(char32_t c) {
    const Bracket* inner = innermost();
    const bool in_bars = inner != nullptr && inner->kind == kBar;
    if (c == '|' && (wants_operand_ || !in_bars)) return open({kBar, start_, function_named("abs")});
    end_term();
    if (c == ',') {
      if (open_.empty() || open_.back().function == nullptr || in_bars)
        refuse(start_, 1, "a comma goes only between a function's arguments; each component has a box of its own");
      ++open_.back().commas;
      emit(",");
      wants_operand_ = true;
      return;
    }
    if (open_.empty()) refuse(start_, 1, "this bracket closes nothing");
    if (c == ')' && in_bars) refuse(open_.back().place, 1, "this bar is never closed");
    close();
  }

  /// Whether the next character is a comma inside the number that starts with `digits`. In the brackets of a function
  /// that can take two arguments it parts them, except in log(0,5) and atan(0,5), where a first argument of 0 is idle.
  [[nodiscard]] bool at_decimal_comma(std::string_view digits) const {
    if (peek() != ',' || out_.typed[at_] == ';' || !is_digit(peek(1))) return false;
    const Bracket* inner = innermost();
    if (inner == nullptr || inner->function == nullptr || !takes(*inner->function, 2)) return true;
    return takes(*inner->function, 1) && digits == "0";
  }

  void refuse_thousands_mark(std::string_view digits) const {
    const std::size_t comma = text_.find(',', start_) - start_;
    if (comma <= 3 && digits.size() == comma + 4 && digits[0] != '0')
      refuse(start_, digits.size(), "this comma could mark thousands or decimals; leave it out, or write a point");
  }

  void read_number() {
    if (!wants_operand_ && !among(out_.text.back(), U")"))
      refuse(start_, 1, "a sign is missing before this number, such as * or ^");
    std::string digits;
    for (; is_digit(peek()) || peek() == '.' || at_decimal_comma(digits); ++at_)
      digits += peek() == ',' ? '.' : static_cast<char>(peek());
    refuse_thousands_mark(digits);
    if (peek() == 'e' && is_digit(peek(among(peek(1), U"+-") ? 2 : 1))) {
      for (const std::size_t sign = at_ + 1; at_ <= sign || is_digit(peek()); ++at_)
        digits += static_cast<char>(peek());
    }
    const std::optional<double> value = parse_number(digits);
    if (!value || !std::isfinite(*value))
      refuse(start_, at_ - start_, value ? "this number is too large" : "this is not a number");
    number(*value);
  }

  double read_raised() {
    const bool minus = peek() == U'⁻';
    at_ += minus ? 1 : 0;
    if (!among(peek(), kRaisedDigits)) refuse(start_, 1, "a power is missing after this");
    double power = 0;
    for (; among(peek(), kRaisedDigits); ++at_) power = 10 * power + static_cast<double>(kRaisedDigits.find(peek()));
    return minus ? -power : power;
  }

  void variable(std::string_view name) {
    begin_operand();
    emit(name);
  }

  void call(const Function& function) {
    if (!wants_operand_) end_term();
    Bracket bracket{.place = start_, .function = &function};
    if (peek() == U'⁻' || (peek() == '^' && !is_digit(peek(1))))
      refuse(at_, 1, "put the power after the argument, or for an inverse write asin, acos or atan");
    if (among(peek(), kRaisedDigits)) bracket.power = read_raised();
    if (peek() == '^') {
      bracket.power = peek(1) - '0';
      at_ += 2;
    }
    skip_spaces();
    if (peek() == '(') {
      bracket.place = at_++;
    } else {
      bracket.kind = kUnwritten;
    }
    open(bracket);
  }

  // Names may run together, as in "2xy" or "sinx", so the longest that fits is taken.
  void read_word() {
    const auto fits = [&](std::string_view name) {
      return std::ranges::equal(name, std::u32string_view(text_).substr(at_, name.size()), {},
                                [](char c) { return static_cast<char32_t>(c); });
    };
    std::string_view best;
    for (const std::string& name : all_names()) {
      if (name.size() > best.size() && fits(name)) best = name;
    }
    if (best.empty()) refuse_word();
    at_ += best.size();
    if (const Function* function = function_named(best)) return call(*function);
    if (best == "pi" || best == "e") return number(best == "e" ? std::numbers::e : std::numbers::pi);
    variable(best);
  }

  [[noreturn]] void refuse_word() const {
    std::size_t first = at_, end = at_;
    while (first > 0 && is_letter(text_[first - 1])) --first;
    while (end < text_.size() && is_letter(text_[end])) ++end;
    const std::string word = utf8_of(text_.substr(first, end - first));
    const std::string hint = word.size() > 2 ? suggestion(word, all_names()) : "";
    refuse(first, end - first,
           "unknown name " + in_quotes(word) + (hint.empty() ? "; there are x, y, z, t, r, theta, a, b and c" : hint));
  }

  PlainFormula out_;
  std::u32string text_;
  /// The next character, and the first of the present token.
  std::size_t at_ = 0, start_ = 0;
  std::vector<Bracket> open_;
  bool wants_operand_ = true, negative_ = false;
};

std::string marked(std::u32string_view typed, std::size_t place, std::size_t length, const std::string& cause) {
  constexpr std::size_t kAround = 36;
  const std::size_t first = place - std::min(place, kAround);
  std::u32string shown(typed.substr(std::min(first, typed.size()), 2 * kAround));
  std::ranges::replace_if(
      shown, [](char32_t c) { return c < ' '; }, ' ');
  return fmt::format("at character {}, {}\n  {}\n  {}{}", place + 1, cause, utf8_of(shown),
                     std::string(place - first, ' '), std::string(std::clamp<std::size_t>(length, 1, kAround), '^'));
}

}  // namespace

Mistake::Mistake(std::u32string_view typed, std::size_t at, std::size_t characters, std::string why)
    : InputError("", marked(typed, at, characters, why)), place(at), length(characters), cause(std::move(why)) {}

PlainFormula plain_formula(std::string_view typed) {
  const std::string too_long = fmt::format("a formula may have only {} characters", kMostCharacters);
  if (typed.size() > std::size_t{4} * kMostCharacters) throw Mistake(U"", 0, 1, too_long);
  std::optional<std::u32string> characters = decode_utf8(typed);
  if (!characters) throw Mistake(U"", 0, 1, "the text is not UTF-8");
  if (characters->size() > kMostCharacters) throw Mistake(*characters, kMostCharacters, 1, too_long);
  return Rewriter(std::move(*characters)).rewrite();
}

}  // namespace whorl::formula
