#include "window/jobs/screenshot.h"

#include "capture/picture.h"
#include "scene/scene_file.h"
#include "window/app.h"
#include "window/jobs/rendering.h"
#include "window/jobs/saving.h"

namespace whorl {
namespace {

struct Moment {
  Take take;
  /// An earlier moment, from which the trails can be drawn again without replaying a long run whole.
  std::shared_ptr<const Player::Snapshot> earlier;
  bool trails_whole = true;
  std::optional<int> dpi;
  Readouts readouts;
  CaptureName name;
};

void save_image(App& app, Image image, const Moment& moment) {
  const auto write = [image = std::make_shared<Image>(std::move(image)), take = moment.take,
                      dpi = moment.dpi](const ReservedName& name) {
    return saved_notice(name.path(".png"), save_picture(*image, take, name.path(".png"), dpi));
  };
  save_somewhere(app, {"the picture", moment.name, write});
}

/// A picture that the window cannot draw as it stands.
class PictureRendering : public Rendering {
 public:
  /// With no list, the take is replayed to build up the trails.
  PictureRendering(App& app, const Moment& moment, const PictureOptions& options,
                   const std::shared_ptr<const DrawList>& list)
      : Rendering(app, "Drawing the picture at full quality…",
                  [&app, moment, options, list, fps = app.capture_settings.fps](std::atomic<float>& done) {
                    Image image = list ? draw(*list, moment.readouts, options) : replay(moment, options, fps, done);
                    return [&app, moment, image = std::move(image)]() mutable {
                      save_image(app, std::move(image), moment);
                    };
                  }),
        moment_(moment) {}

  void quit_now() override {
    if (!token().stop_requested()) save_take_instead();
    cancel();
  }

 private:
  static Image draw(const DrawList& list, const Readouts& readouts, const PictureOptions& options) {
    Renderer renderer(options.size, options.passes());
    renderer.draw(list, {.transparent = options.transparent, .readouts = options.readouts ? &readouts : nullptr});
    Image image;
    renderer.read(image);
    return image;
  }

  static Image replay(const Moment& moment, const PictureOptions& options, Fps fps, std::atomic<float>& done) {
    const Segment& segment = moment.take.last();
    PictureJob picture(moment.earlier ? Player(segment, *moment.earlier) : Player(segment), segment.ticks.value(),
                       options, fps);
    advance_to_end(picture, done);
    return picture.image();
  }

  [[nodiscard]] bool has_turn() const override { return app_.jobs.find<PictureRendering>() == this; }
  void on_unfinished(bool cancelled) override {
    if (!cancelled) save_take_instead();
    if (cancelled && !app_.quit.requested()) app_.messages.say("No picture was saved.");
  }

  void save_take_instead() {
    const auto write = [take = moment_.take](const ReservedName& name) {
      return saved_notice(name.path(".toml"), save_take(take, name.path(".toml"), SavedAs::kPicture),
                          "The picture was not finished. `whorl render` draws it from its take: ");
    };
    save_somewhere(app_, {"the picture's take", moment_.name, write});
  }

  Moment moment_;
};

class Screenshot : public Job {
 public:
  Screenshot(App& app, bool with_panels, const PictureOptions& options)
      : Job(app), with_panels_(with_panels), options_(options) {
    if (with_panels) hold_picture(app.screen.fit().picture);
    const auto read_moment = [name = CaptureName::now(app.editor.bound().name()), dpi = options.dpi](LivePlayer& live) {
      Moment moment{.take = live.player().take(),
                    .earlier = live.snapshot_before_trails(),
                    .trails_whole = live.trails_whole(),
                    .dpi = dpi,
                    .name = name};
      live.player().measure(moment.readouts);
      return moment;
    };
    moment_ = app.simulation.ask(read_moment, Simulation::Order::kStill, token());
  }

  void advance() override {
    if (!is_ready(moment_)) return;
    end();
    try {
      capture(moment_.get());
    } catch (const Cancelled&) {
      app_.messages.fail("No picture was saved: the scene was left before it got to that moment.");
    }
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    if (is_ready(moment_)) return std::nullopt;
    if (!app_.status.replay_progress) return Progress{"The picture will be saved when this tick ends…"};
    return Progress{"The picture will be saved when the replay ends…", app_.status.replay_progress};
  }

  void cancel() override {
    app_.messages.say("No picture was saved.");
    end();
  }

 private:
  void capture(const Moment& moment) {
    Screen& screen = app_.screen;
    if (with_panels_) return save_image(app_, screen.window_pixels(), moment);

    const bool has_trails =
        screen.renderer().has_trails() ||
        std::ranges::any_of(screen.list().views, [](const View& view) { return !view.strokes.empty(); });
    const bool plain = screen.fit().picture == options_.size && options_.bits == 8 && options_.shutter == 0;
    if (plain && screen.trails_exact() && moment.trails_whole && !app_.draw_limit.reached()) {
      app_.draw_limit.restart();
      screen.draw_for_capture(
          {.transparent = options_.transparent, .readouts = options_.readouts ? &moment.readouts : nullptr});
      Image image;
      screen.renderer().read(image);
      if (!app_.draw_limit.reached()) return save_image(app_, std::move(image), moment);
    }
    const auto list = has_trails || options_.shutter > 0 ? nullptr : std::make_shared<const DrawList>(screen.list());
    app_.jobs.add(std::make_unique<PictureRendering>(app_, moment, options_, list));
  }

  bool with_panels_;
  PictureOptions options_;
  std::future<Moment> moment_;
};

}  // namespace

PictureOptions picture_options(const App& app, bool for_print) {
  const CaptureSettings& settings = app.capture_settings;
  return {.size = for_print ? settings.print_size() : app.capture_size(),
          .transparent = settings.transparent,
          .readouts = settings.readouts,
          .shutter = settings.shutter,
          .bits = settings.bits,
          .dpi = for_print ? std::optional(settings.dpi) : std::nullopt};
}

void take_screenshot(App& app, bool with_panels) {
  app.messages.attempt(
      [&] { app.jobs.add(std::make_unique<Screenshot>(app, with_panels, picture_options(app, false))); });
}

void make_print(App& app) {
  app.messages.attempt([&] { app.jobs.add(std::make_unique<Screenshot>(app, false, picture_options(app, true))); });
}

}  // namespace whorl
