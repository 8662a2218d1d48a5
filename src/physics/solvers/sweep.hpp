#pragma once

#include <array>

#include "base/cancel.hpp"
#include "base/random.hpp"
#include "physics/solvers/solver.hpp"

// What the solvers that go row by row have in common.
namespace sweeplab {

/// The rows in the order of each sweep. Those of a block always stay together, in their order.
class RowOrder {
 public:
  explicit RowOrder(const Solve& solve);
  const std::vector<int>& for_sweep(int sweep);

 private:
  const Problem& problem_;
  Order order_;
  Random random_;
  std::vector<int> blocks_;
  std::vector<int> rows_;
};

inline bool is_same_in_every_sweep(Order order) {
  return order != Order::symmetric && order != Order::random;
}

/// How far an update goes, and what is projected.
struct Relaxation {
  Relaxation() = default;
  Relaxation(double share, Clamp what) : omega(share), clamp(what) {}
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

/// The same for the two friction rows of a conical block: c_t ← Π(c_t − ω w_t / Λ).
std::array<RowUpdate, 2> propose_friction(const Problem& problem, const Block& block,
                                          Relaxation relaxation = {});

/// Hands `take` the usual update of row i. A conical block's friction rows both move at the turn of
/// the first.
void propose_in_turn(const Problem& problem, int i, Relaxation relaxation, const auto& take) {
  if (!problem.is_conical(i))
    take(propose(problem, i, problem.limits(i), relaxation));
  else if (i == problem.rows[i].normal + 1)
    for (const RowUpdate& update : propose_friction(problem, problem.block_of(i), relaxation))
      take(update);
}

/// Sets the row's force, and records the move for stepping by hand.
inline void commit(const Solve& solve, const RowUpdate& update) {
  solve.problem.set_force(update.row, update.after);
  if (solve.recorder != nullptr) solve.recorder->moved({update});
}

/// Calls `sweep(rows in order)` K times.
template <class Sweep>
Outcome repeat_sweeps(const Solve& solve, Sweep&& sweep, const IterationReport& report = {}) {
  const int sweeps = solve.settings[setting::sweeps];
  RowOrder order(solve);
  for (int k = 0; k < sweeps; ++k) {
    throw_if_cancelled(1 + solve.problem.size());
    sweep(order.for_sweep(k));
    if (solve.recorder != nullptr) solve.recorder->iteration_done(solve.problem, report);
  }
  return {sweeps, false};
}

/// One sweep of projected Gauss-Seidel.
void pgs_sweep(const Solve& solve, std::span<const int> order);

}  // namespace sweeplab
