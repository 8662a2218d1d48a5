#pragma once

#include "physics/problem/problem.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// Puts H = M + h² G in the place of M, where G is the stiffness that the ties have from the
/// turning of their `forces`. G resists any acceleration other than `unresisted`.
///
/// Returns what must be added to each body's M⁻¹ Jᵀ c. The problem gains rows at its end.
std::vector<Twist> add_geometric_stiffness(Problem& problem, const State& state,
                                           std::span<const double> forces,
                                           std::span<const Twist> unresisted, double h);

}  // namespace sweeplab
