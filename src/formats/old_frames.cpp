#include "formats/old_frames.h"

#include <fmt/format.h>

#include "formats/files.h"

namespace whorl {

namespace fs = std::filesystem;

OldFrames::OldFrames(const fs::path& pattern, std::int64_t first) {
  if (!is_numbered(pattern)) return;
  const fs::path folder = pattern.has_parent_path() ? pattern.parent_path() : ".";
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const auto number = number_in(entry.path(), pattern);
    if (number && *number >= first && entry.is_regular_file(error)) numbers_.push_back(*number);
  }
  if (numbers_.empty()) return;
  moved_to_ = unused_path(folder, "earlier-frames", "") / pattern.filename();
  fs::create_directory(moved_to_.parent_path());
  // Another part of the same film may be moving them too.
  std::erase_if(numbers_, [&](std::int64_t number) {
    const fs::path frame = numbered(pattern, number);
    fs::rename(frame, numbered(moved_to_, number), error);
    if (error && fs::exists(frame)) throw fs::filesystem_error("", frame, error);
    return static_cast<bool>(error);
  });
}

std::optional<std::string> OldFrames::finish(std::int64_t count) {
  std::error_code ignored;
  std::erase_if(numbers_, [&](std::int64_t number) {
    return number < count && fs::remove(numbered(moved_to_, number), ignored);
  });
  if (numbers_.empty()) {
    fs::remove(moved_to_.parent_path(), ignored);
    return std::nullopt;
  }
  return fmt::format("{} of a longer sequence had this name too, and {} now in {}.",
                     numbers_.size() == 1 ? "A frame" : fmt::format("{} frames", numbers_.size()),
                     numbers_.size() == 1 ? "is" : "are", moved_to_.parent_path().lexically_normal().string());
}

}  // namespace whorl
