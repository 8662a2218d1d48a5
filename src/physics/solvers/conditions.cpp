#include "physics/solvers/conditions.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

double violation(const Problem& problem, int i, double w) {
  const Limits limits = problem.limits(i);
  return std::isnan(w) ? w
                       : std::abs(std::max(problem.c[i] - limits.upper,
                                           std::min(problem.c[i] - limits.lower, w)));
}

}  // namespace

double residual_norm(const Problem& problem) {
  double largest = 0;
  for (int i = 0; i < problem.size(); ++i)
    largest = worst(largest, violation(problem, i, problem.residual(i)));
  return largest;
}

double largest_need(const Problem& problem) {
  double needed = 0;
  for (int i = 0; i < problem.size(); ++i) {
    const RowCondition& row = problem.rows[i];
    const double alone = row.kind == RowKind::friction ? 0
                         : row.kind == RowKind::normal ? row.b
                                                       : std::abs(row.b);
    needed = std::max(needed, std::min(alone * force_per_residual(problem, i),
                                       std::max(-row.bounds.lower, row.bounds.upper)));
  }
  return needed;
}

double force_scale(const Problem& problem) {
  const double needed = largest_need(problem);
  // Without the cap, forces that run away along a null direction would excuse any residual.
  return std::max(
      {1e-30, needed,
       std::min(max_abs(problem.c), needed > 0 ? tolerances::runaway * needed : infinity)});
}

double relative_residual(const Problem& problem) {
  const std::vector<double> w = problem.residuals();
  double largest = 0;
  for (int i = 0; i < problem.size(); ++i)
    largest = worst(largest, violation(problem, i, w[i] * force_per_residual(problem, i)));
  return largest / force_scale(problem);
}

bool is_certified(const Problem& problem, double tolerance) {
  constexpr double heaviest_load = 1e3;  // That may excuse a residual, over what a row needs alone.
  const double residual = relative_residual(problem);
  const double need = largest_need(problem);
  return residual <= tolerance &&
         (need == 0 || residual * force_scale(problem) <= heaviest_load * tolerance * need);
}

std::vector<double> projected_forces(const Problem& problem) {
  std::vector<double> forces = problem.c;
  for (const Block& block : problem.blocks)
    block.projection(std::span(problem.rows).subspan(block.first, block.size),
                     std::span(forces).subspan(block.first, block.size));
  return forces;
}

std::string convergence_warning(const Problem& problem) {
  const double residual = relative_residual(problem);
  // Where there is no answer, forces grow without bound, and make any residual look small.
  const double need = largest_need(problem);
  if (need > 0 && max_abs(problem.c) > tolerances::runaway * need &&
      residual > tolerances::same_answer)
    return "far from converged: the forces ran away";
  return residual <= tolerances::far_from_converged
             ? ""
             : fmt::format("far from converged: residual {}% of the load",
                           rounded(100 * residual, 2));
}

}  // namespace sweeplab
