#include "capture/take_renderer.h"

#include <algorithm>

#include "capture/blending.h"
#include "scene/replay.h"

namespace whorl {

TakeRenderer::TakeRenderer(const Take& take, const FilmPlan& plan, const PictureOptions& options,
                           std::vector<std::string>& notes)
    : take_(take),
      options_(options),
      period_(plan.period),
      film_start_(locate(plan.start)),
      notes_(notes),
      renderer_(options.size, options.passes, options.bits) {
  list_.fitted = options.fitted;
}

// The last segment carries on for as long as the film does.
TakeRenderer::Place TakeRenderer::locate(std::int64_t film_tick) const {
  for (std::size_t index = 0;; ++index) {
    const Segment& segment = take_.segments[index];
    const std::int64_t tick = segment.film_from + film_tick;
    if (index + 1 == take_.segments.size() || tick <= segment.ticks) return {index, tick};
    film_tick = tick - segment.ticks.value_or(0) - 1;
  }
}

bool TakeRenderer::approach(std::int64_t film_tick) {
  const Place place = locate(film_tick);
  if (!player_ || place.segment != segment_) {
    begin_segment(place);
    arrive(place.tick);
  } else if (player_->tick() < place.tick) {
    lay_trails();
    step();
    arrive(place.tick);
  }
  return player_->tick() == place.tick;
}

void TakeRenderer::begin_segment(Place place) {
  finish_segment();
  segment_ = place.segment;
  Segment segment = take_.segments[segment_];
  // A periodic loop changes the simulation, so the recorded hash no longer applies.
  if (period_ != 0) {
    segment.hash.reset();
    segment.loop_ticks = period_;
  }
  player_.emplace(std::move(segment));
  // A frame between two ticks shows the trails as they were at the earlier.
  first_trail_tick_ = player_->first_trail_tick(std::max<std::int64_t>(place.tick - 1, 0));
}

// All that a frame shows is taken here, before anything applies the changes that were made at this tick.
void TakeRenderer::arrive(std::int64_t wanted_tick) {
  const std::int64_t tick = player_->tick();
  const std::int64_t first_tick = segment_ == film_start_.segment ? film_start_.tick : player_->segment().film_from;
  const bool due = tick % kTicksPerReadout == 0 || tick == first_tick;
  if (options_.readouts && due && tick > wanted_tick - kTicksPerReadout) player_->measure(readouts_);
  if (options_.mode_notes && tick == first_tick) add_mode_notes(*player_, notes_);

  const bool lays_trails = tick >= first_trail_tick_ && player_->mode().traits().flat_trails;
  described_ = tick == wanted_tick || lays_trails;
  if (described_) player_->describe(list_, tick == wanted_tick);
}

void TakeRenderer::lay_trails() {
  if (described_) renderer_.lay_trails(list_);
}

void TakeRenderer::step() {
  if (auto mismatch = replay_mismatch(*player_)) {
    notes_.push_back(std::move(*mismatch));
    differed_ = true;
  }
  player_->step();
  ++ticks_played_;
}

void TakeRenderer::finish_segment() {
  if (player_ && options_.mode_notes) add_mode_notes(*player_, notes_);
  if (!player_ || !player_->segment().hash) return;
  const std::int64_t end = player_->segment().ticks.value_or(0);
  // At the slowest rate, the last frame comes a second before the end.
  if (end - player_->tick() > kTicksPerSecond) return;
  while (player_->tick() <= end) step();
}

void TakeRenderer::draw(float blend, const Quality& quality) {
  const Segment& segment = player_->segment();
  renderer_.draw(list_, {.blend = blend,
                         .transparent = options_.transparent,
                         .fade = segment_fade(segment, {list_.tick, blend}),
                         .readouts = options_.readouts ? &readouts_ : nullptr,
                         .caption = segment.caption,
                         .quality = quality});
  renderer_.start_reading();
}

Image TakeRenderer::collect() {
  Image image;
  renderer_.finish_reading(image);
  return image;
}

}  // namespace whorl
