#include "live/playback.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include "core/parallel.h"
#include "scene/replay.h"

namespace whorl {
namespace {

constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();
constexpr double kSecondsInPiece = 0.045;
/// The trails that a moment is first shown with, in ticks.
constexpr std::int64_t kShortTrailTicks = 10;
/// Up to this far ahead, a seek adds every tick to the trails that are there.
constexpr std::int64_t kMostTicksKeepingTrails = kTicksPerSecond;
/// A long seek keeps a snapshot this far before its end, since users often step back from where they land.
constexpr std::int64_t kStepsBack = 24;
/// After this many ticks, a state shows nothing of a look that it had before.
constexpr std::int64_t kLongestPast = 30 * kTicksPerSecond;
/// A seek gets this long to show its moment before the next replaces it. So a scrub shows pictures on its way.
constexpr double kSecondsToArrive = 0.6;
/// The trails fill in once no seek has come for this long.
constexpr double kSecondsBeforeFill = 0.12;

/// False for what is applied to the finished trails, or drawn over them.
bool shows_in_trails(std::string_view key) {
  return key != "render.exposure" && key != "render.bloom" && !key.starts_with("overlay.");
}

bool is_colouring(std::string_view key) {
  return key == "render.palette" || key == "render.colours" || key == "render.background";
}

bool shows_own_colours(const ParamTable& params) {
  return std::ranges::any_of(params.rows(), [](const Param& row) {
    return row.info().key.ends_with(".own_colours") && row.shown() && row.get() == Value(true);
  });
}

std::uint64_t new_revision() {
  static std::atomic<std::uint64_t> revisions = 0;
  return ++revisions;
}

}  // namespace

Playback::Playback(History& history, Load load, std::int64_t last_tick)
    : history_(&history),
      player_(load.start == Load::Start::kResume ? player_near(std::move(load.segment), load.resume_at)
              : load.ready                       ? Player(std::move(load.segment), *load.ready)
                                                 : Player(std::move(load.segment))),
      end_(player_.tick()),
      last_tick_(last_tick),
      trails_from_(player_.tick()),
      snapshots_from_(load.keeps_past ? 0 : kNever),
      revision_(new_revision()) {
  if (player_.tick() == 0 && load.keeps_past) history.follow(player_, 0);
  const std::optional<std::int64_t> ticks = player_.segment().ticks;
  if (load.start == Load::Start::kResume) {
    end_ = ticks.value_or(0);
    seek(load.resume_at, Trails::kAfresh);
  } else if (load.start == Load::Start::kReplay && ticks) {
    end_ = std::min(*ticks, last_tick);
    phase_ = Replaying{{0, player_.first_trail_tick(end_), end_}};
  } else {
    play_on();
  }
}

Player Playback::player_near(Segment segment, std::int64_t tick) const {
  const Player::Snapshot* kept = history_->find(segment, std::max<std::int64_t>(tick - kShortTrailTicks - 1, 0));
  return kept ? Player(std::move(segment), *kept) : Player(std::move(segment));
}

Phase Playback::phase() const {
  return pending_seek_ && !std::holds_alternative<Seeking>(phase_) ? Phase::kWaitingToFill
                                                                   : static_cast<Phase>(phase_.index());
}

const Playback::ReplayRange* Playback::range() const {
  if (const auto* replaying = std::get_if<Replaying>(&phase_)) return replaying;
  if (const auto* seeking = std::get_if<Seeking>(&phase_)) return seeking;
  return std::get_if<FillingTrails>(&phase_);
}

float Playback::progress() const {
  const ReplayRange* ticks = range();
  if (ticks == nullptr || ticks->last == ticks->first) return 0;
  return static_cast<float>(player_.tick() - ticks->first) / static_cast<float>(ticks->last - ticks->first);
}

bool Playback::is_live() const {
  return phase() == Phase::kPlaying && player_.tick() > std::get<Playing>(phase_).scripted_until;
}

bool Playback::draws_strokes() const { return range() == nullptr || player_.tick() >= range()->first_drawn; }

std::int64_t Playback::playhead() const {
  return pending_seek_.value_or(range() && phase() != Phase::kReplaying ? range()->last : player_.tick());
}

void Playback::update(Clip& copy) const {
  const Segment& now = player_.segment();
  Segment& known = copy.segment;
  if (std::exchange(copy.revision, revision_) != revision_) {
    known = events_of(now);
  } else {
    for (const PointerEvent& event : std::span(now.pointer).subspan(known.pointer.size())) {
      // A live event ends the glide of its pointer's last one.
      const auto last =
          std::ranges::find(known.pointer.rbegin(), known.pointer.rend(), event.pointer, &PointerEvent::pointer);
      if (last != known.pointer.rend()) last->glides = false;
      known.pointer.push_back(event);
    }
    known.changes.insert(known.changes.end(), now.changes.begin() + std::ssize(known.changes), now.changes.end());
    // An aim at the last playhead may since have been replaced.
    known.aims.erase(first_after(known.aims, copy.tick - 1), known.aims.end());
    known.aims.insert(known.aims.end(), first_after(now.aims, copy.tick - 1), now.aims.end());
  }
  known.sound = now.sound;
  copy.tick = playhead();
  copy.end = std::max(end_, copy.tick);
}

std::shared_ptr<const Player::Snapshot> Playback::snapshot_before_trails() {
  // The slowest film's shutter is open for a second.
  const std::int64_t opens = std::max<std::int64_t>(player_.tick() - kTicksPerSecond - 2, 0);
  const Player::Snapshot* kept =
      history_->find(player_.segment(), std::max<std::int64_t>(player_.first_trail_tick(opens) - 1, 0));
  return kept && kept->playhead.tick > 0 ? std::make_shared<const Player::Snapshot>(*kept) : nullptr;
}

void Playback::play_on() {
  const Segment& segment = player_.segment();
  std::int64_t until = end_ - 1;
  const auto wait_for = [&](std::int64_t tick) {
    if (tick > player_.tick() || end_ == 0) until = std::max(until, tick);
  };
  if (!segment.pointer.empty()) wait_for(segment.pointer.back().tick);
  if (!segment.changes.empty()) wait_for(segment.changes.back().tick);
  // A segment with a caption is a stop of the tour, whose script controls the pointer until the user ends the tour.
  phase_ = Playing{segment.caption.empty() ? until : kNever};
}

void Playback::step(Ear* ear) {
  if (ear != nullptr && player_.tick() >= end_) player_.hear(ear->next_tick());
  const Clock::time_point start = Clock::now();
  player_.step();
  if (player_.tick() >= snapshots_from_) history_->follow(player_, seconds_since(start));
  end_ = std::max(end_, player_.tick());
}

void Playback::set(const Setting& setting) {
  // With scripted changes still to come, this inserts in the middle of the list, so a copy must be made again.
  if (!is_live()) revision_ = new_revision();
  player_.set(setting.key, setting.value);
}

bool Playback::adopt_look(const ClipEdit& edit, const Segment& edited) {
  if (!edit.look) return false;
  const Param::Info& info = player_.bound().params().at(edit.look->key).info();
  const bool pinched = info.effect == Param::Effect::kCamera &&
                       std::ranges::any_of(edited.pointer, [](const PointerEvent& event) { return event.pointer > 0; });
  // In a seek, the player stands at an earlier tick, where a list may have other records.
  if (pinched || (!is_style(info) && phase() != Phase::kPlaying)) return false;
  const bool had_trails = player_.mode().traits().flat_trails;
  player_.adopt_look(*edit.look, edited);
  revision_ = new_revision();
  if (info.has_past) snapshots_from_ = player_.tick() + kLongestPast;
  if (!shows_in_trails(info.key) || !(had_trails || player_.mode().traits().flat_trails)) return true;
  // Another length of trail fades them on another clock, so a replay would never again give the same pixels.
  trails_from_ = info.key == "render.trail" ? kNever : std::max(trails_from_, player_.tick() + 1);
  if (phase() == Phase::kReplaying) return true;
  // The renderer recolours the trails on screen at once, and nearly exactly, unless they have a picture's own colours.
  const bool on_screen = !pending_seek_ && range() == nullptr;
  if (is_colouring(info.key) && on_screen && (edit.paused || shows_own_colours(player_.bound().params()))) {
    phase_ = WaitingToFill();
  } else if (edit.paused || !on_screen) {
    seek(playhead(), Trails::kAfresh);
  }
  return true;
}

void Playback::erase_future() {
  if (phase() == Phase::kPlaying && !is_live()) end_at_playhead();
}

void Playback::end_at_playhead() {
  player_.hand_over();
  phase_ = Playing();
  end_ = player_.tick();
  revision_ = new_revision();
}

void Playback::seek(std::int64_t tick, Trails trails) {
  pending_seek_ = std::clamp<std::int64_t>(tick, 0, last_tick_);
  seek_waits_for_trails_ = trails == Trails::kWhole;
  if (trails != Trails::kBuiltOn) trails_from_ = kNever;
}

void Playback::stop_seeking() {
  if (phase() != Phase::kSeeking && phase() != Phase::kFillingTrails) return;
  pending_seek_.reset();
  if (phase() == Phase::kSeeking) range()->last = player_.tick();
  hurry();
}

void Playback::redraw() {
  const std::int64_t last = player_.tick(), first_drawn = player_.first_trail_tick(last);
  Player before = std::exchange(player_, player_near(player_.take().last(), first_drawn));
  phase_ = Replaying{{player_.tick(), first_drawn, last}, std::move(before)};
  trails_from_ = 0;
  revision_ = new_revision();
}

bool Playback::cancel_redraw() {
  auto* replaying = std::get_if<Replaying>(&phase_);
  if (replaying == nullptr || !replaying->before_redraw) return false;
  player_ = std::move(*replaying->before_redraw);
  trails_from_ = player_.tick();
  end_at_playhead();
  return true;
}

void Playback::hurry() {
  ReplayRange* ticks = range();
  if (ticks == nullptr) return;
  ticks->first_drawn = std::max(ticks->first_drawn, ticks->last - kShortTrailTicks);
  trails_from_ = std::max(trails_from_, ticks->first_drawn);
}

// Clears the trails, and stands at the latest tick that can be had at or before `from`.
void Playback::go_back_for_trails(std::int64_t from) {
  trails_from_ = from;
  const Player::Snapshot* kept = history_->find(player_.segment(), from);
  if (player_.tick() < from && (!kept || kept->playhead.tick <= player_.tick())) {
    player_.clear_trails();
    return;
  }
  kept ? player_.restore(*kept) : void(player_ = Player(player_.segment()));
  snapshots_from_ = 0;
}

void Playback::begin_seek(std::int64_t tick, double now, LayTrails lay_trails) {
  if (seek_waits_for_trails_) return begin_fill(tick, lay_trails);
  const std::int64_t here = player_.tick(), needed = player_.first_trail_tick(tick);
  const bool keeps_trails = std::holds_alternative<Playing>(phase_) && here <= tick &&
                            tick - here <= kMostTicksKeepingTrails && trails_from_ <= std::min(needed, here);
  if (!keeps_trails) go_back_for_trails(std::max(needed, tick - kShortTrailTicks));
  phase_ = Seeking{{player_.tick(), trails_from_, tick}, now};
  if (!keeps_trails && draws_strokes()) lay_trails();
}

void Playback::begin_fill(std::int64_t tick, LayTrails lay_trails) {
  go_back_for_trails(player_.first_trail_tick(tick));
  phase_ = FillingTrails{{player_.tick(), trails_from_, tick}};
  if (draws_strokes()) lay_trails();
}

bool Playback::advance_replay(double now, LayTrails lay_trails, std::vector<Message>& messages) {
  const auto* seeking = std::get_if<Seeking>(&phase_);
  if (pending_seek_ && (seeking == nullptr || now - seeking->since >= kSecondsToArrive)) {
    begin_seek(std::exchange(pending_seek_, std::nullopt).value(), now, lay_trails);
  } else if (auto* waiting = std::get_if<WaitingToFill>(&phase_)) {
    waiting->since = waiting->since.value_or(now);
    if (now - *waiting->since < kSecondsBeforeFill) return false;
    begin_fill(player_.tick(), lay_trails);
  }
  const Clock::time_point start = Clock::now();
  const ReplayRange ticks = *range();
  for (bool room = true; room && player_.tick() < ticks.last && seconds_since(start) < kSecondsInPiece;) {
    step();
    if (phase() == Phase::kSeeking && player_.tick() == ticks.last - kStepsBack &&
        player_.tick() > ticks.first + kStepsBack)
      history_->keep_for_a_while(player_);
    if (draws_strokes()) room = lay_trails();
  }
  if (player_.tick() >= ticks.last) arrive(now, messages);
  return true;
}

void Playback::arrive(double now, std::vector<Message>& messages) {
  if (phase() == Phase::kReplaying) {
    end_at_playhead();
    if (const auto mismatch = replay_mismatch(player_)) messages.push_back({*mismatch, true});
    return;
  }
  player_.settle();
  if (phase() == Phase::kSeeking && !trails_whole()) {
    phase_ = WaitingToFill{now};
  } else {
    play_on();
  }
}

// Each try gives up a little more: the changes made at this tick, then the snapshots' memory, and then the tick itself.
bool Playback::recover(FunctionRef<void()> show, std::vector<Message>& messages) {
  constexpr int kTries = 4;
  phase_ = Playing();
  pending_seek_.reset();
  revision_ = new_revision();
  std::int64_t tick = player_.tick();
  for (int tries = 0; tries < kTries; ++tries) {
    if (tries == 2) *history_ = History();
    if (tries == 3) tick = std::max<std::int64_t>(tick - 1, 0);
    try {
      player_.rebuild(tick, history_->find(player_.segment(), tick));
      if (tries > 0) {
        for (const ChangeEvent& change : player_.drop_changes())
          messages.push_back({"The change of " + change.setting.key + " is taken back.", true});
      }
      player_.settle();
      show();
      play_on();
      return true;
    } catch (const std::exception&) {
      stop_if_cancelled();
    }
  }
  pending_seek_ = tick;  // So that update() gives the tick to come back to.
  return false;
}

}  // namespace whorl
