#pragma once

namespace whorl {

struct SolveReport {
  int iterations = 0;
  /// The divergence that is left, as a share of what there was, or of the least that floats can resolve if that is
  /// more.
  double residual = 0;
  bool converged = true;
};

}  // namespace whorl
