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

double net_force(const Problem& problem, std::span<const double> c) {
  const auto* bodies = problem.operators_as<BodyOperators>();
  if (bodies == nullptr) return 0;
  std::vector<double> forces(bodies->freedoms());
  bodies->add_all_j_transposed(c, forces);
  std::vector<double> accelerations = forces;
  bodies->apply_inverse_mass(accelerations);
  double sum = 0;
  for (int k = 0; k < count(forces); ++k) sum += accelerations[k] != 0 ? std::abs(forces[k]) : 0;
  return sum;
}

double load_of(const Problem& problem) {
  return std::max(largest_need(problem), net_force(problem, problem.c));
}

double force_scale(const Problem& problem) {
  const double needed = largest_need(problem);
  const double largest = max_abs(problem.c);
  // Without the cap, forces that run away along a null direction would excuse any residual.
  const bool needs_cap = needed > 0 && largest > tolerances::leverage * needed;
  return std::max(
      {1e-30, needed,
       needs_cap ? std::min(largest, tolerances::leverage * load_of(problem)) : largest});
}

double relative_residual(const Problem& problem) {
  const std::vector<double> w = problem.residuals();
  double largest = 0;
  for (int i = 0; i < problem.size(); ++i)
    largest = worst(largest, violation(problem, i, w[i] * force_per_residual(problem, i)));
  return largest / force_scale(problem);
}

bool is_certified(const Problem& problem, double tolerance) {
  const double residual = relative_residual(problem);
  const double need = largest_need(problem);
  return residual <= tolerance &&
         (need == 0 || residual * force_scale(problem) <= tolerances::leverage * tolerance * need);
}

bool ConvergenceTest::is_passed_by(const Problem& problem) {
  largest_force_ = max_abs(problem.c);
  const double plainly_unmet = tolerances::converged * std::max(need_, largest_force_);
  for (int looked = 0; looked < problem.size();
       ++looked, suspect_ = (suspect_ + 1) % problem.size())
    if (const double y = problem.residual(suspect_) * force_per_residual(problem, suspect_);
        violation(problem, suspect_, y) > plainly_unmet)
      return false;
  return is_certified(problem);
}

std::vector<double> projected_forces(const Problem& problem) {
  std::vector<double> forces = problem.c;
  for (const Block& block : problem.blocks) problem.project(block, forces);
  return forces;
}

std::string convergence_warning(const Problem& problem) {
  const double need = largest_need(problem);
  const double largest = max_abs(problem.c);
  const double load =
      std::max({1e-30, need, need > 0 ? std::min(largest, load_of(problem)) : largest});
  const double residual = force_residual(problem) / load;
  if (residual <= tolerances::far_from_converged) return {};
  if (largest > tolerances::runaway * load) return "far from converged: the forces ran away";
  return fmt::format("far from converged: residual {}% of the load", rounded(100 * residual, 2));
}

}  // namespace sweeplab
