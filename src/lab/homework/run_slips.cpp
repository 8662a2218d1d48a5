#include "lab/homework/run_slips.hpp"

#include <fmt/format.h>

#include "lab/report/trace.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/settings/shared.hpp"

namespace sweeplab {
namespace {

struct SlipInEveryStep {
  const char* name;
  const char* explanation;
  void (*commit)(Lane&);
};

void scale_beta(Lane& lane, double factor) {
  lane.settings.solver.set(setting::beta, factor * lane.settings.solver[setting::beta]);
}

constexpr auto slips_in_every_step = std::to_array<SlipInEveryStep>({
    {"missing bias",
     "in every step b lacks the Baumgarte term −β C / h², so nothing takes back the drift",
     [](Lane& lane) { scale_beta(lane, 0); }},
    {"flipped bias",
     "in every step the Baumgarte term has the wrong sign; it is −β C / h², with C negative for a "
     "link that is too long",
     [](Lane& lane) { scale_beta(lane, -1); }},
    {"undivided bias",
     "in every step the Baumgarte term lacks a division by h; c is a force, so it is −β C / h²",
     [](Lane& lane) { scale_beta(lane, lane.settings.h); }},
    {"another g", "every step has gravity g = 9.81, and the scene's differs",
     [](Lane& lane) { lane.settings.gravity = 9.81 * unit(lane.settings.gravity); }},
    {"another g", "every step has gravity g = 9.8, and the scene's differs",
     [](Lane& lane) { lane.settings.gravity = 9.8 * unit(lane.settings.gravity); }},
    {"kept forces", "each step starts from the last one's forces; start it from c = 0",
     [](Lane& lane) { lane.settings.solver.set(setting::warm_start, true); }},
    {"stale values", "every row reads the last sweep's forces; use each new value at once",
     [](Lane& lane) { lane.method = &method_named("jacobi"); }},
});

}  // namespace

std::optional<FoundSlip> find_run_slip(const Lane& lane, const State& state,
                                       const StudentTrace& trace) {
  const int rows = count(trace.lines[0].c);
  const int sweeps = trace.lines.back().sweep;
  const auto gives_trace = [&](const Lane& run, const State& from) {
    const Problem problem = problem_at(run, from);
    return problem.size() == rows &&
           matches(trace, iterates_of(*row_solver_of(*run.method), problem,
                                      Settings(run.settings.solver).set(setting::sweeps, sweeps),
                                      from.steps));
  };
  // A few rounded numbers would match some frame by chance.
  if (count(trace.lines) * rows < 4 || max_abs(trace.lines.back().c) == 0 ||
      runs_script(*lane.method))
    return std::nullopt;
  const int frame = static_cast<int>(state.steps) / lane.substeps();
  constexpr double most_work = 2e6;
  const int last = std::max(frame + 2, 120);
  if (!lane.world().moves() || 1.0 * count(lane.start.bodies) *
                                       std::max(sweeps, lane.settings.solver[setting::sweeps]) *
                                       lane.substeps() * last >
                                   most_work)
    return std::nullopt;

  Simulation simulation;
  State reached = lane.start;
  for (int other = 0; other <= last; ++other) {
    if (other != frame && gives_trace(lane, reached))
      return FoundSlip{
          "another frame",
          fmt::format(
              "these are the sweeps after {0} whole steps, not {1}; they pass with --frame {0}",
              other, frame)};
    if (simulation.advance(lane, reached, other).diverged) break;
  }
  for (const SlipInEveryStep& slip : slips_in_every_step) {
    Lane changed = lane;
    slip.commit(changed);
    reached = lane.start;
    bool diverged = false;
    for (int step = 0; step < frame && !diverged; ++step)
      diverged = simulation.advance(changed, reached, step).diverged;
    if (!diverged && gives_trace(changed, reached)) return FoundSlip{slip.name, slip.explanation};
  }
  return std::nullopt;
}

}  // namespace sweeplab
