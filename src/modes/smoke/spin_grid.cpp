// Linear and angular velocity on a grid: carried, spread and damped, with no pressure solve.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "modes/smoke/kernels.h"
#include "modes/smoke/turbulence.h"

namespace whorl::smoke {
namespace {

/// The radius of the patch of spin that an emitter writes.
constexpr float kPatchRadius = 70;
/// A patch ω₀ (1 − r²/a²)² then turns at ω₀ at its centre.
constexpr float kReachSquared = kPatchRadius * kPatchRadius / 4;
constexpr std::int64_t kSpellTicks = 36;
constexpr int kMostColumns = 1024;

class SpinGrid final : public Turbulence {
 public:
  using Turbulence::Turbulence;

  void retune() override {
    const glm::vec2 margin(kGridMargin * stage().y);
    const float spacing = std::max(stage().y / static_cast<float>(params().grid.resolution), stage().x / kMostColumns);
    if (spacing == shape_.spacing && !spin_.empty()) return;
    const Lattice old = shape_;
    shape_ = {.points = glm::ivec2((stage() + 2.0f * margin) / spacing) + 2, .origin = -margin, .spacing = spacing};
    for (Column<float>* column : {&flow_x_, &flow_y_}) column->assign(padded(cells()), 0);
    // Points of the edge always trace back to the first corner, which is at rest.
    for (Column<float>* column : {&from_x_, &from_y_}) column->assign(padded(cells()), -margin.x);
    trace_back();
    for (Column<float>* field : {&u_, &v_, &spin_}) {
      scratch_.assign(padded(cells()), 0);
      if (!field->empty()) sample_lattice(over(old, *field), from_x_.data(), from_y_.data(), cells(), scratch_.data());
      *field = scratch_;
    }
    find_flow();
  }

  void step(const Surroundings& around) override {
    trace_back();
    for (Column<float>* field : {&u_, &v_, &spin_}) {
      sample_lattice(over(shape_, *field), from_x_.data(), from_y_.data(), cells(), scratch_.data());
      spread_and_damp(*field);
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
    return {.lookups = static_cast<double>(puffs().count()), .cells = static_cast<double>(cells())};
  }

 private:
  static Lattice over(Lattice shape, const Column<float>& values) {
    shape.values = values.data();
    return shape;
  }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(shape_.points.x) * shape_.points.y; }
  [[nodiscard]] glm::vec2 place(int x, int y) const { return shape_.origin + glm::vec2(x, y) * shape_.spacing; }

  /// Calls visit(index, place) for the points from `low` to `high`, but for those on the edge, which stay at rest.
  template <typename Visit>
  void for_inner(glm::vec2 low, glm::vec2 high, const Visit& visit) const {
    const auto point = [&](glm::vec2 at) {
      return glm::ivec2(
          glm::clamp((at - shape_.origin) / shape_.spacing + 1.0f, glm::vec2(1), glm::vec2(shape_.points - 1)));
    };
    const glm::ivec2 first = point(low);
    const glm::ivec2 end = point(high);
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) visit(y * shape_.points.x + x, place(x, y));
    }
  }
  template <typename Visit>
  void for_inner(const Visit& visit) const {
    for_inner(shape_.origin, place(shape_.points.x, shape_.points.y), visit);
  }

  /// Calls write(index, weight) within a disc, with a weight that falls smoothly from 1 to 0.
  template <typename Write>
  void for_patch(glm::vec2 centre, float radius, const Write& write) const {
    for_inner(centre - radius, centre + radius, [&](int i, glm::vec2 at) {
      const float inside = std::max(1 - glm::dot(at - centre, at - centre) / (radius * radius), 0.0f);
      write(i, inside * inside);
    });
  }

  void trace_back() {
    for_inner([&](int i, glm::vec2 at) {
      from_x_[i] = at.x - flow_x_[i];
      from_y_[i] = at.y - flow_y_[i];
    });
  }

  /// From `scratch_` into the field.
  void spread_and_damp(Column<float>& field) {
    const int row = shape_.points.x;
    const GridParams grid = params().grid;
    const float* from = scratch_.data();
    for_inner([&](int i, glm::vec2 /*at*/) {
      const float around = (from[i - 1] + from[i + 1] + from[i - row] + from[i + row]) / 4;
      const float value = (from[i] + (around - from[i]) * grid.spread) * grid.damping;
      field[i] = std::abs(value) < 1e-12f ? 0 : value;
    });
  }

  void write_velocity(const Body& disc, float share) {
    const glm::vec2 through_wind = glm::vec2(disc.velocity) - params().air.wind;
    for_patch(disc.centre, std::max(disc.radius, shape_.spacing), [&](int i, float weight) {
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
                [&](int i, float weight) { spin_[i] = std::clamp(spin_[i] + spin * weight, -1.0f, 1.0f); });
    }
  }

  /// A cell's spin turns its neighbours about it, like a wheel. Summed over the neighbours, that is a curl.
  void find_flow() {
    const glm::vec2 wind = params().air.wind;
    std::ranges::fill(flow_x_, wind.x);
    std::ranges::fill(flow_y_, wind.y);
    const int row = shape_.points.x;
    const float lever = kReachSquared / (2 * shape_.spacing);
    for_inner([&](int i, glm::vec2 /*at*/) {
      flow_x_[i] += u_[i] + (spin_[i + row] - spin_[i - row]) * lever;
      flow_y_[i] += v_[i] - (spin_[i + 1] - spin_[i - 1]) * lever;
    });
  }

  Lattice shape_;
  /// Velocities are those through the wind; the flow is all that a puff feels.
  Column<float> u_, v_, spin_, flow_x_, flow_y_;
  Column<float> from_x_, from_y_, scratch_;
};

}  // namespace

std::unique_ptr<Turbulence> make_spin_grid(const Turbulence::Setup& setup) { return std::make_unique<SpinGrid>(setup); }

}  // namespace whorl::smoke
