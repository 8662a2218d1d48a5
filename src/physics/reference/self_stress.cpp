#include "physics/reference/self_stress.hpp"

#include <Eigen/LU>

#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

/// The forces that are free to change.
struct Freedoms {
  explicit Freedoms(const Problem& solved) : slopes(solved.size()) {
    const double scale = force_scale(solved);
    for (int i = 0; i < solved.size(); ++i) {
      const RowCondition& row = solved.rows[i];
      if (row.compliance > 0 || !row_holds(solved, row.normal, scale)) continue;
      if (row_holds(solved, i, scale))
        rows.push_back(i);
      else
        slopes[i] = -std::copysign(row.mu, solved.residual(i));
    }
  }

  std::vector<int> rows;
  std::vector<double>
      slopes;  // ±μ for a friction row that slides, and so follows its normal force.
};

/// What a unit of force on each row does. With bodies that is Jᵀ, scaled by the roots of M⁻¹'s
/// diagonal. It has the null space of A, and only the square root of its condition number.
Eigen::MatrixXd effects_of_rows(const Problem& problem) {
  const auto* bodies = problem.operators_as<BodyOperators>();
  Eigen::MatrixXd effects = Eigen::MatrixXd::Zero(
      bodies != nullptr ? bodies->freedoms() : problem.size(), problem.size());
  const auto size = static_cast<std::size_t>(effects.rows());
  for (int i = 0; i < problem.size() && bodies != nullptr; ++i)
    bodies->add_j_transposed(i, 1, {effects.col(i).data(), size});

  for (int k = 0; k < effects.rows(); ++k) {
    throw_if_cancelled(problem.size());
    if (bodies == nullptr) {
      for (int i = 0; i < problem.size(); ++i)
        effects(k, i) = problem.entry(k, i) * force_per_residual(problem, k);
      continue;
    }
    std::vector<double> column(size);
    column[k] = 1;
    bodies->apply_inverse_mass(column);
    effects.row(k) *= std::sqrt(column[k]);
  }
  return effects;
}

}  // namespace

bool row_holds(const Problem& solved, int i, double scale) {
  return std::abs(solved.residual(i)) * force_per_residual(solved, i) <= tolerances::holds * scale;
}

std::vector<SelfStress> self_stresses(const Problem& solved) {
  const Freedoms freedoms(solved);
  if (freedoms.rows.empty()) return {};

  const Eigen::MatrixXd of_rows = effects_of_rows(solved);
  Eigen::MatrixXd effects(of_rows.rows(), count(freedoms.rows));
  for (int k = 0; k < count(freedoms.rows); ++k) {
    effects.col(k) = of_rows.col(freedoms.rows[k]);
    for (const int t : solved.friction_rows(freedoms.rows[k]))
      if (freedoms.slopes[t] != 0) effects.col(k) += freedoms.slopes[t] * of_rows.col(t);
  }
  Eigen::FullPivLU<Eigen::MatrixXd> lu;
  lu.setThreshold(1e-9).compute(effects);

  const Eigen::MatrixXd kernel = lu.kernel();
  std::vector<SelfStress> stresses;
  for (int s = 0; s < lu.dimensionOfKernel(); ++s) {
    std::vector<double> forces(solved.size());
    for (int k = 0; k < count(freedoms.rows); ++k) {
      forces[freedoms.rows[k]] = kernel(k, s);
      for (const int t : solved.friction_rows(freedoms.rows[k]))
        if (freedoms.slopes[t] != 0) forces[t] = freedoms.slopes[t] * kernel(k, s);
    }
    stresses.push_back(
        {freedoms.rows[lu.permutationQ().indices()[lu.rank() + s]], std::move(forces)});
  }
  return stresses;
}

}  // namespace sweeplab
