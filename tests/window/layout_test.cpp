// The bars and panels at every size, under a mouse, a finger and the keyboard.
#include <imgui_internal.h>

#include "formats/png.h"
#include "support/run.h"
#include "window/driven_window.h"

namespace whorl {
namespace {

using namespace std::string_literals;

constexpr std::array kEveryPanel{Panel::kPresets, Panel::kTune, Panel::kCapture, Panel::kYours,
                                 Panel::kFigures, Panel::kHow,  Panel::kFinder,  Panel::kHelp};

class LongLayout : public LongDrivenWindow {
 protected:
  /// The picture is the cheapest that there is, since only the panels are looked at.
  void open_silk(Size size = kSize, std::vector<Setting> more = {}) {
    more.insert(more.end(), {{"particles.count", 20.0}, {"render.bloom", 0.0}, {"render.trail", 0.1}});
    open(scene_with("silk", more), size);
  }
  double speed() { return std::get<double>(run().bound().params().at("silk.speed").get()); }
  int presses_on_picture() {
    return static_cast<int>(std::ranges::count(run().clip().segment.pointer, true, &PointerEvent::down));
  }

  /// The part of a control that its list shows.
  static ImRect seen(const ui::Target& one) {
    ImRect rect(one.low, one.high);
    rect.ClipWithFull({one.card_low, one.card_high});
    return rect;
  }

  static void expect_tidy(float least_side) {
    const ImRect window({0, 0}, ImGui::GetIO().DisplaySize);
    const std::vector<ui::Target>& all = ui::targets();
    ASSERT_FALSE(all.empty());
    for (auto one = all.begin(); one != all.end(); ++one) {
      EXPECT_GE(std::min(one->high.x - one->low.x, one->high.y - one->low.y), least_side - 0.01f) << one->label;
      EXPECT_TRUE(one->low.x >= std::max(one->card_low.x - 1, 0.0f) &&
                  one->high.x <= std::min(one->card_high.x + 1, window.Max.x))
          << one->label;
      if (seen(*one).GetHeight() <= 0) continue;
      EXPECT_TRUE(window.Contains(seen(*one))) << one->label;
      for (auto other = all.begin(); other != one; ++other)
        EXPECT_FALSE(seen(*other).GetHeight() > 0 && seen(*one).Overlaps(seen(*other)))
            << one->label << " and " << other->label;
    }
    for (const ImGuiWindow* card : ImGui::GetCurrentContext()->Windows) {
      // The panel's ground runs past the edges on purpose.
      if (card->Active && !card->Hidden && card->Name != "panel"s) {
        EXPECT_TRUE(window.Contains(card->Rect())) << card->Name;
      }
    }
  }

  void touch_through(const std::vector<glm::ivec2>& places) {
    move_to(places[0], 0, SDL_TOUCH_MOUSEID);
    button(true, SDL_BUTTON_LEFT, SDL_TOUCH_MOUSEID);
    for (const glm::ivec2 place : std::span(places).subspan(1)) move_to(place, SDL_BUTTON_LMASK, SDL_TOUCH_MOUSEID);
    button(false, SDL_BUTTON_LEFT, SDL_TOUCH_MOUSEID);
    frames(3);
  }

  static std::string focused() { return ui::focused_target() ? ui::focused_target()->label : ""; }
  void tab_to(const std::string& label) {
    for (int tabs = 0; tabs < 80 && focused() != label; ++tabs) key(SDLK_TAB);
    ASSERT_EQ(focused(), label);
  }
};

TEST_F(LongLayout, AFirstLaunchShowsThePicture) {
  for (const auto& [size, most] : {std::pair(Size{1280, 720}, 0.1), std::pair(Size{1024, 600}, 0.15)}) {
    open_silk(size);
    double covered = 0;
    for (const ImGuiWindow* card : ImGui::GetCurrentContext()->Windows)
      covered += card->Active ? card->Size.x * card->Size.y : 0;
    const double share = covered / (size.width * size.height);
    std::cout << size.width << "x" << size.height << ": " << 100 * share << "% is covered\n";
    EXPECT_LT(share, most);
    for (const char* label : {"Silk", "Dye", "Presets", "Tune", "Capture", "Pause", "Menu", "Divergence",
                              "Try two channels", "Speed slider", "Frequency slider"})
      EXPECT_TRUE(control(label)) << label;
  }
}

class LongEverySize : public LongLayout, public testing::WithParamInterface<Size> {};

TEST_P(LongEverySize, ControlsLieInsideTheWindowAndApart) {
  const bool phone = GetParam().width == 360, huge = GetParam().width == 3840;
  const float least = phone ? 44 : huge ? 36 : 16;
  on_display_.emplace_back("WHORL_SCALE=");
  open_silk(GetParam(),
            {{"silk.field", "formula"s}, {"probe.pinned", true}, {"overlay.map", "speed"s}, {"shapes.0.kind", "box"s}});
  run().transport.paused = true;
  run().capture_settings.kind = CaptureSettings::Kind::kFilm;
  frames(2);
  expect_tidy(least);
  EXPECT_TRUE(control("time"));
  for (const Panel panel : kEveryPanel) {
    // A frame of this size takes long to draw.
    if (huge && panel != Panel::kTune) continue;
    SCOPED_TRACE(ui::title_of(panel));
    panels().toggle(panel);
    frames(3);
    expect_tidy(least);
    EXPECT_EQ(control("time").has_value(), !phone || panel == Panel::kCapture);
  }
  if (huge) return;
  press("Menu");
  expect_tidy(least);
  press("Open…");
  frames(2);
  expect_tidy(least);
}
INSTANTIATE_TEST_SUITE_P(Long, LongEverySize,
                         testing::Values(Size{360, 640}, Size{1024, 600}, Size{1280, 720}, Size{3840, 2160}),
                         [](const auto& instance) { return std::to_string(instance.param.width); });

TEST_F(LongLayout, APanelMovesThePictureAsideAndChangesNoCapture) {
  open(scene_with("swirl", {{"particles.count", 300.0}}));
  key(SDLK_SPACE);
  const auto saved = [this](Uint16 modifiers) {
    key(SDLK_s, modifiers);
    return read_png(new_file(".png"));
  };
  const Image before = saved(KMOD_LSHIFT);
  press("Tune");
  const int shift = -fit().shown().x;
  ASSERT_GT(shift, 150);
  const Image after = saved(KMOD_LSHIFT);
  // Between the bars, and above the notices.
  EXPECT_TRUE(cropped(before, shift, 60, {500, 200}) == cropped(after, 0, 60, {500, 200}));
  EXPECT_EQ(saved(0).size, kSize);
}

TEST_F(LongLayout, AFingerGetsLargeTargetsAndScrollsPastSliders) {
  open_silk();
  touch_through({place_of("Tune")});
  expect_tidy(44);
  const glm::ivec2 slider = place_of("Speed slider");
  touch_through({slider, slider + glm::ivec2(3, -20), slider + glm::ivec2(40, -100)});
  EXPECT_EQ(speed(), 120);
  const glm::ivec2 scrolled = place_of("Speed slider");
  EXPECT_EQ(scrolled.y, slider.y - 100);
  touch_through({scrolled, scrolled + glm::ivec2(20, 3), scrolled + glm::ivec2(300, -40)});
  EXPECT_EQ(speed(), 400);
  EXPECT_EQ(place_of("Speed slider"), scrolled);
  EXPECT_EQ(presses_on_picture(), 0);

  key(SDLK_h);
  touch_through({{450, 5}});
  EXPECT_TRUE(control("Menu"));
}

TEST_F(LongLayout, TabReachesEveryControlAndBringsItIntoSight) {
  open_silk({720, 400});
  key(SDLK_SPACE);
  press("Tune");
  std::set<ImGuiID> all, reached;
  for (const ui::Target& one : ui::targets()) all.insert(one.id);
  ASSERT_EQ(all.size(), ui::targets().size());
  ASSERT_GT(all.size(), 40U);
  for (std::size_t tabs = 0; tabs < all.size(); ++tabs) {
    key(SDLK_TAB);
    frames(2);
    ASSERT_NE(ui::focused_target(), nullptr);
    EXPECT_GT(seen(*ui::focused_target()).GetHeight(), 10) << focused();
    reached.insert(ui::focused_target()->id);
  }
  EXPECT_EQ(reached, all);
}

TEST_F(LongLayout, KeysWorkTheFocusedControlAndAreShortcutsOtherwise) {
  open_silk();
  key(SDLK_TAB);
  key(SDLK_TAB, KMOD_LSHIFT, 3);
  ASSERT_EQ(focused(), "Speed slider");
  key(SDLK_RIGHT);
  EXPECT_EQ(speed(), 128);
  key(SDLK_HOME);
  EXPECT_EQ(speed(), 0);
  tab_to("Tune");
  key(SDLK_SPACE);
  EXPECT_FALSE(run().transport.paused);
  tab_to("Field");
  for (const SDL_Keycode one : {SDLK_RETURN, SDLK_DOWN, SDLK_RETURN}) key(one);
  frames(2);
  EXPECT_EQ(text_of(run().bound(), "silk.field"), "channels");
  EXPECT_EQ(focused(), "Field");
  tab_to("Speed");
  enter("77");
  EXPECT_EQ(speed(), 77);

  key(SDLK_ESCAPE);
  key(SDLK_SPACE);
  EXPECT_TRUE(run().transport.paused);
  EXPECT_TRUE(control("Field"));
  key(SDLK_ESCAPE);
  EXPECT_FALSE(control("Field"));
}

TEST_F(LongLayout, BarsFadeOnlyOnceStirredAndThenTakeNoClick) {
  constexpr int kFourSeconds = 4 * kTicksPerSecond;
  open_silk({720, 300});
  const glm::ivec2 tune = place_of("Tune");
  frames(kFourSeconds);
  ASSERT_TRUE(control("Tune"));
  drag_through({{200, 150}, {300, 150}, {400, 150}});
  frames(20);
  EXPECT_FALSE(control("Tune"));
  EXPECT_TRUE(control("Divergence"));

  const int before = presses_on_picture();
  touch_through({tune, tune + glm::ivec2(-40, 40), tune + glm::ivec2(-80, 80)});
  EXPECT_GT(presses_on_picture(), before);
  const int dragged = presses_on_picture();
  touch_through({tune});
  EXPECT_EQ(presses_on_picture(), dragged);
  frames(8);
  ASSERT_TRUE(control("Tune"));
  EXPECT_FALSE(control("Field"));
  frames(kFourSeconds);
  EXPECT_FALSE(control("Tune"));
  move_to({360, 20});
  frames(2);
  EXPECT_TRUE(control("Tune"));
}

}  // namespace
}  // namespace whorl
