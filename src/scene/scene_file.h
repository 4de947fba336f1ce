#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scene/saved_material.h"
#include "scene/take.h"

// Scenes and takes as TOML. docs/files.md describes the format.
namespace whorl {

inline constexpr std::size_t kMaxSegments = 10000;
/// The most that one take holds of other files. Any more are copied beside it.
inline constexpr std::size_t kMaxHeldBytes = std::size_t{16} << 20;

/// Where a scene's text came from.
struct SceneOrigin {
  /// Relative paths start from here, and a file anywhere else is foreign. Empty for a stream.
  std::filesystem::path folder;
  /// The scene's own path. The files inside it get paths under this.
  std::filesystem::path file;
  /// These are the user's remembered settings, so every file that they name was chosen.
  bool remembered = false;
  /// Gets a sentence for each thing that the user should be told.
  std::vector<std::string>* notes = nullptr;
};

/// Reads a scene or a take, which messages call `name`. Each scene comes back completed(). Throws InputError.
Take parse_take(std::string_view text, const std::string& name, const SceneOrigin& origin = {});
/// The file of this name among a take's [[files]], or no file.
FileRef file_inside(std::string_view text, const std::filesystem::path& take, const std::string& name);

enum class SavedAs {
  /// A take holds the files that its film shows. A plain scene keeps those in its own folder as paths.
  kFile,
  /// In a PNG, which shows just the take's end.
  kPicture,
  /// A scene that holds all its files.
  kPreset,
  /// As short as can be: it holds all its files, and leaves out the keys that have their mode's default.
  kLink,
  /// For this user alone: every setting as it is, with chosen files as paths.
  kRemembered
};

/// Turns takes into the text of a file at one path, with every key written out.
class TakeWriter {
 public:
  TakeWriter(SavedAs kind, const std::filesystem::path& path);

  /// A file that is too large to go inside is copied beside the path.
  std::string text(const Take& take);
  /// Sentences on the files that the texts so far hold, have beside them, or only name. Each follows a space.
  [[nodiscard]] std::string remarks() const;

 private:
  class Files;

  SavedAs kind_;
  std::filesystem::path folder_;
  bool is_stream_;
  SavedMaterial material_;
  std::vector<std::string> held_, copied_, foreign_, named_;
};

/// As it would be saved in this folder.
std::string take_text(const Take& take, const std::filesystem::path& folder = {});

/// Writes the file whole or not at all, and returns TakeWriter::remarks.
std::string save_take(const Take& take, const std::filesystem::path& path, SavedAs kind = SavedAs::kFile);

}  // namespace whorl
