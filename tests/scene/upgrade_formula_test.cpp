#include "scene/upgrade.h"

#include <gtest/gtest.h>

namespace whorl {
namespace {

TEST(UpgradedFormula, KeepsItsTextWhereItsMeaningIsUnchanged) {
  for (const char* text : {"", "0,5x² - e^(-r)", "2^x y^0.5 pow(x,3)", "max(1,2) + MIN² [3;4]", "x^(3/2)", "x +"})
    EXPECT_EQ(upgraded_formula(text), text);
}

TEST(UpgradedFormula, SpellsOutWhatFormatTwoMeant) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"log(2,5) x", "log(2.5) x"},
      {"max(atan(1;5),2) 1,000", "max(atan(1.5),2) 1.000"},
      {"Cosec", "Cos ec"},
      {"x^(1/3) - 2y", "powr(x, (1/3)) - 2*y"},
      {"-pow(y, a)sin πx", "-powr(y, a)*sin(pi*x)"},
      {"|x|^-y^0,2/-2^x²", "powr(abs(x), -powr(y, 0.2))/-2^x^2"}};
  for (const auto& [before, after] : cases) EXPECT_EQ(upgraded_formula(before), after);
}

}  // namespace
}  // namespace whorl
