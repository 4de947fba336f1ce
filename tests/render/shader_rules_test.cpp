// GLSL leaves some built-in functions undefined outside a range, and drivers really differ there. So each call must
// show, in its own text, that its arguments are in range.
#include <gmock/gmock.h>

#include <cmath>
#include <regex>

#include "core/resources.h"
#include "core/text.h"

namespace whorl {
namespace {

using Words = std::vector<std::string>;

/// The arguments of the call whose bracket is at `open`, and where that call ends.
std::pair<Words, std::size_t> arguments_at(const std::string& code, std::size_t open) {
  Words arguments(1);
  std::size_t at = open + 1;
  for (int depth = 0; at < code.size() && (depth > 0 || code[at] != ')'); ++at) {
    depth += static_cast<int>(code[at] == '(') - static_cast<int>(code[at] == ')');
    if (depth == 0 && code[at] == ',') {
      arguments.emplace_back();
    } else if (code[at] != ' ' && code[at] != '\n') {
      arguments.back() += code[at];
    }
  }
  return {arguments, at + 1};
}

/// Empty unless the whole expression is one call of this function.
Words arguments_of(const std::string& function, const std::string& expression) {
  if (!expression.starts_with(function + "(")) return {};
  const auto [arguments, end] = arguments_at(expression, function.size());
  return end == expression.size() ? arguments : Words();
}

/// nan, which fails every comparison, unless it is a number.
double literal(const std::string& expression) { return parse_number(expression).value_or(NAN); }

/// A value that the expression is never under, or nan.
double lower_bound_of(const std::string& expression) {
  // The size of a pixel in a sprite, and the width of a line's edge.
  if (expression == "v_pixel" || expression == "kEdge") return 1e-9;
  if (expression.ends_with("+v_pixel")) return literal(expression.substr(0, expression.size() - 8)) + 1e-9;
  if (!arguments_of("abs", expression).empty()) return 0;
  for (const char* function : {"max", "clamp"}) {
    if (const Words arguments = arguments_of(function, expression); !arguments.empty()) return literal(arguments[1]);
  }
  return literal(expression);
}

bool is_defined(const std::string& function, const Words& arguments) {
  const auto least = [&](std::size_t index) { return lower_bound_of(arguments.at(index)); };
  if (function == "smoothstep")
    return arguments[0] == "-" + arguments[1] ? least(1) > 0 : literal(arguments[0]) < least(1);
  if (function == "clamp") return literal(arguments[1]) <= least(2);
  if (function == "sqrt") return least(0) >= 0;
  if (function == "pow") {
    const Words vector = arguments_of("vec3", arguments[1]);
    return least(0) > 0 || (least(0) == 0 && literal(vector.empty() ? arguments[1] : vector[0]) > 0);
  }
  if (function == "atan") return arguments.size() == 1 || least(0) > 0 || least(1) > 0;
  if (function == "asin" || function == "acos") {
    const Words clamp = arguments_of("clamp", arguments[0]);
    return !clamp.empty() && literal(clamp[1]) >= -1 && literal(clamp[2]) <= 1;
  }
  return least(0) > 0;
}

Words doubtful_calls(std::string_view source) {
  static const std::regex kComment("//.*");
  static const std::regex kCall(R"(\b(smoothstep|clamp|pow|sqrt|inversesqrt|log|log2|atan|asin|acos) *\()");
  const std::string code = std::regex_replace(std::string(source), kComment, "");
  Words doubtful;
  for (std::sregex_iterator call(code.begin(), code.end(), kCall), end; call != end; ++call) {
    const auto [arguments, past] = arguments_at(code, call->position() + call->length() - 1);
    if (!is_defined((*call)[1], arguments)) doubtful.push_back(code.substr(call->position(), past - call->position()));
  }
  return doubtful;
}

TEST(ShaderRules, CatchCallsThatMayBeUndefined) {
  for (const char* call : {"smoothstep(0.97, 0.8, d)", "smoothstep(0.035 + v_pixel, 0.0, d)", "smoothstep(1.0, 1.0, d)",
                           "smoothstep(-w, w, d)", "smoothstep(v_pixel, -v_pixel, d)", "pow(1.0 - z, 3.0)",
                           "pow(max(a, 0.0) - b, 2.0)", "pow(abs(a), 0.0)", "sqrt(1.0 - a * a)",
                           "inversesqrt(max(a, 0.0))", "log(abs(a))", "atan(y, x)", "acos(a)", "clamp(a, 1.0, 0.0)"}) {
    EXPECT_THAT(doubtful_calls(std::string("x = 2.0 * ") + call + ";"), testing::ElementsAre(call));
  }
}

TEST(ShaderRules, HoldInEveryShader) {
  const std::vector<Resource> shaders = resources_under("shaders/");
  ASSERT_GT(shaders.size(), 30);
  for (const Resource& shader : shaders) {
    // GLSL 3.30 allows nothing else, even in a comment.
    EXPECT_TRUE(std::ranges::all_of(shader.bytes, [](char letter) { return (letter & 0x80) == 0; })) << shader.name;
    EXPECT_THAT(doubtful_calls(shader.bytes), testing::IsEmpty())
        << shader.name << ": put smoothstep's edges in rising order, and wrap other arguments in max or clamp";
  }
}

}  // namespace
}  // namespace whorl
