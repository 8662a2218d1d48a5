#include "physics/problem/definiteness.hpp"

#include "physics/settings/tolerances.hpp"

namespace sweeplab {

bool is_monotone(const Problem& problem, SparseSystem& workspace) {
  if (problem.operators->is_semidefinite()) return true;
  const std::vector<SparseRow> matrix = problem.matrix();
  std::vector<SparseSystem::Coupling> couplings;
  for (int i = 0; i < problem.size(); ++i)
    for (const MatrixEntry& entry : matrix[i]) couplings.emplace_back(i, entry.column);
  workspace.begin(problem.size(), 1, couplings, SparseSystem::Symmetry::symmetric);
  for (int i = 0; i < problem.size(); ++i)
    for (const auto& [j, value] : matrix[i]) {
      workspace.block(i, j)(0, 0) += i == j ? value * (1 + 1e-12) : value;
      workspace.block(j, i)(0, 0) += value;
    }
  return workspace.factorise() && workspace.positive_definite();
}

bool is_plainly_not_semidefinite(const Problem& problem) {
  if (problem.operators->is_semidefinite()) return false;
  const std::vector<SparseRow> matrix = problem.matrix();
  bool has_empty_row = false;  // The factorisation would stop at it, whatever the rest is like.
  for (int i = 0; i < problem.size(); ++i) {
    has_empty_row = has_empty_row || std::ranges::all_of(matrix[i], [](const MatrixEntry& entry) {
                      return entry.value == 0;
                    });
    for (const auto& [j, value] : matrix[i])
      if (std::abs(value - problem.entry(j, i)) > tolerances::exact * std::abs(value)) return true;
  }
  SparseSystem workspace;
  return !has_empty_row && !is_monotone(problem, workspace);
}

}  // namespace sweeplab
