#pragma once

#include <string>

#include "physics/problem/problem.hpp"
#include "physics/settings/tolerances.hpp"

// How far forces are from solving a problem. None of this needs the exact answer.
namespace sweeplab {

/// A positive number that turns w_i into a force: 1 / A_ii wherever that is positive.
inline double force_per_residual(const Problem& problem, int i) {
  const double inverse = problem.rows[i].inverse_diagonal;
  return std::isfinite(inverse) ? std::abs(inverse) : 1;
}

/// The largest |min(c, w)| over contact rows and |w| over equality rows. For a friction row, w is
/// limited in the same way by the distance from c to each edge of the cone.
double residual_norm(const Problem& problem);

/// The largest force that any row would need if it were alone.
double largest_need(const Problem& problem);
/// What the forces have to do: that need, or the sum of the net forces on the bodies. Forces that
/// only strain against each other add nothing to it.
double load_of(const Problem& problem);
/// The sum of the net forces that `c` would put on the bodies that can move.
double net_force(const Problem& problem, std::span<const double> c);

/// The largest need or the largest force at work, but at most a thousand times the load.
double force_scale(const Problem& problem);

/// As `residual_norm`, but with each w turned into a force, and as a share of `force_scale`.
double relative_residual(const Problem& problem);

/// The same in newtons.
inline double force_residual(const Problem& problem) {
  return relative_residual(problem) * force_scale(problem);
}

/// Whether the forces are an answer: converged, and not merely so large that nothing else shows.
bool is_certified(const Problem& problem, double tolerance = tolerances::converged);

/// `is_certified`, for one iterate after another. It first looks for a row that is plainly unmet,
/// starting with the one that it found last time, so an answer of no usually takes little work.
class ConvergenceTest {
 public:
  explicit ConvergenceTest(const Problem& problem) : need_(largest_need(problem)) {}
  bool is_passed_by(const Problem& problem);
  /// Of the forces that it was last shown.
  bool has_diverged() const { return beyond_reason(largest_force_); }

 private:
  double need_;
  double largest_force_ = 0;
  int suspect_ = 0;
};

/// The forces with the least relative residual so far, for a solver that does not always descend.
struct BestForces {
  explicit BestForces(const Problem& problem)
      : c(problem.c), residual(relative_residual(problem)) {}
  void keep(const Problem& problem, double its_residual) {
    c = problem.c;
    residual = its_residual;
  }
  void keep_if_better(const Problem& problem) {
    if (const double now = relative_residual(problem); now < residual) keep(problem, now);
  }
  bool converged() const { return residual <= tolerances::converged; }

  std::vector<double> c;
  double residual;
};

/// The forces moved to the nearest values within their limits.
std::vector<double> projected_forces(const Problem& problem);

/// Empty unless the forces leave a residual of over 0.1% of the load.
std::string convergence_warning(const Problem& problem);

}  // namespace sweeplab
