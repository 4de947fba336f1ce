#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>

#include "modes/silk/batch.h"
#include "particles/measures.h"

// Edges, obstacles and stirring, each as a change to the stream function ψ. Whatever is done to ψ, its curl stays free
// of divergence (Bridson, Hourihan and Nordenstam 2007).
namespace whorl::silk {

/// A batch of ψ and of its curl, (∂ψ/∂y, −∂ψ/∂x).
struct Stream {
  float* psi = nullptr;
  Outputs velocity{};
};

/// A jet through `centre` that returns round its sides, and ends at `radius`.
struct Push {
  glm::vec3 centre{0};
  glm::vec3 velocity{0};
  float radius = 1;
};

/// A disc whose rim becomes the streamline ψ = `level`. The flow is as it was beyond `band` from the rim.
struct Island {
  glm::vec2 centre{0};
  float radius = 0, band = 1, level = 0;
};

/// Makes the flat stream gain · noise, ramped to zero over `margin` inside the edges of `reach`, unless the margin is
/// 0. On entry `stream` holds the noise's value and its gradient.
void curl_within(const Inputs& points, std::size_t count, float gain, const Box& reach, float margin,
                 const Stream& stream);

/// Adds the pushes' velocity times `gain`, and in 2D their ψ if it is not null. Unless `tile` is zero they repeat.
void add_pushes(const Inputs& points, std::size_t count, int dimensions, std::span<const Push> pushes, float gain,
                glm::vec3 tile, const Stream& stream);

/// Leads the flow around an island. With a null ψ it can only cancel the velocity towards the rim, which is not free of
/// divergence.
void flow_around(const Inputs& points, std::size_t count, const Island& island, const Stream& stream);

}  // namespace whorl::silk
