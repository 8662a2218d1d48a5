#include "physics/solvers/by_islands.hpp"

#include "physics/solvers/conditions.hpp"

namespace sweeplab {

void solve_by_islands(Problem& problem, const Islands& islands,
                      const std::function<bool(Problem&)>& solve) {
  std::vector<double> forces = problem.c;
  const double close_enough = tolerances::converged * force_scale(problem);
  for (const std::vector<int>& rows : islands.rows) {
    Problem island = part_of(problem, rows);
    if (relative_residual(island) * force_scale(island) <= close_enough || !solve(island)) continue;
    for (int k = 0; k < count(rows); ++k) forces[rows[k]] = island.c[k];
  }
  problem.set_forces(std::move(forces));
}

}  // namespace sweeplab
