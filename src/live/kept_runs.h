#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "live/editor.h"
#include "platform/platform.h"

namespace whorl {

class LiveRun;

/// A run that a window left when it quit or was killed.
struct KeptRun {
  std::filesystem::path folder;
  /// Its file's name, its preset or its mode.
  std::string name;
  std::filesystem::file_time_type written;
};

/// What lets a later launch carry on: the present run, saved every few seconds, and the list of recent files. Each run
/// has a folder of its own that only the user can enter, and that one window at a time holds.
class KeptRuns {
 public:
  static constexpr std::size_t kMostRuns = 20, kMostRecentFiles = 8;
  static constexpr double kSecondsBetweenSaves = 2.5;

  /// With no folder, it keeps nothing.
  explicit KeptRuns(std::filesystem::path state) : state_(std::move(state)) {}

  /// Newest first, without those that a window holds.
  [[nodiscard]] std::vector<KeptRun> earlier() const;
  /// Opens it as it was left, and carries on saving in its folder. Errors become messages.
  void resume(LiveRun& run, const KeptRun& kept);
  /// For a bare launch: puts the last run on offer, or resumes it. Until the user does something, the launch's own run
  /// is then not kept, so that the offer stands next time too.
  void offer_last(LiveRun& run, bool resume_at_once);

  /// Call once a frame, with the time in seconds.
  void follow(LiveRun& run, double now);
  /// The document is about to be replaced. If it has unsaved work, it is saved as it now is, and keeps its folder.
  void set_aside(LiveRun& run);
  /// Saves the run as it now is, and waits for that. False if it is not kept.
  bool finish(LiveRun& run);

  /// Newest first.
  [[nodiscard]] std::vector<std::filesystem::path> recent_files() const;
  void add_recent_file(const std::filesystem::path& file) const;

  std::optional<KeptRun> offer;

 private:
  /// A run's folder, with the claim that keeps other windows from it.
  struct Held {
    std::filesystem::path folder;
    FileHandle claim, mark;
  };
  /// It differs whenever there is something new to save.
  using Stamp = std::tuple<std::uint64_t, std::uint64_t, std::int64_t, Workspace>;
  struct Outcome {
    std::shared_ptr<Held> held;
    std::string failure;
  };

  /// Null if another window holds it.
  static std::shared_ptr<Held> hold(const std::filesystem::path& folder);
  [[nodiscard]] std::shared_ptr<Held> hold_new_folder() const;
  /// With `lets_go`, the next save goes to a new folder.
  void save(LiveRun& run, bool lets_go = false);
  /// False while a save is still under way after this long.
  bool take_outcome(LiveRun& run, double seconds);

  std::filesystem::path state_;
  bool waits_for_user_ = false;
  std::optional<Stamp> saved_;
  double saved_at_ = 0;
  /// Of the last save. Each waits for the one before, and takes its folder.
  std::shared_future<Outcome> outcome_;
  bool told_of_failure_ = false;
};

}  // namespace whorl
