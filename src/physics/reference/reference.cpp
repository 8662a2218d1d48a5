#include "physics/reference/reference.hpp"

#include "base/random.hpp"
#include "physics/reference/enumeration.hpp"
#include "physics/reference/interior_point.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

/// Past this, the reference would take many seconds.
bool too_costly(const Problem& problem) {
  return problem.size() > (problem.matrix_entries() > 6.0 * problem.size() ? 4000 : 300'000);
}

/// Whether cᵀ A c ≥ 0 for every c. Then the answers form a convex set, and any two of them differ
/// by a null vector of A.
bool is_monotone(const Problem& problem, SparseSystem& workspace) {
  if (problem.has_bodies()) return true;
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

/// The rows on which some null vector of A, restricted to the `chosen` rows, is not zero. Each pass
/// of z ← δ (A + δ)⁻¹ z keeps the null part of a random z and shrinks the rest.
std::vector<bool> rows_in_null_space(const Problem& problem, LinearisedRows& linear,
                                     const std::vector<bool>& chosen) {
  constexpr double delta = 1e-10;
  Random random(1);
  std::vector<RowEquation> equations;
  std::vector<double> z;
  for (int i = 0; i < problem.size(); ++i) {
    equations.push_back(chosen[i] ? RowEquation{delta, 1} : RowEquation{1, 0});
    z.push_back(chosen[i] ? random.uniform(-1, 1) : 0);
  }
  if (!linear.factorise(equations, 0)) return chosen;
  for (int pass = 0; pass < 200; ++pass) {
    for (int i = 0; i < problem.size(); ++i) equations[i].right = delta * z[i];
    const double before = max_abs(z);
    z = linear.solve(equations);
    if (max_abs(z) < 1e-12 || (pass >= 3 && max_abs(z) > 0.999 * before)) break;
  }
  std::vector<bool> varies;
  varies.reserve(z.size());
  for (const double value : z) varies.push_back(!(std::abs(value) < 1e-7));
  return varies;
}

/// For a monotone problem without sliding. c_i is unique if it vanishes on the null space of the
/// rows with w = 0. There certainly are other answers if that null space has a vector that moves
/// only forces which are strictly inside their limits.
Reference by_null_space(Problem& problem) {
  SparseSystem workspace;
  if (too_costly(problem) || !is_monotone(problem, workspace)) return {};
  LinearisedRows linear(problem, workspace);
  if (!solve_by_interior_point(problem, linear)) return {};

  const double slack = 1e-8 * force_scale(problem);
  std::vector<bool> tight;
  std::vector<bool> inside;
  for (int i = 0; i < problem.size(); ++i) {
    const Row& row = problem.rows[i];
    const bool holds = std::abs(problem.residual(i)) * force_per_residual(problem, i) <= slack;
    const bool may_push = row.normal == i || tight[row.normal];
    if (row.kind == RowKind::friction && !holds && problem.c[row.normal] > slack)
      return {};  // It slides.
    const Limits limits = problem.limits(i);
    tight.push_back(holds && may_push);
    inside.push_back(tight.back() && problem.c[i] > limits.lower + slack &&
                     problem.c[i] < limits.upper - slack);
  }
  const auto any = [](const std::vector<bool>& flags) {
    return std::ranges::find(flags, true) != flags.end();
  };
  std::vector<bool> determined = rows_in_null_space(problem, linear, tight);
  const bool maybe_more = any(determined);
  if (maybe_more && inside != tight && !any(rows_in_null_space(problem, linear, inside))) return {};
  determined.flip();
  return {maybe_more ? Status::multiple : Status::unique, problem.c, determined};
}

}  // namespace

std::string_view to_string(Status status) {
  constexpr std::array<std::string_view, 4> names{"unique", "multiple", "none", "unknown"};
  return names[static_cast<int>(status)];
}

std::optional<double> Reference::error_of(std::span<const double> forces) const {
  std::optional<double> error;
  for (int i = 0; i < count(determined); ++i)
    if (determined[i]) error = worst(error.value_or(0), std::abs(forces[i] - c[i]));
  return error;
}

Reference exact_answer(Problem problem) {
  problem.set_forces(std::vector<double>(problem.size()));
  if (problem.size() == 0) return {Status::unique, {}, {}};
  if (!std::ranges::all_of(problem.rows, [](const Row& row) { return std::isfinite(row.b); }))
    return {};
  // Enumeration proves the most but costs 2ⁿ, so it goes first only where that is nothing.
  const bool tiny = problem.size() <= 8 && std::ranges::any_of(problem.rows, [](const Row& row) {
                      return row.kind == RowKind::friction;
                    });
  Reference reference = tiny ? enumerate_supports(problem) : by_null_space(problem);
  if (reference.status == Status::unknown)
    reference = tiny ? by_null_space(problem) : enumerate_supports(problem);
  return reference;
}

}  // namespace sweeplab
