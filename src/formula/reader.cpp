// The Tokeniser fills in what the notation leaves out, and finds every mistake. The Parser then applies precedence.
#include "formula/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "core/text.h"
#include "formula/functions.h"

namespace whorl::formula {
namespace {

constexpr std::u32string_view kSuperscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
bool is_letter(char32_t c) { return c >= 'a' && c <= 'z'; }
bool among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

bool takes(const Function& function, int arguments) { return function_named(function.name, arguments) != nullptr; }

/// One spelling for each sign, and lower case.
char32_t normalised(char32_t c) {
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

class Tokeniser {
 public:
  explicit Tokeniser(std::u32string typed) : typed_(std::move(typed)), text_(typed_) {
    std::ranges::transform(text_, text_.begin(), normalised);
  }

  std::vector<Token> tokens() {
    while (skip_spaces(), at_ < text_.size()) {
      start_ = at_;
      read_token();
    }
    start_ = at_;
    if (tokens_.empty() && !negative_) number(0);
    end_term("something is missing at the end");
    if (!open_.empty()) refuse(open_.back().place, 1, "this bracket is never closed");
    emit(kEnd);
    return std::move(tokens_);
  }

 private:
  struct Bracket {
    /// A function with no brackets, as in "sin 2x", takes the product that follows it.
    enum class Kind { kRound, kBar, kImplied };

    Kind kind = Kind::kRound;
    std::size_t place = 0;
    const Function* function = nullptr;
    int commas = 0;
    /// As in sin²(x).
    std::optional<double> power;
  };
  using enum Bracket::Kind;
  using enum Token::Kind;

  [[noreturn]] void refuse(std::size_t place, std::size_t length, const std::string& cause) const {
    throw Mistake(typed_, place, length, cause);
  }
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0;
  }
  void skip_spaces() {
    while (peek() == ' ') ++at_;
  }
  void emit(Token::Kind kind, std::string_view name = {}, double value = 0) { tokens_.push_back({kind, name, value}); }

  void begin_operand() {
    if (!wants_operand_) emit(kTimes);
    if (std::exchange(negative_, false)) emit(kMinus);
    wants_operand_ = false;
  }
  void number(double value) {
    begin_operand();
    emit(kNumber, {}, value);
  }
  void raise_to(double power) {
    emit(kPower);
    wants_operand_ = true;
    number(power);
  }

  void open(const Bracket& bracket) {
    if (open_.size() == kDeepestNesting)
      refuse(start_, 1, fmt::format("brackets may be nested only {} deep", kDeepestNesting));
    begin_operand();
    if (bracket.power) emit(kOpen);
    emit(kOpen, bracket.function ? bracket.function->name : "");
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
    emit(kClose);
    if (!power) return;
    raise_to(*power);
    emit(kClose);
  }
  void end_term(const std::string& missing) {
    if (wants_operand_) refuse(start_, 1, missing);
    while (!open_.empty() && open_.back().kind == kImplied) close();
  }
  void end_term() { end_term("something is missing before " + in_quotes(encode_utf8(typed_.substr(start_, 1)))); }

  void read_token() {
    const char32_t c = peek();
    if (is_digit(c) || c == '.') return read_number();
    if (is_letter(c)) return read_word();
    if (among(c, kSuperscripts) || c == U'⁻') {
      if (wants_operand_) end_term();
      return raise_to(read_superscript());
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
                      : in_quotes(encode_utf8(typed_.substr(start_, 1))) + " has no meaning in a formula");
    }
    if (wants_operand_ && among(c, U"+-")) {
      negative_ = negative_ != (c == '-');
      return;
    }
    const bool power = c == '^' || (c == '*' && peek() == '*');
    if (power && c == '*') ++at_;
    if (!power || wants_operand_) end_term();
    emit(power ? kPower : static_cast<Token::Kind>(c));
    wants_operand_ = true;
  }

  [[nodiscard]] const Bracket* innermost() const {
    const auto found =
        std::find_if(open_.rbegin(), open_.rend(), [](const Bracket& one) { return one.kind != kImplied; });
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
      emit(kComma);
      wants_operand_ = true;
      return;
    }
    if (open_.empty()) refuse(start_, 1, "this bracket closes nothing");
    if (c == ')' && in_bars) refuse(open_.back().place, 1, "this bar is never closed");
    close();
  }

  /// Whether the next character is a decimal comma, after `digits`. In a function that can take two arguments a comma
  /// separates them, except in log(0,5) and atan(0,5), where a first argument of 0 would be pointless.
  [[nodiscard]] bool at_decimal_comma(std::string_view digits) const {
    if (peek() != ',' || typed_[at_] == ';' || !is_digit(peek(1))) return false;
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
    if (!wants_operand_ && tokens_.back().kind != kClose)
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

  double read_superscript() {
    const bool minus = peek() == U'⁻';
    at_ += minus ? 1 : 0;
    if (!among(peek(), kSuperscripts)) refuse(start_, 1, "a power is missing after this");
    double power = 0;
    for (; among(peek(), kSuperscripts); ++at_) power = 10 * power + static_cast<double>(kSuperscripts.find(peek()));
    return minus ? -power : power;
  }

  void variable(std::string_view name) {
    begin_operand();
    emit(kVariable, name);
  }

  void call(const Function& function) {
    if (!wants_operand_) end_term();
    Bracket bracket{.place = start_, .function = &function};
    if (peek() == U'⁻' || (peek() == '^' && !is_digit(peek(1))))
      refuse(at_, 1, "put the power after the argument, or for an inverse write asin, acos or atan");
    if (among(peek(), kSuperscripts)) bracket.power = read_superscript();
    if (peek() == '^') {
      bracket.power = peek(1) - '0';
      at_ += 2;
    }
    skip_spaces();
    if (peek() == '(') {
      bracket.place = at_++;
    } else {
      bracket.kind = kImplied;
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
    const std::string word = encode_utf8(text_.substr(first, end - first));
    const std::string hint = word.size() > 2 ? suggestion(word, all_names()) : "";
    refuse(first, end - first,
           "unknown name " + in_quotes(word) + (hint.empty() ? "; there are x, y, z, t, r, theta, a, b and c" : hint));
  }

  /// The formula as it was typed, for messages, and with each character normalised.
  std::u32string typed_, text_;
  std::vector<Token> tokens_;
  /// The next character, and the first of the present token.
  std::size_t at_ = 0, start_ = 0;
  std::vector<Bracket> open_;
  bool wants_operand_ = true, negative_ = false;
};

/// Precedence climbing. From loosest to tightest: + and -, * and /, a leading minus, and ^. Only ^ groups to the right.
/// Rounding depends on this order, and so do the hashes of stored takes. The limits on length and nesting bound the
/// recursion.
class Parser {
 public:
  Parser(std::span<const Token> tokens, Builder& builder)
      : next_(tokens.begin()), builder_(builder), variables_(variables(builder)) {}

  /// Reads up to the first operator whose precedence is under `least`.
  Term expression(int least = kSum) {
    Term left = take(kMinus) ? builder_.negated(expression(kExponent)) : operand();
    while (true) {
      const auto [op, precedence] = binary_operator(next_->kind);
      if (precedence < least) return left;
      ++next_;
      left = builder_.apply(op, left, expression(std::min<int>(precedence + 1, kExponent)));
    }
  }

 private:
  using enum Token::Kind;
  enum Precedence { kNoOperator, kSum, kProduct, kExponent };

  static std::pair<Op, Precedence> binary_operator(Token::Kind kind) {
    switch (kind) {
      case kPlus: return {Op::kAdd, kSum};
      case kMinus: return {Op::kSubtract, kSum};
      case kTimes: return {Op::kMultiply, kProduct};
      case kOver: return {Op::kDivide, kProduct};
      case kPower: return {Op::kRealPower, kExponent};
      default: return {Op::kConstant, kNoOperator};
    }
  }

  bool take(Token::Kind kind) {
    if (next_->kind != kind) return false;
    ++next_;
    return true;
  }

  Term operand() {
    const Token& token = *next_++;
    if (token.kind == kNumber) return builder_.constant(token.number);
    if (token.kind == kVariable) return variables_.at(token.name);
    const Term first = expression();
    const bool has_two = take(kComma);
    const Term second = has_two ? expression() : first;
    take(kClose);
    return token.name.empty() ? first : function_named(token.name, has_two ? 2 : 1)->build(builder_, first, second);
  }

  std::span<const Token>::iterator next_;
  Builder& builder_;
  std::map<std::string_view, Term> variables_;
};

std::string marked(std::u32string_view typed, std::size_t place, std::size_t length, const std::string& cause) {
  constexpr std::size_t kAround = 36;
  const std::size_t first = place - std::min(place, kAround);
  std::u32string shown(typed.substr(std::min(first, typed.size()), 2 * kAround));
  std::ranges::replace_if(
      shown, [](char32_t c) { return c < ' '; }, ' ');
  return fmt::format("at character {}, {}\n  {}\n  {}{}", place + 1, cause, encode_utf8(shown),
                     std::string(place - first, ' '), std::string(std::clamp<std::size_t>(length, 1, kAround), '^'));
}

}  // namespace

Mistake::Mistake(std::u32string_view typed, std::size_t at, std::size_t characters, std::string why)
    : InputError("", marked(typed, at, characters, why)), place(at), length(characters), cause(std::move(why)) {}

std::vector<Token> tokenise(std::string_view typed) {
  const std::string too_long = fmt::format("a formula may have only {} characters", kMostCharacters);
  if (typed.size() > std::size_t{4} * kMostCharacters) throw Mistake(U"", 0, 1, too_long);
  std::optional<std::u32string> characters = decode_utf8(typed);
  if (!characters) throw Mistake(U"", 0, 1, "the text is not UTF-8");
  if (characters->size() > kMostCharacters) throw Mistake(*characters, kMostCharacters, 1, too_long);
  return Tokeniser(std::move(*characters)).tokens();
}

Term read(std::string_view typed, Builder& builder) { return Parser(tokenise(typed), builder).expression(); }

}  // namespace whorl::formula
