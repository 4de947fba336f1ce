// A link to the live run.
#include "live/live_run.h"
#include "platform/browser.h"
#include "scene/link.h"

namespace whorl {
namespace {

class Linking : public Job {
 public:
  Linking(LiveRun& run, std::function<void(const std::string&)> use) : Job(run), use_(std::move(use)) {
    take_ = run.simulation().ask([](LivePlayer& live) { return live.player().take(); }, Simulation::Order::kInTurn,
                                 token());
  }

  void advance() override {
    if (!is_ready(take_)) return;
    end();
    Segment segment = take_.get().last();
    // A pointer that only passed over the picture, and settings that were only tuned, leave a scene and not a take.
    const bool pressed =
        std::ranges::any_of(segment.pointer, [](const PointerEvent& event) { return event.down || event.right_click; });
    const bool is_take = pressed || run_.transport.paused;
    segment.caption.clear();
    use_(make_link(is_take ? Take{{segment}} : take_of(final_scene(segment)), site_address()));
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"The link is made when the simulation is ready…", run_.replay_progress()};
  }

 private:
  std::function<void(const std::string&)> use_;
  std::future<Take> take_;
};

}  // namespace

void LiveRun::make_link(std::function<void(const std::string&)> use) {
  if (!loaded()) return messages.fail("There is no link yet: the scene is still starting.");
  jobs.add(std::make_unique<Linking>(*this, std::move(use)));
}

}  // namespace whorl
