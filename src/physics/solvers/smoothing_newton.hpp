#pragma once

#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// Newton's method for problems with cones, for K iterations at most. Without safeguards it is the
/// textbook method, which stalls on most redundant contacts.
Outcome solve_by_smoothing(const Solve& solve, bool has_safeguards);

/// The same, an island at a time, and for as long as there is hope. It leaves the
/// best forces that it finds, and returns its work in sweeps.
double search_by_smoothing(Problem& problem);

}  // namespace sweeplab
