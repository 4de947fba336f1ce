#include <gmock/gmock.h>

#include <set>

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
