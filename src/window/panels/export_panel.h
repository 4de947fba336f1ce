#pragma once

#include <string>

#include "scene/field_export.h"
#include "window/app.h"

namespace whorl::ui {

/// Writes the present velocity as a vector field for a game engine.
class ExportPanel {
 public:
  void draw(App& app);

 private:
  void start_export(App& app) const;

  std::string format_ = ".fga";
  int samples_ = 64;
  FieldExport options_;
};

}  // namespace whorl::ui
