#pragma once

#include "physics/solvers/solver.hpp"

// Tuned twins of the plain loops. Each gives the same bits as its plain loop, and a test holds it
// to that, so nothing in this folder need be read to learn a method.
namespace sweeplab {

/// Turn this off to experiment with a plain loop, or only stepping by hand will follow your
/// changes.
inline constexpr bool twins_are_on = true;

/// `solver.solve`, by its twin if it has one that suits this solve.
Outcome solve_quickly(const RowSolver& solver, const Solve& solve);
/// `pgs_sweep`, likewise.
void pgs_sweep_quickly(const Solve& solve, std::span<const int> order);

}  // namespace sweeplab
