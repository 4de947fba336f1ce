#include "live/saving.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "core/error.h"
#include "live/live_run.h"
#include "platform/platform.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr double kSecondsBetweenTries = 5;

/// Reserves the name in one folder after another, until use() succeeds there. Returns the error of the first folder, if
/// it failed, and throws that if they all do.
std::string in_first_good_place(CaptureName& name, const fs::path& captures, const std::function<void()>& use) {
  std::vector<fs::path> places{captures, pictures_folder() / "Whorl", home_folder()};
  std::error_code no_temporary;
  if (fs::path folder = fs::temp_directory_path(no_temporary); !no_temporary) places.push_back(std::move(folder));
  const CaptureName given = name;
  std::string first_failure;
  for (const fs::path& place : places) {
    try {
      const bool usable = given.reserved && given.reserved->folder() == place && given.reserved->held();
      name.reserved = usable ? given.reserved : std::make_shared<ReservedName>(place, name.stem);
      use();
      return first_failure;
    } catch (const std::exception& error) {
      if (first_failure.empty()) first_failure = in_plain_words(error);
    }
  }
  name = given;
  throw std::runtime_error(first_failure);
}

class Saving : public Job {
 public:
  Saving(LiveRun& run, Save save) : Job(run), save_(std::move(save)) { hurry(); }

  void hurry() override {
    if (attempt_.valid()) return;
    // With no token: a write that has begun is never cancelled.
    attempt_ = run_.executor().submit({}, [name = save_.name, write = save_.write, captures = run_.capture_folder()] {
      Saved saved{name};
      saved.first_failure =
          in_first_good_place(saved.name, captures, [&] { saved.report = write(*saved.name.reserved); });
      return saved;
    });
  }

  void advance() override {
    if (!attempt_.valid() && seconds_since(failed_at_) > kSecondsBetweenTries) hurry();
    if (!is_ready(attempt_)) return;
    Saved saved;
    try {
      saved = attempt_.get();
    } catch (const std::exception& error) {
      failed_at_ = Clock::now();
      const bool first = failure_.empty();
      failure_ = fmt::format("Whorl could not save {} anywhere, and keeps it for another try: {}", save_.what,
                             in_plain_words(error));
      if (first) run_.messages.fail(failure_);
      return;
    }
    end();
    if (!saved.first_failure.empty())
      run_.messages.fail(fmt::format("Whorl put {} in another folder: {}", save_.what, saved.first_failure));
    run_.messages.say_saved(saved.report, saved.name.reserved->folder());
    if (save_.then) save_.then(saved.name);
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    if (failure_.empty()) return Progress{"Saving " + save_.what + "…", std::nullopt, ""};
    return Progress{failure_, std::nullopt, "Discard it", "Try again", true};
  }

  void cancel() override {
    if (failure_.empty()) return;
    run_.messages.fail("Whorl discarded " + save_.what + ".");
    end();
  }

 private:
  struct Saved {
    CaptureName name;
    std::string report, first_failure;
  };

  Save save_;
  std::future<Saved> attempt_;
  std::string failure_;
  Clock::time_point failed_at_;
};

class Export : public Job {
 public:
  Export(LiveRun& run, std::string extension, Exporter exporter)
      : Job(run), extension_(std::move(extension)), exporter_(std::move(exporter)) {
    const auto copy_mode = [](LivePlayer& live) {
      auto copy = std::make_shared<BoundMode>(live.player().bound().scene());
      copy->mode().restore(live.player().mode().save());
      return copy;
    };
    copy_ = run.simulation().ask(copy_mode, Simulation::Order::kInTurn, token());
  }

  void advance() override {
    if (!is_ready(copy_)) return;
    end();
    std::shared_ptr<BoundMode> copy;
    try {
      copy = copy_.get();
    } catch (const Cancelled&) {
      return run_.messages.fail("Nothing was exported: the scene was left before it got to that moment.");
    }
    CaptureName name = CaptureName::now(copy->name());
    name.reserve(run_.capture_folder());
    const auto work = [copy, name, extension = extension_, exporter = exporter_] {
      return exporter(*copy, name.reserved->path(extension));
    };
    run_.run_task("Exporting the field…", work, true);
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"The export begins when the simulation is ready…", run_.replay_progress()};
  }

 private:
  std::string extension_;
  Exporter exporter_;
  std::future<std::shared_ptr<BoundMode>> copy_;
};

}  // namespace

CaptureName CaptureName::now(const std::string& mode) {
  const std::time_t time = std::time(nullptr);
  return {fmt::format("{}-{:%Y%m%d-%H%M%S}", mode, *std::localtime(&time))};
}

void CaptureName::reserve(const fs::path& captures) {
  in_first_good_place(*this, captures, [] {});
}

void save_somewhere(LiveRun& run, Save save) { run.jobs.add(std::make_unique<Saving>(run, std::move(save))); }

void start_export(LiveRun& run, const std::string& extension, const Exporter& exporter) {
  run.jobs.add(std::make_unique<Export>(run, extension, exporter));
}

}  // namespace whorl
