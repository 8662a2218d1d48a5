#pragma once

#include <span>

#include "physics/reference/coupled.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// For after a sweep, in a method that has only one sweep a substep. Each limit that pushes is
/// solved again, together with the two rows that hold its joint. `couplings` may have an R between
/// each row and the next.
void solve_limits_as_blocks(const Solve& solve, const Couplings& couplings = {});

}  // namespace sweeplab
