#include "physics/methods/rows/driver.hpp"

#include "base/text.hpp"
#include "physics/constraints/row_pushes.hpp"
#include "physics/constraints/travel.hpp"
#include "physics/fast/contact_rows.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/rows/arrivals.hpp"
#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/rows/row_work.hpp"
#include "physics/methods/soft_step/method.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/least_forces.hpp"
#include "physics/world/lines.hpp"

namespace sweeplab {

namespace {

TravelPace pace_of(const StepSettings& settings, bool sweeps_are_substeps) {
  constexpr double least_beta = 0.2;
  const double beta = settings.solver[setting::beta];
  const int substeps = sweeps_are_substeps ? std::max(1, settings.solver[setting::sweeps]) : 1;
  return {settings.h, settings.solver[setting::push_speed] * settings.h / substeps,
          std::max({least_beta, beta, std::min(1.0, substeps * beta)})};
}

}  // namespace

std::string warning_after(const RowSolver& solver, const Outcome& outcome, const Problem& problem) {
  if (outcome.converged || solver.style == SolveStyle::sweeping) return {};
  if (!outcome.least_forces) {
    const std::string warning = convergence_warning(problem);
    return warning.empty() || outcome.failure.empty()
               ? warning
               : fmt::format("{}, because {}", warning, outcome.failure);
  }
  if (is_met_but_for_drift(problem)) return {};
  return convergence_warning(problem) +
         ". The rows seem to contradict each other, so these are the least forces that come "
         "nearest";
}

StepReport Driver::take_step(State& state, const StepSettings& settings, StepRecorder* recorder) {
  Step step{start_,   state,    settings.solver,  settings.gravity3(), settings.h, contacts_,
            problem_, carried_, method_.solver(), workspaces_,         recorder};
  StepReport report;
  Outcome outcome;
  if (state.world->moves()) {
    outcome = move_on(step, settings, report.retries);
  } else {  // The scene gives A and b, and the step is just their solve.
    start_ = state;
    twin_ = nullptr;
    contacts_.clear();
    problem_ = *state.world->problem;
    outcome = step.solve();
    report.diverged = beyond_reason(max_abs(problem_.c));
  }
  impulses_ = std::move(step.impulses);

  report.iterations = outcome.iterations;
  report.failure = outcome.failure;
  report.contacts = count(contacts_);
  report.passes = step.passes;
  if (!outcome.converged && !method_.goes_by_rows())
    report.warning = step.solver != nullptr ? warning_after(*step.solver, outcome, problem_)
                     : outcome.least_forces
                         ? ""
                         : std::string(method_.wording.weakness(TroubleKind::unfinished));
  if (!step.later_warning.empty() && report.warning.value_or("").empty())
    std::tie(report.warning, report.failure) = std::pair(step.later_warning, "");
  return report;
}

Outcome Driver::move_on(Step& step, const StepSettings& settings,
                        std::vector<RetryCause>& retries) {
  const TimeStep& scheme = method_.scheme;
  State& state = step.state;
  const World& world = *state.world;
  const bool has_travel = has_motor_or_limits(world);
  const bool bounces = scheme.bounce_solver != nullptr && world.has_restitution();
  TravelPace pace = pace_of(settings, scheme.sweeps_are_substeps);
  if (!method_.uses(setting::beta)) pace.beta = 1;

  if (has_travel) aim_motors(state, pace);
  start_.copy_bodies(state);
  std::tie(start_.steps, start_.sunk, start_.travels) =
      std::tie(state.steps, state.sunk, state.travels);
  step.impulses = std::move(impulses_);
  step.needs_impulses =
      settings.measures_forces || has_travel || bounces || world.has_kinematic_bodies();
  step.has_baumgarte = method_.uses(setting::beta);
  finder_.use_twin(step.recorder == nullptr);
  finder_.foresee(state, settings,
                  step.solver != nullptr ? step.solver->across_gap : AcrossGap::nothing, contacts_);

  const Outcome outcome = attempt_with_retries(step, retries);
  std::swap(state.memory, carried_);
  // A twin builds no rows. If something may bounce, problem() builds them and lets the twin go.
  if (twin_ != nullptr && bounces && has_quick_arrival(step)) problem();
  if (twin_ == nullptr) {
    if (step.impulses.empty() && (has_travel || bounces)) step.end_substep(step.h);
    if (bounces)
      apply_bounces(step, *scheme.bounce_solver, scheme.bounce_settings(settings.solver));
  }

  follow_points_through_lines(start_.bodies, contacts_, state);
  if (world.is_in_space()) count_turns(state);
  if (!has_travel) return outcome;
  // A warm start carries the brake's force over, and so stops the slip by itself.
  if (method_.goes_by_rows() && !scheme.always_starts_warm && !settings.solver[setting::warm_start])
    add_up_slip(start_, state, problem_);
  follow_limits(state, pace);
  return outcome;
}

Outcome Driver::attempt(Step& step) {
  step.impulses.clear();
  step.later_warning.clear();
  step.passes = 0;
  carried_ = step.state.memory;
  twin_ = step.state.is_in_space() ? static_cast<StepTwin*>(&twin_in_space_) : &planar_twin_;
  if (method_.scheme.take != soft_step || step.recorder != nullptr ||
      !twin_->suits(step.state, step.settings))
    twin_ = nullptr;
  return twin_ != nullptr ? twin_->take(step) : method_.scheme.take(step);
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
    const std::optional<RetryCause> cause = finder_.revise(start_, step.state, contacts_);
    if (!cause && recorder == nullptr) return outcome;
    step.state.copy_bodies(start_);
    if (!cause) break;
    retries.push_back(*cause);
  }
  step.recorder = recorder;
  return attempt(step);
}

const Problem& Driver::problem() const {
  if (twin_ != nullptr) std::exchange(twin_, nullptr)->build(start_, contacts_, problem_);
  return problem_;
}

std::vector<ContactMark> Driver::marks() const {
  const Problem& solved = problem();
  return contact_marks(solved, contacts_, solved.c);
}

std::vector<double> Driver::mean_forces(double h) const {
  if (impulses_.empty()) return problem().c;
  std::vector<double> forces = impulses_;
  for (double& force : forces) force /= h;
  return forces;
}

std::vector<Push> Driver::pushes(const State& after, double h) {
  return pushes_of_rows(after, problem(), contacts_, mean_forces(h));
}

void Driver::account(const State& after, double h, std::span<Exchange> exchanges) {
  account_for(contacts_, *after.world, exchanges);
  if (after.world->has_ties() || after.world->has_kinematic_bodies())
    account_for_rows(problem(), mean_forces(h), start_, after, h, exchanges);
}

bool Driver::left_unfinished() const {
  return method_.goes_by_rows() && method_.scheme.ends_on_its_solve &&
         !convergence_warning(problem_).empty();
}

void Step::build_rows(std::span<const double> v_star_over_h, const Baumgarte& baumgarte) const {
  if (recorder != nullptr)
    return sweeplab::build_rows(state, contacts, v_star_over_h, baumgarte, problem,
                                cone_of(settings));
  sweeplab::build_rows(state, {}, v_star_over_h, baumgarte, problem, cone_of(settings));
  add_contact_rows_quickly(state, contacts, v_star_over_h, baumgarte, problem, cone_of(settings));
}

Outcome Step::solve() const {
  if (recorder != nullptr) recorder->begin_solve(problem, {.solver = solver});
  return solve_quickly(*solver, sweeps());
}

void Step::solve_later(Problem& rows, const Settings& its_settings, const SolveStart& start) {
  if (recorder != nullptr) recorder->begin_solve(rows, start);
  const Outcome outcome =
      solve_quickly(*start.solver, {rows, its_settings, workspaces[1], recorder, state.steps});
  if (recorder != nullptr) recorder->end_solve(rows, outcome);
  note_outcome(start.name, *start.solver, outcome, rows);
}

void Step::note_outcome(std::string_view name, const RowSolver& its_solver, const Outcome& outcome,
                        const Problem& rows) {
  if (!later_warning.empty()) return;
  if (const std::string warning = warning_after(its_solver, outcome, rows); !warning.empty())
    later_warning = fmt::format("the {} is {}", name, warning);
}

void Step::sweep(std::span<const int> order) const { pgs_sweep_quickly(sweeps(), order); }

void Step::end_substep(double length, std::span<const double> strongest) {
  last_substep = length;
  impulses.resize(problem.size());
  for (int i = 0; i < problem.size(); ++i) impulses[i] += length * problem.c[i];
  report_impulses(solve_name::forces);
  if (state.travels.empty()) return;
  stop_at_limits(state, {problem, length, strongest, has_baumgarte}, impulses);
  if (recorder != nullptr)
    report_impulses("limit",
                    "A joint that is at its limit gets one more impulse, which stops it there.");
}

Problem rows_foreseen(State state, const StepSettings& settings) {
  if (!state.world->moves()) return *state.world->problem;
  if (has_motor_or_limits(*state.world)) aim_motors(state, pace_of(settings, false));
  std::vector<Contact> contacts;
  ContactFinder().foresee(state, settings, AcrossGap::nothing, contacts);
  Problem problem;
  build_rows(state, contacts,
             tentative_velocities_over_h(state, settings.gravity3(), settings.h,
                                         settings.solver[setting::gyroscopic]),
             Baumgarte(settings.solver, settings.h), problem, cone_of(settings.solver));
  return problem;
}

}  // namespace sweeplab
