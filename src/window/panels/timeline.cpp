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

constexpr ImU32 kFilmWash = IM_COL32(255, 255, 255, 22), kDragColour = IM_COL32(176, 150, 255, 255);
constexpr ImU32 kPlayedWave = IM_COL32(96, 216, 214, 130), kComingWave = IM_COL32(176, 184, 204, 80);

/// The first of 1, 2, 5, 10, 15, 30, 60, 120 … that is at least this many seconds.
std::int64_t round_seconds(double least) {
  for (const std::int64_t seconds : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200}) {
    if (static_cast<double>(seconds) >= least) return seconds;
  }
  return 1800 * static_cast<std::int64_t>(std::ceil(least / 1800));
}

std::int64_t track_ticks(const LiveRun& run) {
  double seconds = seconds_at(std::max({run.clip().end, run.transport.in.value_or(0), run.transport.out.value_or(0)}));
  for (const Animation& animation : run.bound().animations()) seconds = std::max(seconds, animation.last_seconds());
  const Soundtrack& sound = run.clip().segment.sound;
  if (sound.song() && seconds_at(sound.ticks()) >= std::max(seconds, 10.0)) return sound.ticks();
  return kTicksPerSecond * round_seconds(std::max(seconds, 10.0));
}

/// The track then has a row to itself, above the buttons.
bool is_stacked() { return ImGui::GetIO().DisplaySize.x < px(600); }
float track_height() { return std::max(px(40), target_size() + px(10)); }
/// From the line down to the middle of the drags and changes.
float lane_drop() { return std::round(track_height() * 0.33f); }

}  // namespace

float Timeline::x_of(double tick) const {
  return std::round(left_ + width_ * static_cast<float>(tick / static_cast<double>(ticks_)));
}

std::int64_t Timeline::tick_at(float x) const {
  const double tick = std::clamp((x - left_) / width_, 0.0f, 1.0f) * static_cast<double>(ticks_);
  const double second = std::round(tick / kTicksPerSecond) * kTicksPerSecond;
  return std::llround(std::abs(x_of(second) - x) <= px(3) ? second : tick);
}

std::pair<ImVec2, float> Timeline::place_of(const Editor& editor, const Item& item) const {
  if (const auto* key = std::get_if<Key>(&item)) {
    // The keyframes of different parameters stand at different heights, so that each can be reached.
    const std::vector<Animation>& all = editor.bound().animations();
    const auto row = static_cast<float>(std::ranges::find(all, key->key, &Animation::key) - all.begin());
    const auto rows = static_cast<float>(all.size());
    const float rise = (row - (rows - 1) / 2) * std::min(px(8), px(16) / rows);
    return {{x_of(key->seconds * kTicksPerSecond), line_y_ + rise}, 0};
  }
  const Mark& mark = std::get<Mark>(item);
  const std::int64_t shift = moved_to_ && item == chosen_ ? *moved_to_ - mark.from : 0;
  const float from = x_of(static_cast<double>(mark.from + shift)), to = x_of(static_cast<double>(mark.to + shift));
  return {{(from + to) / 2, line_y_ + lane_drop()}, (to - from) / 2};
}

std::optional<Timeline::Item> Timeline::item_at(const Editor& editor, ImVec2 point) const {
  const bool in_lane = point.y > line_y_ + lane_drop() / 2;
  std::optional<Item> nearest;
  float least = sized_for_touch() ? px(20) : px(7);
  for (const Item& item : items_) {
    const auto* mark = std::get_if<Mark>(&item);
    if (mark && !in_lane) continue;
    const auto [middle, half] = place_of(editor, item);
    const float beside = std::max(std::abs(middle.x - point.x) - half, 0.0f);
    // A change is drawn over the drags, so it is found before them.
    const float apart =
        mark ? beside + (mark->kind == Mark::Kind::kChange ? 0 : px(4)) : std::hypot(beside, middle.y - point.y);
    if (apart >= least) continue;
    least = apart;
    nearest = item;
  }
  return nearest;
}

void Timeline::list_items(const Editor& editor) {
  items_.clear();
  // While another scene is starting, the clip is still the last one's.
  if (editor.clip().segment.scene.mode != editor.bound().name()) return;
  for (Mark& mark : marks_of(editor.clip().segment, editor.clip().end, editor.bound().mode().traits().hovers))
    items_.emplace_back(std::move(mark));
  for (const Animation& animation : editor.bound().animations()) {
    if (animation.follows) continue;
    for (const Keyframe& keyframe : animation.keyframes) items_.emplace_back(Key{animation.key, keyframe.seconds});
  }
  std::ranges::stable_sort(items_, {}, tick_of);
}

void Timeline::take_hold(LiveRun& run) {
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  // The playhead often stands on the in or out point, so those are grabbed off the line.
  const auto at_point = [&](std::optional<std::int64_t> tick) {
    return tick && std::abs(mouse.y - line_y_) > px(4) &&
           std::abs(x_of(static_cast<double>(*tick)) - mouse.x) < target_size() / 4;
  };
  chosen_ = item_at(run, mouse);
  held_ = chosen_                       ? Held::kItem
          : at_point(run.transport.in)  ? Held::kIn
          : at_point(run.transport.out) ? Held::kOut
                                        : Held::kPlayhead;
  if (chosen_ && std::holds_alternative<Key>(*chosen_)) run.seek(tick_of(*chosen_));
  if (held_ == Held::kPlayhead) run.seek(tick_at(mouse.x));
}

void Timeline::move_keyframe(LiveRun& run, Key& held, std::int64_t tick) {
  const Animation* animation = animation_of(run.bound().animations(), held.key);
  if (animation == nullptr || std::ranges::count(animation->keyframes, seconds_at(tick), &Keyframe::seconds) > 0)
    return;
  const auto keyframe = std::ranges::find(animation->keyframes, held.seconds, &Keyframe::seconds);
  if (keyframe == animation->keyframes.end()) return;
  Animation moved = without(run, held);
  moved.put({seconds_at(tick), keyframe->value});
  if (!run.set_keyframes(std::move(moved))) return;
  held.seconds = seconds_at(tick);
  run.seek(tick);
}

void Timeline::drag(LiveRun& run) {
  if (!ImGui::IsMouseDragging(0, px(2))) return;
  const std::int64_t tick = tick_at(ImGui::GetIO().MousePos.x);
  const auto& [in, out] = std::pair(run.transport.in, run.transport.out);
  if (held_ == Held::kPlayhead && tick != run.clip().tick) run.seek(tick);
  if (held_ == Held::kIn) run.transport.mark(true, out ? std::min(tick, *out - 1) : tick);
  if (held_ == Held::kOut) run.transport.mark(false, in ? std::max(tick, *in + 1) : tick);
  if (held_ != Held::kItem || !chosen_) return;
  if (auto* key = std::get_if<Key>(&*chosen_)) return move_keyframe(run, *key, tick);
  if (const Mark& mark = std::get<Mark>(*chosen_); mark.kind == Mark::Kind::kChange)
    moved_to_ = tick_at(x_of(static_cast<double>(mark.from)) + ImGui::GetMouseDragDelta(0, 0).x);
}

// The arrows up and down choose an item. With Shift, those to the side move it by a tenth of a second.
void Timeline::take_keys(LiveRun& run) {
  const auto steps = [](ImGuiKey back, ImGuiKey on) { return (key_pressed(on) ? 1 : 0) - (key_pressed(back) ? 1 : 0); };
  if (key_pressed(ImGuiKey_Home)) run.seek(0);
  if (key_pressed(ImGuiKey_End)) run.seek(run.clip().end);
  if (key_pressed(ImGuiKey_Space, false)) run.transport.paused = !run.transport.paused;
  const int across = steps(ImGuiKey_LeftArrow, ImGuiKey_RightArrow);
  const int onward = steps(ImGuiKey_UpArrow, ImGuiKey_DownArrow);
  if (onward != 0 && !items_.empty()) {
    const std::ptrdiff_t count = std::ssize(items_);
    const std::ptrdiff_t at = chosen_ ? std::ranges::find(items_, *chosen_) - items_.begin() : onward > 0 ? -1 : count;
    chosen_ = items_[(at + onward + count) % count];
  }
  if (across == 0) return;
  if (!chosen_ || !ImGui::GetIO().KeyShift) return run.seek_by(std::int64_t{across} * kTicksPerSecond);
  const std::int64_t tick = std::max<std::int64_t>(tick_of(*chosen_) + across * kTicksPerSecond / 10, 0);
  if (auto* key = std::get_if<Key>(&*chosen_)) return move_keyframe(run, *key, tick);
  if (std::get<Mark>(*chosen_).kind == Mark::Kind::kChange) moved_to_ = tick;
}

void Timeline::paint_item(const Editor& editor, const Item& item) const {
  const auto [middle, half] = place_of(editor, item);
  const bool lit = item == chosen_ || item == hovered_;
  const auto* mark = std::get_if<Mark>(&item);
  if (mark == nullptr) {
    draw_icon(Icon::kKeyframeHere, middle, item == chosen_ ? theme::kAlarm : theme::kWarning);
    return draw_icon(Icon::kKeyframe, middle, theme::kGround);
  }
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const bool is_change = mark->kind == Mark::Kind::kChange;
  const float thick = mark->kind == Mark::Kind::kHover ? px(2) : px(4),
              reach = std::max(half, is_change ? px(4) : px(2));
  const ImU32 colour = lit ? theme::kText : is_change ? theme::kWarning : kDragColour;
  if (is_change) {
    draw.AddRectFilled({middle.x - half - 1, line_y_}, {middle.x - half + 1, middle.y}, colour);
    draw.AddRectFilled({middle.x - reach - 1, middle.y - thick - 1}, {middle.x + reach + 1, middle.y + thick + 1},
                       theme::kGround, thick);
  }
  draw.AddRectFilled({middle.x - reach, middle.y - thick}, {middle.x + reach, middle.y + thick}, colour,
                     is_change ? thick : px(2));
}

/// A song that came in a take, and what was heard, have no waveform, and show their level.
void Timeline::paint_waveform(const Clip& clip) {
  const Soundtrack& sound = clip.segment.sound;
  if (sound.empty()) return;
  const float column = std::max(px(2), 2.0f);
  const auto columns = static_cast<std::int64_t>(width_ / column);
  const auto tick_of_column = [&](std::int64_t index) { return index * ticks_ / columns; };
  const std::tuple wanted(sound.song(), sound.song_from(), ticks_, columns, sound.song() ? 0 : clip.revision);
  if (std::exchange(waveform_of_, wanted) != wanted) waveform_.clear();
  // Only the last column can have gained sound since the last frame.
  if (!waveform_.empty()) waveform_.pop_back();
  const bool has_peaks = sound.song() && !sound.song()->peaks.empty();
  for (std::int64_t index = std::ssize(waveform_); index < columns && tick_of_column(index) < sound.ticks(); ++index) {
    const std::int64_t first = tick_of_column(index),
                       end = std::clamp(tick_of_column(index + 1), first + 1, sound.ticks());
    float most = 0, sum = 0;
    for (std::int64_t tick = first; tick < end; ++tick) {
      const float height =
          has_peaks ? static_cast<float>(sound.song()->peaks[static_cast<std::size_t>(sound.song_from() + tick)]) / 255
                    : sound.at(tick + 1)[Channel::kLevel];
      most = std::max(most, height);
      sum += height;
    }
    // The peaks alone of a whole song would be one flat block.
    waveform_.push_back((most + sum / static_cast<float>(end - first)) / 2);
  }
  const float scale = waveform_.empty() ? 0 : px(15) / std::sqrt(std::max(std::ranges::max(waveform_), 0.02f));
  const float played = x_of(static_cast<double>(clip.tick));
  for (std::size_t index = 0; index < waveform_.size(); ++index) {
    const float x = std::round(left_ + width_ * static_cast<float>(index) / static_cast<float>(columns)),
                half = std::sqrt(waveform_[index]) * scale;
    ImGui::GetWindowDrawList()->AddRectFilled({x, line_y_ - half}, {x + column - 1, line_y_ + half},
                                              x < played ? kPlayedWave : kComingWave);
  }
}

void Timeline::paint(const LiveRun& run) const {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const Clip& clip = run.clip();
  const auto x = [this](std::int64_t tick) { return x_of(static_cast<double>(tick)); };
  const auto band = [&](float from, float to, ImU32 colour) {
    draw.AddRectFilled({from, line_y_ - px(2)}, {to, line_y_ + px(2)}, colour, px(2));
  };
  const std::int64_t step = round_seconds(seconds_at(ticks_) * px(56) / width_);
  for (std::int64_t second = 0; second * kTicksPerSecond <= ticks_; second += step) {
    const float at = x(second * kTicksPerSecond);
    draw.AddRectFilled({at, line_y_ - px(5)}, {at + 1, line_y_}, theme::kFaint);
    const std::string label = step < 30 ? std::to_string(second) : fmt::format("{}:{:02}", second / 60, second % 60);
    text_at({at, line_y_ - px(5)}, {0.5f, 1}, label, theme::kQuiet, theme::fonts().small);
  }
  const auto& [in, out] = std::pair(run.transport.in, run.transport.out);
  const float top = line_y_ - px(8), foot = line_y_ + lane_drop() + px(7);
  if (in || out)
    draw.AddRectFilled({x(in.value_or(0)), top}, {x(out.value_or(std::max(clip.end, in.value_or(0)))), foot},
                       kFilmWash);
  band(left_, left_ + width_, theme::kWell);
  band(left_, x(clip.end), theme::kFaint);
  draw.AddRectFilled({x(clip.end) - 1, line_y_ - px(4)}, {x(clip.end) + 1, line_y_ + px(4)}, theme::kQuiet);
  band(left_, x(clip.tick), theme::kAccent);
  for (const auto& [point, inward] : {std::pair(in, px(7)), std::pair(out, -px(7))}) {
    if (!point) continue;
    const float at = x(*point);
    draw.AddRectFilled({at - 1, top}, {at + 1, foot}, theme::kText);
    draw.AddTriangleFilled({at, foot - px(7)}, {at + inward, foot}, {at, foot}, theme::kText);
  }
  const auto layer_of = [](const Item& item) {
    const auto* mark = std::get_if<Mark>(&item);
    return mark == nullptr ? 2 : mark->kind == Mark::Kind::kChange ? 1 : 0;
  };
  for (int layer = 0; layer < 3; ++layer) {
    if (layer == 2)
      draw.AddCircleFilled({x(clip.tick), line_y_}, px(6), run.replay_progress() ? theme::kQuiet : theme::kText);
    for (const Item& item : items_) {
      if (layer_of(item) == layer) paint_item(run, item);
    }
  }
}

void Timeline::draw_track(LiveRun& run, float width) {
  ImGui::InvisibleButton("track", {width, track_height()});
  left_ = ImGui::GetItemRectMin().x + px(12);
  width_ = width - px(26);
  line_y_ = std::round(ImGui::GetItemRectMin().y + track_height() * 0.47f);
  if (ImGui::IsItemActivated() && ImGui::IsMouseDown(0)) take_hold(run);
  if (has_keyboard_focus("Timeline")) take_keys(run);
  if (ImGui::IsItemActive()) {
    drag(run);
  } else {
    held_ = Held::kNothing;
    ticks_ = track_ticks(run);
    const std::optional<std::int64_t> tick = std::exchange(moved_to_, std::nullopt);
    if (Mark* mark = tick && chosen_ ? std::get_if<Mark>(&*chosen_) : nullptr; mark && tick != mark->from) {
      run.move_mark(*mark, *tick);
      mark->to += *tick - std::exchange(mark->from, *tick);
    }
  }
  list_items(run);
  if (chosen_ && std::ranges::count(items_, *chosen_) == 0) chosen_.reset();
  hovered_ = pointed_at() ? item_at(run, ImGui::GetIO().MousePos) : std::nullopt;
  if (hovered_ && hovered_ != chosen_) tooltip(name_of(run, *hovered_), "Click for what can be done with it.");
  if (hovered_ && ImGui::IsMouseClicked(1)) chosen_ = hovered_;
  paint_waveform(run.clip());
  paint(run);
}

float Timeline::height() { return track_height() + (is_stacked() ? target_size() : 0); }

void Timeline::draw(LiveRun& run, float width) {
  const ImVec2 corner = ImGui::GetCursorPos();
  const float side = icon_width(30), time_width = px(70), point_width = button_width("Out point");
  const float row = is_stacked() ? track_height() : std::round((track_height() - target_size()) / 2);
  const auto go_to = [&](float x, float y) { ImGui::SetCursorPos({corner.x + x, corner.y + y}); };
  Transport& transport = run.transport;
  const std::int64_t tick = run.clip().tick;

  go_to(0, row);
  if (icon_button(transport.paused ? Icon::kPlay : Icon::kPause, "Pause or play (Space)", transport.paused))
    transport.paused = !transport.paused;
  go_to(side + px(4), row + std::round((target_size() - ImGui::GetFrameHeight()) / 2));
  const std::string time = fmt::format("{:.{}f} s", seconds_at(tick), transport.paused ? 2 : 1);
  if (const auto typed = entry("##time", time, time_width)) {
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
  const float before = is_stacked() ? 0 : side + time_width + px(8), after = is_stacked() ? 0 : 2 * point_width + px(6);
  go_to(before, 0);
  draw_track(run, width - before - after);
  for (const bool in : {true, false}) {
    std::optional<std::int64_t>& point = in ? transport.in : transport.out;
    go_to(width - (in ? 2 * point_width + px(3) : point_width), row);
    if (button(in ? "In point" : "Out point", point_width, point.has_value()))
      point ? point.reset() : transport.mark(in, tick);
    tooltip(point ? "Clears this point."
            : in  ? "The film starts at the playhead."
                  : "The film ends at the playhead, and play loops back from there.",
            in ? "Key I" : "Key O");
  }
  draw_card(run, ImGui::GetWindowPos().y);
}

}  // namespace whorl::ui
