// Puffs carried by the 2D solver, with noise in place of the eddies that are too fine for it (after Kim, Thürey, James
// and Gross, "Wavelet turbulence for fluid simulation", 2008).
#include <algorithm>
#include <glm/geometric.hpp>

#include "fluid/fluid.h"
#include "modes/smoke/kernels.h"
#include "modes/smoke/turbulence.h"

namespace whorl::smoke {
namespace {

constexpr float kPerSecond = kTicksPerSecond;

class FluidFlow final : public Turbulence {
 public:
  using Turbulence::Turbulence;

  void retune() override {
    const FluidDomain wanted = domain();
    if (wanted != domain_ || params().fluid.resolution != resolution_) {
      const bool first = resolution_ == 0;
      domain_ = wanted;
      resolution_ = params().fluid.resolution;
      const float rows = static_cast<float>(resolution_) * (wanted.max.y - wanted.min.y) / stage().y;
      const float most =
          kMostCells2d * std::min(1.0f, 2 * (wanted.max.y - wanted.min.y) / (wanted.max.x - wanted.min.x));
      fluid_.shape(domain_, std::max(kFewestCells, static_cast<int>(std::min(rows, most))));
      if (first) fluid_.set_velocity(Zone::everywhere(), [&](glm::vec3 /*point*/) { return wind(); });
      fluid_.project();
    }
    make_detail();
  }

  void step(const Surroundings& around) override {
    clock_.advance(kDetail.evolve);
    make_detail();
    fluid_.step(params().fluid, kTickSeconds, [&] {
      blow_jets(around.nozzles);
      for (const Body& body : around.air.bodies) carry(body, 1);
      if (around.stir) carry(*around.stir, 0.4f);
    });
  }

  void stir(const MoverBlock& movers) const override {
    const auto [x, y, z] = movers.position;
    BlockArray vx{};
    BlockArray vy{};
    fluid_.sample(x, y, nullptr, movers.count, vx.data(), vy.data(), nullptr);
    if (params().fluid_detail > 0) {
      BlockArray slope_x;
      BlockArray slope_y;
      detail_.sample({x, y, z}, movers.count, {.gradient = {slope_x.data(), slope_y.data()}});
      add_detail(slope_x.data(), slope_y.data(), params().fluid_detail / detail_.rms_slope(), wind(), movers.count,
                 vx.data(), vy.data());
    }
    take_up_flow(vx.data(), vy.data(), kTickSeconds, params().hold, movers);
  }

  [[nodiscard]] Work work() const override {
    return {.lookups = static_cast<double>(puffs().count()) * (1 + (params().fluid_detail > 0 ? kDetail.octaves : 0)),
            .cells = static_cast<double>(fluid_.cells().x) * fluid_.cells().y};
  }

  void measure(Readouts& readouts) const override { fluid_.measure(readouts); }

 private:
  static constexpr NoiseParams kDetail{.type = NoiseType::kPerlin, .frequency = 1, .octaves = 2, .evolve = 0.8f};

  [[nodiscard]] glm::vec3 wind() const { return {params().air.wind * kPerSecond, 0}; }

  /// The wind blows in through the sides that face it, and the rest are open, but for the floor.
  [[nodiscard]] FluidDomain domain() const {
    const float margin = kGridMargin * stage().y;
    FluidDomain box{.min = {-margin, -margin, 0}, .max = {stage() + margin, 0}};
    for (int side = 0; side < 4; ++side) {
      const float inward = side % 2 == 0 ? wind()[side / 2] : -wind()[side / 2];
      box.sides[side] = {inward > 0 ? Side::Kind::kInflow : Side::Kind::kOpen, wind()};
    }
    if (const std::optional<float> floor = params().air.floor_y(stage())) {
      box.max.y = *floor;
      box.sides[3] = {};
    }
    return box;
  }

  void make_detail() { detail_ = Noise(kDetail, {.length = 4 * fluid_.cell_size()}, seed(), clock_); }

  /// A jet that never wavered would stay straight for a long way.
  void blow_jets(const Nozzles& nozzles) {
    for (const auto& [emitter, centre, size, heading, motion] : nozzles.all()) {
      const float waver = 0.3f * detail_.at(centre).value / detail_.rms_value();
      const glm::vec3 jet = (heading + glm::vec3(-heading.y, heading.x, 0) * waver) * (emitter.speed * kPerSecond);
      const glm::vec3 half(size.x / 2 + 1.5f * fluid_.cell_size(), size.y / 2 + 1.5f * fluid_.cell_size(), 1);
      fluid_.set_velocity(Zone::box(centre - half, centre + half), [&](glm::vec3 /*point*/) { return jet; });
    }
  }

  /// Bodies move every tick, so they are not cut into the grid: the fluid inside them is made to move with them.
  void carry(const Body& disc, float share) {
    fluid_.blend_velocity(
        Zone::ball(disc.centre, disc.radius), [&](glm::vec3 /*point*/) { return disc.velocity * kPerSecond; },
        [&](glm::vec3 /*point*/) { return share; });
  }

  Fluid fluid_;
  FluidDomain domain_;
  int resolution_ = 0;
  NoiseClock clock_;
  Noise detail_;
};

}  // namespace

std::unique_ptr<Turbulence> make_fluid_flow(const Turbulence::Setup& setup) {
  return std::make_unique<FluidFlow>(setup);
}

}  // namespace whorl::smoke
