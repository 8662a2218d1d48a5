#pragma once

#include "physics/problem/problem.hpp"
#include "physics/world/contact.hpp"
#include "physics/world/push.hpp"

namespace sweeplab {

/// What the forces `c` of these rows do to each of their bodies.
std::vector<Push> pushes_of_rows(const State& state, const Problem& problem,
                                 std::span<const Contact> contacts, std::span<const double> c);

}  // namespace sweeplab
