#include "driven_run.h"
#include "support/errors.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using testing::HasSubstr;

class Show : public testing::Test {
 protected:
  void write_scene(const std::string& name, int seed) {
    folder_.write(name, "format = 1\nmode = \"swirl\"\nseed = " + std::to_string(seed) + "\n[particles]\ncount = 5\n");
  }
  /// The seeds of the next stops.
  std::vector<std::uint32_t> stops(std::size_t count) {
    std::vector<std::uint32_t> seeds;
    for (int frame = 0; frame < 1000 && seeds.size() < count; ++frame) {
      run_.frame();
      if (run_.tour_stop() == nullptr || run_.tour_stop()->scene.seed == last_) continue;
      seeds.push_back(last_ = run_.tour_stop()->scene.seed);
    }
    return seeds;
  }

  TempFolder folder_;
  DrivenRun run_{shrunk(preset("swirl/classic"), 5), {.tour_stop_ticks = 4}};
  std::uint32_t last_ = 0;
};

TEST_F(Show, SkipsWhatFailsLogsItOnceAndTakesUpWhatIsMended) {
  write_scene("a.toml", 11);
  folder_.write("b.toml", "mode = ");
  write_scene("c.toml", 13);
  testing::internal::CaptureStderr();
  run_.start_show({folder_.path().string(), "no/such"});
  EXPECT_THAT(stops(4), testing::ElementsAre(11, 13, 11, 13));
  write_scene("b.toml", 12);
  EXPECT_THAT(stops(3), testing::ElementsAre(11, 12, 13));
  const std::string log = testing::internal::GetCapturedStderr(), line = "Skipped " + (folder_ / "b.toml").string();
  EXPECT_THAT(log, testing::AllOf(HasSubstr(line), HasSubstr("Skipped no/such")));
  EXPECT_EQ(log.find(line), log.rfind(line));
}

TEST_F(Show, KeepsNoPastAndNoVisitorEndsIt) {
  write_scene("a.toml", 11);
  write_scene("b.toml", 12);
  run_.start_show({folder_.path().string()});
  stops(1);
  run_.point({.position = {300, 300}, .down = true});
  run_.set_touring(false);
  EXPECT_EQ(stops(6).size(), 6U);
  // The one step is to what there was before the show.
  run_.undo();
  EXPECT_FALSE(run_.can_undo());
}

TEST_F(Show, WithNothingToShowIsAnError) {
  run_.start_show({"no/such"});
  EXPECT_THAT(refusal([&] { stops(1); }), HasSubstr("none of its scenes"));
}

}  // namespace
}  // namespace whorl
