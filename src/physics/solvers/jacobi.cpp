#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

// Projected Jacobi:
//
//     c_i ← project(c_i − ω w_i / A_ii),    w_i = Σ_j A_ij c_j(old) − b_i
//
// Every row reads the forces of the last sweep, so the rows could run in parallel. The price is
// that rows which share a body all correct the same error, and can overshoot unless ω < 1.
Outcome solve_jacobi(const Solve& solve) {
  const Problem& problem = solve.problem;
  const Relaxation relaxation(solve.settings);
  std::vector<RowUpdate> updates;
  const auto sweep = [&](std::span<const int> order) {
    updates.clear();
    for (const int i : order)
      propose_in_turn(problem, i, relaxation,
                      [&](const RowUpdate& one) { updates.push_back(one); });
    for (const RowUpdate& update : updates) commit(solve, update);
  };
  return repeat_sweeps(solve, sweep, {.simultaneous = true});
}

}  // namespace

const RowSolver solvers::jacobi{
    .name = "jacobi",
    .title = "Jacobi",
    .summary = "Every row at once, each from the last sweep's forces.",
    .settings = {&setting::omega, &setting::clamp},
    .why_it_diverges = "Jacobi overshoots where rows share a body; try ω under 1",
    .solve = solve_jacobi};

}  // namespace sweeplab
