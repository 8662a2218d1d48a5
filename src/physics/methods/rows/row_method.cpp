#include "physics/methods/rows/row_method.hpp"

#include "physics/constraints/spring_row.hpp"
#include "physics/constraints/travel.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/rows/driver.hpp"
#include "physics/methods/rows/recording.hpp"
#include "physics/reference/convergence.hpp"

namespace sweeplab {

RowMethod::RowMethod(MethodDescription description, const TimeStep& step)
    : Method(std::move(description)), scheme(step) {
  settings.insert(settings.end(), {&setting::substeps, &setting::speculative, &setting::retries,
                                   &setting::bounce_threshold});
  if (scheme.bounce_solver != nullptr) settings.push_back(&setting::restitution_model);
  if (works_in_space)
    settings.insert(settings.end(),
                    {&setting::friction_cone, &setting::cone_sides, &setting::gyroscopic});
  pushes_out_overlaps_ = uses(setting::push_speed);
  if (!pushes_out_overlaps_) settings.push_back(&setting::push_speed);
  if (wording.move == MethodWording().move) wording.move = "row";
  lesson_quantities = {"c",       "b",
                       "w",       "A",
                       "J",       "exact",
                       "rows",    "groups",
                       "rate",    "sweeps_needed",
                       "impulse", "work",
                       "M",       "q",
                       "q_speed", "q_acceleration",
                       "bias",    "q_inertia"};
}

bool RowMethod::is_affected_by(const AnySetting& setting, const Setup& setup) const {
  const World& world = setup.world();
  if (&setting == &setting::spring_model) return has_spring_rows(world);
  if (&setting == &setting::push_speed)
    return has_limits(world) || (pushes_out_overlaps_ && world.moves() && world.can_overlap());
  if (world.is_in_space() &&
      (&setting == &setting::coordinates || &setting == &setting::geometric_stiffness))
    return false;
  return Method::is_affected_by(setting, setup);
}

std::unique_ptr<Stepper> RowMethod::make_stepper() const { return std::make_unique<Driver>(*this); }

std::unique_ptr<Record> RowMethod::record(const RecordRequest& request) const {
  return record_rows(*this, request);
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
