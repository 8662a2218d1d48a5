#pragma once

#include <span>
#include <vector>

#include "physics/problem/problem.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab {

/// All the rows' conditions as one system F(c) = c − P(y) = 0, for problems with cones. y is where
/// a sweep would first put each force, and P is the sweep's projection. With Δ for the numbers that
/// a sweep divides by, A_ii or Λ,
///
///     y = c − (Δ⁻¹ w + ε (c − centre)) / (1 + ε)
///
/// Redundant contacts make F′ singular, and P has kinks. So there are two safeguards, which must
/// fade to nothing: σ rounds off the kinks, and ε ties the forces to a recent iterate. With
/// smax(p, q) = ½ (p + q + √((p − q)² + 4 σ²)) and ℓ = μ P_n,
///
///     P_n = smax(y_n, 0),    P_t = y_t ℓ / smax(ℓ, √(|y_t|² + σ²))
class AlartCurnier {
 public:
  explicit AlartCurnier(const Problem& problem)
      : equations(problem.size()),
        values(problem.size()),
        trial(problem.size()),
        centre(problem.c),
        problem_(problem) {}

  /// Linearises F at the problem's forces, and returns the merit ½‖F‖².
  double linearise();

  std::vector<RowEquation> equations;
  std::vector<double> values;  ///< F
  std::vector<double> trial;   ///< y
  double sigma = 0;
  double epsilon = 0;
  std::vector<double> centre;

 private:
  void linearise_friction(const Block& block);

  const Problem& problem_;
};

/// Changes c and b by as little as its residual, so that an approximate answer becomes an exact
/// one.
void make_answer_exact(Problem& problem);

}  // namespace sweeplab
