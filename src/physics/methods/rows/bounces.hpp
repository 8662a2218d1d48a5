#pragma once

#include "physics/methods/rows/step_rows.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// A speculative contact soaks up the approach speed u before the bodies touch, which would leave
/// nothing to bounce. So u is noted before the solve, and a second solve, after the bodies have
/// moved, asks for −e u at the contacts that pushed.
class Bounces {
 public:
  void note_approach_speeds(const State& state, const StepRows& step, const Settings& settings);
  /// After each solve, of a step of length h.
  void note_pushes(const Problem& problem, double h);
  void apply(State& state, const StepRows& step, const StepSettings& settings,
             const RowSolver& solver) const;

 private:
  /// A contact that would bounce if it came to push in this step.
  struct Impact {
    int row = 0;
    double rebound = 0;  // −e u
    bool pushed = false;
  };
  std::vector<Impact> impacts_;
};

}  // namespace sweeplab
