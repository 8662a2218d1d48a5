#include "rigid/stepper.hpp"

#include "rigid/row_memory.hpp"

namespace sweeplab {

void RigidStepper::prepare(const State& state, const StepSettings& settings) {
  if (!state.world->moves()) {
    problem_ = Problem({state.world, &state.world->system});
    contacts_.clear();
    return;
  }
  if (!problem_.has_bodies()) problem_ = {};
  find_free_rates(state, settings.gravity, settings.h, rates_);

  // Speculative contacts: look as far ahead as each body can move in this step, and a little more
  // in case it is pushed.
  margins_.assign(state.bodies.size(), 0);
  for (int i = 0; i < count(margins_); ++i) {
    const Body& body = state.world->bodies[i];
    if (body.fixed()) continue;
    const double turning =
        body.form == Form::polygon ? std::abs(rates_[i].angular) * body.radius() : 0;
    const double travel =
        square(settings.h) * (length(rates_[i].linear) + turning + length(settings.gravity));
    margins_[i] = 0.01 * body.radius() + (settings.solver.speculative ? travel : 0);
  }
  detector_.detect(state, margins_, contacts_);
  build_rows(state, contacts_, rates_, settings, problem_);
  if (settings.solver.warm_start) problem_.set_forces(recall(problem_, state.last_forces));
}

// One step of symplectic Euler with constraints:
//
//     v* = v + h g,    solve for c,    v = v* + h M⁻¹ Jᵀ c,    x += h v
Outcome RigidStepper::step(State& state, const StepSettings& settings, const RowSolver& solver,
                           Recorder* recorder) {
  prepare(state, settings);
  if (recorder != nullptr) recorder->begin(problem_);
  const Outcome outcome =
      solver.solve({problem_, settings.solver, workspace_, recorder, state.steps});
  if (!state.world->moves()) return outcome;

  note_approach_speeds(state);
  note_pushes(settings.h);
  move_bodies(state, settings.h);
  remember(problem_, problem_.c, state.last_forces);
  bounce(state, settings, solver);
  return outcome;
}

void RigidStepper::move_bodies(State& state, double h) const {
  for (int i = 0; i < count(state.bodies); ++i) {
    BodyState& body = state.bodies[i];
    body.velocity = h * (rates_[i] + problem_.accelerations[i]);
    body.position += h * body.velocity.linear;
    body.angle += h * body.velocity.angular;
  }
}

}  // namespace sweeplab
