#include "physics/solvers/iterate.hpp"

#include "base/cancel.hpp"
#include "physics/problem/definiteness.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/least_forces.hpp"

namespace sweeplab {

Outcome iterate(const Solve& solve, Assumes assumes,
                const std::function<IterationReport()>& iteration) {
  Problem& problem = solve.problem;
  const int budget = solve.settings[setting::sweeps];
  constexpr std::string_view out_of_budget = "it has made all the iterations that K allows";
  ConvergenceTest test(problem);
  Outcome outcome{.converged = test.is_passed_by(problem)};
  if (!outcome.converged && budget == 0) outcome.failure = out_of_budget;

  while (!outcome.converged && outcome.failure.empty()) {
    throw_if_cancelled(1 + problem.size());
    IterationReport report = iteration();
    ++outcome.iterations;
    outcome.converged = test.is_passed_by(problem);
    outcome.failure = outcome.converged              ? ""
                      : !report.failure.empty()      ? report.failure
                      : test.has_diverged()          ? "its forces grew without limit"
                      : outcome.iterations == budget ? out_of_budget
                                                     : "";
    if (outcome.converged || !outcome.failure.empty())
      report.least_forces = outcome.least_forces = prefer_least_forces(problem, /*gave_up=*/false);
    if (solve.recorder != nullptr) solve.recorder->iteration_done(problem, report);
  }

  outcome.converged = outcome.converged && !outcome.least_forces;
  if (!outcome.converged && assumes == Assumes::semidefinite &&
      is_plainly_not_semidefinite(problem))
    outcome.failure =
        "it needs a matrix that is symmetric and positive semidefinite, and this is not";
  return outcome;
}

}  // namespace sweeplab
