#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// A dialogue for choosing a file to open or to save.
class FileBrowser {
 public:
  struct Request {
    std::string title;
    std::filesystem::path folder;
    std::vector<std::string> extensions;
    /// For saving: the name to suggest. The first extension is added to a name that lacks it.
    std::optional<std::string> save_as;
    /// What this throws is shown in the dialogue, which stays open.
    std::function<void(const std::filesystem::path&)> on_choice;
  };

  void open(Request request);
  [[nodiscard]] bool is_open() const { return request_.has_value(); }
  void draw();

 private:
  struct Entry {
    std::string name;
    bool folder;
  };

  void enter(const std::filesystem::path& folder);
  void draw_list();
  void draw_choice();
  void choose();

  std::optional<Request> request_;
  std::vector<Entry> entries_;
  std::string name_, problem_;
  /// The user has been told that this file would be replaced.
  std::filesystem::path warned_;
  bool focus_name_ = false;
};

}  // namespace whorl::ui
