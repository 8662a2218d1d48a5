#include "physics/methods/impulse/method.hpp"

#include "base/text.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/impulse/correction.hpp"
#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

class ImpulseStepper final : public RowStepper {
 public:
  explicit ImpulseStepper(const RowSolver& solver) : solver_(solver) {
    rows.across_gap = solver.across_gap;
  }

  // One step of symplectic Euler with constraints:
  //
  //     v* = v + h g,    solve for c,    v = v* + h M⁻¹ Jᵀ c,    x += h v
  StepReport take_step(State& state, const StepSettings& settings, RowRecorder* recorder) override {
    const Correction correction = settings.solver[setting::correction];
    rows.feeds_error_back = correction == Correction::baumgarte;
    rows.stiffens = settings.solver[setting::geometric_stiffness] &&
                    std::ranges::count(solver_.settings, &setting::geometric_stiffness) > 0;
    Outcome outcome;
    solve_and_move(state, settings, recorder, [&](RowRecorder* watching) {
      if (watching != nullptr) watching->begin(rows.problem);
      // This is solver_.solve, which may have a tuned twin.
      outcome = solve_quickly(solver_,
                              {rows.problem, settings.solver, workspace_, watching, state.steps});
      if (!state.world->moves()) return;
      bounces_.begin(state, rows.problem);
      bounces_.note_pushes(rows.problem, settings.h);
      if (correction == Correction::baumgarte)
        rows.move_bodies(state, settings.h);
      else
        move_and_correct(state, settings, watching);
    });
    if (state.world->moves()) {
      remember(rows.problem, rows.problem.c, state.memory.edit<LastForces>().rows);
      bounces_.apply(state, rows, settings, solver_);
    }
    return {.iterations = outcome.iterations,
            .contacts = count(rows.contacts),
            .warning = spends_budget() || outcome.converged
                           ? std::nullopt
                           : std::optional(convergence_warning(rows.problem)),
            .diverged = !state.world->moves() && beyond_reason(max_abs(rows.problem.c))};
  }

  bool left_unfinished() const override {
    return spends_budget() && !convergence_warning(rows.problem).empty();
  }

 private:
  void move_and_correct(State& state, const StepSettings& settings, RowRecorder* recorder) {
    const State start{state.world, state.bodies, {}, {}, state.steps};
    rows.move_bodies(state, settings.h);
    if (settings.solver[setting::correction] == Correction::ngs)
      return sweep_positions(state, start, rows, settings, recorder);
    const std::vector<Twist> pushes =
        find_pushes(start, rows, solver_, settings, push_workspace_, recorder);
    for (int i = 0; i < count(pushes); ++i) shift(state.bodies[i], pushes[i]);
  }

  bool spends_budget() const { return solver_.style == SolveStyle::sweeping; }

  const RowSolver& solver_;
  SparseSystem workspace_;
  SparseSystem push_workspace_;
  Bounces bounces_;
};

class ImpulseMethod final : public RowMethod {
 public:
  explicit ImpulseMethod(const RowSolver& solver)
      : RowMethod({.name = std::string(solver.name),
                   .alias = std::string(solver.alias),
                   .title = std::string(solver.title),
                   .summary = std::string(solver.summary),
                   .time_step = "impulse",
                   .family = solver.style == SolveStyle::sweeping ? &family::sweeps
                                                                  : &family::all_at_once,
                   .style = solver.style,
                   .iteration_name = solver.style == SolveStyle::sweeping ? "sweep" : "iteration",
                   .settings = solver.settings,
                   .defaults = Settings().set(setting::sweeps, solver.default_sweeps)}),
        solver_(solver) {
    if (style != SolveStyle::one_shot) settings.push_back(&setting::sweeps);
    settings.insert(settings.end(), {&setting::beta, &setting::warm_start, &setting::slop,
                                     &setting::correction, &setting::position_sweeps});
  }

  std::string why_not(const World& world) const override {
    if (world.moves()) return refuse_springs(world);
    if (solver_.needs_bodies) return refuse_without_motion(world);
    for (int i = 0; i < count(world.system.rows) && goes_by_rows(); ++i)
      if (entry_at(world.system.rows[i], i) == 0)
        return fmt::format("row {} has a zero diagonal, which a sweep would divide by", i);
    return {};
  }

  std::unique_ptr<RowStepper> make_row_stepper() const override {
    return std::make_unique<ImpulseStepper>(solver_);
  }
  const RowSolver* solver() const override { return &solver_; }

 private:
  const RowSolver& solver_;
};

}  // namespace

std::shared_ptr<const Method> impulse_method(const RowSolver& solver) {
  return std::make_shared<ImpulseMethod>(solver);
}

}  // namespace sweeplab
