#include "window/panels/file_browser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "platform/browser.h"
#include "scene/overrides.h"
#include "window/gui.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 5000;

}  // namespace

void FileBrowser::open(Request request) {
  if (in_browser() && !request.save_as) return pick_file(request.extensions, request.on_choice);
  if (in_browser()) request.folder = kDownloadsFolder;
  request_ = std::move(request);
  name_ = request_->save_as.value_or("");
  warned_.clear();
  std::error_code unreadable;
  enter(fs::is_directory(request_->folder, unreadable) ? request_->folder : fs::path("."));
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code error;
  request_->folder = real_path(folder, error);
  entries_.clear();
  for (fs::directory_iterator file(folder, error), end; !error && file != end && entries_.size() < kMostEntries;
       file.increment(error)) {
    std::error_code dangling;
    const Entry entry{file->path().filename().string(), file->is_directory(dangling)};
    const auto& wanted = request_->extensions;
    const bool fits =
        entry.folder || std::find(wanted.begin(), wanted.end(), extension_of(file->path())) != wanted.end();
    if (fits && !entry.name.starts_with('.')) entries_.push_back(entry);
  }
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return std::pair(!a.folder, lower_case(a.name)) < std::pair(!b.folder, lower_case(b.name));
  });
  const std::vector<std::string> above =
      request_->folder.has_relative_path() ? std::vector<std::string>{".."} : drives();
  for (auto at = entries_.begin(); const std::string& name : above) at = std::next(entries_.insert(at, {name, true}));
  problem_ = error ? "This folder cannot be read: " + error.message() : "";
  focus_name_ = true;
}

void FileBrowser::choose() {
  focus_name_ = true;
  if (name_.empty()) return;
  // Explorer's "Copy as path" puts it in quotes.
  fs::path path = path_from(request_->folder, unquoted(name_));
  if (in_browser()) path = request_->folder / path.filename();
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) {
    name_ = request_->save_as.value_or("");
    return enter(path);
  }
  if (request_->save_as && extension_of(path) != request_->extensions.front()) path += request_->extensions.front();
  if (request_->save_as && fs::exists(path, unreadable) && std::exchange(warned_, path) != path) {
    problem_ = path.filename().string() + " exists. Save again to replace it.";
    return;
  }
  try {
    request_->on_choice(path);
    request_.reset();
  } catch (const std::exception& error) {
    problem_ = in_plain_words(error);
  }
}

void FileBrowser::draw_list() {
  std::optional<Entry> clicked;
  const float height =
      std::min(px(sized_for_touch() ? 380 : 300), ImGui::GetIO().DisplaySize.y - px(narrow() ? 250 : 190));
  ImGui::BeginChild("files", {0, std::max(height, px(60))}, true, ImGuiWindowFlags_NoNav);
  scroll_by_finger();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (const Entry& entry : entries_) {
    ImGui::PushID(&entry);
    const ImVec2 at(ImGui::GetCursorScreenPos().x + px(4), ImGui::GetCursorScreenPos().y + target_size() / 2);
    const bool selected = ImGui::Selectable(
        "##entry", entry.name == name_, ImGuiSelectableFlags_DontClosePopups | ImGuiSelectableFlags_AllowDoubleClick,
        {0, target_size()});
    if (pressed_by_key(entry.name) || selected) clicked = entry;
    if (ImGui::IsItemVisible())
      text_at(at, {0, 0.5f}, entry.name + (entry.folder && !entry.name.ends_with('\\') ? "/" : ""),
              entry.folder ? theme::kAccent : theme::kText);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  if (!clicked) return;
  const bool second_click = ImGui::IsMouseDoubleClicked(0);
  if (clicked->folder) {
    if (!second_click) enter(request_->folder / clicked->name);
  } else {
    // The keyboard has no double click, so it presses the chosen file again.
    if (std::exchange(name_, clicked->name) == clicked->name && (second_click || focused_target() != nullptr)) choose();
  }
}

void FileBrowser::draw_choice() {
  std::array<char, 4097> buffer{};
  name_.copy(buffer.data(), buffer.size() - 1);
  if (std::exchange(focus_name_, false)) focus_next_entry();
  const float width = ImGui::GetContentRegionAvail().x, spacing = ImGui::GetStyle().ItemSpacing.x;
  const float each = narrow() ? (width - spacing) / 2 : px(76);
  const bool entered = text_box("##Name", buffer, narrow() ? width : width - 2 * (each + spacing),
                                ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll,
                                in_browser() ? "A name" : "A name or a whole path");
  name_ = buffer.data();
  if (!narrow()) ImGui::SameLine();
  const bool cancelled = button("Cancel", each) || escape_pressed();
  ImGui::SameLine();
  const bool chosen = button(request_->save_as ? "Save" : "Open", each, true) || entered;
  if (!problem_.empty()) paragraph(problem_, theme::kWarning);
  if (cancelled) {
    request_.reset();
  } else if (chosen) {
    choose();
  }
}

void FileBrowser::draw() {
  if (request_ && !ImGui::IsPopupOpen("browser")) ImGui::OpenPopup("browser");
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(px(560), window.x - 2 * margin()), 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, window);
  if (!ImGui::BeginPopupModal(
          "browser", nullptr,
          ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav))
    return;
  if (request_) {
    paragraph(request_->title, theme::kText, theme::fonts().title);
    note(in_browser() ? "It goes to your downloads." : request_->folder.string());
    if (!in_browser()) draw_list();
  }
  if (request_) draw_choice();
  if (!request_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace whorl::ui
