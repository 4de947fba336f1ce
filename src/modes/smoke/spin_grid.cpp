// Linear and angular velocity on a grid: carried, spread and damped, with no pressure solve.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "core/portable_math.h"
#include "modes/smoke/kernels.h"
#include "modes/smoke/turbulence.h"
#include "particles/arrays.h"

namespace whorl::smoke {
namespace {

/// The radius of the patch of spin that an emitter writes.
constexpr float kPatchRadius = 70;
/// A patch ω₀ (1 − r²/a²)² then turns at ω₀ at its centre.
constexpr float kReachSquared = kPatchRadius * kPatchRadius / 4;
constexpr std::int64_t kSpellTicks = 36;
constexpr int kMostColumns = 1024;
constexpr float kCoarseCell = 16;
constexpr int kMostSubsteps = 8;

class SpinGrid final : public Turbulence {
 public:
  using Turbulence::Turbulence;

  void retune() override {
    const glm::vec2 margin(kGridMargin * stage().y);
    const float spacing = std::max(stage().y / static_cast<float>(params().grid.resolution), stage().x / kMostColumns);
    if (spacing != shape_.spacing || spin_.empty()) {
      reshape({.points = glm::ivec2((stage() + 2.0f * margin) / spacing) + 2, .origin = -margin, .spacing = spacing});
    }
    find_flow();
  }

  void step(const Surroundings& around) override {
    const auto steps = static_cast<float>(substeps());
    const Propagation substep{.flow_x = &flow_x_[first_inner()],
                              .flow_y = &flow_y_[first_inner()],
                              .cells_per_flow = 1 / (shape_.spacing * steps),
                              .spread = params().grid.spread / steps,
                              .damping = portable::pow(params().grid.damping, 1 / steps),
                              .row = row(),
                              .count = inner_count()};
    for (Column<float>* field : {&u_, &v_, &spin_}) {
      for (int i = 0; i < substeps(); ++i) {
        propagate(substep, &(*field)[first_inner()], &scratch_[first_inner()]);
        field->swap(scratch_);
        rest_edges(*field);
      }
    }
    write_emitters(around);
    for (const Body& body : around.air.bodies) write_velocity(body, 0.5f);
    if (around.stir) write_velocity({around.stir->centre, around.stir->velocity, 2 * around.stir->radius}, 0.3f);
    find_flow();
  }

  void stir(const MoverBlock& movers) const override {
    BlockArray vx;
    BlockArray vy;
    sample_lattice(over(shape_, flow_x_), movers.position[0], movers.position[1], movers.count, vx.data());
    sample_lattice(over(shape_, flow_y_), movers.position[0], movers.position[1], movers.count, vy.data());
    take_up_flow(vx.data(), vy.data(), 1, params().hold, movers);
  }

  [[nodiscard]] Work work() const override {
    return {.lookups = static_cast<double>(puffs().count()), .cells = static_cast<double>(cells()) * substeps()};
  }

 private:
  static Lattice over(Lattice shape, const Column<float>& values) {
    shape.values = values.data();
    return shape;
  }
  [[nodiscard]] std::size_t row() const { return shape_.points.x; }
  [[nodiscard]] std::size_t cells() const { return row() * shape_.points.y; }
  /// The run of points that have a neighbour on every side, if rows are taken to wrap.
  [[nodiscard]] std::size_t first_inner() const { return row() + 1; }
  [[nodiscard]] std::size_t inner_count() const { return cells() - 2 * first_inner(); }
  [[nodiscard]] glm::vec2 place(std::size_t x, std::size_t y) const {
    return shape_.origin + glm::vec2(x, y) * shape_.spacing;
  }
  /// Fine cells need shorter steps to keep up with the flow.
  [[nodiscard]] int substeps() const {
    return std::min(static_cast<int>(std::ceil(kCoarseCell / shape_.spacing)), kMostSubsteps);
  }

  /// Keeps the flow that is there.
  void reshape(const Lattice& shape) {
    const Lattice old = std::exchange(shape_, shape);
    const std::size_t size = padded(cells()) + kMaxLanes;
    Column<float> x(size);
    Column<float> y(size);
    for (std::size_t i = 0; i < cells(); ++i) {
      x[i] = place(i % row(), i / row()).x;
      y[i] = place(i % row(), i / row()).y;
    }
    for (Column<float>* field : {&u_, &v_, &spin_}) {
      Column<float> resampled(size);
      if (!field->empty()) sample_lattice(over(old, *field), x.data(), y.data(), cells(), resampled.data());
      *field = std::move(resampled);
      rest_edges(*field);
    }
    for (Column<float>* column : {&flow_x_, &flow_y_, &scratch_}) column->assign(size, 0);
  }

  void rest_edges(Column<float>& field) const {
    std::fill_n(field.begin(), row(), 0.0f);
    std::fill(field.begin() + static_cast<std::ptrdiff_t>(cells() - row()), field.end(), 0.0f);
    for (std::size_t start = row(); start < cells(); start += row()) field[start - 1] = field[start] = 0;
  }

  /// Calls write(index, weight) for the inner points within a disc, with a weight that falls smoothly from 1 to 0.
  template <typename Write>
  void for_patch(glm::vec2 centre, float radius, const Write& write) const {
    const auto point_after = [&](glm::vec2 at) {
      return glm::uvec2(
          glm::clamp((at - shape_.origin) / shape_.spacing + 1.0f, glm::vec2(1), glm::vec2(shape_.points - 1)));
    };
    const glm::uvec2 first = point_after(centre - radius);
    const glm::uvec2 end = point_after(centre + radius);
    for (std::size_t y = first.y; y < end.y; ++y) {
      for (std::size_t x = first.x; x < end.x; ++x) {
        const glm::vec2 offset = (place(x, y) - centre) / radius;
        const float inside = std::max(1 - glm::dot(offset, offset), 0.0f);
        write(y * row() + x, inside * inside);
      }
    }
  }

  void write_velocity(const Body& disc, float share) {
    const glm::vec2 through_wind = glm::vec2(disc.velocity) - params().air.wind;
    for_patch(disc.centre, std::max(disc.radius, shape_.spacing), [&](std::size_t i, float weight) {
      u_[i] += (through_wind.x - u_[i]) * weight * share;
      v_[i] += (through_wind.y - v_[i]) * weight * share;
    });
  }

  /// Each blows its jet, and beside it, spell by spell, turns a patch one way and then the other.
  void write_emitters(const Surroundings& around) {
    const std::int64_t spell = (around.tick - (around.tick < 0 ? kSpellTicks - 1 : 0)) / kSpellTicks;
    std::uint32_t index = 0;
    for (const Nozzles::Nozzle& nozzle : around.nozzles.all()) {
      const Random random(seed(), index++, static_cast<std::uint32_t>(spell));
      const float side = spell % 2 == 0 ? 1 : -1;
      const glm::vec2 within = glm::vec2(nozzle.size) * (glm::vec2(random.unit(0), random.unit(1)) - 0.5f);
      const glm::vec2 heading(nozzle.heading);
      const glm::vec2 offset = heading * 1.5f + glm::vec2(-heading.y, heading.x) * (side * random.between(2, 0, 0.6f));
      const float spin = side * params().grid.speed * random.between(3, 0.6f, 1.4f) * 2 / kSpellTicks;
      write_velocity({nozzle.centre, nozzle.heading * nozzle.emitter.speed, kPatchRadius}, 0.3f);
      for_patch(glm::vec2(nozzle.centre) + within + offset * kPatchRadius, kPatchRadius,
                [&](std::size_t i, float weight) { spin_[i] = std::clamp(spin_[i] + spin * weight, -1.0f, 1.0f); });
    }
  }

  /// A cell's spin turns its neighbours about it, like a wheel. Summed over the neighbours, that is a curl.
  void find_flow() {
    const float lever = kReachSquared / (2 * shape_.spacing);
    const auto component = [&](Column<float>& flow, const Column<float>& own, std::size_t across, float arm,
                               float wind) {
      flow = own;
      float* inner = &flow[first_inner()];
      add_scaled(inner, arm, &spin_[first_inner() + across], inner_count(), inner);
      add_scaled(inner, -arm, &spin_[first_inner() - across], inner_count(), inner);
      rest_edges(flow);
      for (float& speed : flow) speed += wind;
    };
    component(flow_x_, u_, row(), lever, params().air.wind.x);
    component(flow_y_, v_, 1, -lever, params().air.wind.y);
  }

  Lattice shape_;
  /// Velocities are those through the wind; the flow is all that a puff feels.
  Column<float> u_, v_, spin_, flow_x_, flow_y_;
  Column<float> scratch_;
};

}  // namespace

std::unique_ptr<Turbulence> make_spin_grid(const Turbulence::Setup& setup) { return std::make_unique<SpinGrid>(setup); }

}  // namespace whorl::smoke
