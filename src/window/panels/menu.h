#pragma once

#include "live/live_run.h"
#include "window/keys.h"
#include "window/panels/file_browser.h"
#include "window/panels/layout.h"

namespace whorl::ui {

/// Every command in words, with its keys. The rarer ones are on pages, which take the first page's place.
class Menu {
 public:
  /// What the rows show as switched on.
  struct Switches {
    bool probe = false, timeline = false;
  };

  void open() { opens_ = true; }
  /// It hangs from the bar of buttons, or stands on it.
  void draw(LiveRun& run, FileBrowser& browser, Commands& commands, std::span<const Action> actions, Switches switches,
            const Room& bar);

 private:
  enum class Page { kFirst, kRecent, kTime, kScene, kView };

  void page_row(std::string_view label, Page page);

  bool opens_ = false;
  Page page_ = Page::kFirst;
};

/// The list of keys.
void help();

}  // namespace whorl::ui
