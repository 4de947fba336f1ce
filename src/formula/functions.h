#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/program.h"

// The names that a formula may use.
namespace whorl::formula {

struct Function {
  std::string_view name;
  int arguments = 1;
  /// Adds it to a program. With one argument, the second is the first again.
  Term (*build)(Builder& builder, Term first, Term second) = nullptr;
};

std::span<const Function> functions();
/// Null if there is none. A name may have a form with one argument and a form with two.
const Function* function_named(std::string_view name);
const Function* function_named(std::string_view name, int arguments);

/// x, y, z, t, r, theta, a, b and c.
std::vector<std::pair<std::string, Term>> variables(Builder& builder);
/// Of the functions, the variables and the constants.
const std::vector<std::string>& all_names();

}  // namespace whorl::formula
