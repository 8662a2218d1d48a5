#include "physics/solvers/convex_model.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

// Nonlinear conjugate gradients on the convex cost, preconditioned with M⁻¹:
//
//     z = M⁻¹ gradient,    δ ← −z + max(0, z·(gradient − old gradient) / old z·old gradient) δ
//
// This is Polak and Ribière's rule, which restarts by itself when the set of pushing edges changes.
// An iteration costs little more than a sweep, and a column of N boxes takes about N of them.
Outcome solve_convex_cg(const Solve& solve) {
  ConvexModel model(solve);
  std::vector<double> direction(model.gradient().size());
  std::vector<double> old_gradient = direction;
  double old_size = infinity;
  int k = 0;
  for (bool descending = true;
       descending && k < solve.settings[setting::sweeps] && !model.converged(); ++k) {
    const std::vector<double>& gradient = model.gradient();
    const std::vector<double>& z = model.scaled_gradient();
    const double size = model.operators().inner_product(z, gradient);
    const double gamma =
        std::max(0.0, (size - model.operators().inner_product(z, old_gradient)) / old_size);
    for (int i = 0; i < count(z); ++i) direction[i] = gamma * direction[i] - z[i];
    old_gradient = gradient;
    old_size = size;
    descending = model.descend(direction, {.work = 0}) > 0 || gamma > 0;
  }
  if (solve.settings[setting::sweeps] > 0) model.finish();
  return {k, model.converged()};
}

}  // namespace

const RowSolver solvers::convex_cg{
    .name = "convex-cg",
    .title = "Convex, conjugate gradients",
    .summary = "Minimises a slightly soft convex cost by conjugate gradients, with no matrix.",
    .family = &family::descent,
    .style = SolveStyle::iterating,
    .default_sweeps = 5000,
    .needs_bodies = true,
    .across_gap = AcrossGap::brakes,
    .settings = {&setting::softness},
    .wording = convex_wording(R"(δ ← −M⁻¹ ∇\text{cost} + γ δ)"),
    .solve = solve_convex_cg};

}  // namespace sweeplab
