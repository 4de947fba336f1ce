#include "live/live_player.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/parallel.h"
#include "scene/tour.h"

namespace whorl {
namespace {

/// A batch ends after this long, so that input never waits for more than a tick or so.
constexpr double kBatchSeconds = 0.045;
constexpr std::size_t kMostReplayedTicks = 12;

}  // namespace

void LivePlayer::begin(TickBatch& batch) {
  batch_ = &batch;
  batch.ticks.clear();
  batch.report = {};
}

bool LivePlayer::attempt(FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    stop_if_cancelled();
    if (!playback_) throw;
    batch_->report.messages.push_back({in_plain_words(error), true});
    return false;
  }
}

void LivePlayer::run(const Command& command) {
  const bool done = attempt([&] { command(*this); });
  batch_->report.outcomes.push_back(done ? CommandOutcome::kDone : CommandOutcome::kFailed);
  if (player().broken()) recover();
}

void LivePlayer::advance(const Pacer::Due& due) {
  if (attempt([&] { complete(due); })) return;
  BatchReport& report = batch_->report;
  const std::size_t cause = report.messages.size() - 1;
  recover();
  report.halted = true;
  report.messages[cause].text = fmt::format("The run is paused at {:.4g} s, since it could not go on: {}",
                                            seconds_at(player().tick()), report.messages[cause].text);
  complete({});
}

void LivePlayer::recover() {
  BatchReport& report = batch_->report;
  forget_pointers();
  if (playback().recover([this] { show(false); }, report.messages)) return;
  playback().update(report.set_aside.emplace());
  report.messages.push_back({"The run cannot be shown, so the defaults stand in for it. Ctrl+Z tries it again.", true});
  film_ = 0;
  stand_in_defaults(player().bound().name());
}

void LivePlayer::stand_in_defaults(const std::string& mode) {
  load({{.scene = {.mode = mode}}});
  batch_->report.defaults_stand_in = true;
}

void LivePlayer::load(Load load) {
  // A film gives the old run's last tick a frame, and the new run's tick 0 the next.
  if (load.carries_song && playback_ && player().segment().sound.song() == load.segment.sound.song())
    load.segment.sound = player().segment().sound.from(player().tick() + 1);
  const bool cross_fades = load.cross_fades && playback_ && playback().phase() == Phase::kPlaying;
  Playback next(history_, std::move(load), last_tick_);
  end_filmed_segment();
  outgoing_.reset();
  if (cross_fades) outgoing_.emplace(std::move(player()));
  playback_ = std::move(next);
  film_from_ = 0;
  batch_->report.defaults_stand_in = false;
  show_new_run();
}

void LivePlayer::load_or_defaults(const Load& wanted) {
  try {
    load(wanted);
  } catch (const std::exception&) {
    stop_if_cancelled();
    stand_in_defaults(wanted.segment.scene.mode);
    throw;
  }
}

void LivePlayer::show_new_run() {
  next_move_jumps_.set();
  // The run has been replaced even if it cannot be shown. advance() then tries again, and recovers.
  picture_is_stale_ = true;
  attempt([this] { show(true); });
}

void LivePlayer::set(const Setting& setting) {
  picture_is_stale_ = true;
  const Param& row = player().bound().params().at(setting.key);
  if (!row.info().restarts) return playback().set(setting);
  if (row.get() == row.checked(setting.value)) return;
  Scene scene = player().bound().scene();
  scene.settings.push_back(setting);
  load({.segment = {.scene = std::move(scene), .sound = player().segment().sound.from(0)}, .carries_song = true});
}

void LivePlayer::edit(const ClipEdit& edit) {
  picture_is_stale_ = true;
  Clip clip;
  playback().update(clip);
  edit.change(clip);
  if (!playback().adopt_look(edit, clip.segment)) load(Load::resuming(std::move(clip)));
}

void LivePlayer::redraw() {
  playback().redraw();
  show_new_run();
}

void LivePlayer::cancel_redraw() {
  if (playback().cancel_redraw()) show_new_run();
}

void LivePlayer::start_film(int number) {
  playback().erase_future();
  film_ = number;
  film_from_ = player().tick() + 1;
}

void LivePlayer::end_filmed_segment() {
  if (!is_filmed()) return;
  batch_->report.filmed.push_back(player().take().last());
  batch_->report.filmed.back().film_from = film_from_;
  batch_->report.film = film_;
}

void LivePlayer::end_film() {
  if (!is_filmed()) return discard_film();
  try {
    playback().step(ear_.get());
    show(true).ends_film = true;
  } catch (const std::exception&) {
    // The last tick failed, so the film ends without it.
    stop_if_cancelled();
    recover();
  }
  end_filmed_segment();
  discard_film();
}

ShownTick& LivePlayer::show(bool new_tick, bool overlays) {
  ShownTick& shown = batch_->ticks.add();
  const std::int64_t tick = player().tick();
  const bool filmed = film_ != 0 && new_tick;
  if (filmed) shown.film = film_;
  const bool seeks = playback().phase() != Phase::kPlaying && playback().phase() != Phase::kReplaying;
  shown.measured = !new_tick || (tick % kTicksPerReadout == 0 && !seeks) || (filmed && tick == film_from_);
  try {
    player().describe(shown.list, overlays || filmed);
    if (shown.measured) player().measure(shown.readouts);
    if (outgoing_) shown.share = cross_fade_share(player().segment().ticks.value_or(0), static_cast<double>(tick));
    if (outgoing_ && shown.share < 1) {
      outgoing_->describe(shown.outgoing, overlays);
    } else {
      outgoing_.reset();
      shown.outgoing.views.clear();
    }
  } catch (const std::exception&) {
    outgoing_.reset();
    shown = {};
    batch_->ticks.remove_last();
    throw;
  }
  if (!playback().draws_strokes()) {
    for (View& view : shown.list.views) view.strokes.clear();
  }
  picture_is_stale_ = !overlays && !filmed;
  return shown;
}

void LivePlayer::point(const PointerSample& sample) {
  if (!playback_) return;
  if (sample.event.down || sample.event.right_click) playback().erase_future();
  if (playback().is_live()) pointers_[sample.event.pointer].push(sample);
}

void LivePlayer::step_outgoing() {
  try {
    if (outgoing_) outgoing_->step();
  } catch (const std::exception&) {
    stop_if_cancelled();
    outgoing_.reset();
  }
}

void LivePlayer::forget_pointers() {
  pointers_ = {};
  next_move_jumps_.set();
}

void LivePlayer::move_pointers(double time) {
  // A replay or a track may have left a button down.
  if (next_move_jumps_.all()) player().release_pointer();
  for (int pointer = 0; pointer < kMostPointers; ++pointer) {
    if (pointers_[pointer].empty()) continue;
    PointerEvent event = pointers_[pointer].next(time);
    event.pointer = pointer;
    event.jumps = event.jumps || next_move_jumps_[pointer];
    next_move_jumps_.reset(pointer);
    player().point(event);
  }
}

void LivePlayer::play(const Pacer::Due& due) {
  BatchReport& report = batch_->report;
  const Clock::time_point start = Clock::now();
  const ParamTable& params = player().bound().params();
  const std::vector<Setting> before =
      due.ticks > 0 && playback().is_live() ? params.settings() : std::vector<Setting>();
  for (bool last = due.ticks == 0; !last && player().tick() < last_tick_;) {
    if (playback().is_live()) move_pointers(due.pointer_time + due.pointer_step * report.ticks);
    playback().step(ear_.get());
    step_outgoing();
    last = ++report.ticks == due.ticks || seconds_since(start) > kBatchSeconds;
    picture_is_stale_ = true;
    // Only flat trails and films need the ticks between two frames.
    if (last || film_ != 0 || outgoing_ || player().tick() % kTicksPerReadout == 0 ||
        player().mode().traits().flat_trails)
      show(true, last);
  }
  if (report.ticks > 0) report.tick_seconds = seconds_since(start) / report.ticks;
  // In a live tick, only keyframes and the pointer change parameters.
  const std::vector<Setting> after = before.empty() ? before : params.settings();
  if (after == before) return;
  for (const Setting& setting : after) {
    if (std::ranges::count(before, setting) == 0 && !animation_of(player().bound().animations(), setting.key))
      report.by_pointer.push_back(setting);
  }
}

void LivePlayer::complete(const Pacer::Due& due) {
  BatchReport& report = batch_->report;
  report.replayed = playback().phase() != Phase::kPlaying;
  if (report.replayed) {
    outgoing_.reset();
    forget_pointers();
    const auto lay_trails = [this] {
      show(true, false);
      return batch_->ticks.size() < kMostReplayedTicks;
    };
    if (playback().advance_replay(due.now, lay_trails, report.messages)) picture_is_stale_ = true;
  } else {
    play(due);
  }
  report.phase = playback().phase();
  report.progress = playback().progress();
  report.scene = player().bound().scene();
  if (is_filmed()) {
    report.film = film_;
    report.film_from = film_from_;
  }
  // While a seek lays its trails, the last picture stays on screen.
  if (report.phase == Phase::kSeeking || report.phase == Phase::kFillingTrails) return;
  if (picture_is_stale_) show(false);
  Mode& mode = player().mode();
  if (hover_ && hover_->view < mode.traits().views)
    read_flow(mode, hover_->view, spot_under(mode, hover_->point, player().tick()), report.hovered);
}

}  // namespace whorl
