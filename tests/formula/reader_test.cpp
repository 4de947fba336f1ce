#include "formula/reader.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/random.h"
#include "core/text.h"
#include "support/property.h"

namespace whorl::formula {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

constexpr double kX = 0.7, kY = -1.3, kZ = 0.4, kT = 2.5, kA = 1.5, kB = -2, kC = 3;

double value_of(const std::string& text, std::optional<Op> slope = {}, double x = kX) {
  Builder builder;
  const Term term = read(text, builder);
  double value = 0;
  double* const result = &value;
  builder.program({slope ? builder.derivative(term, *slope) : term})
      .run({&x, &kY, &kZ}, 1, {kT, kA, kB, kC}, {&result, 1});
  return value;
}

Mistake mistake_in(const std::string& text) {
  try {
    check(text);
  } catch (const Mistake& mistake) {
    return mistake;
  }
  return {U"", 9999, 0, "(none)"};
}

TEST(Formula, TakesWhatPeopleWrite) {
  const double x = kX, y = kY, r = std::sqrt(x * x + y * y + kZ * kZ);
  const std::vector<std::pair<std::string, double>> cases{{"", 0},
                                                          {"2x", 2 * x},
                                                          {"x^2", x * x},
                                                          {"x**2", x * x},
                                                          {"x²y³", x * x * y * y * y},
                                                          {"x⁻¹", 1 / x},
                                                          {"-x^2", -x * x},
                                                          {"2^3^2", 512},
                                                          {"2^-x", std::pow(2, -x)},
                                                          {"2^-x^2", std::pow(2, -x * x)},
                                                          {"2^-x y", std::pow(2, -x) * y},
                                                          {"x^2y", x * x * y},
                                                          {"1/2x", x / 2},
                                                          {"8/4/2", 1},
                                                          {"x-y-1", x - y - 1},
                                                          {"x/-y*2", x / -y * 2},
                                                          {"x - -y", x + y},
                                                          {"--x", x},
                                                          {"+x", x},
                                                          {"−y", -y},
                                                          {"x – 1", x - 1},
                                                          {"sin(x)cos(y)", std::sin(x) * std::cos(y)},
                                                          {"SIN(X)", std::sin(x)},
                                                          {"-sin x", -std::sin(x)},
                                                          {"sinx", std::sin(x)},
                                                          {"sin 2x cos y + 1", std::sin(2 * x) * std::cos(y) + 1},
                                                          {"sin -x", -std::sin(x)},
                                                          {"sin x/2", std::sin(x) / 2},
                                                          {"sin cos x", std::sin(std::cos(x))},
                                                          {"sin²x + cos^2(x)", 1},
                                                          {"pi", pi},
                                                          {"2πx", 2 * pi * x},
                                                          {"PI", pi},
                                                          {"θ", std::atan2(y, x)},
                                                          {"Theta", std::atan2(y, x)},
                                                          {"-y/r^2", -y / (r * r)},
                                                          {"xy", x * y},
                                                          {"abt", kA * kB * kT},
                                                          {"2(x+1)(y-1)", 2 * (x + 1) * (y - 1)},
                                                          {"[x+{y}]·2×3÷4", (x + y) * 1.5},
                                                          {"|y||x|", -y * x},
                                                          {"|x - |y||", -y - x},
                                                          {"√x", std::sqrt(x)},
                                                          {"1e-3x", 1e-3 * x},
                                                          {"2e", 2 * std::numbers::e},
                                                          {"2e-x", 2 * std::numbers::e - x},
                                                          {"e^x", std::exp(x)},
                                                          {".5x", x / 2},
                                                          {"0,5x", x / 2},
                                                          {"sin(0,5)", std::sin(0.5)},
                                                          {"max(1,2)", 2},
                                                          {"min(x; y)", y},
                                                          {"atan2(y,x)", std::atan2(y, x)},
                                                          {"arctan x", std::atan(x)},
                                                          {"asin x + acos x", pi / 2},
                                                          {"tan x", std::tan(x)},
                                                          {"tanh y", std::tanh(y)},
                                                          {"tanh(1e4)", 1},
                                                          {"cosh x - sinh x", std::exp(-x)},
                                                          {"ln x + log(x)", 2 * std::log(x)},
                                                          {"log10(1000)", 3},
                                                          {"cbrt y", std::cbrt(y)},
                                                          {"y^c", y * y * y},
                                                          {"mod(y, 1)", 0.7},
                                                          {"floor y sign y", 2}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(value_of(text), value, 1e-9) << text;
}

// Rounding, and so a take's hash, depends on the order of operations.
TEST(Formula, GroupsItsOperationsAsTheBracketsShow) {
  for (const auto& [text, bracketed] : {std::pair("x - y + t - a", "((x - y) + t) - a"),
                                        {"x y / t a", "((x y) / t) a"},
                                        {"-x y", "(-x) y"},
                                        {"x + -y / t", "x + ((-y) / t)"},
                                        {"x^y^t a", "(x^(y^t)) a"},
                                        {"-x^-y^t / a", "(-(x^(-(y^t)))) / a"}}) {
    Builder builder;
    EXPECT_EQ(read(text, builder), read(bracketed, builder)) << text;
  }
}

TEST(Formula, MarksEachMistakeAtItsPlace) {
  const std::vector<std::tuple<std::string, std::size_t, std::string>> cases{{"2 + foo", 4, "unknown name \"foo\""},
                                                                             {"π + sqr(x)", 4, "sqrt"},
                                                                             {"sin(x", 3, "never closed"},
                                                                             {"x)", 1, "closes nothing"},
                                                                             {"x +", 3, "missing at the end"},
                                                                             {"x * / y", 4, "missing before"},
                                                                             {"sin()", 4, "missing before"},
                                                                             {"-", 1, "missing"},
                                                                             {"x2", 1, "sign is missing"},
                                                                             {"1.2.3", 0, "not a number"},
                                                                             {"1e999", 0, "number"},
                                                                             {"x = 1", 2, "what follows"},
                                                                             {"x, y", 1, "comma"},
                                                                             {"max(x)", 3, "two arguments"},
                                                                             {"sin(x, y)", 3, "one argument"},
                                                                             {"x; rm -rf", 1, "comma"},
                                                                             {"x > 1", 2, "no meaning"},
                                                                             {"%s", 0, "no meaning"},
                                                                             {"sin^-1 x", 3, "asin"},
                                                                             {"|x", 0, "never closed"}};
  for (const auto& [text, place, cause] : cases) {
    EXPECT_EQ(mistake_in(text).place, place) << text;
    EXPECT_THAT(mistake_in(text).cause, HasSubstr(cause)) << text;
  }
  EXPECT_THAT(mistake_in("x + foo").what(), testing::EndsWith("\n  x + foo\n      ^^^"));
}

TEST(Formula, HoldsToItsLimits) {
  const auto nested = [](int depth) { return std::string(depth, '(') + "x" + std::string(depth, ')'); };
  EXPECT_EQ(value_of(nested(64)), kX);
  EXPECT_THAT(mistake_in(nested(65)).cause, HasSubstr("64 deep"));
  std::string roots, longest;
  for (int i = 0; i < 65; ++i) roots += "√";
  EXPECT_THAT(mistake_in(roots + "x").cause, HasSubstr("64 deep"));
  for (int i = 0; i < 1000; ++i) longest += "π";
  EXPECT_NO_THROW(check(longest));
  EXPECT_THAT(mistake_in(longest + "π").cause, HasSubstr("1000 characters"));
  EXPECT_THAT(mistake_in(std::string(1 << 24, 'x')).cause, HasSubstr("1000 characters"));
  // The dearest that can be written, with its derivatives.
  for (const std::string piece : {"x^", "r^y^", "θ/", "tanh(x+", "mod(θ,"}) {
    std::string text;
    const bool opens = piece.find('(') != std::string::npos;
    for (int i = 0; i < (opens ? 64 : 998 / std::ssize(piece)); ++i) text += piece;
    Builder builder;
    const Term term = read(text + "y" + std::string(opens ? 64 : 0, ')'), builder);
    EXPECT_NO_THROW(builder.derivative(term, Op::kX) + builder.derivative(term, Op::kY)) << piece;
  }
}

/// A formula in a random one of the ways to write it, with its value by <cmath>.
struct Written {
  std::string text;
  double value;
};

Written random_formula(std::uint32_t seed, int depth) {
  const Random random(seed);
  const auto pick = [&](std::uint32_t purpose, std::vector<std::string> ways) {
    return ways[random.bits(purpose) % ways.size()];
  };
  if (depth == 0) {
    const double number = (1 + random.bits(1) % 12) / 4.0;
    return std::vector<Written>{
        {pick(2, {"x", "X"}), kX},          {"y", kY}, {"t", kT}, {"b", kB}, {pick(2, {"pi", "π", "Pi"}), pi},
        {fmt::format("{}", number), number}}[random.bits(0) % 6];
  }
  const Written one = random_formula(random.bits(3), depth - 1),
                other = random_formula(random.bits(4), static_cast<int>(random.bits(5) % depth));
  const std::string f = "(" + one.text + ")", g = "[" + other.text + "]";
  switch (random.bits(0) % 8) {
    case 0: return {one.text + " + " + other.text, one.value + other.value};
    case 1: return {one.text + pick(1, {"-", " − "}) + g, one.value - other.value};
    case 2: return {f + pick(1, {"", " ", "*", "·", " × "}) + g, one.value * other.value};
    case 3:
      return {f + pick(1, {"/", "÷"}) + "(2+" + g + pick(2, {"^2", "²", "**2"}) + ")",
              one.value / (2 + other.value * other.value)};
    case 4: return {pick(1, {"sin", "SIN", "Sin "}) + f + "cos" + g, std::sin(one.value) * std::cos(other.value)};
    case 5: return {pick(1, {"-", "−"}) + f + "^2", -one.value * one.value};
    case 6: return {pick(1, {"e^-", "1/e^"}) + f + "²", std::exp(-one.value * one.value)};
    default: return {"3" + pick(1, {"atan", " arctan"}) + f, 3 * std::atan(one.value)};
  }
}

TEST(Formula, AnyWayOfWritingOneGivesItsValueAndItsSlope) {
  expect_property("value", [] {
    const Written written = random_formula(*rc::gen::arbitrary<std::uint32_t>(), *rc::gen::inRange(1, 5));
    RC_PRE(std::abs(written.value) < 1e3);
    RC_TAG(written.text.size() > 40);
    RC_ASSERT(std::abs(value_of(written.text) - written.value) < 1e-7);
    const double difference = (value_of(written.text, {}, kX + 1e-6) - value_of(written.text, {}, kX - 1e-6)) / 2e-6;
    RC_ASSERT(std::abs(value_of(written.text, Op::kX) - difference) < 1e-4 * (1 + std::abs(difference)));
  });
}

TEST(Formula, AnyTextIsReadOrMarkedWithACause) {
  const std::vector<std::string> pieces{"x", "y", "2", "e", ".",   ",",   "(", ")", "(", ")", "|",    "+", "-",
                                        "*", "/", "^", " ", "sin", "max", "²", "√", "π", "q", "\xff", "漢"};
  for (std::uint32_t seed = 0; seed < 3000; ++seed) {
    const Random random(seed);
    std::string text;
    for (std::uint32_t i = 0; i <= seed % 7; ++i) text += pieces[random.bits(i) % pieces.size()];
    const Mistake mistake = mistake_in(text);
    if (mistake.cause == "(none)") continue;
    EXPECT_LE(mistake.place, decode_utf8(text).value_or(U"").size()) << text;
    EXPECT_THAT(mistake.cause, testing::Not(testing::IsEmpty())) << text;
  }
}

TEST(Formula, HasNoValueWhereArithmeticHasNone) {
  for (const char* text :
       {"1/0", "0/0", "sqrt y", "ln y", "ln 0", "y^0.5", "asin 2", "sin(1e300)", "e^1e9", "9^9^9^9", "0^-x"})
    EXPECT_FALSE(std::isfinite(value_of(text))) << text;
}

TEST(Formula, PartsArgumentsAtACommaWhereAFunctionCanTakeTwo) {
  const std::vector<std::pair<std::string, double>> cases{{"log(1000,10)", 3},
                                                          {"log(8;2)", 3},
                                                          {"log(x+7.3,2)", 3},
                                                          {"atan(1,2)", std::atan2(1, 2)},
                                                          {"arctan(y,x)", std::atan2(kY, kX)},
                                                          {"log(0,5)", std::log(0.5)},
                                                          {"log((2,5))", std::log(2.5)},
                                                          {"ln(2,5)", std::log(2.5)},
                                                          {"max(0,5)", 5},
                                                          {"0,125", 0.125}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(value_of(text), value, 1e-9) << text;
  EXPECT_THAT(mistake_in("log(2,5,10)").cause, HasSubstr("a decimal needs a point"));
  EXPECT_THAT(mistake_in("sin(1;5)").cause, HasSubstr("one argument"));
  EXPECT_THAT(mistake_in("1,000x").cause, HasSubstr("thousands"));
}

TEST(Formula, TakesTheRealOddRootOfANegativeNumber) {
  // At x = −8, with the slope (p/q) x^(p/q − 1).
  const std::vector<std::tuple<std::string, double, double>> cases{
      {"x^(1/3)", -2, 1.0 / 12}, {"x**(2/3)", 4, -1.0 / 3}, {"pow(x,-1/3)", -0.5, -1.0 / 48},
      {"x^(1/c)", -2, 1.0 / 12}, {"(4x)^0.2", -2, 0.05},    {"x^(5/3)", -32, 20.0 / 3},
      {"(-27)^(1/3)", -3, 0}};
  for (const auto& [text, value, slope] : cases) {
    EXPECT_NEAR(value_of(text, {}, -8), value, 1e-9) << text;
    EXPECT_NEAR(value_of(text, Op::kX, -8), slope, 1e-9) << text;
  }
  for (const char* text : {"y^(1/4)", "y^a", "y^pi", "powr(y,1/3)"}) EXPECT_TRUE(std::isnan(value_of(text))) << text;
}

TEST(Formula, HasTheReciprocalFunctionsAndTheirInverses) {
  const std::vector<std::pair<std::string, double>> cases{{"sec(pi/3)", 2},
                                                          {"csc(pi/6)", 2},
                                                          {"cosec(pi/6)", 2},
                                                          {"cot(pi/6)²", 3},
                                                          {"sgn y", -1},
                                                          {"asec 2", pi / 3},
                                                          {"arccsc 2", pi / 6},
                                                          {"acot -1", 3 * pi / 4},
                                                          {"sech x", 1 / std::cosh(kX)},
                                                          {"csch x", 1 / std::sinh(kX)},
                                                          {"coth x", 1 / std::tanh(kX)}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(value_of(text), value, 1e-9) << text;
  EXPECT_NEAR(value_of("sec x", Op::kX), std::tan(kX) / std::cos(kX), 1e-9);
}

}  // namespace
}  // namespace whorl::formula
