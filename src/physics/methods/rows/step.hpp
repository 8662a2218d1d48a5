#pragma once

#include "physics/constraints/rows.hpp"
#include "physics/methods/rows/step_recorder.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// The last step's forces, for warm starting.
struct LastForces : RowMemories {};

/// All that the driver gives a method, for one attempt at a step.
struct Step {
  const State& start;  ///< Where the bodies were.
  State& state;        ///< The same at first. The method moves these.
  const Settings& settings;
  Vec3 gravity;
  double h;
  const std::vector<Contact>& contacts;
  Problem& problem;         ///< The method builds its rows here, and leaves their last forces.
  Memory& carried;          ///< What the next step will find in its state's `memory`.
  const RowSolver* solver;  ///< Null unless the method is one solve of one problem.
  /// The first is for the forces, and the second for later solves. Each keeps its analysis of A.
  std::array<SparseSystem, 2>& workspaces;
  StepRecorder* recorder = nullptr;   ///< Null unless the step is being recorded.
  std::vector<double> impulses = {};  ///< Of each row so far, for the bounces and the probes.
  double last_substep = 0;
  bool needs_impulses = false;  ///< If not, a twin may leave them out.
  bool has_baumgarte = false;
  std::string later_warning = {};
  int passes = 0;  ///< As in a `StepReport`.

  /// v* / h, from where the bodies are now, for a step or a substep of this length.
  std::vector<double> v_star_over(double length) const {
    return tentative_velocities_over_h(state, gravity, length, settings[setting::gyroscopic]);
  }

  /// A value for each row: what the same row kept in the last step, or else 0.
  template <class Kind>
  std::vector<double> recall() const {
    return sweeplab::recall(problem, state.memory.read<Kind>().rows);
  }

  template <class Kind>
  void remember(std::span<const double> values) {
    sweeplab::remember(problem, values, carried.edit<Kind>().rows);
  }

  /// For a method that sweeps the problem by itself.
  Solve sweeps() const { return {problem, settings, workspaces[0], recorder, state.steps}; }

  // The driver defines the rest, since it chooses whether a tuned twin runs.

  /// Replaces the problem with every constraint's rows, and no forces yet.
  void build_rows(std::span<const double> v_star_over_h, const Baumgarte& baumgarte) const;
  /// Runs the solver on the problem, and records that as the solve of the forces.
  Outcome solve() const;
  /// Runs `start.solver` on the rows of a later solve, and records that too.
  void solve_later(Problem& rows, const Settings& its_settings, const SolveStart& start);
  /// Keeps the first warning of such a solve.
  void note_outcome(std::string_view name, const RowSolver& its_solver, const Outcome& outcome,
                    const Problem& rows);
  /// Tells any recorder what has just changed `impulses`.
  void report_impulses(std::string_view cause, const std::string& note = {}) const {
    if (recorder != nullptr) recorder->impulses_changed(cause, impulses, note);
  }
  /// `pgs_sweep`
  void sweep(std::span<const int> order) const;
  /// For a method with substeps: the problem's forces have now acted for this long. A joint that is
  /// at its limit is then stopped.
  void end_substep(double length) { end_substep(length, problem.c); }
  /// The same, given the most that each row pushed with on the way.
  void end_substep(double length, std::span<const double> strongest);
};

/// What a method with rows does in a step, and what the driver does after it.
struct TimeStep {
  /// Builds the rows, solves them, and moves the bodies.
  Outcome (*take)(Step&) = nullptr;
  const RowSolver* bounce_solver = nullptr;  ///< Null if the method sees to its own bounces.
  Settings (*bounce_settings)(const Settings&) = [](const Settings& own) { return own; };
  /// Whether the rows that it leaves show, by their residual, how far the solve got.
  bool ends_on_its_solve = false;
  bool always_starts_warm = false;
  bool sweeps_are_substeps = false;
};

}  // namespace sweeplab
