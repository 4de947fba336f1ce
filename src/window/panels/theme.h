#pragma once

#include <imgui.h>

namespace whorl::theme {

inline constexpr ImU32 kText = IM_COL32(232, 235, 244, 255);
inline constexpr ImU32 kQuiet = IM_COL32(176, 184, 204, 255);
inline constexpr ImU32 kFaint = IM_COL32(176, 184, 204, 110);
inline constexpr ImU32 kAccent = IM_COL32(96, 216, 214, 255);
inline constexpr ImU32 kAccentWash = IM_COL32(96, 216, 214, 52);
inline constexpr ImU32 kWarning = IM_COL32(255, 196, 110, 255);
inline constexpr ImU32 kAlarm = IM_COL32(255, 96, 96, 255);
inline constexpr ImU32 kGround = IM_COL32(13, 15, 23, 244);
inline constexpr ImU32 kPanel = IM_COL32(17, 19, 28, 255);
inline constexpr ImU32 kWell = IM_COL32(255, 255, 255, 16);
inline constexpr ImU32 kWellHovered = IM_COL32(255, 255, 255, 34);

struct Fonts {
  ImFont* body = nullptr;
  ImFont* strong = nullptr;
  ImFont* small = nullptr;
  ImFont* title = nullptr;
};

/// Sets ImGui's fonts and style. `scale` enlarges the layout; `density` is pixels for each unit of the window.
void install(float scale, float density);

const Fonts& fonts();

/// A length of the layout at scale 1, enlarged to the window's units.
float px(float length);
inline ImVec2 px(float x, float y) { return {px(x), px(y)}; }

}  // namespace whorl::theme
