#include <gmock/gmock.h>

#include <set>

#include "scene/presets.h"
#include "support/run.h"
#include "window/panels/controls.h"

namespace whorl {
namespace {

using testing::HasSubstr;

TEST(Labels, ARecordIsNamedInTheSingularAndCountedFromOne) {
  const BoundMode bound(scene_with("smoke", {{"emitters.count", 3.0}, {"eddies.count", 2.0}}));
  const ParamTable& table = bound.params();
  EXPECT_EQ(ui::record_title(table.at("emitters.0.size").info(), table), "Emitter 1 of 3");
  EXPECT_EQ(ui::record_title(table.at("eddies.1.speed").info(), table), "Eddy 2 of 2");
}

TEST(Labels, ControlsThatStandTogetherAndAControlsChoicesAllDiffer) {
  for (const std::string& mode : mode_names()) {
    const BoundMode bound({.mode = mode});
    std::set<std::string> seen;
    for (const Param& row : bound.params().rows()) {
      const Param::Info& info = row.info();
      const std::string place = info.primary ? "" : info.key.substr(0, info.key.rfind('.'));
      if (row.shown() || !info.primary) {
        EXPECT_TRUE(seen.insert(place + ": " + info.label).second) << mode << " " << info.key;
      }
      std::set<std::string> choices;
      for (const std::string& choice : info.choices) choices.insert(ui::choice_label(info, choice));
      EXPECT_EQ(choices.size(), info.choices.size()) << info.key;
    }
  }
}

// More "friction" or "damping" would be read as slower, but these values are the share that is left.
TEST(Labels, AShareThatIsKeptSaysSo) {
  for (const auto& [mode, key] :
       {std::pair("swirl", "swirl.friction"), {"smoke", "puff.damping"}, {"smoke", "grid.damping"}}) {
    EXPECT_THAT(BoundMode({.mode = mode}).params().at(key).info().label, HasSubstr("kept"));
  }
}

TEST(Labels, EveryPresetHasTwoMainConstants) {
  std::vector<std::string> names = preset_names();
  for (const std::string& mode : mode_names()) names.push_back(mode);
  for (const std::string& name : names)
    EXPECT_EQ(ui::main_constants(BoundMode(preset(name)).params()).size(), 2U) << name;
  const BoundMode silk(preset("silk"));
  EXPECT_EQ(ui::main_constants(silk.params()).at(0)->info().key, "silk.speed");
  EXPECT_EQ(ui::main_constants(silk.params()).at(1)->info().key, "noise.frequency");
}

std::string_view plain_words_for(const Scene& scene, int view = 0) {
  Readouts readouts;
  Player(shrunk(scene, 400)).measure(readouts);
  return ui::verdict_on(readouts, view).value().words;
}

TEST(Labels, ThePlainWordsFollowTheMeasuredDivergence) {
  const auto typed = [](const std::string& x, const std::string& y) {
    return plain_words_for(scene_with("silk/source", {{"formula.x", x}, {"formula.y", y}}));
  };
  EXPECT_EQ(typed("x", "y"), "Everything spreads out");
  EXPECT_EQ(typed("-x", "-y"), "Everything bunches up");
  EXPECT_EQ(typed("x", "-y"), "Nothing bunches up");
  EXPECT_EQ(typed("0", "0"), "Nothing bunches up");
  EXPECT_EQ(typed("x / 100000", "0"), "Too slow to bunch up");
  // Beside a shear of 1, the divergence is at most 0.1, and then at most 1.
  EXPECT_EQ(typed("y + 0.1 sin(x)", "0"), "It bunches up a little");
  EXPECT_EQ(typed("y + sin(x)", "0"), "It bunches and spreads");
  EXPECT_EQ(plain_words_for(preset("silk/compare"), 0), "Nothing bunches up");
  EXPECT_EQ(plain_words_for(preset("silk/compare"), 1), "It bunches and spreads");

  Readouts gathered;
  add_flow_readouts(gathered, {}, 30);
  EXPECT_EQ(ui::verdict_on(gathered, 0).value().words, "The flow squeezes nothing");
}

TEST(Labels, EveryFigureOfDivergenceIsCalledThatAndNoOtherIs) {
  for (const char* name : {"silk", "silk/fluid", "smoke", "swirl"}) {
    Player player(shrunk(preset(name), 50));
    Readouts readouts;
    player.measure(readouts);
    ASSERT_FALSE(readouts.figures.empty());
    for (const Readout& figure : readouts.figures) {
      const std::string label(figure.label);
      EXPECT_EQ(label.find("ivergence") != std::string::npos, figure.key.find("divergence") != std::string::npos)
          << label;
    }
  }
}

}  // namespace
}  // namespace whorl
