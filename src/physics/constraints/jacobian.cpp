#include "physics/constraints/jacobian.hpp"

namespace sweeplab {

std::vector<std::pair<int, int>> degrees_of_freedom(const World& world) {
  std::vector<std::pair<int, int>> freedoms;
  for (int i = 0; i < count(world.bodies); ++i) {
    if (world.bodies[i].fixed()) continue;
    if (!world.is_column()) freedoms.emplace_back(i, 0);
    freedoms.emplace_back(i, 1);
    if (world.bodies[i].inertia > 0) freedoms.emplace_back(i, 2);
  }
  return freedoms;
}

double jacobian_entry(const RowOfJ& row, std::pair<int, int> freedom) {
  const Twist part = row.at(freedom.first);
  return freedom.second == 0 ? part.linear.x : freedom.second == 1 ? part.linear.y : part.angular;
}

}  // namespace sweeplab
