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
    // The simulation has the hash of the clip's end only while it stands there.
    if (run.clip().has_future() || run.phase() != Phase::kPlaying || !run.simulation().caught_up()) return;
    const auto with_hash = [](LivePlayer& live) {
      Clip clip;
      live.playback().update(clip);
      clip.segment.ticks = clip.end;
      clip.segment.hash = live.player().take().last().hash;
      return clip.segment;
    };
    hashed_ = run.simulation().ask(with_hash, Simulation::Order::kInTurn, token());
  }

  void advance() override {
    // A hash is not worth waiting for a slow tick.
    if (hashed_.valid() && !is_ready(hashed_) && run_.simulation().busy_seconds() < 1) return;
    if (!remarks_.valid()) write();
    if (!is_ready(remarks_)) return;
    end();
    run_.messages.say_saved(saved_notice(file_, remarks_.get()), file_.parent_path());
    *document_ = {file_, true, version_, take_.workspace.value(), document_->worked_on};
    run_.kept_runs.add_recent_file(file_);
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"Saving " + file_.string() + "…", std::nullopt, ""};
  }
  void cancel() override {}

 private:
  void write() {
    try {
      if (is_ready(hashed_)) {
        take_.last() = hashed_.get();
        take_.workspace.value().playhead = take_.last().ticks.value();
      }
    } catch (const std::exception&) {
      // Another scene has been chosen since, so the take is saved as it was, with no hash.
    }
    hashed_ = {};
    remarks_ = run_.executor().submit({}, [take = take_, file = file_] { return save_take(take, file); });
  }

  Take take_;
  std::shared_ptr<Document> document_;
  std::uint64_t version_;
  std::filesystem::path file_;
  std::future<Segment> hashed_;
  std::future<std::string> remarks_;
};

}  // namespace

Workspace LiveRun::workspace() const {
  return {loaded() ? clip().tick : 0, transport.in, transport.out, capture_settings};
}

Take LiveRun::unhashed_take() const {
  Segment segment = loaded() ? clip().segment : Segment{.scene = bound().scene()};
  segment.ticks = loaded() ? clip().end : 0;
  return {{std::move(segment)}, workspace()};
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
