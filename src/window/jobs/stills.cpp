// Pictures, prints and drawings of the playhead's moment.
#include "capture/drawing_job.h"
#include "formats/files.h"
#include "scene/scene_file.h"
#include "window/jobs/rendering.h"

namespace whorl {
namespace {

PictureOptions picture_options(const Captures& captures, bool for_print) {
  const CaptureSettings& settings = captures.run.capture_settings;
  return {.size = for_print ? settings.print_size(captures.run.bound().mode().staging.stage) : captures.size(),
          .transparent = settings.transparent,
          .readouts = settings.readouts,
          .shutter = settings.shutter,
          .bits = settings.bits,
          .dpi = for_print ? std::optional(settings.dpi) : std::nullopt,
          .passes = captures.screen.capture_passes()};
}

/// What the simulation knows of the moment that is to be saved.
struct Still {
  Take take;
  /// An earlier moment, from which the trails can be drawn again without replaying a long run whole.
  std::shared_ptr<const Player::Snapshot> earlier;
  bool trails_whole = true;
  std::optional<int> dpi;
  Readouts readouts;
  CaptureName name;
};

void save_image(LiveRun& run, Image image, const Still& still) {
  const auto write = [image = std::make_shared<Image>(std::move(image)), take = still.take,
                      dpi = still.dpi](const ReservedName& name) {
    return saved_notice(name.path(".png"), save_picture(*image, take, name.path(".png"), dpi));
  };
  save_somewhere(run, {"the picture", still.name, write});
}

/// A picture that the window cannot draw as it stands.
class PictureRendering : public Rendering {
 public:
  /// With no list, the take is replayed to build up the trails.
  PictureRendering(const Captures& captures, const Still& still, const PictureOptions& options,
                   const std::shared_ptr<const DrawList>& list)
      : Rendering(captures, "Drawing the picture at full quality…",
                  list ? from_list(captures.run, still, options, list) : from_take(captures.run, still, options)),
        still_(still) {}

  void quit_now() override {
    if (!token().stop_requested()) save_take_instead();
    cancel();
  }

 private:
  static Then saving(LiveRun& run, const Still& still, Image image) {
    return [&run, still, image = std::move(image)]() mutable { save_image(run, std::move(image), still); };
  }

  static Piece from_list(LiveRun& run, const Still& still, const PictureOptions& options,
                         const std::shared_ptr<const DrawList>& list) {
    return [&run, still, options, list](std::atomic<float>& /*done*/) {
      Renderer renderer(options.size, options.passes, options.bits);
      renderer.draw(*list,
                    {.transparent = options.transparent, .readouts = options.readouts ? &still.readouts : nullptr});
      Image image;
      renderer.read(image);
      return saving(run, still, std::move(image));
    };
  }

  static Piece from_take(LiveRun& run, const Still& still, const PictureOptions& options) {
    const auto make = [still, options, fps = run.capture_settings.fps] {
      const Segment& segment = still.take.last();
      return std::make_shared<PictureJob>(still.earlier ? Player(segment, *still.earlier) : Player(segment),
                                          segment.ticks.value(), options, fps);
    };
    return in_pieces(make, [&run, still](const PictureJob& job) { return saving(run, still, job.image()); });
  }

  [[nodiscard]] bool has_turn() const override { return run_.jobs.find<PictureRendering>() == this; }
  void on_unfinished(bool cancelled) override {
    if (!cancelled) save_take_instead();
    if (cancelled && !run_.quit.requested()) run_.messages.say("No picture was saved.");
  }

  void save_take_instead() {
    const auto write = [take = still_.take](const ReservedName& name) {
      return saved_notice(name.path(".toml"), save_take(take, name.path(".toml"), SavedAs::kPicture),
                          "The picture was not finished. `whorl render` draws it from its take: ");
    };
    save_somewhere(run_, {"the picture's take", still_.name, write});
  }

  Still still_;
};

class Screenshot : public Job {
 public:
  Screenshot(const Captures& captures, bool with_panels, const PictureOptions& options)
      : Job(captures.run), captures_(captures), with_panels_(with_panels), options_(options) {
    if (with_panels) hold_ = captures.screen.hold(captures.screen.fit().picture);
    const auto read_still = [name = CaptureName::now(run_.bound().name()), dpi = options.dpi](LivePlayer& live) {
      Still still{.take = live.player().take(),
                  .earlier = live.playback().snapshot_before_trails(),
                  .trails_whole = live.playback().trails_whole(),
                  .dpi = dpi,
                  .name = name};
      live.player().measure(still.readouts);
      return still;
    };
    still_ = run_.simulation().ask(read_still, Simulation::Order::kEndsBatch, token());
  }

  void advance() override {
    if (!is_ready(still_)) return;
    end();
    try {
      capture(still_.get());
    } catch (const Cancelled&) {
      run_.messages.fail("No picture was saved: the scene was left before it got to that moment.");
    }
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    if (is_ready(still_)) return std::nullopt;
    if (!run_.replay_progress()) return Progress{"The picture will be saved when this tick ends…"};
    return Progress{"The picture will be saved when the replay ends…", run_.replay_progress()};
  }

  void cancel() override {
    run_.messages.say("No picture was saved.");
    end();
  }

 private:
  void capture(const Still& still) {
    Screen& screen = captures_.screen;
    if (with_panels_) return save_image(run_, screen.window_pixels(), still);

    const bool has_trails =
        screen.renderer().has_trails() ||
        std::ranges::any_of(screen.list().views, [](const View& view) { return !view.strokes.empty(); });
    const bool as_on_screen = screen.fit().picture == options_.size && options_.bits == 8 && options_.shutter == 0;
    if (as_on_screen && screen.trails_exact() && still.trails_whole && !screen.draw_limit().reached()) {
      screen.draw_limit().restart();
      screen.draw_for_capture(
          {.transparent = options_.transparent, .readouts = options_.readouts ? &still.readouts : nullptr});
      Image image;
      screen.renderer().read(image);
      if (!screen.draw_limit().reached()) return save_image(run_, std::move(image), still);
    }
    const auto list = has_trails || options_.shutter > 0 ? nullptr : std::make_shared<const DrawList>(screen.list());
    run_.jobs.add(std::make_unique<PictureRendering>(captures_, still, options_, list));
  }

  Captures captures_;
  bool with_panels_;
  PictureOptions options_;
  Screen::Hold hold_;
  std::future<Still> still_;
};

class Tracing : public Rendering {
 public:
  Tracing(const Captures& captures, const PictureOptions& options)
      : Rendering(captures, "Tracing the trails…", pieces(captures.run, options)) {}

 private:
  static Piece pieces(LiveRun& run, const PictureOptions& options) {
    const auto make = [clip = run.clip(), options] {
      return std::make_shared<DrawingJob>(clip.segment, clip.tick, options);
    };
    return in_pieces(make, [&run, name = CaptureName::now(run.bound().name())](const DrawingJob& job) {
      const auto write = [text = svg_text(job.drawing()),
                          summary = summary_of(job.drawing())](const ReservedName& reserved) {
        write_file(reserved.path(".svg"), text);
        return saved_notice(reserved.path(".svg"), "") + ": " + summary + ".";
      };
      return [&run, name, write, notes = job.notes()] {
        for (const std::string& note : notes) run.messages.say(note);
        save_somewhere(run, {"the drawing", name, write});
      };
    });
  }

  [[nodiscard]] bool has_turn() const override { return run_.jobs.find<Tracing>() == this; }
  void on_unfinished(bool cancelled) override {
    if (cancelled) run_.messages.say("No drawing was saved.");
  }
};

}  // namespace

void Captures::save_picture(bool with_panels) const {
  run.messages.attempt(
      [&] { run.jobs.add(std::make_unique<Screenshot>(*this, with_panels, picture_options(*this, false))); });
}

void Captures::save_print() const {
  run.messages.attempt([&] { run.jobs.add(std::make_unique<Screenshot>(*this, false, picture_options(*this, true))); });
}

void Captures::save_drawing(bool for_print) const {
  run.jobs.add(std::make_unique<Tracing>(*this, picture_options(*this, for_print)));
}

}  // namespace whorl
