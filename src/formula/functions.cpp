#include "formula/functions.h"

#include <algorithm>
#include <numbers>

namespace whorl::formula {
namespace {

using enum Op;

template <Op kOp>
Term plain(Builder& b, Term x, Term y) {
  return b.apply(kOp, x, y);
}

Term absolute(Builder& b, Term x, Term /*y*/ = 0) { return b.apply(kMultiply, x, b.apply(kSign, x)); }
Term half(Builder& b, Term x) { return b.apply(kMultiply, x, b.constant(0.5)); }
/// √(1 − x²)
Term other_side(Builder& b, Term x) {
  return b.apply(kSqrt, b.apply(kSubtract, b.constant(1), b.apply(kMultiply, x, x)));
}

Term arc_sine(Builder& b, Term x, Term /*y*/) { return b.apply(kAtan2, x, other_side(b, x)); }
Term arc_cosine(Builder& b, Term x, Term /*y*/) { return b.apply(kAtan2, other_side(b, x), x); }
Term arc_tangent(Builder& b, Term x, Term /*y*/) { return b.apply(kAtan2, x, b.constant(1)); }

/// From 0 to π, with no jump at 0.
Term arc_cotangent(Builder& b, Term x, Term /*y*/) { return b.apply(kAtan2, b.constant(1), x); }

using Build = Term (*)(Builder&, Term, Term);

/// 1 / f(x)
template <Build kFunction>
Term one_over(Builder& b, Term x, Term y) {
  return b.apply(kDivide, b.constant(1), kFunction(b, x, y));
}

/// f(1 / x)
template <Build kFunction>
Term of_reciprocal(Builder& b, Term x, Term y) {
  return kFunction(b, b.apply(kDivide, b.constant(1), x), y);
}

/// (eˣ ± e⁻ˣ) / 2
template <Op kEither>
Term hyperbolic(Builder& b, Term x, Term /*y*/) {
  return half(b, b.apply(kEither, b.apply(kExp, x), b.apply(kExp, b.negated(x))));
}

/// With q = e^(−2|x|), which cannot overflow:  tanh x = sign x · (1 − q) / (1 + q)
Term hyperbolic_tangent(Builder& b, Term x, Term /*y*/) {
  // This sign is +1 at x = 0, so that the derivative there is 1.
  const Term sign = b.apply(kSign, b.apply(kAdd, b.apply(kSign, x), b.constant(0.5)));
  const Term q = b.apply(kExp, b.apply(kMultiply, b.apply(kMultiply, x, sign), b.constant(-2))), one = b.constant(1);
  return b.apply(kMultiply, sign, b.apply(kDivide, b.apply(kSubtract, one, q), b.apply(kAdd, one, q)));
}

/// (x + y ± |x − y|) / 2
template <Op kEither>
Term extreme(Builder& b, Term x, Term y) {
  return half(b, b.apply(kEither, b.apply(kAdd, x, y), absolute(b, b.apply(kSubtract, x, y))));
}

constexpr Function kFunctions[] = {
    {"sin", 1, plain<kSin>},
    {"cos", 1, plain<kCos>},
    {"tan", 1, [](Builder& b, Term x, Term) { return b.apply(kDivide, b.apply(kSin, x), b.apply(kCos, x)); }},
    {"sec", 1, one_over<plain<kCos>>},
    {"csc", 1, one_over<plain<kSin>>},
    {"cosec", 1, one_over<plain<kSin>>},
    {"cot", 1, [](Builder& b, Term x, Term) { return b.apply(kDivide, b.apply(kCos, x), b.apply(kSin, x)); }},
    {"asin", 1, arc_sine},
    {"arcsin", 1, arc_sine},
    {"acos", 1, arc_cosine},
    {"arccos", 1, arc_cosine},
    {"atan", 1, arc_tangent},
    {"arctan", 1, arc_tangent},
    {"atan", 2, plain<kAtan2>},
    {"arctan", 2, plain<kAtan2>},
    {"atan2", 2, plain<kAtan2>},
    {"asec", 1, of_reciprocal<arc_cosine>},
    {"arcsec", 1, of_reciprocal<arc_cosine>},
    {"acsc", 1, of_reciprocal<arc_sine>},
    {"arccsc", 1, of_reciprocal<arc_sine>},
    {"acosec", 1, of_reciprocal<arc_sine>},
    {"arccosec", 1, of_reciprocal<arc_sine>},
    {"acot", 1, arc_cotangent},
    {"arccot", 1, arc_cotangent},
    {"sinh", 1, hyperbolic<kSubtract>},
    {"cosh", 1, hyperbolic<kAdd>},
    {"tanh", 1, hyperbolic_tangent},
    {"sech", 1, one_over<hyperbolic<kAdd>>},
    {"csch", 1, one_over<hyperbolic<kSubtract>>},
    {"coth", 1, one_over<hyperbolic_tangent>},
    {"exp", 1, plain<kExp>},
    {"ln", 1, plain<kLog>},
    {"log", 1, plain<kLog>},
    {"log", 2, [](Builder& b, Term x, Term base) { return b.apply(kDivide, b.apply(kLog, x), b.apply(kLog, base)); }},
    {"log10", 1,
     [](Builder& b, Term x, Term) { return b.apply(kMultiply, b.apply(kLog, x), b.constant(std::numbers::log10e)); }},
    {"log2", 1,
     [](Builder& b, Term x, Term) { return b.apply(kMultiply, b.apply(kLog, x), b.constant(std::numbers::log2e)); }},
    {"sqrt", 1, plain<kSqrt>},
    {"cbrt", 1,
     [](Builder& b, Term x, Term) {
       return b.apply(kMultiply, b.apply(kSign, x), b.apply(kPower, absolute(b, x), b.constant(1.0 / 3)));
     }},
    {"pow", 2, plain<kRealPower>},
    {"powr", 2, plain<kPower>},
    {"abs", 1, absolute},
    {"sign", 1, plain<kSign>},
    {"sgn", 1, plain<kSign>},
    {"floor", 1, plain<kFloor>},
    {"min", 2, extreme<kSubtract>},
    {"max", 2, extreme<kAdd>},
    {"mod", 2,
     [](Builder& b, Term x, Term y) {
       return b.apply(kSubtract, x, b.apply(kMultiply, y, b.apply(kFloor, b.apply(kDivide, x, y))));
     }},
};

}  // namespace

const Function* function_named(std::string_view name) {
  const auto* found = std::ranges::find(kFunctions, name, &Function::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

const Function* function_named(std::string_view name, int arguments) {
  const auto* found = std::ranges::find_if(
      kFunctions, [&](const Function& one) { return one.name == name && one.arguments == arguments; });
  return found == std::end(kFunctions) ? nullptr : found;
}

std::map<std::string_view, Term> variables(Builder& builder) {
  const Term x = builder.input(kX), y = builder.input(kY), z = builder.input(kZ);
  Term squares = builder.constant(0);
  for (const Term side : {x, y, z}) squares = builder.apply(kAdd, squares, builder.apply(kMultiply, side, side));
  return {{"x", x},
          {"y", y},
          {"z", z},
          {"t", builder.input(kT)},
          {"r", builder.apply(kSqrt, squares)},
          {"theta", builder.apply(kAtan2, y, x)},
          {"a", builder.input(kA)},
          {"b", builder.input(kB)},
          {"c", builder.input(kC)}};
}

const std::vector<std::string>& all_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all{"pi", "e", "x", "y", "z", "t", "r", "theta", "a", "b", "c"};
    for (const Function& function : kFunctions) all.emplace_back(function.name);
    return all;
  }();
  return names;
}

}  // namespace whorl::formula
