#include "lab/homework/conjugate_gradients.hpp"

#include <numeric>

#include "base/cancel.hpp"

namespace sweeplab {
namespace {

// Conjugate gradients for A c = b, with r = −w:
//
//     c ← c + α p,    α = rᵀr / pᵀA p,        p ← r + β p,    β = rᵀr / (rᵀr before)
//
// Without β, each step just follows r, which is steepest descent.
Outcome descend_along_residuals(const Solve& solve, bool has_beta) {
  Problem& problem = solve.problem;
  const int n = problem.size();
  const int iterations = solve.settings[setting::sweeps];
  const std::vector<SparseRow> a = problem.matrix();
  std::vector<double> p(n);
  std::vector<double> r(n);
  double last_norm = infinity;
  for (int k = 0; k < iterations; ++k) {
    throw_if_cancelled(n);
    for (int i = 0; i < n; ++i) r[i] = -problem.residual(i);
    const double norm = std::inner_product(r.begin(), r.end(), r.begin(), 0.0);
    if (norm < 1e-20) return {k, true};
    for (int i = 0; i < n; ++i) p[i] = r[i] + (has_beta ? norm / last_norm * p[i] : 0);
    double curvature = 0;
    for (int i = 0; i < n; ++i)
      for (const auto& [j, entry] : a[i]) curvature += p[i] * entry * p[j];
    for (int i = 0; i < n; ++i) problem.set_force(i, problem.c[i] + norm / curvature * p[i]);
    last_norm = norm;
    if (solve.recorder != nullptr) solve.recorder->iteration_done(problem, {});
  }
  return {iterations, false};
}

}  // namespace

const RowSolver conjugate_gradients{
    .name = "conjugate gradients",
    .title = "Conjugate gradients",
    .summary = "Each direction is conjugate to all the earlier ones.",
    .style = SolveStyle::iterating,
    .solve = [](const Solve& solve) { return descend_along_residuals(solve, true); }};

const RowSolver steepest_descent{
    .name = "steepest descent",
    .title = "Steepest descent",
    .summary = "Each step follows the residual.",
    .style = SolveStyle::iterating,
    .solve = [](const Solve& solve) { return descend_along_residuals(solve, false); }};

}  // namespace sweeplab
