#include "formula/program.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <optional>

#include "core/error.h"
#include "core/portable_math.h"

namespace whorl::formula {
namespace {

using enum Op;

/// Past this many radians, a double is too coarse for a sine to mean anything.
constexpr double kLargestAngle = 1e12;
constexpr double kLargestWholePower = 32;
constexpr int kLargestOddRoot = 99;
/// How near to a fraction an exponent must be to count as it. A slider's 0.2 is a float, and so is this far from 1/5.
constexpr double kFractionTolerance = 1e-7;

bool is_operation(Op op) { return op > kConstant; }
bool takes_two(Op op) { return op >= kAdd && op <= kAtan2; }

double power(double base, double exponent) {
  if (!std::isfinite(base) || !std::isfinite(exponent) || (base == 0 && exponent < 0)) return NAN;
  if (base >= 0) return portable::pow(base, exponent);
  if (exponent != std::floor(exponent)) return NAN;
  return portable::pow(-base, exponent) * (std::fmod(exponent, 2) == 0 ? 1 : -1);
}

/// p, if the exponent is p / q for an odd q.
std::optional<double> numerator_over_odd(double exponent) {
  for (int q = 1; q <= kLargestOddRoot; q += 2) {
    const double p = std::floor(exponent * q + 0.5);
    if (std::abs(exponent * q - p) < kFractionTolerance * q) return p;
  }
  return std::nullopt;
}

/// For x > 0 and an odd q:  (−x)^(p/q) = (−1)^p · x^(p/q)
double real_power(double base, double exponent) {
  if (base >= 0) return power(base, exponent);
  const std::optional<double> p = numerator_over_odd(exponent);
  return p ? power(-base, exponent) * (std::fmod(*p, 2) == 0 ? 1 : -1) : NAN;
}

void operate(Op op, const double* left, const double* right, std::size_t count, double* out) {
  const auto each = [&](auto function) { std::transform(left, left + count, out, function); };
  const auto pairs = [&](auto function) { std::transform(left, left + count, right, out, function); };
  switch (op) {
    case kAdd: return void(pairs(std::plus()));
    case kSubtract: return void(pairs(std::minus()));
    case kMultiply: return void(pairs(std::multiplies()));
    case kDivide: return void(pairs(std::divides()));
    case kPower: return void(pairs(power));
    case kRealPower: return void(pairs(real_power));
    case kAtan2: return pairs([](double y, double x) { return std::isfinite(x + y) ? portable::atan2(y, x) : NAN; });
    case kSin: return each([](double x) { return std::abs(x) < kLargestAngle ? portable::sin(x) : NAN; });
    case kCos: return each([](double x) { return std::abs(x) < kLargestAngle ? portable::cos(x) : NAN; });
    case kExp: return each([](double x) { return portable::exp(x); });
    case kLog: return each([](double x) { return x > 0 && std::isfinite(x) ? portable::log(x) : NAN; });
    case kSqrt: return each([](double x) { return x >= 0 ? std::sqrt(x) : NAN; });
    case kSign: return each([](double x) { return x > 0 ? 1 : x < 0 ? -1 : x; });
    default: return each([](double x) { return std::floor(x); });
  }
}

}  // namespace

Program::Program(std::vector<Step> steps, std::vector<Term> results)
    : steps_(std::move(steps)), results_(std::move(results)) {}

bool Program::uses(Op input) const { return std::ranges::count(steps_, input, &Step::op) > 0; }

void Program::run(std::array<const double*, 3> points, std::size_t count, const Uniforms& uniforms,
                  std::span<double* const> results) const {
  // A long program takes fewer points at a time, so that all its values fit on the stack.
  std::array<double, kMostSteps> values;
  const std::size_t lanes = std::min({kMostLanes, kMostSteps / steps_.size(), count});
  const auto values_of = [&](std::size_t term) { return &values[term * lanes]; };
  for (std::size_t first = 0; first < count; first += lanes) {
    const std::size_t size = std::min(lanes, count - first);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const auto& [op, left, right, constant, varies] = steps_[i];
      if (!varies && first > 0) continue;
      double* out = values_of(i);
      if (is_operation(op)) {
        operate(op, values_of(left), values_of(right), varies ? size : 1, out);
      } else if (varies) {
        std::copy_n(points[static_cast<int>(op)] + first, size, out);
      } else {
        *out = op == kConstant ? constant : uniforms[static_cast<int>(op) - static_cast<int>(kT)];
      }
      if (!varies) std::fill_n(out + 1, lanes - 1, *out);
    }
    for (std::size_t i = 0; i < results.size(); ++i) std::copy_n(values_of(results_[i]), size, results[i] + first);
  }
}

Term Builder::add(const Step& step) {
  if (steps_.size() == Program::kMostSteps) throw InputError("", "the formula has too many terms");
  const auto [place, fresh] =
      known_.emplace(std::tuple(step.op, step.left, step.right, std::bit_cast<std::uint64_t>(step.constant)),
                     static_cast<Term>(steps_.size()));
  if (fresh) steps_.push_back(step);
  return place->second;
}

Term Builder::apply(Op op, Term left, Term right) {
  if (!takes_two(op)) right = left;
  const Step one = steps_[left], other = steps_[right];
  if (op == kRealPower) {
    // Where no odd root of a negative number can come up, the plain power is the same, and quicker.
    const bool whole = other.constant == std::floor(other.constant);
    if ((one.op == kConstant && one.constant >= 0) ||
        (other.op == kConstant && (whole || !numerator_over_odd(other.constant))))
      op = kPower;
  }
  if (one.op == kConstant && other.op == kConstant) {
    double value = 0;
    operate(op, &one.constant, &other.constant, 1, &value);
    return constant(value);
  }
  if (((op == kAdd || op == kSubtract) && is(right, 0)) || ((op == kMultiply || op == kDivide) && is(right, 1)))
    return left;
  if ((op == kAdd && is(left, 0)) || (op == kMultiply && is(left, 1))) return right;
  if (op == kPower && other.op == kConstant && std::abs(other.constant) <= kLargestWholePower &&
      other.constant == std::floor(other.constant))
    return whole_power(left, static_cast<int>(other.constant));
  return add({op, left, right, 0, one.varies || other.varies});
}

Term Builder::whole_power(Term base, int exponent) {
  Term product = constant(1);
  for (int rest = std::abs(exponent); rest > 0; rest /= 2) {
    if (rest % 2 == 1) product = apply(kMultiply, product, base);
    if (rest > 1) base = apply(kMultiply, base, base);
  }
  return exponent < 0 ? apply(kDivide, constant(1), product) : product;
}

// With f and g the step's operands, and h its result:
//   (f g)′ = f′ g + f g′      (f / g)′ = (f′ − h g′) / g      (f^g)′ = g f^(g − 1) f′ + h ln f · g′
//   atan2(f, g)′ = (g f′ − f g′) / (f² + g²)
Term Builder::slope_of(Term term, Op input, std::span<const Term> slopes) {
  const Step step = steps_[term];
  if (!is_operation(step.op)) return constant(step.op == input ? 1 : 0);
  const Term f = step.left, g = step.right, df = slopes[f], dg = slopes[g];
  // A slope of exactly 0 gives a product of 0, even if the factor is NaN.
  const auto times = [&](Term slope, Term factor) { return is(slope, 0) ? slope : apply(kMultiply, slope, factor); };
  if (is(df, 0) && is(dg, 0)) return df;
  switch (step.op) {
    case kAdd:
    case kSubtract: return apply(step.op, df, dg);
    case kMultiply: return apply(kAdd, times(df, g), times(dg, f));
    case kDivide: return apply(kDivide, apply(kSubtract, df, times(dg, term)), g);
    case kPower:
    case kRealPower:
      return apply(kAdd, times(df, apply(kMultiply, g, apply(step.op, f, apply(kSubtract, g, constant(1))))),
                   times(dg, apply(kMultiply, term, apply(kLog, f))));
    case kAtan2:
      return apply(kDivide, apply(kSubtract, times(df, g), times(dg, f)),
                   apply(kAdd, apply(kMultiply, f, f), apply(kMultiply, g, g)));
    case kSin: return times(df, apply(kCos, f));
    case kCos: return negated(times(df, apply(kSin, f)));
    case kExp: return times(df, term);
    case kLog: return apply(kDivide, df, f);
    case kSqrt: return apply(kDivide, df, apply(kAdd, term, term));
    default: return constant(0);
  }
}

Term Builder::derivative(Term term, Op input) {
  std::vector<Term> slopes;
  for (Term earlier = 0; earlier <= term; ++earlier) slopes.push_back(slope_of(earlier, input, slopes));
  return slopes.back();
}

Program Builder::program(std::vector<Term> results) const {
  std::vector<bool> needed(steps_.size());
  for (const Term result : results) needed[result] = true;
  for (std::size_t i = steps_.size(); i-- > 0;) {
    if (needed[i] && is_operation(steps_[i].op)) needed[steps_[i].left] = needed[steps_[i].right] = true;
  }
  std::vector<Step> kept;
  std::vector<Term> moved_to(steps_.size());
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    if (!needed[i]) continue;
    moved_to[i] = static_cast<Term>(kept.size());
    Step& step = kept.emplace_back(steps_[i]);
    step.left = moved_to[step.left];
    step.right = moved_to[step.right];
  }
  for (Term& result : results) result = moved_to[result];
  return {std::move(kept), std::move(results)};
}

}  // namespace whorl::formula
