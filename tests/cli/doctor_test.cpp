// `whorl doctor`, and --renderer.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formats/png.h"
#include "modes/registry.h"
#include "support/picture_measures.h"
#include "whorl_program.h"

namespace whorl {
namespace {

using testing::HasSubstr;

class LongDoctorCommand : public WhorlProgram {};

TEST_F(LongDoctorCommand, ChecksEveryModeAndNamesNoPath) {
  const Outcome outcome = whorl("doctor --json");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(report.at("ok"), true);
  EXPECT_THAT(report.at("renderer").get<std::string>(), HasSubstr("llvmpipe"));
  EXPECT_THAT(output_of("--version"), HasSubstr(report.at("version").get<std::string>()));
  std::vector<std::string> names, expected = {"system", "sound devices", "ffmpeg", "OpenGL", "formats", "shaders"};
  for (const std::string& mode : mode_names()) expected.insert(expected.end(), {mode + " picture", mode + " replay"});
  for (const auto& check : report.at("checks")) {
    names.push_back(check.at("name"));
    EXPECT_EQ(check.at("ok"), true) << check;
    EXPECT_THAT(check.at("detail").get<std::string>(), testing::Not(testing::ContainsRegex(R"((^| )/|:\\)")));
  }
  EXPECT_EQ(names, expected);
}

TEST_F(LongDoctorCommand, StillReportsWithTooOldAnOpenGl) {
  const Outcome outcome = whorl("doctor", {"env", "MESA_GL_VERSION_OVERRIDE=2.1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("ok +system .*FAILED +OpenGL +Whorl needs OpenGL 3.3"));
}

TEST_F(LongDoctorCommand, EitherRendererDrawsThePicture) {
  for (const std::string options : {"", " --bits 16"}) {
    for (const std::string which : {"gpu", "CPU"})
      output_of(fmt::format("render smoke --ticks 5 --size 160x90 --renderer {0}{1} -o {0}.png", which, options));
    const Image card = read_png(folder_ / "gpu.png"), processor = read_png(folder_ / "CPU.png");
    EXPECT_FALSE(card == processor);
    EXPECT_LT(mean_difference(card, processor), 0.5);
  }
  const Outcome wrong = whorl("render silk --renderer metal -o a.png");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("auto, gpu or cpu"));
}

}  // namespace
}  // namespace whorl
