#pragma once

#include <array>
#include <vector>

namespace whorl::bench {

/// The textbook solver, as Stam describes it in Real-Time Fluid Dynamics for Games (2003): velocities at the centres of
/// a unit box, Gauss–Seidel diffusion, semi-Lagrangian advection, and a projection before and after. Its loops run in
/// the order of memory and multiply by reciprocals, as a careful port's would.
class StamFluid {
 public:
  static constexpr int kSweeps = 20;

  /// Starts with a swirl.
  explicit StamFluid(int cells);
  void step(float viscosity, float seconds);
  [[nodiscard]] double kinetic_energy() const;

 private:
  using Field = std::vector<float>;
  static constexpr int kScalar = -1;

  template <typename Visit>
  void for_each_cell(const Visit& visit) const;
  /// The component along `axis` changes sign across its walls; all else is copied.
  void fill_border(Field& field, int axis) const;
  void relax(Field& field, int axis, const Field& source, float coupling, float diagonal) const;
  void advect(int axis, float seconds);
  void project();

  int cells_;
  std::array<int, 3> stride_;
  std::array<Field, 3> velocity_, old_;
};

}  // namespace whorl::bench
