// Fields from other programs, on the command line.
#include "cli/whorl_program.h"
#include "formats/field.h"
#include "support/png_by_hand.h"

namespace whorl {
namespace {

using testing::HasSubstr;

class ForeignField : public WhorlProgram {};

TEST_F(ForeignField, OpensFromATableWhereverAFieldDoes) {
  const std::string table = "x,y,u,v\n0,0,3,4\n1,0,3,4\n0,1,3,4\n1,1,3,4\n";
  for (const std::string name : {"a.csv", "a.txt"}) {
    folder_.write(name, table);
    EXPECT_EQ(json_number(output_of("inspect --json " + name), "speed_mean"), 5);
    for (const std::string& source : {name, "silk --set silk.field=file --set field.file=" + name}) {
      const std::string probe = output_of("measure " + source + " --probe 640,360 --ticks 0 --json");
      EXPECT_NEAR(json_number(probe, "probe_vy") / json_number(probe, "probe_vx"), 4.0 / 3, 1e-5) << source;
    }
  }
  folder_.write("track.csv", "tick,x,y\n0,1,1\n");
  expect_refusal("measure track.csv", "--pointer");
}

TEST_F(ForeignField, ComesBackFromWhorlsOwnTableToTheBit) {
  output_of("export field silk/3d --ticks 0 --grid 3x4x5 -o a.csv");
  output_of("export field silk/3d --ticks 0 --grid 3x4x5 -o a.fga");
  output_of("export field a.csv -o b.fga");
  EXPECT_EQ(read_field(folder_ / "b.fga"), read_field(folder_ / "a.fga"));
}

TEST_F(ForeignField, HasItsGreenFlippedIfAsked) {
  folder_.write("wind.png", png_by_hand({2, 2}, {PngColour::kRgb}, [](int, int) { return std::vector{255, 255, 0}; }));
  EXPECT_THAT(whorl("inspect wind.png").err, HasSubstr("--set field.flip_green=true"));
  for (const auto& [option, y] : {std::pair<std::string, float>("", 1), {" --set field.flip_green=true", -1}}) {
    output_of("export field wind.png -o a.fga" + option);
    EXPECT_EQ(read_field(folder_ / "a.fga").at(0, 0, 0), glm::vec3(1, y, 0));
    output_of("inspect wind.png" + option);
    const std::string probe = output_of(
        "measure silk --set silk.field=file --set field.file=wind.png --probe 640,360 --ticks 0 --json" + option);
    EXPECT_NEAR(json_number(probe, "probe_vy") / json_number(probe, "probe_vx"), y, 1e-5);
  }
  expect_refusal("inspect wind.png --set silk.speed=3", "field.flip_green");
}

}  // namespace
}  // namespace whorl
