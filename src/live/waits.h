#pragma once

#include "live/jobs.h"
#include "scene/scene.h"

// Jobs that show a wait, and offer a way out of it.
namespace whorl {

/// For a replay that has just been asked for. Skipping it starts `settings`.
std::unique_ptr<Job> make_replay_wait(LiveRun& run, Scene settings);
/// See LiveRun::run_task.
std::unique_ptr<Job> make_task(LiveRun& run, std::string doing, std::function<std::function<void()>()> work,
                               bool quit_waits);
/// Call each frame. It adds a job for a long seek, and for a scene that takes seconds to start or to step.
void watch_for_long_waits(LiveRun& run);

}  // namespace whorl
