#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/draw_list.h"
#include "core/params.h"
#include "core/readouts.h"
#include "core/staging.h"
#include "core/tick.h"
#include "flows/formula_params.h"
#include "flows/measures.h"

namespace whorl {

/// The "How it works" card. It is built from the parameters alone, and holds their present values.
struct Explanation {
  std::string idea;
  /// A line each, in plain Unicode that the Inter font has.
  std::vector<std::string> formulas;
  std::string to_try;
  std::string source;
};

/// A change of settings that a mode offers at one click or key, beside its hint.
struct Action {
  /// The words on its button. Empty for an action that has only its key just now.
  std::string_view label;
  std::string_view help;
  /// A lower-case letter, or 0 for none, and what the list of keys calls it.
  char key = 0;
  std::string_view key_help;
  /// Its button is lit, as for a switch that is on.
  bool active = false;
  /// Applied in order.
  std::vector<Setting> settings;
};

/// A simulation that can be shown and measured. The constructor only sets defaults, and is cheap: the window keeps an
/// instance that is never reset, for its parameters, traits(), hint() and explain().
class Mode {
 public:
  Mode() = default;
  Mode(const Mode&) = delete;
  Mode& operator=(const Mode&) = delete;
  virtual ~Mode() = default;

  /// Adds the mode's own parameters. Those of `staging` follow them.
  virtual void declare(ParamTable& table) = 0;
  [[nodiscard]] virtual Traits traits() const = 0;
  /// One line on what the pointer does here.
  [[nodiscard]] virtual std::string_view hint() const = 0;
  [[nodiscard]] virtual Explanation explain() const = 0;
  [[nodiscard]] virtual std::vector<Action> actions() const { return {}; }
  /// While a formula is shown, where its coordinates lie.
  [[nodiscard]] virtual std::optional<Graph> graph() const { return std::nullopt; }

  /// Builds tick 0 from the parameters. It is called once, and may throw InputError, for a missing file say.
  virtual void reset(const Start& start) = 0;
  /// Takes up a changed parameter, keeping the particles. It is called after each change, so it does only the work that
  /// the change needs. If it throws InputError, the old value is put back and it is called again.
  virtual void retune() = 0;
  /// One tick. It may change parameters within their ranges, as when the pointer drags an obstacle.
  virtual void step(const Tick& tick) = 0;

  /// A copy of the parameters and the state. Restoring it goes back to that moment, to the bit.
  [[nodiscard]] virtual std::any save() const = 0;
  virtual void restore(const std::any& saved) = 0;
  /// Of such a copy, without the arrays that it owns.
  [[nodiscard]] virtual std::size_t saved_size() const = 0;

  // What follows may use scratch memory, but never changes what later steps do.

  /// Adds traits().views views to an emptied list whose look is set. The overlays are added afterwards.
  virtual void describe(DrawList& list) = 0;
  virtual void measure(Readouts& readouts) = 0;
  /// The box that holds the flow: the stage, with no depth, for a flat mode.
  [[nodiscard]] virtual Box bounds() const { return {{0, 0, 0}, {staging.stage, 0}}; }
  /// False where there is no flow to show, as outside the globe or inside an obstacle.
  [[nodiscard]] virtual bool in_flow(glm::vec3 /*point*/) const { return true; }
  /// The very velocity that moves the particles of a view, per second, at any finite points.
  virtual void sample_velocity(int view, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) = 0;
  /// The seconds of that velocity that pass in one second.
  [[nodiscard]] virtual float pace(int /*view*/) const { return 1; }
  /// For a mode that does not see its world through the staging's own orbit.
  [[nodiscard]] virtual Camera camera(std::int64_t tick) const {
    return traits().is_3d ? staging.orbit_camera(tick) : staging.flat_camera();
  }
  [[nodiscard]] virtual std::size_t particle_count() const = 0;
  /// The first view's particles, from slot `first` on. The state hash is taken over these.
  virtual void read_particles(std::size_t first, std::span<ParticleRecord> records) = 0;
  /// Appends every vortex, in the order of their ids.
  virtual void read_vortices(std::vector<VortexRecord>& /*records*/) const {}
  /// Passes on, a run at a time, any other numbers that the state hash should cover, such as dye.
  virtual void read_fields(FunctionRef<void(std::span<const float>)> /*use*/) const {}

  /// If, with no input, these parameters honour Start::loop_ticks: the ticks after which the state repeats.
  [[nodiscard]] virtual std::optional<std::int64_t> loop_warm_up(std::int64_t /*loop_ticks*/) const { return {}; }

  Staging staging;
};

/// Joins the three parts that every mode has. `Params` is what the user sets. `State` is a plain value: all that a tick
/// reads and writes. The `Painter` reads both and fills the draw list, and can change neither.
template <typename Params, typename State, typename Painter>
class ModeOf : public Mode {
 public:
  void declare(ParamTable& table) final { params_.declare(table); }
  void reset(const Start& start) final {
    load_files();
    state_.reset(params_, staging, start);
  }
  void retune() final {
    load_files();
    state_.retune(params_, staging);
  }
  void step(const Tick& tick) final { state_.step(params_, staging, tick); }
  void describe(DrawList& list) final {
    if constexpr (requires { params_.sprite; }) list.look.own_material = params_.sprite.shown();
    painter_.paint(list);
  }

  [[nodiscard]] std::any save() const final {
    std::any saved(std::in_place_type<Saved>, params_, staging, state_);
    if constexpr (kPacks) std::get<State>(std::any_cast<Saved&>(saved)).pack();
    return saved;
  }
  void restore(const std::any& saved) final {
    std::tie(params_, staging, state_) = std::any_cast<const Saved&>(saved);
    if constexpr (kPacks) state_.unpack();
  }
  [[nodiscard]] std::size_t saved_size() const final { return sizeof(Saved); }

 protected:
  Params params_;
  State state_;
  Painter painter_{params_, state_, staging};

 private:
  using Saved = std::tuple<Params, Staging, State>;
  /// A large state makes a saved copy of itself smaller.
  static constexpr bool kPacks = requires(State state) { state.pack(); };

  void load_files() {
    if constexpr (requires { params_.shapes; }) {
      if (!traits().is_3d) params_.shapes.load();
    }
    if constexpr (requires { params_.sprite; }) params_.sprite.load();
  }
};

}  // namespace whorl
