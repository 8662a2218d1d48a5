#include "rigid/row_memory.hpp"
#include "rigid/stepper.hpp"
#include "solvers/sweep.hpp"
#include "solvers/table.hpp"

namespace sweeplab {
namespace {

/// The gaps of the contacts that were found at `start`, now that the bodies have moved.
std::vector<double> follow_gaps(std::span<const Contact> contacts, std::span<const BodyState> start,
                                const State& now) {
  // A disc's rim stays where it is as the disc turns.
  std::vector<Mat2> turns(start.size());
  for (int i = 0; i < count(turns); ++i)
    if (now.world->bodies[i].form == Form::polygon)
      turns[i] = rotation(now.bodies[i].angle - start[i].angle) - identity;

  std::vector<double> gaps;
  gaps.reserve(contacts.size());
  for (const Contact& contact : contacts) {
    const auto shift = [&](int body) {
      return now.bodies[body].position - start[body].position +
             turns[body] * (contact.point - start[body].position);
    };
    gaps.push_back(contact.gap + dot(contact.normal, shift(contact.b) - shift(contact.a)));
  }
  return gaps;
}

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

/// Gives every row its b for a substep of length h, and every link its present direction.
void RigidStepper::retarget_rows(const State& state, const Settings& settings, double h,
                                 std::span<const double> gaps, std::span<const double> slips) {
  for (int i = 0, contact = 0; i < problem_.size(); ++i) {
    Row& row = problem_.rows[i];
    if (row.kind == RowKind::normal) {
      row.b = contact_target(gaps[contact++], settings, h) / h - row.times(rates_);
    } else if (row.kind == RowKind::friction) {
      row.b = -settings.beta * slips[i] / (h * h) - row.times(rates_);
    } else {
      row = link_row(state, state.world->links[i], rates_, settings.beta, h);
      problem_.complete_row(i);
    }
  }
}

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
  const std::vector<BodyState> start = state.bodies;
  std::vector<double> slips = recall(problem_, state.slips);
  for (int k = 0; k < solver.sweeps; ++k) {
    throw_if_cancelled();
    find_free_rates(state, settings.gravity, h, rates_);
    retarget_rows(state, solver, h, follow_gaps(contacts_, start, state), slips);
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
