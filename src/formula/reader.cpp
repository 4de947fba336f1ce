// muparser has the grammar. It is given the terms of a program in place of numbers, and operators that add to that
// program, so evaluating a formula once compiles it.
#include "formula/reader.h"

#include <muParser.h>

#include <algorithm>

#include "formula/functions.h"

namespace whorl::formula {
namespace {

/// muparser's operators take no context.
thread_local Builder* building = nullptr;

Term term_of(double held) { return static_cast<Term>(held); }

template <Op kOp>
double binary(double left, double right) {
  return building->apply(kOp, term_of(left), term_of(right));
}

/// plain_formula has checked that a function of this name takes so many arguments.
double call_by_name(void* named, const double* arguments, int count) {
  const Function* function = function_named(static_cast<const Function*>(named)->name, count);
  return function->build(*building, term_of(arguments[0]), term_of(arguments[count - 1]));
}

void define_operations(mu::Parser& parser) {
  parser.EnableOptimizer(false);
  parser.EnableBuiltInOprt(false);
  parser.ClearFun();
  parser.ClearConst();
  parser.ClearInfixOprt();
  parser.DefineOprt("+", binary<Op::kAdd>, mu::prADD_SUB);
  parser.DefineOprt("-", binary<Op::kSubtract>, mu::prADD_SUB);
  parser.DefineOprt("*", binary<Op::kMultiply>, mu::prMUL_DIV);
  parser.DefineOprt("/", binary<Op::kDivide>, mu::prMUL_DIV);
  parser.DefineOprt("^", binary<Op::kRealPower>, mu::prPOW, mu::oaRIGHT);
  parser.DefineInfixOprt(
      "-", [](double held) -> double { return building->negated(term_of(held)); }, mu::prINFIX, false);
  for (const Function& function : functions())
    parser.DefineFunUserData(std::string(function.name), call_by_name, const_cast<Function*>(&function), false);
}

}  // namespace

Term read(std::string_view typed, Builder& builder) {
  const PlainFormula plain = plain_formula(typed);
  building = &builder;
  try {
    mu::Parser parser;
    define_operations(parser);
    for (const auto& [name, term] : variables(builder)) parser.DefineConst(name, term);
    for (std::size_t i = 0; i < plain.numbers.size(); ++i)
      parser.DefineConst("n" + std::to_string(i), builder.constant(plain.numbers[i]));
    parser.SetExpr(plain.text);
    return term_of(parser.Eval());
  } catch (const mu::ParserError& error) {
    const std::size_t place = std::min<std::size_t>(std::max(error.GetPos(), 0), plain.places.size() - 1);
    throw Mistake(plain.typed, plain.places[place], 1, "the formula cannot be read from here on");
  }
}

}  // namespace whorl::formula
