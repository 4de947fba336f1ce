#pragma once

#include "window/app.h"

namespace whorl::ui {

class ExportPanel {
 public:
  void draw(App& /*app*/) {}
};

}  // namespace whorl::ui
