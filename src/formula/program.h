#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

// Formulas as straight-line programs. With no loops, branches or memory access, a formula can do only arithmetic.
namespace whorl::formula {

enum class Op : std::uint8_t {
  // The inputs. The first three differ from point to point.
  kX,
  kY,
  kZ,
  kT,
  kA,
  kB,
  kC,
  kConstant,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  /// A negative base needs a whole exponent.
  kPower,
  /// A negative base also has its real odd roots.
  kRealPower,
  kAtan2,
  kSin,
  kCos,
  kExp,
  kLog,
  kSqrt,
  kSign,
  kFloor,
};

/// A step's index in its program, which stands for that step's result.
using Term = std::uint16_t;

struct Step {
  Op op = Op::kConstant;
  Term left = 0, right = 0;
  double constant = 0;
  /// It depends on the point.
  bool varies = false;
};

/// t, a, b and c.
using Uniforms = std::array<double, 4>;

class Program {
 public:
  /// The longest formulas and their derivatives stay well under this.
  static constexpr std::size_t kMostSteps = 16384;
  static constexpr std::size_t kMostLanes = 64;

  Program(std::vector<Step> steps, std::vector<Term> results);

  /// Writes each result at each of `count` points, with the same bits on every system. Where one has no value it is
  /// NaN or infinite. Any thread may call it.
  void run(std::array<const double*, 3> points, std::size_t count, const Uniforms& uniforms,
           std::span<double* const> results) const;
  [[nodiscard]] bool uses(Op input) const;

 private:
  std::vector<Step> steps_;
  std::vector<Term> results_;
};

/// Builds a program term by term. It folds constants and shares equal terms.
class Builder {
 public:
  Term constant(double value) { return add({.constant = value}); }
  Term input(Op which) { return add({.op = which, .varies = which <= Op::kZ}); }
  Term apply(Op op, Term left, Term right = 0);
  Term negated(Term term) { return apply(Op::kSubtract, constant(0), term); }
  /// The symbolic derivative with respect to an input.
  Term derivative(Term term, Op input);

  /// With only the steps that the results need.
  [[nodiscard]] Program program(std::vector<Term> results) const;

 private:
  Term add(const Step& step);
  [[nodiscard]] bool is(Term term, double value) const {
    return steps_[term].op == Op::kConstant && steps_[term].constant == value;
  }
  Term whole_power(Term base, int exponent);
  Term slope_of(Term term, Op input, std::span<const Term> slopes);

  std::vector<Step> steps_;
  std::map<std::tuple<Op, Term, Term, std::uint64_t>, Term> known_;
};

}  // namespace whorl::formula
