#include <fmt/format.h>

#include "lab/report/trace.hpp"
#include "lab/session/scene.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/solvers/solvers.hpp"
#include "suite.hpp"

namespace sweeplab {
namespace {

/// The rows of a scene, once it has settled for a while under PGS.
Problem settled_rows(const std::string& objects) {
  const Lane lane = load_lane(
      Document("bench", fmt::format(R"({{"objects": {}, "solver": {{"sweeps": 30}}}})", objects)),
      0);
  return problem_at(lane, state_at(lane, 150));
}

/// In seconds. Each solve is as the driver would make it, and includes its own setting up.
double time_of_iteration(const RowSolver& solver, const Problem& problem) {
  const Settings settings = Settings().set(setting::sweeps, 100);
  SparseSystem workspace;
  int iterations = 0;
  const CpuWatch watch;
  for (int repeat = 0; repeat < 1 + 50'000 / problem.size(); ++repeat) {
    Problem copy = problem;
    iterations += solve_quickly(solver, {copy, settings, workspace}).iterations;
  }
  return watch.seconds() / iterations;
}

}  // namespace

void add_iterations() {
  for (const auto& [name, objects] :
       {std::pair{"chain-200", R"([{"type": "chain", "links": 200}])"},
        {"pyramid-20", R"([{"type": "ground"}, {"type": "pyramid", "base": 20}])"},
        {"pile-300", R"([{"type": "ground"}, {"type": "pile", "count": 300}])"}})
    for (const RowSolver* solver : {&solvers::apgd, &solvers::nncg})
      add(fmt::format("iteration/{}/{}", solver->name, name), 10,
          [solver, scene = objects](Timer& timer) {
            const Problem problem = settled_rows(scene);
            double own = 0;
            double sweep = 0;
            while (timer.KeepRunning()) {
              const double seconds = time_of_iteration(*solver, problem);
              timer.SetIterationTime(seconds);
              own += seconds;
              sweep += time_of_iteration(solvers::pgs, problem);
            }
            timer.counters["rows"] = problem.size();
            timer.counters["in_pgs_sweeps"] = own / sweep;
          });
}

}  // namespace sweeplab
