// A user's picture, from its bytes to the pixels that it is drawn as.
#include <gmock/gmock.h>

#include <cmath>

#include "materials/sprite_file.h"
#include "render/context.h"
#include "render/renderer.h"
#include "support/png_by_hand.h"

namespace whorl {
namespace {

using Channels = std::vector<int>;
using Painting = std::function<Channels(int, int)>;

constexpr int kSpriteSide = 64;

Image sprite_of(const Painting& painting, PngColour colour = PngColour::kRgba) {
  return decode_sprite(png_by_hand({kSpriteSide, kSpriteSide}, {colour}, painting), "f");
}

Channels texel_at(const Image& image, int x, int y) { return {image.pixel(x, y), image.pixel(x, y) + 4}; }

Channels round_glow(int x, int y) {
  return {static_cast<int>(255 * std::max(0.0, 1 - std::hypot(x - 32, y - 32) / 28))};
}

TEST(SpritePicture, IsCentredOnAClearSquare) {
  const Image sprite = decode_sprite(png_by_hand({4, 2}, {PngColour::kRgb},
                                                 [](int, int) {
                                                   return Channels{9, 99, 199};
                                                 }),
                                     "f");
  ASSERT_EQ(sprite.size, (Size{4, 4}));
  for (const int y : {0, 3}) EXPECT_EQ(texel_at(sprite, 0, y), (Channels{0, 0, 0, 0}));
  for (const int y : {1, 2}) EXPECT_EQ(texel_at(sprite, 3, y), (Channels{9, 99, 199, 255}));
}

TEST(SpritePicture, OnBlackHasBlackClearAndKeepsItsLight) {
  const Image sprite = sprite_of(round_glow, PngColour::kGrey);
  EXPECT_EQ(texel_at(sprite, 2, 2), (Channels{0, 0, 0, 0}));
  EXPECT_EQ(texel_at(sprite, 32, 32), (Channels{255, 255, 255, 255}));
  // sRGB's 127 is 21.2% of white's light.
  EXPECT_THAT(texel_at(sprite, 46, 32), testing::ElementsAre(127, 127, 127, testing::AnyOf(54, 55)));

  const auto with_even_alpha = [](int x, int y) { return Channels{round_glow(x, y)[0], 255}; };
  EXPECT_TRUE(sprite_of(with_even_alpha, PngColour::kGreyAlpha) == sprite);
  const auto on_noisy_black = [](int x, int y) { return Channels{std::max(round_glow(x, y)[0], (x + y) % 4)}; };
  EXPECT_EQ(texel_at(sprite_of(on_noisy_black, PngColour::kGrey), 1, 2), (Channels{0, 0, 0, 0}));
}

TEST(SpritePicture, KeepsBlackThatIsPartOfThePicture) {
  const Channels black = {0, 0, 0, 255}, red = {255, 0, 0, 255};
  const std::vector<Painting> paintings = {[&](int x, int y) { return x < 32 && y < 32 ? black : red; },
                                           [&](int x, int /*y*/) { return x < 32 ? black : red; },
                                           [&](int, int) { return Channels(black); },
                                           [&](int x, int y) {
                                             return x == 32 && y == 32 ? Channels{0, 0, 0, 0} : x == 33 ? red : black;
                                           }};
  for (const Painting& painting : paintings) EXPECT_EQ(texel_at(sprite_of(painting), 2, 2), black);
}

class SpriteDrawing : public testing::Test {
 protected:
  /// A pixel this far right of the middle of the sprite, which is drawn 16 pixels wide.
  static Channels drawn(const Image& sprite, Colour background = {0x000000}, int right = 0) {
    DrawList list{.look = {.background = background, .bloom = 0}, .run = 1};
    View& view = list.views.add();
    view.add_layer({.shape = "image", .texture = std::make_shared<const Image>(sprite)})
        .sprites.emplace_back(Sprite{.position = {640, 360, 0}, .radius = 80});
    Renderer renderer({128, 72});
    renderer.draw(list, {});
    Image image;
    renderer.read(image);
    return texel_at(image, 64 + right, 36);
  }

  static auto is_near(const Channels& expected) { return testing::Pointwise(testing::DoubleNear(1), expected); }

  Context context_;
};

TEST_F(SpriteDrawing, FineStripesAreTheGreyOfHalfTheirLight) {
  const Channels grey = drawn(sprite_of([](int, int) { return Channels{188}; }, PngColour::kGrey));
  ASSERT_GT(grey[0], drawn(sprite_of([](int, int) { return Channels{128}; }, PngColour::kGrey))[0] + 30);
  EXPECT_THAT(drawn(sprite_of([](int x, int) { return Channels{x % 2 * 255}; }, PngColour::kGrey)), is_near(grey));
}

TEST_F(SpriteDrawing, TheColourOfClearPixelsNeverShows) {
  const Channels even = drawn(sprite_of([](int, int) { return Channels{255, 128, 0, 128}; }), {0x004080});
  ASSERT_GT(even[0], 100);
  const auto stripes = [](int x, int) { return x % 2 == 0 ? Channels{255, 128, 0, 255} : Channels{0, 255, 255, 0}; };
  EXPECT_THAT(drawn(sprite_of(stripes), {0x004080}), is_near(even));
}

TEST_F(SpriteDrawing, AGlowOnBlackLeavesNoBox) {
  EXPECT_THAT(drawn(sprite_of(round_glow, PngColour::kGrey), {0x204060}, 7), is_near({0x20, 0x40, 0x60, 255}));
}

}  // namespace
}  // namespace whorl
