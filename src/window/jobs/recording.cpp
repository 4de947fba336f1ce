// A film of the live window, and its take. An MP4 is encoded as it goes. Other formats, and an MP4 that has a song or
// meets trouble, are rendered from the take afterwards.
#include <limits>

#include "platform/browser.h"
#include "window/jobs/captures.h"

namespace whorl {
namespace {

/// A recording ends with one more tick, which gives the take its hash. A slower tick is not waited for.
constexpr double kSecondsForLastTick = 5;
constexpr double kEncoderStallSeconds = 2;

class Recording final : public Job, FrameLoop {
 public:
  explicit Recording(const Captures& captures)
      : Job(captures.run),
        FrameLoop({.rate = frame_rate(run_.capture_settings.fps), .end = std::numeric_limits<std::int64_t>::max()}, 0),
        captures_(captures),
        hold_(captures.screen.hold(captures.size())),
        film_{.name = CaptureName::now(run_.bound().name()),
              .format = run_.capture_settings.film_format,
              .options = captures.film_options(captures.screen.fit().picture)} {
    // Motion blur is too slow to draw as you go, and so is any film on a page's one thread.
    if (film_.format == ".mp4" && run_.capture_settings.shutter == 0 && !in_browser() &&
        !run_.clip().segment.sound.song())
      start_encoding();
    const auto redraw_if_needed = [exact = captures.screen.trails_exact()](LivePlayer& live) {
      if (!exact || !live.playback().trails_whole()) live.redraw();
    };
    if (encodes()) run_.simulation().tell(redraw_if_needed, Simulation::Order::kEndsBatch, token());
    number_ = run_.simulation().start_film();
  }

  [[nodiscard]] bool encodes() const { return film_.encoded != nullptr; }
  [[nodiscard]] bool encoder_is_behind() const { return encodes() && behind_since_; }

  void add_tick(const ShownTick& tick) {
    if (tick.film != number_) return;
    ++tick_;
    if (tick.measured) readouts_ = tick.readouts;
    if (tick.ends_film) plan_.end = frames_in(tick_, film_.options.fps.value());
    while_encoding([this] {
      while (advance_frames()) continue;
    });
  }

  void stop() {
    if (last_tick_.valid()) return;
    if (tick_ < 0) return conclude();
    const auto end_film = [](LivePlayer& live) {
      live.end_film();
      return true;
    };
    last_tick_ = run_.simulation().ask(end_film, Simulation::Order::kEndsBatch, token());
    stopped_at_ = Clock::now();
  }

  void advance() override {
    while_encoding([] {});
    const bool late = std::min(seconds_since(stopped_at_), run_.simulation().busy_seconds()) > kSecondsForLastTick;
    if (is_ready(last_tick_) || (last_tick_.valid() && late)) conclude();
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    if (last_tick_.valid()) {
      if (seconds_since(stopped_at_) < 1) return std::nullopt;
      return Progress{"Finishing the recording…", std::nullopt, ""};
    }
    if (run_.replay_progress()) {
      return Progress{"Recording starts when the trails are drawn…", run_.replay_progress(), "Cancel",
                      "Hurry, with shorter trails"};
    }
    if (!encoder_is_behind() || seconds_since(*behind_since_) < kEncoderStallSeconds) return std::nullopt;
    return Progress{"Waiting for ffmpeg, which is taking no frames…", std::nullopt, "Stop recording"};
  }

  void cancel() override { stop(); }
  void hurry() override {
    run_.simulation().tell([](LivePlayer& live) { live.playback().hurry(); }, Simulation::Order::kInterrupts);
  }
  void prepare_to_quit() override { stop(); }
  void quit_now() override { conclude(); }

 private:
  bool draw(const Moment& moment) override {
    if (moment.time.tick != tick_) return false;
    captures_.screen.draw_for_capture(
        {.blend = moment.time.blend, .readouts = film_.options.picture.readouts ? &readouts_ : nullptr});
    captures_.screen.renderer().start_reading();
    return true;
  }
  Image read_back(std::int64_t /*frame*/) override {
    Image image;
    if (!captures_.screen.renderer().finish_reading(image)) throw std::runtime_error("a frame of the film was lost");
    return image;
  }
  void deliver(Image frame) override {
    film_.encoded->add({std::move(frame)});
    has_frames_ = true;
  }

  void start_encoding() {
    if (const auto advice = missing_ffmpeg()) {
      run_.messages.fail(*advice);
      run_.messages.say("The take is still being recorded, and can be rendered later.");
      film_.format.reset();
      return;
    }
    run_.messages.attempt([&] {
      film_.name.reserve(run_.capture_folder());
      const FilmEncoding encoding{.size = film_.options.picture.size, .fps = film_.options.fps.value(), .live = true};
      film_.encoded =
          std::make_shared<FilmWriter>(run_.executor(), film_.name.reserved->path(".mp4"), FilmTarget{encoding});
    });
  }

  /// Runs the action and feeds the encoder. If either fails, the recording carries on with the take alone.
  void while_encoding(FunctionRef<void()> action) {
    if (!encodes()) return;
    const bool worked = run_.messages.attempt([&] {
      action();
      behind_since_ = film_.encoded->has_room(0) ? std::nullopt : std::optional(behind_since_.value_or(Clock::now()));
    });
    if (worked && !captures_.screen.draw_limit().reached()) return;
    run_.messages.say(
        "The film cannot be encoded as you go. Recording goes on, and it is rendered from its take when you stop.");
    film_.encoded.reset();
    drop_unread_frames();
    // Delete NAME.part.mp4 if its frames had particles left out. If encoding failed, keep it: the message has named it.
    std::error_code ignored;
    if (worked) std::filesystem::remove(film_.name.reserved->path(".part.mp4"), ignored);
  }

  void drop_unread_frames() const { captures_.screen.renderer().cancel_reading(); }

  void conclude() {
    end();
    stop_work();
    run_.simulation().tell(&LivePlayer::cancel_redraw, Simulation::Order::kInterrupts);
    film_.take = run_.simulation().close_film();
    drop_unread_frames();
    // A film's last tick has no frame.
    if (tick_ < 1) return run_.messages.say("The recording was stopped before its first frame.");
    const bool has_song =
        std::ranges::any_of(film_.take.segments, [](const Segment& one) { return one.sound.song() != nullptr; });
    if (encodes() && (!has_frames_ || has_song)) {
      film_.encoded.reset();
      std::error_code ignored;
      std::filesystem::remove(film_.name.reserved->path(".part.mp4"), ignored);
    }
    save_film(captures_, std::exchange(film_, {}));
  }

  Captures captures_;
  Screen::Hold hold_;
  FilmToSave film_;
  int number_ = 0;
  /// The tick on screen, counted from the film's first, and the latest readouts.
  std::int64_t tick_ = -1;
  Readouts readouts_;
  bool has_frames_ = false;
  std::optional<Clock::time_point> behind_since_;
  /// Valid once it has been asked to stop.
  std::future<bool> last_tick_;
  Clock::time_point stopped_at_;
};

}  // namespace

void Captures::toggle_recording() const {
  if (auto* recording = run.jobs.find<Recording>()) return recording->stop();
  run.transport.paused = false;
  run.erase_future();
  run.messages.attempt([&] { run.jobs.add(std::make_unique<Recording>(*this)); });
}

void Captures::record(const ShownTick& tick) const {
  if (auto* recording = run.jobs.find<Recording>()) recording->add_tick(tick);
}

bool Captures::screen_shows_film() const {
  const auto* recording = run.jobs.find<Recording>();
  return recording != nullptr && recording->encodes();
}

int Captures::most_ticks() const {
  // Each tick of a film is drawn in full, so with more than two in a frame the pointer would lag.
  return !screen_shows_film() ? Pacer::kMostTicks : run.jobs.find<Recording>()->encoder_is_behind() ? 0 : 2;
}

}  // namespace whorl
