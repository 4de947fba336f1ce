#include "render/trails.h"

#include <algorithm>
#include <cmath>

#include "core/trail_clock.h"
#include "render/thinning.h"

namespace whorl {
namespace {

/// Puts an epoch's weights, 1 to e^5, in the middle of a half float's range.
constexpr double kStoredScale = 1.0 / 16;
/// Over this last stretch of its life on the trail clock, a buffer also fades linearly to zero.
constexpr double kFinalFade = 2;
/// Among more strokes than this no single trail can be made out, so only the pointer's are curved.
constexpr std::size_t kMostCurved = 250'000;

double age_of(std::int64_t epoch, double clock) { return clock - static_cast<double>(epoch) * kTrailEpoch; }

/// The part of a viewport that shows the stage from `low` to `high`.
gl::Rect part_showing(gl::Rect viewport, const Camera& camera, glm::vec2 low, glm::vec2 high) {
  const float aspect = viewport.size.aspect();
  const glm::vec2 per_unit = glm::vec2(viewport.size.width, viewport.size.height) / camera.visible(aspect);
  const glm::vec2 bottom_left = camera.stage_point({0, 1}, aspect);
  const glm::ivec2 size((high - low) * per_unit + 0.01f);
  const glm::ivec2 corner(glm::vec2(low.x - bottom_left.x, bottom_left.y - high.y) * per_unit + 0.01f);
  return {viewport.x + corner.x, viewport.y + corner.y, {size.x, size.y}};
}

/// The whole pixels of a viewport that stay in it after a shift, and where they go. Nothing if there are none.
std::optional<Backend::Move> shifted_part(gl::Rect viewport, const Camera& camera, float aspect,
                                          const StageShift& shift) {
  const glm::dvec2 size(viewport.size.width, viewport.size.height), bottom_left(camera.stage_point({0, 1}, aspect));
  const glm::dvec2 per_unit = size / glm::dvec2(camera.visible(aspect)) * glm::dvec2(1, -1);
  const glm::dvec2 offset = (shift.scale * bottom_left + shift.offset - bottom_left) * per_unit;
  const auto landing = [&](glm::dvec2 pixel) {
    return glm::clamp(glm::round(shift.scale * pixel + offset), glm::dvec2(0), size);
  };
  const glm::dvec2 low = glm::clamp(glm::round(-offset / shift.scale), glm::dvec2(0), size);
  const glm::dvec2 high = glm::clamp(glm::round((size - offset) / shift.scale), glm::dvec2(0), size);
  const auto rect = [&](glm::ivec2 from, glm::ivec2 to) {
    return gl::Rect{viewport.x + from.x, viewport.y + from.y, {to.x - from.x, to.y - from.y}};
  };
  const Backend::Move move{rect(low, high), rect(landing(low), landing(high))};
  return std::min(move.to.size.width, move.to.size.height) > 0 ? std::optional(move) : std::nullopt;
}

}  // namespace

void Trails::follow(const DrawList& list) {
  // Light that was laid for another number of views, or for a flat one, would be in the wrong place.
  const bool elsewhere = list.run != run_ || list.views.size() != views_ || list.views[0].camera.perspective;
  if (list.run != run_) laid_tick_ = -1;
  if (elsewhere) curves_.clear();
  curves_.resize(list.views.size());
  run_ = list.run;
  views_ = list.views.size();
  camera_ = list.views[0].camera;
  for (Epoch& epoch : epochs_) {
    const bool faded = epoch.index && age_of(*epoch.index, list.trail_clock - list.trail_step) >= 2 * kTrailEpoch;
    if (elsewhere || faded) epoch.index.reset();
  }
}

const Recolouring* Trails::recolouring(const Ramp& ramp) {
  const auto own = [](const Epoch& epoch) { return epoch.index && epoch.own_colours; };
  if (ramp.gradient == gradient_ || !any() || std::ranges::any_of(epochs_, own)) return nullptr;
  if (!recolouring_) recolouring_.emplace(Ramp(gradient_));
  recolouring_->set_target(ramp);
  return &*recolouring_;
}

void Trails::take_colours(const Ramp& ramp) {
  for (const Epoch& epoch : epochs_) {
    const Recolouring* change = epoch.index ? recolouring(ramp) : nullptr;
    if (!change) continue;
    add_up({{{epoch.buffer, 1}}}, Buffer::kSpareTrails, change);
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile)
      backend_.swap({Buffer::kSpareTrails, tile}, {epoch.buffer, tile});
  }
  gradient_ = ramp.gradient;
  recolouring_.reset();
}

void Trails::shift(const DrawList& list) {
  for (const Epoch& epoch : epochs_) {
    if (epoch.index && shifts_trails(list)) shift(list, epoch.buffer);
  }
}

void Trails::shift(const DrawList& list, Buffer buffer) {
  const float aspect = size().aspect() / static_cast<float>(views_);
  std::vector<Backend::Move> moves;
  for (std::size_t index = 0; index < views_; ++index) {
    const gl::Rect viewport = viewport_of(index, views_, size());
    if (viewport.size.width == 0) continue;
    const View& view = list.views[index];
    if (const auto move = shifted_part(viewport, view.camera, aspect, view.shift)) moves.push_back(*move);
  }
  stretch(buffer, tiles_, moves);
}

// Each new row is drawn from the old tile that owns the place which it comes from.
void Trails::stretch(Buffer buffer, const std::vector<Tile>& tiles, std::span<const Backend::Move> moves) {
  for (std::size_t to = 0; to < tiles.size(); ++to) {
    const Strip& strip = tiles[to].padded;
    backend_.clear({Buffer::kSpareTrails, to}, strip);
    for (const Backend::Move& move : moves) {
      if (move.from.empty() || move.to.empty()) continue;
      const auto landing = [&](int row) {
        const double rise = static_cast<double>(row - move.from.y) * move.to.size.height / move.from.size.height;
        return move.to.y + static_cast<int>(std::ceil(rise - 0.5));
      };
      for (std::size_t from = 0; from < tiles_.size(); ++from) {
        const int low = landing(tiles_[from].own.first), high = landing(tiles_[from].own.end());
        const gl::Rect clip =
            strip.own(move.to.within({0, low, {strip.whole.width, high - low}})).within({0, 0, strip.size()});
        if (clip.empty()) continue;
        backend_.stretch({buffer, from}, {Buffer::kSpareTrails, to},
                         {tiles_[from].padded.own(move.from), strip.own(move.to)}, clip);
      }
    }
  }
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) backend_.swap({Buffer::kSpareTrails, tile}, {buffer, tile});
}

void Trails::add_up(const std::array<FadedTrails, 2>& trails, Buffer sum, const Recolouring* recolouring) {
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) backend_.add_up(trails, {sum, tile}, recolouring);
}

std::vector<ViewFrame> Trails::in_tiles(const ViewFrame& frame, Buffer buffer) const {
  std::vector<ViewFrame> frames;
  frames.reserve(tiles_.size());
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile)
    frames.push_back(frame.in({buffer, tile}, tiles_[tile].padded));
  return frames;
}

bool Trails::wipe(const ViewFrame& frame, Buffer buffer) {
  return std::ranges::all_of(in_tiles(frame, buffer), [&](const ViewFrame& tile) { return backend_.wipe(tile); });
}

std::optional<Buffer> Trails::begin_tick(const DrawList& list) {
  laid_tick_ = list.tick;
  const auto unchanged = [](const View& view) { return view.strokes.empty() && view.wipes.empty(); };
  if (std::all_of(list.views.begin(), list.views.end(), unchanged)) {
    std::ranges::fill(curves_, StrokeCurves());
    return std::nullopt;
  }
  const std::int64_t index = trail_epoch(list.trail_clock);
  Epoch& epoch = epochs_[index % 2];
  if (epoch.index != index) {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) backend_.clear({epoch.buffer, tile}, tiles_[tile].padded);
    epoch.index = index;
    epoch.exact = true;
    epoch.own_colours = false;
  }
  if (list.look.own_material && std::ranges::any_of(list.views[0].strokes, &Stroke::has_colour))
    epoch.own_colours = true;
  return epoch.buffer;
}

bool Trails::draw_strokes(std::span<const ViewFrame> frames, const DrawList& list, Deposit deposit, double fresh) {
  const ViewFrame& frame = frames[0];
  const std::span<const Stroke> all = frame.view.strokes;
  auto vital = all.last(std::min(all.size(), frame.view.vital_strokes));
  const auto others = all.first(all.size() - vital.size());
  const glm::dvec2 fade(std::exp(-list.trail_step * frame.blend), 1);
  const auto view = std::ranges::find(list.views, &frame.view, [](const View& one) { return &one; });
  StrokeCurves& curves = curves_[view - list.views.begin()];
  if (needs_curves(frame) && frame.quality.curves) {
    const bool curves_all = others.size() <= std::min(kMostCurved, frame.quality.most_marks);
    curves.curve(frame, curves_all ? all : vital, fresh * fade, capsules_);
    for (const ViewFrame& tile : frames) backend_.draw_sprites(tile, {.shape = kCapsuleShape}, capsules_, deposit);
    if (curves_all) return true;
    vital = {};
  } else {
    curves = {};
  }
  if (all.empty()) return true;
  const auto drawn = even_sample(others, frame.quality.most_marks, sample_);
  const std::size_t sampled = std::min(others.size(), frame.quality.most_marks);
  // When only some strokes are drawn they are made brighter, so that the picture keeps its exposure.
  const double gain = fresh * static_cast<double>(others.size()) / std::max(static_cast<double>(sampled), 1.0);
  const auto draw_in = [&](const ViewFrame& tile) {
    return backend_.draw_strokes(tile, vital, deposit, fresh * fade) &&
           backend_.draw_strokes(tile, drawn, deposit, gain * fade);
  };
  return std::ranges::all_of(frames, draw_in) && sampled == others.size() &&
         (frame.quality.curves || !needs_curves(frame));
}

void Trails::lay(const ViewFrame& frame, const DrawList& list, Buffer buffer) {
  for (Epoch& epoch : epochs_) {
    if (epoch.index && !frame.view.wipes.empty() && !wipe(frame, epoch.buffer)) epoch.exact = false;
  }
  const std::int64_t index = trail_epoch(list.trail_clock);
  const double fresh = kStoredScale * std::exp(age_of(index, list.trail_clock));
  if (!draw_strokes(in_tiles(frame, buffer), list, {.blend = gl::Blend::kSum}, fresh)) epochs_[index % 2].exact = false;
}

void Trails::draw_unlaid(const ViewFrame& frame, const DrawList& list) {
  draw_strokes({&frame, 1}, list, frame.ink() ? Deposit{Deposit::Kind::kStains, gl::Blend::kOver} : Deposit{}, 1);
}

void Trails::resize(std::vector<Tile> tiles) {
  for (Epoch& epoch : epochs_) {
    if (!epoch.index) continue;
    std::vector<Backend::Move> moves;
    for (std::size_t view = 0; view < views_; ++view) {
      const gl::Rect from = viewport_of(view, views_, size());
      const gl::Rect to = viewport_of(view, views_, tiles[0].own.whole);
      if (from.size.width == 0 || to.size.width == 0) continue;
      const float before = from.size.aspect(), after = to.size.aspect();
      const glm::vec2 low = glm::max(camera_.stage_point({0, 0}, before), camera_.stage_point({0, 0}, after));
      const glm::vec2 high = glm::min(camera_.stage_point({1, 1}, before), camera_.stage_point({1, 1}, after));
      moves.push_back({part_showing(from, camera_, low, high), part_showing(to, camera_, low, high)});
    }
    stretch(epoch.buffer, tiles, moves);
    epoch.exact = false;
  }
  tiles_ = std::move(tiles);
}

bool Trails::exact() const {
  return std::all_of(epochs_.begin(), epochs_.end(), [](const Epoch& epoch) { return !epoch.index || epoch.exact; });
}

std::array<FadedTrails, 2> Trails::visible(double clock) const {
  std::array<FadedTrails, 2> found;
  std::size_t count = 0;
  for (const Epoch& epoch : epochs_) {
    if (!epoch.index) continue;
    const double age = age_of(*epoch.index, clock);
    const double left = std::min((2 * kTrailEpoch - age) / kFinalFade, 1.0);
    if (left <= 0) continue;
    found[count++] = {epoch.buffer, static_cast<float>(std::exp(-age) / kStoredScale * left)};
  }
  return found;
}

}  // namespace whorl
