#include "solvers/sweep.hpp"
#include "solvers/table.hpp"

namespace sweeplab {
namespace {

// Projected Jacobi:
//
//     c_i ← project(c_i − ω w_i / A_ii),    w_i = Σ_j A_ij c_j(old) − b_i
//
// Every row reads the forces of the last sweep, so the rows could run in parallel. The price is
// that rows which share a body all correct the same error, and can overshoot unless ω < 1.
Outcome solve_jacobi(const Solve& solve) {
  const RowUpdater rows(solve);
  std::vector<RowUpdate> updates;
  return repeat_sweeps(solve,
                       [&](std::span<const int> order) {
                         updates.clear();
                         for (const int i : order)
                           updates.push_back(rows.propose(i, rows.limits(i)));
                         for (const RowUpdate& update : updates) rows.commit(update);
                       },
                       {.simultaneous = true});
}

}  // namespace

const RowSolver solvers::jacobi{.name = "jacobi",
                                .title = "Jacobi",
                                .summary = "Every row at once, each from the last sweep's forces.",
                                .settings = "omega clamp",
                                .solve = solve_jacobi};

}  // namespace sweeplab
