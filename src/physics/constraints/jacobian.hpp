#pragma once

#include "physics/constraints/planar_operators.hpp"
#include "physics/world/world.hpp"

namespace sweeplab {

// J written out in full, for display.

/// Which parts of each body's twist are unknowns, as (body, 0 for x, 1 for y or 2 for the angle):
/// the columns of J.
std::vector<std::pair<int, int>> degrees_of_freedom(const World& world);

double jacobian_entry(const RowOfJ& row, std::pair<int, int> freedom);

}  // namespace sweeplab
