#pragma once

#include "physics/solvers/fischer_burmeister.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// When a step along Newton's direction is accepted.
struct LineSearch {
  double cut = 0;        ///< The share of σ² that a whole step takes away.
  double backoff = 0.5;  ///< The step shrinks by this factor,
  double rise = 1;       ///< until the merit has grown by no more than this one,
  double nearness = 0;   ///< or the typical error is within this many σ.
  double armijo = 0;     ///< The merit must also fall by this share of what its slope promises.
  double shortest = 0x1p-8;

  /// Along Newton's direction, the merit's slope is minus twice the merit.
  double ceiling(double merit, double alpha) const { return (rise - 2 * armijo * alpha) * merit; }
};

/// One iteration. Its step length is 0 if no step was accepted.
IterationReport newton_iteration(const Solve& solve, FischerBurmeister& f, LinearisedRows& linear,
                                 const LineSearch& search);

/// What one iteration did, for the window.
struct NewtonStep {
  std::vector<double> start;
  double sigma = 0;
  std::vector<double> change = {};  ///< Empty if F′ had no inverse.
  std::vector<Vec2> trials = {};    ///< Each α, with its merit.
  bool accepted = false;
};

Worksheets explain_newton(const Problem& problem, const FischerBurmeister& f,
                          const LineSearch& search, const NewtonStep& step);

/// Repeats that iteration, and steers its σ, δ and line search round the kinks of F.
Outcome solve_newton_with_safeguards(const Solve& solve);

}  // namespace sweeplab
