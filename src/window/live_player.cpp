#include "window/live_player.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "capture/frame_clock.h"
#include "core/parallel.h"

namespace whorl {
namespace {

/// A batch ends after this long, so that input never waits for more than a tick or so.
constexpr double kBatchSeconds = 0.045;

std::uint64_t new_edition() {
  static std::atomic<std::uint64_t> editions = 0;
  return ++editions;
}

}  // namespace

LivePlayer::LivePlayer(const Opening& opening)
    : player_(opening.segment),
      edition_(new_edition()),
      last_tick_(opening.last_tick.value_or(std::numeric_limits<std::int64_t>::max())) {
  history_.follow(player_, 0);
  follow_events(opening.events, opening.resume_at);
  if (opening.film) film_ = {opening.film->number, opening.film->segments, 0};
}

void LivePlayer::begin(SnapshotBatch& batch) {
  const bool first = std::exchange(batch_, &batch) == nullptr;
  batch.snapshots.clear();
  batch.ticks = 0;
  batch.halted = false;
  batch.set_aside.reset();
  if (first && film_) snapshot(true);
}

Snapshot& LivePlayer::snapshot(bool new_tick, bool overlays) {
  Snapshot& shot = batch_->snapshots.add();
  const std::int64_t tick = player_.tick();
  const bool filmed = film_ && new_tick;
  if (filmed) shot.film = film_->number;
  const bool seeks = wanted_ || (replay_ && replay_->kind != Replay::Kind::kShown);
  shot.measured = !new_tick || (tick % kTicksPerReadout == 0 && !seeks) || (filmed && tick == film_->from);
  try {
    player_.describe(shot.list, overlays || filmed);
    if (shot.measured) player_.measure(shot.readouts);
  } catch (const std::exception&) {
    shot = {};
    batch_->snapshots.remove_last();
    throw;
  }
  if (replay_ && tick < replay_->first_drawn) {
    for (View& view : shot.list.views) view.strokes.clear();
  }
  changed_ = !overlays && !filmed;
  return shot;
}

std::optional<Segment> LivePlayer::filmed_segment() {
  if (!film_ || player_.tick() < film_->from) return std::nullopt;
  Segment segment = player_.take().last();
  segment.film_from = film_->from;
  return segment;
}

void LivePlayer::replace(Player next) {
  if (auto segment = filmed_segment()) film_->finished.push_back(std::move(*segment));
  if (film_) film_->from = 0;
  player_ = std::move(next);
  if (player_.tick() == 0) history_.follow(player_, 0);
  end_ = player_.tick();
  edition_ = new_edition();
  trails_from_ = player_.tick();
  replay_.reset();
  wanted_.reset();
  set_aside_.reset();
  scripted_until_ = -1;
  pointer_is_new_ = true;
  snapshot(true);
}

void LivePlayer::load(Segment segment, Events events, std::int64_t resume_at) {
  replace(events == Events::kResume ? player_near(std::move(segment), resume_at) : Player(std::move(segment)));
  follow_events(events, resume_at);
}

void LivePlayer::follow_events(Events events, std::int64_t resume_at) {
  const Segment& loaded = player_.segment();
  if (events == Events::kReplay && loaded.ticks) {
    const std::int64_t last = std::min(*loaded.ticks, last_tick_);
    replay_ = {player_.first_trail_tick(last), last};
    end_ = last;
    return;
  }
  if (events == Events::kResume) {
    end_ = loaded.ticks.value_or(0);
    return seek(resume_at, true);
  }
  scripted_until_ = end_ - 1;
  const auto wait_for = [this](std::int64_t tick) {
    if (tick > player_.tick() || end_ == 0) scripted_until_ = std::max(scripted_until_, tick);
  };
  if (!loaded.pointer.empty()) wait_for(loaded.pointer.back().tick);
  if (!loaded.changes.empty()) wait_for(loaded.changes.back().tick);
  if (!loaded.caption.empty()) scripted_until_ = std::numeric_limits<std::int64_t>::max();
}

void LivePlayer::set(const Setting& setting) {
  changed_ = true;
  const Param& row = player_.bound().params().at(setting.key);
  if (!row.info().restarts) {
    if (player_.tick() < end_) take_over();
    // Among scripted changes, it is not the last.
    if (player_.tick() <= scripted_until_) edition_ = new_edition();
    player_.set(setting.key, setting.value);
  } else if (row.get() != row.checked(setting.value)) {
    Scene scene = player_.bound().scene();
    scene.settings.push_back(setting);
    replace(Player(std::move(scene)));
  }
}

void LivePlayer::point(const PointerSample& sample) {
  if (sample.event.down || sample.event.right_click) take_over();
  if (!replaying() && player_.tick() > scripted_until_) pointer_.push(sample);
}

void LivePlayer::take_over() {
  if (!replaying() && player_.tick() <= scripted_until_) cut_future();
}

void LivePlayer::cut_future() {
  player_.hand_over();
  scripted_until_ = -1;
  end_ = player_.tick();
  edition_ = new_edition();
}

void LivePlayer::step() {
  const Clock::time_point start = Clock::now();
  player_.step();
  history_.follow(player_, seconds_since(start));
  end_ = std::max(end_, player_.tick());
}

std::shared_ptr<const Player::Snapshot> LivePlayer::snapshot_before_trails() {
  // The slowest film's shutter is open for a second.
  const std::int64_t opens = std::max<std::int64_t>(player_.tick() - kTicksPerSecond - 2, 0);
  const Player::Snapshot* kept =
      history_.find(player_.segment(), std::max<std::int64_t>(player_.first_trail_tick(opens) - 1, 0));
  return kept && kept->playhead.tick > 0 ? std::make_shared<const Player::Snapshot>(*kept) : nullptr;
}

// Each try gives up a little more: the changes made at this tick, then the snapshots' memory, and then the tick itself.
void LivePlayer::recover() {
  constexpr int kTries = 4;
  replay_.reset();
  wanted_.reset();
  set_aside_.reset();
  pointer_ = {};
  pointer_is_new_ = true;
  edition_ = new_edition();
  std::int64_t tick = player_.tick();
  for (int tries = 0; tries < kTries; ++tries) {
    if (tries == 2) history_ = History();
    if (tries == 3) tick = std::max<std::int64_t>(tick - 1, 0);
    try {
      player_.rebuild(tick, history_.find(player_.segment(), tick));
      if (tries > 0) {
        for (const ChangeEvent& change : player_.drop_changes())
          batch_->messages.push_back({"The change of " + change.setting.key + " is taken back.", true});
      }
      player_.settle();
      snapshot(false);
      return follow_events(Events::kRealTime);
    } catch (const std::exception&) {
      stop_if_cancelled();
    }
  }
  batch_->set_aside = {.segment = player_.segment(), .tick = tick, .end = std::max(end_, tick)};
  batch_->messages.push_back(
      {"The run cannot be shown, so the defaults stand in for it. Ctrl+Z tries it again.", true});
  film_.reset();
  load({.scene = {.mode = player_.bound().name()}});
}

void LivePlayer::update(Run& copy) const {
  const Segment& now = player_.segment();
  Segment& known = copy.segment;
  if (std::exchange(copy.edition, edition_) != edition_) {
    known = {.scene = now.scene, .pointer = now.pointer, .changes = now.changes, .loop_ticks = now.loop_ticks};
  } else {
    // A new event ends the glide of the one before it.
    if (!known.pointer.empty()) known.pointer.pop_back();
    known.pointer.insert(known.pointer.end(), now.pointer.begin() + std::ssize(known.pointer), now.pointer.end());
    known.changes.insert(known.changes.end(), now.changes.begin() + std::ssize(known.changes), now.changes.end());
  }
  copy.tick = wanted_.value_or(replay_ && replay_->kind != Replay::Kind::kShown ? replay_->last : player_.tick());
  copy.end = std::max(end_, copy.tick);
}

void LivePlayer::redraw() {
  const std::int64_t first_drawn = player_.first_trail_tick(player_.tick());
  Player again = player_near(player_.take().last(), first_drawn);
  std::swap(again, player_);
  replay_ = {first_drawn, again.tick(), player_.tick()};
  set_aside_ = std::move(again);
  edition_ = new_edition();
  trails_from_ = 0;
  scripted_until_ = -1;
  pointer_is_new_ = true;
  snapshot(true);
}

void LivePlayer::cancel_redraw() {
  if (set_aside_) replace(std::move(*set_aside_));
}

void LivePlayer::start_film(int number) {
  if (film_ && film_->number == number) return;
  take_over();
  film_ = {.number = number, .from = player_.tick() + 1};
}

std::optional<Take> LivePlayer::end_film() {
  if (!film_) return std::nullopt;
  const bool started = !film_->finished.empty() || player_.tick() >= film_->from;
  std::optional<Take> take;
  if (started) {
    try {
      step();
      snapshot(true).ends_film = true;
    } catch (const std::exception&) {
      // The film ends a tick sooner.
      stop_if_cancelled();
      recover();
      if (!filmed_segment()) return std::nullopt;
    }
    take = Take{.segments = std::move(film_->finished)};
    take->segments.push_back(filmed_segment().value());
  }
  film_.reset();
  return take;
}

void LivePlayer::update(FilmSoFar& copy) const {
  if (!film_ || film_->number != copy.number || player_.tick() < film_->from) return;
  const Segment& now = player_.segment();
  if (std::exchange(copy.edition, edition_) != edition_) {
    copy.segments = film_->finished;
    copy.segments.push_back({.scene = now.scene, .film_from = film_->from, .loop_ticks = now.loop_ticks});
  }
  // While it is filmed, a segment's events are only ever added to.
  Segment& last = copy.segments.back();
  last.pointer.insert(last.pointer.end(), now.pointer.begin() + std::ssize(last.pointer), now.pointer.end());
  last.changes.insert(last.changes.end(), now.changes.begin() + std::ssize(last.changes), now.changes.end());
  last.ticks = player_.tick();
}

void LivePlayer::play_live(const Pacer::Due& due) {
  const Clock::time_point start = Clock::now();
  for (int left = due.ticks; left > 0 && player_.tick() < last_tick_; --left) {
    const bool live = player_.tick() > scripted_until_;
    if (live && !pointer_.empty()) {
      PointerEvent event = pointer_.next(due.pointer_time + due.pointer_step * (due.ticks - left));
      event.jumps = std::exchange(pointer_is_new_, false) || event.jumps;
      player_.point(event);
    } else if (live && pointer_is_new_) {
      player_.release_pointer();
    }
    step();
    ++batch_->ticks;
    const bool last = left == 1 || seconds_since(start) > kBatchSeconds;
    changed_ = true;
    // Only flat trails and films need the ticks between two frames.
    if (last || film_ || player_.tick() % kTicksPerReadout == 0 || player_.mode().traits().flat_trails)
      snapshot(true, last);
    if (last) break;
  }
  if (batch_->ticks > 0) batch_->tick_seconds = seconds_since(start) / batch_->ticks;
}

void LivePlayer::advance(const Pacer::Due& due) {
  batch_->replayed = replaying();
  const bool was_scripted = player_.tick() <= scripted_until_;
  if (replaying()) {
    replay_some();
  } else {
    play_live(due);
  }
  const Replay::Kind kind = replay_ ? replay_->kind : Replay::Kind::kShown;
  batch_->seeking = kind == Replay::Kind::kSeek || kind == Replay::Kind::kFill;
  batch_->filling_in = kind == Replay::Kind::kRest || kind == Replay::Kind::kFill;
  if (changed_ && !batch_->seeking) snapshot(false);
  batch_->scene = player_.bound().scene();
  batch_->scripted = was_scripted || player_.tick() <= scripted_until_;
  batch_->hovered.clear();
  if (hover_ && hover_->view < player_.mode().traits().views && !batch_->seeking)
    read_flow(player_.mode(), hover_->view, spot_under(player_.mode(), hover_->point, player_.tick()), batch_->hovered);
  batch_->replay_progress.reset();
  if (!replaying()) return;
  const bool runs = replay_ && kind != Replay::Kind::kRest;
  batch_->replay_progress =
      runs ? static_cast<float>(player_.tick() - replay_->first) / static_cast<float>(replay_->last - replay_->first)
           : 0;
}

}  // namespace whorl
