#include "window/panels/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "window/gui.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

constexpr ImU32 kFilmWash = IM_COL32(255, 255, 255, 26);

/// The first of 1, 2, 5, 10, 15, 30, 60, 120 … that is at least this many seconds.
std::int64_t round_seconds(double least) {
  for (const std::int64_t seconds : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200}) {
    if (static_cast<double>(seconds) >= least) return seconds;
  }
  return 1800 * static_cast<std::int64_t>(std::ceil(least / 1800));
}

std::int64_t track_ticks(const LiveRun& run) {
  double seconds = seconds_at(std::max({run.clip().end, run.transport.in.value_or(0), run.transport.out.value_or(0)}));
  for (const Animation& animation : run.bound().animations())
    seconds = std::max(seconds, animation.keyframes.back().seconds);
  return kTicksPerSecond * round_seconds(std::max(seconds, 10.0));
}

Animation without(const Editor& editor, const std::string& key, double seconds) {
  const Animation* found = animation_of(editor.bound().animations(), key);
  Animation rest = found ? *found : Animation{key};
  std::erase_if(rest.keyframes, [&](const Keyframe& keyframe) { return keyframe.seconds == seconds; });
  return rest;
}

}  // namespace

float Timeline::x_of(double tick) const {
  return std::round(left_ + width_ * static_cast<float>(tick / static_cast<double>(ticks_)));
}

std::int64_t Timeline::tick_at(float x) const {
  const double tick = std::clamp((x - left_) / width_, 0.0f, 1.0f) * static_cast<double>(ticks_);
  const double second = std::round(tick / kTicksPerSecond) * kTicksPerSecond;
  return std::llround(std::abs(x_of(second) - x) <= px(3) ? second : tick);
}

// The marks of different parameters stand at different heights, so that each can be reached.
ImVec2 Timeline::place_of(const Editor& editor, const Mark& mark) const {
  const std::vector<Animation>& all = editor.bound().animations();
  const auto row = static_cast<float>(std::ranges::find(all, mark.key, &Animation::key) - all.begin());
  const auto rows = static_cast<float>(all.size());
  return {x_of(mark.seconds * kTicksPerSecond), line_y_ + (row - (rows - 1) / 2) * std::min(px(9), px(20) / rows)};
}

std::optional<Timeline::Mark> Timeline::mark_at(const Editor& editor, ImVec2 point) const {
  std::optional<Mark> nearest;
  float distance = px(7);
  for (const Animation& animation : editor.bound().animations()) {
    for (const Keyframe& keyframe : animation.keyframes) {
      const Mark mark{animation.key, keyframe.seconds};
      const ImVec2 place = place_of(editor, mark);
      const float apart = std::hypot(place.x - point.x, place.y - point.y);
      if (apart >= distance) continue;
      distance = apart;
      nearest = mark;
    }
  }
  return nearest;
}

void Timeline::take_hold(LiveRun& run) {
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  // The playhead often stands on the in or out point, so those are grabbed below the line.
  const auto at_point = [&](std::optional<std::int64_t> tick) {
    return tick && mouse.y > line_y_ + px(4) && std::abs(x_of(static_cast<double>(*tick)) - mouse.x) < px(6);
  };
  chosen_ = mark_at(run, mouse);
  held_ = chosen_                       ? Held::kKeyframe
          : at_point(run.transport.in)  ? Held::kIn
          : at_point(run.transport.out) ? Held::kOut
                                        : Held::kPlayhead;
  if (chosen_) run.seek(std::llround(chosen_->seconds * kTicksPerSecond));
  if (held_ == Held::kPlayhead) run.seek(tick_at(mouse.x));
}

void Timeline::drag(LiveRun& run) {
  if (!ImGui::IsMouseDragging(0, px(2))) return;
  const std::int64_t tick = tick_at(ImGui::GetIO().MousePos.x);
  const auto& [in, out] = std::pair(run.transport.in, run.transport.out);
  if (held_ == Held::kPlayhead && tick != run.clip().tick) run.seek(tick);
  if (held_ == Held::kIn) run.transport.mark(true, out ? std::min(tick, *out - 1) : tick);
  if (held_ == Held::kOut) run.transport.mark(false, in ? std::max(tick, *in + 1) : tick);
  if (held_ != Held::kKeyframe || !chosen_) return;
  const Animation* animation = animation_of(run.bound().animations(), chosen_->key);
  if (animation == nullptr || std::ranges::count(animation->keyframes, seconds_at(tick), &Keyframe::seconds) > 0)
    return;
  const auto held = std::ranges::find(animation->keyframes, chosen_->seconds, &Keyframe::seconds);
  if (held == animation->keyframes.end()) return;
  Animation moved = without(run, chosen_->key, chosen_->seconds);
  moved.put({seconds_at(tick), held->value});
  run.set_keyframes(std::move(moved));
  chosen_->seconds = seconds_at(tick);
  run.seek(tick);
}

bool Timeline::remove_chosen(Editor& editor) {
  const std::optional<Mark> mark = hovered_ ? hovered_ : chosen_;
  chosen_ = hovered_ = std::nullopt;
  if (mark) editor.set_keyframes(without(editor, mark->key, mark->seconds));
  return mark.has_value();
}

void Timeline::keyframe_menu(Editor& editor) {
  if (!ImGui::BeginPopup("keyframe", ImGuiWindowFlags_NoMove)) return;
  const Animation* found = chosen_ ? animation_of(editor.bound().animations(), chosen_->key) : nullptr;
  bool done = found == nullptr || escape_pressed();
  if (found != nullptr) {
    Animation animation = *found;
    text(editor.bound().params().at(animation.key).info().label, theme::kText, theme::fonts().strong);
    for (std::size_t ease = 0; ease < ease_names().size(); ++ease) {
      if (ease > 0) ImGui::SameLine(0, px(3));
      if (button(capitalised(ease_names()[ease]), px(68), animation.ease == static_cast<Ease>(ease)))
        editor.set_keyframes({animation.key, animation.keyframes, static_cast<Ease>(ease)});
    }
    if (button("Delete this keyframe", px(210))) done = remove_chosen(editor);
    if (button("Delete all of its keyframes", px(210))) editor.set_keyframes({animation.key});
  }
  if (done) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void Timeline::paint(const LiveRun& run) const {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const Clip& clip = run.clip();
  const auto x = [this](std::int64_t tick) { return x_of(static_cast<double>(tick)); };
  const auto band = [&](float from, float to, float half, ImU32 colour) {
    draw.AddRectFilled({from, line_y_ - half}, {to, line_y_ + half}, colour, px(2));
  };
  const std::int64_t step = round_seconds(seconds_at(ticks_) * px(56) / width_);
  for (std::int64_t second = 0; second * kTicksPerSecond <= ticks_; second += step) {
    const float at = x(second * kTicksPerSecond);
    draw.AddRectFilled({at, line_y_ - px(6)}, {at + 1, line_y_}, theme::kFaint);
    const std::string label = step < 30 ? std::to_string(second) : fmt::format("{}:{:02}", second / 60, second % 60);
    text_at({at, line_y_ - px(6)}, {0.5f, 1}, label, theme::kQuiet, theme::fonts().small);
  }
  band(left_, left_ + width_, px(2), theme::kWell);
  band(left_, x(clip.end), px(2), theme::kFaint);
  band(left_, x(clip.tick), px(2), theme::kAccent);
  const auto& [in, out] = std::pair(run.transport.in, run.transport.out);
  if (in || out) band(x(in.value_or(0)), x(out.value_or(std::max(clip.end, in.value_or(0)))), px(9), kFilmWash);
  for (const auto& [point, inward] : {std::pair(in, px(7)), std::pair(out, -px(7))}) {
    if (!point) continue;
    const float at = x(*point), foot = line_y_ + px(12);
    draw.AddRectFilled({at - 1, line_y_ - px(9)}, {at + 1, foot}, theme::kText);
    draw.AddTriangleFilled({at, foot - px(7)}, {at + inward, foot}, {at, foot}, theme::kText);
  }
  const float head = x(clip.tick);
  draw.AddCircleFilled({head, line_y_}, px(6), run.replay_progress() ? theme::kQuiet : theme::kText);
  for (const Animation& animation : run.bound().animations()) {
    for (const Keyframe& keyframe : animation.keyframes) {
      const Mark mark{animation.key, keyframe.seconds};
      draw_icon(Icon::kKeyframeHere, place_of(run, mark), mark == chosen_ ? theme::kAlarm : theme::kWarning);
      draw_icon(Icon::kKeyframe, place_of(run, mark), theme::kGround);
    }
  }
}

void Timeline::draw_track(LiveRun& run, float width) {
  ImGui::InvisibleButton("track", {width, height()});
  left_ = ImGui::GetItemRectMin().x + px(12);
  width_ = width - px(26);
  line_y_ = std::round(ImGui::GetItemRectMin().y + px(21));
  if (ImGui::IsItemActivated()) take_hold(run);
  if (ImGui::IsItemActive()) {
    drag(run);
  } else {
    held_ = Held::kNothing;
    ticks_ = track_ticks(run);
  }
  const std::optional<Mark> under = ImGui::IsItemHovered() ? mark_at(run, ImGui::GetIO().MousePos) : std::nullopt;
  hovered_ = under;
  if (under) {
    tooltip(fmt::format("{} at {:.2f} s", run.bound().params().at(under->key).info().label, under->seconds),
            "Drag it, or right-click for its easing. Delete removes it.");
    if (ImGui::IsMouseClicked(1)) {
      chosen_ = under;
      ImGui::OpenPopup("keyframe");
    }
  } else if (ImGui::IsMouseClicked(0) && !ImGui::IsItemHovered() && !ImGui::IsPopupOpen("keyframe")) {
    chosen_.reset();
  }
  paint(run);
}

float Timeline::height() { return std::max(px(32), target_size()); }

void Timeline::draw(LiveRun& run, float width) {
  const ImVec2 corner = ImGui::GetCursorPos();
  const auto go_to = [&](float x, float y) { ImGui::SetCursorPos({corner.x + x, corner.y + y}); };
  const std::int64_t tick = run.clip().tick;
  Transport& transport = run.transport;
  go_to(0, px(3));
  if (icon_button(transport.paused ? Icon::kPlay : Icon::kPause, "Pause or play (Space)", transport.paused))
    transport.paused = !transport.paused;
  go_to(px(34), px(4));
  const std::string time = fmt::format("{:.{}f} s", seconds_at(tick), transport.paused ? 2 : 1);
  if (const auto typed = entry("##time", time, px(66))) {
    run.messages.attempt([&] {
      // The ruler writes a long time as 11:30.
      double seconds = 0;
      for (const std::string_view part : words_of(*typed, ":"))
        seconds = 60 * seconds + typed_number("the time", part, 0, kLatestKeyframe);
      if (!trimmed(*typed).empty())
        run.seek(std::llround(std::min<double>(seconds, kLatestKeyframe) * kTicksPerSecond));
    });
  }
  tooltip("The playhead's time. Type another to go there.",
          "The arrow keys move it by a second, and the comma and full stop by a tick. X erases what follows it.");
  go_to(px(104), 0);
  draw_track(run, width - px(104 + 54));
  for (const bool in : {true, false}) {
    std::optional<std::int64_t>& point = in ? transport.in : transport.out;
    go_to(width - px(in ? 53 : 26), px(3));
    const char* tip = in ? "Start a film here (I), or clear that point" : "End a film here (O), or clear that point";
    if (icon_button(in ? Icon::kIn : Icon::kOut, tip, point.has_value(), theme::kText, 26))
      point ? point.reset() : run.transport.mark(in, tick);
  }
  keyframe_menu(run);
}

}  // namespace whorl::ui
