#include "window/panels/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.h"
#include "formats/lettering.h"
#include "shapes/shape_list.h"
#include "window/panels/follow_menu.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

constexpr float kChoiceWidth = 140, kIconSide = 24;

/// A slider's travel. A logarithmic one that starts at 0 spans four powers of ten above it.
struct Travel {
  explicit Travel(const Param::Info& info)
      : low(info.slider_min),
        high(info.slider_max),
        logarithmic(info.logarithmic && low >= 0),
        shift(low > 0 ? 0 : high * 1e-4) {}

  [[nodiscard]] float position(double value) const {
    if (!logarithmic) return static_cast<float>((value - low) / (high - low));
    return static_cast<float>(std::log((std::max(value, low) + shift) / (low + shift)) /
                              std::log((high + shift) / (low + shift)));
  }

  /// Rounded to the digits that a slider can resolve.
  [[nodiscard]] double value(float position) const {
    const double exact = logarithmic ? (low + shift) * std::pow((high + shift) / (low + shift), position) - shift
                                     : low + (high - low) * position;
    const double grain = logarithmic ? std::max(exact, 1e-12) / 10 : (high - low) / 100;
    const double per_unit = std::pow(10.0, -std::floor(std::log10(grain)));
    return std::clamp(std::round(exact * per_unit) / per_unit, low, high);
  }

  [[nodiscard]] Slide slide(double present, bool whole = false) const {
    return {position(present), [this, whole](float at) { return whole ? std::round(value(at)) : value(at); }};
  }

  double low, high;
  bool logarithmic;
  double shift;
};

std::string group_of(const Param::Info& info) { return info.key.substr(0, info.key.find('.')); }

void explain_row(const Param::Info& info) {
  const bool ranged = info.kind == Param::Kind::kInteger || info.kind == Param::Kind::kNumber;
  tooltip(info.help, fmt::format("{}{}{}", info.key, ranged ? fmt::format(", from {} to {}", info.min, info.max) : "",
                                 info.restarts ? ". A change restarts the scene." : ""));
}

/// One parameter's control. What the user asks for is collected, since applying it may replace the table.
class Control {
 public:
  Control(const Editor& editor, const Param& row, std::vector<Setting>& changes, std::string& keyed,
          std::optional<Animation>& followed, const ChooseFile& choose_file)
      : editor_(editor),
        row_(row),
        table_(editor.bound().params()),
        look_(editor.bound().mode().staging.look),
        info_(row.info()),
        value_(row.get()),
        reset_value_(editor.reset_value(row)),
        changes_(changes),
        keyed_(keyed),
        followed_(followed),
        choose_file_(choose_file) {}

  void draw() {
    ImGui::PushID(info_.key.c_str());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 2));
    switch (info_.kind) {
      case Param::Kind::kSwitch: draw_switch(); break;
      case Param::Kind::kInteger:
      case Param::Kind::kNumber: draw_number(); break;
      case Param::Kind::kVector: draw_vector(); break;
      case Param::Kind::kChoice: info_.key == "render.palette" ? draw_palettes() : draw_choice(); break;
      case Param::Kind::kColour: draw_colour(); break;
      case Param::Kind::kColours: draw_colours(); break;
      case Param::Kind::kFormula:
      case Param::Kind::kText: info_.font ? draw_faces() : draw_text(); break;
      case Param::Kind::kPath: draw_path(); break;
    }
    if (const auto channel = follows()) follow_meter(editor_, *channel);
    if (!sized_for_touch()) ImGui::Dummy(px(0, 2));
    ImGui::PopStyleVar();
    ImGui::PopID();
  }

 private:
  void change(Value value) { changes_.push_back({info_.key, std::move(value)}); }

  void explain() const { explain_row(info_); }

  [[nodiscard]] std::optional<Channel> follows() const {
    const Animation* animation = animation_of(editor_.bound().animations(), info_.key);
    return animation ? animation->follows : std::nullopt;
  }

  /// A value that differs enough to be seen: a good way along the slider, or the colours lightened.
  [[nodiscard]] Value loud_value() const {
    const Travel travel(info_);
    const auto further = [&](double number) {
      const float position = std::clamp(travel.position(number), 0.0f, 1.0f);
      return travel.slide(number, info_.kind == Param::Kind::kInteger)
          .value_at(position + (position < 0.7f ? 0.3f : -0.3f));
    };
    if (const auto* number = std::get_if<double>(&value_)) return further(*number);
    if (const auto* vector = std::get_if<std::vector<double>>(&value_)) {
      std::vector<double> components = *vector;
      components[0] = further(components[0]);
      return components;
    }
    Stops colours = parse_stops(std::get<std::string>(value_)).value();
    for (Colour& colour : colours.items()) colour = Colour::from_levels((3 * colour.levels() + 255) / 4);
    return stops_text(colours);
  }

  /// The label, its unit and the reset, follow and keyframe buttons; the next item, of this width, goes at the right.
  void label(float item_width) {
    const bool keyable = !why_not_animated(info_) && (info_.kind != Param::Kind::kColours || look_.colours.count > 0);
    const bool animated = animation_of(editor_.bound().animations(), info_.key) != nullptr;
    const bool followable = keyable && (follows() || !editor_.clip().segment.sound.empty());
    const bool resets = value_ != reset_value_ && !animated;
    const float side = icon_width(kIconSide),
                item = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - item_width;
    const float icons = item - side * static_cast<float>(int{keyable} + int{followable} + int{resets}),
                room = icons - ImGui::GetCursorPosX();
    const ImVec2 at(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() / 2);
    ImGui::Dummy({room, ImGui::GetFrameHeight()});
    explain();
    text_at(at, {0, 0.5f}, fitted(info_.label, room), theme::kText);
    const float after = text_width(info_.label) + px(6);
    if (after + text_width(info_.unit, theme::fonts().small) <= room)
      text_at({at.x + after, at.y}, {0, 0.5f}, info_.unit, theme::kQuiet, theme::fonts().small);
    if (resets) {
      ImGui::SameLine(icons);
      if (icon_button(Icon::kUndo, "Reset to " + in_quotes(value_text(reset_value_)), false, theme::kQuiet, kIconSide))
        change(reset_value_);
    }
    if (followable) {
      ImGui::SameLine(item - 2 * side);
      if (auto chosen = follow_menu(
              editor_, row_, [this] { return loud_value(); }, kIconSide))
        followed_ = std::move(chosen);
    }
    if (keyable) {
      ImGui::SameLine(item - side);
      keyframe_button(animated && !follows());
    }
    ImGui::SameLine(item);
  }

  void keyframe_button(bool animated) {
    const bool here = editor_.has_keyframe_here(info_.key);
    const char* tip = here ? "Remove this keyframe"
                      : animated
                          ? "Add a keyframe here. So does changing the value."
                          : "Animate this. Click for a first keyframe, then move the playhead and change the value.";
    if (icon_button(here ? Icon::kKeyframeHere : Icon::kKeyframe, tip, false,
                    animated ? theme::kWarning : theme::kFaint, kIconSide))
      keyed_ = info_.key;
  }

  void typed_entry(const std::string& shown, float width) {
    if (auto typed = entry(("##" + info_.label).c_str(), shown, width)) change(std::move(*typed));
    explain();
  }

  void draw_switch() {
    label(toggle_width());
    if (toggle(info_.label.c_str(), std::get<bool>(value_))) change(!std::get<bool>(value_));
    explain();
  }

  void draw_number() {
    const double number = std::get<double>(value_);
    const bool whole = info_.kind == Param::Kind::kInteger;
    label(px(74));
    typed_entry(whole ? fmt::format("{:.0f}", number) : fmt::format("{:.5g}", number), px(74));
    if (follows()) return;
    const Travel travel(info_);
    if (const auto slid = slider(info_.label, travel.slide(number, whole))) change(*slid);
  }

  void draw_vector() {
    std::vector<double> components = std::get<std::vector<double>>(value_);
    std::string shown;
    for (const double component : components) shown += fmt::format("{}{:.4g}", shown.empty() ? "" : ", ", component);
    label(px(120));
    typed_entry(shown, px(120));
    const Travel travel(info_);
    for (std::size_t i = 0; i < components.size() && !follows(); ++i) {
      if (const auto slid = named_slider(std::string(1, "xyz"[i]), travel.slide(components[i]))) {
        components[i] = *slid;
        change(components);
      }
    }
  }

  void draw_choice() {
    std::vector<std::string> labels;
    for (const std::string& choice : info_.choices) labels.push_back(choice_label(info_, choice));
    const auto chosen = std::find(info_.choices.begin(), info_.choices.end(), std::get<std::string>(value_));
    label(px(kChoiceWidth));
    const auto clicked = dropdown(info_.label.c_str(), labels, chosen - info_.choices.begin(), px(kChoiceWidth));
    if (!clicked) return explain();
    change(info_.choices[*clicked]);
  }

  void draw_palettes() {
    label(px(kChoiceWidth));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({px(kChoiceWidth), ImGui::GetFrameHeight()});
    text_at({at.x + px(kChoiceWidth), at.y + ImGui::GetFrameHeight() / 2}, {1, 0.5f},
            look_.colours.count > 0 ? "Your own" : capitalised(std::get<std::string>(value_)), theme::kQuiet);
    palette_swatches(look_, changes_);
    // Choosing a palette turns off the shapes' own colours, or it would seem to do nothing.
    std::vector<Setting> recoloured;
    for (const Param& row : table_.rows()) {
      if (row.info().key.ends_with(".own_colours") && row.shown() && row.get() == Value(true))
        recoloured.push_back({row.info().key, false});
    }
    if (recoloured.empty()) return;
    if (button("Give the picture these colours", ImGui::GetContentRegionAvail().x))
      changes_.insert(changes_.end(), recoloured.begin(), recoloured.end());
    tooltip("Until then it keeps its own.");
  }

  void draw_colours() {
    label(px(120));
    if (button("From a picture…", px(120))) choose_file_(info_);
    tooltip("Takes the main colours of a logo or a photo, or those of a palette file.");
    if (auto edited = colour_editor(look_.colours)) change(std::move(*edited));
    const bool lost =
        !look_.ink() && std::ranges::any_of(look_.colours.items(), [](Colour one) { return one.luma() < kDarkLuma; });
    if (lost && button("Show dark colours on paper", ImGui::GetContentRegionAvail().x))
      changes_.push_back({"render.background", kPaper.text()});
  }

  void draw_colour() {
    label(px(84) + icon_width(26));
    if (const auto picked = colour_well(Colour::parse(std::get<std::string>(value_)).value())) change(picked->text());
    ImGui::SameLine();
    typed_entry(std::get<std::string>(value_), ImGui::GetContentRegionAvail().x);
  }

  void draw_text() {
    label(px(170));
    typed_entry(std::get<std::string>(value_), px(170));
  }

  void draw_faces() {
    const std::vector<std::string> faces =
        faces_of(std::get<FileRef>(table_.at(shape_key(info_.record, "font")).get()));
    label(px(170));
    const auto clicked =
        dropdown(info_.label.c_str(), faces, face_named(std::get<std::string>(value_), faces).value_or(0), px(170));
    if (!clicked) return explain();
    change(*clicked == 0 ? std::string() : faces[*clicked]);
  }

  void draw_path() {
    const auto& file = std::get<FileRef>(value_);
    label(px(90));
    if (button("Choose…", px(90))) choose_file_(info_);
    explain();
    if (!file.empty()) note(file.name());
    if (!file.is_foreign() || info_.font) return;
    if (button("Include it in what I save", ImGui::GetContentRegionAvail().x)) file.choose();
    tooltip("It did not come with the opened scene, so what you save has only its name.", file.path());
  }

  const Editor& editor_;
  const Param& row_;
  const ParamTable& table_;
  const Look& look_;
  const Param::Info& info_;
  Value value_, reset_value_;
  std::vector<Setting>& changes_;
  /// The key whose keyframe button was clicked.
  std::string& keyed_;
  std::optional<Animation>& followed_;
  const ChooseFile& choose_file_;
};

bool folded_away(const Param& row) {
  return row.shown() && !row.info().primary && row.info().list != "shapes" && group_of(row.info()) != "sound";
}

void draw_group(Editor& editor, const std::string& group, const ChooseFile& choose_file) {
  int record = -1;
  controls_for(
      editor, [&](const Param& row) { return folded_away(row) && group_of(row.info()) == group; }, choose_file,
      [&](const Param& row) {
        if (row.info().record != std::exchange(record, row.info().record) && record >= 0)
          text(record_title(row.info(), editor.bound().params()), theme::kAccent, theme::fonts().small);
      });
}

}  // namespace

void controls_for(Editor& editor, const std::function<bool(const Param&)>& wanted, const ChooseFile& choose_file,
                  const std::function<void(const Param&)>& before) {
  std::vector<Setting> changes;
  std::string keyed;
  std::optional<Animation> followed;
  for (const Param& row : editor.bound().params().rows()) {
    if (!wanted(row)) continue;
    if (before) before(row);
    Control(editor, row, changes, keyed, followed, choose_file).draw();
  }
  editor.set(changes);
  if (!keyed.empty()) editor.toggle_keyframe(keyed);
  if (followed) editor.set_follow(std::move(*followed));
}

void colour_controls(Editor& editor, const ChooseFile& choose_file, bool all) {
  const bool own = editor.bound().mode().staging.look.colours.count > 0;
  const auto wanted = [&](const Param& row) {
    const std::string& key = row.info().key;
    return key == "render.palette" || (key == "render.colours" && (all || own)) || (key == "render.background" && all);
  };
  controls_for(editor, wanted, choose_file);
}

std::vector<const Param*> main_constants(const ParamTable& table) {
  std::vector<const Param*> found;
  for (const Param& row : table.rows()) {
    const Param::Info& info = row.info();
    if (info.primary && info.kind == Param::Kind::kNumber && !info.restarts && row.shown()) found.push_back(&row);
    if (found.size() == 2) break;
  }
  return found;
}

void constant_slider(Editor& editor, const Param& row, float width) {
  const Param::Info& info = row.info();
  const double number = std::get<double>(row.get());
  const Travel travel(info);
  const auto slid = bar_slider(info.label, fmt::format("{:.4g}", number), width, travel.slide(number));
  explain_row(info);
  if (slid) editor.set(info.key, *slid);
}

void parameter_controls(Editor& editor, const ChooseFile& choose_file) {
  ImGui::PushID("main");
  colour_controls(editor, choose_file, false);
  controls_for(
      editor, [](const Param& row) { return row.info().primary && row.shown() && row.info().key != "render.palette"; },
      choose_file);
  ImGui::PopID();
  std::vector<std::string> groups;
  for (const Param& row : editor.bound().params().rows()) {
    if (folded_away(row) && std::ranges::count(groups, group_of(row.info())) == 0)
      groups.push_back(group_of(row.info()));
  }
  rule();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 2));
  for (const std::string& group : groups) {
    if (fold(group_title(group))) draw_group(editor, group, choose_file);
  }
  ImGui::PopStyleVar();
}

}  // namespace whorl::ui
