#pragma once

#include <memory>
#include <optional>
#include <string>

#include "live/live_run.h"
#include "scene/field_export.h"

namespace whorl::ui {

/// Writes the present velocity as a vector field for a game engine, and shows the steps of its import.
class ExportPanel {
 public:
  void draw(LiveRun& run);

 private:
  struct Exported {
    std::optional<Engine> engine;
    std::string file_name;
    ImportFigures figures;
  };

  void start_export(LiveRun& run) const;
  void draw_own_format(bool is_3d);
  void draw_steps(Engine engine) const;

  /// With no engine, the user chooses the format and what `own_` holds.
  std::optional<Engine> engine_ = Engine::kUnreal;
  std::string own_format_ = ".png";
  FieldExport own_;
  int samples_ = 64;
  bool divergence_free_ = false;
  /// Shared with an export that is under way, which fills it in when it is done.
  std::shared_ptr<Exported> last_ = std::make_shared<Exported>();
};

}  // namespace whorl::ui
