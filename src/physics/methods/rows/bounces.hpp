#pragma once

#include "physics/methods/rows/step_rows.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// A speculative contact soaks up the approach speed before the bodies touch, which would leave
/// nothing to bounce. So after the bodies have moved, the contacts that arrived are solved again,
/// for the speeds that they came in with.
class Bounces {
 public:
  /// Before the bodies move.
  void begin(const State& state, const Problem& problem);
  /// After each solve, of a step or substep of length h.
  void note_pushes(const Problem& problem, double h);
  void apply(State& state, const StepRows& step, const StepSettings& settings,
             const RowSolver& solver) const;

 private:
  /// A contact that is closed at the end of the step.
  struct Arrival {
    int row = 0;
    double approach = 0;     // u, at the start.
    double closed = 0;       // By how much the gap has shrunk.
    double restitution = 0;  // Zero if it is too slow to bounce.
  };
  std::vector<Arrival> find_arrivals(const State& state, const StepRows& step,
                                     const StepSettings& settings) const;
  /// For each row.
  std::vector<double> rebound_speeds(const State& state, const Problem& problem,
                                     std::span<const Arrival> arrivals, Vec2 gravity) const;

  std::vector<BodyState> start_;  // None if nothing in the world can bounce.
  std::vector<double> impulses_;  // Of each row, through the whole step.
  double h_ = 0;                  // Of the last solve.
};

}  // namespace sweeplab
