// What a drag adds to the picture is only drawn, and the classic presets have none of it.
#include "modes/every/every_mode.h"
#include "scene/scene_file.h"

namespace whorl {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 4> kDragKeys = {
    {{"silk", "stir.light"}, {"silk", "stir.wipe"}, {"surface", "particles.burst"}, {"globe", "snow.flurries"}}};

TEST(DragPicture, ChangesNoReadout) {
  for (const auto& [mode, key] : kDragKeys) {
    const auto figures_with = [mode = mode, key = key](double value) {
      Player player(shrunk(scene_with(mode, {{key, value}})));
      drag(player, {500, 300}, {760, 420}, 15);
      Readouts readouts;
      player.measure(readouts);
      std::vector<std::optional<double>> values;
      for (const Readout& figure : readouts.figures) values.push_back(figure.value);
      return values;
    };
    EXPECT_EQ(figures_with(1), figures_with(0)) << key;
  }
}

TEST(DragPicture, IsOffInClassicPresetsAndReleasedFiles) {
  for (const auto& [mode, key] : kDragKeys) {
    const BoundMode classic(preset(std::string(mode) + "/classic"));
    EXPECT_EQ(classic.params().at(key).get(), Value(0.0)) << key;
    const BoundMode released(parse_take("format = 1\nmode = '" + std::string(mode) + "'", "a.toml").last().scene);
    EXPECT_EQ(released.params().at(key).get(), Value(0.0)) << key;
  }
}

TEST(DragPicture, ShowsInBothHalvesOfASplitViewAndIn3d) {
  for (const char* source : {"silk/compare", "silk/3d"}) {
    const auto marks_with = [&](double light) {
      Player player(shrunk(scene_with(source, {{"stir.light", light}})));
      drag(player, {600, 340}, {680, 380}, 6);
      DrawList list;
      player.describe(list);
      std::array<std::size_t, 2> marks{};
      for (std::size_t view = 0; view < 2; ++view) {
        marks[view] = list.views[view].strokes.size();
        for (const Layer& layer : list.views[view].layers) marks[view] += layer.sprites.size();
      }
      return marks;
    };
    const auto lit = marks_with(1), plain = marks_with(0);
    for (std::size_t view = 0; view < 2; ++view) EXPECT_GT(lit[view], plain[view] + 200) << source << view;
  }
}

}  // namespace
}  // namespace whorl
