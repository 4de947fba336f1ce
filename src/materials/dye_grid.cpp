#include "materials/dye_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/parallel.h"
#include "core/units.h"
#include "flows/arrays.h"
#include "materials/dye_kernels.h"
#include "platform/browser.h"

namespace whorl {
namespace {

/// From 0 up to 1 and back, smoothly, in each whole turn.
float wave(float turns) { return glm::smoothstep(0.0f, 0.5f, std::abs(turns - std::floor(turns + 0.5f))); }

/// The dye of a stroke at `across`, from 0 on its path to 1 at its edge. Its ribbons are of uneven width.
Dye ribbon_at(const DyeStroke& stroke, float across) {
  if (stroke.ribbons == 0) return stroke.dye;
  const float turns = 0.5f * stroke.ribbons * across + 0.35f * wave(0.8f * across + 7 * stroke.dye.hue);
  return {stroke.dye.density * (0.2f + 0.8f * glm::smoothstep(0.1f, 0.6f, wave(turns))),
          std::clamp(stroke.dye.hue + stroke.hue_spread * (wave(0.37f * turns) - 0.5f), 0.0f, 1.0f)};
}

/// The lattice is the same on any finer grid, so more rows give the same picture, sharper.
constexpr float kLatticeRows = 180;
constexpr int kMostNodes = 1024;
/// A flow that would need more pairs of steps than this, in one call of transport, is slowed.
constexpr int kMostStepPairs = 12;
constexpr std::size_t kRowsInBlock = 16;

/// Cells from one node of the lattice to the next.
float node_spacing(glm::ivec2 cells) {
  return std::max({1.0f, static_cast<float>(cells.y) / kLatticeRows, static_cast<float>(cells.x) / (kMostNodes - 2)});
}

/// The index of the first node at or past each far edge.
glm::ivec2 last_node(glm::ivec2 cells) { return glm::ceil(glm::vec2(cells) / node_spacing(cells)); }

/// The lattice's motion along the row that is `y` cells from the top edge.
BlendedRow motion_at(const Column<float>& motion, glm::ivec2 cells, std::ptrdiff_t stride, float y) {
  const float place = y / node_spacing(cells);
  const int above = std::min(static_cast<int>(place), last_node(cells).y - 1);
  return {&motion[above * stride], &motion[(above + 1) * stride], place - static_cast<float>(above)};
}

}  // namespace

int usual_dye_rows() { return in_browser() ? 360 : 720; }

void DyeGrid::shape(glm::vec2 stage, int rows) {
  const float cell_size = std::max(stage.y / static_cast<float>(rows), stage.x / float{kMostColumns});
  if (stage == stage_ && cell_size == cell_size_) return;
  const DyeGrid old = *this;
  stage_ = stage;
  cell_size_ = cell_size;
  cells_ = glm::max(glm::ivec2(glm::ceil(stage / cell_size - 1e-2f)), 2);
  stride_ = static_cast<std::ptrdiff_t>(padded(cells_.x) + kMaxLanes);
  clear();
  if (old.cells_.x == 0) return;
  fill([&](glm::vec2 point) { return old.at(point); });
  put_in_ = old.put_in_ * (old.cell_size_ * old.cell_size_) / (cell_size_ * cell_size_);
}

void DyeGrid::clear() {
  for (int c = 0; c < kMostChannels; ++c) channels_[c].assign(c < channels() ? index(0, cells_.y + kMargin) : 0, 0);
  put_in_ = 0;
  ledger_.reset();
}

void DyeGrid::set_inks(const Stops& inks) {
  const int had = channels();
  inks_ = inks;
  if (channels() != had) clear();
}

void DyeGrid::repeat_edges() {
  for (Column<float>& channel : std::span(channels_).first(channels())) {
    for (int y = 0; y < cells_.y; ++y) {
      float* row = &channel[index(0, y)];
      std::fill_n(row - kMargin, kMargin, row[0]);
      std::fill_n(row + cells_.x, kMargin, row[cells_.x - 1]);
    }
    for (int out = 1; out <= kMargin; ++out) {
      const int length = cells_.x + 2 * kMargin;
      std::copy_n(&channel[index(-kMargin, 0)], length, &channel[index(-kMargin, -out)]);
      std::copy_n(&channel[index(-kMargin, cells_.y - 1)], length, &channel[index(-kMargin, cells_.y - 1 + out)]);
    }
  }
}

/// Calls visit(x, y, centre) for the cells that a box touches.
template <typename Visit>
void DyeGrid::for_cells(glm::vec2 low, glm::vec2 high, const Visit& visit) {
  const glm::ivec2 first = glm::clamp(low / cell_size_, glm::vec2(0), glm::vec2(cells_));
  const glm::ivec2 end = glm::clamp(high / cell_size_ + 1.0f, glm::vec2(0), glm::vec2(cells_));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) visit(x, y, centre_of({x, y}));
  }
  if (first.x == 0 || first.y == 0 || end.x == cells_.x || end.y == cells_.y) repeat_edges();
}

float DyeGrid::blend(int x, int y, const Dye& dye, float share) {
  const auto toward = [&](int channel, float wanted) {
    float& value = channels_[channel][index(x, y)];
    const float added = (wanted - value) * share;
    value += added;
    return added;
  };
  if (inks_.count == 0) {
    toward(1, dye.density * dye.hue);
  } else {
    const int ink = std::clamp(static_cast<int>(dye.hue * static_cast<float>(inks_.count)), 0, inks_.count - 1);
    const glm::ivec3 levels = dye.colour.value_or(inks_.slots[ink]).levels();
    for (int c = 0; c < 3; ++c) toward(1 + c, dye.density * static_cast<float>(levels[c]) * (1.0f / 255));
  }
  return toward(0, dye.density);
}

void DyeGrid::paint(const DyeStroke& stroke) {
  const float length = glm::distance(stroke.from, stroke.to);
  const glm::vec2 ahead = length > 1e-3f ? (stroke.to - stroke.from) / length : glm::vec2(0);
  // Ribbons depend only on the distance from the path, so they are worked out once.
  constexpr int kSamples = 128;
  std::array<Dye, kSamples + 2> profile;
  for (int i = 0; i < std::ssize(profile); ++i) profile[i] = ribbon_at(stroke, static_cast<float>(i) / kSamples);
  const float per_edge = 1 / std::max(2.0f, cell_size_);
  // Behind `from` it fades into the last stretch, which the flow has already moved.
  const float tail = stroke.starts ? 0 : 0.35f * stroke.radius;
  const float reach = 1.42f * stroke.radius;
  for_cells(glm::min(stroke.from, stroke.to) - reach, glm::max(stroke.from, stroke.to) + reach,
            [&](int x, int y, glm::vec2 point) {
              const glm::vec2 offset = point - stroke.from;
              const float along = glm::dot(offset, ahead);
              const float feather = stroke.feathered ? stroke.radius : 0;
              const float distance = glm::length(offset - ahead * std::clamp(along, -tail, length + feather));
              float laid = along < 0 && tail > 0 ? 1 + along / tail : 1;
              // Its edges thin out sooner than its middle, so that it comes to a point.
              if (stroke.feathered)
                laid = std::min(laid, 1 - (along - length + 0.9f * distance * distance / feather) / feather);
              if (distance >= stroke.radius || laid <= 0) return;
              const float place = distance / stroke.radius * kSamples;
              const auto sample = static_cast<int>(place);
              const float share = place - static_cast<float>(sample);
              const Dye low = profile[sample], high = profile[sample + 1];
              put_in_ += blend(x, y, {glm::mix(low.density, high.density, share), glm::mix(low.hue, high.hue, share)},
                               laid * laid * std::min((stroke.radius - distance) * per_edge, 1.0f));
            });
}

void DyeGrid::fill(FunctionRef<Dye(glm::vec2)> dye_at) {
  for_cells({0, 0}, stage_, [&](int x, int y, glm::vec2 point) { put_in_ += blend(x, y, dye_at(point), 1); });
}

void DyeGrid::add_evenly(float density) {
  std::array<float, static_cast<int>(kMostColumns)> hues{};
  for (int x = 0; x < cells_.x; ++x) hues[x] = static_cast<float>(x) / static_cast<float>(cells_.x);
  for (int y = 0; y < cells_.y; ++y) {
    float* densities = &channels_[0][index(0, y)];
    rescale(density, 1, densities, cells_.x, densities);
    for (int c = 1; c < channels(); ++c) {
      float* tints = &channels_[c][index(0, y)];
      add_scaled(tints, density, hues.data(), cells_.x, tints);
    }
  }
  put_in_ += double{density} * cells_.x * cells_.y;
  repeat_edges();
}

// It skips along each row by the distance to the rim, so it evaluates few distances.
template <typename Visit>
double DyeGrid::for_cells_in(const Shape& shape, float clearance, const Visit& visit) {
  const glm::vec2 reach(shape.extent({1, 0}) + cell_size_, shape.extent({0, 1}) + cell_size_);
  const glm::ivec2 first = glm::clamp((shape.centre - reach) / cell_size_, glm::vec2(0), glm::vec2(cells_));
  const glm::ivec2 end = glm::clamp((shape.centre + reach) / cell_size_ + 1.0f, glm::vec2(0), glm::vec2(cells_));
  const double total = parallel_sum(end.y - first.y, 32, [&](std::size_t from, std::size_t to) {
    double sum = 0;
    for (int y = first.y + static_cast<int>(from); y < first.y + static_cast<int>(to); ++y) {
      for (int x = first.x; x < end.x;) {
        const float distance = shape.distance(centre_of({x, y})) - clearance;
        const int next =
            std::min(x + 1 + static_cast<int>(std::min(0.8f * std::abs(distance) / cell_size_, 1e4f)), end.x);
        for (; distance < 0 && x < next; ++x) sum += visit(x, y);
        x = next;
      }
    }
    return sum;
  });
  repeat_edges();
  return total;
}

void DyeGrid::erase(const Shape& shape) {
  // Dye is kept this far inside the rim, or a dark line would show around the shape.
  constexpr float kKept = 2;
  if (shape.figure) {
    put_in_ += for_cells_in(shape, -kKept, [&](int x, int y) {
      for (int c = 1; c < channels(); ++c) channels_[c][index(x, y)] = 0;
      return -std::exchange(channels_[0][index(x, y)], 0.0f);
    });
    return;
  }
  for_cells(shape.centre - shape.radius, shape.centre + shape.radius, [&](int x, int y, glm::vec2 point) {
    if (shape.contains(point, -kKept)) put_in_ += blend(x, y, {}, 1);
  });
}

// The part of the shape that has not dissolved is drawn as a picture. Dye is added in a band under its edge, and so
// seems to flow out from there. After that, an endless source keeps adding a little all over.
void DyeGrid::soak(const ShapeSource& source, int ticks) {
  constexpr float kSourceDensity = 1.6f, kBand = 0.06f, kSeeping = 0.035f;
  const float front = source.front(), before = source.front(-ticks);
  const bool lets_go = before < 1 && (front > before || source.levels != source.levels_before);
  const float seeping =
      source.endless() && front > ShapeSource::kFrontAtRest ? std::min(kSeeping * static_cast<float>(ticks), 1.0f) : 0;
  if (!lets_go && seeping == 0) return;
  const Figure& figure = *source.shape.figure;
  put_in_ += for_cells_in(source.shape, 2 * figure.distances.cell() * source.shape.size, [&](int x, int y) {
    const glm::vec2 own = source.shape.in_figure(centre_of({x, y}));
    const std::uint8_t* pixel = figure.pixel_at(own);
    if (pixel == nullptr || pixel[3] == 0) return 0.0f;
    float share = seeping;
    if (lets_go) {
      const float level = source.level_at(own);
      if (level > front + kBand) return 0.0f;
      if (ShapeSource::level_in(*source.levels_before, own) > before) share = 1;
    }
    const Colour colour = Colour::from_levels({pixel[0], pixel[1], pixel[2]});
    Dye dye{kSourceDensity, inks_.count > 0 && source.own_colours ? 0 : figure.hue_at(own, colour)};
    if (source.own_colours) dye.colour = colour;
    return blend(x, y, dye, share * static_cast<float>(pixel[3]) * (1.0f / 255));
  });
}

Dye DyeGrid::at(glm::vec2 point) const {
  const glm::ivec2 cell = glm::clamp(point / cell_size_, glm::vec2(0), glm::vec2(cells_ - 1));
  const float density = channels_[0][index(cell.x, cell.y)];
  const auto share = [&](int channel) {
    return density > 0 ? std::min(channels_[channel][index(cell.x, cell.y)] / density, 1.0f) : 0;
  };
  if (inks_.count == 0) return {density, share(1)};
  return {density, share(2), Colour::from_srgb({share(1), share(2), share(3)})};
}

Stops inks_of(std::span<const ShapeSource> sources) {
  const auto own = std::ranges::find(sources, true, &ShapeSource::own_colours);
  return own == sources.end() ? Stops() : own->shape.figure->colours;
}

double DyeGrid::total() const {
  return parallel_sum(cells_.y, 64, [&](std::size_t begin, std::size_t end) {
    double sum = 0;
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y)
      sum += std::reduce(row(0, y).begin(), row(0, y).end(), 0.0);
    return sum;
  });
}

// The flow that moves the dye is smooth, so it is sampled on a coarser lattice.

/// `offsets` says where in a cell, along x, each of the two components is wanted.
void DyeGrid::sample_motion(BatchField velocity, Integrator integrator, float seconds, glm::vec2 offsets) {
  const glm::ivec2 last = last_node(cells_);
  const float spacing = node_spacing(cells_);
  // Cleared each time, or values left in the padding by a grid of another size would count as motion.
  for (Column<float>& motion : motion_) motion.assign((last.y + 1) * stride_, 0);
  for (int c = 0; c < kMostChannels; ++c) next_[c].resize(channels_[c].size());
  parallel_for(last.y + 1, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    std::array<std::array<float, kMostNodes + kMaxLanes>, 2> nodes{};
    Batch points, mean;
    for (std::size_t y = begin; y < end; ++y) {
      points.y.fill(static_cast<float>(y) * spacing * cell_size_);
      for_each_batch(0, last.x + 1, [&](std::size_t first, std::size_t count) {
        for (std::size_t i = 0; i < padded(count); ++i)
          points.x[i] = static_cast<float>(first + i) * spacing * cell_size_;
        mean_velocity(integrator, velocity, {points.x.data(), points.y.data()}, count, seconds, mean);
        for (int axis = 0; axis < 2; ++axis) rescale(0, seconds / cell_size_, mean[axis], count, &nodes[axis][first]);
      });
      for (int axis = 0; axis < 2; ++axis) {
        stretch_row(nodes[axis].data(), last.x, offsets[axis] / spacing, 1 / spacing, cells_.x,
                    &motion_[axis][y * stride_]);
      }
    }
  });
}

void DyeGrid::take_next() {
  channels_.swap(next_);
  repeat_edges();
}

void DyeGrid::advect(BatchField velocity, float seconds, float kept, bool conserves) {
  constexpr double kMostCorrection = 0.1;
  // Only the long steps of a warm-up need RK4.
  sample_motion(velocity, seconds > 2 * kTickSeconds ? Integrator::kRk4 : Integrator::kMidpoint, -seconds,
                glm::vec2(0.5f));
  std::optional<Ledger> ledger = std::exchange(ledger_, std::nullopt);
  if (conserves && !ledger) ledger = {.surplus = total() - put_in_, .forgiven = total() - put_in_};
  std::optional<float> correction;
  if (conserves && ledger) {
    const double wanted = (ledger->forgiven - ledger->surplus) / std::max(ledger->on_edges, 1.0);
    correction = static_cast<float>(std::clamp(wanted, -kMostCorrection, kMostCorrection));
  }
  row_sums_.resize(cells_.y);
  parallel_for(cells_.y, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const float middle = static_cast<float>(y) + 0.5f;
      row_sums_[y] = advect_row(row_step(y, kept), motion_at(motion_[0], cells_, stride_, middle),
                                motion_at(motion_[1], cells_, stride_, middle), correction);
    }
  });
  take_next();
  put_in_ *= kept;
  if (!conserves || !ledger) return;
  const glm::dvec2 sums = std::accumulate(row_sums_.begin(), row_sums_.end(), glm::dvec2(0));
  ledger_ = {sums.x - put_in_, ledger->forgiven * kept, sums.y};
}

// A cell's dye came from the place x + m(x), and from an area det(1 + grad m) times its own.
void DyeGrid::advect_openly(BatchField velocity, float seconds, float kept) {
  constexpr float kMostChange = 1.5f, kDensest = 40;
  advect(velocity, seconds, kept);
  const float spacing = node_spacing(cells_);
  parallel_for(cells_.y, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    std::array<float, kMostColumns + 1> factors;
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const float middle = static_cast<float>(y) + 0.5f;
      const BlendedRow dx = motion_at(motion_[0], cells_, stride_, middle),
                       dy = motion_at(motion_[1], cells_, stride_, middle);
      const auto at = [](const BlendedRow& row, int x) {
        return row.above[x] + (row.below[x] - row.above[x]) * row.share;
      };
      const float* densities = &channels_[0][index(0, y)];
      for (int x = 0; x < cells_.x; ++x) {
        const int left = std::min(x, cells_.x - 2);
        const float area = (1 + at(dx, left + 1) - at(dx, left)) * (1 + (dy.below[x] - dy.above[x]) / spacing) -
                           (dx.below[x] - dx.above[x]) / spacing * (at(dy, left + 1) - at(dy, left));
        const glm::vec2 from(static_cast<float>(x) + 0.5f + at(dx, x), middle + at(dy, x));
        const bool inside = from == glm::clamp(from, glm::vec2(0), glm::vec2(cells_));
        factors[x] = inside && densities[x] > 1e-12f
                         ? std::clamp(area, 1 / kMostChange, densities[x] < kDensest ? kMostChange : 1)
                         : 0;
      }
      for (int c = 0; c < channels(); ++c) {
        float* values = &channels_[c][index(0, y)];
        for (int x = 0; x < cells_.x; ++x) values[x] *= factors[x];
      }
    }
  });
  repeat_edges();
}

void DyeGrid::shift(const StageShift& shift) {
  ledger_.reset();
  for (int c = 0; c < kMostChannels; ++c) next_[c].assign(channels_[c].size(), 0);
  parallel_for(cells_.y, kRowsInBlock, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      for (int x = 0; x < cells_.x; ++x) {
        const glm::vec2 from = shift.from(centre_of({x, y})) / cell_size_;
        if (from != glm::clamp(from, glm::vec2(0), glm::vec2(cells_))) continue;
        // Counted from the first cell of the margin, so that a cast rounds down.
        const glm::ivec2 cell(from + 0.5f);
        const glm::vec2 share = from + 0.5f - glm::vec2(cell);
        for (int c = 0; c < channels(); ++c) {
          const float *above = &channels_[c][index(cell.x - 1, cell.y - 1)], *below = above + stride_;
          next_[c][index(x, y)] =
              glm::mix(glm::mix(above[0], above[1], share.x), glm::mix(below[0], below[1], share.x), share.y);
        }
      }
    }
  });
  take_next();
}

// One axis at a time, in the order x, y, y, x, in which the errors of taking them apart cancel (Strang 1968).
void DyeGrid::transport(BatchField velocity, float seconds, float kept) {
  ledger_.reset();
  sample_motion(velocity, Integrator::kEuler, seconds, {0, 0.5f});
  float fastest = 0;
  for (const Column<float>& motion : motion_) {
    // Neighbouring columns differ little, so every fourth is enough.
    for (std::size_t i = 0; i < motion.size(); i += 4) fastest = std::max(fastest, std::abs(motion[i]));
  }
  const int pairs = 1 + static_cast<int>(std::min(fastest / (1.9f * kMostCourant), kMostStepPairs - 1.0f));
  for (int sweep = 0; sweep < 4 * pairs; ++sweep) {
    const int axis = (sweep + 1) / 2 % 2;
    parallel_for(cells_.y, 2 * kRowsInBlock, [&](std::size_t begin, std::size_t end) {
      for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
        const auto at = [&](float down) {
          return motion_at(motion_[axis], cells_, stride_, static_cast<float>(y) + down);
        };
        const BlendedRow low = at(axis == 0 ? 0.5f : 0);
        const BlendedRow high = axis == 0 ? BlendedRow{low.above + 1, low.below + 1, low.share} : at(1);
        transport_row(row_step(y, sweep == 0 ? kept : 1), axis, low, high, 0.5f / static_cast<float>(pairs));
      }
    });
    take_next();
  }
  put_in_ *= kept;
}

DyeRow DyeGrid::row_step(int y, float kept) {
  DyeRow row{.channels = channels(), .y = y, .cells = cells_, .stride = stride_, .kept = kept};
  for (int c = 0; c < channels(); ++c) {
    row.from[c] = &channels_[c][index(0, y)];
    row.to[c] = &next_[c][index(0, y)];
  }
  return row;
}

}  // namespace whorl
