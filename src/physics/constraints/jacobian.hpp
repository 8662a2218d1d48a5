#pragma once

#include "physics/constraints/planar_operators.hpp"
#include "physics/world/world.hpp"

namespace sweeplab {

// J written out in full, for display.

/// Which parts of each body's twist are unknowns: the columns of J. Each is a body, and 0, 1 or 2
/// for its move along x, y or z, or 3, 4 or 5 for its turn about one of them.
std::vector<std::pair<int, int>> degrees_of_freedom(const World& world);

inline double part_of(const Twist3& twist, int which) {
  return which < 3 ? twist.linear[which] : twist.angular[which - 3];
}

inline double jacobian_entry(const RowOfJ3& row, std::pair<int, int> freedom) {
  return part_of(row.at(freedom.first), freedom.second);
}

}  // namespace sweeplab
