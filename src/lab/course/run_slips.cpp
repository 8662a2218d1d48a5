#include "lab/course/run_slips.hpp"

#include <fmt/format.h>

#include "physics/methods/registry.hpp"
#include "physics/methods/simulation.hpp"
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
    {"no β term", "b lacks −β C / h², so nothing takes back the drift",
     [](Lane& lane) { scale_beta(lane, 0); }},
    {"flipped β term", "the term is −β C / h², with C negative for a link that is too long",
     [](Lane& lane) { scale_beta(lane, -1); }},
    {"β term over h", "c is a force, so β C is divided by h², not by h",
     [](Lane& lane) { scale_beta(lane, lane.settings.h); }},
    {"kept forces", "each step starts from the last one's forces; start it from c = 0",
     [](Lane& lane) { lane.settings.solver.set(setting::warm_start, true); }},
    {"stale values", "every row reads the last sweep's forces; use each new value at once",
     [](Lane& lane) { lane.method = &method_named("jacobi"); }},
});

}  // namespace

std::optional<RunSlip> find_run_slip(const Lane& lane, int frame, const GivesTrace& gives_trace) {
  constexpr double most_work = 2e6;
  const int last = std::max(frame + 2, 120);
  if (!lane.world().moves() || 1.0 * count(lane.start.bodies) *
                                       lane.settings.solver[setting::sweeps] * lane.substeps() *
                                       last >
                                   most_work)
    return std::nullopt;

  Simulation simulation;
  State state = lane.start;
  for (int other = 0; other <= last; ++other) {
    if (other != frame && gives_trace(lane, state))
      return RunSlip{
          "another frame",
          fmt::format(
              "these are the sweeps after {0} whole steps, not {1}; they pass with --frame {0}",
              other, frame)};
    if (simulation.advance(lane, state, other).diverged) break;
  }
  for (const SlipInEveryStep& slip : slips_in_every_step) {
    Lane changed = lane;
    slip.commit(changed);
    state = lane.start;
    bool diverged = false;
    for (int step = 0; step < frame && !diverged; ++step)
      diverged = simulation.advance(changed, state, step).diverged;
    if (!diverged && gives_trace(changed, state)) return RunSlip{slip.name, slip.explanation};
  }
  return std::nullopt;
}

}  // namespace sweeplab
