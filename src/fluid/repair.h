#pragma once

#include <optional>

#include "core/vector_field.h"

namespace whorl {

/// A field that scores under this is as good as free of divergence.
inline constexpr double kSoundDivergence = 0.02;

/// The RMS divergence over the RMS Frobenius norm of the gradient, by central differences over the inner samples. An
/// axis with one sample is left out. Nothing if there are no inner samples, or the field is the same at all of them.
std::optional<double> relative_divergence(const VectorField& field);

/// Subtracts the gradient of a pressure that is zero on the field's box, so what flows through the box still does. A
/// field that is sound already changes by under 2% of its RMS speed.
void remove_divergence(VectorField& field);

}  // namespace whorl
