#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {

// Projected Gauss-Seidel:
//
//     c_i ← project(c_i − ω w_i / A_ii),    w_i = Σ_j A_ij c_j − b_i
//
// Row i's own equation is w_i = 0, and changing c_i by Δ changes w_i by A_ii Δ. So with the other
// forces held, Δ = −w_i / A_ii solves it. The update goes ω of that way, and is then projected.
//
// Each row sees the newest value of every other. What is projected is the total force, so a row can
// take back what it gave in an earlier sweep. When a sweep changes nothing, each row has w_i = 0,
// or w_i > 0 at its lower limit, or w_i < 0 at its upper one. Those are the complementarity
// conditions.
//
// While a scene plays, a faster twin of this loop runs. Before you change the loop, turn that off
// in fast/twins.hpp.
void pgs_sweep(const Solve& solve, std::span<const int> order) {
  const Problem& problem = solve.problem;
  const auto [omega, clamp] = Relaxation(solve.settings);
  for (const int i : order) {
    if (problem.is_conical(i)) {  // In space, a contact's two friction rows move together.
      propose_in_turn(problem, i, {omega, clamp},
                      [&](const RowUpdate& both) { commit(solve, both); });
      continue;
    }
    const double c = problem.c[i];
    const double w = problem.residual(i);  // J_i a − b_i, since A c = J a with a = M⁻¹ Jᵀ c.
    const double increment = w * (-omega * problem.rows[i].inverse_diagonal);
    const Limits limits = problem.limits(i);
    // Clamping the increment instead is a classic mistake, since a contact's force could then never
    // fall. It is here so that you can try it.
    const double after =
        clamp == Clamp::total ? limits.project(c + increment) : c + limits.project(increment);
    // c_i ← after, and a ← a + M⁻¹ J_iᵀ (after − c). The other numbers are for the window.
    commit(solve, {.row = i,
                   .before = c,
                   .w = w,
                   .unprojected = c + increment,
                   .limits = limits,
                   .after = after});
  }
}

namespace {

// Always K sweeps, however small the error has become.
Outcome solve_pgs(const Solve& solve) {
  return repeat_sweeps(solve, [&](std::span<const int> order) { pgs_sweep(solve, order); });
}

}  // namespace

const RowSolver solvers::pgs{
    .name = "pgs",
    .alias = "sequential",
    .title = "Projected Gauss-Seidel",
    .summary = "One row at a time, with the newest forces; contacts only push.",
    .settings = {&setting::order, &setting::seed, &setting::omega, &setting::clamp},
    .solve = solve_pgs};

}  // namespace sweeplab
