#pragma once

#include "lab/homework/model_solve.hpp"

namespace sweeplab {

/// How a force is kept within its limits.
enum class Clamping {
  right,
  keeps_old_force,  ///< A value outside them is thrown away.
  absolute_value,
  before_relaxing,
  after_the_sweep,
};

/// A solve as a student might have coded it. It starts out right, and a slip then changes it.
struct Attempt {
  Attempt(const Ingredients& made_from, const RowSolver& right_solver, Problem rows,
          Settings given);
  explicit Attempt(const ModelSolve& model)
      : Attempt(model.ingredients, *model.solver, model.problem, model.settings) {}

  const Ingredients* ingredients;
  const RowSolver* solver;
  Problem problem;
  Settings settings;
  bool reads_stale_values;
  bool flips_w = false;
  double keeps_of_old_force = 1;
  bool leaves_diagonal_in = false;  ///< It finds A_ii c_i, and takes that for c_i.
  Clamping projection = Clamping::right;
  /// The limits that it takes a row to have, given the true ones.
  Limits (*limits_for)(RowKind, Limits) = [](RowKind /*kind*/, Limits right) { return right; };
  bool reads_stale_limits = reads_stale_values;
  bool reverses_every_row = false;  ///< Even so that a friction row comes before its contact's.
  bool stores_integers = false;
  bool prints_integers = false;
  bool prints_only_the_last = false;
  std::vector<double> scale;      ///< Of each force, as it is printed.
  std::vector<bool> never_moved;  ///< The rows that the student left at their start.

  /// Whether it is a loop over single rows, which is where most slips are made.
  bool goes_row_by_row() const;
  bool has_limits() const;
  void remove_projection();
  /// What it would print for row i, having read these forces.
  double update(int i, const std::vector<double>& forces) const;
  /// What it would print at the start, and after each sweep. `step` seeds a random order.
  Iterates iterates(int sweeps, std::uint64_t step) const;

 private:
  Limits limits_with(std::span<const double> c, int i) const;
  double new_force(const Problem& now, int i, Limits limits) const;
  Iterates sweep_rows(int sweeps, std::uint64_t step) const;
  double printed(int i, double force) const;
};

}  // namespace sweeplab
