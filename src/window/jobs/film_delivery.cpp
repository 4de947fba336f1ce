#include "window/jobs/film_delivery.h"

#include "capture/film_job.h"
#include "scene/scene_file.h"
#include "window/app.h"
#include "window/jobs/rendering.h"

namespace whorl {
namespace {

std::string unfinished_note(const std::filesystem::path& film) {
  return film.string() + " was not finished. `whorl render` makes it from its take.";
}

class FilmRendering : public Rendering {
 public:
  FilmRendering(App& app, const Recorded& recorded, const std::filesystem::path& path)
      : Rendering(app, recorded.options.sheet ? "Rendering the flipbook…" : "Rendering the film from its take…",
                  [&app, take = recorded.take, options = recorded.options, path](std::atomic<float>& done) {
                    FilmJob film(take, options, path);
                    advance_to_end(film, done);
                    return [&app, notes = film.notes(), loop = film.plan().loop_note, remarks = film.remarks(), path] {
                      if (!loop.empty()) app.messages.say(loop);
                      for (const std::string& note : notes) app.messages.fail(note);
                      app.messages.say_saved(saved_notice(path, remarks), path.parent_path());
                    };
                  }),
        path_(path) {}

  static void start(App& app, const Recorded& recorded) {
    if (!recorded.format) return;
    // The take holds the name from here on.
    std::filesystem::path path = recorded.name.reserved->path(*recorded.format);
    if (recorded.format == ".png" && !recorded.options.sheet) {
      std::filesystem::create_directory(path.replace_extension());
      path /= "frame-%05d.png";
    }
    app.jobs.add(std::make_unique<FilmRendering>(app, recorded, path));
  }

 private:
  [[nodiscard]] bool has_turn() const override { return app_.jobs.find<FilmRendering>() == this; }
  void on_unfinished(bool /*cancelled*/) override { app_.messages.say(unfinished_note(path_)); }

  std::filesystem::path path_;
};

class LiveFilmEnd : public Job {
 public:
  LiveFilmEnd(App& app, Recorded recorded, bool moved) : Job(app), recorded_(std::move(recorded)), moved_(moved) {}

  void advance() override {
    try {
      if (!recorded_.live->finish()) return;
      for (const std::string& note : recorded_.live->notes()) app_.messages.say(note);
      app_.messages.say_saved("Saved " + recorded_.live->path().string(), recorded_.live->path().parent_path());
    } catch (const std::exception&) {
      if (!moved_) throw;
      app_.messages.say(
          "The film's folder could no longer be written to, so the film is rendered again beside its take.");
      FilmRendering::start(app_, recorded_);
    }
    end();
  }
  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"Waiting for ffmpeg to finish the film…"};
  }
  void cancel() override {
    app_.messages.say(unfinished_note(recorded_.live->path()));
    end();
  }

 private:
  Recorded recorded_;
  /// The take could not be saved where the film was begun.
  bool moved_;
};

}  // namespace

void LiveFilm::add(Image frame) {
  if (!writer_) writer_.emplace(path_, FilmTarget{.encoding = encoding_});
  if (waiting_.empty()) fed_at_ = Clock::now();
  waiting_.push_back(std::move(frame));
  feed();
}

void LiveFilm::discard() {
  writer_.reset();
  std::error_code ignored;
  std::filesystem::remove(std::filesystem::path(path_).replace_extension(".part.mp4"), ignored);
}

bool LiveFilm::feed() {
  for (; !waiting_.empty() && writer_.value().has_room({}); waiting_.pop_front()) {
    writer_.value().add(std::move(waiting_.front()));
    fed_at_ = Clock::now();
  }
  return waiting_.empty();
}

FilmOptions film_options(const CaptureSettings& settings, Size size) {
  const std::string& format = settings.film_format;
  return {.picture = {.size = size,
                      .transparent = settings.transparent && format != ".mp4" && format != ".gif",
                      .readouts = settings.readouts,
                      .shutter = settings.shutter,
                      .bits = format == ".png" ? settings.bits : 8},
          .fps = format == ".gif" && settings.fps.value() > kFastestGif ? Fps(kFastestGif) : settings.fps};
}

void deliver_film(App& app, const Recorded& recorded) {
  const auto write = [take = recorded.take](const ReservedName& name) {
    return saved_notice(name.path(".toml"), save_take(take, name.path(".toml")),
                        "Saved the take, to render again at any size: ");
  };
  const auto then = [&app, recorded](const CaptureName& name) {
    Recorded saved = recorded;
    saved.name = name;
    if (!saved.live) return FilmRendering::start(app, saved);
    app.jobs.add(std::make_unique<LiveFilmEnd>(app, std::move(saved), name.reserved != recorded.name.reserved));
  };
  save_somewhere(app, {"the recording", recorded.name, write, then});
}

}  // namespace whorl
