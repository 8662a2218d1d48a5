#include "lab/homework/run_slips.hpp"

#include <fmt/format.h>

#include "lab/homework/diagnosis.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/solvers/solvers.hpp"
#include "scene/objects/build.hpp"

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

std::optional<FoundSlip> find_run_slip(const HomeworkTask& task, const StudentTrace& trace) {
  const Lane& lane = *task.lane;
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
      task.solver != row_solver_of(*lane.method))
    return std::nullopt;
  const int frame = task.frame();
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
          fmt::format("these are the sweeps after {} whole steps, not {}; {}", other, frame,
                      task.is_set ? "print those of the step that is asked for"
                                  : fmt::format("they pass with --frame {}", other))};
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

std::optional<Verdict> load_rule_in(const HomeworkTask& task, std::string_view text,
                                    std::string_view name) {
  if (task.lane->world().content != Content::delassus_column) return std::nullopt;
  Value root = task.lane->root;
  set_path(root, scene_format(), Path{"column", "model"}, parse_json(R"("load")"));
  const State by_hand = build_world({root, scene_format()});
  const Problem& loads = *by_hand.world->problem;
  const auto follows_rule = [&](StudentTrace trace) {
    const int sweeps = trace.lines.back().sweep + 1;
    if (trace.lines.size() * loads.c.size() < 4 || 1.0 * sweeps * loads.size() > 2e6) return false;
    const int uncounted = trace.lines[0].sweep == 0 && trace.lines[0].c != loads.c ? 1 : 0;
    for (StudentTrace::Line& line : trace.lines) line.sweep += uncounted;
    return std::ranges::any_of(std::array{Order::forward, Order::reverse}, [&](Order order) {
      const Settings settings = Settings().set(setting::sweeps, sweeps).set(setting::order, order);
      return max_abs(trace.lines.back().c) > 0 &&
             matches(trace, iterates_of(solvers::pgs, loads, settings));
    });
  };
  try {
    if (std::ranges::none_of(read_student_trace(text, name, loads.size()), follows_rule))
      return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
  Verdict verdict{Verdict::Kind::wrong, "These are the sweeps of another system.", {}, 1};
  verdict.add_causes(std::array{Cause{
      {"the load rule",
       "each force is the one above it plus m g, as in the first lesson; this scene asks for the "
       "engine's system, w = A c − b with A = J M⁻¹ Jᵀ"}}});
  return verdict;
}

}  // namespace sweeplab
