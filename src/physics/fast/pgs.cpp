#include "physics/constraints/planar_operators.hpp"
#include "physics/fast/groups.hpp"
#include "physics/fast/twins.hpp"
#include "physics/fast/waves.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

/// The twin needs hard rows between bodies in the plane, and skips the recorder.
bool suits_twin(const Solve& solve) {
  return twins_are_on && solve.problem.operators_as<PlanarOperators>() != nullptr &&
         !solve.problem.may_be_soft() && solve.recorder == nullptr;
}

/// The arrays are copied as spans, so that they stay in registers. `Usual` promises ω = 1 and the
/// total clamped, and so lets the compiler drop the other cases.
template <bool Usual>
void tuned_sweep(Problem& problem, std::span<const int> order, Relaxation given) {
  const auto [omega, clamp] = Usual ? Relaxation{} : given;
  const PlanarOperators& bodies = planar(problem);
  const std::span<const RowCondition> conditions = problem.rows;
  const std::span<const RowOfJ> rows = bodies.j;
  const std::span<const InverseMass> inverse_masses = bodies.inverse_masses;
  const std::span<double> c = problem.c;
  const std::span<double> accelerations = problem.accelerations;
  for (const int i : order) {
    const RowOfJ& row = rows[i];
    const RowCondition& condition = conditions[i];
    // Both are read before either is written, or the second would have to wait for the first.
    Twist first = twist_at(accelerations, row.first);
    Twist second = twist_at(accelerations, row.second);
    const Limits limits = condition.limits(c[condition.normal]);
    const double change =
        (row.times(first, second) - condition.b) * (-omega * condition.inverse_diagonal);
    const double after =
        clamp == Clamp::total ? limits.project(c[i] + change) : c[i] + limits.project(change);
    const double applied = after - c[i];
    first = first - applied * (inverse_masses[row.first] * Twist{row.axis, row.turn_a});
    second += applied * (inverse_masses[row.second] * row.at_second());
    set_twist(accelerations, row.first, first);
    set_twist(accelerations, row.second, second);
    c[i] = after;
  }
}

// An order that gives the same result, but in which neighbours share no body. Each update then need
// not wait for the one before it, and the processor works on several at once.
std::vector<int> interleaved(const Problem& problem, std::span<const int> order) {
  const PlanarOperators& operators = planar(problem);
  BodyWaves bodies(count(operators.inverse_masses));
  const auto moves = [&](int body) { return operators.inverse_masses[body].linear > 0; };
  std::vector<int> waves;
  waves.reserve(order.size());
  for (const int i : order) {
    const RowOfJ& j = operators.j[i];
    waves.push_back(bodies.take(j.first, moves(j.first), j.second, moves(j.second)));
  }
  std::vector<int> result = Groups(waves).items;
  for (int& place : result) place = order[place];
  return result;
}

}  // namespace

void pgs_sweep_quickly(const Solve& solve, std::span<const int> order) {
  const Relaxation relaxation(solve.settings);
  if (!suits_twin(solve))
    pgs_sweep(solve, order);
  else if (relaxation.omega == 1 && relaxation.clamp == Clamp::total)
    tuned_sweep<true>(solve.problem, order, relaxation);
  else
    tuned_sweep<false>(solve.problem, order, relaxation);
}

Outcome solve_quickly(const RowSolver& solver, const Solve& solve) {
  if (&solver != &solvers::pgs || !suits_twin(solve)) return solver.solve(solve);
  // An order that is the same in every sweep is worth rearranging.
  const bool rearrange = is_same_in_every_sweep(solve.settings[setting::order]);
  std::vector<int> quick_order;
  return repeat_sweeps(solve, [&](std::span<const int> rows) {
    if (rearrange && quick_order.empty()) quick_order = interleaved(solve.problem, rows);
    pgs_sweep_quickly(solve, rearrange ? quick_order : rows);
  });
}

}  // namespace sweeplab
