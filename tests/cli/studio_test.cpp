// What `render` makes for films, print, games and plotters.
#include <fmt/format.h>

#include <regex>
#include <set>

#include "capture/polylines.h"
#include "formats/numbers.h"
#include "formats/png.h"
#include "modes/registry.h"
#include "support/errors.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using testing::HasSubstr;
using testing::Not;

using StudioOptions = WhorlProgram;

class LongStudioRender : public WhorlProgram {
 protected:
  Image picture(const std::string& line) {
    const Outcome outcome = whorl("render " + line + " -o a.png");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    said_ = outcome.err;
    return read_png(folder_ / "a.png");
  }
  static std::vector<Image> cells_of(const Image& sheet, int side) {
    std::vector<Image> cells;
    for (int y = 0; y < sheet.size.height; y += side) {
      for (int x = 0; x < sheet.size.width; x += side) cells.push_back(cropped(sheet, x, y, {side, side}));
    }
    return cells;
  }
  static int border_alpha(const Image& cell) {
    int most = 0;
    for (int i = 0, last = cell.size.width - 1; i <= last; ++i)
      most = std::max({most, cell.alpha(i, 0), cell.alpha(i, last), cell.alpha(0, i), cell.alpha(last, i)});
    return most;
  }
  std::vector<Polyline> paths_of(const std::string& line) {
    output_of("render " + line + " -o a.svg");
    std::vector<Polyline> paths;
    for (const std::string& row : lines_of(folder_.read("a.svg"))) {
      if (!row.starts_with("<path d=\"")) continue;
      std::istringstream steps(row.substr(9));
      paths.emplace_back();
      glm::vec2 point;
      glm::vec2 handle;
      char verb = 0;
      for (steps >> verb >> point.x >> point.y; steps;
           steps >> verb >> handle.x >> handle.y >> handle.x >> handle.y >> point.x >> point.y)
        paths.back().push_back(point);
    }
    return paths;
  }

  std::string said_;
};

TEST(FrameRate, IsReadAsPeopleWriteIt) {
  for (const char* text : {"29.97", "29,97", "30000/1001", "60000 / 2002"})
    EXPECT_EQ(read_fps("", text), Fps(30000, 1001)) << text;
  for (const char* text : {"23.976", "23.98"}) EXPECT_EQ(read_fps("", text), Fps(24000, 1001));
  EXPECT_EQ(read_fps("", "12.5"), Fps(25, 2));
  EXPECT_EQ(read_fps("", "24.0"), Fps(24));
  for (const char* text : {"0", "1/0", "-30/-1", "nan", "fast", "1001", "1e9/1e7", "2.5/2", ""})
    EXPECT_THAT(refusal([&] { read_fps("--fps", text); }), HasSubstr("--fps is")) << text;
}

TEST(Polylines, AreClipped) {
  EXPECT_EQ(clipped({{-5, 5}, {5, 5}, {15, 5}, {15, 7}, {5, 7}}, {0, 0}, {10, 10}),
            (std::vector<Polyline>{{{0, 5}, {5, 5}, {10, 5}}, {{10, 7}, {5, 7}}}));
}

TEST_F(StudioOptions, GiveKeyframesEachWithItsEasing) {
  EXPECT_THAT(output_of("export scene silk --set silk.speed@2=9 --set Silk.Speed@0.5=5 --ease linear "
                        "--set render.bloom@1=1 --ease step -o -"),
              HasSubstr("key = \"silk.speed\"\ntimes = [0.5, 2]\nvalues = [5, 9]\nease = \"linear\"\n\n[[keyframes]]\n"
                        "key = \"render.bloom\"\ntimes = [1]\nvalues = [1]\nease = \"step\""));
  EXPECT_THAT(output_of("export scene silk --ease step --set silk.speed@2=9 -o -"), HasSubstr("ease = \"step\""));
}

TEST_F(StudioOptions, AreRefusedWithTheCause) {
  expect_refusal("measure silk --set stage.width@1=900", "restarts");
  expect_refusal("measure silk --set silk.speed@soon=9", "seconds");
  expect_refusal("measure silk --ease step", "keyframes");
  expect_refusal("render silk --shutter 180 -o a.mp4", "from 0 to 1");
  expect_refusal("render silk --bits 12 -o a.png", "8 or 16");
  expect_refusal("render silk --fit -o a.png", "--sheet");
  expect_refusal("render smoke --ticks 1 -o a.svg", "no trail");
}

TEST_F(LongStudioRender, TelevisionRateIsExactInTheFilm) {
  output_of("render swirl --size 32x18 --fps 29.97 --time 10.01 -o a.mp4");
  EXPECT_EQ(run_program(
                {"ffprobe", "-v", "error", "-show_entries", "stream=r_frame_rate,nb_frames", "-of", "csv=p=0", "a.mp4"},
                folder_.path())
                .out,
            "30000/1001,300\n");
}

// The same moments can be had as the frames of a faster film.
TEST_F(LongStudioRender, BlurIsTheMeanLightOfTheMomentsThatTheShutterSees) {
  const std::string scene = "swirl --size 160x90 --set picture.trail=0 --set render.bloom=0";
  output_of("render " + scene + " --time 1.1 --fps 600 --frames 571:601 -o %d.png");
  const Image blurred = picture(scene + " --time 1 --fps 10 --shutter 0.5"), sharp = picture(scene + " --time 1");
  std::vector<glm::vec3> light(sharp.pixels(), glm::vec3(0));
  for (int frame = 571; frame <= 600; ++frame) {
    const Image moment = read_png(folder_ / fmt::format("{}.png", frame));
    for (std::size_t i = 0; i < light.size(); ++i) light[i] += Colour::from_srgb(moment.value(i)).linear() / 30.0f;
  }
  const auto worst = [&](const Image& image) {
    float most = 0;
    for (std::size_t i = 0; i < light.size(); ++i)
      most = std::max(most, 255 * std::abs(image.value(i).g - linear_to_srgb(light[i]).g));
    return most;
  };
  EXPECT_LE(worst(blurred), 1.5);
  EXPECT_GT(worst(sharp), 20);
  output_of("render " + scene + " --time 1.1 --fps 10 --shutter 0.5 --frames 10:11 -o f%d.png");
  EXPECT_LE(worst(read_png(folder_ / "f10.png")), 1.5);
}

TEST_F(LongStudioRender, PrintHasSixteenRealBitsAndItsResolution) {
  const Image plain = picture("smoke --time 1 --size 320x180");
  picture("smoke --time 1 --size 320x180 --bits 16 --dpi 300");
  const std::string file = folder_.read("a.png");
  // 11,811 pixels a metre.
  EXPECT_THAT(file, HasSubstr(std::string("pHYs\0\0\x2e\x23\0\0\x2e\x23\1", 13)));
  const PngData deep = decode_data_png(file, "a.png", 1 << 20);
  EXPECT_GT(std::set(deep.rgba.begin(), deep.rgba.end()).size(), 4000U);
  double difference = 0;
  for (std::size_t i = 0; i < deep.rgba.size(); ++i) difference += std::abs(deep.rgba[i] / 257.0 - plain.rgba[i]);
  EXPECT_LT(difference / static_cast<double>(deep.rgba.size()), 0.2);
}

TEST_F(LongStudioRender, SaysWhenASizeCropsTheStage) {
  picture("silk --ticks 1 --size 90x160");
  EXPECT_THAT(said_, HasSubstr("crops the stage to 32% of its width"));
  picture("silk --ticks 1 --size 160x90");
  EXPECT_THAT(said_, Not(HasSubstr("crops")));
}

TEST_F(LongStudioRender, EveryModeFillsAPortraitAndASquare) {
  for (const std::string& mode : mode_names()) {
    for (const char* size : {"90x160", "120x120"}) {
      const Image shot = picture(mode + " --time 2 --size " + size);
      int lit = 0;
      for (std::size_t i = 0; i < shot.pixels(); ++i) lit += Colour::from_srgb(shot.value(i)).luma() > 30 ? 1 : 0;
      EXPECT_GT(lit, static_cast<int>(shot.pixels() / 12)) << mode << size;
    }
  }
}

TEST_F(LongStudioRender, FitLeavesEveryBorderClearWhereItsLackIsWarnedOf) {
  const std::string line = "smoke --time 2 --loop --transparent --sheet 3x3 --size 64x64";
  picture(line);
  EXPECT_THAT(said_, HasSubstr("cut at the edge in 9 of 9"));
  for (const std::string& source : {line, std::string("surface --time 1 --transparent --sheet 2x2 --size 64x64")}) {
    for (const Image& cell : cells_of(picture(source + " --fit"), 64)) EXPECT_EQ(border_alpha(cell), 0);
    EXPECT_THAT(said_, Not(HasSubstr("cut at")));
  }
}

TEST_F(LongStudioRender, FlipbookPresetsAreCentredAndFillEveryCell) {
  for (const std::string name : {"puff", "burst", "flame"}) {
    for (const char* fit : {"", " --fit"}) {
      std::vector<Image> cells =
          cells_of(picture("smoke/" + name + " --time 2 --transparent --sheet 4x4 --size 64x64" + fit), 64);
      // The burst fades away in its last row.
      if (name == "burst") cells.resize(12);
      for (const Image& cell : cells) {
        glm::dvec3 sum(0);
        for (int y = 0; y < 64; ++y) {
          for (int x = 0; x < 64; ++x) sum += glm::dvec3(x + 0.5, y + 0.5, 1) * (cell.alpha(x, y) / 255.0);
        }
        EXPECT_GT(sum.z / (64 * 64), 0.1) << name << fit;
        EXPECT_LT(glm::distance(glm::dvec2(sum) / sum.z, glm::dvec2(32)), 10) << name << fit;
      }
      EXPECT_THAT(said_, Not(HasSubstr("cut at"))) << name;
    }
  }
}

TEST_F(LongStudioRender, BurstFadesToNothingInItsLastCell) {
  for (const std::string options : {"--sheet 4x4 --time 2", "--sheet 8x8"}) {
    std::vector<double> covers;
    for (const Image& cell : cells_of(picture("smoke/burst --transparent --fit --size 32x32 " + options), 32)) {
      covers.push_back(0);
      for (std::size_t i = 0; i < cell.pixels(); ++i) covers.back() += cell.value(i).a / (32 * 32);
    }
    EXPECT_EQ(covers.back(), 0) << options;
    EXPECT_GT(covers[covers.size() * 3 / 4], 0.03) << options;
    for (std::size_t i = 1; i < covers.size(); ++i) EXPECT_LT(covers[i - 1] - covers[i], 0.1) << options;
  }
}

TEST_F(LongStudioRender, ClearPixelsHaveTheEffectsColour) {
  const Image cell = picture("smoke/puff --set render.colours=#ff2000,#ff6000 --transparent --sheet 1x1 --size 64x64");
  ASSERT_EQ(cell.alpha(0, 0), 0);
  for (std::size_t i = 0; i < cell.pixels(); ++i) {
    if (cell.value(i).a > 0) continue;
    EXPECT_GT(cell.value(i).r, 0.3);
    EXPECT_GT(cell.value(i).r, 2 * cell.value(i).b);
  }
}

TEST_F(LongStudioRender, SvgHasWholeTrailsWithinThePageInAGroupForEachColour) {
  const std::vector<Polyline> paths =
      paths_of("silk --time 3 --size 400x400 --set particles.count=500 --set render.colours=#ff0000,#00ff00,#0000ff");
  // A third of them are on the page, and some lives ended in the last moments.
  EXPECT_GT(paths.size(), 100U);
  EXPECT_LT(paths.size(), 700U);
  float length = 0, points = 0;
  for (const Polyline& path : paths) {
    length += length_of(path);
    points += static_cast<float>(path.size());
    for (const glm::vec2 point : path)
      EXPECT_TRUE(std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) <= 400);
  }
  // A tick's stroke is about a pixel long.
  EXPECT_GT(length / points, 3);
  const std::string text = folder_.read("a.svg");
  const std::regex group("<g .*? stroke=\"(#\\w+)\"");
  std::vector<std::string> colours;
  for (const std::string& row : lines_of(text)) {
    if (std::smatch found; row.starts_with("<g ") && std::regex_search(row, found, group)) colours.push_back(found[1]);
  }
  EXPECT_THAT(colours, testing::UnorderedElementsAre("#ff0000", "#00ff00", "#0000ff"));
}

// By symmetry half of a planet's trails are on its far side, and a near camera sees less than half.
TEST_F(LongStudioRender, SvgLeavesOutWhatThePlanetHides) {
  const std::size_t seen = paths_of("surface --time 1 --set particles.count=1000").size();
  EXPECT_GT(seen, 200U);
  EXPECT_LT(seen, 520U);
}

}  // namespace
}  // namespace whorl
