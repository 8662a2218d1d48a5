#pragma once

#include <functional>

#include "physics/problem/islands.hpp"

namespace sweeplab {

/// Hands each island that has not converged to `solve`, as a problem of its own, and takes its
/// forces back if `solve` returns true.
void solve_by_islands(Problem& problem, const Islands& islands,
                      const std::function<bool(Problem&)>& solve);

}  // namespace sweeplab
