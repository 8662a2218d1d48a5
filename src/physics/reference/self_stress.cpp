#include "physics/reference/self_stress.hpp"

#include <Eigen/LU>

#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

/// A force that is free to change, and what changes with it.
struct Freedom {
  int row = 0;
  double on_friction = 0;  // ±μ, if the next row slides.
};

std::vector<Freedom> list_freedoms(const Problem& solved) {
  const double scale = force_scale(solved);
  std::vector<Freedom> freedoms;
  for (int i = 0; i < solved.size(); ++i) {
    const Row& row = solved.rows[i];
    if (row.compliance > 0 || !row_holds(solved, row.normal, scale)) continue;
    if (row_holds(solved, i, scale))
      freedoms.push_back({i});
    else if (!freedoms.empty() && freedoms.back().row == row.normal)
      freedoms.back().on_friction = -std::copysign(row.mu, solved.residual(i));
  }
  return freedoms;
}

/// What a unit of force on row i does. With bodies that is M^(−1/2) Jᵀ, which has the null space of
/// A and only the square root of its condition number.
Eigen::VectorXd effect_of(const Problem& problem, int i) {
  const bool bodies = problem.has_bodies();
  Eigen::VectorXd effect =
      Eigen::VectorXd::Zero(bodies ? 3 * count(problem.inverse_masses) : problem.size());
  for (int j = 0; j < problem.size() && !bodies; ++j)
    effect[j] = problem.entry(j, i) * force_per_residual(problem, j);
  if (!bodies) return effect;
  const auto push = [&](int body, const Twist& twist) {
    const double linear = std::sqrt(problem.inverse_masses[body].linear);
    effect.segment<3>(3 * body) << linear * twist.linear.x, linear * twist.linear.y,
        std::sqrt(problem.inverse_masses[body].angular) * twist.angular;
  };
  push(problem.rows[i].first, problem.rows[i].at_first());
  push(problem.rows[i].second, problem.rows[i].at_second());
  return effect;
}

}  // namespace

bool row_holds(const Problem& solved, int i, double scale) {
  return std::abs(solved.residual(i)) * force_per_residual(solved, i) <= 1e-8 * scale;
}

std::vector<SelfStress> self_stresses(const Problem& solved) {
  const std::vector<Freedom> freedoms = list_freedoms(solved);
  if (freedoms.empty()) return {};
  Eigen::MatrixXd effects(effect_of(solved, 0).size(), count(freedoms));
  for (int k = 0; k < count(freedoms); ++k) {
    const auto [row, on_friction] = freedoms[k];
    effects.col(k) = effect_of(solved, row);
    if (on_friction != 0) effects.col(k) += on_friction * effect_of(solved, row + 1);
  }
  Eigen::FullPivLU<Eigen::MatrixXd> lu;
  lu.setThreshold(1e-9).compute(effects);

  const Eigen::MatrixXd kernel = lu.kernel();
  std::vector<SelfStress> stresses;
  for (int s = 0; s < lu.dimensionOfKernel(); ++s) {
    std::vector<double> forces(solved.size());
    for (int k = 0; k < count(freedoms); ++k) {
      const auto [row, on_friction] = freedoms[k];
      forces[row] = kernel(k, s);
      if (on_friction != 0) forces[row + 1] = on_friction * kernel(k, s);
    }
    stresses.push_back(
        {freedoms[lu.permutationQ().indices()[lu.rank() + s]].row, std::move(forces)});
  }
  return stresses;
}

}  // namespace sweeplab
