#include "physics/methods/rows/row_method.hpp"

#include "physics/fast/twins.hpp"
#include "physics/methods/rows/record.hpp"
#include "physics/reference/convergence.hpp"

namespace sweeplab {

void RowStepper::solve_and_move(State& state, const StepSettings& settings, RowRecorder* recorder,
                                const std::function<void(RowRecorder*)>& attempt) {
  constexpr int most_attempts = 32;  // Each can pass a blow on by one more body.
  rows.build(state, settings);
  for (int k = 1; k < most_attempts && looks_ahead(*state.world, settings.solver); ++k) {
    other_bodies_ = state.bodies;
    attempt(nullptr);
    state.bodies.swap(other_bodies_);
    if (rows.revise(state, other_bodies_, settings)) continue;
    if (recorder == nullptr) return state.bodies.swap(other_bodies_);
    rows.restart(state, settings);
    break;
  }
  attempt(recorder);
}

RowMethod::RowMethod(MethodDescription description) : Method(std::move(description)) {
  settings.insert(settings.end(),
                  {&setting::substeps, &setting::speculative, &setting::bounce_threshold});
  if (move_name == "move") move_name = "row";
  lesson_quantities = {"c", "b", "w", "A", "J", "exact", "rows", "groups", "rate", "sweeps_needed"};
}

std::unique_ptr<Record> RowMethod::record(const RecordRequest& request) const {
  return std::make_unique<RowsRecord>(*this, request);
}

std::string_view RowMethod::likely_cause(const Setup& setup) const {
  if (const std::string_view cause = blame_large_beta(setup); !cause.empty()) return cause;
  if (uses(setting::omega) && setup.settings.solver[setting::omega] >= 2)
    return "ω is 2 or more, so each update overshoots by more than the error";
  if (solver() != nullptr && !solver()->why_it_diverges.empty()) return solver()->why_it_diverges;
  if (!setup.world().moves()) return "the method does not converge on this matrix";
  return !setup.world().has_ties()
             ? ""
             : "a link's tension is too high for this time step; add substeps";
}

void try_script_at_start(const Setup& setup) {
  StepRows rows;
  rows.feeds_error_back = setup.settings.solver[setting::correction] == Correction::baumgarte;
  rows.build(setup.start, setup.settings);
  try_script(std::move(rows.problem), setup.settings.solver);
}

ErrorMeter error_meter_for(const Setup& setup, const Problem& problem, const Reference& reference,
                           std::uint64_t step) {
  ErrorMeter meter(problem, reference);
  const RowSolver* solver = row_solver_of(*setup.method);
  if (meter.kind() != ErrorKind::nearest || solver == nullptr) return meter;
  // A solver that is heading for another exact answer is not in error.
  Problem solved = problem;
  SparseSystem workspace;
  solve_quickly(*solver, {solved, setup.settings.solver, workspace, nullptr, step});
  solved.set_forces(solved.c);
  meter.admit(solved);
  return meter;
}

std::optional<int> sweeps_needed(const Setup& setup, const Problem& problem,
                                 const Reference& reference, double tolerance, int cap,
                                 std::uint64_t step) {
  const RowSolver* solver = row_solver_of(*setup.method);
  if (solver == nullptr) return std::nullopt;
  // A script is far slower than our own loops, and may not have been written to go past its K.
  if (runs_script(*setup.method))
    cap = std::min(cap, std::max(cap / 100, setup.settings.solver[setting::sweeps]));
  try {
    return sweeps_needed(*solver, problem,
                         Settings(setup.settings.solver).set(setting::sweeps, cap), reference,
                         tolerance, step);
  } catch (const ScriptFault&) {
    return std::nullopt;
  }
}

}  // namespace sweeplab
