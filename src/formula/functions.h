#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formula/program.h"

// The names that a formula may use.
namespace whorl::formula {

struct Function {
  std::string_view name;
  int arguments = 1;
  /// Adds it to a program. A function of one argument is given it as both `first` and `second`.
  Term (*build)(Builder& builder, Term first, Term second) = nullptr;
};

/// Null if there is none. A name may have a form with one argument and a form with two.
const Function* function_named(std::string_view name);
const Function* function_named(std::string_view name, int arguments);

/// x, y, z, t, r, theta, a, b and c.
std::map<std::string_view, Term> variables(Builder& builder);
/// The names of the constants, the variables and the functions.
const std::vector<std::string>& all_names();

}  // namespace whorl::formula
