#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "scene/take.h"
#include "shapes/recipe.h"

// Saved files get shared. So they hold only what the run used, re-encoded without metadata, and nothing that the user
// has erased unless the replay needs it. docs/files.md has the rules.
namespace whorl {

/// Rewrites the files and words of segments into what may be saved of them. It remembers its work, for the frames of a
/// film.
class SavedMaterial {
 public:
  /// The segment as it may be saved, if it is shown from this tick on. Past its last tick, only its end is shown.
  [[nodiscard]] Segment of(Segment segment, std::int64_t shown_from);

  /// Whether the file is saved as a path: it is on the disk, is not foreign, and comes with `scene_folder`.
  [[nodiscard]] bool stays_a_path(const FileRef& file) const;

  /// The folder of a scene file with no recording. That is a list of settings to work on, so it keeps Swirl's present
  /// words in any layout, and the files of this folder as paths.
  std::optional<std::filesystem::path> scene_folder;

 private:
  struct SavedRecipe {
    Recipe used;
    FigureDetail detail;
    Recipe saved;
  };

  void rewrite_files(Segment& segment, const ParamTable& params, std::int64_t shown_from) const;
  void rewrite_shapes(Segment& segment, std::int64_t shown_from);
  Recipe saved_recipe(const Recipe& used, FigureDetail detail);

  std::vector<SavedRecipe> recipes_;
};

/// Whether a change from one scene to the other takes away words, a picture or a field of the user's that the
/// simulation has used. A replay would still need it. What `usual` has, as from a built-in preset, is not the user's.
bool erases_own_material(const ParamTable& before, const ParamTable& after, std::span<const Setting> usual);

}  // namespace whorl
