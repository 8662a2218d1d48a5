#include "physics/methods/rows/driver.hpp"

#include "physics/constraints/row_pushes.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/soft_step/method.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {

StepReport Driver::take_step(State& state, const StepSettings& settings, StepRecorder* recorder) {
  const TimeStep& scheme = method_.scheme;
  std::tie(start_.world, start_.bodies, start_.steps) =
      std::tie(state.world, state.bodies, state.steps);
  Step step{start_,   state,    settings.solver,  settings.gravity, settings.h, contacts_,
            problem_, carried_, method_.solver(), workspaces_,      recorder};
  StepReport report;
  Outcome outcome;

  if (state.world->moves()) {
    finder_.foresee(state, settings,
                    step.solver != nullptr ? step.solver->across_gap : AcrossGap::nothing,
                    contacts_);
    outcome = attempt_with_retries(step, report.retries);
    std::swap(state.memory, carried_);
    if (scheme.bounce_solver != nullptr && state.world->has_restitution())
      apply_bounces(step, *scheme.bounce_solver, scheme.bounce_settings(settings.solver));
  } else {  // The scene gives A and b, and the step is just their solve.
    contacts_.clear();
    problem_ = *state.world->problem;
    outcome = step.solve();
    report.diverged = beyond_reason(max_abs(problem_.c));
  }

  report.iterations = outcome.iterations;
  report.contacts = count(contacts_);
  if (!outcome.converged && !method_.goes_by_rows())
    report.warning = step.solver != nullptr
                         ? convergence_warning(problem_)
                         : std::string(method_.wording.weakness(TroubleKind::unfinished));
  return report;
}

Outcome Driver::attempt(Step& step) {
  step.impulses.clear();
  carried_ = step.state.memory;
  used_twin_ = method_.scheme.take == soft_step && step.recorder == nullptr &&
               SoftStepTwin::suits(*step.state.world, step.settings);
  return used_twin_ ? twin_.take(step) : method_.scheme.take(step);
}

// The contacts were foreseen from the bodies' free paths, but a body that is struck leaves its
// path. So they are checked against the paths really taken, and if they were wrong, the bodies are
// put back for another attempt. Most game engines do without this. Only the last attempt is
// recorded.
Outcome Driver::attempt_with_retries(Step& step, std::vector<RetryCause>& retries) {
  const int allowed = setting::if_it_looks_ahead(*start_.world, step.settings)
                          ? step.settings[setting::retries]
                          : 0;
  StepRecorder* const recorder = std::exchange(step.recorder, nullptr);
  while (count(retries) < allowed) {
    const Outcome outcome = attempt(step);
    const std::optional<RetryCause> cause = finder_.revise(start_, step.state.bodies, contacts_);
    if (!cause && recorder == nullptr) return outcome;
    step.state.bodies = start_.bodies;
    if (!cause) break;
    retries.push_back(*cause);
  }
  step.recorder = recorder;
  return attempt(step);
}

std::vector<ContactMark> Driver::marks() const {
  const Problem& solved = problem();
  return contact_marks(solved, contacts_, solved.c);
}

std::vector<Push> Driver::pushes(const State& after, double /*h*/) {
  const Problem& solved = problem();
  return pushes_of_rows(after, solved, contacts_, solved.c);
}

bool Driver::left_unfinished() const {
  return method_.goes_by_rows() && method_.scheme.ends_on_its_solve &&
         !convergence_warning(problem_).empty();
}

Outcome Step::solve() const {
  if (recorder != nullptr) recorder->begin_solve(problem, {});
  return solve_quickly(*solver, sweeps());
}

Outcome Step::solve(Problem& correction) const {
  return solve_quickly(*solver, {correction, settings, workspaces[1], recorder, state.steps});
}

void Step::sweep(std::span<const int> order) const { pgs_sweep_quickly(sweeps(), order); }

void Step::end_substep(double length) {
  last_substep = length;
  impulses.resize(problem.size());
  for (int i = 0; i < problem.size(); ++i) impulses[i] += length * problem.c[i];
}

Problem rows_foreseen(const State& state, const StepSettings& settings) {
  if (!state.world->moves()) return *state.world->problem;
  std::vector<Contact> contacts;
  ContactFinder().foresee(state, settings, AcrossGap::nothing, contacts);
  Problem problem;
  build_rows(state, contacts, tentative_velocities_over_h(state, settings.gravity, settings.h),
             Baumgarte(settings.solver, settings.h), problem);
  return problem;
}

}  // namespace sweeplab
