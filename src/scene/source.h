#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scene/take.h"

namespace whorl {

/// How far a source is played when neither it nor the user says.
inline constexpr std::int64_t kDefaultTicks = 8 * kTicksPerSecond;

inline constexpr std::string_view kTourSource = "tour";

struct Source {
  Take take;
  /// Things that the user should be told, such as that a PNG holds only settings.
  std::vector<std::string> notes;
  /// The whole path of the file that it was opened from, if any.
  std::filesystem::path file;
  /// Options have been applied to it since.
  bool overridden = false;
  /// One of them gave it a song that it was not made to.
  bool has_new_song = false;
};

/// Whether it names a mode, a preset or the tour. Those take priority over a file of the same name.
bool is_built_in(const std::string& source);

/// The file that a user's path names. One like shot.png/leaf.png, as in a copied command, is inside a take.
FileRef chosen_file(const std::string& path);

/// For a take that names a song which was not found: a sentence that says so, with no advice.
std::optional<std::string> missing_song(const Take& take);

/// Opens a mode, a preset, the tour, a link, a scene file, a PNG that Whorl wrote, or a vector field file. Any other
/// picture becomes a shape, in a scene that goes with `beside`, and a song moves that scene. Throws InputError.
Source open_source(const std::string& source, const Scene& beside = {.mode = "silk"});

}  // namespace whorl
