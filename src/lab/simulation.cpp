#include "lab/simulation.hpp"

#include "base/cancel.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "solvers/conditions.hpp"
#include "world/alter.hpp"
#include "world/measures.hpp"

namespace sweeplab {
namespace {

std::string_view likely_cause(const Lane& lane) {
  const Settings& solver = lane.settings.solver;
  if (lane.method->family == Family::ipc)
    return solver.ipc.explicit_euler
               ? "explicit Euler is unstable for springs this stiff; lower dt or the stiffness"
               : "";
  if (lane.world().moves() && solver.beta > 2)
    return "β is over 2, so each correction overshoots by more than the error";
  if (lane.method->uses("omega") && solver.omega >= 2)
    return "ω is 2 or more, so each update overshoots by more than the error";
  if (lane.method->name == "jacobi")
    return "Jacobi overshoots where rows share a body; try ω under 1";
  if (!lane.world().moves()) return "the method does not converge on this matrix";
  return lane.world().links.empty()
             ? ""
             : "a link's tension is too high for this time step; add substeps";
}

std::string divergence_message(const Lane& lane, int frame) {
  const std::string_view cause = likely_cause(lane);
  return fmt::format("{} diverged at frame {}{}{}", in_quotes(lane.label), frame,
                     cause.empty() ? "" : ": ", cause);
}

}  // namespace

Diverged::Diverged(const Lane& lane, int frame)
    : std::runtime_error(divergence_message(lane, frame)) {}

std::string convergence_warning(const Problem& problem) {
  const double residual = relative_residual(problem);
  // Where there is no answer, forces grow without bound, and make any residual look small.
  const double need = largest_need(problem);
  if (need > 0 && max_abs(problem.c) > 1e6 * need && residual > 1e-7)
    return "far from converged: the forces ran away";
  return residual <= 0.001 ? ""
                           : fmt::format("far from converged: residual {}% of the load",
                                         rounded(100 * residual, 2));
}

void Simulation::step(const Lane& lane, State& state, const std::optional<Grab>& grab,
                      const Watchers& watchers, FrameReport& report) {
  throw_if_cancelled(10 * count(state.bodies) + 10);
  const Family family = lane.method->family;
  if (grab && family != Family::ipc) apply_grab(state, *grab, lane.settings.h);
  if (family == Family::ipc) {
    ipc_outcome_ = ipc_.step(state, lane.ipc, lane.settings, grab, watchers.ipc);
    report.iterations += ipc_outcome_.iterations;
    report.contacts = ipc_outcome_.pairs;
    if (const std::string_view trouble = ipc::explain(ipc_outcome_.stop); !trouble.empty())
      report.warning = trouble;
  } else if (family == Family::ffd) {
    ffd_.step(state, lane.settings, watchers.ffd_halfway);
    report.contacts = count(ffd_.contacts());
  } else {
    const Outcome outcome =
        family == Family::tgs
            ? rigid_.step_tgs(state, lane.settings, watchers.rows)
            : rigid_.step(state, lane.settings, *lane.method->solver, watchers.rows);
    report.iterations += outcome.iterations;
    report.contacts = count(rigid_.contacts());
    if (!state.world->moves()) report.diverged = beyond_reason(max_abs(rigid_.problem().c));
    if (!lane.method->goes_by_rows() && !outcome.converged)
      report.warning = convergence_warning(rigid_.problem());
  }
  ++state.steps;
  report.diverged = report.diverged || has_diverged(state);
}

FrameReport Simulation::advance(const Lane& lane, State& state, int frame,
                                const std::optional<Grab>& grab) {
  const Stopwatch watch;
  FrameReport report;
  const int substeps = state.world->moves() ? lane.settings.solver.substeps : 1;
  for (int substep = 0; substep < substeps && !report.diverged; ++substep)
    step(lane, state, grab, {}, report);
  report.seconds_per_step = watch.seconds() / substeps;
  remove_expired(state, (frame + 1) * lane.dt);
  return report;
}

State state_at(const Lane& lane, int frame) {
  Simulation simulation;
  State state = lane.start;
  for (int f = 0; f < frame; ++f)
    if (simulation.advance(lane, state, f).diverged) throw Diverged(lane, f + 1);
  return state;
}

}  // namespace sweeplab
