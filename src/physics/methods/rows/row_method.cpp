#include "physics/methods/rows/row_method.hpp"

#include "physics/methods/rows/record.hpp"
#include "physics/reference/convergence.hpp"

namespace sweeplab {

RowMethod::RowMethod(MethodDescription description) : Method(std::move(description)) {
  settings.insert(settings.end(),
                  {&setting::beta, &setting::warm_start, &setting::substeps, &setting::slop,
                   &setting::speculative, &setting::bounce_threshold});
  move_name = "row";
  lesson_quantities = {"c", "b", "A", "J", "exact", "rows", "rate", "sweeps_needed"};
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
  return setup.world().links.empty()
             ? ""
             : "a link's tension is too high for this time step; add substeps";
}

std::optional<int> sweeps_needed(const Setup& setup, const Problem& problem,
                                 const Reference& reference, double tolerance, int cap,
                                 std::uint64_t step) {
  const RowSolver* solver = row_solver_of(*setup.method);
  if (solver == nullptr) return std::nullopt;
  return sweeps_needed(*solver, problem, Settings(setup.settings.solver).set(setting::sweeps, cap),
                       reference, tolerance, step);
}

}  // namespace sweeplab
