#include <fmt/format.h>

#include "formats/files.h"
#include "formats/png.h"
#include "scene/source.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LongRender : public WhorlProgram {
 protected:
  /// Puts a script called ffmpeg first on the PATH.
  std::vector<std::string> with_ffmpeg(const std::string& script) {
    std::filesystem::permissions(tools_.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    return {"env", "PATH=" + tools_.path().string() + ":" + std::getenv("PATH")};
  }

  /// A script that notes its process, and then becomes `command`.
  std::vector<std::string> with_watched_ffmpeg(const std::string& command) {
    return with_ffmpeg("echo $$ >> '" + (tools_ / "id").string() + "'\nPATH=${PATH#*:}\nexec " + command);
  }

  /// The real ffmpeg, as if built without the encoders that match `lacking`, and with `extra` in place of `real`.
  std::vector<std::string> with_ffmpeg_lacking(const std::string& lacking, const std::string& extra = "none",
                                               const std::string& real = "none") {
    return with_ffmpeg("for word; do shift; case $word in\n" + lacking +
                       ") echo \"Unknown encoder '$word'\" >&2; exit 1;;\n" + extra + ") word=" + real +
                       ";;\nesac; set -- \"$@\" \"$word\"; done\nPATH=${PATH#*:}\nexec ffmpeg \"$@\"");
  }

  void expect_failure_that_loses_nothing(const Outcome& outcome, const std::string& cause) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(folder_.read(earlier_), "earlier");
    EXPECT_THAT(names_in(folder_), ElementsAre(earlier_));
  }

  /// A command line that renders over an earlier file.
  std::string replacing(const std::string& name, const std::string& options) {
    folder_.write(earlier_ = name, "earlier");
    return "render silk --set particles.count=200 --size 96x54 -o " + name + " " + options;
  }

  TempFolder tools_;
  std::string earlier_;
};

TEST_F(LongRender, APictureReopensAsItself) {
  folder_.write("drag.csv", "tick,x,y,down\n0,100,100,1\n20,900,500,1\n");
  output_of("render silk --set particles.count=500 --seed 3 --pointer drag.csv --ticks 25 --size 96x54 -o -a.png");
  const Outcome again = whorl("render ./-a.png --size 96x54 -o b.png");
  EXPECT_EQ(again.err.find("differs"), std::string::npos);
  EXPECT_TRUE(folder_.read("-a.png") == folder_.read("b.png"));
  EXPECT_THAT(output_of("measure b.png --json"), HasSubstr("\"tick\":25,"));

  folder_.write("stripped.png", encode_png(read_png(folder_ / "b.png")));
  EXPECT_THAT(whorl("export scene stripped.png -o -").err, HasSubstr("opens as a shape"));
  folder_.write("cut.png", folder_.read("b.png").substr(0, 4000));
  expect_refusal("render cut.png -o c.png", "damaged");
}

TEST_F(LongRender, AReplayThatDiffersFailsAfterWritingAndNamesTheVersion) {
  folder_.write("a.toml",
                "format = 2\nmode = 'silk'\nparticles.count = 99\n[take]\nticks = 2\nhash = '0123456789abcdef'");
  for (const std::string line : {"render a.toml --size 16x16 -o a.png", "render a.toml --size 16x16 -o a.svg",
                                 "render a.toml --size 16x16 -o a.mp4", "measure a.toml -o a.txt",
                                 "export particles a.toml -o a.csv", "export field a.toml --grid 4x4 -o a.fga"}) {
    const Outcome outcome = whorl(line);
    EXPECT_EQ(outcome.status, 1) << line;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("The replay differs from the take.*Whorl 1.0.0 made")) << line;
    EXPECT_NE(folder_.read(line.substr(line.rfind(' ') + 1)), "") << line;
  }
  folder_.write("b.toml", "format = 2\nmode = 'silk'\ntake.dropped = true");
  EXPECT_THAT(whorl("measure b.toml --ticks 0").err, HasSubstr("holds just the settings"));
}

TEST_F(LongRender, AFrameReopensAsTheSamePicture) {
  const std::string small =
      " --set particles.count=300 --set particles.lifetime=0.4 --set render.trail=0.1 --size 64x36";
  // A periodic loop, a cross-faded one, and frames between two ticks.
  for (const std::string film : {"silk --loop --fps 10", "silk/fluid --loop --fps 10 --start 0.1", "silk --fps 25"}) {
    output_of(fmt::format("render {}{} --time 0.6 -o f%d.png", film, small));
    for (const std::string frame : {"f1.png", "f4.png"}) {
      output_of("render " + frame + " --size 64x36 -o again.png");
      EXPECT_TRUE(read_png(folder_ / "again.png") == read_png(folder_ / frame)) << film << " " << frame;
      EXPECT_EQ(output_of("export scene again.png -o -"), output_of("export scene " + frame + " -o -")) << film;
    }
  }
}

TEST_F(LongRender, TheLastWordOnAKeyWins) {
  const std::string keyframes = " --set silk.speed@0=20 --set Silk.Speed@2=600", plain = " --set silk.speed=100";
  EXPECT_EQ(output_of("export scene silk -o -" + keyframes + plain), output_of("export scene silk -o -" + plain));
  EXPECT_EQ(output_of("export scene silk -o -" + plain + keyframes), output_of("export scene silk -o -" + keyframes));
}

TEST_F(LongRender, AFilmHasTimeTimesRateFramesOnItsBackground) {
  output_of(
      "render silk --set particles.count=0 --set render.background=#c04020 --time 1.5 --fps 24 --size 64x36 -o a.mp4");
  const std::vector<Image> frames = decoded_film(folder_ / "a.mp4", {64, 36});
  ASSERT_EQ(frames.size(), 36);
  for (int channel = 0; channel < 3; ++channel)
    EXPECT_NEAR(frames[20].pixel(9, 9)[channel], (std::array{0xc0, 0x40, 0x20}[channel]), 3);
}

TEST_F(LongRender, WithoutFfmpegSaysHowToGetItAndStillWritesFrames) {
  const std::vector<std::string> bare = {"env", "PATH=" + tools_.path().string()};
  expect_failure_that_loses_nothing(whorl(replacing("a.mp4", ""), bare), "apt install ffmpeg");
  EXPECT_EQ(whorl("render silk --size 16x16 --frames 2:4 -o f%03d.png", bare).status, 0);
  EXPECT_THAT(names_in(folder_), ElementsAre("a.mp4", "f002.png", "f003.png"));
}

TEST_F(LongRender, PassesOnTheLastWordsOfFfmpeg) {
  const std::string line = replacing("a.webm", "--time 0.5");
  expect_failure_that_loses_nothing(whorl(line, with_ffmpeg("echo Unknown encoder >&2; exit 3")), "Unknown encoder");
  expect_failure_that_loses_nothing(whorl(line, with_ffmpeg("head -c 50000 >/dev/null; kill -9 $$")), "signal 9");
  expect_failure_that_loses_nothing(whorl(line, with_ffmpeg("cat >/dev/null; echo Error writing trailer >&2")),
                                    "trailer");
}

TEST_F(LongRender, UsesAnotherEncoderWhereFfmpegLacksTheBest) {
  const std::string line = "render silk --set particles.count=0 --set render.background=#c04020 --ticks 3 --size 64x36";
  // The third H.264 encoder stands in, so the second must be passed over.
  const Outcome mp4 =
      whorl(line + " -o a.mp4", with_ffmpeg_lacking("libx264|libopenh264", "h264_videotoolbox", "libx264"));
  EXPECT_THAT(mp4.err, HasSubstr("has no libx264, so h264_videotoolbox encoded the film"));
  EXPECT_THAT(whorl(line + " -o a.mov", with_ffmpeg_lacking("prores_ks")).err, HasSubstr("so prores_aw encoded"));
  for (const char* name : {"a.mp4", "a.mov"}) {
    const std::vector<Image> frames = decoded_film(folder_ / name, {64, 36});
    ASSERT_EQ(frames.size(), 3) << name;
    EXPECT_NEAR(frames[2].pixel(9, 9)[0], 0xc0, 3) << name;
  }
}

TEST_F(LongRender, AdvisesWhereFfmpegHasNoEncoderForTheFormat) {
  for (const auto& [name, codec] :
       {std::pair{"a.mp4", "H.264"}, {"a.webm", "VP9"}, {"a.mov", "ProRes"}, {"a.gif", "GIF"}}) {
    const Outcome outcome = whorl(replacing(name, "--ticks 6"), with_ffmpeg_lacking("lib*|h264_*|prores_*|gif"));
    expect_failure_that_loses_nothing(outcome, std::string("no working ") + codec + " encoder");
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("apt install ffmpeg"), HasSubstr("choose another format")));
    std::filesystem::remove(folder_ / name);
  }
}

TEST_F(LongRender, AGifThatFailsInItsSecondPassLosesNothing) {
  const Outcome outcome = whorl(replacing("a.gif", "--ticks 6"), with_ffmpeg_lacking("paletteuse*"));
  expect_failure_that_loses_nothing(outcome, "paletteuse");
}

TEST_F(LongRender, AShorterSequenceMovesTheOldFramesAside) {
  for (const char* other : {"f12.png", "g011.png", "f011.png.bak", "f-11.png"}) folder_.write(other, "");
  const std::string render = "render silk --set particles.count=9 --size 16x16 -o f%03d.png --ticks ";
  const auto moves_none = testing::AllOf(HasSubstr("Wrote"), testing::Not(HasSubstr("earlier-frames")));
  EXPECT_THAT(whorl(render + "10").err, moves_none);
  EXPECT_THAT(whorl(render + "10").err, moves_none);
  EXPECT_THAT(whorl(render + "10 --frames 2:4").err, moves_none);
  EXPECT_EQ(names_in(folder_).size(), 14);
  const std::string last = folder_.read("f009.png");
  EXPECT_THAT(whorl(render + "5").err, testing::ContainsRegex("5 earlier files.*earlier-frames"));
  EXPECT_THAT(names_in(folder_), testing::ElementsAre("earlier-frames", "f-11.png", "f000.png", "f001.png", "f002.png",
                                                      "f003.png", "f004.png", "f011.png.bak", "f12.png", "g011.png"));
  EXPECT_EQ(folder_.read("earlier-frames/f009.png"), last);
  EXPECT_THAT(whorl(render + "4 --frames 0:2").err, testing::ContainsRegex("An earlier file .*earlier-frames-2"));

  const std::string fields = "export field silk --set particles.count=9 --grid 3x3 --every 1 -o v1%d.vf --ticks ";
  EXPECT_THAT(whorl(fields + "10").err, moves_none);
  EXPECT_THAT(whorl(fields + "4").err, HasSubstr("6 earlier files"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "v15.vf"));
}

TEST_F(LongRender, APartIsNeverMixedWithAnotherFilmAndAUsersPictureIsNeverReplaced) {
  const std::string render = "render silk --set particles.count=9 --size 16x16 -o f%d.png --ticks 4";
  const std::string own = encode_png(Image({2, 2}));
  folder_.write("f1.png", own);
  output_of(render);
  EXPECT_EQ(folder_.read("earlier-frames/f1.png"), own);
  EXPECT_THAT(whorl(render + " --seed 5 --frames 0:2").err, HasSubstr("2 earlier files"));
  EXPECT_THAT(names_in(folder_), testing::ElementsAre("earlier-frames", "earlier-frames-2", "f0.png", "f1.png"));
  output_of(render + " --seed 5 --frames 2:4");
  EXPECT_THAT(names_in(folder_), testing::SizeIs(6));
}

TEST_F(LongRender, AKilledExportsDraftIsClearedByTheNextRunButALiveOneIsNot) {
  const auto drafts = [&] {
    return std::ranges::count_if(names_in(folder_), [](const std::string& name) { return name.starts_with('.'); });
  };
  RunningProgram endless(words_of("export particles swirl --time 100000 --every 600 -o a.csv"), folder_.path());
  ASSERT_TRUE(eventually([&] { return drafts() == 1; }));
  output_of("export scene swirl -o b.toml");
  EXPECT_EQ(drafts(), 1);
  endless.send(SIGKILL);
  endless.wait();
  EXPECT_EQ(drafts(), 1);
  output_of("export scene swirl -o c.toml");
  EXPECT_THAT(names_in(folder_), testing::ElementsAre("b.toml", "c.toml"));
}

TEST_F(LongRender, ADiskThatFillsLosesNothing) {
  const std::vector<std::string> four_blocks = {"sh", "-c", "ulimit -f 4; exec \"$@\"", "sh"};
  for (const char* name : {"a.png", "a.mp4", "a.mov", "a.gif"}) {
    expect_failure_that_loses_nothing(whorl(replacing(name, "--time 0.5"), four_blocks), "File too large");
    std::filesystem::remove(folder_ / name);
  }
  expect_failure_that_loses_nothing(whorl(replacing("a.mp4", "--time 0.5 --reverse"), four_blocks),
                                    "File too large\nA reversed film's frames wait on disk");
}

TEST_F(LongRender, OnlyAFilmCanBeReversed) {
  for (const std::string name : {"a.png", "a.svg"})
    expect_refusal("render silk --reverse -o " + name, "--reverse needs a film");
}

TEST_F(LongRender, ASavedRunSuppliesTheOptionsThatAreNotGiven) {
  const std::string scene = "mode = 'silk'\nparticles.count = 50\n";
  folder_.write("plain.toml", scene);
  folder_.write("run.toml", scene +
                                "[take]\nticks = 60\n[timeline]\nplayhead = 7\nin = 12\nout = 30\n"
                                "[capture]\nwidth = 48\nheight = 32\nfps = 10\nreverse = true\ntransparent = true\n");
  output_of("render run.toml -o saved.png");
  output_of("render plain.toml --ticks 7 --size 48x32 --transparent -o typed.png");
  EXPECT_EQ(read_png(folder_ / "saved.png").rgba, read_png(folder_ / "typed.png").rgba);
  EXPECT_THAT(whorl("render run.toml --size 24x16 -o saved-%d.png").err, HasSubstr("3 frames of 24x16 at 10 fps"));
  output_of("render plain.toml --start 0.2 --time 0.3 --fps 10 --size 24x16 --transparent -o typed-%d.png");
  EXPECT_EQ(read_png(folder_ / "saved-2.png").rgba, read_png(folder_ / "typed-0.png").rgba);
}

TEST_F(LongRender, EveryDefaultSizeFollowsTheStagesShape) {
  output_of(
      "export scene silk --set particles.count=50 --set stage.width=90 --set stage.height=160 --ticks 9 -o a.toml");
  output_of("render a.toml -o a.png");
  output_of("render a.png --dpi 254 -o a.svg");
  output_of("render a.png --sheet 2x1 -o sheet.png");
  EXPECT_EQ(read_png(folder_ / "a.png").size, (Size{90, 160}));
  EXPECT_THAT(folder_.read("a.svg"), HasSubstr(R"(width="9.00mm" height="16.00mm")"));
  EXPECT_EQ(read_png(folder_ / "sheet.png").size, (Size{2 * 144, 256}));
}

TEST_F(LongRender, CtrlCLosesNothingAndLeavesNoChildEvenIfFfmpegHangs) {
  for (const char* command : {"ffmpeg \"$@\"", "sleep 600"}) {
    tools_.write("id", "");
    RunningProgram render(words_of(replacing("a.mp4", "--time 3000"), with_watched_ffmpeg(command)), folder_.path());
    ASSERT_TRUE(eventually([&] { return tools_.read("id").ends_with('\n'); }));
    render.send(SIGINT);
    expect_failure_that_loses_nothing(render.wait(), "interrupted");
    for (const std::string& id : lines_of(tools_.read("id"))) EXPECT_NE(kill(std::stoi(id), 0), 0) << command;
  }
}

TEST_F(LongRender, AHangUpOrARequestToTerminateIsLikeCtrlC) {
  for (const int signal : {SIGHUP, SIGTERM}) {
    tools_.write("id", "");
    RunningProgram render(words_of(replacing("a.mp4", "--time 3000"), with_watched_ffmpeg("sleep 600")),
                          folder_.path());
    ASSERT_TRUE(eventually([&] { return tools_.read("id").ends_with('\n'); }));
    render.send(signal);
    expect_failure_that_loses_nothing(render.wait(), "interrupted");
  }
}

TEST_F(LongRender, MemoryDoesNotGrowWithAFilmsLength) {
  // Holding the longer film's frames would take 46 MB more.
  const auto peak = [&](const std::string& seconds) {
    const Outcome outcome = whorl(
        "render silk --set particles.count=20 --set particles.lifetime=0 --set render.bloom=0 "
        "--size 160x90 --fps 9 --loop --reverse -o a.mp4 --time " +
            seconds,
        with_ffmpeg("exec cat >/dev/null"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.peak_kibibytes;
  };
  output_of("render silk --ticks 1 --size 16x16 -o warms-the-shader-cache.png");
  const long short_film = peak("10");
  EXPECT_LT(peak("100"), short_film + 10'000);
}

}  // namespace
}  // namespace whorl
