#include "physics/constraints/geometric_stiffness.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {

// A link with a tension c resists a sideways move, along t, with a stiffness c / |e|. Its part of G
// is (c / |e|) t tᵀ, which is just a spring along t. So it can be one more soft row, and any solver
// keeps its sparse matrix, its contacts and its bounds. A force F at an arm r resists turning with
// a stiffness F·r, which adds to the body's inertia. Negative parts are left out, so H stays
// positive definite.
std::vector<Twist> add_geometric_stiffness(Problem& problem, const State& state,
                                           std::span<const double> forces,
                                           std::span<const Twist> unbent, double h) {
  std::vector<double> turning(state.bodies.size());
  std::vector<Row> sideways;
  int i = 0;
  for_each_tie(state, [&](const auto& tie, const Ends& ends, std::uint64_t key) {
    const int first = i;
    Vec2 force;  // On b.
    for (; i < first + tie.row_count(); ++i) force += forces[i] * problem.rows[i].axis;
    const Lever lever = tie.lever(ends);
    turning[ends.a] += std::max(0.0, -dot(force, lever.arm_a));
    turning[ends.b] += std::max(0.0, dot(force, lever.arm_b));

    const double stiffness = forces[first] / lever.length;
    if (h * h * stiffness <= 1e-12 * problem.rows[first].inverse_diagonal) return;
    Row& row = sideways.emplace_back(ends.row_along(perp(problem.rows[first].axis), lever.arm_a,
                                                    lever.arm_b, RowKind::equality));
    row.compliance = 1 / (h * h * stiffness);
    row.b = row.times(unbent);
    row.source = problem.rows[first].source;
    row.key = key + tie.row_count();
  });
  for (const Row& row : sideways) problem.add_row(row);

  // I a + h² G (a − unbent) = Jᵀ c
  std::vector<Twist> shifts(state.bodies.size());
  for (int body = 0; body < count(shifts); ++body) {
    const double extra = h * h * turning[body] * problem.inverse_masses[body].angular;
    problem.inverse_masses[body].angular /= 1 + extra;
    shifts[body].angular = unbent[body].angular * extra / (1 + extra);
  }
  for (int row = 0; row < problem.size(); ++row) {
    problem.rows[row].b -= problem.rows[row].times(shifts);
    problem.complete_row(row);
  }
  problem.set_forces(problem.c);
  return shifts;
}

}  // namespace sweeplab
