#include "core/portable_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace whorl::portable {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr auto kInverseFactorial = [] {
  std::array<double, 18> table{1.0};
  for (std::size_t n = 1; n < table.size(); ++n) table[n] = table[n - 1] / static_cast<double>(n);
  return table;
}();

/// x (1 + s/3 + s²/5 + ...): atanh for s = x², and atan for s = -x².
double odd_series(double x, double s) {
  double sum = 0;
  for (int n = 17; n >= 1; n -= 2) sum = sum * s + 1.0 / n;
  return x * sum;
}

}  // namespace

double sin(double radians) {
  const double half_turns = std::floor(radians / pi + 0.5);
  const double x = radians - half_turns * pi;
  double sum = 0;
  for (int n = 17; n >= 1; n -= 2) sum = kInverseFactorial[n] - sum * x * x;
  return half_turns == 2 * std::floor(half_turns / 2) ? x * sum : -x * sum;
}

double cos(double radians) { return sin(radians + pi / 2); }

double exp(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -800.0, 800.0);
  const double doublings = std::floor(x / ln2 + 0.5);
  const double rest = x - doublings * ln2;
  double sum = 0;
  for (int n = 11; n >= 0; --n) sum = kInverseFactorial[n] + sum * rest;
  return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double x) {
  int doublings = 0;
  const double rest = std::frexp(x, &doublings) * std::numbers::sqrt2;
  const double z = (rest - 1) / (rest + 1);
  return (doublings - 0.5) * ln2 + 2 * odd_series(z, z * z);
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  return base == 0 ? 0 : exp(exponent * log(base));
}

double atan2(double y, double x) {
  const double larger = std::max(std::abs(x), std::abs(y));
  if (larger == 0) return 0;
  double tangent = std::min(std::abs(x), std::abs(y)) / larger;
  for (int halvings = 0; halvings < 2; ++halvings) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double angle = 4 * odd_series(tangent, -tangent * tangent);
  if (std::abs(y) > std::abs(x)) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

}  // namespace whorl::portable
