#include "physics/methods/ipc/stepper.hpp"

#include "base/cancel.hpp"
#include "physics/methods/ipc/coasting.hpp"

namespace sweeplab::ipc {

std::string_view explain(Stop stop) {
  switch (stop) {
    case Stop::round_off:
      return "Newton stopped at round-off, short of the tolerance";
    case Stop::iteration_cap:
      return "the solve hit its cap of K iterations before converging";
    case Stop::line_search_cap:
      return "the line search hit its cap without finding a lower energy";
    case Stop::uphill:
      return "Newton's direction points uphill, so the solve stopped";
    case Stop::singular:
      return "the Hessian could not be factorised, so the solve stopped";
    default:
      return "";
  }
}

Outcome IpcStepper::take_step(State& state, const StepSettings& settings,
                              const std::optional<Grab>& grab, Recorder* recorder) {
  if (!mesh_ || mesh_->world != state.world) mesh_ = std::make_unique<const Mesh>(state);
  derivatives_.project = !settings.solver[setting::no_projection];
  const Integrator integrator = settings.solver[setting::integrator];
  Task task{state, settings, grab, recorder};
  Phase end = integrate(
      integrator, *mesh_, state, settings.h,
      {[&](const EulerStage& stage) { return solve_stage(task, stage); },
       [&](const Phase& phase, double elapsed) { return acceleration_at(task, phase, elapsed); }});
  if (is_explicit(integrator) && recorder != nullptr) record_explicit_step(task, end);
  for (const Mover& mover : mesh_->movers)
    if (!keeps_clear(integrator) && state.world->bodies[mover.body].is_kinematic())
      mesh_->put_on_course(mover, state, settings.h, end.q);
  mesh_->store(end.q, end.v, state, settings.h);
  for (int i = 0; i < count(state.bodies); ++i)
    if (const Body& body = state.world->bodies[i]; body.is_kinematic())
      state.bodies[i].velocity = in_plane(body.drive);
  last_stop_ = task.outcome.stop;
  return task.outcome;
}

// Contacts are so stiff that positions which are within the tolerance can leave their forces
// several per cent out. So the solve is taken a little further, for the forces alone.
std::vector<Push> IpcStepper::pushes(const State& /*after*/, double /*h*/) {
  for (int k = 0; k < 2 && last_stop_ == Stop::converged; ++k) {
    objective_.differentiate(derivatives_, false);
    if (!system_.solve(derivatives_, direction_)) break;
    const double before = objective_.value();
    objective_.aim(direction_);
    if (!(objective_.move_to(objective_.safe_step()) <= before)) objective_.move_to(0);
  }
  return objective_.pushes();
}

// Start from where the bodies are, which is free of crossings, and never from y.
Phase IpcStepper::solve_stage(Task& task, const EulerStage& stage) {
  objective_.begin(*mesh_, task.state, stage, task.settings, task.grab);
  system_.begin_step();
  if (task.recorder != nullptr) task.recorder->begin(*mesh_, objective_);
  task.outcome = minimise(task.settings, stage.h, task.recorder);
  task.outcome.pairs = count(objective_.pairs());
  Phase end{objective_.q(), objective_.q()};
  for (int i = 0; i < count(end.v); ++i) end.v[i] = (end.q[i] - stage.from[i]) / stage.h;
  return end;
}

// Take a stage that would coast to q, with the velocity v. There, −M⁻¹ ∇E is h² M⁻¹ force.
Unknowns IpcStepper::acceleration_at(Task& task, const Phase& phase, double elapsed) {
  const double h = task.settings.h;
  objective_.begin(*mesh_, task.state, {h, phase.q, added(phase.q, -h, phase.v), phase.q, elapsed},
                   task.settings, task.grab);
  system_.begin_step();
  objective_.differentiate(derivatives_, true);
  task.outcome = {1, Stop::explicit_step};
  if (system_.solve(derivatives_, direction_))
    return added(Unknowns(mesh_->blocks), 1 / square(h), direction_);
  task.outcome.stop = Stop::singular;
  return Unknowns(mesh_->blocks);
}

// Projected Newton. Each element's Hessian is made positive semidefinite, and M is definite, so δ
// points downhill. CCD keeps the whole path clear of crossings, and the line search makes E fall.
// Wherever the loop stops, then, nothing intersects.
Outcome IpcStepper::minimise(const StepSettings& settings, double h, Recorder* recorder) {
  const Parameters& parameters = parameters_of(settings);
  const Unknowns start = objective_.q();
  const bool by_gradient = settings.solver[setting::gradient_descent];
  const bool may_drop_projection =
      derivatives_.project && !by_gradient && count(start) >= fewest_blocks_for_true_hessian;
  int next_trial = iterations_before_true_hessian;
  double last_norm = infinity;
  for (int k = 0;; ++k) {
    throw_if_cancelled(100 * (1 + count(start)));
    if (!may_drop_projection || k < next_trial || !try_true_hessian()) {
      if (k >= next_trial) next_trial = k + k / 2;
      objective_.differentiate(derivatives_, by_gradient);
      if (!system_.solve(derivatives_, direction_)) return {k, Stop::singular};
    }

    Search search;
    search.start_energy = objective_.value();
    for (int i = 0; i < count(direction_); ++i)
      search.slope += dot(derivatives_.gradient[i], direction_[i]);
    mesh_->displace(direction_, moves_);
    const double farthest = worst(longest(moves_), mesh_->longest_spin(direction_));
    search.step_norm = farthest / h;
    const bool small = search.step_norm < parameters.tolerance && !brakes(start, parameters, h);

    // The first step is always taken, or a body at rest would hang in the air whenever h g <
    // tolerance.
    if (k > 0 && small) return {k, Stop::converged, search.step_norm};
    // Rounding has the last word once E can no longer tell and the steps have stopped shrinking, or
    // once the step is lost in the coordinates' last digits.
    constexpr double noise_in_energy = 1e-14;
    constexpr double least_shrinking = 0.9;
    constexpr double noise_in_position = 4e-16;
    const bool unmeasurable = std::abs(search.slope) <= noise_in_energy * search.start_energy &&
                              search.step_norm > least_shrinking * last_norm;
    if (k > 0 && (unmeasurable || farthest <= noise_in_position * longest(objective_.x())))
      return {k, Stop::round_off, search.step_norm};
    if (k == settings.solver[setting::sweeps]) return {k, Stop::iteration_cap, search.step_norm};
    last_norm = search.step_norm;

    objective_.aim(direction_);
    if (!settings.solver[setting::no_ccd]) search.ccd_bound = objective_.safe_step();
    if (search.slope <= 0) search_line(search);
    search.work = 1 + 0.25 * count(search.trials) +
                  system_.cost() / (20.0 * std::max(1, count(derivatives_.hessian)));
    if (recorder != nullptr) recorder->iteration_done(objective_, derivatives_, direction_, search);
    if (small) return {k + 1, Stop::converged};
    if (search.step == 0) return {k + 1, search.slope > 0 ? Stop::uphill : Stop::line_search_cap};
  }
}

// Ours. Projection makes a squeezed element stiffer than it is, so Newton's method converges only
// linearly, and the more slowly the finer the mesh. But the sum can be positive definite although
// its elements are not. The true Hessian then points downhill too, and converges quadratically.
bool IpcStepper::try_true_hessian() {
  constexpr double most_growth = 30;  // A far longer δ means that it is all but singular.
  const double last = longest(direction_);
  derivatives_.project = false;
  objective_.differentiate(derivatives_, false);
  derivatives_.project = true;
  return system_.solve(derivatives_, direction_) && system_.is_positive_definite() &&
         longest(direction_) <= most_growth * last;
}

bool IpcStepper::brakes(const Unknowns& start, const Parameters& parameters, double h) const {
  if (parameters.tolerance_was_given) return false;
  Unknowns moved = objective_.q();
  for (int i = 0; i < count(moved); ++i) moved[i] -= start[i];
  return would_brake_a_slide(*mesh_, objective_.pairs(), moved, direction_,
                             parameters.tolerance * h);
}

// Halve α until E(α) ≤ E(0) + 10⁻⁴ α ∇E·δ. A NaN fails the test, and so is rejected.
void IpcStepper::search_line(Search& search) {
  constexpr int max_trials = 50;
  const double slack = 1e-15 * std::abs(search.start_energy);
  double alpha = search.ccd_bound;
  for (int trial = 0; trial < max_trials; ++trial, alpha /= 2) {
    const double energy = objective_.move_to(alpha);
    search.trials.push_back({alpha, energy});
    if (energy <= search.start_energy + armijo_share * alpha * search.slope + slack) {
      search.step = alpha;
      return;
    }
  }
  objective_.move_to(0);
}

// It is shown as one whole move, on the energy that implicit Euler would have minimised.
void IpcStepper::record_explicit_step(Task& task, const Phase& end) {
  const double h = task.settings.h;
  const EulerStage stage = euler_stage(*mesh_, task.state, h);
  objective_.begin(*mesh_, task.state, stage, task.settings, task.grab);
  task.recorder->begin(*mesh_, objective_);
  const Unknowns move = added(end.q, -1, stage.start);
  Search search;
  search.start_energy = objective_.value();
  objective_.aim(move);
  search.step_norm = longest(move) / h;
  search.trials = {{1, objective_.move_to(1)}};
  search.step = search.work = 1;
  task.recorder->iteration_done(objective_, derivatives_, move, search);
}

}  // namespace sweeplab::ipc
