#pragma once

#include <glm/vec3.hpp>

#include "flows/stream_function.h"

namespace whorl {

struct StirParams {
  float radius = 130;
  float strength = 1.5f;
  float seconds = 1.3f;
};

/// Adds the keys under `stir.`.
void declare_stir(ParamTable& table, StirParams& params);

/// The pushes that a drag leaves along its path. Each is the curl of a potential, so stirring adds no divergence.
class Stirring {
 public:
  /// Lets a tick pass.
  void fade(const StirParams& params, float unit);
  /// One pointer's path over one tick, in a world where a stage unit is `unit` long. Each pointer has its own pushes
  /// and its own limit on their speed, so it stirs as hard as it would alone.
  void drag(int pointer, glm::vec3 from, glm::vec3 to, const StirParams& params, float unit);

  [[nodiscard]] const Pushes& pushes() const { return pushes_; }

 private:
  Push& push_near(int pointer, glm::vec3 point, float radius);
  void limit(int pointer, float budget);

  Pushes pushes_;
};

}  // namespace whorl
