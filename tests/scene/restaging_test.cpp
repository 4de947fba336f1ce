// On a stage of another shape, things keep their places in the picture, and fit it.
#include "scene/restaging.h"

#include <gmock/gmock.h>

#include "formats/png.h"
#include "scene/overrides.h"
#include "support/own_pictures.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;

const std::vector<Setting> kPortrait = {{"stage.width", "720"s}, {"stage.height", "1280"s}};

BoundMode overridden(Source source, std::vector<Setting> settings) {
  apply_overrides({.settings = std::move(settings)}, source);
  return BoundMode(source.take.last().scene);
}
std::string text_at(const BoundMode& bound, const char* key) { return value_text(bound.params().at(key).get()); }

TEST(Restaging, ALogoStandsAsIfItHadBeenDroppedOnThatStage) {
  const TempFolder folder;
  const std::string logo = folder.write("logo.png", encode_png(three_squares()));
  const BoundMode moved = overridden(open_source(logo), kPortrait);
  const BoundMode dropped(open_source(logo, {.mode = "silk", .settings = kPortrait}).take.last().scene);
  EXPECT_EQ(text_at(moved, "shapes.0.centre"), "360,640");
  EXPECT_NEAR(std::stod(text_at(moved, "shapes.0.size")), std::stod(text_at(dropped, "shapes.0.size")), 1);
}

TEST(Restaging, AStoneNearAnEdgeStaysWholeAndKeyframesAndDragsFollow) {
  Segment segment{.scene = scene_with("silk", {{"obstacles.0.centre", "160,360"s}, {"obstacles.0.radius", 150.0}}),
                  .pointer = {{.tick = 1, .position = {1280, 360}}}};
  segment.scene.animations = {{"obstacles.0.centre", {{0, "160,360"s}, {1, "640,720"s}}}};
  const Segment moved = on_stage(segment, {720, 1280});
  EXPECT_EQ(text_at(BoundMode(moved.scene), "obstacles.0.centre"), "90,640");
  EXPECT_EQ(text_at(BoundMode(moved.scene), "obstacles.0.radius"), "90");
  EXPECT_EQ(value_text(moved.scene.animations.at(0).keyframes.at(1).value), "360,1280");
  EXPECT_EQ(moved.pointer.at(0).position, glm::vec2(720, 640));
}

TEST(Restaging, APlaceThatIsGivenIsOnTheNewStageAndANewShapeIsInItsMiddle) {
  std::vector<Setting> settings = {{"shapes.0.centre", "100,100"s}, {"shapes.1.kind", "box"s}};
  settings.insert(settings.end(), kPortrait.begin(), kPortrait.end());
  const BoundMode bound = overridden(open_source("silk"), settings);
  EXPECT_EQ(text_at(bound, "shapes.0.centre"), "100,100");
  EXPECT_EQ(text_at(bound, "shapes.1.centre"), "360,640");
}

TEST(Restaging, ACopiedCommandGivesThePlacesThatTheStageWouldMove) {
  std::vector<Setting> settings = kPortrait;
  settings.push_back({"shapes.0.kind", "box"s});
  EXPECT_THAT(shortest_command(completed(scene_with("swirl", settings))),
              testing::HasSubstr("shapes.0.centre=640,360"));
}

}  // namespace
}  // namespace whorl
