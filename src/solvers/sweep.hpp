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

/// Whether a solve is the usual one: between bodies, with ω = 1, the total clamped and no recorder.
inline bool is_usual(const Solve& solve) {
  return solve.problem.has_bodies() && solve.settings.omega == 1 &&
         solve.settings.clamp == Clamp::total && solve.recorder == nullptr;
}

/// Updates rows, one at a time. It holds its own copy of what it needs from the solve, so that a
/// sweep keeps all of that in registers. `Usual` promises `is_usual`, and so lets the compiler drop
/// the other cases from the same code.
template <bool Usual = false>
class RowUpdater {
 public:
  explicit RowUpdater(const Solve& solve)
      : matrix_(Usual || solve.problem.has_bodies() ? nullptr : &solve.problem),
        rows_(solve.problem.rows),
        c_(solve.problem.c),
        inverse_masses_(solve.problem.inverse_masses),
        accelerations_(solve.problem.accelerations),
        omega_(Usual ? 1 : solve.settings.omega),
        clamp_(Usual ? Clamp::total : solve.settings.clamp),
        recorder_(Usual ? nullptr : solve.recorder) {}

  Limits limits(int i) const { return limits_of(rows_[i], c_[rows_[i].normal]); }

  /// Row i's own equation is w_i = 0, and changing c_i by Δ changes w_i by A_ii Δ. So with the
  /// other forces held, Δ = −w_i / A_ii solves it. The update goes ω of that way, and is then
  /// projected.
  RowUpdate propose(int i, Limits limits) const {
    const double w =
        matrix_ != nullptr ? matrix_->residual(i) : rows_[i].times(accelerations_) - rows_[i].b;
    const double change = w * (-omega_ * rows_[i].inverse_diagonal);
    const double after =
        clamp_ == Clamp::total ? limits.project(c_[i] + change) : c_[i] + limits.project(change);
    return {i, c_[i], w, c_[i] + change, limits, after};
  }

  /// Sets the force, and applies its change to the two bodies: a ← a + M⁻¹ Jᵀ Δ.
  void commit(const RowUpdate& update) const {
    if (matrix_ == nullptr) {
      const Row& row = rows_[update.row];
      const double change = update.after - update.before;
      // Both are read before either is written, or the second would have to wait for the first.
      Twist first = accelerations_[row.first];
      Twist second = accelerations_[row.second];
      first += change * (inverse_masses_[row.first] * row.at_first());
      second += change * (inverse_masses_[row.second] * row.at_second());
      accelerations_[row.first] = first;
      accelerations_[row.second] = second;
    }
    c_[update.row] = update.after;
    if (recorder_ != nullptr) [[unlikely]]
      recorder_->row_updated(RowUpdate(update));
  }

 private:
  const Problem* matrix_;  // Null if there are bodies.
  std::span<const Row> rows_;
  std::span<double> c_;
  std::span<const InverseMass> inverse_masses_;
  std::span<Twist> accelerations_;
  double omega_;
  Clamp clamp_;
  Recorder* recorder_;
};

/// Calls `sweep(rows in order)` K times.
template <class Sweep>
Outcome repeat_sweeps(const Solve& solve, Sweep&& sweep, const IterationReport& report = {}) {
  RowOrder order(solve);
  for (int k = 0; k < solve.settings.sweeps; ++k) {
    throw_if_cancelled(1 + solve.problem.size());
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
