// The widgets that choose a palette, and edit colours of your own.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "core/colour.h"
#include "core/text.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

ImU32 as_shown(Colour colour) { return IM_COL32(colour.levels().r, colour.levels().g, colour.levels().b, 255); }

bool swatch(const std::string& name, const Stops& stops, Colour ground, float width, bool chosen) {
  const bool clicked = blank_button(name, {width, target_size()});
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, theme::kWell, px(4));
  const float inset = px(3);
  // Paper has a stripe of its own, since as a border it would look like the ring of the chosen swatch.
  const int paper = stops.count > 0 && is_pale(ground) ? 2 : 0;
  const auto edge = [&](int i) {
    return std::round(low.x + inset +
                      (width - 2 * inset) * static_cast<float>(i + paper) / static_cast<float>(stops.count + paper));
  };
  if (paper > 0) draw.AddRectFilled({low.x + inset, low.y + inset}, {edge(0), high.y - inset}, as_shown(ground));
  for (int i = 0; i < stops.count; ++i)
    draw.AddRectFilled({edge(i), low.y + inset}, {edge(i + 1), high.y - inset}, as_shown(stops.slots[i]));
  if (stops.count == 0)
    text_at({(low.x + high.x) / 2, (low.y + high.y) / 2}, {0.5f, 0.5f}, "Own", theme::kText, theme::fonts().small);
  draw.AddRect(low, high,
               chosen         ? theme::kAccent
               : pointed_at() ? theme::kText
                              : theme::kWellHovered,
               px(4), 0, px(chosen ? 2 : 1));
  tooltip(name);
  return clicked;
}

/// An entry has one line, so it drops the line breaks between the colours of a pasted list or GIMP palette. This gets
/// them back from the clipboard.
std::string as_pasted(const std::string& typed) {
  const auto joined = [](std::string_view text) { return fmt::format("{}", fmt::join(words_of(text, " \t\r\n"), "")); };
  const char* copied = ImGui::GetClipboardText();
  return copied != nullptr && joined(copied) == joined(typed) ? copied : typed;
}

}  // namespace

void palette_swatches(const Look& look, std::vector<Setting>& changes) {
  constexpr int kColumns = 6;
  const float gap = px(4), width = std::floor((ImGui::GetContentRegionAvail().x + gap) / kColumns - gap);
  const bool own = look.colours.count > 0;
  int drawn = 0;
  for (const Palette& one : palettes()) {
    if (swatch(capitalised(one.name), one.gradient().stops, one.background, width,
               !own && &one == &palette(look.palette))) {
      changes.insert(changes.end(), {{"render.palette", std::string(one.name)},
                                     {"render.colours", std::string()},
                                     {"render.background", one.background.text()}});
    }
    if (++drawn % kColumns != 0) ImGui::SameLine(0, gap);
  }
  if (swatch("Your own colours", look.colours, look.background, width, own) && !own) {
    const auto& stops = palette(look.palette).stops;
    changes.push_back({"render.colours", stops_text({3, {stops[0], stops[2], stops[3]}})});
  }
}

std::optional<Colour> colour_well(Colour colour) {
  if (blank_button("Pick a colour", {icon_width(26), ImGui::GetFrameHeight()})) ImGui::OpenPopup("picker");
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddRectFilled(low, high, as_shown(colour), px(6));
  ImGui::GetWindowDrawList()->AddRect(low, high, theme::kWellHovered, px(6));
  const bool above = low.y > ImGui::GetIO().DisplaySize.y / 2;
  const float right = std::min(low.x + px(250), ImGui::GetIO().DisplaySize.x - margin());
  if (!begin_menu("picker", {right, above ? low.y - px(4) : high.y + px(4)}, {1, above ? 1.0f : 0.0f}, px(250)))
    return std::nullopt;
  glm::vec3 srgb = colour.srgb();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  const bool picked =
      ImGui::ColorPicker3("##picker", &srgb.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview);
  end_menu();
  return picked ? std::optional(Colour::from_srgb(srgb)) : std::nullopt;
}

std::optional<std::string> colour_editor(const Stops& colours) {
  std::vector<std::string> texts;
  for (const Colour colour : colours.items()) texts.push_back(colour.text());
  const std::vector<std::string> before = texts;
  std::optional<std::string> whole_value;
  for (int i = 0; i < colours.count; ++i) {
    ImGui::PushID(i);
    std::string& own = texts[i];
    if (const auto picked = colour_well(colours.slots[i])) own = picked->text();
    ImGui::SameLine();
    // Several colours may be pasted into one entry.
    if (auto typed = entry("##Colour", before[i],
                           ImGui::GetContentRegionAvail().x - 2 * (icon_width(26) + ImGui::GetStyle().ItemSpacing.x))) {
      const auto pasted = colours_in_text(as_pasted(*typed));
      if (!pasted) whole_value = typed;
      own.clear();
      for (const Colour colour : pasted.value_or(std::vector<Colour>())) own += colour.text() + ",";
      // A pasted palette that is too long to add to the other colours replaces them.
      if (pasted && pasted->size() + before.size() - 1 > colours.slots.size()) whole_value = own;
    }
    ImGui::SameLine();
    if (icon_button(Icon::kUp, "Move it up", false, i > 0 ? theme::kText : theme::kWellHovered, 26) && i > 0)
      std::swap(own, texts[i - 1]);
    ImGui::SameLine();
    const bool spare = colours.count > 2;
    if (icon_button(Icon::kRemove, "Remove it", false, spare ? theme::kText : theme::kWellHovered, 26) && spare)
      own.clear();
    ImGui::PopID();
  }
  if (colours.count > 0 && colours.count < std::ssize(colours.slots) &&
      button("Add a colour", ImGui::GetContentRegionAvail().x))
    texts.emplace_back("#ffffff");
  if (whole_value) return whole_value;
  if (texts == before) return std::nullopt;
  return fmt::format("{}", fmt::join(texts, ","));
}

}  // namespace whorl::ui
