#pragma once

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// For a larger island, its dense matrix would take too long.
inline constexpr int max_path_search_rows = 1000;

/// How long `newton` tries by itself.
inline constexpr int newton_iterations_before_path_search = 59;

/// A form of Lemke's method that takes Coulomb friction: slow, but seldom defeated. Each island
/// whose forces are not yet right is solved afresh, and keeps them if no answer is found. Returns
/// the work, in sweeps.
double finish_by_path_search(Problem& problem);

}  // namespace sweeplab
