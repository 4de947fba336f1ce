// A LiveRun's songs and microphones.
#include "live/live_run.h"

namespace whorl {

double LiveRun::follow_song() {
  if (transport.paused || transport.slow || quit.requested()) {
    song_player_.stop();
  } else if (loaded() && phase_ == Phase::kPlaying) {
    return song_player_.follow(clip().segment.sound, clip().tick, messages);
  } else {
    song_player_.play_on(messages);
  }
  return 1;
}

void LiveRun::open_song(const std::filesystem::path& file) {
  run_task("Reading " + file.filename().string() + "…", [this, file] {
    std::vector<std::string> notes;
    const auto song = std::make_shared<const Song>(read_song(file, notes));
    return [this, song, notes] {
      for (const std::string& note : notes) messages.fail(note);
      kept_runs.add_recent_file(song->file);
      play_song(song);
    };
  });
}

void LiveRun::play_song(const std::shared_ptr<const Song>& song) {
  stop_listening();
  set_touring(false);
  set_song(song);
}

void LiveRun::find_song(Segment& segment) {
  const std::shared_ptr<const Song> song = segment.sound.song();
  if (!song || !song->file.empty()) return;
  for (const std::filesystem::path& file : kept_runs.recent_files()) {
    if (file.filename() != song->name || !song->fits(file)) continue;
    Song found = *song;
    found.file = file;
    segment.sound = Soundtrack(std::make_shared<const Song>(std::move(found)), segment.sound.song_from());
    return;
  }
  messages.say(missing_song({{segment}}).value_or("") + " To hear it, drop it on the window.");
}

std::vector<std::string> LiveRun::inputs() const {
  return options_.devices ? options_.devices->inputs() : std::vector<std::string>();
}

void LiveRun::listen(const std::string& input) {
  stop_listening();
  messages.attempt([&] {
    if (options_.devices == nullptr) throw std::runtime_error("There is nothing to listen to.");
    const auto ear = std::make_shared<Ear>();
    listening_ = options_.devices->listen(input, ear);
    simulation_.ear = ear;
    if (simulation_.coming_clip().segment.sound.song()) set_song(nullptr);
  });
  chosen_input = input;
}

void LiveRun::stop_listening() {
  listening_.reset();
  simulation_.ear.reset();
}

Sound LiveRun::sound_now() const {
  return listening() && transport.paused ? simulation_.ear->levels() : clip().segment.sound.at(clip().tick);
}

}  // namespace whorl
