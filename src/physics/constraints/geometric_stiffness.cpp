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
                                           std::span<const Twist> unresisted, double h) {
  constexpr double negligible = 1e-12;  // Of the link's own effective mass.
  PlanarOperators& bodies = planar(problem);
  RowWriter writer(problem);
  std::vector<double> turning(state.bodies.size());
  int i = 0;
  for_each_tie(state, [&](const auto& tie, const Ends& ends, Source source) {
    const int first = i;
    Vec2 force;  // On b.
    for (; i < first + tie.row_count(); ++i) force += forces[i] * bodies.j[i].axis;
    const Lever lever = tie.lever(ends);
    turning[ends.a] += std::max(0.0, -dot(force, lever.arm_a));
    turning[ends.b] += std::max(0.0, dot(force, lever.arm_b));

    const double stiffness = forces[first] / lever.length;
    if (h * h * stiffness <= negligible * problem.rows[first].inverse_diagonal) return;
    Row sideways =
        ends.row_along(perp(bodies.j[first].axis), lever.arm_a, lever.arm_b, RowKind::equality);
    sideways.compliance = 1 / (h * h * stiffness);
    sideways.b = sideways.times(unresisted);
    writer.add({in_space(sideways), sideways}, {row_of(source, tie.row_count())});
  });

  // I a + h² G (a − unresisted) = Jᵀ c
  std::vector<Twist> shifts(state.bodies.size());
  for (int body = 0; body < count(shifts); ++body) {
    const double extra = h * h * turning[body] * bodies.inverse_masses[body].angular;
    bodies.inverse_masses[body].angular /= 1 + extra;
    shifts[body].angular = unresisted[body].angular * extra / (1 + extra);
  }
  for (int row = 0; row < problem.size(); ++row) {
    problem.rows[row].b -= bodies.j[row].times(shifts);
    problem.complete_row(row);
  }
  problem.set_forces(problem.c);
  return shifts;
}

}  // namespace sweeplab
