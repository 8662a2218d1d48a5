#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

// Gauss-Seidel for the linear system A c = b:
//
//     c_i ← c_i − ω w_i / A_ii
//
// Nothing is projected, so every row is treated as a link: contacts pull, and friction never slips.
// Only ropes and a joint's limits and motor keep their bounds, or every hinge would be a weld.
Outcome solve_gauss_seidel(const Solve& solve) {
  const Relaxation relaxation(solve.settings);
  return repeat_sweeps(solve, [&](std::span<const int> order) {
    const Problem& problem = solve.problem;
    for (const int i : order) {
      const bool of_tie = problem.block_of(i).source.is_tie();
      if (problem.is_conical(i))  // With no cone to keep to, it divides by its own A_ii.
        commit(solve,
               propose(problem, i, {},
                       {relaxation.omega / problem.rows[i].inverse_diagonal / problem.entry(i, i),
                        relaxation.clamp}));
      else
        commit(solve, propose(problem, i, of_tie ? problem.limits(i) : Limits{}, relaxation));
    }
  });
}

}  // namespace

const RowSolver solvers::gauss_seidel{
    .name = "gauss-seidel",
    .title = "Gauss-Seidel, unprojected",
    .summary = "One row at a time, with no projection: contacts can pull.",
    .across_gap = AcrossGap::pulls,
    .settings = {&setting::order, &setting::seed, &setting::omega},
    .solve = solve_gauss_seidel};

}  // namespace sweeplab
