#pragma once

#include "base/cancel.hpp"
#include "base/random.hpp"
#include "solvers/solver.hpp"

// What the solvers that go row by row have in common.
namespace sweeplab {

/// The rows in the order of each sweep. A friction row always comes straight after its normal.
class RowOrder {
 public:
  explicit RowOrder(const Solve& solve);
  const std::vector<int>& for_sweep(int sweep);

 private:
  const Solve& solve_;
  Random random_;
  std::vector<int> leaders_;  // The rows that are not friction rows.
  std::vector<int> rows_;
};

/// Row i's own equation is w_i = 0, and changing c_i by Δ changes w_i by A_ii Δ. So with the other
/// forces held, Δ = −w_i / A_ii solves it. The update goes ω of that way, and is then projected.
inline RowUpdate propose(const Problem& problem, int i, const Settings& settings, Limits limits) {
  const double before = problem.c[i];
  const double w = problem.residual(i);
  const double change = w * (-settings.omega * problem.rows[i].inverse_diagonal);
  const double after = settings.clamp == Clamp::total ? limits.project(before + change)
                                                      : before + limits.project(change);
  return {i, before, w, before + change, limits, after};
}

inline void commit(const Solve& solve, const RowUpdate& update) {
  solve.problem.set_force(update.row, update.after);
  if (solve.recorder != nullptr) solve.recorder->row_updated(RowUpdate(update));
}

/// Calls `sweep(rows in order)` K times.
template <class Sweep>
Outcome repeat_sweeps(const Solve& solve, Sweep&& sweep, const IterationReport& report = {}) {
  RowOrder order(solve);
  for (int k = 0; k < solve.settings.sweeps; ++k) {
    throw_if_cancelled();
    sweep(order.for_sweep(k));
    if (solve.recorder != nullptr) solve.recorder->iteration_done(solve.problem, report);
  }
  return {solve.settings.sweeps, false};
}

/// An order that gives the same result, bit for bit, but in which neighbours share no body. Each
/// update then need not wait for the one before it, and the processor works on several at once.
std::vector<int> interleaved(const Problem& problem, std::span<const int> order);

/// One sweep of projected Gauss-Seidel.
void pgs_sweep(const Solve& solve, std::span<const int> order);

}  // namespace sweeplab
