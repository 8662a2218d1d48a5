#include "solvers/sweep.hpp"
#include "solvers/table.hpp"

namespace sweeplab {

// Projected Gauss-Seidel:
//
//     c_i ← project(c_i − ω w_i / A_ii),    w_i = Σ_j A_ij c_j − b_i
//
// Each row sees the newest value of every other. What is projected is the accumulated force, so a
// row can take back what it gave in an earlier sweep. At a fixed point, either w_i = 0 or c_i is at
// a limit with w_i pressing it there, and those are the complementarity conditions.
void pgs_sweep(const Solve& solve, std::span<const int> order) {
  const auto sweep = [order](const auto rows) {
    for (const int i : order) rows.commit(rows.propose(i, rows.limits(i)));
  };
  is_usual(solve) ? sweep(RowUpdater<true>(solve)) : sweep(RowUpdater(solve));
}

namespace {

Outcome solve_pgs(const Solve& solve) {
  // Nobody is watching, and the order is the same in every sweep: it can be rearranged for speed.
  const bool rearrange = solve.recorder == nullptr && solve.problem.has_bodies() &&
                         solve.settings.order <= Order::reverse;
  std::vector<int> quick_order;
  return repeat_sweeps(solve, [&](std::span<const int> order) {
    if (rearrange && quick_order.empty()) quick_order = interleaved(solve.problem, order);
    pgs_sweep(solve, rearrange ? quick_order : order);
  });
}

}  // namespace

const RowSolver solvers::pgs{
    .name = "pgs",
    .alias = "sequential",
    .title = "Projected Gauss-Seidel",
    .summary = "One row at a time, with the newest forces; contacts only push.",
    .settings = "order seed omega clamp",
    .solve = solve_pgs};

}  // namespace sweeplab
