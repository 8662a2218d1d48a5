#include "rigid/stepper.hpp"

// A speculative contact soaks up the approach speed u before the bodies touch, which would leave
// nothing to bounce. So u is noted before the solve, and a second solve, after the bodies have
// moved, asks for −e u at the contacts that pushed.
namespace sweeplab {

void RigidStepper::note_approach_speeds(const State& state) {
  constexpr double least_speed = 1;  // m/s. Below this, resting contacts would never settle.
  impacts_.clear();
  const std::vector<Body>& bodies = state.world->bodies;
  if (std::ranges::none_of(bodies, [](const Body& body) { return body.restitution > 0; })) return;
  for_each_contact(problem_, contacts_, [&](const Contact& contact, int i) {
    const double e = pair_restitution(bodies[contact.a], bodies[contact.b]);
    const double u =
        problem_.rows[i].times(state.bodies[contact.a].velocity, state.bodies[contact.b].velocity);
    if (e > 0 && u < -least_speed) impacts_.push_back({i, -e * u});
  });
}

void RigidStepper::note_pushes(double h) {
  for (Impact& impact : impacts_)
    impact.pushed =
        impact.pushed || h * problem_.c[impact.row] / problem_.rows[impact.row].inverse_diagonal >
                             1e-6 * impact.rebound;
}

void RigidStepper::bounce(State& state, const StepSettings& settings, const RowSolver& solver) {
  if (std::ranges::none_of(impacts_, &Impact::pushed)) return;
  const double h = settings.h;
  std::vector<double> rebounds(problem_.size());
  for (const Impact& impact : impacts_) rebounds[impact.row] = impact.pushed ? impact.rebound : 0;
  const auto speed = [&](const Row& row) {
    return row.times(state.bodies[row.first].velocity, state.bodies[row.second].velocity);
  };

  // Links and touching contacts take part too, so that the bounce does not break them.
  std::vector<bool> joins(problem_.size(), true);
  for_each_contact(problem_, contacts_, [&](const Contact& contact, int i) {
    joins[i] =
        rebounds[i] > 0 || problem_.c[i] > 0 || contact.gap + h * speed(problem_.rows[i]) <= 0;
  });
  Problem second;
  second.inverse_masses = problem_.inverse_masses;
  second.accelerations.resize(state.bodies.size());
  for (int i = 0; i < problem_.size(); ++i) {
    Row row = problem_.rows[i];
    row.b = row.kind == RowKind::equality ? 0 : (rebounds[i] - speed(row)) / h;
    if (joins[row.normal]) second.add_row(row);
  }
  SparseSystem workspace;
  solver.solve({second, settings.solver, workspace, nullptr, state.steps});
  for (int i = 0; i < count(state.bodies); ++i)
    state.bodies[i].velocity += h * second.accelerations[i];
}

}  // namespace sweeplab
