// A user's pictures, colours and presets on the command line.
#include "formats/png.h"
#include "support/own_pictures.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class OwnMaterial : public WhorlProgram {
 protected:
  OwnMaterial() { folder_.write("logo.png", encode_png(three_squares())); }

  Outcome at_home(const std::string& line) { return whorl(line, {"env", "XDG_CONFIG_HOME=" + home_.path().string()}); }

  TempFolder home_;
};

TEST_F(OwnMaterial, PictureIsASource) {
  folder_.write("PHOTO.JPG", jpeg_of(colour_ramps({64, 48})));
  for (const std::string name : {"logo.png", "PHOTO.JPG"}) {
    const Outcome outcome = whorl("export scene " + name + " -o -");
    EXPECT_THAT(outcome.err, HasSubstr(name + " opens as a shape that dissolves"));
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("role = \"source\""), HasSubstr("file = \"" + name)));
  }
  expect_refusal("export scene logo.png -o logo.png", "would replace");
  folder_.write("clear.png", encode_png(Image({8, 8})));
  expect_refusal("measure clear.png", "nothing in this picture");
}

TEST_F(OwnMaterial, DarkLogoGetsPaperAndABlackOneThePalette) {
  Image logo = three_squares();
  for (std::size_t at = 0; at < logo.rgba.size(); ++at) logo.rgba[at] /= at % 4 == 3 ? 1 : 3;
  folder_.write("dark.png", encode_png(logo));
  EXPECT_THAT(output_of("export scene dark.png -o -"),
              testing::AllOf(HasSubstr("palette = \"ink\""), HasSubstr("own_colours = true")));
  for (std::size_t at = 0; at < logo.rgba.size(); ++at) logo.rgba[at] *= at % 4 == 3 ? 1 : 0;
  folder_.write("black.png", encode_png(logo));
  EXPECT_THAT(output_of("export scene black.png -o -"), HasSubstr("own_colours = false"));
}

TEST_F(OwnMaterial, LogoShowsByEveryRouteAsADroppedOneDoes) {
  const auto logo_in = [&](const std::string& name, const std::string& colour) {
    folder_.write(name, "<svg viewBox='0 0 9 9'><circle cx='4' cy='4' r='3' fill='" + colour + "'/></svg>");
  };
  logo_in("black.svg", "black");
  logo_in("navy.svg", "navy");
  logo_in("cream.svg", "#ffeebb");
  const auto scene_of = [&](const std::string& line) { return output_of("export scene " + line + " -o -"); };
  const auto by_hand = [&](const std::string& name, const std::string& file, const std::string& head = "") {
    folder_.write(name, head + "mode = 'silk'\n[[shapes]]\nkind = 'picture'\nfile = '" + file + "'\n");
    return name;
  };
  const auto in_palette = HasSubstr("own_colours = false"), on_paper = HasSubstr("background = \"#f7f4ee\"");
  const std::string set = " --set shapes.0.file=";
  for (const std::string& line :
       {"black.svg"s, "silk/logo" + set + "black.svg", "dye" + set + "black.svg", by_hand("a.toml", "black.svg")})
    EXPECT_THAT(scene_of(line), testing::AllOf(in_palette, HasSubstr("kind = \"picture\""))) << line;
  for (const std::string& line :
       {"navy.svg"s, "smoke/logo" + set + "navy.svg", "black.svg" + set + "navy.svg", by_hand("b.toml", "navy.svg")})
    EXPECT_THAT(scene_of(line), testing::AllOf(on_paper, testing::Not(in_palette))) << line;
  // What the user gives wins, and so does what an older file meant.
  for (const std::string& line :
       {"navy.svg" + set + "cream.svg", "silk/logo --set shapes.0.own_colours=true" + set + "black.svg",
        "silk/logo --set render.background=#202020" + set + "navy.svg", by_hand("c.toml", "black.svg", "format = 2\n"),
        by_hand("d.toml", "navy.svg", "format = 2\n")})
    EXPECT_THAT(scene_of(line), testing::Not(testing::AnyOf(in_palette, on_paper))) << line;
}

TEST_F(OwnMaterial, FaceThatTheFontLacksIsNamedWithThoseItHas) {
  const Outcome outcome =
      whorl("measure silk/logo --ticks 1 --set shapes.0.face=Blod --set shapes.0.font="s + kVariableFont);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("\"Blod\".*Regular stands in.*Bold"));
}

TEST_F(OwnMaterial, ColoursAreTypedOrTakenFromAPicture) {
  const std::string wanted = "colours = \"#2f5bdf,#ff5a1f,#ffd23f\"";
  EXPECT_THAT(output_of("export scene globe --colours-from logo.png -o -"), HasSubstr(wanted));
  EXPECT_THAT(output_of("export scene silk --set render.colours=2F5BDF;#ff5a1f;FFD23F -o -"), HasSubstr(wanted));
  folder_.write("list.toml", "mode = 'dye'\nrender.colours = ['#2f5bdf', '#ff5a1f', '#ffd23f']\n");
  EXPECT_THAT(output_of("export scene list.toml -o -"), HasSubstr(wanted));
  for (const std::string wrong : {"#123456", "#123,teal", "111,222,333,444,555,666,777,888,999"})
    expect_refusal("measure silk --set render.colours=" + wrong, "two to eight colours");
  expect_refusal("measure silk --colours-from gone.jpg", "gone.jpg");
}

class LongOwnMaterial : public OwnMaterial {};

TEST_F(LongOwnMaterial, SvgServesWhereverAPngDoesAndIsSavedAsPixels) {
  folder_.write("logo.svg",
                "<svg viewBox='0 0 20 10'><!-- secret --><circle cx='5' cy='5' r='4' fill='#00b3a4'/>"
                "<path d='M11 9 15 1 19 9z' fill='#ff5a1f'/></svg>");
  EXPECT_THAT(output_of("export scene silk --colours-from logo.svg -o -"), HasSubstr("colours = \"#00b3a4,#ff5a1f\""));
  output_of("render logo.svg --ticks 2 --size 64x36 -o shot.png");
  output_of("render swirl --set sprite.file=logo.svg --ticks 1 --size 64x36 -o sprites.png");
  const std::string measured = output_of("measure logo.svg --ticks 2 --json");
  expect_refusal("render logo.svg --ticks 1 -o logo.svg", "would replace");
  std::filesystem::remove(folder_ / "logo.svg");
  for (const std::string name : {"shot.png", "sprites.png"}) {
    EXPECT_THAT(png_take(folder_.read(name), name).value(),
                testing::AllOf(HasSubstr("name = \"logo.png\""), testing::Not(HasSubstr("736563726574"))));
  }
  EXPECT_EQ(output_of("measure shot.png --json"), measured);
}

TEST_F(LongOwnMaterial, PresetOutlivesItsPictureAndIsRenamedAndRemoved) {
  const std::string measured = output_of("measure silk/logo --set shapes.0.file=logo.png --ticks 200 --json");
  EXPECT_THAT(at_home("preset save silk/logo Brand --set shapes.0.file=logo.png --ticks 1").err,
              HasSubstr("Saved silk/brand."));
  std::filesystem::remove(folder_ / "logo.png");
  EXPECT_EQ(read_png(home_ / "whorl/presets/silk/brand.png").size, (Size{160, 90}));
  EXPECT_EQ(at_home("preset rename silk/brand 渦").status, 0);
  EXPECT_THAT(at_home("list").out, HasSubstr("Your presets:\n  silk/渦\n"));
  EXPECT_EQ(at_home("measure silk/渦 --ticks 200 --json").out, measured);
  EXPECT_THAT(at_home("preset rename silk/渦 classic").err, HasSubstr("built-in"));
  EXPECT_THAT(at_home("preset rename silk/渦 ../up").err, HasSubstr("none of"));
  EXPECT_THAT(at_home("preset remove silk/classic").err, HasSubstr("built in"));
  EXPECT_EQ(at_home("preset remove silk/渦").status, 0);
  EXPECT_TRUE(std::filesystem::is_empty(home_ / "whorl/presets/silk"));
}

TEST_F(OwnMaterial, BuiltInPresetWins) {
  std::filesystem::create_directories(home_ / "whorl/presets/silk");
  home_.write("whorl/presets/silk/classic.toml", "mode = 'silk'\nseed = 77\n");
  EXPECT_EQ(at_home("export scene silk/classic -o -").out, output_of("export scene silk/classic -o -"));
}

TEST_F(OwnMaterial, ColoursAreReadAsPeopleCopyThem) {
  const std::string wanted = "colours = \"#102040,#ff8064\"";
  folder_.write("a.gpl", "GIMP Palette\r\nName: Two\r\n16 32 64 Navy\r\n255 128 100\r\n");
  folder_.write("a.css", ":root { --navy: #102040; --pink: rgb(255 128 100) }");
  folder_.write("a.toml", "mode = 'dye'\nrender.colours = [[16, 32, 64], 'rgb(255, 128, 100)']\n");
  for (const std::string options :
       {"silk --colours-from a.gpl", "silk --set render.colours=a.gpl", "silk --colours-from a.css", "a.toml",
        "silk --set render.colours=https://coolors.co/102040-ff8064"})
    EXPECT_THAT(output_of("export scene " + options + " -o -"), HasSubstr(wanted)) << options;
  folder_.write("b.toml", "mode = 'dye'\nrender.background = [255, 128, 100]\n");
  EXPECT_THAT(output_of("export scene b.toml -o -"), HasSubstr("background = \"#ff8064\""));
  expect_refusal("measure silk --set render.colours=255,128,100", "this is one colour, #ff8064");
  expect_refusal("measure silk --set render.colours=gone.gpl", "--colours-from");

  std::string greys;
  for (const char digit : std::string("0123456789abcde")) greys += std::string(6, digit) + "\n";
  folder_.write("greys.hex", greys);
  EXPECT_THAT(output_of("export scene silk --colours-from greys.hex -o -"),
              HasSubstr("#000000,#222222,#444444,#666666,#888888,#aaaaaa,#cccccc,#eeeeee"));
}

}  // namespace
}  // namespace whorl
