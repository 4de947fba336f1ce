#include "window/panels/formula_box.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.h"
#include "formula/reader.h"
#include "window/gui.h"
#include "window/panels/controls.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

std::string text_of(const Editor& editor, const std::string& key) {
  return value_text(editor.bound().params().at(key).get());
}

/// The width of a text's first so many characters.
float width_up_to(std::string_view text, std::size_t characters) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    if ((text[end] & 0xc0) != 0x80 && characters-- == 0) break;
  }
  return text_width(text.substr(0, end));
}

/// A preset says what to notice in it, for as long as its formulas stand.
void draw_notice(const Editor& editor) {
  const ParamTable& table = editor.bound().params();
  const auto edited = [&](const Param& row) {
    return row.info().kind == Param::Kind::kFormula && row.get() != editor.reset_value(row);
  };
  const auto typed = [](const Param& row) {
    return row.info().kind == Param::Kind::kFormula && row.get() != row.initial();
  };
  const std::string about = editor.bound().scene().about;
  if (about.empty() || editor.preset_name().empty() || std::ranges::any_of(table.rows(), edited) ||
      std::ranges::none_of(table.rows(), typed))
    return;
  if (fold("What to notice", !narrow())) paragraph(about);
  rule();
}

}  // namespace

void FormulaBox::draw_kinds(Editor& editor) {
  static const std::vector<std::string> kKinds{"Velocity", "Stream function"};
  const std::string stream = text_of(editor, "formula.stream");
  if (!trimmed(stream).empty()) last_stream_ = stream;
  if (const auto clicked = segments(kKinds, trimmed(stream).empty() ? 0 : 1))
    editor.set("formula.stream", *clicked == 0 ? "" : last_stream_);
}

void FormulaBox::draw_entry(Editor& editor, const std::string& key) {
  const Param::Info info = editor.bound().params().at(key).info();
  Draft& draft = drafts_[key];
  if (const std::string value = text_of(editor, key); value != draft.applied) draft = {value, value};
  ImGui::AlignTextToFramePadding();
  text(info.label + " =", theme::kText, theme::fonts().strong);
  tooltip(info.help, "You can write 2x, x^2, sin(x)cos(y) and π.");
  ImGui::SameLine(px(72));
  std::array<char, 4 * formula::kMostCharacters + 5> buffer{};
  draft.text.copy(buffer.data(), buffer.size() - 1);
  // Esc leaves the box, and does not take back a field that is already running.
  if (text_box(("##" + key).c_str(), buffer, ImGui::GetContentRegionAvail().x) && !escape_pressed()) {
    draft = {buffer.data(), draft.applied};
    try {
      formula::check(draft.text);
      // An empty ψ would mean the velocity instead.
      if (key != "formula.stream" || !trimmed(draft.text).empty()) editor.set(key, draft.text);
      draft.applied = text_of(editor, key);
    } catch (const formula::Mistake& mistake) {
      draft = {draft.text, draft.applied, mistake.place, mistake.length, mistake.cause};
    }
  }
  if (draft.cause.empty()) return;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const float origin = low.x + ImGui::GetStyle().FramePadding.x - scroll_of_last_entry();
  const float from = std::clamp(origin + width_up_to(draft.text, draft.place), low.x, high.x - px(8));
  const float to = std::clamp(origin + width_up_to(draft.text, draft.place + draft.length), from + px(8), high.x);
  ImGui::GetWindowDrawList()->AddRectFilled({from, low.y + px(2)}, {to, high.y - px(2)}, IM_COL32(255, 96, 96, 70));
  ImGui::GetWindowDrawList()->AddRectFilled({from, high.y - px(3)}, {to, high.y - px(1)}, theme::kAlarm);
  mistake_ = capitalised(draft.cause) + (draft.cause.ends_with('?') ? "" : ".");
}

void FormulaBox::draw_sliders(Editor& editor) {
  FormulaParams typed{{text_of(editor, "formula.x"), text_of(editor, "formula.y"), text_of(editor, "formula.z")},
                      text_of(editor, "formula.stream")};
  const std::string all = typed.velocity[0] + '\n' + typed.velocity[1] + '\n' + typed.velocity[2] + '\n' + typed.stream;
  if (std::exchange(used_for_, all) != all) {
    used_.clear();
    const formula::Program program = typed.program();
    for (const auto& [name, input] :
         {std::pair('a', formula::Op::kA), {'b', formula::Op::kB}, {'c', formula::Op::kC}}) {
      if (program.uses(input)) used_ += name;
    }
  }
  const auto is_used = [&](const Param& row) {
    const std::string& key = row.info().key;
    return key.starts_with("formula.") && key.size() == 9 && used_.find(key.back()) != std::string::npos;
  };
  controls_for(editor, is_used, {});
}

void FormulaBox::draw(Editor& editor, Room& room) {
  if (!editor.bound().mode().traits().formula) return;
  begin_card("formula", {room.low.x, room.high.y}, {0, 1}, {card_width(room), 0}, 0, room.height());
  draw_notice(editor);
  // The card grows upward, so a message goes above the boxes, which then stay under the hand.
  if (const std::string mistake = std::exchange(mistake_, ""); !mistake.empty()) paragraph(mistake, theme::kWarning);
  if (const double rate = std::get<double>(editor.bound().params().at("formula.rate").get()); rate != 1)
    note("Playing at " + figure_text(rate) + " times the field's own speed.");
  draw_sliders(editor);
  draw_kinds(editor);
  const bool streams = !trimmed(text_of(editor, "formula.stream")).empty();
  for (const char* key : {"formula.x", "formula.y", "formula.z"}) {
    if (editor.bound().params().at(key).shown()) draw_entry(editor, key);
  }
  if (streams) draw_entry(editor, "formula.stream");
  room.take_bottom(ImGui::GetWindowHeight());
  ImGui::End();
}

}  // namespace whorl::ui
