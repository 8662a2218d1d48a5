#include "physics/constraints/jacobian.hpp"

namespace sweeplab {

std::vector<std::pair<int, int>> degrees_of_freedom(const World& world) {
  std::vector<std::pair<int, int>> freedoms;
  for (int i = 0; i < count(world.bodies); ++i) {
    if (world.bodies[i].fixed()) continue;
    if (!world.is_column()) freedoms.emplace_back(i, 0);
    freedoms.emplace_back(i, 1);
    if (world.is_in_space()) freedoms.emplace_back(i, 2);
    for (int turn = world.is_in_space() ? 3 : 5; turn < 6 && world.bodies[i].inertia > 0; ++turn)
      freedoms.emplace_back(i, turn);
  }
  return freedoms;
}

}  // namespace sweeplab
