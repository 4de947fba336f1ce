#include "window/jobs/saving.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "core/error.h"
#include "platform/platform.h"
#include "window/app.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr double kSecondsBetweenTries = 5;

/// Calls use() with the name reserved in each place in turn, until it succeeds. Returns why the first place failed, if
/// it did, and throws that if they all do.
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
  Saving(App& app, Save save) : Job(app), save_(std::move(save)) { hurry(); }

  void hurry() override {
    if (attempt_.valid()) return;
    // With no token: a write that has begun is never cancelled.
    attempt_ = in_background({}, [name = save_.name, write = save_.write, captures = app_.capture_folder] {
      Saved saved{name};
      saved.detour = in_first_good_place(saved.name, captures, [&] { saved.report = write(*saved.name.reserved); });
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
      if (first) app_.messages.fail(failure_);
      return;
    }
    end();
    if (!saved.detour.empty())
      app_.messages.fail(fmt::format("Whorl put {} in another folder: {}", save_.what, saved.detour));
    app_.messages.say_saved(saved.report, saved.name.reserved->folder());
    if (save_.then) save_.then(saved.name);
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    if (failure_.empty()) return Progress{"Saving " + save_.what + "…", std::nullopt, ""};
    return Progress{failure_, std::nullopt, "Discard it", "Try again", true};
  }

  void cancel() override {
    if (failure_.empty()) return;
    app_.messages.fail("Whorl discarded " + save_.what + ".");
    end();
  }

 private:
  struct Saved {
    CaptureName name;
    std::string report, detour;
  };

  Save save_;
  std::future<Saved> attempt_;
  std::string failure_;
  Clock::time_point failed_at_;
};

}  // namespace

CaptureName CaptureName::now(const std::string& mode) {
  const std::time_t time = std::time(nullptr);
  return {fmt::format("{}-{:%Y%m%d-%H%M%S}", mode, *std::localtime(&time))};
}

void CaptureName::reserve(const fs::path& captures) {
  in_first_good_place(*this, captures, [] {});
}

void save_somewhere(App& app, Save save) { app.jobs.add(std::make_unique<Saving>(app, std::move(save))); }

}  // namespace whorl
