#include "window/panels/follow_menu.h"

#include "window/panels/controls.h"
#include "window/panels/widgets.h"

namespace whorl::ui {

std::optional<Animation> follow_menu(const Editor& editor, const Param& row, FunctionRef<Value()> loud, float side) {
  const std::string& key = row.info().key;
  const Animation* animation = animation_of(editor.bound().animations(), key);
  const bool follows = animation != nullptr && animation->follows;
  if (icon_button(Icon::kSound, "Follow the sound", false, follows ? theme::kAccent : theme::kFaint, side))
    ImGui::OpenPopup("follow");
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const bool upward = high.y > ImGui::GetIO().DisplaySize.y / 2;
  if (!begin_menu("follow", {high.x, upward ? low.y : high.y}, {1, upward ? 1.0f : 0.0f}, px(250))) return std::nullopt;

  std::optional<Animation> chosen;
  const Sound sound = editor.clip().segment.sound.at(editor.clip().tick);
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(10));
  text(row.info().label + " follows", theme::kQuiet);
  ImGui::Dummy(px(0, 4));
  for (int index = 0; index < kChannels; ++index) {
    const auto channel = static_cast<Channel>(index);
    const ImVec2 at = ImGui::GetCursorPos();
    if (blank_button(channel_labels()[index], {width, target_size()})) {
      chosen = follows ? *animation : Animation::following(key, channel, row.get(), loud());
      chosen->follows = channel;
    }
    const ImVec2 corner = ImGui::GetItemRectMin(), after = ImGui::GetCursorPos();
    const bool on = follows && animation->follows == channel;
    if (on || pointed_at())
      ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(),
                                                on ? theme::kAccentWash : theme::kWellHovered, px(6));
    text_at({corner.x + px(10), corner.y + target_size() / 2}, {0, 0.5f}, channel_labels()[index], theme::kText);
    ImGui::SetCursorPos({at.x + px(104), at.y + (target_size() - ImGui::GetTextLineHeight()) / 2});
    meter(sound[channel], width - px(114));
    ImGui::SetCursorPos(after);
  }
  if (follows) {
    rule(px(9));
    for (const int end : {0, 1}) {
      ImGui::Dummy(px(0, 4));
      ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(10));
      label_for(end == 0 ? "In silence" : "At its loudest", px(110));
      if (auto typed = entry(end == 0 ? "##In silence" : "##At its loudest",
                             value_text(animation->keyframes[end].value), px(110))) {
        chosen = *animation;
        chosen->keyframes[end].value = std::move(*typed);
      }
    }
    ImGui::Dummy(px(0, 4));
    if (menu_item("Stop following")) chosen = Animation{key};
  } else if (animation != nullptr) {
    note("This takes the place of its keyframes.");
  }
  end_menu();
  return chosen;
}

void follow_meter(const Editor& editor, Channel channel) {
  text(channel_labels()[static_cast<std::size_t>(channel)], theme::kAccent, theme::fonts().small);
  ImGui::SameLine();
  meter(editor.clip().segment.sound.at(editor.clip().tick)[channel], ImGui::GetContentRegionAvail().x);
}

}  // namespace whorl::ui
