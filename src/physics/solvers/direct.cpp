#include "physics/solvers/direct.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "physics/solvers/block_pivoting.hpp"
#include "physics/solvers/by_islands.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/lcp.hpp"
#include "physics/solvers/least_forces.hpp"
#include "physics/solvers/path_search.hpp"
#include "physics/solvers/smoothing_newton.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// Rounds of block pivoting, which exchange every infeasible row, until there are none.
class DirectRounds {
 public:
  DirectRounds(const Solve& solve, LinearisedRows& linear)
      : solve_(solve),
        pivoting_(solve.problem, linear, Guess(solve.problem.size(), Support::free)) {}

  /// With the forces tied to their present values by δ. False if the guesses cycle or run out. The
  /// first guess is what those forces suggest, so that a warm start is put to use.
  bool settle(double delta, int& budget) {
    pivoting_.tie_to_present_forces(delta);
    Guess& guess = pivoting_.guess;
    guess = pivoting_.revised();
    std::vector<Guess> tried;
    for (int patience = 12, fewest = count(guess); budget > 0 && patience > 0;
         --budget, --patience) {
      throw_if_cancelled();
      if (std::ranges::find(tried, guess) != tried.end()) return false;
      tried.push_back(guess);
      if (!pivoting_.solve_guess()) return false;
      ++rounds_;
      solve_.explain([&] { return explain_round(pivoting_, rounds_); });
      guess = pivoting_.revised();
      const int infeasible = count(exchanged_rows(tried.back(), guess));
      if (infeasible == 0) return true;
      if (infeasible <= fewest) patience = 6;
      fewest = std::min(fewest, infeasible);
    }
    return false;
  }

  const std::vector<double>& centre() const { return pivoting_.centre(); }

 private:
  const Solve& solve_;
  BlockPivoting pivoting_;
  int rounds_ = 0;
};

/// For a stage that has no arithmetic of its own to show.
void tell_of_fallback(const Solve& solve, const char* name, const char* note) {
  solve.explain(
      [&] { return Worksheets{{.name = name, .notes = {note}, .forces = solve.problem.c}}; });
}

/// Leaves the best forces that it finds. Returns its multiply-adds.
double pivot(const Solve& solve) {
  Problem& problem = solve.problem;
  LinearisedRows linear(problem, solve.workspace);
  DirectRounds pivoting(solve, linear);
  BestForces best(problem);
  double cost = 0;
  double delta = 0;
  bool has_cycled = false;
  for (int budget = 300; budget > 0 && best.residual > 0; --budget) {
    if (pivoting.settle(delta, budget)) {
      best.keep_if_better(problem);
      if (best.converged()) break;
      delta = delta > 1e-8 ? delta / 10 : 0;
      continue;
    }
    problem.set_forces(pivoting.centre());
    delta = std::clamp(30 * delta, 1e-4, 100.0);
    if (std::exchange(has_cycled, true)) continue;
    if (const Islands islands(problem); islands.rows.size() > 1) {
      solve_by_islands(problem, islands, [&](Problem& island) {
        SparseSystem own_workspace;
        cost += pivot({island, solve.settings, own_workspace});
        return true;
      });
      tell_of_fallback(solve, "islands",
                       "The guesses did not settle, so each separate group of bodies was solved by "
                       "itself, in the same way.");
      best.keep_if_better(problem);
      break;
    }
  }
  problem.set_forces(std::move(best.c));
  return cost + linear.take_work() * problem.sweep_cost();
}

Outcome solve_direct(const Solve& solve) {
  Problem& problem = solve.problem;
  IterationReport report = search_directly(solve);
  const bool converged = relative_residual(problem) <= tolerances::converged;
  report.least_forces = prefer_least_forces(problem, /*gave_up=*/!converged);
  if (solve.recorder != nullptr) {
    for (int i = 0; i < problem.size(); ++i)
      report.active.push_back(problem.limits(i).lower < problem.c[i] &&
                              problem.c[i] < problem.limits(i).upper);
    solve.recorder->iteration_done(problem, report);
  }
  return {1, converged && !report.least_forces, report.least_forces};
}

}  // namespace

// All rows at once. Links alone are one sparse LDLᵀ solve of A c = b. With contacts, block
// pivoting finds which rows are free. Redundant rows and friction can make pivoting cycle. Each
// island then goes on alone, so that the easy ones need not wait, and one that cycles is tied to
// its last good forces by δ, which is eased off again as it settles (the proximal point method).
// What defeats this too, such as a typed-in matrix with a zero diagonal, goes to Lemke's method.
IterationReport search_directly(const Solve& solve) {
  Problem& problem = solve.problem;
  if (problem.has_cones()) {
    const double work = search_by_smoothing(problem);
    problem.set_forces(projected_forces(problem));
    tell_of_fallback(
        solve, "Newton",
        "Pivoting needs flat limits, and these cones are not flat along their two rows. So "
        "Newton's method was run to its end. To see its steps, choose it in the menu of methods.");
    return {.work = work};
  }
  const double cost = pivot(solve);
  BestForces best(problem);
  const bool is_semidefinite = problem.operators->is_semidefinite();
  if (!best.converged() && !is_semidefinite) {
    const Lcp lcp(problem);
    if (const auto unknowns = solve_lcp(lcp.a, lcp.b)) {
      problem.set_forces(lcp.forces(*unknowns));
      best.keep_if_better(problem);
      problem.set_forces(best.c);
    }
    tell_of_fallback(solve, "Lemke",
                     "The guesses did not settle, so Lemke's method was tried. To see its pivots, "
                     "choose it in the menu of methods.");
  }
  const bool stuck = !best.converged() && is_semidefinite;
  const double extra_work = stuck ? finish_by_path_search(problem) : 0;
  problem.set_forces(projected_forces(problem));
  if (stuck) tell_of_fallback(solve, "path search", "The guesses did not settle.");
  return {.work = cost / problem.sweep_cost() + extra_work, .searched_path = stuck};
}

const RowSolver solvers::direct{.name = "direct",
                                .alias = "simultaneous",
                                .title = "Simultaneous (direct)",
                                .summary = "All rows at once, by factorising A and pivoting.",
                                .family = &family::exact,
                                .style = SolveStyle::one_shot,
                                .settings = {&setting::geometric_stiffness},
                                .wording = {R"(A c = b \quad \text{on the free rows})"},
                                .quantities = "rounds",
                                .solve = solve_direct};

}  // namespace sweeplab
