#include "live/kept_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "formats/files.h"
#include "formats/toml.h"
#include "live/live_run.h"
#include "platform/browser.h"
#include "scene/scene_file.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr const char *kRunFile = "run.toml", *kNameFile = "name.txt", *kClaimFile = "in-use";
constexpr const char* kRecentFile = "recent.toml";
constexpr double kSecondsForLastSave = 10;

void make_private_folder(const fs::path& folder) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
}

void write_private_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  fs::permissions(file.draft(), fs::perms::owner_read | fs::perms::owner_write);
  file.write(bytes);
  file.commit();
}

std::string name_of(const LiveRun& run) {
  if (!run.document()->file.empty()) return run.document()->file.stem().string();
  return run.preset_name().empty() ? run.bound().name() : run.preset_name();
}

}  // namespace

std::vector<KeptRun> KeptRuns::earlier() const {
  std::vector<KeptRun> runs;
  if (state_.empty()) return runs;
  std::error_code unlisted;
  for (fs::directory_iterator entry(state_ / "runs", unlisted), end; !unlisted && entry != end;
       entry.increment(unlisted)) {
    const fs::path& folder = entry->path();
    try {
      const fs::file_time_type written = fs::last_write_time(folder / kRunFile);
      remove_if_abandoned(folder / kClaimFile);
      if (!fs::exists(folder / kClaimFile)) runs.push_back({folder, read_file(folder / kNameFile, 4096), written});
    } catch (const std::exception&) {
      // A window is making or removing it.
    }
  }
  std::ranges::sort(runs, std::greater(), &KeptRun::written);
  return runs;
}

std::shared_ptr<KeptRuns::Held> KeptRuns::hold(const fs::path& folder) {
  const fs::path claim = folder / kClaimFile;
  if (!open_file(claim, FileUse::kCreate)) return nullptr;
  // On Windows, a file counts as abandoned only once it is some seconds old.
  fs::last_write_time(claim, fs::file_time_type::clock::now() - std::chrono::minutes(1));
  return std::make_shared<Held>(Held{folder, open_file(claim, FileUse::kRead), mark_in_use(claim)});
}

std::shared_ptr<KeptRuns::Held> KeptRuns::hold_new_folder() const {
  make_private_folder(state_);
  const std::vector<KeptRun> runs = earlier();
  std::error_code stays;
  for (std::size_t old = kMostRuns - 1; old < runs.size(); ++old) fs::remove_all(runs[old].folder, stays);
  std::random_device random;
  const fs::path folder = state_ / "runs" / fmt::format("{:08x}{:08x}", random(), random());
  make_private_folder(folder);
  std::shared_ptr<Held> held = hold(folder);
  if (!held) throw std::runtime_error("cannot write in the folder " + folder.string());
  return held;
}

void KeptRuns::save(LiveRun& run, bool lets_go) {
  waits_for_user_ = waits_for_user_ && run.version() == 0 && !run.transport.paused;
  if (state_.empty() || waits_for_user_ || run.touring()) return;
  Workspace workspace = run.workspace();
  workspace.file = run.document()->file.string();
  workspace.stamp = run.document()->stamp;
  const Stamp stamp{run.version(), run.clip().revision, run.clip().end, workspace};
  if (std::exchange(saved_, stamp) == stamp && !lets_go) return;
  Take take = run.unhashed_take();
  workspace.playhead = take.workspace.value().playhead;
  take.workspace = std::move(workspace);
  auto write = [state = state_, before = outcome_, take = std::move(take), name = name_of(run), lets_go]() mutable {
    Outcome outcome{before.valid() ? std::exchange(before, {}).get().held : nullptr};
    try {
      if (!outcome.held || !fs::exists(outcome.held->folder)) outcome.held = KeptRuns(state).hold_new_folder();
      const fs::path file = outcome.held->folder / kRunFile, name_file = outcome.held->folder / kNameFile;
      if (!fs::exists(name_file) || read_file(name_file) != name) write_private_file(name_file, name);
      write_private_file(file, TakeWriter(SavedAs::kRemembered, file).text(take));
    } catch (const std::exception& error) {
      outcome.failure = in_plain_words(error);
    }
    if (lets_go) outcome.held.reset();
    return outcome;
  };
  outcome_ = run.executor().submit({}, std::move(write)).share();
}

bool KeptRuns::take_outcome(LiveRun& run, double seconds) {
  if (!outcome_.valid()) return true;
  if (outcome_.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready) return false;
  const std::string& failure = outcome_.get().failure;
  if (!failure.empty()) saved_.reset();
  if (!std::exchange(told_of_failure_, !failure.empty()) && !failure.empty())
    run.messages.fail("Whorl cannot keep this run for its next launch, so save it yourself: " + failure);
  return true;
}

void KeptRuns::follow(LiveRun& run, double now) {
  if (offer && run.version() != 0) offer.reset();
  // An hour of sound is megabytes, which are not written again and again just because the run has played on.
  constexpr double kTicksOfSoundForASecond = 15'000;
  const bool only_played = saved_ && std::get<0>(*saved_) == run.version();
  const double wait = only_played ? static_cast<double>(run.clip().segment.sound.ticks()) / kTicksOfSoundForASecond : 0;
  if (now - saved_at_ < std::max(kSecondsBetweenSaves, wait) || !take_outcome(run, 0)) return;
  saved_at_ = now;
  save(run);
}

void KeptRuns::set_aside(LiveRun& run) {
  const Document& document = *run.document();
  const bool is_work = document.worked_on || !document.stamp.empty() || run.transport.in || run.transport.out;
  if (is_work && run.has_unsaved_changes()) save(run, true);
}

bool KeptRuns::finish(LiveRun& run) {
  if (!take_outcome(run, kSecondsForLastSave)) return false;
  save(run);
  return take_outcome(run, kSecondsForLastSave) && saved_;
}

void KeptRuns::resume(LiveRun& run, const KeptRun& kept) {
  offer.reset();
  if (run.filming()) return run.messages.say("Stop recording first.");
  run.run_task("Opening the earlier run…", [this, &run, folder = kept.folder] {
    const fs::path file = folder / kRunFile;
    Source source;
    source.take = parse_take(read_file(file), file.string(),
                             {.folder = folder, .file = file, .remembered = true, .notes = &source.notes});
    leave_out_missing_files(source);
    return [this, &run, folder, source] {
      run.show_source(source, true);
      // A run that lacks some of its files must not take the place of the kept run or the file that has them.
      const bool whole = source.notes.empty();
      const Workspace left = source.take.workspace.value_or(Workspace());
      *run.document() = {.file = left.file, .stamp = whole ? left.stamp : "", .worked_on = true};
      std::promise<Outcome> adopted;
      // A page cannot tell whether another tab still has the run, so it goes on in a copy.
      adopted.set_value({whole && !in_browser() ? hold(folder) : nullptr});
      outcome_ = adopted.get_future().share();
    };
  });
}

void KeptRuns::offer_last(LiveRun& run, bool resume_at_once) {
  const std::vector<KeptRun> runs = earlier();
  if (runs.empty()) return;
  waits_for_user_ = true;
  offer = runs.front();
  if (resume_at_once) resume(run, runs.front());
}

// The list is a convenience, so a file that cannot be read or written is passed over in silence.

std::vector<fs::path> KeptRuns::recent_files() const {
  std::vector<fs::path> files;
  if (state_.empty()) return files;
  try {
    const TomlNode list = parse_toml(read_file(state_ / kRecentFile), kRecentFile);
    for (const TomlNode& item : list.items.at(0).items) files.emplace_back(value_text(item.value));
  } catch (const std::exception&) {
    files.clear();
  }
  return files;
}

void KeptRuns::add_recent_file(const fs::path& file) const {
  if (state_.empty()) return;
  try {
    make_private_folder(state_);
    const FileHandle lock = lock_folder(state_);
    std::vector<fs::path> files = recent_files();
    std::erase(files, file);
    files.insert(files.begin(), file);
    files.resize(std::min(files.size(), kMostRecentFiles));
    std::string text = "files = [\n";
    for (const fs::path& one : files) text += "  " + toml_text(one.string()) + ",\n";
    write_private_file(state_ / kRecentFile, text + "]\n");
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace whorl
