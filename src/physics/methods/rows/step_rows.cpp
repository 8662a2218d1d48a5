#include "physics/methods/rows/step_rows.hpp"

namespace sweeplab {

void StepRows::build(const State& state, const StepSettings& settings) {
  if (!state.world->moves()) {
    problem = Problem({state.world, &state.world->system});
    contacts.clear();
    return;
  }
  if (!problem.has_bodies()) problem = {};
  find_free_rates(state, settings.gravity, settings.h, rates);

  // Speculative contacts: look as far ahead as each body can move in this step, and a little more
  // in case it is pushed.
  constexpr double skin = 0.01;  // As a share of the radius, so that resting contacts last.
  const bool speculative = settings.solver[setting::speculative];
  margins_.assign(state.bodies.size(), 0);
  for (int i = 0; i < count(margins_); ++i) {
    const Body& body = state.world->bodies[i];
    if (body.fixed()) continue;
    const double turning =
        body.form == Form::polygon ? std::abs(rates[i].angular) * body.radius() : 0;
    const double travel =
        square(settings.h) * (length(rates[i].linear) + turning + length(settings.gravity));
    margins_[i] = skin * body.radius() + (speculative ? travel : 0);
  }
  detector_.detect(state, margins_, contacts);
  build_rows(state, contacts, rates, Baumgarte(settings.solver, settings.h), problem);
  if (settings.solver[setting::warm_start])
    problem.set_forces(recall(problem, state.memory.read<LastForces>().rows));
}

void StepRows::move_bodies(State& state, double h) const {
  for (int i = 0; i < count(state.bodies); ++i) {
    BodyState& body = state.bodies[i];
    body.velocity = h * (rates[i] + problem.accelerations[i]);
    body.position += h * body.velocity.linear;
    body.angle += h * body.velocity.angular;
  }
}

}  // namespace sweeplab
