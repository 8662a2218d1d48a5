#pragma once

#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// The direct solver's search for exact forces, which it leaves in the problem. It does not look at
/// whether they are sane.
IterationReport search_directly(const Solve& solve);

}  // namespace sweeplab
