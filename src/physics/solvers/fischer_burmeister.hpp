#pragma once

#include "physics/solvers/linearised.hpp"

namespace sweeplab {

/// All the rows' conditions as one system F(c) = 0. With y = w / A_ii, and
///
///     φ(a, b) = a + b − √(a² + b² + 2 σ²),    which vanishes when a, b ≥ 0 and a b = σ²,
///
///     link: y        contact: φ(c, y)        otherwise: φ(c − lower, −φ(upper − c, −y))
///
/// Redundant rows and friction give ½‖F‖² kinks that trap a plain Newton method, so there are two
/// safeguards, which must fade to nothing as it converges: σ rounds off the corners of φ, and δ
/// adds δ (c − centre) to y, which ties the forces to a recent iterate (the proximal point method).
class FischerBurmeister {
 public:
  explicit FischerBurmeister(const Problem& problem)
      : equations(problem.size()), centre(problem.c), problem_(problem) {}

  /// Linearises F at the problem's forces, allowing for a change of σ² to come. Returns the merit
  /// ½‖F‖².
  double linearise(double change_of_sigma_squared = 0);
  /// The two arguments of the row's outermost φ, if it has one.
  std::optional<Vec2> arguments(int i) const;
  /// The root mean square of F_i, which like σ is a force.
  double typical_error(double merit) const { return std::sqrt(2 * merit / problem_.size()); }

  std::vector<RowEquation> equations;
  double sigma = 0;
  double delta = 0;
  std::vector<double> centre;

 private:
  double y_of(int i, double w) const;

  const Problem& problem_;
};

}  // namespace sweeplab
