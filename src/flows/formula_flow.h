#pragma once

#include <memory>

#include "flows/flow.h"
#include "flows/formula_params.h"
#include "flows/stream_function.h"
#include "formula/program.h"

namespace whorl {

/// A typed field, as it is or without its divergence.
class FormulaFlow final : public Flow {
 public:
  /// Reads the formulas again if they have changed. `seconds` is t. A repair is solved again whenever the field has
  /// changed.
  void update(const FormulaParams& params, const World& world, double seconds, const Pushes& pushes, bool repaired);

  void velocity(ConstVectors points, std::size_t count, Vectors velocities) const override;
  void exact_velocity(ConstVectors points, std::size_t count, Vectors velocities) const override;
  void stream_function(ConstVectors points, std::size_t count, float* psi) const override;
  void measure(Readouts& readouts, int view) const override;

 private:
  /// The divergent part, which is taken away:  spreading · (x − middle) + rest(x)
  struct Divergent {
    double spreading = 0;
    glm::ivec3 size{0};
    glm::vec3 corner{0}, per_unit{0};
    Column<glm::vec3> rest;

    [[nodiscard]] glm::vec3 rest_at(glm::vec3 point) const;
  };

  void typed_velocity(ConstVectors points, std::size_t count, Vectors velocities) const;
  void find_psi(ConstVectors points, std::size_t count, float* psi) const;
  void find_divergent_part();
  void update_statistics();

  FormulaParams params_;
  std::shared_ptr<const formula::Program> program_;
  formula::Uniforms uniforms_{};
  Graph graph_;
  Pushes pushes_;
  Divergent divergent_;
  /// In the world's units a second.
  float fastest_ = 0;
  /// The spread of find_psi. It is 0 for a field that runs along the rays from the middle.
  float psi_spread_ = 0;
};

}  // namespace whorl
