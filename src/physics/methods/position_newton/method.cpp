#include "physics/methods/position_newton/method.hpp"

#include "physics/methods/rows/position_solve.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

// Implicit Euler with constraints: the bodies end the step where every C is met, and not merely
// where the velocities had it met at the start. The derivation is above `solve_positions`.
//
// Ours: a contact keeps the J that it has at the start, and bounces as under the row solvers.
Outcome position_newton_step(Step& step) {
  PositionRows rows = PositionRows::built(step, {.straight_contacts = true});
  rows.limit_push_out(step.settings[setting::push_speed]);
  step.problem.c = step.recall<LastForces>();
  rows.place_freely(step.state);
  begin_with_exact_positions(step, rows);

  const Outcome outcome =
      solve_positions(rows, step.state, step.problem, step.settings[setting::sweeps],
                      step.workspaces[0], step.recorder);
  rows.set_velocities(step.state);
  step.remember<LastForces>(step.problem.c);
  return outcome;
}

}  // namespace

std::shared_ptr<const Method> position_newton_method() {
  return row_method(
      {.name = "position-newton",
       .title = "Newton on positions",
       .summary = "Solves for where the step ends, so links do not stretch. It loses energy.",
       .family = &family::on_positions,
       .wording = {.weaknesses = {{TroubleKind::unfinished,
                                   "not converged: the positions were still moving"}}},
       .settings = {&setting::sweeps, &setting::push_speed},
       .defaults = Settings().set(setting::sweeps, 50)},
      {.take = position_newton_step, .bounce_solver = &solvers::direct});
}

}  // namespace sweeplab
