#include "live/simulation.h"

#include <algorithm>
#include <utility>

namespace whorl {
namespace {

/// How long a batch may keep a new scene waiting.
constexpr double kLongestWaitToLoad = 1;

}  // namespace

Simulation::Simulation(Executor& executor, Messages& messages, Scene first, std::optional<std::int64_t> last_tick)
    : executor_(executor),
      messages_(messages),
      last_tick_(last_tick.value_or(std::numeric_limits<std::int64_t>::max())),
      worker_(std::make_shared<Worker>(last_tick_, 0)) {
  load({{.scene = std::move(first)}});
}

void Simulation::tell(LivePlayer::Command command, Order order, std::stop_token token, Then then) {
  waiting_.push_back({std::move(command), order, std::move(token), then ? std::move(then) : [](CommandOutcome) {}});
}

void Simulation::load(Load load, Then then) {
  ++loads_;
  load.segment.film_from = 0;
  const auto shared = std::make_shared<const Load>(std::move(load));
  tell([shared](LivePlayer& live) { live.load(*shared); }, Order::kInterrupts, {}, std::move(then));
  waiting_.back().load = shared;
}

bool Simulation::loaded() const {
  return std::ranges::none_of(waiting_, &Request::loads) && std::ranges::none_of(sent_, &Request::loads);
}

Clip Simulation::coming_clip() const {
  if (loaded()) return clip_;
  std::optional<Clip> coming;
  const auto follow = [&](const Request& request) {
    if (request.edit && coming) request.edit->change(*coming);
    if (!request.loads()) return;
    const Segment& segment = request.load->segment;
    const Load::Start start = request.load->start;
    const std::int64_t end = start == Load::Start::kRealTime ? 0 : segment.ticks.value_or(0);
    coming = {events_of(segment), start == Load::Start::kResume ? request.load->resume_at : end, end};
    coming->segment.scene = completed(segment.scene);
  };
  std::ranges::for_each(sent_, follow);
  std::ranges::for_each(waiting_, follow);
  return coming.value();
}

void Simulation::seek(std::int64_t tick, Trails trails) {
  if (!waiting_.empty() && waiting_.back().moves_playhead()) waiting_.pop_back();
  clip_.tick = tick;
  clip_.end = std::max(clip_.end, tick);
  tell([tick, trails](LivePlayer& live) { live.playback().seek(tick, trails); }, Order::kSeeks);
}

void Simulation::edit(ClipEdit edit, Then then) {
  if (loaded()) {
    clip_is_ahead_ = true;
    edit.change(clip_);
  }
  if (!edit.look && !waiting_.empty() && waiting_.back().edit) {
    const Request earlier = std::move(waiting_.back());
    waiting_.pop_back();
    edit.change = [first = earlier.edit.value().change, second = edit.change](Clip& clip) {
      first(clip);
      second(clip);
    };
    then = [first = earlier.then, second = then](CommandOutcome outcome) {
      first(outcome);
      if (second) second(outcome);
    };
  }
  tell([edit](LivePlayer& live) { live.edit(edit); }, Order::kSeeks, {}, std::move(then));
  waiting_.back().edit = std::move(edit);
}

void Simulation::stamp_pointers(double now) {
  for (int pointer = 0; pointer < kMostPointers; ++pointer) {
    std::vector<PointerSample>& samples = new_samples_[pointer];
    sample_clocks_[pointer].stamp(samples, now);
    stamped_samples_.insert(stamped_samples_.end(), samples.begin(), samples.end());
    samples.clear();
  }
}

int Simulation::start_film() {
  film_ = {.number = ++films_};
  tell([number = films_](LivePlayer& live) { live.start_film(number); }, Order::kInTurn, film_stop_.get_token(),
       [this, number = films_](CommandOutcome) {
         if (film_ && film_->number == number) film_->begun = true;
       });
  return films_;
}

void Simulation::follow_film(TickBatch& batch) {
  BatchReport& report = batch.report;
  if (!film_) return;
  film_->ticks += std::ranges::count(batch.ticks, film_->number, &ShownTick::film);
  if (report.film != film_->number) return cut_filmed_segment();
  std::ranges::move(report.filmed, std::back_inserter(film_->finished));
  film_->from = report.film_from;
}

void Simulation::cut_filmed_segment() {
  if (!film_ || !film_->from) return;
  Segment& segment = film_->finished.emplace_back(clip_.segment);
  segment.film_from = std::exchange(film_->from, std::nullopt).value();
  segment.ticks = clip_.tick;
}

Take Simulation::close_film() {
  film_stop_.request_stop();
  film_stop_ = {};
  tell(&LivePlayer::discard_film, Order::kInterrupts);
  cut_filmed_segment();
  return {.segments = std::exchange(film_, std::nullopt).value().finished};
}

void Simulation::choose_requests() {
  std::erase_if(waiting_, [](const Request& request) { return request.token.stop_requested(); });
  std::deque<Request> held_back;
  for (bool batch_closed = false; !waiting_.empty(); waiting_.pop_front()) {
    Request& request = waiting_.front();
    const bool seeks = request.order == Order::kSeeks;
    if (batch_closed || (seeks ? !held_back.empty() : replaying_ && request.order != Order::kInterrupts)) {
      held_back.push_back(std::move(request));
      continue;
    }
    if (request.loads()) {
      // The queries, seeks and changes that it overtakes were about the run that it replaces.
      const auto is_stale = [](const Request& earlier) {
        return earlier.is_query || earlier.order == Order::kSeeks || earlier.order == Order::kOfClip;
      };
      for (const Request& earlier : held_back) {
        if (is_stale(earlier)) earlier.then(CommandOutcome::kOvertaken);
      }
      std::erase_if(held_back, is_stale);
    }
    batch_closed =
        request.order == Order::kEndsBatch || (request.loads() && request.load->start != Load::Start::kRealTime);
    replaying_ = replaying_ || seeks;
    sent_.push_back(std::move(request));
  }
  waiting_ = std::move(held_back);
}

void Simulation::start(Pacer::Due due) {
  if (!waiting_.empty()) choose_requests();
  std::vector<LivePlayer::Command> commands;
  for (const Request& request : sent_) {
    commands.push_back(request.run);
    if (request.order == Order::kEndsBatch) due.ticks = 0;
  }
  due.pointer_time -= sample_clocks_[0].period();
  started_ = Clock::now();
  worker_->commands_begun = 0;
  batch_ =
      executor_.submit(worker_->stop.get_token(), [worker = worker_, commands = std::move(commands),
                                                   samples = std::exchange(stamped_samples_, {}), due, heard = ear] {
        TickBatch& batch = worker->batches[worker->batches_begun++ % 2];
        worker->player.begin(batch);
        worker->player.listen(heard);
        for (const PointerSample& sample : samples) worker->player.point(sample);
        for (const LivePlayer::Command& command : commands) {
          stop_if_cancelled();
          ++worker->commands_begun;
          worker->player.run(command);
        }
        worker->player.advance(due);
        return &batch;
      });
}

TickBatch* Simulation::collect(double seconds) {
  if (!is_ready(batch_, seconds)) {
    if (busy_seconds() > kLongestWaitToLoad) abandon_slow_batch();
    return nullptr;
  }
  TickBatch* batch = batch_.get();
  replaying_ = batch->report.phase != Phase::kPlaying;
  follow_film(*batch);
  for (const Message& message : batch->report.messages) messages_.add({message.text, message.error});
  const std::vector<Request> ran = std::exchange(sent_, {});
  update_clip();
  for (std::size_t i = 0; i < ran.size(); ++i) messages_.attempt([&] { ran[i].then(batch->report.outcomes[i]); });
  return batch;
}

void Simulation::update_clip() {
  const std::int64_t seek_target = clip_.tick;
  if (std::exchange(clip_is_ahead_, false)) clip_.revision = 0;
  worker_->player.playback().update(clip_);
  if (std::ranges::any_of(waiting_, &Request::moves_playhead)) clip_.tick = seek_target;
  for (const Request& request : waiting_) {
    if (!request.edit || !loaded()) continue;
    clip_is_ahead_ = true;
    messages_.attempt([&] { request.edit->change(clip_); });
  }
}

void Simulation::abandon_slow_batch() {
  const auto loads = std::mem_fn(&Request::loads);
  const auto not_begun = sent_.begin() + static_cast<std::ptrdiff_t>(worker_->commands_begun);
  if (std::none_of(not_begun, sent_.end(), loads) && std::ranges::none_of(waiting_, loads)) return;

  // Everything before the last load was meant for runs that it replaces.
  waiting_.insert(waiting_.begin(), sent_.begin(), sent_.end());
  sent_.clear();
  for (auto stale = std::find_if(waiting_.rbegin(), waiting_.rend(), loads).base() - waiting_.begin() - 1; stale > 0;
       --stale, waiting_.pop_front())
    waiting_.front().then(CommandOutcome::kOvertaken);
  waiting_.front().run = [load = waiting_.front().load](LivePlayer& live) { live.load_or_defaults(*load); };

  stop();
  cut_filmed_segment();
  worker_ = std::make_shared<Worker>(last_tick_, film_ && film_->begun ? film_->number : 0);
  replaying_ = false;
  start({});
}

}  // namespace whorl
