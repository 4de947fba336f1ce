// A user's colours and pictures, as they come out.
#include <gtest/gtest.h>

#include "formats/png.h"
#include "render/context.h"
#include "scene/own_material.h"
#include "support/both_passes.h"
#include "support/own_pictures.h"
#include "support/picture_measures.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;

/// The angle on the colour wheel, in degrees.
float hue_angle(glm::vec3 c) { return std::atan2(std::sqrt(3.0f) * (c.g - c.b), 2 * c.r - c.g - c.b) / kDegree; }

/// The share of the pixels with a clear colour whose hue is within 5° of one of these.
double share_in_hues(const Image& picture, std::span<const Colour> colours) {
  double coloured = 0, right = 0;
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      const glm::vec3 c = picture.colour(x, y).srgb();
      if (std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}) < 0.3f) continue;
      coloured += 1;
      const auto near = [&](Colour own) {
        return std::abs(std::remainder(hue_angle(c) - hue_angle(own.srgb()), 360)) <= 5;
      };
      right += std::ranges::any_of(colours, near) ? 1 : 0;
    }
  }
  return coloured > 100 ? right / coloured : 0;
}

TEST(LongOwnColours, ComeOutInTheirOwnHueInEveryMode) {
  const Context context;
  for (const std::string& mode : mode_names()) {
    for (const Colour colour : {Colour{0xff5a1f}, Colour{0x1446a0}, Colour{0x10a884}}) {
      Scene scene =
          scene_with(mode, {{"render.colours", stops_text({2, {colour, colour}})}, {"render.background", "#000000"s}});
      // Fire, land, lamps and the globe's stand have colours of their own.
      if (mode == "smoke") scene.settings.push_back({"emitters.0.glow", 0.0});
      if (mode == "surface")
        scene.settings.insert(scene.settings.end(), {{"land.light", 0.0}, {"land.cover", "palette"s}});
      if (mode == "globe")
        scene =
            scene_with("globe/threads", {{"render.colours", stops_text({2, {colour, colour}})}, {"light.lamps", 0.0}});
      Image picture = picture_at({.scene = scene}, 60);
      if (mode == "globe") picture = cropped(picture, 500, 160, {280, 280});
      EXPECT_GT(share_in_hues(picture, {&colour, 1}), 0.95) << mode << ' ' << colour.text();
    }
  }
}

TEST(LongOwnColours, UntintedSpriteAtExposureOneKeepsThem) {
  const Context context;
  const TempFolder folder;
  for (const Colour colour : {Colour{0xffffff}, Colour{0xff5a1f}, Colour{0x102040}}) {
    Image flat({8, 8});
    for (int i = 0; i < 64; ++i) flat.set(i % 8, i / 8, colour, 255);
    const std::string file = folder.write(colour.text() + ".png", encode_png(flat));
    const Scene scene = scene_with(
        "swirl",
        {{"sprite.file", file}, {"render.exposure", 1.0}, {"particles.count", 20.0}, {"picture.size_spread", 0.0}});
    Player player(scene);
    const Image picture = picture_at({.scene = scene}, 0);
    for (const ParticleRecord& sprite : particles_of(player)) {
      const glm::ivec2 at = glm::clamp(glm::ivec2(sprite.position), {0, 0}, {1279, 719});
      if (at == glm::ivec2(sprite.position)) {
        EXPECT_LT(glm::distance(picture.colour(at.x, at.y).srgb(), colour.srgb()), 2.0f / 255) << colour.text();
      }
    }
  }
}

class LongLogo : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, LongLogo, testing::Values("silk", "smoke", "swirl", "dye"), test_name);

TEST_P(LongLogo, HoldsCrispAndDissolvesInItsOwnColours) {
  const Context context;
  const TempFolder folder;
  const Scene scene =
      scene_of_picture(FileRef::on_disk(folder.write("logo.png", encode_png(three_squares()))), {.mode = GetParam()});
  const Image held = picture_at({.scene = scene}, 90), gone = picture_at({.scene = scene}, 250);
  // The squares are 150 units wide, and 225 from middle to middle.
  for (int square = 0; square < 3; ++square) {
    const int middle = 640 + 225 * (square - 1);
    for (const int x : {middle - 70, middle, middle + 70})
      EXPECT_LT(glm::distance(held.colour(x, 360).srgb(), kBrandColours[square].srgb()), 0.06f) << x;
    EXPECT_LT(held.colour(middle - 81, 360).luma(), 0.6 * kBrandColours[square].luma());
  }
  EXPECT_GT(mean_difference(held, gone), 5);
  EXPECT_GT(share_in_hues(gone, kBrandColours), 0.7);
}

TEST_P(LongLogo, ADragLaysItsOwnColours) {
  const Context context;
  const TempFolder folder;
  const Scene scene =
      scene_of_picture(FileRef::on_disk(folder.write("logo.png", encode_png(three_squares()))), {.mode = GetParam()});
  const Image dragged = picture_at({.scene = scene,
                                    .pointer = {{.tick = 10, .position = {150, 380}, .down = true, .glides = true},
                                                {.tick = 50, .position = {1100, 340}, .down = true}}},
                                   50);
  // To the left of the first square. Swirl's drag lays nothing.
  const int width = GetParam() == "swirl" ? 1280 : 330;
  EXPECT_GT(share_in_hues(cropped(dragged, 0, 0, {width, 720}), kBrandColours), GetParam() == "dye" ? 0.6 : 0.9);
}

// Over white, a pixel with straight alpha shows its own colour, paled. So that colour must be the brand's.
TEST(LongTransparentLogo, StrandsHaveItsColourAndLookTheSameOverBlack) {
  const Context context;
  const TempFolder folder;
  for (const Colour brand : {Colour{0x00b3a4}, Colour{0xc04418}}) {
    Image logo({60, 40});
    for (int i = 0; i < 40 * 20; ++i) logo.set(10 + i % 40, 10 + i / 40, brand, 255);
    Scene scene =
        scene_of_picture(FileRef::on_disk(folder.write(brand.text() + ".png", encode_png(logo))), {.mode = "silk"});
    scene.settings.push_back({"render.background", "#000000"s});
    PictureJob job({.scene = scene}, 210, {.transparent = true});
    while (job.advance()) {
    }
    const Image& clear = job.image();
    int seen = 0, right = 0;
    for (std::size_t i = 0; i < clear.pixels(); ++i) {
      if (clear.value(i).a < 0.15f) continue;
      ++seen;
      right += glm::distance(glm::vec3(clear.value(i)), brand.srgb()) < 0.06f ? 1 : 0;
    }
    EXPECT_GT(seen, 50'000);
    EXPECT_GT(right, 0.97 * seen) << brand.text();
    EXPECT_LT(mean_difference(clear, picture_at({.scene = scene}, 210)), 0.5);
  }
}

// Black has no hue, and a shader that divides by its brightness blanks the picture. A grey just off black is safe.
TEST(LongOwnColours, BlackAmongThemDrawsAsTheDarkestGreyDoes) {
  const Context context;
  for (const char* name : {"silk", "smoke", "swirl", "dye", "surface", "surface/crystal", "globe"}) {
    Player player(shrunk(preset(name), 300));
    player.run_to(3);
    for (const Renderer::Passes passes : {Renderer::Passes::kOpenGl, Renderer::Passes::kNative}) {
      Renderer renderer({96, 54}, passes);
      const auto drawn = [&](const Stops& colours, Colour background) {
        DrawList list;
        player.describe(list);
        list.look.colours = colours;
        list.look.background = background;
        list.run = colours.slots[0].rgb + 2 * colours.slots[1].rgb + background.rgb + 1;
        Image image;
        renderer.draw(list);
        renderer.read(image);
        return image;
      };
      const Colour black{0}, grey{0x010101}, white{0xffffff};
      for (const Colour ground : {black, white}) {
        EXPECT_LT(mean_difference(drawn({2, {black, white}}, ground), drawn({2, {grey, white}}, ground)), 1.5) << name;
        EXPECT_LT(mean_difference(drawn({2, {black, black}}, ground), drawn({2, {grey, grey}}, ground)), 1.5) << name;
      }
    }
  }
}

TEST(LongPhoto, StaysInSightAsAPaintingOfStrands) {
  const Context context;
  const TempFolder folder;
  const Image photo = colour_ramps({320, 180});
  const Image painting = picture_at(
      {.scene = scene_of_picture(FileRef::on_disk(folder.write("photo.jpg", jpeg_of(photo))), {.mode = "silk"})}, 480);
  EXPECT_GT(fine_detail(painting), 0.25);
  EXPECT_LT(mean_difference(resized(painting, {16, 9}), resized(photo, {16, 9})), 14);
}

class PausedTrails : public testing::TestWithParam<Renderer::Passes> {
 protected:
  /// Silk after a second in the first palette, and then in each of the others with no tick between.
  Image after(std::initializer_list<const char*> palettes, int more_ticks = 0) {
    Player player(
        shrunk(scene_with("silk", {{"render.palette", std::string(*palettes.begin())}, {"strand.width", 4.0}}), 400));
    Renderer renderer({160, 90}, GetParam());
    DrawList list;
    const auto run = [&](int ticks) {
      for (int tick = 0; tick < ticks; ++tick) {
        player.step();
        player.describe(list);
        renderer.lay_trails(list);
      }
    };
    run(60);
    for (const char* palette : palettes) {
      player.set("render.palette", std::string(palette));
      player.describe(list);
      renderer.draw(list);
    }
    run(more_ticks);
    renderer.draw(list);
    Image image;
    renderer.read(image);
    return image;
  }

  Context context_;
};
INSTANTIATE_TEST_SUITE_P(, PausedTrails, kBothPasses, passes_name);

TEST_P(PausedTrails, TakeANewPaletteAtOnceAndGiveItBack) {
  const Image old = after({"orchid"});
  for (const int ticks : {0, 2}) {
    const Image wanted = after({"lagoon"}, ticks);
    EXPECT_LT(mean_difference(after({"orchid", "lagoon"}, ticks), wanted), 0.1 * mean_difference(old, wanted)) << ticks;
  }
  EXPECT_EQ(after({"orchid", "ash", "lagoon"}), after({"orchid", "lagoon"}));
  EXPECT_EQ(after({"orchid", "ash", "orchid"}), old);
}

}  // namespace
}  // namespace whorl
