#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "formula/program.h"

// Reads a formula as people write it, such as "2x sin θ − |y|²".
namespace whorl::formula {

inline constexpr int kMostCharacters = 1000, kDeepestNesting = 64;

/// A mistake in a formula. Its message shows the formula, with a mark under the place.
class Mistake : public InputError {
 public:
  Mistake(std::u32string_view typed, std::size_t at, std::size_t characters, std::string why);

  /// In characters, from 0. A mistake at the end starts past the last.
  std::size_t place, length;
  std::string cause;
};

struct Token {
  enum class Kind : char {
    kNumber,
    kVariable,
    kEnd,
    kPlus = '+',
    kMinus = '-',
    kTimes = '*',
    kOver = '/',
    kPower = '^',
    kOpen = '(',
    kClose = ')',
    kComma = ',',
  };

  Kind kind = Kind::kEnd;
  /// A variable's name, or that of the function whose bracket this opens.
  std::string_view name;
  double number = 0;
};

/// The tokens of a well-formed expression, and then kEnd. Every product has its sign, every function has its brackets,
/// and an operand has at most one sign, a minus. An empty formula is 0. Throws Mistake.
std::vector<Token> tokenise(std::string_view typed);

/// Adds a formula to a program. Throws Mistake.
Term read(std::string_view typed, Builder& builder);

inline void check(std::string_view typed) {
  Builder builder;
  read(typed, builder);
}

}  // namespace whorl::formula
