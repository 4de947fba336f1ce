// What the commands do with the files that they read, and what they pass on.
#include <fmt/format.h>

#include "formats/files.h"
#include "formats/png.h"
#include "scene/overrides.h"
#include "scene/scene_file.h"
#include "support/property.h"
#include "whorl_program.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::Not;

class LongOwnFiles : public WhorlProgram {
 protected:
  LongOwnFiles() {
    Image red({4, 4});
    for (std::size_t i = 0; i < red.rgba.size(); i += 4) red.rgba[i] = red.rgba[i + 3] = 255;
    folder_.write("leaf.png", encode_png(red));
  }
};

TEST_F(LongOwnFiles, TravelInsideAPicture) {
  const std::string small = " --ticks 2 --size 64x36 -o ";
  output_of("export field silk --ticks 0 --grid 4x3 -o wind.vf");
  output_of("render swirl --set sprite.file=leaf.png" + small + "sprite.png");
  output_of("render wind.vf --set particles.count=500" + small + "field.png");
  output_of("render swirl" + small + "plain.png");
  EXPECT_NE(read_png(folder_ / "sprite.png").rgba, read_png(folder_ / "plain.png").rgba);
  fs::remove(folder_ / "leaf.png");
  fs::remove(folder_ / "wind.vf");
  for (const std::string name : {"sprite.png", "field.png"}) {
    const std::string before = folder_.read(name);
    const Outcome outcome = whorl(fmt::format("render {0}{1}{0}", name, small));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("differs")));
    EXPECT_TRUE(folder_.read(name) == before) << name;
  }
}

TEST_F(LongOwnFiles, AreNamedByTheirKeyWhenMissing) {
  folder_.write("a.toml", "mode = 'swirl'\nsprite.file = 'gone.png'");
  expect_refusal("measure a.toml", "beside the scene, or add --set sprite.file=FILE");
  EXPECT_EQ(whorl("measure a.toml --ticks 0 --set sprite.file=leaf.png").err, "");
}

TEST_F(LongOwnFiles, AreNeverReplacedByTheOutput) {
  folder_.write("track.csv", "tick,x,y\n0,1,2\n");
  folder_.write("live.toml", "mode = 'swirl'\ntake.changes = [[1, 'sprite.file', 'leaf.png']]");
  output_of("export field silk --ticks 0 --grid 4x3 -o wind.fga");
  output_of("render swirl --ticks 0 --size 8x8 -o shot.png");
  fs::create_symlink("leaf.png", folder_ / "link.png");
  fs::create_symlink("leaf.png", folder_ / "f01.png");
  fs::create_hard_link(folder_ / "track.csv", folder_ / "twin.csv");
  const auto all_bytes = [&] {
    std::string bytes;
    for (const std::string& name : names_in(folder_)) bytes += name + folder_.read(name);
    return bytes;
  };
  const std::string before = all_bytes();
  for (const std::string line : {
           "render swirl --set sprite.file=leaf.png -o ./leaf.png",
           "render swirl --set sprite.file=link.png -o leaf.png",
           "render swirl --set sprite.file=shot.png -o shot.png",
           "render live.toml -o link.png",
           "render live.toml -o f%02d.png",
           "export field live.toml -o leaf.png",
           "export field shot.png -o shot.png",
           "export field wind.fga --divergence-free -o wind.fga",
           "export field silk --set field.file=wind.fga -o wind.fga",
           "export field silk --at track.csv -o track.csv",
           "export particles swirl --pointer track.csv -o twin.csv",
           "export vortices smoke --pointer track.csv -o track.csv",
           "measure swirl --pointer track.csv -o track.csv",
           "measure live.toml -o live.toml",
       }) {
    expect_refusal(line + " --ticks 2", "this would replace");
  }
  EXPECT_TRUE(all_bytes() == before);
  output_of("export scene live.toml -o live.toml");
  folder_.write("swirl", "");
  output_of("measure swirl --ticks 0 -o swirl");
}

using LongModeNotes = WhorlProgram;

TEST_F(LongModeNotes, ArePassedOnOnceByEveryCommand) {
  folder_.write("points.csv", "x,y\n1,2\n");
  for (const std::string command : {"measure", "render -o a.png", "render -o f%d.png", "render --sheet 2x1 -o s.png",
                                    "export particles -o -", "export vortices -o -", "export scene -o -",
                                    "export field --grid 2x2 -o a.vf", "export field --at points.csv -o -"}) {
    const char* size = command.starts_with("render") ? " --size 16x9" : "";
    const Outcome outcome = whorl(command + " swirl/text --set text.words=日 --ticks 2" + size);
    EXPECT_EQ(outcome.status, 0) << command << outcome.err;
    EXPECT_THAT(lines_of(outcome.err), testing::Contains(HasSubstr("font")).Times(1)) << command;
  }
}

using CopiedCommand = WhorlProgram;

TEST_F(CopiedCommand, GivesTheSameTextThroughAShell) {
  const auto survives = [](const std::string& text) {
    const Scene scene = completed({.mode = "swirl", .settings = {{"swirl.layout", "text"s}, {"text.words", text}}});
    const std::string script = "whorl() { \"$0\" export scene \"$@\" -o -; }\n" + shortest_command(scene);
    return parse_take(run_program({"sh", "-c", script, WHORL_BINARY}).out, "copied").last().scene == scene;
  };
  for (const char* text : {"\"Hello\"", "\"\"", "\"yes\" or \"no\"", "\"\\\"a\\\"\"", "\"C:\\new\"", ""})
    EXPECT_TRUE(survives(text)) << text;
  expect_property("any words survive", [&] {
    const auto piece = rc::gen::element("\""s, "\""s, "'"s, "\\"s, "\n"s, "\r"s, " "s, "="s, "["s, "]"s, ","s, "#"s,
                                        "$x"s, "`"s, "*"s, "~"s, "-"s, "n"s, "é"s);
    std::string text;
    for (int pieces = *rc::gen::resize(100, rc::gen::inRange(0, 7)); pieces > 0; --pieces) text += *piece;
    RC_ASSERT(survives(*rc::gen::arbitrary<bool>() ? '"' + text + '"' : text));
  });
}

TEST(QuotedValue, ReadsAsItDidWhereThatWasPlain) {
  EXPECT_EQ(unquoted("\"C:\\new\""), "C:\\new");
  EXPECT_EQ(unquoted("\"yes\" or \"no\""), "\"yes\" or \"no\"");
  EXPECT_EQ(unquoted("\"a\" # \"b\""), "\"a\" # \"b\"");
}

}  // namespace
}  // namespace whorl
