// A LiveRun that plays the tour, or a show.
#include "live/live_run.h"

namespace whorl {

void LiveRun::play_list(std::vector<std::string> sources) {
  transport.paused = transport.slow = false;
  transport.single_steps = 0;
  playlist_.emplace(executor_, std::move(sources), options_.tour_stop_ticks, options_.tour_has_captions);
}

void LiveRun::set_touring(bool on) {
  if (on == touring() || unattended_) return;
  if (!on) {
    playlist_.reset();
    if (!std::exchange(tour_stop_, std::nullopt)) return;
    simulation_.tell([](LivePlayer& live) {
      live.end_cross_fade();
      live.playback().erase_future();
    });
  } else if (filming()) {
    messages.say("Stop recording first. `whorl render tour -o tour.mp4` films the tour.");
  } else {
    play_list({std::string(kTourSource)});
  }
}

void LiveRun::start_show(std::vector<std::string> sources) {
  unattended_ = true;
  play_list(std::move(sources));
}

bool LiveRun::stop_is_over(double now) const {
  if (!tour_stop_ || stop_failed_) return true;
  if (transport.paused) return false;
  const std::int64_t ticks = tour_stop_->ticks.value_or(0);
  const Soundtrack& sound = clip().segment.sound;
  const bool song_ended = sound.song() && !sound.song()->file.empty() && clip().tick >= sound.ticks();
  // A scene that is far too slow gives way by the clock.
  return (loaded() && (clip().tick >= ticks || song_ended)) || now - stop_began_ > 2 * seconds_at(ticks) + 5;
}

void LiveRun::advance_tour(double now) {
  if (!playlist_ || quit.requested()) return;
  const bool over = stop_is_over(now);
  // The next scene starts in the background in the last seconds of this one. With no threads, it would stall the
  // picture.
  constexpr std::int64_t kTicksAhead = std::int64_t{4} * kTicksPerSecond;
  const bool ends_soon =
      over || (!executor_.is_inline() && loaded() && clip().tick + kTicksAhead >= tour_stop_.value().ticks);
  const bool ready = ends_soon && playlist_->prepare(now);
  if (!tour_stop_ && playlist_->all_failed()) {
    if (!options_.tour_stands_in) throw InputError("--show", "none of its scenes can be shown");
    return play_list({std::string(kTourSource)});
  }
  if (!ready || !over) return;

  Playlist::Stop stop = playlist_->take();
  print_line((unattended_ ? "Showing " : "Tour: ") + stop.name);
  // The scene that a launch starts on is never seen, so the first stop has nothing to fade from.
  const bool cross_fades = tour_stop_ || !options_.opens_on_tour;
  options_.opens_on_tour = false;
  if (std::exchange(stop_failed_, false)) transport.paused = false;
  tour_stop_ = stop.segment;
  stop_began_ = now;
  show_tour_stop({.segment = std::move(stop.segment),
                  .ready = std::move(stop.start),
                  .cross_fades = cross_fades,
                  .keeps_past = !unattended_});
}

}  // namespace whorl
