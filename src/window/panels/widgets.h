#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/draw_list.h"
#include "core/params.h"
#include "window/panels/theme.h"

// The pieces that the panels are made of. Text is drawn as it is, and never read as a format or an ImGui label.
namespace whorl::ui {

using theme::px;

inline constexpr float kBarHeight = 44, kMargin = 10, kPanelWidth = 300, kCardWidth = 312, kTimelineHeight = 38;

/// The width of the picture that the side panel leaves free.
inline float free_width() { return ImGui::GetIO().DisplaySize.x - px(kPanelWidth + kMargin); }
/// The height that the timeline takes from the bottom of the window, which is 0 in one that is too small for it.
inline float timeline_room() {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  return window.x >= px(480) && window.y >= px(360) ? px(kTimelineHeight + 6) : 0;
}

enum class Icon {
  kPause,
  kPlay,
  kStep,
  kSlow,
  kRestart,
  kDice,
  kUndo,
  kCamera,
  kRecord,
  kStop,
  kTour,
  kHide,
  kFull,
  kHelp,
  kRemove,
  kUp,
  kDown,
  kKeyframe,
  kKeyframeHere,
  kProbe,
  kIn,
  kOut
};
/// Within a square of about 16 units.
void draw_icon(Icon icon, ImVec2 centre, ImU32 colour);

/// A fixed, untitled window, with its `pivot` (0 to 1) at `at`. A size of 0 fits the contents. Always call ImGui::End.
void begin_card(const char* name, ImVec2 at, ImVec2 pivot, ImVec2 size = {0, 0}, ImGuiWindowFlags flags = 0);

void text(std::string_view words, ImU32 colour = theme::kText, ImFont* font = nullptr);
/// Wrapped to the width of the window, or to this width.
void paragraph(std::string_view words, ImU32 colour = theme::kText, ImFont* font = nullptr, float width = 0);
void note(std::string_view words);
void heading(std::string_view words);
/// Draws without taking room. `pivot` is the part of the text's box that lies at `at`.
void text_at(ImVec2 at, ImVec2 pivot, std::string_view words, ImU32 colour, ImFont* font = nullptr);
float text_width(std::string_view words, ImFont* font = nullptr);

/// For the last item. The second part is set small and quiet.
void tooltip(std::string_view words, std::string_view more = {});

/// The least height of a control: 26 units for a mouse, and 44 for a finger.
float target_size();

/// A row of a menu, with its shortcut at the right. A click closes the menu.
bool menu_item(std::string_view label, std::string_view keys = {});
/// A `width` of 0 fits the label. A flat button has no ground until it is hovered or chosen.
bool button(std::string_view label, float width = 0, bool chosen = false, bool flat = false);
bool icon_button(Icon icon, std::string_view tip, bool chosen = false, ImU32 colour = theme::kText, float side = 30);
/// Buttons side by side that fill the width. Returns the one that was clicked.
std::optional<std::size_t> segments(std::span<const std::string> labels, std::size_t chosen, float left_free);
std::optional<std::size_t> dropdown(const char* id, std::span<const std::string> labels, std::size_t chosen,
                                    float width);
/// Returns whether it was clicked.
bool toggle(const char* id, bool on);
/// A thin slider over 0 to 1. Returns the position while it is held.
std::optional<float> slider(const char* id, float position);
/// The same after a short name, such as that of an axis.
std::optional<float> named_slider(const std::string& name, float position);
/// Shows `value` until it is edited, and returns what was typed once that is done.
std::optional<std::string> entry(const char* id, const std::string& value, float width);
/// The next entry that is drawn takes the keyboard.
void focus_next_entry();
/// A heading that folds what follows it. Returns whether it is open.
bool fold(std::string_view label);
/// A label at the left; the next item, of this width, goes at the right of the same line.
void label_for(std::string_view label, float item_width);
/// If it is not known how much is done, a mark goes to and fro.
void progress(std::optional<float> done, float width);

/// What was typed in an entry, as a parameter would read it, with any unit after it left out. Throws InputError.
double typed_number(const std::string& what, std::string_view typed, double min, double max);

std::string capitalised(std::string_view words);

template <typename T>
using Options = std::vector<std::pair<std::string, T>>;

/// A labelled list that sets a value of the window's own.
template <typename T>
void choose(const char* label, const Options<T>& options, T& value) {
  std::vector<std::string> labels;
  std::size_t chosen = options.size();
  for (const auto& [name, option] : options) {
    if (option == value) chosen = labels.size();
    labels.push_back(name);
  }
  label_for(label, px(150));
  if (const auto clicked = dropdown(label, labels, chosen, px(150))) value = options[*clicked].second;
}

inline void switch_row(const char* label, bool& on) {
  label_for(label, px(34));
  if (toggle(label, on)) on = !on;
}

/// A swatch for each palette, and one for the user's own colours. A click adds the settings that choose it.
void palette_swatches(const Look& look, std::vector<Setting>& changes);

/// A picker and an entry for each colour, which takes a pasted palette too. Returns a new value for `render.colours`,
/// which may be a wrong one.
std::optional<std::string> colour_editor(const Stops& colours);

}  // namespace whorl::ui
