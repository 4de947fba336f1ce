#pragma once

#include <string>
#include <vector>

#include "formats/toml.h"

namespace whorl {

/// The format that this Whorl writes.
inline constexpr int kSceneFormat = 3;

/// Rewrites the TOML of an older format so that it means the same in kSceneFormat. No other code knows of old formats.
/// What is wrong in the document is left for the reader to refuse. Returns what the user should be told of the file,
/// each as a phrase to follow its name.
std::vector<std::string> upgrade(TomlNode& document, int format);

/// Part of the upgrade from format 2: a formula that gives the same bits as this one gave there, derivatives included.
/// An invalid formula is returned for the reader to refuse.
std::string upgraded_formula(std::string_view typed);

}  // namespace whorl
