#include "core/colour.h"

#include <gtest/gtest.h>

namespace whorl {
namespace {

std::string colours_read_in(const char* text) {
  const auto stops = parse_stops(text);
  return stops ? stops_text(*stops) : "refused";
}

TEST(ColourText, GivesTheSamePaletteHoweverItIsWritten) {
  for (const char* text : {
           "#102040,#ff5a1f,#ffd23f",
           "102040\r\nFF5A1F\r\nFFD23F\r\n",
           "['0x102040', \"#ff5a1f80\", ffd23f]",
           "16, 32, 64; 255, 90, 31; 255, 210, 63",
           "[(16, 32, 64), (255, 90, 31), (255, 210, 63)]",
           "#102040 255 090 031 rgb(255,210,63)",
           "RGB(16, 32, 64), rgba(255, 90, 31, 0.5) rgb(100% 82.4% 24.7% / 50%)",
           "0.063 0.125 0.25, 1 0.353 0.122, 1.0 0.824 0.247",
           (":root {\n  /* a: #000; */ --navy: #102040;\n  --weight: 400; --gap: 4px; --font: 'A', serif;\n"
            "  --orange: rgb(255 90 31) !important; --link: var(--navy);\n  --yellow: 255, 210, 63\n}"),
           "$navy: #102040ff; $orange: #ff5a1fff; $yellow: #ffd23fff; $navy: hsla(220, 60%, 16%, 1);",
           "color: #102040; display: block; background: #ff5a1f; color: #ffd23f",
           "https://coolors.co/palette/102040-ff5a1f-ffd23f",
           "colorhunt.co/palette/102040ff5a1fffd23f",
           "https://example.com/?colors=102040-ff5a1f-ffd23f&fonts=Inter-Inter",
           "GIMP Palette\nName: Bay 1 2 3\nColumns: 3\n#\n 16  32  64\tNavy 100\n255  90  31\t#bad\n255 210  63\n",
       }) {
    EXPECT_EQ(colours_read_in(text), "#102040,#ff5a1f,#ffd23f") << text;
  }
}

TEST(ColourText, NeverTakesNumbersForShortHex) {
  EXPECT_EQ(colours_read_in("255, 128, 100"), "#ff8064");
  EXPECT_EQ(Colour::parse("255 128 100"), Colour{0xff8064});
  EXPECT_EQ(colours_read_in("1,0,1"), "#ff00ff");
  EXPECT_EQ(colours_read_in("#255,#128,#100"), "#225555,#112288,#110000");
  EXPECT_EQ(colours_read_in("000,f80,333"), "#000000,#ff8800,#333333");
  for (const char* text : {"255, 128", "255, 128, 300", "255, 255, 255, 255", "(9,9,9,1), (9,9,9,1), (9,9,9,1)"})
    EXPECT_EQ(colours_read_in(text), "refused") << text;
}

// The values are those of CSS's named colours.
TEST(ColourText, TurnsHslIntoRgb) {
  EXPECT_EQ(colours_read_in("hsl(0, 100%, 50%) hsl(120deg 100% 25.1%) hsla(270, 50%, 40%, 0.2) hsl(-60 100 50)"
                            " hsl(0.5turn 100% 50%)"),
            "#ff0000,#008000,#663399,#ff00ff,#00ffff");
}

TEST(ColourText, RefusesWhatItWouldReadOnlyInPart) {
  for (const char* text :
       {"#123,teal", "rgb(1,2)", "rgb(1,2,3", "rgb(256,0,0)", "hsl(1rad,2%,3%)", "palette.gpl",
        "--a: #123; --b: #456; --c: tomato", "--a: #123; --b: oklch(0.7 0.1 200)", "https://example.com/palette/102040",
        "https://example.com/p/66b8aa102040ff5a1fffd23f", "GIMP Palette\n1 2 3\n4 5\n", "GIMP Palette\n"})
    EXPECT_EQ(colours_read_in(text), "refused") << text;
}

}  // namespace
}  // namespace whorl
