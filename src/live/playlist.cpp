#include "live/playlist.h"

#include <algorithm>

#include "formats/files.h"
#include "formats/photo.h"
#include "live/messages.h"
#include "scene/link.h"
#include "scene/source.h"
#include "scene/tour.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr double kLongestOpening = 30, kSecondsBetweenFailedRounds = 5;
/// A lone scene starts again now and then, which puts back what visitors have moved, and frees what they did.
constexpr std::int64_t kLoneStopTicks = std::int64_t{600} * kTicksPerSecond;

std::vector<std::string> scenes_in(const fs::path& folder) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string extension = extension_of(entry.path());
    const bool opens = extension == ".toml" || std::ranges::count(picture_extensions(), extension) > 0;
    if (opens && !entry.path().filename().string().starts_with('.') && entry.is_regular_file())
      files.push_back(entry.path().string());
  }
  if (files.empty()) throw InputError(folder.string(), "the folder has no scenes or pictures");
  std::ranges::sort(files);
  return files;
}

}  // namespace

Playlist::Playlist(Executor& executor, std::vector<std::string> sources, std::optional<std::int64_t> stop_ticks,
                   bool captions)
    : executor_(executor), sources_(std::move(sources)), stop_ticks_(stop_ticks), captions_(captions) {}

void Playlist::skip(const std::string& name, const std::string& cause) {
  if (failing_.insert(name).second) print_line("Skipped " + name + ": " + cause);
}

void Playlist::list_round() {
  any_opened_ = false;
  for (const std::string& source : sources_) {
    try {
      std::error_code no_folder;
      if (source == kTourSource) {
        for (Segment& stop : tour_take().segments) {
          // With no caption, a split view would look like a fault.
          if (captions_ || BoundMode(stop.scene).mode().traits().views == 1)
            round_.push_back({stop.caption.substr(0, stop.caption.find('\n')), std::move(stop)});
        }
      } else if (!is_built_in(source) && fs::is_directory(source, no_folder)) {
        for (std::string& file : scenes_in(source)) round_.push_back({std::move(file)});
      } else {
        round_.push_back({source});
      }
    } catch (const std::exception& error) {
      skip(source, in_plain_words(error));
    }
  }
  lone_ = round_.size() == 1;
}

bool Playlist::prepare(double now) {
  if (ready_) return true;
  if (!opening_.valid()) {
    if (all_failed() && now - began_ < kSecondsBetweenFailedRounds) return false;
    began_ = now;
    if (round_.empty()) list_round();
    if (round_.empty()) return false;
    opening_name_ = round_.front().name;
    opening_ = executor_.submit(
        stop_.get_token(), [entry = round_.front(), ticks = stop_ticks_, lone = lone_, captions = captions_] {
          Segment segment = events_of(entry.segment ? *entry.segment : open_source(entry.name).take.last());
          const bool is_scripted = !segment.pointer.empty() || !segment.changes.empty() || !segment.sound.empty() ||
                                   std::ranges::any_of(segment.scene.animations, &Animation::last_seconds);
          segment.ticks = ticks.value_or(lone && !is_scripted ? kLoneStopTicks : kTourStopTicks);
          if (entry.segment && captions) segment.caption = entry.segment->caption;
          const auto start = std::make_shared<const Player::Snapshot>(Player(segment).save());
          return Stop{is_link(entry.name) ? "a link" : entry.name, std::move(segment), start};
        });
    round_.pop_front();
  }
  if (is_ready(opening_)) {
    try {
      ready_ = opening_.get();
      any_opened_ = true;
      failing_.erase(opening_name_);
    } catch (const std::exception& error) {
      skip(opening_name_, in_plain_words(error));
    }
  } else if (now - began_ > kLongestOpening) {
    std::exchange(stop_, {}).request_stop();
    opening_ = {};
    skip(opening_name_, "it takes too long to start");
  }
  return ready_.has_value();
}

}  // namespace whorl
