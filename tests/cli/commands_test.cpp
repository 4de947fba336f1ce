#include <glm/geometric.hpp>
#include <numeric>

#include "formats/field.h"
#include "formats/files.h"
#include "formats/png.h"
#include "scene/scene_file.h"
#include "support/run.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using testing::StartsWith;

using Commands = WhorlProgram;
using LongCommands = WhorlProgram;

std::vector<float> cells_of(const std::string& row) {
  std::vector<float> cells;
  std::istringstream stream(row);
  for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(std::stof(cell));
  return cells;
}

TEST_F(Commands, TakeAWordThatStartsWithASlashForAPath) {
  const std::string scene = folder_.write("a.toml", "mode = 'swirl'\nseed = 77");
  EXPECT_THAT(output_of("export scene " + scene + " -o -"), HasSubstr("seed = 77"));
}

TEST_F(Commands, EachHasHelpWithExamples) {
  EXPECT_THAT(output_of("--version"), testing::MatchesRegex("whorl [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  for (const std::string command : {"render", "measure", "export", "list", "inspect"}) {
    EXPECT_THAT(output_of("--help"), HasSubstr("whorl " + command));
    EXPECT_THAT(output_of(command + " --help"), HasSubstr("Examples:\n  whorl " + command));
  }
}

TEST_F(LongCommands, RefuseBadUsageWithStatusTwoAndWriteNothing) {
  expect_refusal("rendr silk -o a.png", "did you mean \"render\"");
  expect_refusal("mesure", "did you mean \"measure\"");
  expect_refusal("--tour-seconds 0", "from 0.05 to 3600");
  expect_refusal("render silk", "--output is required");
  expect_refusal("render silk -o a.jpg", "must end in .png");
  expect_refusal("render silk -o a.png --sise 2x2", "did you mean \"--size\"");
  expect_refusal("render silk -o a.png --size 0x2", "--size is \"0x2\"");
  expect_refusal("render silk -o a.png --loop", "--loop needs a film");
  expect_refusal("render silk -o none/a.png", "there is no folder none");
  expect_refusal("render silk -o a.png --size 99999x2", "pixels a side");
  expect_refusal("render silk -o a.mp4 --frames 5:5", "A below B");
  expect_refusal("measure slik", "did you mean \"silk\"");
  expect_refusal("measure gone.toml", "gone.toml: there is no such file");
  expect_refusal("measure silk --set noise.octavs=2", "did you mean \"noise.octaves\"");
  expect_refusal("measure silk --set noise.octaves", "KEY=VALUE");
  expect_refusal("measure silk --set particles.count=20000001", "from 0 to 20000000");
  expect_refusal("measure silk --time nan", "--time is \"nan\"");
  expect_refusal("measure silk --time -1", "--time is \"-1\"");
  expect_refusal("measure silk --time 1 --ticks 2", "excludes");
  expect_refusal("measure silk --every 0", "--every is 0");
  expect_refusal("measure silk smoke", "one word too many");
  expect_refusal("export partikles silk -o a.csv", "did you mean \"particles\"");
  expect_refusal("export particles silk -o a.png", "writes .csv");
  expect_refusal("export field silk -o a.fga --grid 300x300x300", "the limit is 256x256x256");
  expect_refusal("export field silk -o a.fga --axes blender", "godot, unity or unreal");
  expect_refusal("export field silk -o a.fga --every 2", "needs a place for the number");
  expect_refusal("export field smoke -o a.fga --tile", "Silk's noise");
  expect_refusal("list smoak", "did you mean \"smoke\"");
  EXPECT_THAT(names_in(folder_), ElementsAre());
}

TEST_F(Commands, TheWindowWithNoDisplayPointsToRender) {
  const Outcome outcome = whorl("silk", {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=offscreen"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("no display"), HasSubstr("whorl render")));
}

TEST_F(Commands, MeasureReportsTickZeroEveryNthAndTheLast) {
  const auto lines = lines_of(output_of("measure silk/classic --ticks 7 --every 3 --json"));
  ASSERT_THAT(lines,
              ElementsAre(StartsWith("{\"tick\":0,"), StartsWith("{\"tick\":3,\"time\":0.05,\"particles\":4000,"),
                          StartsWith("{\"tick\":6,"), StartsWith("{\"tick\":7,")));
  Player player(preset("silk/classic"));
  player.run_to(7);
  for (const char* key : {"divergence_rms", "divergence_relative", "clumping", "divergence_ratio"}) {
    EXPECT_EQ(json_number(lines[3], key), readout(player, key)) << key;
  }
  EXPECT_THAT(output_of("measure silk --ticks 0 --set particles.count=0 --json"), HasSubstr("\"clumping\":null"));
  EXPECT_THAT(output_of("measure silk --time 0"), HasSubstr("Clumping"));
}

TEST_F(Commands, ListGivesNamesAndParameters) {
  EXPECT_THAT(output_of("list --json"),
              AllOf(StartsWith("{\"modes\":[\"silk\",\"smoke\","), HasSubstr("\"silk/classic\"")));
  EXPECT_THAT(output_of("list silk --json"),
              AllOf(StartsWith("{\"parameters\":[{\"key\":"), HasSubstr("\"min\":1,\"max\":8"),
                    HasSubstr("\"choices\":[\"euler\",\"midpoint\",\"rk4\"]")));
}

TEST_F(Commands, TheParameterReferenceIsCurrent) {
  EXPECT_TRUE(output_of("list --markdown") == read_file(WHORL_SOURCE_DIR "/docs/parameters.md"))
      << "Run: whorl list --markdown > docs/parameters.md";
}

TEST_F(Commands, ExportedNumbersReadBackExactly) {
  folder_.write("drag.csv", "tick,x,y,down\n0,100,100,1\n4,500,300,1\n");
  folder_.write("points.csv", "Y;X\n200,5;300\n-7;1e3\n");
  const std::string source = " silk --set particles.count=5000 --seed 4 --pointer drag.csv --ticks 4 -o -";
  Player player(Segment{.scene = scene_with("silk", {{"particles.count", 5000.0}}, 4),
                        .pointer = {{.tick = 0, .position = {100, 100}, .down = true, .glides = true},
                                    {.tick = 4, .position = {500, 300}, .down = true}}});
  player.run_to(4);

  const auto particles = lines_of(output_of("export particles" + source));
  ASSERT_EQ(particles.size(), 5001);
  EXPECT_EQ(particles[0], "tick,id,x,y,z,vx,vy,vz,age,lifetime,size,alpha,angle");
  const ParticleRecord p = particles_of(player).back();
  EXPECT_THAT(cells_of(particles.back()), ElementsAre(4, 4999, p.position.x, p.position.y, 0, p.velocity.x,
                                                      p.velocity.y, 0, p.age, p.lifetime, p.size, p.alpha, p.angle));

  const auto samples = lines_of(output_of("export field --at points.csv" + source));
  ASSERT_THAT(samples, ElementsAre("tick,x,y,z,vx,vy,vz", testing::_, StartsWith("4,1000,-7,0,")));
  const glm::vec3 velocity = velocity_at(player, {300, 200.5f, 0});
  EXPECT_THAT(cells_of(samples[1]), ElementsAre(4, 300, 200.5f, 0, velocity.x, velocity.y, 0));
}

TEST_F(Commands, ExportVorticesListsEach) {
  Player player(preset("smoke/classic"));
  player.run_to(2);
  const std::vector<VortexRecord> vortices = player.mode().contents().vortices;
  const auto lines = lines_of(output_of("export vortices smoke/classic --ticks 2 -o -"));
  ASSERT_EQ(lines.size(), vortices.size() + 1);
  EXPECT_EQ(lines[0], "tick,id,x,y,z,vx,vy,vz,speed,scale,age,lifetime");
  const VortexRecord& v = vortices.at(1);
  EXPECT_THAT(cells_of(lines[2]), ElementsAre(2, v.id, v.position.x, v.position.y, 0, v.velocity.x, v.velocity.y, 0,
                                              v.speed, v.scale, v.age, v.lifetime));
}

TEST_F(Commands, AnExportedSceneRunsLikeItsOptions) {
  const std::string options = " silk --set noise.octaves=2 --set obstacles.0.centre=400,300 --seed 8";
  output_of("export scene -o a.toml" + options);
  EXPECT_EQ(output_of("measure a.toml --ticks 3 --json"), output_of("measure --ticks 3 --json" + options));
  EXPECT_EQ(output_of("export scene a.toml -o -"), folder_.read("a.toml"));
  output_of("export scene a.toml --ticks 3 -o take.toml");
  EXPECT_EQ(output_of("measure take.toml"), output_of("measure a.toml --ticks 3 --threads 1"));
}

TEST_F(LongCommands, WriteTheSameBytesUnderADecimalCommaLocale) {
  if (run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder_ / "de_DE"}).status != 0) {
    GTEST_SKIP() << "this system has no locale sources";
  }
  const std::vector<std::string> german = {"env", "LOCPATH=" + folder_.path().string(), "LC_ALL=de_DE"};
  std::vector<std::string> control = german;
  control.insert(control.end(), {"printf", "%.1f", "2"});
  ASSERT_EQ(run_program(control).out, "2,0");
  output_of("export scene silk --set noise.evolve=0.25 -o a.toml");
  for (const char* line :
       {"export scene a.toml -o -", "export particles a.toml --time 0.05 -o -", "measure a.toml --time 0.05"}) {
    EXPECT_TRUE(whorl(line, german).out == output_of(line)) << line;
  }
}

/// Smooth, and far from divergence-free, in a box that is no cube.
std::string clumping_fga() {
  VectorField field{.size = {24, 20, 16}, .min = {0, 0, 0}, .max = {3, 2, 1.5f}};
  for (int z = 0; z < 16; ++z) {
    for (int y = 0; y < 20; ++y) {
      for (int x = 0; x < 24; ++x) {
        const glm::vec3 p = field.position(x, y, z);
        field.vectors.emplace_back(std::sin(2 * p.x + p.y), std::cos(2 * p.y - p.z), std::sin(p.z + p.x));
      }
    }
  }
  return fga_text(field);
}

TEST_F(Commands, InspectGivesTheFiguresOfALinearField) {
  // v = (x, 0, 0) has a divergence of 1, and so has the norm of its gradient.
  std::string text = "3,3,3, -1,-2,-3, 1,2,3.1,";
  for (int i = 0; i < 27; ++i) text += std::to_string(i % 3 - 1) + ",0,0,";
  folder_.write("a.fga", text);
  const std::string json = output_of("inspect a.fga --json");
  EXPECT_THAT(json, StartsWith("{\"size\":[3,3,3],\"min\":[-1.0,-2.0,-3.0],\"max\":[1.0,2.0,3.1],\"speed_max\":1.0,"));
  EXPECT_NEAR(json_number(json, "divergence_relative"), 1, 1e-6);
  EXPECT_THAT(output_of("inspect a.fga"), HasSubstr("particles will clump"));
}

TEST_F(LongCommands, ConvertAFieldWithItsValuesAndItsDivergence) {
  folder_.write("a.fga", clumping_fga());
  EXPECT_THAT(whorl("export field a.fga -o b.vf").err, HasSubstr("a box of 3 by 2 by 1.5"));
  output_of("export field b.vf -o c.fga");
  EXPECT_TRUE(read_field(folder_ / "c.fga").vectors == read_field(folder_ / "a.fga").vectors);

  const auto divergence = [&](const std::string& name) {
    return json_number(output_of("inspect --json " + name), "divergence_relative");
  };
  for (const std::string engine : {"unreal", "unity", "godot"}) {
    output_of("export field a.fga -o turned.fga --axes " + engine);
    EXPECT_NEAR(divergence("turned.fga"), divergence("a.fga"), 1e-5) << engine;
  }
  for (const std::string name : {"repaired.fga", "repaired.vf"}) {
    output_of("export field a.fga --divergence-free -o " + name);
    EXPECT_LT(divergence(name), divergence("a.fga") / 20) << name;
  }
}

TEST_F(Commands, ResampleAFieldFileLinearly) {
  folder_.write("a.fga", "2,1,2, 0,0,0, 4,1,2, 0,0,0, 4,0,0, 0,0,8, 4,0,8");
  const auto rows = lines_of(output_of("export field a.fga --grid 5x1x3 -o -"));
  ASSERT_EQ(rows.size(), 16);
  EXPECT_EQ(rows[1 + 5 + 3], "0,3,0.5,1,3,0,4");
}

TEST_F(LongCommands, AnExportedFieldIsTheModesOwnVelocity) {
  for (const std::string mode : {"silk", "smoke", "swirl", "globe", "surface"}) {
    output_of("export field " + mode + " --ticks 2 --grid 7x6x5 -o a.fga");
    const VectorField field = read_field(folder_ / "a.fga");
    Player player(preset(mode));
    player.run_to(2);
    const int slices = player.mode().bounds().dimensions() == 2 ? 1 : 5;
    ASSERT_EQ(field.size, glm::ivec3(7, 6, slices)) << mode;
    EXPECT_EQ(field.at(4, 3, slices / 2), velocity_at(player, field.position(4, 3, slices / 2))) << mode;
  }
}

TEST_F(LongCommands, AFlowMapSequenceHasOneScale) {
  folder_.write("slows.toml",
                "mode = 'silk'\nsilk.speed = 100\nnoise.evolve = 0\ntake.changes = [[1, 'silk.speed', 25]]");
  const Outcome outcome = whorl("export field slows.toml --ticks 2 --every 2 --grid 16x9 -o f%02d.png");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("2 files on one scale"), HasSubstr("top speed")));
  const Image fast = read_png(folder_ / "f00.png"), slow = read_png(folder_ / "f01.png");
  ASSERT_NE(fast, slow);
  for (std::size_t i = 0; i < fast.rgba.size(); i += 4)
    EXPECT_NEAR(slow.rgba[i] - 127.5, (fast.rgba[i] - 127.5) / 4, 1);
}

TEST_F(LongCommands, ATiledFieldHasNoSeam) {
  // The step from the last column to the first, over the mean step between columns.
  const auto seam = [&](const std::string& options) {
    output_of("export field silk --ticks 0 --set noise.octaves=1 --grid 128x72 -o a.fga" + options);
    const VectorField field = read_field(folder_ / "a.fga");
    std::vector<double> steps(128);
    for (int y = 0; y < 72; ++y) {
      for (int x = 0; x < 128; ++x) steps[x] += glm::distance(field.at(x, y, 0), field.at((x + 1) % 128, y, 0));
    }
    return steps.back() / (std::accumulate(steps.begin(), steps.end() - 1, 0.0) / 127);
  };
  EXPECT_THAT(seam(" --tile"), AllOf(testing::Gt(0.1), testing::Lt(2)));
  EXPECT_GT(seam(""), 4);
}

TEST_F(LongCommands, AFieldFileIsASourceAndASceneSaysWhenItIsGone) {
  folder_.write("a.fga", clumping_fga());
  EXPECT_GT(json_number(output_of("measure a.fga --ticks 1 --json"), "divergence_relative"), 0.3);
  output_of("export scene a.fga -o a.toml");
  EXPECT_THAT(folder_.read("a.toml"), HasSubstr("file = \"a.fga\""));
  std::filesystem::remove(folder_ / "a.fga");
  expect_refusal("measure a.toml", "a.fga: there is no such file");
}

TEST_F(LongCommands, TakeAQuotedValueWithoutChangingTheResult) {
  EXPECT_EQ(output_of("measure silk/classic --ticks 2 --set silk.field=\"channels\""),
            output_of("measure silk/classic --ticks 2 --set silk.field=channels"));
}

TEST_F(LongCommands, RefuseASizeWhereNothingIsDrawn) {
  expect_refusal("measure silk --size 99x99", "--size");
  expect_refusal("export scene silk --size 99x99 -o -", "--size");
}

TEST_F(LongCommands, ASceneThatTilesIsExportedAsWithTheOption) {
  output_of("export field silk --ticks 0 --grid 8x4 --tile -o asked.fga");
  output_of("export field silk --ticks 0 --grid 8x4 --set noise.tile=true -o set.fga");
  EXPECT_EQ(folder_.read("set.fga"), folder_.read("asked.fga"));
}

TEST_F(LongCommands, NameAnEncodingThatIsNotUtf8) {
  folder_.write("a.toml", "mode = 'swirl' # \x80 5\n");
  folder_.write("a.csv", "\x80 5\ntick,x,y,down\n0,1,2,0\n");
  folder_.write("a.fga", "# \x80 5\n1,1,1, 0,0,0, 1,1,1, 1,2,3");
  EXPECT_THAT(whorl("inspect a.fga").err, HasSubstr("a.fga is not UTF-8"));
  for (const char* line :
       {"measure a.fga", "measure a.toml", "export scene a.toml -o -", "export particles swirl --pointer a.csv -o -",
        "export field swirl --at a.csv -o -", "render a.toml --size 8x8 -o a.png"}) {
    const Outcome outcome = whorl(line + std::string(" --ticks 0"));
    EXPECT_EQ(outcome.status, 0) << line;
    EXPECT_THAT(outcome.err, HasSubstr("is not UTF-8, and was read as WINDOWS-1252")) << line;
  }
}

}  // namespace
}  // namespace whorl
