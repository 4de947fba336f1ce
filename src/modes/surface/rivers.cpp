#include "modes/surface/rivers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "core/parallel.h"
#include "core/random.h"
#include "core/units.h"
#include "shaders/constants.h"

namespace whorl::surface {
namespace {

constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
/// The first four come before a cell, row by row.
constexpr std::array<std::array<int, 2>, 8> kAround = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 1}, {0, 1}, {-1, 1}, {1, 0}}};

template <typename Visit>
void for_neighbours(glm::ivec2 at, int side, std::span<const std::array<int, 2>> steps, const Visit& visit) {
  for (const auto& [right, down] : steps) {
    const int x = at.x + right, y = at.y + down;
    if (x >= 0 && y >= 0 && x < side && y < side) visit(y * side + x, right != 0 && down != 0 ? kDiagonal : 1);
  }
}

/// A stream shows once it has gathered this share of the rain.
constexpr float kLeastFlow = 2.5e-4f;
/// In cells: how far from its banks a river is felt.
constexpr float kBankReach = 4;

}  // namespace

// The land is flooded from its outlets, always at the lowest cell of the shore, so that water finds the lowest pass out
// of every hollow (Barnes, Lehman and Mulla, "Priority-Flood", 2014).
void Drainage::find(std::span<const float> heights, int side, float sea, float tide) {
  side_ = side;
  const int cells = side * side;
  level.resize(cells);
  below.resize(cells);
  flow.assign(cells, 1 / static_cast<float>(cells));
  visits_.assign(cells, Visit::kNone);
  order.clear();
  waiting_.clear();
  const auto reach = [&](int cell, int from, float water) {
    visits_[cell] = Visit::kWaiting;
    below[cell] = from;
    level[cell] = std::max(heights[cell], water);
    waiting_.emplace_back(heights[cell], cell);
    std::ranges::push_heap(waiting_, std::greater());
  };
  for (int cell = 0; cell < cells; ++cell) {
    const glm::ivec2 at = place(cell);
    if (heights[cell] < sea || std::min(at.x, at.y) == 0 || std::max(at.x, at.y) == side - 1)
      reach(cell, cell, sea + tide);
  }
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_, std::greater());
    const int cell = waiting_.back().second;
    waiting_.pop_back();
    visits_[cell] = Visit::kDone;
    order.push_back(cell);
    float steepest = 0;
    for_neighbours(place(cell), side, kAround, [&](int other, float distance) {
      if (visits_[other] == Visit::kNone) reach(other, cell, level[cell]);
      if (visits_[other] != Visit::kDone || below[cell] == cell) return;
      // Without some chance, rivers would run dead straight along the grid (Fairfield and Leymarie 1991).
      const float slope = (level[cell] - level[other]) / distance * Random(cell).between(other, 0.45f, 1);
      if (slope <= steepest) return;
      steepest = slope;
      below[cell] = other;
    });
  }
  std::for_each(order.rbegin(), order.rend(), [&](int cell) {
    if (below[cell] != cell) flow[below[cell]] += flow[cell];
  });
}

// A bed sinks by depth · f / (1 + f), where f goes with the square root of its flow, as in the stream power law.
void Drainage::cut_valleys(std::span<float> heights, float depth, float bank) {
  const int cells = side_ * side_;
  cut_.resize(cells);
  for (const int cell : order) {
    const float power = 28 * std::sqrt(flow[cell]);
    const int next = below[cell];
    // It stays above the bed that it drains to.
    const float fall = next == cell ? 0 : heights[cell] - (heights[next] - cut_[next]);
    cut_[cell] = std::clamp(0.8f * fall, 0.0f, depth * power / (1 + power));
  }
  const auto widen = [&](int cell, std::span<const std::array<int, 2>> steps) {
    for_neighbours(place(cell), side_, steps, [&](int other, float distance) {
      cut_[cell] = std::max(cut_[cell], cut_[other] - bank * distance);
    });
  };
  for (int cell = 0; cell < cells; ++cell) widen(cell, std::span(kAround).first(4));
  for (int cell = cells - 1; cell >= 0; --cell) widen(cell, std::span(kAround).last(4));
  for (int cell = 0; cell < cells; ++cell) heights[cell] -= cut_[cell];
}

void Rivers::shape(const Terrain& terrain, const MeshParams& params, Mesh& mesh) {
  side_ = 2 * params.resolution + 1;
  const std::span grid = std::span(mesh.vertices).first(static_cast<std::size_t>(side_) * side_);
  heights_.resize(grid.size());
  std::ranges::transform(grid, heights_.begin(), [](const Vertex& vertex) { return vertex.position.y; });
  const float range = terrain.height_range();
  const auto [lowest, highest] = std::ranges::minmax(heights_);
  sea_ = glm::mix(lowest, highest, params.sea);
  summit_ = highest;
  shallows_ = 0.035f * range;
  erode(range);
  trace_courses(params.rivers);
  mark_banks(grid);
  light(params.sun * kDegree, range, grid);
  for (Vertex& wall : std::span(mesh.vertices).subspan(grid.size())) {
    const glm::ivec2 at(
        glm::round((glm::vec2(wall.position.x, -wall.position.z) + 0.5f) * static_cast<float>(side_ - 1)));
    if (wall.paint.z == 0) wall.position.y = grid[at.y * side_ + at.x].position.y;
    wall.paint = {0, 0, 0, -1};
  }
}

Material Rivers::material(const PictureParams& picture) const {
  const float per_height = 1 / std::max(summit_ - sea_, 1e-6f);
  return {.name = "valleys",
          .constants = pack(shader::Valleys{picture.light, picture.mesh.sun * kDegree, sea_, per_height})};
}

void Rivers::blur(std::vector<float>& field, int passes) {
  scratch_.resize(field.size());
  // Each half blurs along the rows and swaps them with the columns.
  for (int half = 0; half < 2 * passes; ++half) {
    for (int y = 0; y < side_; ++y) {
      const float* row = &field[static_cast<std::size_t>(y) * side_];
      for (int x = 0; x < side_; ++x) {
        scratch_[x * side_ + y] = (row[std::max(x - 1, 0)] + 2 * row[x] + row[std::min(x + 1, side_ - 1)]) / 4;
      }
    }
    field.swap(scratch_);
  }
}

// Each round's valleys draw in the next round's rain, so that they come to branch like a tree.
void Rivers::erode(float range) {
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds; ++round) {
    drainage_.find(heights_, side_, sea_);
    drainage_.cut_valleys(heights_, 0.12f * range, 2.5f * range / static_cast<float>(side_));
    if (round == 1) blur(heights_, 1);
  }
  // The sea is raised by the depth of the shallows, or a strip of meadow would cut rivers off from it.
  drainage_.find(heights_, side_, sea_, shallows_);
}

// A river's width goes with the square root of its flow (Leopold and Maddock 1953).
void Rivers::trace_courses(float width) {
  const auto& [flow, below] = std::tie(drainage_.flow, drainage_.below);
  courses_.resize(heights_.size());
  above_.assign(heights_.size(), -1);
  wet_.clear();
  for (const int cell : drainage_.order) {
    const float gathered = std::max(std::sqrt(flow[cell]) - std::sqrt(kLeastFlow), 0.0f);
    courses_[cell] = {drainage_.place(cell), 0.02f * width * gathered * static_cast<float>(side_)};
    if (gathered == 0 || below[cell] == cell) continue;
    wet_.push_back(cell);
    if (int& main = above_[below[cell]]; main < 0 || flow[cell] > flow[main]) main = cell;
  }
  // Rounds off the steps of the grid.
  for (int pass = 0; pass < 4; ++pass) {
    for (const int cell : wet_) {
      if (above_[cell] < 0) continue;
      Course& course = courses_[cell];
      const Course &up = courses_[above_[cell]], &down = courses_[below[cell]];
      course.middle = (up.middle + 2.0f * course.middle + down.middle) / 4.0f;
      course.half_width = (up.half_width + course.half_width) / 2;
    }
  }
}

// The offset from the middle of the nearest river is exact between vertices, so a stream may be far thinner than a
// cell.
void Rivers::mark_banks(std::span<Vertex> grid) {
  surface_ = drainage_.level;
  for (Vertex& vertex : grid) vertex.paint = {kBankReach, 0, 0, kBankReach};
  for (const int cell : wet_) {
    const Course &from = courses_[cell], &to = courses_[drainage_.below[cell]];
    const glm::vec2 run = to.middle - from.middle;
    const float reach = from.half_width + kBankReach;
    const glm::ivec2 low = glm::max(glm::ivec2(from.middle - reach), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(from.middle + reach) + 1, side_ - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        glm::vec2 offset = glm::vec2(x, y) - from.middle;
        offset -= run * std::clamp(glm::dot(offset, run) / (glm::dot(run, run) + 1e-9f), 0.0f, 1.0f);
        const float distance = glm::length(offset);
        glm::vec4& paint = grid[y * side_ + x].paint;
        if (distance - from.half_width < paint.w - paint.z) paint = {offset, from.half_width, distance};
        // A wide river lies level from bank to bank.
        const float bed = glm::smoothstep(2 * from.half_width + 0.01f, from.half_width, distance);
        const float cut = glm::mix(drainage_.level[y * side_ + x], drainage_.level[cell], bed);
        surface_[y * side_ + x] = std::min(surface_[y * side_ + x], cut);
      }
    }
  }
}

void Rivers::light(float sun, float range, std::span<Vertex> grid) {
  const std::vector<float>& level = surface_;
  const float cell_size = 1 / static_cast<float>(side_ - 1);
  smooth_ = level;
  blur(smooth_, 12);
  const auto level_at = [&](int x, int y) {
    return level[std::clamp(y, 0, side_ - 1) * side_ + std::clamp(x, 0, side_ - 1)];
  };
  const float rise = std::tan(std::min(sun, 1.5f));
  parallel_for(grid.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (auto cell = static_cast<int>(begin); cell < static_cast<int>(end); ++cell) {
      const int x = cell % side_, y = cell / side_;
      // The sun stands toward -x and -z, two cells to one. The steepest land that way casts the shadow.
      float horizon = -1;
      for (int step = 1; step < side_ / 6; step += 1 + step / 5) {
        const float distance = std::sqrt(5.0f) * static_cast<float>(step) * cell_size;
        horizon = std::max(horizon, (level_at(x - 2 * step, y + step) - level[cell]) / distance);
      }
      Vertex& vertex = grid[cell];
      vertex.position.y = level[cell];
      vertex.normal = {(level_at(x - 1, y) - level_at(x + 1, y)) / (2 * cell_size), 1,
                       (level_at(x, y + 1) - level_at(x, y - 1)) / (2 * cell_size)};
      vertex.glow = {depth_at(cell) / range, glm::smoothstep(-0.12f, 0.12f, rise - horizon),
                     (level[cell] - smooth_[cell]) / (range * cell_size)};
    }
  });
}

void Rivers::paint_foam(std::int64_t tick, View& view) const {
  constexpr std::size_t kFlecks = 7000;
  constexpr float kFleckRadius = 0.00016f;
  constexpr std::int64_t kLife = 100;
  Layer& layer = view.add_layer({.shape = "line", .additive = true, .colour = glm::vec3(0.85f, 0.95f, 1)});
  layer.sprites.reserve(kFlecks);
  const float cell_size = 1 / static_cast<float>(side_ - 1);
  const auto afloat = [&](glm::vec2 at, float level) {
    return glm::vec3(at.x * cell_size - 0.5f, level + 0.001f, 0.5f - at.y * cell_size);
  };
  for (std::uint32_t fleck = 0; fleck < kFlecks && !wet_.empty(); ++fleck) {
    const std::int64_t clock = tick + Random(fleck).bits(0) % kLife;
    const Random random(0xf0a3, fleck, static_cast<std::uint32_t>(clock / kLife));
    const float lived = static_cast<float>(clock % kLife) / kLife;
    const float light = 16 * lived * lived * (1 - lived) * (1 - lived) * random.unit(4) * random.unit(5);
    if (fleck % 2 == 0) {
      // On a lake, a glint drifts with the wind.
      const int cell = static_cast<int>(random.bits(0) % heights_.size());
      if (depth_at(cell) < shallows_) continue;
      const glm::vec2 at = glm::vec2(drainage_.place(cell)) + glm::vec2(random.unit(1) + 1.5f * lived, random.unit(2));
      layer.sprites.emplace_back(Sprite{.position = afloat(at, surface_[cell]),
                                        .motion = {0.002f + 0.004f * random.unit(3), 0, 0},
                                        .radius = kFleckRadius,
                                        .alpha = 0.5f * light});
      continue;
    }
    // Pick two wet cells, and use the one with more flow.
    const auto flow_at = [&](int cell) { return drainage_.flow[cell]; };
    int cell = std::ranges::max(wet_[random.bits(0) % wet_.size()], wet_[random.bits(6) % wet_.size()], {}, flow_at);
    const float run = random.between(1, 0.025f, 0.045f) / cell_size;
    float travelled = lived * run;
    for (; travelled >= 1; travelled -= 1) cell = drainage_.below[cell];
    const int next = drainage_.below[cell];
    if (next == cell || depth_at(cell) > 0) continue;
    const float half_width = courses_[cell].half_width;
    const glm::vec2 aside = glm::vec2(random.between(2, -0.7f, 0.7f), random.between(3, -0.7f, 0.7f)) * half_width;
    const glm::vec3 from = afloat(courses_[cell].middle + aside, drainage_.level[cell]);
    const glm::vec3 to = afloat(courses_[next].middle + aside, drainage_.level[next]);
    layer.sprites.emplace_back(Sprite{.position = glm::mix(from, to, travelled),
                                      .motion = (to - from) * random.between(7, 0.7f, 1.8f),
                                      .radius = kFleckRadius,
                                      .alpha = 1.3f * light});
  }
}

}  // namespace whorl::surface
