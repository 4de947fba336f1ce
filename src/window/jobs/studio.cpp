#include "window/jobs/studio.h"

#include <algorithm>
#include <cmath>

#include "capture/drawing_job.h"
#include "formats/files.h"
#include "scene/source.h"
#include "window/app.h"
#include "window/jobs/rendering.h"

namespace whorl {
namespace {

Segment played_stretch(const App& app, bool loop) {
  const auto [from, to] = chosen_stretch(app);
  Segment segment = app.simulation.run().segment;
  // Tuning, and a pointer that only passed by, need not keep a scene that can repeat itself from doing so.
  const bool pressed =
      std::ranges::any_of(segment.pointer, [](const PointerEvent& event) { return event.down || event.right_click; });
  if (loop && !pressed && segment.scene.animations.empty() && !app.transport.in) {
    const Scene tuned = final_scene(segment);
    if (BoundMode(tuned).mode().loop_warm_up(to - from)) segment = {.scene = tuned};
  }
  segment.film_from = from;
  segment.ticks = to;
  return segment;
}

void deliver(App& app, const std::string& format, FilmOptions options) {
  options.loop = app.capture_settings.loop;
  app.messages.attempt([&] {
    deliver_film(app, {.take = {.segments = {played_stretch(app, options.loop)}},
                       .name = CaptureName::now(app.editor.bound().name()),
                       .format = format,
                       .options = options});
  });
}

class Tracing : public Rendering {
 public:
  Tracing(App& app, const PictureOptions& options)
      : Rendering(app, "Tracing the trails…",
                  [&app, run = app.simulation.run(), options,
                   name = CaptureName::now(app.editor.bound().name())](std::atomic<float>& done) {
                    DrawingJob job(run.segment, run.tick, options);
                    advance_to_end(job, done);
                    const auto write = [text = svg_text(job.drawing()),
                                        summary = summary_of(job.drawing())](const ReservedName& reserved) {
                      write_file(reserved.path(".svg"), text);
                      return "Saved " + reserved.path(".svg").string() + ": " + summary + ".";
                    };
                    return [&app, name, write, notes = job.notes()] {
                      for (const std::string& note : notes) app.messages.say(note);
                      save_somewhere(app, {"the drawing", name, write});
                    };
                  }) {}

 private:
  [[nodiscard]] bool has_turn() const override { return app_.jobs.find<Tracing>() == this; }
  void on_unfinished(bool cancelled) override {
    if (cancelled) app_.messages.say("No drawing was saved.");
  }
};

}  // namespace

Stretch chosen_stretch(const App& app) {
  const std::int64_t from = app.transport.in.value_or(0);
  if (app.transport.out) return {from, *app.transport.out};
  if (app.capture_settings.kind == CaptureSettings::Kind::kFlipbook) return {from, from + kFlipbookTicks};
  std::int64_t to = app.simulation.run().end;
  for (const Animation& animation : app.editor.bound().animations())
    to = std::max<std::int64_t>(to, std::llround(animation.keyframes.back().seconds * kTicksPerSecond));
  return {from, to > from ? to : from + kDefaultTicks};
}

void render_film(App& app) {
  deliver(app, app.capture_settings.film_format, film_options(app.capture_settings, app.capture_size()));
}

void render_flipbook(App& app) {
  const CaptureSettings& settings = app.capture_settings;
  deliver(app, ".png",
          {.picture = {.size = settings.cell,
                       .transparent = settings.clear_cells,
                       .shutter = settings.shutter,
                       .bits = settings.bits},
           .sheet = settings.grid,
           .fit = settings.fit});
}

void save_drawing(App& app, bool for_print) {
  app.jobs.add(std::make_unique<Tracing>(app, picture_options(app, for_print)));
}

}  // namespace whorl
