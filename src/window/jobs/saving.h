#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "formats/files.h"

namespace whorl {

class App;

/// What a capture's files are called, and where they go.
struct CaptureName {
  /// The mode, the date and the time.
  std::string stem;
  /// Null until a folder has given it.
  std::shared_ptr<const ReservedName> reserved;

  static CaptureName now(const std::string& mode);
  /// Reserves it in the captures folder, or else in the first other place that can be written to. Throws if none can.
  void reserve(const std::filesystem::path& captures);
};

struct Save {
  /// Like "the picture".
  std::string what;
  CaptureName name;
  /// Called on another thread, once for each place that is tried. It returns the sentence to show.
  std::function<std::string(const ReservedName&)> write;
  /// On the window's thread, with the name under which it was saved.
  std::function<void(const CaptureName&)> then;
};

/// "Saved PATH", and on a line of their own, any remarks on the files that it holds.
inline std::string saved_notice(const std::filesystem::path& path, const std::string& remarks,
                                const std::string& start = "Saved ") {
  return start + path.string() + (remarks.empty() ? "" : "\n" + remarks.substr(1));
}

/// Writes to the captures folder, which is made again if it has gone, or else to another place. If every place fails,
/// the work is kept and tried again until the user discards it.
void save_somewhere(App& app, Save save);

}  // namespace whorl
