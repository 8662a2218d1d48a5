#include "physics/reference/reference.hpp"

#include "base/random.hpp"
#include "physics/problem/definiteness.hpp"
#include "physics/reference/enumeration.hpp"
#include "physics/reference/interior_point.hpp"
#include "physics/reference/self_stress.hpp"
#include "physics/solvers/alart_curnier.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/least_forces.hpp"
#include "physics/solvers/path_search.hpp"
#include "physics/solvers/smoothing_newton.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// Past this, the reference would take many seconds.
bool too_costly(const Problem& problem) {
  return problem.size() >
         (problem.operators->matrix_entries() > 6.0 * problem.size() ? 4000 : 300'000);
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

bool any(const std::vector<bool>& flags) { return std::ranges::find(flags, true) != flags.end(); }

/// How the rows stand at an answer.
struct Standing {
  explicit Standing(const Problem& solved) {
    const double scale = force_scale(solved);
    const double slack = tolerances::holds * scale;
    for (int i = 0; i < solved.size(); ++i) {
      const RowCondition& row = solved.rows[i];
      const bool holds = row_holds(solved, i, scale);
      const Limits limits = solved.limits(i);
      tight.push_back(holds && (row.normal == i || tight[row.normal]));
      const Block& block = solved.block_of(i);
      inside.push_back(
          tight.back() &&
          (solved.is_conical(i)
               ? block.cone.excess(friction_in(solved.c, block), solved.cone_size(block)) < -slack
               : solved.c[i] > limits.lower + slack && solved.c[i] < limits.upper - slack));
      if (row.kind != RowKind::friction || holds || solved.c[row.normal] <= slack) continue;
      slides = true;
      inside[row.normal] = false;  // It cannot change alone.
    }
  }

  std::vector<bool> tight;   // w = 0
  std::vector<bool> inside;  // That, and c is strictly within its limits.
  bool slides = false;
};

/// For a monotone problem whose forces are an answer. There certainly are others if A has a null
/// vector that moves only forces which are inside their limits.
Reference without_unique_part(const Problem& solved, LinearisedRows& linear) {
  const bool others = any(rows_in_null_space(solved, linear, Standing(solved).inside));
  return {others ? Status::multiple : Status::unknown, solved.c, std::vector<bool>(solved.size())};
}

/// For a monotone problem whose forces are an answer. If nothing slides, c_i is unique if it
/// vanishes on the null space of the rows with w = 0.
Reference with_unique_part(const Problem& problem, LinearisedRows& linear) {
  const Standing standing(problem);
  if (standing.slides) return without_unique_part(problem, linear);
  std::vector<bool> determined = rows_in_null_space(problem, linear, standing.tight);
  const bool maybe_more = any(determined);
  if (maybe_more && standing.inside != standing.tight)
    if (Reference plain = without_unique_part(problem, linear); plain.status == Status::unknown)
      return plain;
  determined.flip();
  return {maybe_more ? Status::multiple : Status::unique, problem.c, determined};
}

Reference by_null_space(Problem problem) {
  SparseSystem workspace;
  if (!is_monotone(problem, workspace)) return {};
  LinearisedRows linear(problem, workspace);
  return solve_by_interior_point(problem, linear) ? with_unique_part(problem, linear) : Reference{};
}

/// Where an answer comes from does not matter, since it is checked. So when the path search fails,
/// the exact solvers get a turn.
Reference by_any_means(Problem problem) {
  const bool is_semidefinite = problem.operators->is_semidefinite();
  SparseSystem workspace;
  finish_by_path_search(problem);
  for (const RowSolver* solver : {&solvers::newton, &solvers::direct}) {
    if (is_certified(problem) || problem.size() > max_path_search_rows) break;
    problem.set_forces(std::vector<double>(problem.size()));
    const int iterations = newton_iterations_before_path_search;
    solver->solve({problem, Settings().set(setting::sweeps, iterations), workspace});
    problem.set_forces(projected_forces(problem));
    if (is_semidefinite) break;  // Then direct would only search the same path again.
  }
  // Wedged bodies can ask for a little more than any forces give.
  if (!is_certified(problem, (is_semidefinite ? 100 : 1) * tolerances::converged)) return {};
  if (!is_monotone(problem, workspace))
    return {Status::unknown, problem.c, std::vector<bool>(problem.size())};
  LinearisedRows linear(problem, workspace);
  return without_unique_part(problem, linear);
}

/// The other ways all take the limits to be flat.
Reference by_smoothing(Problem problem) {
  search_by_smoothing(problem);
  if (!is_certified(problem, tolerances::approximate)) return {};
  if (!is_certified(problem))
    return {Status::unknown, projected_forces(problem), std::vector<bool>(problem.size()), true};
  make_answer_exact(problem);
  SparseSystem workspace;
  if (!is_monotone(problem, workspace))
    return {Status::unknown, problem.c, std::vector<bool>(problem.size())};
  LinearisedRows linear(problem, workspace);
  return with_unique_part(problem, linear);
}

Reference by_each_way(const Problem& problem) {
  // Enumeration proves the most but costs 2ⁿ, so it goes first only where that is nothing.
  const bool tiny =
      problem.size() <= 8 && std::ranges::any_of(problem.rows, [](const RowCondition& row) {
        return row.kind == RowKind::friction;
      });
  Reference reference = tiny ? enumerate_supports(problem) : by_null_space(problem);
  if (reference.status != Status::unknown) return reference;
  Reference second = tiny ? by_null_space(problem) : enumerate_supports(problem);
  if (second.status != Status::unknown && (second.has_answer() || !reference.has_answer()))
    return second;
  return reference.has_answer() ? reference : second.has_answer() ? second : by_any_means(problem);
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
  if (too_costly(problem) || !std::ranges::all_of(problem.rows, [](const RowCondition& row) {
        return std::isfinite(row.b);
      }))
    return {};

  Reference reference = problem.has_cones() ? Reference{} : by_each_way(problem);
  if (!reference.has_answer() && std::ranges::count(problem.blocks, 3, &Block::size) > 0)
    reference = by_smoothing(problem);
  if (problem.operators_as<BodyOperators>() == nullptr) return reference;

  // Redundant joints that have drifted ask for a little that no sane forces give. c* is then the
  // answer without that little, or no solver would ever seem to come near it.
  if (reference.has_answer()) problem.set_forces(reference.c);
  if (!prefer_least_forces(problem, !reference.has_answer()) || !is_met_but_for_drift(problem))
    return reference;
  if (problem.has_cones()) make_answer_exact(problem);
  const std::vector<double> w = problem.residuals();
  for (int i = 0; i < problem.size() && !problem.has_cones(); ++i)
    if (const Limits limits = problem.limits(i);
        w[i] > 0 ? problem.c[i] > limits.lower : problem.c[i] < limits.upper)
      problem.rows[i].b += w[i];
  SparseSystem workspace;
  LinearisedRows linear(problem, workspace);
  return without_unique_part(problem, linear);
}

}  // namespace sweeplab
