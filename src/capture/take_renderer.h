#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "capture/film_plan.h"
#include "render/renderer.h"
#include "scene/player.h"

namespace whorl {

/// Plays a take's segments in turn on the film's clock, and draws the moments that are asked for, which never go back.
/// A moment looks the same whichever were drawn before it.
class TakeRenderer {
 public:
  /// The take must outlive it. `notes` gets a sentence for each replay that differs from its take.
  TakeRenderer(const Take& take, const FilmPlan& plan, const PictureOptions& options, std::vector<std::string>& notes);

  /// Does at most one tick's work toward this tick of the film. True once it is there.
  bool approach(std::int64_t film_tick);
  /// Draws the tick that was reached, and starts to read it back.
  void draw(float blend, const Quality& quality = {});
  /// The older of at most two pictures that have been drawn.
  Image collect();
  [[nodiscard]] const Look& look() const { return list_.look; }
  /// All that has been played of the present segment.
  Segment played() { return player_->played(); }
  /// If the present segment ends soon, plays it out so that its hash is checked.
  void finish_segment();
  /// Whether any segment that was played to its end differed from the take.
  [[nodiscard]] bool differed() const { return differed_; }

  /// For estimates of progress: how many ticks lead up to this one in its segment, and how many have been played.
  [[nodiscard]] std::int64_t ticks_before(std::int64_t film_tick) const { return locate(film_tick).tick; }
  [[nodiscard]] std::int64_t ticks_played() const { return ticks_played_; }

 private:
  struct Place {
    std::size_t segment = 0;
    std::int64_t tick = 0;
  };

  /// The segment before the present one, played on past its end for a cross-fade.
  struct Outgoing;

  [[nodiscard]] Place locate(std::int64_t film_tick) const;
  void begin_segment(Place place);
  void arrive(std::int64_t wanted_tick);
  void lay_trails();
  void step();
  /// See cross_fade_share. It is 1 unless the present segment is a stop of the tour, and follows another.
  [[nodiscard]] float own_share(double tick) const;

  const Take& take_;
  PictureOptions options_;
  std::int64_t period_;
  Place film_start_;
  std::vector<std::string>& notes_;
  Renderer renderer_;

  std::size_t segment_ = 0;
  std::optional<Player> player_;
  std::int64_t first_trail_tick_ = 0;
  std::int64_t ticks_played_ = 0;
  DrawList list_;
  bool described_ = false, differed_ = false;
  Readouts readouts_;
  std::shared_ptr<Outgoing> outgoing_;
  /// For each picture that is being read back: any that it is to be mixed with, and its own share.
  std::deque<std::pair<std::shared_ptr<Outgoing>, float>> mixes_;
};

}  // namespace whorl
