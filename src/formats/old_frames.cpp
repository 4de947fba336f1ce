#include "formats/old_frames.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "formats/files.h"
#include "formats/flow_map.h"
#include "formats/png.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// A PNG's take, or an empty text for Whorl's flow map. Nothing for any other picture.
std::optional<std::string> text_by_whorl(const fs::path& png) {
  try {
    const std::string bytes = read_file(png, kMaxPngBytes);
    if (auto take = png_take(bytes, png.string())) return take;
    return has_flow_map_record(bytes, png.string()) ? std::optional<std::string>("") : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Takes the frames of the same film out of `numbers`, which is sorted.
void spare_other_parts(std::vector<std::int64_t>& numbers, const fs::path& pattern, const OldFrames::Part& part) {
  const auto belongs = [&](std::int64_t number) {
    return number < part.frames && text_by_whorl(numbered(pattern, number)).value_or("").ends_with(part.mark);
  };
  // Reading every frame would be slow. If those in this part's range and the nearest on each side belong, assume all
  // do.
  const auto last = std::ranges::lower_bound(numbers, part.frames);
  auto from = std::lower_bound(numbers.begin(), last, part.first), to = std::lower_bound(from, last, part.end);
  if (from != numbers.begin()) --from;
  if (to != last) ++to;
  if (std::all_of(from, to, belongs)) {
    numbers.erase(numbers.begin(), last);
  } else {
    std::erase_if(numbers, belongs);
  }
}

}  // namespace

OldFrames::OldFrames(const fs::path& pattern, const std::optional<Part>& part) : pattern_(pattern) {
  if (!is_numbered(pattern)) return;
  const fs::path folder = pattern.has_parent_path() ? pattern.parent_path() : ".";
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const auto number = number_in(entry.path(), pattern);
    if (number && entry.is_regular_file(error)) numbers_.push_back(*number);
  }
  std::ranges::sort(numbers_);
  if (part) spare_other_parts(numbers_, pattern, *part);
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

std::optional<std::string> OldFrames::finish() {
  std::error_code ignored;
  std::erase_if(numbers_, [&](std::int64_t number) {
    const fs::path old = numbered(moved_to_, number);
    return fs::exists(numbered(pattern_, number), ignored) && (extension_of(old) != ".png" || text_by_whorl(old)) &&
           fs::remove(old, ignored);
  });
  if (numbers_.empty()) {
    fs::remove(moved_to_.parent_path(), ignored);
    return std::nullopt;
  }
  const bool one = numbers_.size() == 1;
  return fmt::format("{} had this name too, and {} now in {}.",
                     one ? "An earlier file" : fmt::format("{} earlier files", numbers_.size()), one ? "is" : "are",
                     moved_to_.parent_path().lexically_normal().string());
}

}  // namespace whorl
