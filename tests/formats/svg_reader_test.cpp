#include <fmt/format.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <numbers>

#include "formats/photo.h"
#include "support/errors.h"
#include "support/property.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using testing::HasSubstr;

/// A page of 100 by 10. Its two faint corners keep the picture from being cropped to the content.
std::string strip_with(const std::string& content) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 10">)"
         R"(<path d="M0 0h.01v.01zM100 10h-.01v-.01z"/>)" +
         content + "</svg>";
}

/// Along the middle of a strip, at x = 5, 15 and so on: a letter for red, green, blue, black or white, "." for clear,
/// and "?" for anything else.
std::string colours_along(const Image& strip) {
  const std::map<std::uint32_t, char> letters{
      {0xff0000, 'r'}, {0x00ff00, 'g'}, {0x0000ff, 'b'}, {0, 'k'}, {0xffffff, 'w'}};
  std::string shown;
  for (int i = 0; i < 10; ++i) {
    const int x = strip.size.width * (2 * i + 1) / 20, y = strip.size.height / 2;
    const auto letter = letters.find(strip.colour(x, y).rgb);
    shown += strip.alpha(x, y) == 0 ? '.' : strip.alpha(x, y) == 255 && letter != letters.end() ? letter->second : '?';
  }
  return shown;
}

Image strip_of(const std::string& content) { return decode_photo(strip_with(content), "f"); }
std::string shown(const std::string& content) { return colours_along(strip_of(content)); }
std::string refusal_of_svg(const std::string& file) {
  return refusal([&] { decode_photo(file, "logo.svg"); });
}

/// In the strip's units.
double inked_area(const std::string& content) {
  const Image strip = strip_of(content);
  double sum = 0;
  for (std::size_t at = 3; at < strip.rgba.size(); at += 4) sum += strip.rgba[at];
  return 1000 * sum / 255 / static_cast<double>(strip.pixels());
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(SvgReader, ShapesHaveTheAreasOfTheirFormulas) {
  constexpr double kPi = std::numbers::pi;
  const std::vector<std::pair<std::string, double>> shapes{
      {R"(<circle cx="50" cy="5" r="4"/>)", 16 * kPi},
      {R"svg(<ellipse rx="20" ry="2" transform="translate(50,5) rotate(5)"/>)svg", 40 * kPi},
      {R"(<rect x="10" y="1" width="50%" height="8" rx="2"/>)", 400 - (4 - kPi) * 4},
      {R"(<polygon points="0,0 90,0 90,10"/>)", 450},
      {R"(<path d="m50 5h4a4 4 0 11-4-4z"/>)", 12 * kPi},
      {R"(<path d="M10 5a1 1 0 008 0"/>)", 8 * kPi},
      {R"(<path d="M0 5Q15-3 30 5T60 5"/>)", 2 * 2.0 / 3 * 30 * 4},
      {R"(<path d="M0 5c0-4 20-4 20 0s20 4 20 0"/>)", 2 * 0.6 * 20 * 4},
      {R"(<path fill-rule="evenodd" d="M0 0h20v10H0zM5 2h10v5H5z"/>)", 150},
      {R"(<circle cx="50" cy="5" r="3" fill="none" stroke="red" stroke-width="2"/>)", 12 * kPi},
      {R"(<line x1="10" x2="30" y1="5" y2="5" stroke="red" stroke-width="3pt" stroke-linecap="round"/>)", 80 + 4 * kPi},
      {R"(<path d="M0 5h100" stroke="red" stroke-width="2" stroke-dasharray="3 7"/>)", 60},
      {R"svg(<rect x="1" y="1" width="9" height="3" fill="none" stroke="red" transform="scale(2)"/>)svg", 96}};
  for (const auto& [content, area] : shapes) EXPECT_NEAR(inked_area(content), area, 0.005 * area) << content;
}

TEST(SvgReader, IsSharpWhateverSizeItClaims) {
  for (const char* page : {R"(width="16" height="16" viewBox="0 0 100 100")", R"(width="210mm" height="297mm")",
                           R"(width="1e6" height="1e6")", R"(width="100%" height="1em" viewBox="-5,-5,20,20")", ""}) {
    const Image picture = decode_photo(fmt::format(R"(<svg {}><path d="M1 1h10l-.3 2H1z"/></svg>)", page), "f");
    ASSERT_EQ(picture.size.width, kSvgSide) << page;
    EXPECT_NEAR(picture.size.aspect(), 10.04 / 2.04, 0.02) << page;
    int partly_covered = 0;
    for (int x = 0; x < kSvgSide; ++x) partly_covered += picture.alpha(x, 200) % 255 != 0 ? 1 : 0;
    EXPECT_LE(partly_covered, 3) << page;
  }
}

TEST(SvgReader, DrawsAFileAsIllustratorSavesIt) {
  const std::string file = R"svg(<?xml version="1.0" encoding="utf-8"?>
<!-- Generator: a drawing program, SVG Export Plug-In . SVG Version: 6.00 Build 0)  -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [ <!ENTITY ns_ai "urn:drawing"> <!ENTITY st9 "fill:#FFF;"> ]>
<svg version="1.1" xmlns:i="&ns_ai;" xmlns="http://www.w3.org/2000/svg" x="0px" y="0px" viewBox="0 0 100 10"
     style="enable-background:new 0 0 100 10;" xml:space="preserve">
<style type="text/css"><![CDATA[
  /* the brand */ .st0,.st1{fill:#FF0000;} .st1{fill:#00FF00;} .st2{clip-path:url(#SVGID_2_);} .st3{display:none;}
  #last{fill:blue} g .deep{fill:#00f !important} rect{fill:black}
]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self">
  <rect class="st0" fill="blue" width="10" height="10"/><rect class="st1" x="10" width="10" height="10"/>
  <defs><rect id="SVGID_1_" x="30" width="10" height="10"/></defs>
  <clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
  <rect class="st2 st0" x="20" width="30" height="10"/>
  <g class="st3"><text>An old slogan</text><rect x="50" width="10" height="10"/></g>
  <rect style="&st9;" x="60" width="10" height="10"/><rect class="deep" style="fill:red" x="70" width="10" height="10"/>
  <rect id="last" class="st0" x="90" width="10" height="10"/>
</g></switch><i:pgf>AAAA</i:pgf></svg>)svg";
  std::string utf16 = "\xff\xfe";
  for (const char c : file.substr(file.find("<!--"))) utf16 += {c, '\0'};
  std::string windows = file;
  windows.replace(windows.find("utf-8"), 5, "windows-1252").replace(windows.find("brand"), 1, "\xe9");
  for (const std::string& bytes : {file, "\xef\xbb\xbf" + file, "\r\n" + file, utf16, windows})
    EXPECT_EQ(colours_along(decode_photo(bytes, "f")), "rg.r..wb.b");
}

TEST(SvgReader, DrawsAFileAsInkscapeSavesIt) {
  const std::string file = R"svg(<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="100mm" height="10mm" viewBox="0 0 100 10" xmlns="http://www.w3.org/2000/svg">
<sodipodi:namedview pagecolor="#ffffff"/><metadata><rdf:RDF><dc:title>A logo</dc:title></rdf:RDF></metadata>
<defs><linearGradient id="stops"><stop style="stop-color:#ff0000" offset="0.5"/><stop style="stop-color:#0000ff" offset="0.5"/>
</linearGradient><linearGradient xlink:href="#stops" id="placed" x1="0" x2="10" gradientUnits="userSpaceOnUse"
  gradientTransform="matrix(2,0,0,1,0,0)"/></defs>
<g inkscape:groupmode="layer" transform="translate(0,-287)">
  <rect id="first" style="fill:url(#placed);fill-opacity:1;stroke:none;marker:none" y="287" width="20" height="10"/>
  <use xlink:href="#first" transform="matrix(-1,0,0,1,100,0)" width="100%" height="100%"/>
  <rect style="fill:#00ff00;stroke:#000000;stroke-width:12;paint-order:stroke fill markers" x="40" y="287" width="20" height="10"/>
  <text xml:space="preserve"><tspan sodipodi:role="line"> </tspan></text>
</g></svg>)svg";
  EXPECT_EQ(colours_along(decode_photo(file, "f")), "rb.kggk.br");
}

TEST(SvgReader, DrawsAFileAsFigmaSavesIt) {
  const std::string file =
      R"svg(<svg width="100" height="10" viewBox="0 0 100 10" fill="none" xmlns="http://www.w3.org/2000/svg">
<g clip-path="url(#clip0_1_2)">
<mask id="mask0" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0" width="30" height="10">
<path d="M0 0H10V10H0ZM20 0H40V10H20Z" fill="black"/></mask>
<g mask="url(#mask0)"><rect width="40" height="10" fill="#F00" style="fill:#F00;fill:color(display-p3 0.9 0.2 0.1);"/></g>
<mask id="mask1" fill="white"><path d="M40 0H70V10H40Z"/><path d="M50 0H60V10H50Z" fill="black"/></mask>
<path d="M0 0H100V10H0Z" fill="lime" mask="url(#mask1)"/><rect x="70" width="10" height="10"/>
<rect x="80" width="20" height="10" fill="white"/></g><path d="M99 0h1v1z" fill="black"/>
<defs><clipPath id="clip0_1_2"><rect width="90" height="10"/></clipPath></defs></svg>)svg";
  EXPECT_EQ(colours_along(decode_photo(file, "f")), "r.r.g.g.w.");
}

TEST(SvgReader, UseAndSymbolsInheritFromWhereTheyAreUsed) {
  EXPECT_EQ(
      shown(R"(<symbol id="s" viewBox="0 0 1 1"><rect x="-5" width="10" height="1" fill="currentColor"/></symbol>)"
            R"(<use href="#s" x="10" width="10" height="10" color="red"/><use href="#gone"/>)"
            R"svg(<g style="color:rgb(0, 0, 100%)"><use xlink:href="#s" x="30" width="30" height="10"/></g>)svg"),
      ".r.bbb....");
}

TEST(SvgReader, GradientsAndOpacitiesFollowTheirFormulas) {
  const std::string stops = R"(<stop stop-color="#000"/><stop offset="100%" stop-color="#fff"/>)";
  const auto level_at = [](const Image& strip, double x) { return strip.pixel(static_cast<int>(20.48 * x), 102)[0]; };
  const auto filled = [&](const std::string& kind, const std::string& more) {
    return strip_of(fmt::format(
        R"svg(<{0} id="g" {1}>{2}</{0}><rect x="20" width="80" height="10" fill="url(#g)"/>)svg", kind, more, stops));
  };
  EXPECT_NEAR(level_at(filled("linearGradient", ""), 40), 255 / 4.0, 1.5);
  EXPECT_NEAR(level_at(filled("linearGradient", R"(x2=".5" spreadMethod="reflect")"), 70), 255 * 3 / 4.0, 1.5);
  EXPECT_NEAR(level_at(filled("radialGradient", ""), 80), 255 / 2.0, 1.5);
  EXPECT_NEAR(level_at(filled("radialGradient", R"(fx=".25")"), 60), 255 / 3.0, 1.5);
  // A group is made whole before it is made half clear.
  const Image group =
      strip_of(R"(<g opacity=".5"><rect width="60" height="10"/><rect width="60" height="10" fill="red"/></g>)"
               R"(<rect x="80" width="20" height="10" fill="#0000ff80" fill-opacity=".5"/>)");
  EXPECT_EQ(std::pair(group.colour(500, 100), group.alpha(500, 100)), std::pair(Colour{0xff0000}, 128));
  EXPECT_EQ(std::pair(group.colour(1900, 100), group.alpha(1900, 100)), std::pair(Colour{0x0000ff}, 64));
}

TEST(SvgReader, WhatItCannotDrawIsRefusedWithTheRemedy) {
  EXPECT_THAT(refusal_of_svg(strip_with("\n<text><tspan>Acme</tspan></text>")),
              testing::ContainsRegex("logo.svg: line 2: it has live text, \"Acme\".*convert the text to outlines"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"svg(<rect width="5" height="5" filter="url(#f)"/>)svg", "a filter"},
      {R"svg(<pattern id="p"/><rect width="5" height="5" fill="url(#p)"/>)svg", "a pattern"},
      {R"(<image href="data:image/png;base64,AAAA"/>)", "a bitmap"},
      {R"svg(<path d="M0 0 5 5" stroke="red" marker-end="url(#m)"/>)svg", "a marker"},
      {R"(<rect width="5" height="5" style="mix-blend-mode:multiply"/>)", "a blend mode"},
      {R"svg(<rect width="5" height="5" fill="var(--brand)"/>)svg", "the colour \"var(--brand)\""},
      {R"(<rect width="5" height="5" fill="bleu"/>)", "the colour \"bleu\""},
      {R"svg(<rect width="5" height="5" style="transform:rotate(5deg)"/>)svg", "the transform"},
      {R"svg(<path d="M1 1h5v5" stroke="red" transform="scale(4 1)"/>)svg", "convert its strokes to outlines"},
      {"<style>path:first-child{fill:red}</style>", "the style selector"}};
  for (const auto& [content, cause] : cases)
    EXPECT_THAT(refusal_of_svg(strip_with(content)), testing::AllOf(HasSubstr(cause), HasSubstr("export it as a PNG")));
  EXPECT_THAT(refusal_of_svg(strip_with("\n\n<g>")), HasSubstr("line 3: the SVG is damaged"));
  EXPECT_THAT(refusal_of_svg(R"(<svg viewBox="0 0 9 9"><rect x="20" width="5" height="5"/></svg>)"),
              HasSubstr("nothing"));
  EXPECT_THAT(refusal_of_svg("<!DOCTYPE html><html><svg/></html>"), HasSubstr("a web page"));
}

TEST(SvgReader, NeverReadsAnotherFile) {
  const TempFolder folder;
  const std::string other = folder.write("other.svg", strip_with(R"(<rect id="r" width="100" height="10"/>)")).string();
  for (const std::string& file :
       {strip_with("<use href=\"" + other + "#r\"/>"), strip_with("<image href=\"" + other + "\"/>"),
        strip_with("<style>@import url(" + other + ");</style>"),
        strip_with("<rect width=\"5\" height=\"5\" fill=\"url(" + other + "#r)\"/>"),
        "<?xml-stylesheet href=\"" + other + "\"?>" + strip_with(""),
        "<!DOCTYPE svg [<!ENTITY e SYSTEM \"" + other + "\">]>" + strip_with("&e;")})
    EXPECT_THAT(refusal_of_svg(file), HasSubstr("refers to another file")) << file;
  const std::string entities = folder.write("other.dtd", "<!ENTITY e '<rect width=\"100\" height=\"10\"/>'>").string();
  EXPECT_EQ(colours_along(decode_photo("<!DOCTYPE svg SYSTEM \"" + entities + "\">" + strip_with("&e;"), "f")),
            "..........");
}

TEST(SvgReader, DeepAndEndlessNestingIsRefused) {
  EXPECT_THAT(refusal_of_svg(strip_with(repeated("<g>", 100'000))), HasSubstr("nest more than 100 deep"));
  EXPECT_THAT(refusal_of_svg(strip_with(R"(<g id="a"><use href="#a"/></g>)")), HasSubstr("a part of itself"));
  EXPECT_THAT(refusal_of_svg(strip_with(R"svg(<mask id="m"><rect width="5" height="5" mask="url(#m)"/></mask>)svg"
                                        R"svg(<rect width="5" height="5" mask="url(#m)"/>)svg")),
              HasSubstr("a part of itself"));
  EXPECT_EQ(shown(R"svg(<linearGradient id="g" href="#g"/><rect width="100" height="10" fill="url(#g)"/>)svg"),
            "..........");
}

TEST(SvgReader, HugeOnesAreRefused) {
  EXPECT_THAT(refusal_of_svg(strip_with(std::string(kMaxSvgBytes, ' '))), HasSubstr("the limit for an SVG is 32 MiB"));
  std::string entities = "<!ENTITY e0 \"ha\">", doubling = R"(<rect id="u0" width="1" height="1"/>)";
  for (int i = 1; i < 30; ++i) {
    entities += fmt::format("<!ENTITY e{} \"{}\">", i, repeated(fmt::format("&e{};", i - 1), 10));
    doubling += fmt::format(R"(<g id="u{0}"><use href="#u{1}"/><use href="#u{1}"/></g>)", i, i - 1);
  }
  EXPECT_THAT(refusal_of_svg("<!DOCTYPE svg [" + entities + "]>" + strip_with("&e29;")), HasSubstr("other entities"));
  for (const std::string& file :
       {"<!DOCTYPE svg [<!ENTITY e \"" + std::string(100'000, 'a') + "\">]>" +
            strip_with("<g id=\"" + repeated("&e;", 100'000) + "\"/>"),
        strip_with(doubling), strip_with(repeated("<g/>", 100'001)),
        strip_with(repeated(R"(<rect width="100" height="10"/>)", 2000)),
        strip_with("<path d=\"M0 0" + repeated("h1", 400'000) + "\"/>"),
        strip_with("<path d=\"M0 0" + repeated("l.01 10 .01-10", 4000) + "\"/>"),
        strip_with("<style>" + repeated("g{fill:red}", 10'000) + "</style>" + repeated("<g/>", 10'000)),
        strip_with(R"(<path d="M0 5h100" stroke="red" stroke-dasharray="1e-9"/>)")})
    EXPECT_THAT(refusal_of_svg(file), HasSubstr("too much detail")) << file.substr(130, 80);
}

TEST(SvgReader, AbsurdNumbersAreDrawnOrRefused) {
  for (const char* number : {"1e999", "nan", "-1e12", "1e12", "1e-300", "0", "-3"}) {
    for (
        const char* form :
        {R"(<path d="M0 0L{0} 5 5 {0}z"/>)", R"(<path d="M1 1A{0} 3 {0} 1 0 5 5"/>)", R"(<circle r="{0}"/>)",
         R"(<path d="M1 1 5 5 9 1" stroke="red" stroke-width="{0}" stroke-linejoin="round" stroke-miterlimit="{0}"/>)",
         R"(<path d="M1 1 5 5" stroke="red" stroke-dasharray="{0} 1" stroke-dashoffset="{0}" opacity="{0}"/>)",
         R"svg(<rect width="5" height="5" stroke="red" transform="scale({0}) scale({0}) skewX(90)"/>)svg",
         R"(<svg viewBox="0 0 {0} {0}" width="{0}"><rect width="5" height="5"/></svg>)",
         R"svg(<radialGradient id="g" r="{0}" fx="{0}" spreadMethod="repeat"><stop/><stop offset="{0}"/></radialGradient><rect width="5" height="5" fill="url(#g)"/>)svg"}) {
      const std::string content = fmt::format(fmt::runtime(form), number);
      Image picture;
      const std::string message = refusal([&] { picture = strip_of(content); });
      EXPECT_TRUE(picture.size.width == kSvgSide || message.starts_with("f: ")) << content;
    }
  }
  EXPECT_THAT(refusal_of_svg(strip_with(R"(<circle r="1e999"/>)")), HasSubstr("a number of a usual size"));
  EXPECT_THAT(refusal_of_svg(strip_with(R"(<circle r="1e9"/>)")), HasSubstr("far beyond its page"));
}

TEST(SvgReader, DamagedOneIsReadOrRefused) {
  const std::string whole = strip_with(
      R"svg(<style>.a{fill:url(#g)}/**/@media print{}</style><linearGradient id="g"><stop stop-color="#f008"/></linearGradient>)svg"
      R"svg(<clipPath id="c"><use href="#p" transform="rotate(1 2 3)"/></clipPath>)svg"
      R"svg(<path id="p" class="a" clip-path="url('#c')" stroke="rgb(1,2,3)" d="m1 1a2 2 0 012 2q1 1 2 0z"/>)svg");
  expect_property("one wrong character", [&](std::uint16_t place, std::uint8_t wrong) {
    constexpr std::string_view kLikely = " #.,;:(){}-09ez'/*!";
    std::string file = whole;
    file[place % file.size()] = kLikely[wrong % kLikely.size()];
    Image picture;
    const std::string message = refusal([&] { picture = decode_photo(file, "f"); });
    RC_ASSERT(!picture.rgba.empty() || message.starts_with("f: "));
  });
}

}  // namespace
}  // namespace whorl
