#include "rigid/stepper.hpp"
#include "solvers/sweep.hpp"
#include "solvers/table.hpp"

namespace sweeplab {
namespace {

/// Follows the contacts found at the start of the step as the bodies move, with no new detection.
class GapTracker {
 public:
  explicit GapTracker(const State& start) : start_(start.bodies), turns_(start_.size()) {}

  void update(const State& state) {
    // A disc's rim stays where it is as the disc turns.
    for (int i = 0; i < count(turns_); ++i)
      if (state.world->bodies[i].form == Form::polygon)
        turns_[i] = rotation(state.bodies[i].angle - start_[i].angle) - identity;
  }

  double gap(const State& state, const Contact& contact) const {
    const auto shift = [&](int body) {
      return state.bodies[body].position - start_[body].position +
             turns_[body] * (contact.point - start_[body].position);
    };
    return contact.gap + dot(contact.normal, shift(contact.b) - shift(contact.a));
  }

 private:
  std::vector<BodyState> start_;
  std::vector<Mat2> turns_;
};

/// Adds this substep's creep at each contact. A contact that slides drags its anchor along.
void track_slips(const Problem& problem, std::span<const Twist> rates, double beta, double h,
                 std::vector<double>& slips) {
  for (int i = 0; i < problem.size(); ++i) {
    const Row& row = problem.rows[i];
    if (row.kind != RowKind::friction) continue;
    slips[i] += h * h * (row.times(rates) + row.times(problem.accelerations));
    // The most creep that the cone can hold, given the stiffness β / (h² A_ii).
    const double most =
        problem.limits(i).upper * h * h / (row.inverse_diagonal * std::max(beta, 1e-9));
    slips[i] = std::clamp(slips[i], -most, most);
  }
}

}  // namespace

// Temporal Gauss-Seidel spends its K sweeps on K substeps of h / K, with one sweep each. A sweep
// removes about the same share of the error whatever the step, but the distance that an
// unbalanced force moves a body goes as h². Each substep sees the gaps and link directions that the
// last one left, so errors are corrected within the step instead of after it.
//
// One addition: β also pulls back the distance that a sticking contact has crept. A single sweep
// from zero makes friction merely viscous, and a heavy box would squeeze a light one out sideways.
Outcome RigidStepper::step_tgs(State& state, const StepSettings& settings, Recorder* recorder) {
  const Settings& solver = settings.solver;
  if (solver.sweeps == 0) return step(state, settings, solvers::pgs, recorder);
  prepare(state, settings);
  if (recorder != nullptr) recorder->begin(problem_);
  note_approach_speeds(state);

  const double h = settings.h / solver.sweeps;
  const Solve solve{problem_, solver, workspace_, recorder, state.steps};
  RowOrder order(solve);
  GapTracker gaps(state);
  std::vector<double> slips = recall(problem_, state.slips);
  for (int k = 0; k < solver.sweeps; ++k) {
    throw_if_cancelled();
    find_free_rates(state, settings.gravity, h, rates_);
    gaps.update(state);
    for (int i = 0; i < problem_.size(); ++i) {
      Row& row = problem_.rows[i];
      if (row.kind == RowKind::friction)
        row.b = -solver.beta * slips[i] / (h * h) - row.times(rates_);
      if (row.kind == RowKind::equality) {
        row = link_row(state, state.world->links[i], rates_, solver.beta, h);
        problem_.complete_row(i);
      }
    }
    for_each_contact(problem_, contacts_, [&](const Contact& contact, int i) {
      problem_.rows[i].b =
          contact_target(gaps.gap(state, contact), solver, h) / h - problem_.rows[i].times(rates_);
    });
    problem_.set_forces(solver.warm_start ? problem_.c : std::vector<double>(problem_.size()));

    if (recorder != nullptr) recorder->begin_substep(problem_);
    pgs_sweep(solve, order.for_sweep(k));
    if (recorder != nullptr) recorder->iteration_done(problem_, {.work = 2});
    note_pushes(h);
    move_bodies(state, h);
    track_slips(problem_, rates_, solver.beta, h, slips);
  }
  remember(problem_, problem_.c, state.last_forces);
  remember(problem_, slips, state.slips);
  bounce(state, settings, solvers::pgs);
  return {solver.sweeps, false};
}

}  // namespace sweeplab
