#pragma once

#include <glm/vec3.hpp>

#include "core/params.h"
#include "core/vectors.h"
#include "flows/measures.h"
#include "shapes/shape.h"

// Edges, obstacles and stirring, each as a change to the stream function ψ. Whatever is done to ψ, its curl stays free
// of divergence (Bridson, Hourihan and Nordenstam 2007).
namespace whorl {

/// A batch of ψ and of its curl, (∂ψ/∂y, −∂ψ/∂x).
struct Stream {
  float* psi = nullptr;
  Vectors velocity;
};

/// A jet through `centre` that returns round its sides, and ends at `radius`.
struct Push {
  glm::vec3 centre{0};
  glm::vec3 velocity{0};
  float radius = 1;
  /// The pointer that left it.
  int pointer = 0;
};
using Pushes = Records<Push, 96>;

/// An obstacle whose rim becomes the streamline ψ = `level`. The flow is as it was beyond `band` from the rim.
struct Island {
  Shape shape;
  float band = 1, level = 0;
};

/// The 2D curl of gain · noise, ramped to zero over `margin` inside the edges of `reach`, unless the margin is 0. The
/// stream may share its arrays with the noise's value and gradient.
void curl_2d(ConstVectors points, std::size_t count, const float* noise, ConstVectors gradient, float gain,
             const Box& reach, float margin, const Stream& stream);

/// Adds the pushes' velocity times `gain`, and in 2D their ψ if it is not null. Unless `tile` is zero they repeat.
void add_pushes(ConstVectors points, std::size_t count, int dimensions, const Pushes& pushes, float gain,
                glm::vec3 tile, const Stream& stream);

/// Leads the flow around an island. With a null ψ it can only cancel the velocity towards the rim, which is not free of
/// divergence.
void flow_around(ConstVectors points, std::size_t count, const Island& island, const Stream& stream);

}  // namespace whorl
