#include "window/panels/theme.h"

#include <cmath>
#include <initializer_list>
#include <string_view>

#include "core/resources.h"

namespace whorl::theme {
namespace {

Fonts installed_fonts;
float layout_scale = 1;

ImFont* add_font(std::string_view name, float pixels) {
  // Latin with its accents, Greek, Cyrillic, and the signs that formulas use.
  static constexpr ImWchar kRanges[] = {0x20,   0x17f,  0x2b0,  0x2ff,  0x370,  0x4ff,  0x1d2c, 0x1d6a, 0x2010,
                                        0x209c, 0x2113, 0x2113, 0x2190, 0x21ff, 0x2200, 0x22c5, 0};
  const std::string_view file = resource(name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.1f;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                                    std::round(pixels), &config, kRanges);
}

void set_colours(ImGuiStyle& style) {
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint({ImGuiCol_Text}, kText);
  paint({ImGuiCol_TextDisabled}, kQuiet);
  paint({ImGuiCol_WindowBg}, kGround);
  paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(24, 27, 39, 255));
  paint({ImGuiCol_Border}, IM_COL32(255, 255, 255, 24));
  paint({ImGuiCol_FrameBg, ImGuiCol_Button}, kWell);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_ScrollbarGrab},
        kWellHovered);
  paint({ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}, kAccentWash);
  paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_ScrollbarGrabActive}, kAccent);
  paint({ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg}, 0);
  paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 120));
}

}  // namespace

void install(float scale, float density) {
  layout_scale = scale;
  const float pixels = scale * density;
  installed_fonts = {.body = add_font("fonts/Inter-Regular", 16 * pixels),
                     .strong = add_font("fonts/Inter-SemiBold", 16 * pixels),
                     .small = add_font("fonts/Inter-Regular", 14 * pixels),
                     .title = add_font("fonts/Inter-SemiBold", 21 * pixels)};
  ImGui::GetIO().FontDefault = installed_fonts.body;
  ImGui::GetIO().FontGlobalScale = 1 / density;

  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  ImGui::StyleColorsDark();
  set_colours(style);
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.WindowRounding = style.PopupRounding = 10;
  style.FrameRounding = style.ChildRounding = 6;
  style.ScrollbarSize = 11;
  style.WindowMinSize = {8, 8};
  style.ScaleAllSizes(scale);
}

const Fonts& fonts() { return installed_fonts; }
float px(float length) { return std::round(length * layout_scale); }

}  // namespace whorl::theme
