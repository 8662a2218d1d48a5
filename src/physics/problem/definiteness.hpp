#pragma once

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// Whether cᵀ A c ≥ 0 for every c. Then the answers form a convex set, and any two of them differ
/// by a null vector of A.
bool is_monotone(const Problem& problem, SparseSystem& workspace);

/// Whether A is known not to be symmetric and positive semidefinite.
bool is_plainly_not_semidefinite(const Problem& problem);

}  // namespace sweeplab
