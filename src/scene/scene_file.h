#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scene/take.h"
#include "scene/upgrade.h"

namespace whorl {

inline constexpr std::size_t kMaxSegments = 10000;

/// Reads a scene or a take. `name` is what messages call the text, and relative paths in it start from `folder`. Files
/// inside it are held under `file`, or else under `name`. Each scene comes back completed(). Throws InputError.
Take parse_take(std::string_view text, const std::string& name, const std::filesystem::path& folder = {},
                const std::filesystem::path& file = {});

/// TOML with every key written out. A take holds the files that it uses, as far as they fit; a plain scene holds only
/// those that are not on the disk, unless it is `self_contained`. Other files are paths relative to `folder`.
std::string take_text(const Take& given, const std::filesystem::path& folder = {}, bool self_contained = false);

/// Writes the file whole or not at all.
void save_take(const Take& take, const std::filesystem::path& path);

}  // namespace whorl
