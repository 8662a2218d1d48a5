#pragma once

#include <functional>

#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// What a method's proof assumes of A.
enum class Assumes { nothing, semidefinite };

/// Repeats `iteration` until the forces meet the rows' conditions, K have been made, or one of them
/// reports a failure. The outcome says which.
Outcome iterate(const Solve& solve, Assumes assumes,
                const std::function<IterationReport()>& iteration);

}  // namespace sweeplab
