#pragma once

#include "physics/methods/setup.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

using Iterates = std::vector<std::vector<double>>;

/// What a solve's numbers were made from, which a student may have put together wrongly.
struct Ingredients {
  Ingredients(const Setup& setup, const State& state, const Problem& problem);

  double h;
  Vec2 gravity;
  std::vector<double> weight;         ///< The part of each b that is gravity's,
  std::vector<double> bias;           ///< and the part that is β's.
  std::vector<double> written_scale;  ///< The blackboard's row of J over ours: −|e| for a link.
  std::vector<bool> never_moved;      ///< The rows that the student left at their start.
};

/// A solve as a student might have coded it. It starts out right, and a slip then changes it.
struct Attempt {
  Attempt(const Ingredients& made_from, const RowSolver& right_solver, Problem rows,
          Settings given);

  const Ingredients* ingredients;
  const RowSolver* solver;
  Problem problem;
  Settings settings;
  bool reads_stale_values;
  bool flips_w = false;
  double keeps_of_old_force = 1;
  bool leaves_diagonal_in = false;  ///< It finds A_ii c_i, and takes that for c_i.
  bool stores_integers = false;
  bool prints_integers = false;
  bool prints_only_the_last = false;
  std::vector<double> scale;  ///< Of each force, as it is printed.

  void remove_projection();
  /// What it would print for row i, having read these forces.
  double update(int i, const std::vector<double>& forces) const;
  /// What it would print at the start, and after each sweep. `step` seeds a random order.
  Iterates iterates(int sweeps, std::uint64_t step) const;

 private:
  double new_force(const Problem& now, int i, double omega, Clamp clamp) const;
  double printed(int i, double force) const;
};

}  // namespace sweeplab
