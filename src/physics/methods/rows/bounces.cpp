#include "physics/methods/rows/bounces.hpp"

#include "physics/fast/twins.hpp"

namespace sweeplab {

void Bounces::note_approach_speeds(const State& state, const StepRows& step,
                                   const Settings& settings) {
  const Problem& problem = step.problem;
  const double least_speed = settings[setting::bounce_threshold];
  impacts_.clear();
  const std::vector<Body>& bodies = state.world->bodies;
  if (!state.world->has_restitution()) return;
  for_each_contact(problem, step.contacts, [&](const Contact& contact, int i) {
    const double e = pair_restitution(bodies[contact.a], bodies[contact.b]);
    const double u =
        problem.rows[i].times(state.bodies[contact.a].velocity, state.bodies[contact.b].velocity);
    if (e > 0 && u < -least_speed) impacts_.push_back({i, -e * u});
  });
}

void Bounces::note_pushes(const Problem& problem, double h) {
  for (Impact& impact : impacts_)
    impact.pushed =
        impact.pushed || h * problem.c[impact.row] / problem.rows[impact.row].inverse_diagonal >
                             1e-6 * impact.rebound;
}

void Bounces::apply(State& state, const StepRows& step, const StepSettings& settings,
                    const RowSolver& solver) const {
  if (std::ranges::none_of(impacts_, &Impact::pushed)) return;
  const Problem& problem = step.problem;
  const double h = settings.h;
  std::vector<double> rebounds(problem.size());
  for (const Impact& impact : impacts_) rebounds[impact.row] = impact.pushed ? impact.rebound : 0;
  const auto speed = [&](const Row& row) {
    return row.times(state.bodies[row.first].velocity, state.bodies[row.second].velocity);
  };

  // Links and touching contacts take part too, so that the bounce does not break them.
  std::vector<bool> joins(problem.size(), true);
  for_each_contact(problem, step.contacts, [&](const Contact& contact, int i) {
    joins[i] = rebounds[i] > 0 || problem.c[i] > 0 || contact.gap + h * speed(problem.rows[i]) <= 0;
  });
  Problem second;
  second.inverse_masses = problem.inverse_masses;
  second.accelerations.resize(state.bodies.size());
  for (int i = 0; i < problem.size(); ++i) {
    Row row = problem.rows[i];
    row.b = row.kind == RowKind::equality || row.kind == RowKind::bounded
                ? 0
                : (rebounds[i] - speed(row)) / h;
    if (joins[row.normal]) second.add_row(row);
  }
  SparseSystem workspace;
  solve_quickly(solver, {second, settings.solver, workspace, nullptr, state.steps});
  for (int i = 0; i < count(state.bodies); ++i)
    state.bodies[i].velocity += h * second.accelerations[i];
}

}  // namespace sweeplab
