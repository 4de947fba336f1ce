#include "formats/toml.h"

#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/property.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

TEST(Toml, GivesBackAnyTextThatItWrote) {
  expect_property("text survives quoting", [] {
    const auto piece = rc::gen::element("\""s, "'"s, "\\"s, "\n"s, "\r"s, "\t"s, "\x01"s, "\x1a"s, "\x7f"s, "a"s, "#"s,
                                        "é"s, "\u0085"s, "\u00a0"s, "\u2028"s, "\u3000"s, "\ufeff"s, "🌀"s);
    std::string text;
    for (const std::string& part : *rc::gen::container<std::vector<std::string>>(piece)) text += part;
    RC_ASSERT(parse_toml("a = " + toml_text(text), "f").find("a")->value == Value(text));
  });
}

TEST(Toml, RefusesDepthThatWouldOverflowTheStack) {
  std::string key = "a";
  for (int i = 0; i < 100000; ++i) key += i % 2 == 0 ? ".a" : ".\"=,\"";
  EXPECT_THAT(refusal([&] { parse_toml("\n" + key + " = 1", "f"); }), AllOf(HasSubstr("line 2"), HasSubstr("16 deep")));
  EXPECT_THAT(refusal([&] { parse_toml("a = " + std::string(100000, '['), "f"); }), HasSubstr("16 deep"));
  const std::string dots(100, '.');
  EXPECT_EQ(parse_toml("# " + dots + "\na = '" + dots + "'", "f").find("a")->value, Value(dots));
}

TEST(Toml, RefusesMoreDottedKeysOrListsThanItCanSearch) {
  std::string keys, lists;
  for (int i = 0; i < 50'000; ++i) keys += "a.b" + std::to_string(i) + " = 1.5\n";
  for (int i = 0; i <= 20'000; ++i) lists += "[[a" + std::to_string(i) + "]]\n";
  EXPECT_EQ(parse_toml(keys, "f").find("a")->items.size(), 50'000);
  EXPECT_THAT(refusal([&] { parse_toml(keys + "a.c = 1", "f"); }), HasSubstr("over 50000 dots in its keys"));
  EXPECT_THAT(refusal([&] { parse_toml(lists, "f"); }), HasSubstr("over 20000 different [[headings]]"));
}

TEST(Toml, RefusesMoreValuesThanWouldFitInMemory) {
  std::string text = "a = [";
  for (int i = 0; i < 4'000'000; ++i) text += "1,";
  EXPECT_THAT(refusal([&] { parse_toml(text + "]", "f"); }), HasSubstr("over 4000000 values"));
}

TEST(Toml, QuotesTheLineAtFaultWithAHint) {
  const auto message = [](const char* text) { return refusal([&] { parse_toml(text, "f"); }); };
  EXPECT_THAT(message("a = 1\nb = 0,5"),
              AllOf(HasSubstr("f, line 2"), HasSubstr("b = 0,5"), HasSubstr("with a point")));
  EXPECT_THAT(message("mode = “silk”"), HasSubstr("straight quotes"));
  EXPECT_THAT(message("mode = silk"), HasSubstr("go in quotes"));
  EXPECT_THAT(message("a=[}]"), HasSubstr("not valid TOML"));
}

}  // namespace
}  // namespace whorl
