#include "physics/methods/position_newton/method.hpp"

#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/rows/position_solve.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

class PositionNewtonStepper final : public RowStepper {
 public:
  // Implicit Euler with constraints: the bodies end the step where every C is met, and not merely
  // where the velocities had it met at the start. The derivation is above `solve_positions`.
  //
  // Ours: a contact keeps the J that it has at the start, and bounces as under the row solvers.
  StepReport take_step(State& state, const StepSettings& settings, RowRecorder* recorder) override {
    Outcome outcome;
    solve_and_move(state, settings, recorder, [&](RowRecorder* watching) {
      Problem& problem = rows.problem;
      PositionRows positions(state, rows, settings.h, {.straight_contacts = true});
      positions.limit_push_out(settings.solver[setting::push_speed]);
      bounces_.begin(state, problem);
      problem.c = recall(problem, state.memory.read<LastForces>().rows);
      for (int body = 0; body < count(state.bodies); ++body) positions.place(state, body, {});
      if (watching != nullptr) begin_with_exact_positions(*watching, positions, state, problem);
      outcome = solve_positions(positions, state, problem, settings.solver[setting::sweeps],
                                workspace_, watching);
      positions.set_velocities(state);
      bounces_.note_pushes(problem, settings.h);
    });
    remember(rows.problem, rows.problem.c, state.memory.edit<LastForces>().rows);
    bounces_.apply(state, rows, settings, solvers::direct);
    return {.iterations = outcome.iterations,
            .contacts = count(rows.contacts),
            .warning = outcome.converged ? std::nullopt
                                         : std::optional<std::string>(
                                               "not converged: the positions were still moving")};
  }

 private:
  SparseSystem workspace_;
  Bounces bounces_;
};

}  // namespace

std::shared_ptr<const Method> position_newton_method() {
  return row_method<PositionNewtonStepper>(
      {.name = "position-newton",
       .title = "Newton on positions",
       .summary = "Solves for where the step ends, so links do not stretch. It loses energy.",
       .family = &family::on_positions,
       .settings = {&setting::sweeps, &setting::push_speed},
       .defaults = Settings().set(setting::sweeps, 50)});
}

}  // namespace sweeplab
