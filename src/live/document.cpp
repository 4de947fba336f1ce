// A LiveRun as a document: its title, and saving it whole.
#include "live/live_run.h"
#include "live/saving.h"
#include "scene/scene_file.h"

namespace whorl {
namespace {

class SavingRun : public Job {
 public:
  SavingRun(LiveRun& run, const std::filesystem::path& file)
      : Job(run), take_(run.unhashed_take()), document_(run.document()), version_(run.version()), file_(file) {
    // The simulation's own clip has any change that is on its way, and a hash if it stands at the end.
    const auto own_clip = [](LivePlayer& live) {
      Clip clip;
      live.playback().update(clip);
      clip.segment.ticks = clip.end;
      if (!clip.has_future()) clip.segment.hash = live.player().take().last().hash;
      return clip;
    };
    clip_ = run.simulation().ask(own_clip, Simulation::Order::kInTurn, token());
  }

  void advance() override {
    // That is not worth waiting for a slow tick or a long seek.
    if (clip_.valid() && !is_ready(clip_) && seconds_since(asked_at_) < 1) return;
    if (!remarks_.valid()) write();
    if (!is_ready(remarks_)) return;
    end();
    run_.messages.say_saved(saved_notice(file_, remarks_.get()), file_.parent_path());
    *document_ = {file_, Document::stamp_of(file_), version_, take_.workspace.value(), document_->worked_on};
    run_.kept_runs.add_recent_file(file_);
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"Saving " + file_.string() + "…", std::nullopt, ""};
  }
  void cancel() override {}

 private:
  void write() {
    try {
      if (is_ready(clip_)) {
        Clip clip = clip_.get();
        take_.last() = std::move(clip.segment);
        take_.workspace.value().playhead = clip.tick;
      }
    } catch (const std::exception&) {
      // Another scene has been chosen since, so the take is saved as it was, with no hash.
    }
    clip_ = {};
    remarks_ = run_.executor().submit({}, [take = take_, file = file_] { return save_take(take, file); });
  }

  Take take_;
  std::shared_ptr<Document> document_;
  std::uint64_t version_;
  std::filesystem::path file_;
  std::future<Clip> clip_;
  Clock::time_point asked_at_ = Clock::now();
  std::future<std::string> remarks_;
};

}  // namespace

Workspace LiveRun::workspace() const { return {clip().tick, transport.in, transport.out, capture_settings}; }

Take LiveRun::unhashed_take() const {
  const Load coming = Load::resuming(simulation_.coming_clip());
  Take take{{coming.segment}, workspace()};
  take.workspace->playhead = coming.resume_at;
  return take;
}

void LiveRun::save_as(const std::filesystem::path& file) {
  // Until a scene has started, the clip is still the one before it.
  if (!loaded()) return messages.fail("Nothing was saved: the scene is still starting. Try again once it shows.");
  jobs.add(std::make_unique<SavingRun>(*this, normal_path(file)));
}

bool LiveRun::has_unsaved_changes() const {
  Workspace now = workspace();
  now.playhead = document()->saved.playhead;
  now.capture.kind = document()->saved.capture.kind;
  return document()->saved_version != version() || now != document()->saved;
}

std::string LiveRun::title() const {
  if (shown_mode_.empty()) return "Whorl";
  const std::string name = document()->file.stem().string();
  return "Whorl: " + shown_mode_ + (name.empty() ? "" : " — " + name + (has_unsaved_changes() ? " •" : ""));
}

}  // namespace whorl
