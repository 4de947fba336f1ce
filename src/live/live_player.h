#pragma once

#include <bitset>
#include <limits>

#include "live/pacer.h"
#include "live/playback.h"
#include "live/pointer_queue.h"
#include "platform/browser.h"

namespace whorl {

/// One tick, finished and ready to draw.
struct ShownTick {
  DrawList list;
  Readouts readouts;
  bool measured = false;
  /// In a cross-fade: its own share of the picture, which is then under 1, and the tick of the run that it fades from.
  float share = 1;
  DrawList outgoing;
  /// The number of the film that this tick is recorded in, or 0. A film's last tick ends it, and has no frame.
  int film = 0;
  bool ends_film = false;

  void clear() {
    measured = ends_film = false;
    film = 0;
    share = 1;
  }
};

/// What came of a command. It is overtaken if the run that it was meant for is replaced before its turn.
enum class CommandOutcome { kDone, kFailed, kOvertaken };

/// What the simulation did in a batch, apart from the ticks to draw.
struct BatchReport {
  /// One for each command, in order.
  std::vector<CommandOutcome> outcomes;
  std::vector<Message> messages;
  /// The parameters as they now stand, and those that the user's pointer changed, as by adding an obstacle or a pinch.
  Scene scene;
  std::vector<Setting> by_pointer;
  /// It holds ticks of a replay or a seek.
  bool replayed = false;
  Phase phase = Phase::kPlaying;
  float progress = 0;
  /// How many ticks were played in real time, and what each cost.
  int ticks = 0;
  double tick_seconds = 0;
  /// The flow under the pointer, if that is being read.
  Readouts hovered;

  /// A tick has failed, and the run stands before it.
  bool halted = false;
  /// No run could be started or shown, so the mode's defaults run.
  bool defaults_stand_in = false;
  /// The run that the defaults replaced, for undo to bring back.
  std::optional<Clip> set_aside;

  /// The film that is being recorded, the segments of it that have ended, and its first tick in the present one.
  int film = 0;
  std::vector<Segment> filmed;
  std::optional<std::int64_t> film_from;
};

/// All that the simulation hands over for one frame.
struct TickBatch {
  /// In order. There are none if nothing has changed.
  Pool<ShownTick> ticks;
  BatchReport report;
};

/// A point of the stage in one of the views.
struct Hover {
  glm::vec2 point{0};
  int view = 0;
  friend bool operator==(const Hover&, const Hover&) = default;
};

/// The simulation's side of a live run: it plays commands and the user's pointers, and fills a batch with the result.
class LivePlayer {
 public:
  using Command = std::function<void(LivePlayer&)>;

  /// It has no run until the first load(). No run goes past `last_tick`. `film` is one to carry on with, or 0.
  explicit LivePlayer(std::int64_t last_tick = std::numeric_limits<std::int64_t>::max(), int film = 0)
      : last_tick_(last_tick), film_(film) {}
  LivePlayer(const LivePlayer&) = delete;
  LivePlayer& operator=(const LivePlayer&) = delete;

  /// A batch is begun, any commands are run, and advance() completes it.
  void begin(TickBatch& batch);
  /// What the command throws becomes a message, unless there is no run to carry on with.
  void run(const Command& command);
  /// Up to that many ticks in real time, or a piece of a replay.
  void advance(const Pacer::Due& due);

  /// Begins a new segment. If that throws, the old one runs on.
  void load(Load load);
  /// The same, but if it throws the mode's defaults run.
  void load_or_defaults(const Load& wanted);
  void set(const Setting& setting);
  void point(const PointerSample& sample);
  /// From now on each batch reads the flow there.
  void hover(std::optional<Hover> place) { hover_ = place; }
  /// Live ticks get their sound from it, unless it is null.
  void listen(std::shared_ptr<Ear> ear) { ear_ = std::move(ear); }
  void end_cross_fade() { outgoing_.reset(); }
  /// If it throws, the run is as it was.
  void edit(const ClipEdit& edit);
  /// See Playback.
  void redraw();
  void cancel_redraw();

  /// The film begins with the next tick.
  void start_film(int number);
  /// Plays the film's last tick, which gives its take a hash.
  void end_film();
  void discard_film() { film_ = 0; }

  Playback& playback() { return playback_.value(); }
  Player& player() { return playback().player(); }

 private:
  bool attempt(FunctionRef<void()> action);
  void recover();
  void stand_in_defaults(const std::string& mode);
  void show_new_run();
  ShownTick& show(bool new_tick, bool overlays = true);
  [[nodiscard]] bool is_filmed() { return film_ != 0 && playback_ && player().tick() >= film_from_; }
  void end_filmed_segment();
  void step_outgoing();
  void forget_pointers();
  void move_pointers(double time);
  void play(const Pacer::Due& due);
  void complete(const Pacer::Due& due);

  std::int64_t last_tick_;
  /// A phone ends a tab that takes much over 300 MB.
  History history_{in_browser() ? std::size_t{32} << 20 : History::kMostBytes};
  std::optional<Playback> playback_;
  std::optional<Player> outgoing_;
  std::shared_ptr<Ear> ear_;
  TickBatch* batch_ = nullptr;
  /// The last tick in a batch does not show the state as it now is.
  bool picture_is_stale_ = true;
  std::optional<Hover> hover_;

  std::array<PointerQueue, kMostPointers> pointers_;
  /// Set for each pointer until the user has moved it in this run.
  std::bitset<kMostPointers> next_move_jumps_;

  int film_;
  std::int64_t film_from_ = 0;
};

}  // namespace whorl
