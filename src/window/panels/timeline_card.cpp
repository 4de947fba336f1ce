// The card of the keyframe, drag or timed change that is chosen on the timeline.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "window/gui.h"
#include "window/panels/timeline.h"
#include "window/panels/widgets.h"

namespace whorl::ui {

std::int64_t Timeline::tick_of(const Item& item) {
  const auto* key = std::get_if<Key>(&item);
  return key ? std::llround(key->seconds * kTicksPerSecond) : std::get<Mark>(item).from;
}

std::string Timeline::name_of(const Editor& editor, const Item& item) {
  const ParamTable& params = editor.bound().params();
  if (const auto* key = std::get_if<Key>(&item))
    return fmt::format("{}: keyframe at {:.2f} s", params.at(key->key).info().label, key->seconds);
  const Mark& mark = std::get<Mark>(item);
  const double from = seconds_at(mark.from), to = seconds_at(mark.to);
  if (mark.kind == Mark::Kind::kChange) {
    const Param::Info& first = params.at(mark.keys.front()).info();
    const bool has_more = mark.keys.size() > 1 && first.list.empty();
    return fmt::format("{}{} changed at {:.1f} s", first.list.empty() ? first.label : capitalised(first.list),
                       has_more ? fmt::format(" and {} more", mark.keys.size() - 1) : "", from);
  }
  if (mark.kind == Mark::Kind::kDrag && to - from < 0.15) return fmt::format("A click at {:.1f} s", from);
  return fmt::format("{} from {:.1f} to {:.1f} s", mark.kind == Mark::Kind::kDrag ? "A drag" : "The mouse moves", from,
                     to);
}

Animation Timeline::without(const Editor& editor, const Key& key) {
  const Animation* found = animation_of(editor.bound().animations(), key.key);
  Animation rest = found ? *found : Animation{key.key};
  std::erase_if(rest.keyframes, [&](const Keyframe& keyframe) { return keyframe.seconds == key.seconds; });
  return rest;
}

bool Timeline::remove_chosen(Editor& editor) {
  const std::optional<Item> item = hovered_ ? hovered_ : chosen_;
  chosen_ = hovered_ = std::nullopt;
  list_items(editor);
  if (!item || std::ranges::count(items_, *item) == 0) return false;
  if (const auto* key = std::get_if<Key>(&*item)) {
    editor.set_keyframes(without(editor, *key));
  } else {
    editor.remove_mark(std::get<Mark>(*item));
  }
  return true;
}

void Timeline::draw_card(LiveRun& run, float bottom) {
  if (!chosen_ || held_ != Held::kNothing) return;
  const Item item = *chosen_;
  const float width = px(264), edge = margin();
  const float left = std::min(place_of(run, item).first.x - width / 2, ImGui::GetIO().DisplaySize.x - width - edge);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 10));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 6));
  ImGui::SetNextWindowBgAlpha(1);
  begin_card("chosen", {std::max(left, edge), bottom - px(6)}, {0, 1}, {width, 0});
  bring_card_to_front();
  paragraph(name_of(run, item), theme::kText, theme::fonts().strong);
  const float row = ImGui::GetContentRegionAvail().x, small = px(76), wide = row - small - px(4);
  const auto* key = std::get_if<Key>(&item);
  const Animation* found = key ? animation_of(run.bound().animations(), key->key) : nullptr;
  const bool is_change = !key && std::get<Mark>(item).kind == Mark::Kind::kChange;
  if (found != nullptr) {
    const Animation animation = *found;
    std::vector<std::string> eases;
    std::ranges::transform(ease_names(), std::back_inserter(eases), capitalised);
    if (const auto ease = segments(eases, static_cast<std::size_t>(animation.ease)))
      run.set_keyframes({animation.key, animation.keyframes, static_cast<Ease>(*ease)});
    if (button("Delete all its keyframes", wide)) run.set_keyframes({animation.key});
  } else if (is_change) {
    if (button("Apply from the start", wide)) run.apply_from_start(std::get<Mark>(item));
  } else if (button("Go to just before it", wide)) {
    run.seek(tick_of(item) - 1);
  }
  ImGui::SameLine();
  if (button("Delete", small)) remove_chosen(run);
  if (key || is_change) note("Drag its mark to move it.");
  const bool clicked_away =
      ImGui::IsMouseClicked(0) && !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (clicked_away) chosen_.reset();
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace whorl::ui
