#pragma once

#include "base/cancel.hpp"
#include "base/random.hpp"
#include "physics/solvers/solver.hpp"

// What the solvers that go row by row have in common.
namespace sweeplab {

/// The rows in the order of each sweep. A friction row always comes straight after its normal.
class RowOrder {
 public:
  explicit RowOrder(const Solve& solve);
  const std::vector<int>& for_sweep(int sweep);

 private:
  const Solve& solve_;
  Order order_ = solve_.settings[setting::order];
  Random random_;
  std::vector<int> leaders_;  // The rows that are not friction rows.
  std::vector<int> rows_;
};

inline bool is_same_in_every_sweep(Order order) {
  return order != Order::symmetric && order != Order::random;
}

/// How far an update goes, and what is projected.
struct Relaxation {
  Relaxation() = default;
  explicit Relaxation(const Settings& settings)
      : omega(settings[setting::omega]), clamp(settings[setting::clamp]) {}

  double omega = 1;
  Clamp clamp = Clamp::total;
};

/// The update of pgs.cpp, worked out but not yet made, for the solvers that vary it.
inline RowUpdate propose(const Problem& problem, int i, Limits limits, Relaxation relaxation = {}) {
  const double c = problem.c[i];
  const double w = problem.residual(i);
  const double change = w * (-relaxation.omega * problem.rows[i].inverse_diagonal);
  const double after =
      relaxation.clamp == Clamp::total ? limits.project(c + change) : c + limits.project(change);
  return {i, c, w, c + change, limits, after};
}

/// Sets the row's force, and records the move for stepping by hand.
inline void commit(const Solve& solve, const RowUpdate& update) {
  solve.problem.set_force(update.row, update.after);
  if (solve.recorder != nullptr) solve.recorder->row_updated(update);
}

/// Kept apart from the owner of `order`: in the page, a function that has something to destroy
/// makes its calls through JavaScript.
template <class Sweep>
[[gnu::noinline]] Outcome repeat_in_order(const Solve& solve, RowOrder& order, Sweep& sweep,
                                          const IterationReport& report) {
  const int sweeps = solve.settings[setting::sweeps];
  for (int k = 0; k < sweeps; ++k) {
    throw_if_cancelled(1 + solve.problem.size());
    sweep(order.for_sweep(k));
    if (solve.recorder != nullptr) solve.recorder->iteration_done(solve.problem, report);
  }
  return {sweeps, false};
}

/// Calls `sweep(rows in order)` K times.
template <class Sweep>
Outcome repeat_sweeps(const Solve& solve, Sweep&& sweep, const IterationReport& report = {}) {
  RowOrder order(solve);
  return repeat_in_order(solve, order, sweep, report);
}

/// One sweep of projected Gauss-Seidel.
void pgs_sweep(const Solve& solve, std::span<const int> order);

}  // namespace sweeplab
