#include "window/panels/widgets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/params.h"
#include "window/gui.h"

namespace whorl::ui {
namespace {

bool entry_takes_focus = false;

ImFont* or_body(ImFont* font) { return font ? font : theme::fonts().body; }
float height_of(ImFont* font) {
  ImGui::PushFont(or_body(font));
  const float height = ImGui::GetFontSize();
  ImGui::PopFont();
  return height;
}

ImVec2 item_point(float x, float y) {
  const ImVec2 low = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
  return {low.x + size.x * x, low.y + size.y * y};
}

void fill_item(ImU32 colour, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour, rounding);
}

bool pad(std::string_view id, ImVec2 size, bool chosen, bool flat) {
  ImGui::PushID(id.data(), id.data() + id.size());
  const bool clicked = ImGui::InvisibleButton("pad", {std::max(size.x, 1.0f), size.y});
  ImGui::PopID();
  if (chosen || ImGui::IsItemHovered() || !flat) {
    fill_item(chosen ? theme::kAccentWash : ImGui::IsItemHovered() ? theme::kWellHovered : theme::kWell, px(6));
  }
  return clicked;
}

void chevron(ImVec2 centre, bool down) {
  const float r = px(4);
  const std::array<ImVec2, 3> points =
      down ? std::array<ImVec2, 3>{{{centre.x - r, centre.y - r / 2},
                                    {centre.x, centre.y + r / 2},
                                    {centre.x + r, centre.y - r / 2}}}
           : std::array<ImVec2, 3>{
                 {{centre.x - r / 2, centre.y - r}, {centre.x + r / 2, centre.y}, {centre.x - r / 2, centre.y + r}}};
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), 3, theme::kQuiet, 0, px(3) / 2);
}

}  // namespace

void begin_card(const char* name, ImVec2 at, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSize(size);
  // Tab moves to the next text box while one is being edited, but must not start editing one otherwise.
  flags |= ImGui::GetIO().WantTextInput ? ImGuiWindowFlags_NoNavFocus : ImGuiWindowFlags_NoNav;
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_AlwaysAutoResize);
}

void text(std::string_view words, ImU32 colour, ImFont* font) {
  ImGui::PushFont(or_body(font));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void paragraph(std::string_view words, ImU32 colour, ImFont* font, float width) {
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
  text(words, colour, font);
  ImGui::PopTextWrapPos();
}

void note(std::string_view words) { paragraph(words, theme::kQuiet, theme::fonts().small); }

void heading(std::string_view words) {
  ImGui::Dummy(px(0, 2));
  text(words, theme::kText, theme::fonts().strong);
}

float text_width(std::string_view words, ImFont* font) {
  if (words.empty()) return 0;
  return or_body(font)->CalcTextSizeA(height_of(font), FLT_MAX, 0, words.data(), words.data() + words.size()).x;
}

void text_at(ImVec2 at, ImVec2 pivot, std::string_view words, ImU32 colour, ImFont* font) {
  if (words.empty()) return;
  const float height = height_of(font);
  const ImVec2 corner(std::round(at.x - text_width(words, font) * pivot.x), std::round(at.y - height * pivot.y));
  ImGui::GetWindowDrawList()->AddText(or_body(font), height, corner, colour, words.data(), words.data() + words.size());
}

void tooltip(std::string_view words, std::string_view more) {
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  // It appears after a delay, so that it doesn't cover other controls while the mouse passes by.
  static ImVec2 item;
  static double since = 0;
  const ImVec2 corner = ImGui::GetItemRectMin();
  if (corner.x != item.x || corner.y != item.y || ImGui::IsMouseReleased(0)) since = ImGui::GetTime();
  item = corner;
  if (ImGui::GetTime() - since < 0.45) return;
  ImGui::BeginTooltip();
  paragraph(words, theme::kText, nullptr, px(270));
  if (!more.empty()) paragraph(more, theme::kQuiet, theme::fonts().small, px(270));
  ImGui::EndTooltip();
}

float target_size() { return px(26); }

bool menu_item(std::string_view label, std::string_view keys) {
  const bool clicked = pad(label, {std::max(ImGui::GetContentRegionAvail().x, px(260)), target_size()}, false, true);
  const ImVec2 left = item_point(0, 0.5f), right = item_point(1, 0.5f);
  text_at({left.x + px(8), left.y}, {0, 0.5f}, label, theme::kText);
  text_at({right.x - px(8), right.y}, {1, 0.5f}, keys, theme::kQuiet, theme::fonts().small);
  if (clicked) ImGui::CloseCurrentPopup();
  return clicked;
}

bool button(std::string_view label, float width, bool chosen, bool flat) {
  const bool clicked = pad(label, {width > 0 ? width : text_width(label) + px(20), px(26)}, chosen, flat);
  text_at(item_point(0.5f, 0.5f), {0.5f, 0.5f}, label, chosen ? theme::kAccent : theme::kText);
  return clicked;
}

bool icon_button(Icon icon, std::string_view tip, bool chosen, ImU32 colour, float side) {
  const bool clicked = pad(tip, px(side, std::min(side, 26.0f)), chosen, true);
  draw_icon(icon, item_point(0.5f, 0.5f), chosen && colour == theme::kText ? theme::kAccent : colour);
  tooltip(tip);
  return clicked;
}

std::optional<std::size_t> segments(std::span<const std::string> labels, std::size_t chosen, float left_free) {
  float spare = ImGui::GetContentRegionAvail().x - left_free - px(3) * static_cast<float>(labels.size() - 1);
  for (const std::string& label : labels) spare -= text_width(label);
  std::optional<std::size_t> clicked;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, px(3));
    const float width = std::floor(text_width(labels[i]) + spare / static_cast<float>(labels.size()));
    if (button(labels[i], width, i == chosen)) clicked = i;
  }
  return clicked;
}

std::optional<std::size_t> dropdown(const char* id, std::span<const std::string> labels, std::size_t chosen,
                                    float width) {
  if (pad(id, {width, ImGui::GetFrameHeight()}, false, false)) ImGui::OpenPopup(id);
  const ImVec2 left = item_point(0, 0.5f), below = item_point(0, 1);
  if (chosen < labels.size()) text_at({left.x + px(8), left.y}, {0, 0.5f}, labels[chosen], theme::kText);
  chevron({left.x + width - px(13), left.y}, true);
  const float list_height = px(28) * static_cast<float>(labels.size()) + px(10);
  ImGui::SetNextWindowPos({below.x, std::min(below.y + px(2), ImGui::GetIO().DisplaySize.y - list_height)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(4, 4));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
  std::optional<std::size_t> clicked;
  if (ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove)) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (button(labels[i], width - px(8), i == chosen, true)) clicked = i;
    }
    if (clicked || escape_pressed()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
  return clicked;
}

bool toggle(const char* id, bool on) {
  const bool clicked = ImGui::InvisibleButton(id, {px(34), ImGui::GetFrameHeight()});
  const ImVec2 left = item_point(0, 0.5f);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({left.x, left.y - px(9)}, {left.x + px(34), left.y + px(9)},
                     on ? theme::kAccent : theme::kWellHovered, px(9));
  draw.AddCircleFilled({left.x + px(on ? 25 : 9), left.y}, px(6), on ? theme::kGround : theme::kQuiet);
  return clicked;
}

std::optional<float> slider(const char* id, float position) {
  const float width = ImGui::GetContentRegionAvail().x, knob = px(6);
  ImGui::InvisibleButton(id, {width, px(14)});
  const ImVec2 left = item_point(0, 0.5f);
  const float x = left.x + knob + std::clamp(position, 0.0f, 1.0f) * (width - 2 * knob);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({left.x, left.y - px(2)}, {left.x + width, left.y + px(2)}, theme::kWellHovered, px(2));
  draw.AddRectFilled({left.x, left.y - px(2)}, {x, left.y + px(2)}, theme::kAccent, px(2));
  draw.AddCircleFilled({x, left.y}, ImGui::IsItemHovered() || ImGui::IsItemActive() ? knob + 1 : knob, theme::kText);
  if (!ImGui::IsItemActive()) return std::nullopt;
  return std::clamp((ImGui::GetIO().MousePos.x - left.x - knob) / (width - 2 * knob), 0.0f, 1.0f);
}

std::optional<float> named_slider(const std::string& name, float position) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  text_at({at.x + px(4), at.y + px(6)}, {0.5f, 0.5f}, name, theme::kQuiet, theme::fonts().small);
  ImGui::SetCursorScreenPos({at.x + px(16), at.y});
  return slider(name.c_str(), position);
}

void focus_next_entry() { entry_takes_focus = true; }

std::optional<std::string> entry(const char* id, const std::string& value, float width) {
  // Only one entry is edited at a time, and what was typed in it must outlive the frames until it is done.
  static ImGuiID edited = 0;
  static std::string typed;
  std::array<char, 4097> buffer{};
  const ImGuiID own = ImGui::GetID(id);
  (edited == own ? typed : value).copy(buffer.data(), buffer.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (std::exchange(entry_takes_focus, false)) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputText(id, buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
    edited = own;
    typed = buffer.data();
  }
  if (edited != own || ImGui::IsItemActive()) return std::nullopt;
  edited = 0;
  return typed;
}

bool fold(std::string_view label) {
  const ImGuiID id = ImGui::GetID(label.data(), label.data() + label.size());
  bool* open = ImGui::GetStateStorage()->GetBoolRef(id, false);
  if (pad(label, {ImGui::GetContentRegionAvail().x, px(26)}, false, true)) *open = !*open;
  const ImVec2 left = item_point(0, 0.5f);
  chevron({left.x + px(8), left.y}, *open);
  text_at({left.x + px(22), left.y}, {0, 0.5f}, label, theme::kText, theme::fonts().strong);
  return *open;
}

void label_for(std::string_view label, float item_width) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine(right - item_width);
}

void progress(std::optional<float> done, float width) {
  ImGui::ProgressBar(done.value_or(0), {width, px(5)}, "");
  if (done) return;
  const ImVec2 corner = ImGui::GetItemRectMin();
  const float left = corner.x + width * 0.4f * (1 - static_cast<float>(std::cos(2 * ImGui::GetTime())));
  ImGui::GetWindowDrawList()->AddRectFilled({left, corner.y}, {left + width * 0.2f, corner.y + px(5)}, theme::kAccent,
                                            px(3));
}

double typed_number(const std::string& what, std::string_view typed, double min, double max) {
  float number = 0;
  ParamTable table;
  const std::size_t last_digit = typed.find_last_of("0123456789");
  const std::string digits(last_digit == std::string_view::npos ? typed : typed.substr(0, last_digit + 1));
  return std::get<double>(table.add(what, number).range(min, max).checked(digits));
}

std::string capitalised(std::string_view words) {
  std::string text(words);
  std::replace(text.begin(), text.end(), '_', ' ');
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

}  // namespace whorl::ui
