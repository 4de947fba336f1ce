#include "scene/used_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "platform/stopping.h"

namespace whorl {
namespace {

/// Calls `visit(key, file)` for each file that the segment names.
void for_each_file(auto& segment, const auto& visit) {
  const auto visit_setting = [&](auto& setting) {
    auto* file = std::get_if<FileRef>(&setting.value);
    if (file != nullptr && !file->empty()) visit(setting.key, *file);
  };
  for (auto& setting : segment.scene.settings) visit_setting(setting);
  for (auto& change : segment.changes) visit_setting(change.setting);
}

/// Whether a run reads the file that this row names. Words that come with their outline need no font.
bool is_read(const Param& row, const ParamTable& params) {
  const std::string& key = row.info().key;
  if (!row.shown()) return false;
  return !row.info().font ||
         !std::get<FileRef>(params.at(key.substr(0, key.rfind('.')) + ".file").get()).is_in_memory();
}

/// The files that a run reads and that are `wanted`, once each.
std::vector<UsedFile> read_files(const Take& take, bool with_fonts, FunctionRef<bool(const UsedFile&)> wanted) {
  std::vector<UsedFile> files;
  for (const Segment& segment : take.segments) {
    stop_if_interrupted();
    std::set<std::string> keys;
    for_each_file(segment, [&](const std::string& key, const FileRef& file) {
      if (wanted({key, file})) keys.insert(key);
    });
    if (keys.empty()) continue;
    for_each_interval(segment, [&](const BoundMode& bound, const Interval& /*interval*/) {
      for (const std::string& key : keys) {
        const Param& row = bound.params().at(key);
        if (row.info().font && !with_fonts) continue;
        const UsedFile one{key, std::get<FileRef>(row.get())};
        if (is_read(row, bound.params()) && std::ranges::count(files, one) == 0 && wanted(one)) files.push_back(one);
      }
    });
  }
  return files;
}

std::vector<UsedFile> missing_files(const Take& take, std::span<const Setting> given) {
  return read_files(take, /*with_fonts=*/true, [&](const UsedFile& one) {
    return std::ranges::count(given, one.key, &Setting::key) == 0 && one.file.is_missing();
  });
}

}  // namespace

std::vector<UsedFile> named_files(const Take& take) {
  std::vector<UsedFile> files;
  std::set<std::pair<std::string, std::uint64_t>> seen;
  for (const Segment& segment : take.segments) {
    for_each_file(segment, [&](const std::string& key, const FileRef& file) {
      if (seen.emplace(key, file.identity()).second) files.push_back({key, file});
    });
  }
  return files;
}

std::vector<UsedFile> foreign_files(const Take& take) {
  return read_files(take, /*with_fonts=*/false,
                    [](const UsedFile& one) { return one.file.is_foreign() && !one.file.is_missing(); });
}

void use_newest_files(Segment& segment) {
  for_each_file(segment, [](const std::string& /*key*/, FileRef& file) { file = file.newest(); });
}

void note_missing_files(Source& source, std::span<const Setting> given) {
  for (const auto& [key, file] : missing_files(source.take, given)) {
    source.notes.push_back(
        fmt::format("{0} is {1}, which is missing. Put it beside the scene, or add --set {0}=FILE.", key, file.path()));
  }
}

void leave_out_missing_files(Source& source, std::span<const Setting> given) {
  const std::vector<UsedFile> missing = missing_files(source.take, given);
  for (const auto& [key, file] : missing) {
    source.notes.push_back(
        fmt::format("Opened without {}, since {} is missing. Put it beside the scene and open that again, or choose "
                    "another file in the panel.",
                    key, file.path()));
  }
  for (Segment& segment : source.take.segments) {
    for_each_file(segment, [&](const std::string& key, FileRef& file) {
      if (std::ranges::count(missing, UsedFile{key, file}) == 0) return;
      file = {};
      if (BoundMode({.mode = segment.scene.mode}).params().at(key).info().effect == Param::Effect::kSimulation)
        segment.hash.reset();
    });
  }
  // A shape that has lost its picture shows its words, whose font may be missing too.
  if (!missing.empty()) leave_out_missing_files(source, given);
}

}  // namespace whorl
