#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "formats/files.h"
#include "platform/browser.h"
#include "scene/scene.h"

namespace whorl {

class LiveRun;

/// What a capture's files are called, and where they go.
struct CaptureName {
  /// The mode, the date and the time.
  std::string stem;
  /// Null until the name has been reserved in some folder.
  std::shared_ptr<const ReservedName> reserved;

  static CaptureName now(const std::string& mode);
  /// Reserves it in the captures folder, or else in the first other place that can be written to. Throws if none can.
  void reserve(const std::filesystem::path& captures);
};

struct Save {
  /// Like "the picture".
  std::string what;
  CaptureName name;
  /// Called on the executor, once for each place that is tried. It returns the sentence to show.
  std::function<std::string(const ReservedName&)> write;
  /// On the host's thread, with the name under which it was saved.
  std::function<void(const CaptureName&)> then;
};

/// "Saved PATH", and on a line of their own, any remarks on the files that it holds.
inline std::string saved_notice(const std::filesystem::path& path, const std::string& remarks,
                                const std::string& start = "Saved ") {
  return start + shown_path(path) + (remarks.empty() ? "" : "\n" + remarks.substr(1));
}

/// Writes to the captures folder, which is made again if it has gone, or else to another place. If every place fails,
/// the work is kept and tried again until the user discards it.
void save_somewhere(LiveRun& run, Save save);

/// Runs on the executor. What it returns is then run on the host's thread.
using Exporter = std::function<std::function<void()>(const BoundMode& mode, const std::filesystem::path& path)>;
/// Exports from a copy of the present moment, to a new name among the captures, while the run plays on.
void start_export(LiveRun& run, const std::string& extension, const Exporter& exporter);

}  // namespace whorl
